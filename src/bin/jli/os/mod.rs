//! The command's own seam to the platform, beside that of `jli_core::os`.

cfg_select! {
    target_os = "linux" => {
        mod linux;
        use linux as platform;
        // Only a platform that can preload a library needs these.
        pub use platform::{let_all_add_files, processes};
    }
    windows => {
        mod windows;
        use windows as platform;
    }
}

pub use platform::{
    USUAL_SHELL, check_platform_of, check_release, choose_library, copy_ownership, is_in_use, keep,
    lock, may_write, obstacle_to_adding, preload, preloaded_library, rename, replace_process,
    says_library_was_passed_over,
};
