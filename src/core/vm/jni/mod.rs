//! A small checked wrapper over JNI.
//!
//! Every call is followed by an exception check, and the types of its arguments are checked
//! against the method's signature. An exception stays pending for the
//! caller to describe, clear or leave.

use std::ffi::{CStr, c_char};
use std::ptr::{self, NonNull};

use jni_sys::{_jobject, JNIEnv, jclass, jmethodID, jobject, jsize};

use crate::text::{Bytes, BytesExt};

/// `JVM_FindClassFromBootLoader`.
pub type FindBootClass = unsafe extern "C" fn(*mut JNIEnv, *const c_char) -> jclass;

/// Calls a function of the JNI table.
macro_rules! jni {
    ($env:expr, $function:ident $(, $argument:expr)*) => {
        ((**$env.raw.as_ptr()).v1_2.$function)($env.raw.as_ptr() $(, $argument)*)
    };
}

mod class;
mod method;

/// The JNI interface of the current thread.
pub struct Env {
    raw: NonNull<JNIEnv>,
    find_boot_class: Option<FindBootClass>,
}

/// A local reference, deleted on drop.
pub struct Object<'env> {
    env: &'env Env,
    raw: NonNull<_jobject>,
}

pub struct Class<'env>(Object<'env>);
pub struct JavaString<'env>(Object<'env>);
pub struct ByteArray<'env>(Object<'env>);
pub struct StringArray<'env>(Object<'env>);
struct Throwable<'env>(Object<'env>);

pub struct Method<'class, 'env> {
    class: &'class Class<'env>,
    id: jmethodID,
    signature: &'static CStr,
    is_static: bool,
}

#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Bool(bool),
    Int(i32),
    Long(i64),
    String(&'a JavaString<'a>),
    ByteArray(&'a ByteArray<'a>),
    StringArray(&'a StringArray<'a>),
    /// Of one of the JDK's classes.
    Object(&'a Object<'a>),
    Null,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JniError {
    /// An exception is pending.
    Thrown,
    Null,
    /// The VM lacks `JVM_FindClassFromBootLoader`.
    NoBootLoader,
    /// A call does not fit its signature, or Java's arrays.
    Mismatch,
}

impl Env {
    /// # Safety
    /// `raw` belongs to the current thread, and stays valid while this value is used.
    pub unsafe fn new(raw: NonNull<JNIEnv>, find_boot_class: Option<FindBootClass>) -> Self {
        Self { raw, find_boot_class }
    }

    pub fn has_exception(&self) -> bool {
        // SAFETY: allowed at any time on the owning thread.
        unsafe { jni!(self, ExceptionCheck) }
    }

    /// Prints and clears the pending exception, if there is one.
    pub fn describe_exception(&self) {
        // SAFETY: allowed at any time on the owning thread.
        unsafe { jni!(self, ExceptionDescribe) }
    }

    pub fn clear_exception(&self) {
        // SAFETY: allowed at any time on the owning thread.
        unsafe { jni!(self, ExceptionClear) }
    }

    /// Turns the failed look-up of a member that does not exist into `None`. Any other
    /// exception, such as one from the class's initialiser, stays pending.
    pub fn optional<T>(&self, found: Result<T, JniError>) -> Result<Option<T>, JniError> {
        if found.as_ref().err() != Some(&JniError::Thrown) {
            return found.map(Some);
        }
        let thrown = self.take_exception()?;
        if self.boot_class(c"java/lang/IncompatibleClassChangeError")?.has_instance(&thrown.0) {
            return Ok(None);
        }
        self.throw(&thrown);
        Err(JniError::Thrown)
    }

    /// Whether an instance of one of the JDK's classes is pending. It stays so.
    pub fn has_exception_of(&self, class: &CStr) -> bool {
        let Ok(thrown) = self.take_exception() else { return false };
        let is_instance = self.boot_class(class).is_ok_and(|class| class.has_instance(&thrown.0));
        self.clear_exception();
        self.throw(&thrown);
        is_instance
    }

    /// What the pending exception's `toString` gives. It stays pending.
    pub fn text_of_exception(&self) -> Result<Bytes, JniError> {
        let thrown = self.take_exception()?;
        let describe = || {
            let class = self.boot_class(c"java/lang/Throwable")?;
            let method = class.method(c"toString", c"()Ljava/lang/String;", false)?;
            JavaString(method.call_on_for_object(&thrown.0, &[])?).text()
        };
        let text = describe();
        self.clear_exception();
        self.throw(&thrown);
        text
    }

