//! The arguments that choose a VM or a data model.

use super::classify::leading;
use crate::command::invocation::Invocation;
use crate::release::Syntax;
use crate::text::{Bytes, BytesExt};

/// The arguments that may be such a flag, without any `-J`, each with its index: those before
/// the main argument for `java`, and all of them for a tool.
pub fn candidates<'a>(invocation: &'a Invocation, syntax: &Syntax) -> Vec<(usize, &'a [u8])> {
    let bare = |(index, arg): (usize, &'a [u8])| (index, arg.after_prefix("-J").unwrap_or(arg));
    if invocation.tool.is_some() {
        return invocation.args.iter().map(Vec::as_slice).enumerate().map(bare).collect();
    }
    // In every release this search steps over whatever follows a value option.
    let syntax = Syntax { greedy_values: true, ..*syntax };
    leading(&invocation.args, &syntax).map(|token| (token.index, token.text)).map(bare).collect()
}

/// `args` without those at the ascending `indices`.
pub fn without<'a>(args: &'a [Bytes], indices: &[usize]) -> impl Iterator<Item = &'a Bytes> {
    args.iter()
        .enumerate()
        .filter(|(index, _)| indices.binary_search(index).is_err())
        .map(|(_, arg)| arg)
}
