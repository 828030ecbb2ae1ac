//! The one private variable that crosses an exec: what a launcher tells the launcher that it executes.
//!
//! The variable names its sender, so a stray copy means nothing. The receiver removes it before the VM starts.

use borsh::{BorshDeserialize, BorshSerialize};
use percent_encoding::{NON_ALPHANUMERIC, percent_decode, percent_encode};

use super::thread::SingleThreaded;
use super::{env, parent, process};
use crate::text::Bytes;

const VARIABLE: &str = "_JLI_EXEC";

#[derive(Clone, Debug, Default, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct ExecMessage {
    /// The same launcher has executed itself, so the arguments are expanded already.
    pub is_re_exec: bool,
    /// The descriptor of a file with the arguments, if they are too long for the kernel.
    pub arguments_file: Option<i32>,
    pub loader_change: Option<LoaderChange>,
    /// The sender has given up a VM, so the next one is to do without a class archive.
    pub has_started_over: bool,
    /// Why another JDK has handed the launch over.
    pub hand_over_reason: Option<Bytes>,
}

/// A variable of the dynamic loader that was changed for this exec alone.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct LoaderChange {
    pub name: String,
    /// The value to put back. `None` if the variable was not set.
    pub earlier_value: Option<Bytes>,
    /// The descriptor through which the loader has found this library.
    pub descriptor: Option<i32>,
}

impl ExecMessage {
    pub fn to_variable(&self) -> (&'static str, Bytes) {
        (VARIABLE, self.encode(std::process::id()))
    }

    /// The message for this launcher. It is empty if there is none.
    pub fn peek() -> Self {
        Self::addressed_to_us().filter(|_| !process::is_secure_execution()).unwrap_or_default()
    }

    /// Like [`Self::peek`], but removes the variable.
    pub fn take(only_thread: &mut SingleThreaded) -> Self {
        let message = Self::peek();
        if Self::addressed_to_us().is_some() {
            env::remove(only_thread, VARIABLE);
        }
        message
    }

    fn addressed_to_us() -> Option<Self> {
        let (sender, message) = Self::decode(&env::get(VARIABLE)?)?;
        parent::has_executed_us(sender).then_some(message)
    }

    fn encode(&self, sender: u32) -> Bytes {
        let content = borsh::to_vec(&(sender, self)).unwrap_or_default();
        percent_encode(&content, NON_ALPHANUMERIC).to_string().into()
    }

    fn decode(value: &[u8]) -> Option<(u32, Self)> {
        borsh::from_slice(&Bytes::from_iter(percent_decode(value))).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_bytes_fit_into_a_variable() {
        let message =
            ExecMessage { hand_over_reason: Some(b"\0%41\n\xff".into()), ..ExecMessage::default() };
        let value = message.encode(7);
        assert!(value.iter().all(u8::is_ascii_graphic));
        assert_eq!(ExecMessage::decode(&value), Some((7, message)));
        assert_eq!(ExecMessage::decode(b"7:3"), None);
    }
}
