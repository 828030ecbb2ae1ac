#![no_main]

use jli_core::release::{JDK_8, JDK_25};
use jli_core::runtime::jvm_cfg::KnownVms;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for release in [&JDK_8, &JDK_25] {
        let (vms, _) = KnownVms::parse(data, "jvm.cfg".as_ref(), release);
        vms.default_name(|| true);
        for vm in vms.entries.iter().take(20) {
            assert!(vms.choice_in(&vm.flag).is_some());
            let _ = vms.resolve(vm);
        }
    }
});
