//! The command's own seam to the platform, beside that of `jli_core::os`.

cfg_select! {
    target_os = "linux" => {
        mod linux;
        use linux as platform;
    }
}

pub use platform::{
    JDK_FOLDERS, PRELOAD_VARIABLE, check_platform_of, copy_ownership, name_for_loader,
    replace_process, shell_status,
};
