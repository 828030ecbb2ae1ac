//! `sun.launcher.LauncherHelper`, the launcher's Java side.

use std::cell::OnceCell;
use std::ffi::CStr;

use super::jni::{Arg, Class, Env, JavaString, JniError, Method, StringArray};
use crate::command::Target;
use crate::release::MainQuery;
use crate::text::Bytes;

const TO_STDERR: Arg = Arg::Bool(true);

pub struct Helper<'env> {
    pub env: &'env Env,
    class: OnceCell<Class<'env>>,
}

#[derive(Clone, Copy)]
pub struct MainKind {
    pub is_static: bool,
    pub takes_args: bool,
}

impl MainKind {
    const CLASSIC: Self = Self { is_static: true, takes_args: true };

    /// In the language's order of preference.
    pub const ALL: [Self; 4] = [
        Self::CLASSIC,
        Self { is_static: false, takes_args: true },
        Self { is_static: true, takes_args: false },
        Self { is_static: false, takes_args: false },
    ];

    pub fn look_up<'a>(self, class: &'a Class) -> Result<Method<'a, 'a>, JniError> {
        class.method(
            c"main",
            if self.takes_args { c"([Ljava/lang/String;)V" } else { c"()V" },
            self.is_static,
        )
    }
}

impl<'env> Helper<'env> {
    pub fn new(env: &'env Env) -> Self {
        Self { env, class: OnceCell::new() }
    }

    /// It is loaded at its first use, since stock's `-version` does without it.
    fn class(&self) -> Result<&Class<'env>, JniError> {
        if let Some(class) = self.class.get() {
            return Ok(class);
        }
        let class = self.env.boot_class(c"sun/launcher/LauncherHelper")?;
        Ok(self.class.get_or_init(|| class))
    }

    pub fn call(
        &self,
        name: &CStr,
        signature: &'static CStr,
        args: &[Arg],
    ) -> Result<(), JniError> {
        self.class()?.static_method(name, signature)?.call(args)
    }

    /// Gives a function that decodes bytes as Java decodes a command line.
    pub fn decoder<'a>(
        &'a self,
    ) -> Result<impl Fn(&[u8]) -> Result<JavaString<'a>, JniError>, JniError> {
        let method =
            self.class()?.static_method(c"makePlatformString", c"(Z[B)Ljava/lang/String;")?;
        Ok(move |bytes: &[u8]| {
            method.call_for_string(&[TO_STDERR, Arg::ByteArray(&self.env.byte_array(bytes)?)])
        })
    }

    pub fn string_array(&self, args: &[Bytes]) -> Result<StringArray<'_>, JniError> {
        let decode = self.decoder()?;
        self.env.string_array(args.iter().map(|arg| decode(arg)))
    }

    /// Replaces those of the arguments that are marked as patterns with the files that they match.
    pub fn expanded(&self, marked_args: &[Bytes]) -> Result<StringArray<'_>, JniError> {
        self.class()?
            .static_method(c"expandArgs", c"([Ljava/lang/String;)[Ljava/lang/String;")?
            .call_for_strings(&[Arg::StringArray(&self.string_array(marked_args)?)])
    }

    /// If the class cannot be loaded, Java usually reports that and exits without returning.
    pub fn load_main_class(&self, target: &Target) -> Result<Class<'_>, JniError> {
        let name = self.decoder()?(&target.name)?;
        self.class()?
            .static_method(c"checkAndLoadMain", c"(ZILjava/lang/String;)Ljava/lang/Class;")?
            .call_for_class(&[TO_STDERR, Arg::Int(target.mode as i32), Arg::String(&name)])
    }

    pub fn application_class(&self) -> Result<Class<'_>, JniError> {
        self.class()?
            .static_method(c"getApplicationClass", c"()Ljava/lang/Class;")?
            .call_for_class(&[])
    }

    /// The kind of `main` that Java found, or `None` if this VM has no way to say.
    pub fn main_kind(&self, queries: &[MainQuery]) -> Result<Option<MainKind>, JniError> {
        for &query in queries {
            if let Some(kind) = self.env.optional(self.ask(query))? {
                return Ok(Some(kind));
            }
        }
        Ok(None)
    }

    fn ask(&self, query: MainQuery) -> Result<MainKind, JniError> {
        Ok(match query {
            MainQuery::AlwaysClassic => MainKind::CLASSIC,
            MainQuery::TypeMethod => {
                let bits = self.class()?.static_method(c"getMainType", c"()I")?.call_for_int(&[])?;
                MainKind { takes_args: bits & 1 == 0, is_static: bits & 2 == 0 }
            }
            MainQuery::Fields => MainKind {
                is_static: self.class()?.static_bool(c"isStaticMain")?,
                takes_args: !self.class()?.static_bool(c"noArgMain")?,
            },
        })
    }
}
