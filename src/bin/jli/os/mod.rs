//! The command's own seam to the platform, beside that of `jli_core::os`.

cfg_select! {
    target_os = "linux" => {
        mod linux;
        use linux as platform;
    }
}

pub use platform::{
    JDK_FOLDERS, PRELOAD_VARIABLE, ask_to_end, check_platform_of, copy_ownership, kill,
    let_all_add_files, name_for_loader, processes_with, replace_process, shell_status,
};
