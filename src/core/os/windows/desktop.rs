//! The launcher's own use of the desktop: message boxes, and preloading AWT's Direct3D support.

use std::ffi::c_int;
use std::path::Path;
use std::ptr;

use windows_sys::Win32::UI::Controls::{INITCOMMONCONTROLSEX, InitCommonControlsEx};
use windows_sys::Win32::UI::WindowsAndMessaging::{MB_ICONSTOP, MB_OK, MessageBoxA};

use super::env;
use super::library::{Binding, Library};
use crate::text::{Bytes, BytesExt};

pub const MESSAGE_BOX: Option<fn(&[u8])> = Some(show_message_box);

const REQUEST: (&str, &str) = ("-Dsun.awt.warmup=", "true");
const VETOES: [(&str, &str); 3] = [
    ("-Dsun.java2d.noddraw=", "true"),
    ("-Dsun.java2d.d3d=", "false"),
    ("-Dsun.java2d.opengl=", "true"),
];

/// Gives message boxes the look that the executable's manifest asks for.
pub fn prepare() {
    let no_classes =
        INITCOMMONCONTROLSEX { dwSize: size_of::<INITCOMMONCONTROLSEX>() as u32, dwICC: 0 };
    // SAFETY: the structure is whole.
    unsafe { InitCommonControlsEx(&no_classes) };
}

fn show_message_box(text: &[u8]) {
    let text = text.to_c_string();
    let title = c"Java Virtual Machine Launcher";
    // SAFETY: both are C strings, and a box needs no owner.
    unsafe {
        MessageBoxA(
            ptr::null_mut(),
            text.as_ptr().cast(),
            title.as_ptr().cast(),
            MB_OK | MB_ICONSTOP,
        )
    };
}

/// The application's arguments count too.
pub fn is_preloading_requested(args: &[Bytes]) -> bool {
    is_requested(args, &env::get)
}

fn is_requested(args: &[Bytes], variable: &dyn Fn(&str) -> Option<Bytes>) -> bool {
    let is = |value: Option<&[u8]>, wanted: &str| {
        value.is_some_and(|value| value.eq_ignore_ascii_case(wanted.as_bytes()))
    };
    let is_given = |(option, value)| args.iter().any(|arg| is(arg.after_prefix(option), value));
    let preload = variable("J2D_D3D_PRELOAD");
    (is_given(REQUEST) || is(preload.as_deref(), "true"))
        && !VETOES.into_iter().any(is_given)
        && !is(preload.as_deref(), "false")
        && !is(variable("J2D_D3D").as_deref(), "false")
}

/// Preloading goes on until this is dropped.
pub struct Preloading {
    stop: unsafe extern "C" fn(),
}

/// A failure is silent, since AWT then starts in the usual way.
pub fn preload_awt(libraries: &Path) -> Option<Preloading> {
    // SAFETY: these are the runtime's own libraries, and both functions have had these signatures
    // in every release.
    unsafe {
        let open = |name| Library::open(&libraries.join(name), Binding::Now);
        open("verify.dll")?;
        open("java.dll")?;
        let awt = open("awt.dll")?;
        let preloading = Preloading { stop: awt.function(c"preloadStop")? };
        awt.function::<unsafe extern "C" fn() -> c_int>(c"preloadD3D")?();
        Some(preloading)
    }
}

impl Drop for Preloading {
    fn drop(&mut self) {
        // SAFETY: the library is never unloaded.
        unsafe { (self.stop)() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_veto_wins() {
        for (args, variable, expected) in [
            ("A", ("", ""), false),
            ("A -Dsun.awt.warmup=TRUE", ("", ""), true),
            ("A", ("J2D_D3D_PRELOAD", "True"), true),
            ("-Dsun.java2d.d3d=false", ("J2D_D3D_PRELOAD", "true"), false),
            ("-Dsun.awt.warmup=true -Dsun.java2d.opengl=True", ("", ""), false),
            ("-Dsun.awt.warmup=true", ("J2D_D3D", "false"), false),
            ("-Dsun.awt.warmup=true", ("J2D_D3D_PRELOAD", "false"), false),
        ] {
            let words: Vec<_> = args.split(' ').map(Bytes::from).collect();
            let found =
                is_requested(&words, &|name| (name == variable.0).then(|| variable.1.into()));
            assert_eq!(found, expected, "{args} {variable:?}");
        }
    }
}