    fn take_exception(&self) -> Result<Throwable<'_>, JniError> {
        // SAFETY: the exception is held as a local reference while it is cleared.
        let thrown = unsafe { jni!(self, ExceptionOccurred) };
        self.clear_exception();
        self.object(thrown).map(Throwable)
    }

    fn throw(&self, exception: &Throwable) {
        // SAFETY: the reference is live, and is a throwable.
        unsafe { jni!(self, Throw, exception.0.raw()) };
    }

    pub fn boot_class(&self, name: &CStr) -> Result<Class<'_>, JniError> {
        let find = self.find_boot_class.ok_or(JniError::NoBootLoader)?;
        // SAFETY: the function takes this thread's interface and a C string.
        self.object(unsafe { find(self.raw.as_ptr(), name.as_ptr()) }).map(Class)
    }

    /// `text` is read as modified UTF-8.
    pub fn string(&self, text: &[u8]) -> Result<JavaString<'_>, JniError> {
        let text = text.to_c_string();
        // SAFETY: `text` is a C string.
        self.object(unsafe { jni!(self, NewStringUTF, text.as_ptr()) }).map(JavaString)
    }

    pub fn byte_array(&self, bytes: &[u8]) -> Result<ByteArray<'_>, JniError> {
        let length = jsize::try_from(bytes.len()).map_err(|_| JniError::Mismatch)?;
        // SAFETY: the region is exactly the new array, and `bytes` is that long.
        unsafe {
            let array = self.object(jni!(self, NewByteArray, length))?;
            jni!(self, SetByteArrayRegion, array.raw(), 0, length, bytes.as_ptr().cast());
            self.checked(ByteArray(array))
        }
    }

    /// Holds one element's reference at a time, however many there are.
    pub fn string_array<'a>(
        &self,
        elements: impl ExactSizeIterator<Item = Result<JavaString<'a>, JniError>>,
    ) -> Result<StringArray<'_>, JniError> {
        let class = self.boot_class(c"java/lang/String")?;
        let length = jsize::try_from(elements.len()).map_err(|_| JniError::Mismatch)?;
        // SAFETY: `class` is a live class.
        let array = self.object(unsafe {
            jni!(self, NewObjectArray, length, class.0.raw(), ptr::null_mut())
        })?;
        for (index, element) in (0..length).zip(elements) {
            let element = element?;
            // SAFETY: both references are live, and the VM checks the element's type.
            unsafe { jni!(self, SetObjectArrayElement, array.raw(), index, element.0.raw()) };
            self.checked(())?;
        }
        Ok(StringArray(array))
    }

    fn checked<T>(&self, value: T) -> Result<T, JniError> {
        if self.has_exception() { Err(JniError::Thrown) } else { Ok(value) }
    }

    fn object(&self, raw: jobject) -> Result<Object<'_>, JniError> {
        NonNull::new(self.checked(raw)?).map(|raw| Object { env: self, raw }).ok_or(JniError::Null)
    }
}

impl JavaString<'_> {
    /// In modified UTF-8.
    fn text(&self) -> Result<Bytes, JniError> {
        let Self(string) = self;
        // SAFETY: the object is a string, and its characters are copied before their release.
        unsafe {
            let characters = jni!(string.env, GetStringUTFChars, string.raw(), ptr::null_mut());
            if characters.is_null() {
                return Err(JniError::Thrown);
            }
            let text = CStr::from_ptr(characters).to_bytes().to_vec();
            jni!(string.env, ReleaseStringUTFChars, string.raw(), characters);
            Ok(text)
        }
    }
}

impl Object<'_> {
    pub fn is_same_as(&self, other: &Object) -> bool {
        // SAFETY: both references are live.
        unsafe { jni!(self.env, IsSameObject, self.raw(), other.raw()) }
    }

    /// The text of a string, in modified UTF-8.
    pub fn into_text(self) -> Result<Bytes, JniError> {
        if !self.env.boot_class(c"java/lang/String")?.has_instance(&self) {
            return Err(JniError::Mismatch);
        }
        JavaString(self).text()
    }

    fn raw(&self) -> jobject {
        self.raw.as_ptr()
    }
}

impl Drop for Object<'_> {
    fn drop(&mut self) {
        // SAFETY: this value owns the reference. The call is allowed with an exception pending.
        unsafe { jni!(self.env, DeleteLocalRef, self.raw()) }
    }
}
