//! The private parts of the application's class loader, which JNI reaches without `--add-opens`.

use std::ffi::CStr;

use bstr::ByteSlice;

use crate::release::JarQueue;
use crate::text::Bytes;
use crate::vm::jni::{Arg, Env, JniError, Object};

const LOADERS: &CStr = c"jdk/internal/loader/ClassLoaders";
const APP_LOADER: &CStr = c"jdk/internal/loader/ClassLoaders$AppClassLoader";
const BUILT_IN_LOADER: &CStr = c"jdk/internal/loader/BuiltinClassLoader";
const SECURE_LOADER: &CStr = c"java/security/SecureClassLoader";
const SEARCH_PATH: &CStr = c"jdk/internal/loader/URLClassPath";
const JAR_LOADER: &CStr = c"jdk/internal/loader/URLClassPath$JarLoader";
const FOLDER_LOADER: &CStr = c"jdk/internal/loader/URLClassPath$FileLoader";
const MAP: &CStr = c"java/util/Map";

/// The fields that lead from a jar's loader to the descriptor of its open file: each one's class,
/// name and type.
const WAY_TO_DESCRIPTOR: [[&CStr; 3]; 5] = [
    [JAR_LOADER, c"jar", c"java/util/jar/JarFile"],
    [c"java/util/zip/ZipFile", c"res", c"java/util/zip/ZipFile$CleanableResource"],
    [c"java/util/zip/ZipFile$CleanableResource", c"zsrc", c"java/util/zip/ZipFile$Source"],
    [c"java/util/zip/ZipFile$Source", c"zfile", c"java/io/RandomAccessFile"],
    [c"java/io/RandomAccessFile", c"fd", c"java/io/FileDescriptor"],
];

pub struct AppLoader<'env> {
    env: &'env Env,
    loader: Object<'env>,
}

/// An entry of the loader's path, which it has opened.
pub enum Opened<'env> {
    /// The folder's path, in UTF-8.
    Folder(Bytes),
    Jar {
        descriptor: i32,
        url: Object<'env>,
    },
}

/// Whether the VM has taken a class archive into use.
pub fn shares_classes(env: &Env) -> Result<bool, JniError> {
    Ok(property(env, "java.vm.info")?.contains_str("sharing"))
}

/// Does what the VM would have done. If JMX fails, it has said why, and the process ends.
pub fn start_jmx(env: &Env) -> Result<(), JniError> {
    let agent = env.boot_class(c"jdk/internal/agent/Agent")?;
    if agent.static_method(c"startAgent", c"()V")?.call(&[]).is_err() {
        env.clear_exception();
        env.boot_class(c"java/lang/Shutdown")?
            .static_method(c"halt", c"(I)V")?
            .call(&[Arg::Int(1)])?;
    }
    Ok(())
}

fn property(env: &Env, name: &str) -> Result<Bytes, JniError> {
    env.boot_class(c"java/lang/System")?
        .static_method(c"getProperty", c"(Ljava/lang/String;)Ljava/lang/String;")?
        .call_for_text(&[Arg::String(&env.string(name.as_bytes())?)])
}

impl<'env> AppLoader<'env> {
    pub fn of(env: &'env Env) -> Result<Self, JniError> {
        let loaders = env.boot_class(LOADERS)?;
        let getter = loaders.static_method(c"appClassLoader", c"()Ljava/lang/ClassLoader;")?;
        Ok(Self { env, loader: getter.call_for_object(&[])? })
    }

    /// Takes `prefix` off the class path, as a property and for the loader. The rest stays as Java
    /// has decoded it.
    pub fn shorten_class_path(&self, prefix: &[u8]) -> Result<(), JniError> {
        let env = self.env;
        let name = "java.class.path";
        let whole = property(env, name)?;
        let rest = env.string(whole.strip_prefix(prefix).ok_or(JniError::Mismatch)?)?;
        env.boot_class(c"java/lang/System")?
            .static_method(
                c"setProperty",
                c"(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;",
            )?
            .call_for_string(&[Arg::String(&env.string(name.as_bytes())?), Arg::String(&rest)])?;
        let keeps_links = Arg::Bool(false);
        let path = env
            .boot_class(SEARCH_PATH)?
            .instantiate(c"(Ljava/lang/String;Z)V", &[Arg::String(&rest), keeps_links])?;
        // On 11 each of the two has a field of this name.
        for class in [BUILT_IN_LOADER, APP_LOADER] {
            env.boot_class(class)?.set_field_of(&self.loader, c"ucp", SEARCH_PATH, &path)?;
        }
        Ok(())
    }

