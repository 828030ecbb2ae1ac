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
    HOW_TO_GET_RIGHTS, USUAL_SHELL, application_around, can_preload_into, check_platform_of,
    copy_ownership, create_folder, create_private_file, is_executable, is_in_use, is_same_file,
    java_loads_library, keep, launchers_in, let_all_read, lock, may_write, obstacle_to_adding,
    preload, preload_only, preloaded_library, rename, replace_process, state_folder,
};
