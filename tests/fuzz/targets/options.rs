#![no_main]

use bstr::ByteSlice;
use jli_core::command::invocation::Tool;
use jli_core::command::preprocess::Preprocessor;
use jli_core::command::{early, options};
use jli_core::release::{JDK_8, JDK_11, JDK_25};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    // Without slashes, `@` and `*` stay within the empty working directory.
    let args: Vec<_> = data.replace("/", "_").split_str("\n").map(<[u8]>::to_vec).collect();
    let tool = Tool {
        built_in_args: vec!["-J-ms8m".into(), "Main".into()],
        class_path: vec![],
        expands_wildcards: true,
    };
    for release in [&JDK_8, JDK_8.modernised().unwrap(), &JDK_11, &JDK_25] {
        let mut preprocessor = Preprocessor::new(&release.syntax);
        let _ = preprocessor.variable(b"V", &args[0], &|| release);
        args.iter().for_each(|arg| drop(preprocessor.argument(arg, true, &|| release)));
        early::scan(&args, &release.syntax);
        for tool in [None, Some(&tool)] {
            let context = options::Circumstances {
                release,
                tool,
                application_home: Some(b"home"),
                class_path_variable: None,
                sorted_wildcards: false,
                tracing: true,
                pid: 1,
            };
            let reading = options::read(args.clone(), &context);
            assert!(reading.plan.sizes.stack >= 0);
            assert!(
                reading.refusal.is_some()
                    || reading
                        .plan
                        .vm_options
                        .iter()
                        .any(|option| option.starts_with(b"-Dsun.java.launcher="))
            );
        }
    }
});
