//! A class: its members, and making an instance.

use std::ffi::CStr;
use std::ptr;

use super::{Class, JniError, Method, Object};

impl<'env> Class<'env> {
    /// Like any look-up of a member, this initialises the class.
    pub fn method(
        &'env self,
        name: &CStr,
        signature: &'static CStr,
        is_static: bool,
    ) -> Result<Method<'env>, JniError> {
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
            Err(JniError::Null)
        } else {
            Ok(Method { class: self, id, signature, is_static })
        }
    }

    pub fn static_method(
        &'env self,
        name: &CStr,
        signature: &'static CStr,
    ) -> Result<Method<'env>, JniError> {
        self.method(name, signature, true)
    }

    pub fn static_bool(&self, name: &CStr) -> Result<bool, JniError> {
        let (env, class) = (self.0.env, self.0.raw());
        // SAFETY: the field is looked up as a boolean of this class, and read only if found.
        unsafe {
            let id =
                env.checked(jni!(env, GetStaticFieldID, class, name.as_ptr(), c"Z".as_ptr()))?;
            if id.is_null() {
                Err(JniError::Null)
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
    ) -> Result<Object<'env>, JniError> {
        let (env, class) = (self.0.env, self.0.raw());
        if !signature.to_bytes().starts_with(b"L") || !self.has_instance(owner) {
            return Err(JniError::Mismatch);
        }
        // SAFETY: the field is looked up as a reference in the owner's class, and read if found.
        unsafe {
            let id =
                env.checked(jni!(env, GetFieldID, class, name.as_ptr(), signature.as_ptr()))?;
            if id.is_null() {
                return Err(JniError::Null);
            }
            env.object(jni!(env, GetObjectField, owner.raw(), id))
        }
    }

    pub(super) fn has_instance(&self, object: &Object) -> bool {
        // SAFETY: both references are live, and the second is a class.
        unsafe { jni!(self.0.env, IsInstanceOf, object.raw(), self.0.raw()) }
    }

    /// Makes an object with the constructor that takes no arguments.
    pub fn instantiate(&'env self) -> Result<Object<'env>, JniError> {
        let (env, constructor) = (self.0.env, self.method(c"<init>", c"()V", false)?);
        // SAFETY: the constructor is this class's, and reads no arguments.
        env.object(unsafe { jni!(env, NewObjectA, self.0.raw(), constructor.id, ptr::null()) })
    }
}
