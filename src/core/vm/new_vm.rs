//! A VM that has been created, and has not loaded the main class yet.
//!
//! JNI sees no access rules, so the JDK's internals can be reached without `--add-opens`.

#![forbid(unsafe_code)]

use std::ffi::CStr;

use bstr::ByteSlice;

use super::jni::{Arg, Env, JniError, Object};
use crate::text::Bytes;

const APP_LOADER: &CStr = c"jdk/internal/loader/ClassLoaders$AppClassLoader";
const BUILT_IN_LOADER: &CStr = c"jdk/internal/loader/BuiltinClassLoader";
const SEARCH_PATH: &CStr = c"jdk/internal/loader/URLClassPath";

/// What is to happen in a new VM.
pub enum Admission {
    Run,
    /// Nothing, since its job is done.
    Finished,
    /// Nothing, since it is not fit for the program.
    Rejected,
}

pub struct NewVm<'env> {
    env: &'env Env,
}

impl<'env> NewVm<'env> {
    pub(super) fn new(env: &'env Env) -> Self {
        Self { env }
    }

    /// Whether the VM has taken a class archive into use.
    pub fn shares_classes(&self) -> bool {
        let info = self.quietly(self.property("java.vm.info"));
        info.is_some_and(|info| info.contains_str("sharing"))
    }

    /// Has the application's loader open the first `count` jars of its path, as it would have done
    /// to load the archived classes. It keeps them open, whatever becomes of their names.
    pub fn open_jars(&self, count: u32) {
        if let Some(last) = count.checked_sub(1).and_then(|last| i32::try_from(last).ok()) {
            self.quietly(self.open_jars_up_to(last));
        }
    }

    /// Makes this ASCII text the class path, as a property and for the application's loader.
    /// Tells whether that has worked.
    pub fn set_class_path(&self, class_path: &[u8]) -> bool {
        self.quietly(self.replace_class_path(class_path)).is_some()
            && self.quietly(self.property("java.class.path")).as_deref() == Some(class_path)
    }

    pub fn finds_resource(&self, name: &str) -> bool {
        self.quietly(self.find_resource(name)).is_some()
    }

    fn open_jars_up_to(&self, last: i32) -> Result<(), JniError> {
        self.with_app_loader(|loader| {
            let path =
                self.env.boot_class(BUILT_IN_LOADER)?.field_of(loader, c"ucp", SEARCH_PATH)?;
            self.env
                .boot_class(SEARCH_PATH)?
                .method(c"getLoader", c"(I)Ljdk/internal/loader/URLClassPath$Loader;", false)?
                .call_on_for_object(&path, &[Arg::Int(last)])?;
            Ok(())
        })
    }

    fn replace_class_path(&self, class_path: &[u8]) -> Result<(), JniError> {
        let (name, text) = (self.env.string(b"java.class.path")?, self.env.string(class_path)?);
        self.env
            .boot_class(c"java/lang/System")?
            .static_method(
                c"setProperty",
                c"(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;",
            )?
            .call_for_string(&[Arg::String(&name), Arg::String(&text)])?;
        let path_class = self.env.boot_class(SEARCH_PATH)?;
        let keeps_links = Arg::Bool(false);
        let path = path_class
            .instantiate(c"(Ljava/lang/String;Z)V", &[Arg::String(&text), keeps_links])?;
        self.with_app_loader(|loader| {
            // On 11 each of the two has a field of this name.
            for class in [BUILT_IN_LOADER, APP_LOADER] {
                self.env.boot_class(class)?.set_field_of(loader, c"ucp", SEARCH_PATH, &path)?;
            }
            Ok(())
        })
    }

    fn find_resource(&self, name: &str) -> Result<(), JniError> {
        let name = self.env.string(name.as_bytes())?;
        self.with_app_loader(|loader| {
            self.env
                .boot_class(BUILT_IN_LOADER)?
                .method(c"findResource", c"(Ljava/lang/String;)Ljava/net/URL;", false)?
                .call_on_for_object(loader, &[Arg::String(&name)])?;
            Ok(())
        })
    }

    fn with_app_loader(
        &self,
        work: impl FnOnce(&Object) -> Result<(), JniError>,
    ) -> Result<(), JniError> {
        let loaders = self.env.boot_class(c"jdk/internal/loader/ClassLoaders")?;
        let getter = loaders.static_method(c"appClassLoader", c"()Ljava/lang/ClassLoader;")?;
        work(&getter.call_for_object(&[])?)
    }

    fn property(&self, name: &str) -> Result<Bytes, JniError> {
        self.env
            .boot_class(c"java/lang/System")?
            .static_method(c"getProperty", c"(Ljava/lang/String;)Ljava/lang/String;")?
            .call_for_text(&[Arg::String(&self.env.string(name.as_bytes())?)])
    }

    /// The program must not find an exception of ours pending.
    fn quietly<T>(&self, result: Result<T, JniError>) -> Option<T> {
        self.env.clear_exception();
        result.ok()
    }
}
