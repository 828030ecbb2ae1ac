//! A class: its members, and making an instance.

use std::ffi::CStr;

use jni_sys::jfieldID;

use super::{Arg, Class, JniError, Method, Object};
use crate::cat;
use crate::text::BytesExt;

impl<'env> Class<'env> {
    /// Like any look-up of a member, this initialises the class.
    pub fn method(
        &self,
        name: &CStr,
        signature: &'static CStr,
        is_static: bool,
    ) -> Result<Method<'_, 'env>, JniError> {
        let env = self.0.env;
        let class = self.0.raw();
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
        &self,
        name: &CStr,
        signature: &'static CStr,
    ) -> Result<Method<'_, 'env>, JniError> {
        self.method(name, signature, true)
    }

    pub fn static_bool(&self, name: &CStr) -> Result<bool, JniError> {
        let env = self.0.env;
        let class = self.0.raw();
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

    /// The value of a field of this class whose type is the JDK's class `kind`.
    pub fn field_of(
        &self,
        owner: &Object,
        name: &CStr,
        kind: &CStr,
    ) -> Result<Object<'env>, JniError> {
        let env = self.0.env;
        let id = self.field(owner, name, &cat!("L", kind.to_bytes(), ";"))?;
        // SAFETY: the field holds a reference, and the owner has it.
        env.object(unsafe { jni!(env, GetObjectField, owner.raw(), id) })
    }

    pub fn int_field_of(&self, owner: &Object, name: &CStr) -> Result<i32, JniError> {
        let env = self.0.env;
        let id = self.field(owner, name, b"I")?;
        // SAFETY: the field holds an int, and the owner has it.
        Ok(unsafe { jni!(env, GetIntField, owner.raw(), id) })
    }

    pub fn set_field_of(
        &self,
        owner: &Object,
        name: &CStr,
        kind: &CStr,
        value: &Object,
    ) -> Result<(), JniError> {
        let env = self.0.env;
        let id = self.field(owner, name, &cat!("L", kind.to_bytes(), ";"))?;
        if !env.boot_class(kind)?.has_instance(value) {
            return Err(JniError::Mismatch);
        }
        // SAFETY: the owner has the field, and the value is of its type.
        unsafe { jni!(env, SetObjectField, owner.raw(), id, value.raw()) };
        env.checked(())
    }

    fn field(&self, owner: &Object, name: &CStr, signature: &[u8]) -> Result<jfieldID, JniError> {
        if !self.has_instance(owner) {
            return Err(JniError::Mismatch);
        }
        let env = self.0.env;
        let signature = signature.to_c_string();
        // SAFETY: the class is live, and both names are C strings.
        let id = env.checked(unsafe {
            jni!(env, GetFieldID, self.0.raw(), name.as_ptr(), signature.as_ptr())
        })?;
        if id.is_null() { Err(JniError::Null) } else { Ok(id) }
    }

    pub fn has_instance(&self, object: &Object) -> bool {
        // SAFETY: both references are live, and the second is a class.
        unsafe { jni!(self.0.env, IsInstanceOf, object.raw(), self.0.raw()) }
    }

    /// Makes an object with the constructor of this signature.
    pub fn instantiate(
        &self,
        signature: &'static CStr,
        args: &[Arg],
    ) -> Result<Object<'env>, JniError> {
        let env = self.0.env;
        let constructor = self.method(c"<init>", signature, false)?;
        let values = constructor.values(args, "V", false)?;
        // SAFETY: the constructor is this class's, and `values` has checked its arguments.
        env.object(unsafe { jni!(env, NewObjectA, self.0.raw(), constructor.id, values.as_ptr()) })
    }
}
