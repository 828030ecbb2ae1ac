//! A small checked wrapper over JNI.
//!
//! Every call is followed by an exception check, and its arguments are checked against the
//! method's signature as far as primitive or reference. An exception stays pending for the
//! caller to describe, clear or leave.

use std::ffi::{CStr, c_char};
use std::ptr::{self, NonNull};

use jni_sys::{_jobject, JNIEnv, jclass, jmethodID, jobject, jsize, jvalue};

use crate::text::{Bytes, BytesExt};

/// `JVM_FindClassFromBootLoader`.
pub type FindBootClass = unsafe extern "C" fn(*mut JNIEnv, *const c_char) -> jclass;

/// Calls a function of the JNI table.
macro_rules! jni {
    ($env:expr, $function:ident $(, $argument:expr)*) => {
        ((**$env.raw.as_ptr()).v1_2.$function)($env.raw.as_ptr() $(, $argument)*)
    };
}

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

pub struct Method<'a> {
    class: &'a Class<'a>,
    id: jmethodID,
    signature: &'static CStr,
    is_static: bool,
}

#[derive(Clone, Copy)]
pub enum Arg<'a> {
    Bool(bool),
    Int(i32),
    Long(i64),
    Object(&'a Object<'a>),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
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
    pub fn optional<T>(&self, found: Result<T, Fault>) -> Result<Option<T>, Fault> {
        if found.as_ref().err() != Some(&Fault::Thrown) {
            return found.map(Some);
        }
        // SAFETY: the exception is held as a local reference while it is cleared.
        let thrown = self.object(unsafe {
            let thrown = jni!(self, ExceptionOccurred);
            jni!(self, ExceptionClear);
            thrown
        })?;
        let absence = self.boot_class(c"java/lang/IncompatibleClassChangeError")?;
        // SAFETY: both references are live; one is a class and the other a throwable.
        unsafe {
            if jni!(self, IsInstanceOf, thrown.raw(), absence.0.raw()) {
                return Ok(None);
            }
            jni!(self, Throw, thrown.raw());
        }
        Err(Fault::Thrown)
    }

    pub fn boot_class(&self, name: &CStr) -> Result<Class<'_>, Fault> {
        let find = self.find_boot_class.ok_or(Fault::NoBootLoader)?;
        // SAFETY: the function takes this thread's interface and a C string.
        self.object(unsafe { find(self.raw.as_ptr(), name.as_ptr()) }).map(Class)
    }

    /// `text` is read as modified UTF-8.
    pub fn string(&self, text: &[u8]) -> Result<Object<'_>, Fault> {
        let text = text.to_c_string();
        // SAFETY: `text` is a C string.
        self.object(unsafe { jni!(self, NewStringUTF, text.as_ptr()) })
    }

    pub fn byte_array(&self, bytes: &[u8]) -> Result<Object<'_>, Fault> {
        let length = jsize::try_from(bytes.len()).map_err(|_| Fault::Mismatch)?;
        // SAFETY: the region is exactly the new array, and `bytes` is that long.
        unsafe {
            let array = self.object(jni!(self, NewByteArray, length))?;
            jni!(self, SetByteArrayRegion, array.raw(), 0, length, bytes.as_ptr().cast());
            self.checked(array)
        }
    }

    /// Holds one element's reference at a time, however many there are.
    pub fn array<'a>(
        &self,
        class: &Class,
        elements: impl ExactSizeIterator<Item = Result<Object<'a>, Fault>>,
    ) -> Result<Object<'_>, Fault> {
        let length = jsize::try_from(elements.len()).map_err(|_| Fault::Mismatch)?;
        // SAFETY: `class` is a live class.
        let array = self.object(unsafe {
            jni!(self, NewObjectArray, length, class.0.raw(), ptr::null_mut())
        })?;
        for (index, element) in (0..length).zip(elements) {
            let element = element?;
            // SAFETY: both references are live, and the VM checks the element's type.
            unsafe { jni!(self, SetObjectArrayElement, array.raw(), index, element.raw()) };
            self.checked(())?;
        }
        Ok(array)
    }

    fn checked<T>(&self, value: T) -> Result<T, Fault> {
        if self.has_exception() { Err(Fault::Thrown) } else { Ok(value) }
    }

    fn object(&self, raw: jobject) -> Result<Object<'_>, Fault> {
        NonNull::new(self.checked(raw)?).map(|raw| Object { env: self, raw }).ok_or(Fault::Null)
    }
}

