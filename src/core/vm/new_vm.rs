//! A VM that has been created, and has not loaded the main class yet.
//!
//! JNI sees no access rules, so the JDK's internals can be reached without `--add-opens`.

#![forbid(unsafe_code)]

use bstr::ByteSlice;

use super::jni::{Arg, Env, JniError};
use crate::text::Bytes;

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

    fn open_jars_up_to(&self, last: i32) -> Result<(), JniError> {
        let loaders = self.env.boot_class(c"jdk/internal/loader/ClassLoaders")?;
        let loader = loaders
            .static_method(c"appClassLoader", c"()Ljava/lang/ClassLoader;")?
            .call_for_object(&[])?;
        let built_in = self.env.boot_class(c"jdk/internal/loader/BuiltinClassLoader")?;
        let path = built_in.field_of(&loader, c"ucp", c"Ljdk/internal/loader/URLClassPath;")?;
        self.env
            .boot_class(c"jdk/internal/loader/URLClassPath")?
            .method(c"getLoader", c"(I)Ljdk/internal/loader/URLClassPath$Loader;", false)?
            .call_on_for_object(&path, &[Arg::Int(last)])?;
        Ok(())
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
