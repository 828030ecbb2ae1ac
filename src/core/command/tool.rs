//! Tool mode: turning `javac -J-Xmx1g A.java` into the `java` command line that it stands for.

use super::classify::{Kind, ValueOption, classify};
use crate::command::invocation::Tool;
use crate::release::{Modules, Syntax};
use crate::report::failure::Failure;
use crate::text::{Bytes, BytesExt};
use crate::{cat, message};

pub fn java_command_line(
    tool: &Tool,
    args: Vec<Bytes>,
    syntax: &Syntax,
    mut expand: impl FnMut(&[u8]) -> Bytes,
) -> Result<Vec<Bytes>, Failure> {
    if args.iter().any(|arg| arg == b"-J") {
        return Err(Failure::new("Error: The -J option should not be followed by a space."));
    }
    let all = || tool.built_in_args.iter().chain(&args);
    let mut line: Vec<Bytes> =
        all().filter_map(|arg| arg.after_prefix("-J")).map(<[u8]>::to_vec).collect();
    line.extend(tool.built_in_args.iter().filter(|arg| !arg.starts_with(b"-J")).cloned());

    let lacks_long_version = tool.is_javac() && syntax.modules == Modules::Tolerated;
    // These are the tool's own options, and a tool knows the long ones only if it has modules.
    let syntax = Syntax { long_options: syntax.modules == Modules::Supported, ..*syntax };
    let mut own = args.into_iter().filter(|arg| !arg.starts_with(b"-J"));
    while let Some(arg) = own.next() {
        match classify(&arg, &syntax) {
            Kind::Value { option: ValueOption::ClassPath, inline } if tool.expands_wildcards => {
                match inline {
                    Some(b"") => {
                        return Err(Failure::new(message!(
                            "Error: {} requires class path specification",
                            arg
                        )));
                    }
                    Some(path) => line.push(cat!("--class-path=", expand(path))),
                    None => {
                        line.push(arg);
                        line.extend(own.next().map(|path| expand(&path)));
                    }
                }
            }
            _ if lacks_long_version && arg == b"--version" => line.push("-version".into()),
            _ => line.push(arg),
        }
    }
    Ok(line)
}