impl Object<'_> {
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

impl<'env> Class<'env> {
    /// Like any look-up of a member, this initialises the class.
    pub fn method(
        &'env self,
        name: &CStr,
        signature: &'static CStr,
        is_static: bool,
    ) -> Result<Method<'env>, Fault> {
        let (env, class) = (self.0.env, self.0.raw());
        // SAFETY: the class is live, and both names are C strings.
        let id = env.checked(unsafe {
            if is_static {
                jni!(env, GetStaticMethodID, class, name.as_ptr(), signature.as_ptr())
            } else {
                jni!(env, GetMethodID, class, name.as_ptr(), signature.as_ptr())
            }
        })?;
        if id.is_null() {
            Err(Fault::Null)
        } else {
            Ok(Method { class: self, id, signature, is_static })
        }
    }

    pub fn static_method(
        &'env self,
        name: &CStr,
        signature: &'static CStr,
    ) -> Result<Method<'env>, Fault> {
        self.method(name, signature, true)
    }

    pub fn static_bool(&self, name: &CStr) -> Result<bool, Fault> {
        let (env, class) = (self.0.env, self.0.raw());
        // SAFETY: the field is looked up as a boolean of this class, and read only if found.
        unsafe {
            let id =
                env.checked(jni!(env, GetStaticFieldID, class, name.as_ptr(), c"Z".as_ptr()))?;
            if id.is_null() {
                Err(Fault::Null)
            } else {
                Ok(jni!(env, GetStaticBooleanField, class, id))
            }
        }
    }

    /// The value of a reference field that this class declares.
    pub fn field_of(
        &self,
        owner: &Object,
        name: &CStr,
        signature: &CStr,
    ) -> Result<Object<'env>, Fault> {
        let (env, class) = (self.0.env, self.0.raw());
        if !signature.to_bytes().starts_with(b"L") || !self.has_instance(owner) {
            return Err(Fault::Mismatch);
        }
        // SAFETY: the field is looked up as a reference in the owner's class, and read if found.
        unsafe {
            let id =
                env.checked(jni!(env, GetFieldID, class, name.as_ptr(), signature.as_ptr()))?;
            if id.is_null() {
                return Err(Fault::Null);
            }
            env.object(jni!(env, GetObjectField, owner.raw(), id))
        }
    }

    fn has_instance(&self, object: &Object) -> bool {
        // SAFETY: both references are live, and the second is a class.
        unsafe { jni!(self.0.env, IsInstanceOf, object.raw(), self.0.raw()) }
    }

    /// Makes an object with the constructor that takes no arguments.
    pub fn instantiate(&'env self) -> Result<Object<'env>, Fault> {
        let (env, constructor) = (self.0.env, self.method(c"<init>", c"()V", false)?);
        // SAFETY: the constructor is this class's, and reads no arguments.
        env.object(unsafe { jni!(env, NewObjectA, self.0.raw(), constructor.id, ptr::null()) })
    }
}

impl<'env> Method<'env> {
    /// Calls a method that returns nothing. An instance method needs a `receiver` of its class.
    pub fn call_on(&self, receiver: Option<&Object>, args: &[Arg]) -> Result<(), Fault> {
        let (env, class) = (self.class.0.env, self.class.0.raw());
        let values = self.values(args, "V", receiver.is_none())?;
        // SAFETY: `values` has checked the kind of call, and the receiver's class is checked here.
        unsafe {
            match receiver.map(Object::raw) {
                None => jni!(env, CallStaticVoidMethodA, class, self.id, values.as_ptr()),
                Some(object) if jni!(env, IsInstanceOf, object, class) => {
                    jni!(env, CallVoidMethodA, object, self.id, values.as_ptr());
                }
                Some(_) => return Err(Fault::Mismatch),
            }
        }
        env.checked(())
    }

