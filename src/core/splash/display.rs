//! Handing the image to the splash library, in the order of calls that each release expects.

use std::ffi::CStr;

use super::library::{Scaled, SplashLibrary};
use crate::formats::{jar, limits};
use crate::message;
use crate::os::ToPath;
use crate::release::SplashProtocol;
use crate::report::failure::Failure;
use crate::text::Bytes;

pub fn display(
    library: &SplashLibrary,
    protocol: SplashProtocol,
    image: &CStr,
    jar: Option<&CStr>,
) -> Result<(), Failure> {
    let scaled = match protocol {
        SplashProtocol::AllocatedName => library.allocated_scaled_name(jar, image),
        SplashProtocol::BufferedName | SplashProtocol::CheckedInit => {
            library.buffered_scaled_name(jar, image)
        }
    };
    let window = Window { library, is_initialised: protocol == SplashProtocol::CheckedInit };
    match (jar, scaled) {
        (Some(jar), scaled) => window.load_from_jar(jar.to_bytes(), image, scaled)?,
        (None, Some(scaled)) => window.load_file(&scaled.name, Some(scaled.factor))?,
        (None, None) => window.load_file(image, None)?,
    }
    library.set_names(image, jar);
    Ok(())
}

struct Window<'a> {
    library: &'a SplashLibrary<'a>,
    is_initialised: bool,
}

impl Window<'_> {
    fn load_from_jar(
        &self,
        jar: &[u8],
        image: &CStr,
        scaled: Option<Scaled>,
    ) -> Result<(), Failure> {
        let unscaled = Scaled { name: image.into(), factor: 1.0 };
        for Scaled { name, factor } in scaled.into_iter().chain([unscaled]) {
            // An image that cannot be read is no reason to stop a launch.
            let Some(mut content) = read_entry(jar, name.to_bytes()) else { continue };
            if content.len() as u64 > limits::SPLASH_IMAGE.bytes() {
                let name = message!("{} in {}", name.to_bytes(), jar);
                return Err(limits::SPLASH_IMAGE.exceeded_by(&name));
            }
            self.prepare(Some(factor));
            self.library.load_memory(&mut content);
            return Ok(());
        }
        if self.is_initialised {
            self.library.close();
        }
        Ok(())
    }

    fn load_file(&self, name: &CStr, factor: Option<f32>) -> Result<(), Failure> {
        if let Ok(file) = name.to_bytes().to_path().metadata()
            && file.len() > limits::SPLASH_IMAGE.bytes()
        {
            return Err(limits::SPLASH_IMAGE.exceeded_by(name.to_bytes()));
        }
        self.prepare(factor);
        self.library.load_file(name);
        Ok(())
    }

    fn prepare(&self, factor: Option<f32>) {
        if !self.is_initialised {
            self.library.init();
        }
        if let Some(factor) = factor {
            self.library.set_scale_factor(factor);
        }
    }
}

/// Reads one byte more than the limit allows, if there is one.
fn read_entry(jar: &[u8], name: &[u8]) -> Option<Bytes> {
    jar::open(jar).ok()?.read_named(name, limits::SPLASH_IMAGE.bytes() + 1)
}
