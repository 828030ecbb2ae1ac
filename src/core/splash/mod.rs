//! The splash screen. The choice of image travels in the environment, so that it survives an exec.

#[allow(unsafe_code)]
mod library;

use std::ffi::CStr;

use crate::command::SplashRequest;
use crate::formats::jar::{self, Manifest};
use crate::formats::limits;
use crate::release::{Release, SplashProtocol};
use crate::report::failure::Failure;
use crate::report::trace::Trace;
use crate::runtime::home::{self, Home};
use crate::runtime::selection::SELECTED_VARIABLE;
use crate::text::{Bytes, BytesExt};
use crate::{message, os, trace};
use library::SplashLibrary;

const FILE_VARIABLE: &str = "_JAVA_SPLASH_FILE";
const JAR_VARIABLE: &str = "_JAVA_SPLASH_JAR";

/// Notes the image of `-splash:`, or else the one that the jar's manifest names.
pub fn choose(request: &SplashRequest, jar: Option<(&[u8], &Manifest)>) {
    if request.headless {
        return;
    }
    if let Some(file) = &request.file {
        os::env::set(FILE_VARIABLE, file);
    } else if let Some((jar, manifest)) = jar
        && let Some(entry) = manifest.get("SplashScreen-Image")
    {
        os::env::set(FILE_VARIABLE, &entry);
        os::env::set(JAR_VARIABLE, jar);
    }
}

/// Shows the chosen image, if there is one.
pub fn show(home: &Home, release: &Release, trace: Trace) -> Result<(), Failure> {
    let Some(file) = os::env::get(FILE_VARIABLE) else { return Ok(()) };
    let jar = os::env::get(JAR_VARIABLE).map(|jar| jar.to_c_string());
    let path = home.libraries.join("libsplashscreen.so");
    let announce = || {
        home::trace_search(Some(home), release, trace);
        trace!(trace, "Info: loaded {}", path);
    };
    let library = SplashLibrary::new(path.clone(), &announce);
    if release.splash != SplashProtocol::CheckedInit || library.checked_init() {
        display(&library, release.splash, &file.to_c_string(), jar.as_deref())?;
    }
    [FILE_VARIABLE, JAR_VARIABLE, SELECTED_VARIABLE].into_iter().for_each(os::env::remove);
    Ok(())
}

fn display(
    library: &SplashLibrary,
    protocol: SplashProtocol,
    file: &CStr,
    jar: Option<&CStr>,
) -> Result<(), Failure> {
    let initialised = protocol == SplashProtocol::CheckedInit;
    let prepare = |factor: Option<f32>| {
        if !initialised {
            library.init();
        }
        factor.into_iter().for_each(|factor| library.set_scale_factor(factor));
    };
    let scaled = match protocol {
        SplashProtocol::AllocatedName => library.allocated_scaled_name(jar, file),
        SplashProtocol::BufferedName | SplashProtocol::CheckedInit => {
            library.buffered_scaled_name(jar, file)
        }
    };
    let scaled = scaled.as_ref().map(|scaled| (scaled.name.as_c_str(), scaled.factor));
    if let Some(jar) = jar {
        let read = |(name, factor): (&CStr, f32)| {
            Some(read_image(jar.to_bytes(), name.to_bytes())?.map(|image| (image, factor)))
        };
        match scaled.into_iter().chain([(file, 1.0)]).find_map(read).transpose()? {
            Some((mut image, factor)) => {
                prepare(Some(factor));
                library.load_memory(&mut image);
            }
            None if initialised => library.close(),
            None => {}
        }
    } else {
        let (name, factor) = scaled.map_or((file, None), |(name, factor)| (name, Some(factor)));
        if name
            .to_bytes()
            .as_path()
            .metadata()
            .is_ok_and(|image| image.len() > limits::SPLASH_IMAGE.bytes())
        {
            return Err(limits::SPLASH_IMAGE.exceeded_by(name.to_bytes()));
        }
        prepare(factor);
        library.load_file(name);
    }
    library.set_names(file, jar);
    Ok(())
}

/// `None` if the image cannot be read, which is no reason to stop a launch.
fn read_image(jar: &[u8], name: &[u8]) -> Option<Result<Bytes, Failure>> {
    let limit = limits::SPLASH_IMAGE;
    let archive = jar::open(jar).ok()?;
    let image = archive.read(archive.find(name).ok()??, limit.bytes() + 1).ok()?;
    Some(if image.len() as u64 > limit.bytes() {
        Err(limit.exceeded_by(&message!("{} in {}", name, jar)))
    } else {
        Ok(image)
    })
}