    pub fn call(&self, args: &[Arg]) -> Result<(), Fault> {
        self.call_on(None, args)
    }

    pub fn call_for_int(&self, args: &[Arg]) -> Result<i32, Fault> {
        let (env, values) = (self.class.0.env, self.values(args, "I", true)?);
        // SAFETY: `values` has checked the kind of call.
        env.checked(unsafe {
            jni!(env, CallStaticIntMethodA, self.class.0.raw(), self.id, values.as_ptr())
        })
    }

    pub fn call_for_string(&self, args: &[Arg]) -> Result<Object<'env>, Fault> {
        self.call_for_object(args, "Ljava/lang/String;")
    }

    pub fn call_for_class(&self, args: &[Arg]) -> Result<Class<'env>, Fault> {
        self.call_for_object(args, "Ljava/lang/Class;").map(Class)
    }

    /// The string that the method returns, in modified UTF-8.
    pub fn call_for_text(&self, args: &[Arg]) -> Result<Bytes, Fault> {
        let string = self.call_for_string(args)?;
        // SAFETY: the object is a string, and its characters are copied before their release.
        unsafe {
            let characters = jni!(string.env, GetStringUTFChars, string.raw(), ptr::null_mut());
            if characters.is_null() {
                return Err(Fault::Thrown);
            }
            let text = CStr::from_ptr(characters).to_bytes().to_vec();
            jni!(string.env, ReleaseStringUTFChars, string.raw(), characters);
            Ok(text)
        }
    }

    /// Calls an instance method whose `result` is a reference type.
    pub fn call_on_for_object(
        &self,
        receiver: &Object,
        args: &[Arg],
        result: &str,
    ) -> Result<Object<'env>, Fault> {
        let (env, values) = (self.class.0.env, self.values(args, result, false)?);
        if !self.class.has_instance(receiver) {
            return Err(Fault::Mismatch);
        }
        // SAFETY: `values` has checked the kind of call, and the receiver's class is checked above.
        env.object(unsafe {
            jni!(env, CallObjectMethodA, receiver.raw(), self.id, values.as_ptr())
        })
    }

    pub fn call_for_object(&self, args: &[Arg], result: &str) -> Result<Object<'env>, Fault> {
        let (env, values) = (self.class.0.env, self.values(args, result, true)?);
        // SAFETY: `values` has checked the kind of call.
        env.object(unsafe {
            jni!(env, CallStaticObjectMethodA, self.class.0.raw(), self.id, values.as_ptr())
        })
    }

    /// `args` as JNI takes them, if they, the result type and the kind of call fit the signature.
    fn values(&self, args: &[Arg], result: &str, is_static: bool) -> Result<Vec<jvalue>, Fault> {
        let mut rest = self.signature.to_bytes().after_prefix("(");
        let mut values = Vec::with_capacity(args.len());
        for arg in args {
            let (value, after) = match (*arg, rest.unwrap_or_default()) {
                (Arg::Bool(z), [b'Z', after @ ..]) => (jvalue { z }, Some(after)),
                (Arg::Int(i), [b'I', after @ ..]) => (jvalue { i }, Some(after)),
                (Arg::Long(j), [b'J', after @ ..]) => (jvalue { j }, Some(after)),
                (Arg::Object(object), [b'[', b'B', after @ ..]) => {
                    (jvalue { l: object.raw() }, Some(after))
                }
                (Arg::Object(object), named @ ([b'L', ..] | [b'[', b'L', ..])) => {
                    (jvalue { l: object.raw() }, named.cut(";").map(|(_, after)| after))
                }
                _ => return Err(Fault::Mismatch),
            };
            values.push(value);
            rest = after;
        }
        let fits = is_static == self.is_static
            && rest.and_then(|rest| rest.after_prefix(")")) == Some(result.as_bytes());
        if fits { Ok(values) } else { Err(Fault::Mismatch) }
    }
}