    /// The loader keeps a jar open from now on, whatever becomes of its name.
    pub fn open(&self, index: i32) -> Result<Opened<'env>, JniError> {
        let env = self.env;
        let path = env.boot_class(BUILT_IN_LOADER)?.field_of(&self.loader, c"ucp", SEARCH_PATH)?;
        let signature = c"(I)Ljdk/internal/loader/URLClassPath$Loader;";
        let mut part =
            self.call(SEARCH_PATH, &path, c"getLoader", signature, &[Arg::Int(index)])?;
        let jar_loader = env.boot_class(JAR_LOADER)?;
        if !jar_loader.has_instance(&part) {
            let folder = env.boot_class(FOLDER_LOADER)?.field_of(&part, c"dir", c"java/io/File")?;
            let path =
                self.call(c"java/io/File", &folder, c"getPath", c"()Ljava/lang/String;", &[])?;
            return Ok(Opened::Folder(path.into_text()?));
        }
        let url = jar_loader.field_of(&part, c"csu", c"java/net/URL")?;
        for [class, name, kind] in WAY_TO_DESCRIPTOR {
            part = env.boot_class(class)?.field_of(&part, name, kind)?;
        }
        let descriptor = env.boot_class(c"java/io/FileDescriptor")?.int_field_of(&part, c"fd")?;
        Ok(Opened::Jar { descriptor, url })
    }

    /// Has the loader try the jar at `path` again, before any other that it has yet to open.
    pub fn try_again_later(&self, path: &[u8], queue: JarQueue) -> Result<(), JniError> {
        let env = self.env;
        let (field, class, method) = match queue {
            JarQueue::Unopened => (c"unopenedUrls", c"java/util/ArrayDeque", c"addFirst"),
            JarQueue::OfManifests => (c"manifestClassPath", c"java/util/ArrayList", c"addLast"),
        };
        let file = env
            .boot_class(c"java/io/File")?
            .instantiate(c"(Ljava/lang/String;)V", &[Arg::String(&env.string(path)?)])?;
        let url = env
            .boot_class(c"sun/net/www/ParseUtil")?
            .static_method(c"fileToEncodedURL", c"(Ljava/io/File;)Ljava/net/URL;")?
            .call_for_object(&[Arg::Object(&file)])?;
        let search_path =
            env.boot_class(BUILT_IN_LOADER)?.field_of(&self.loader, c"ucp", SEARCH_PATH)?;
        let urls = env.boot_class(SEARCH_PATH)?.field_of(&search_path, field, class)?;
        env.boot_class(class)?
            .method(method, c"(Ljava/lang/Object;)V", false)?
            .call_on(Some(&urls), &[Arg::Object(&url)])
    }

    /// Makes the loader answer with the domain of the jar at `url` when the VM asks for that of
    /// `stand_in`. It is too late for that if the VM has asked already.
    pub fn lend_domain(&self, url: &Object, stand_in: &[u8]) -> Result<(), JniError> {
        let key = self.key_of(stand_in)?;
        let domain = self.domain_of(url)?;
        let signature = c"(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/Object;";
        let domains =
            self.env.boot_class(SECURE_LOADER)?.field_of(&self.loader, c"pdcache", MAP)?;
        match self.call(
            MAP,
            &domains,
            c"putIfAbsent",
            signature,
            &[Arg::Object(&key), Arg::Object(&domain)],
        ) {
            Err(JniError::Null) => Ok(()),
            Err(error) => Err(error),
            Ok(_earlier) => Err(JniError::Mismatch),
        }
    }

    /// Loads a stand-in's anchor, at which the VM settles that jar's URL, manifest and domain for
    /// good. Fails unless the class comes from the archive, with the domain of the jar at `url`.
    pub fn settle(&self, anchor: &[u8], url: &Object) -> Result<(), JniError> {
        let lent = self.domain_of(url)?;
        let name = self.env.string(anchor)?;
        let signature = c"(Ljava/lang/String;)Ljava/lang/Class;";
        let class = self.call(
            c"java/lang/ClassLoader",
            &self.loader,
            c"findLoadedClass",
            signature,
            &[Arg::String(&name)],
        )?;
        let signature = c"()Ljava/security/ProtectionDomain;";
        let domain =
            self.call(c"java/lang/Class", &class, c"getProtectionDomain", signature, &[])?;
        if domain.is_same_as(&lent) { Ok(()) } else { Err(JniError::Mismatch) }
    }

    /// Java does this as it defines a class of the unnamed package.
    pub fn define_unnamed_package(&self) -> Result<(), JniError> {
        let unnamed = self.call(
            c"java/lang/ClassLoader",
            &self.loader,
            c"getUnnamedModule",
            c"()Ljava/lang/Module;",
            &[],
        )?;
        let signature = c"(Ljava/lang/String;Ljava/lang/Module;)Ljava/lang/Package;";
        let args = [Arg::String(&self.env.string(b"")?), Arg::Object(&unnamed)];
        self.call(c"java/lang/ClassLoader", &self.loader, c"definePackage", signature, &args)
            .map(drop)
    }

    fn domain_of(&self, url: &Object) -> Result<Object<'env>, JniError> {
        let signature = c"(Ljava/security/CodeSource;)Ljava/security/ProtectionDomain;";
        let source = self.code_source(url)?;
        self.call(
            SECURE_LOADER,
            &self.loader,
            c"getProtectionDomain",
            signature,
            &[Arg::Object(&source)],
        )
    }

    /// The key under which the VM will look for the domain of the jar at `path`.
    fn key_of(&self, path: &[u8]) -> Result<Object<'env>, JniError> {
        let loaders = self.env.boot_class(LOADERS)?;
        let url = loaders
            .static_method(c"toFileURL", c"(Ljava/lang/String;)Ljava/net/URL;")?
            .call_for_object(&[Arg::String(&self.env.string(path)?)])?;
        self.env
            .boot_class(c"java/security/SecureClassLoader$CodeSourceKey")?
            .instantiate(c"(Ljava/security/CodeSource;)V", &[Arg::Object(&self.code_source(&url)?)])
    }

    fn code_source(&self, url: &Object) -> Result<Object<'env>, JniError> {
        let signature = c"(Ljava/net/URL;[Ljava/security/CodeSigner;)V";
        self.env
            .boot_class(c"java/security/CodeSource")?
            .instantiate(signature, &[Arg::Object(url), Arg::Null])
    }

    fn call(
        &self,
        class: &CStr,
        receiver: &Object,
        name: &CStr,
        signature: &'static CStr,
        args: &[Arg],
    ) -> Result<Object<'env>, JniError> {
        self.env
            .boot_class(class)?
            .method(name, signature, false)?
            .call_on_for_object(receiver, args)
    }
}
