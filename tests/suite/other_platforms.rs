//! The cases of `portable.txt` on real JDKs of other platforms.

use crate::cases;
use crate::support::jdk::Jdk;

#[test]
#[ignore = "run by make test-ports MUSL_JDK=..."]
fn on_a_musl_jdk() {
    cases::run_file("portable", &Jdk::with_musl());
}

mod emulated {
    use crate::cases;
    use crate::support::jdk::{ARM_8, ARM_17, ARM_25};

    #[test]
    #[ignore = "slow; run by make test-emulated"]
    fn jdk_8() {
        cases::run_file("portable", &ARM_8);
    }

    #[test]
    #[ignore = "slow; run by make test-emulated"]
    fn jdk_17() {
        cases::run_file("portable", &ARM_17);
    }

    #[test]
    #[ignore = "slow; run by make test-emulated"]
    fn jdk_25() {
        cases::run_file("portable", &ARM_25);
    }
}
