//! Calling a method, with arguments and a result that fit its signature.

use std::ptr;

use jni_sys::jvalue;

use super::{Arg, Class, JavaString, JniError, Method, Object, StringArray};
use crate::text::{Bytes, BytesExt};

/// How the descriptor of every class begins.
const ANY_OBJECT: &str = "L";

impl<'env> Method<'_, 'env> {
    /// Calls a method that returns nothing. An instance method needs a `receiver` of its class.
    pub fn call_on(&self, receiver: Option<&Object>, args: &[Arg]) -> Result<(), JniError> {
        let env = self.class.0.env;
        let class = self.class.0.raw();
        let values = self.values(args, "V", receiver.is_none())?;
        // SAFETY: `values` has checked the kind of call, and the receiver's class is checked here.
        unsafe {
            match receiver.map(Object::raw) {
                None => jni!(env, CallStaticVoidMethodA, class, self.id, values.as_ptr()),
                Some(object) if jni!(env, IsInstanceOf, object, class) => {
                    jni!(env, CallVoidMethodA, object, self.id, values.as_ptr());
                }
                Some(_) => return Err(JniError::Mismatch),
            }
        }
        env.checked(())
    }

    pub fn call(&self, args: &[Arg]) -> Result<(), JniError> {
        self.call_on(None, args)
    }

    pub fn call_for_int(&self, args: &[Arg]) -> Result<i32, JniError> {
        let env = self.class.0.env;
        let values = self.values(args, "I", true)?;
        // SAFETY: `values` has checked the kind of call.
        env.checked(unsafe {
            jni!(env, CallStaticIntMethodA, self.class.0.raw(), self.id, values.as_ptr())
        })
    }

    pub fn call_for_string(&self, args: &[Arg]) -> Result<JavaString<'env>, JniError> {
        self.call_for_reference(args, "Ljava/lang/String;").map(JavaString)
    }

    pub fn call_for_strings(&self, args: &[Arg]) -> Result<StringArray<'env>, JniError> {
        self.call_for_reference(args, "[Ljava/lang/String;").map(StringArray)
    }

    pub fn call_for_class(&self, args: &[Arg]) -> Result<Class<'env>, JniError> {
        self.call_for_reference(args, "Ljava/lang/Class;").map(Class)
    }

    /// The string that the method returns, in modified UTF-8.
    pub fn call_for_text(&self, args: &[Arg]) -> Result<Bytes, JniError> {
        self.call_for_string(args)?.text()
    }

    /// Calls an instance method that returns an object.
    pub fn call_on_for_object(
        &self,
        receiver: &Object,
        args: &[Arg],
    ) -> Result<Object<'env>, JniError> {
        let env = self.class.0.env;
        let values = self.values(args, ANY_OBJECT, false)?;
        if !self.class.has_instance(receiver) {
            return Err(JniError::Mismatch);
        }
        // SAFETY: `values` has checked the kind of call, and the receiver's class is checked above.
        env.object(unsafe {
            jni!(env, CallObjectMethodA, receiver.raw(), self.id, values.as_ptr())
        })
    }

    pub fn call_for_object(&self, args: &[Arg]) -> Result<Object<'env>, JniError> {
        self.call_for_reference(args, ANY_OBJECT)
    }

    fn call_for_reference(&self, args: &[Arg], result: &str) -> Result<Object<'env>, JniError> {
        let env = self.class.0.env;
        let values = self.values(args, result, true)?;
        // SAFETY: `values` has checked the kind of call.
        env.object(unsafe {
            jni!(env, CallStaticObjectMethodA, self.class.0.raw(), self.id, values.as_ptr())
        })
    }

    fn is_of_type(&self, object: &Object, descriptor: &[u8]) -> Result<bool, JniError> {
        let [b'L', class @ .., b';'] = descriptor else { return Ok(false) };
        Ok(self.class.0.env.boot_class(&class.to_c_string())?.has_instance(object))
    }

    /// `args` as JNI takes them, if they and the kind of call fit the signature, and its result's
    /// descriptor starts with `result`.
    pub(super) fn values(
        &self,
        args: &[Arg],
        result: &str,
        is_static: bool,
    ) -> Result<Vec<jvalue>, JniError> {
        let mut rest = self.signature.to_bytes().after_prefix("(").ok_or(JniError::Mismatch)?;
        let mut values = Vec::with_capacity(args.len());
        for arg in args {
            let reference = rest.split_inclusive(|&byte| byte == b';').next().unwrap_or_default();
            let (descriptor, value): (&[u8], _) = match *arg {
                Arg::Null if reference.starts_with_any(&["L", "[L"]) => {
                    (reference, jvalue { l: ptr::null_mut() })
                }
                Arg::Object(object) if self.is_of_type(object, reference)? => {
                    (reference, jvalue { l: object.raw() })
                }
                Arg::Null | Arg::Object(_) => return Err(JniError::Mismatch),
                Arg::Bool(z) => (b"Z", jvalue { z }),
                Arg::Int(i) => (b"I", jvalue { i }),
                Arg::Long(j) => (b"J", jvalue { j }),
                Arg::String(string) => (b"Ljava/lang/String;", jvalue { l: string.0.raw() }),
                Arg::ByteArray(array) => (b"[B", jvalue { l: array.0.raw() }),
                Arg::StringArray(array) => (b"[Ljava/lang/String;", jvalue { l: array.0.raw() }),
            };
            rest = rest.strip_prefix(descriptor).ok_or(JniError::Mismatch)?;
            values.push(value);
        }
        match rest.after_prefix(")") {
            Some(stated)
                if is_static == self.is_static && stated.starts_with(result.as_bytes()) =>
            {
                Ok(values)
            }
            _ => Err(JniError::Mismatch),
        }
    }
}
