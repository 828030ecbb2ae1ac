//! The splash screen: choosing its image, and showing it before the VM starts.

mod display;
#[allow(unsafe_code)]
mod library;

use crate::command::SplashRequest;
use crate::formats::jar::Manifest;
use crate::os::thread::ThreadsAllowed;
use crate::os::{self, jdk_files};
use crate::release::{Release, SplashProtocol};
use crate::report::failure::Failure;
use crate::report::trace::Trace;
use crate::runtime::home::{self, Home};
use crate::text::{Bytes, BytesExt};
use crate::trace;
use library::SplashLibrary;

/// These carry the choice across an exec, perhaps to another JRE's launcher.
pub const VARIABLES: [&str; 2] = ["_JAVA_SPLASH_FILE", "_JAVA_SPLASH_JAR"];

pub struct Splash {
    image: Option<Bytes>,
    /// The image is an entry of this jar.
    jar: Option<Bytes>,
}

impl Splash {
    /// What an earlier launcher in this process has chosen.
    pub fn inherited() -> Self {
        let [image, jar] = VARIABLES.map(os::env::get);
        Self { image, jar }
    }

    /// Takes the image of `-splash:`, or else the one that the jar's manifest names.
    pub fn choose(&mut self, request: &SplashRequest, jar: Option<(&[u8], &Manifest)>) {
        if request.headless {
            return;
        }
        if let Some(file) = &request.file {
            self.image = Some(file.clone());
        } else if let Some((jar, manifest)) = jar
            && let Some(entry) = manifest.get("SplashScreen-Image")
        {
            *self = Self { image: Some(entry), jar: Some(jar.to_vec()) };
        }
    }

    pub fn has_image(&self) -> bool {
        self.image.is_some()
    }

    pub fn variables_for_exec(&self) -> Vec<(&str, &[u8])> {
        let named = VARIABLES.into_iter().zip([&self.image, &self.jar]);
        named.filter_map(|(name, value)| Some((name, value.as_deref()?))).collect()
    }

    pub fn show(
        &self,
        home: &Home,
        release: &Release,
        trace: Trace,
        threads: ThreadsAllowed,
    ) -> Result<(), Failure> {
        let Some(image) = &self.image else { return Ok(()) };
        let path = home.libraries.join(jdk_files::SPLASH_LIBRARY);
        let announce = |is_loaded: bool| {
            if jdk_files::SEEKS_SPLASH_LIBRARY_EACH_TIME {
                home::trace_search(Some(home), release, trace);
            } else if !is_loaded {
                home::trace_search(Some(home), release, trace);
                trace!(trace, "Info: loaded {}", path);
            }
        };
        let library = SplashLibrary::new(&path, &announce, threads);
        if release.splash == SplashProtocol::CheckedInit && !library.checked_init() {
            return Ok(());
        }
        let jar = self.jar.as_ref().map(|jar| jar.to_c_string());
        display::display(&library, release.splash, &image.to_c_string(), jar.as_deref())
    }
}
