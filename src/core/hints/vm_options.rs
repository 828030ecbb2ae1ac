//! Why the VM refused an option: it is too old, too new, or was mangled on its way.

use bstr::ByteSlice;

use super::wording::{self, quoted};
use super::{AttemptedLaunch, option_history};
use crate::message;
use crate::text::{Bytes, BytesExt};

pub fn explain(attempt: &AttemptedLaunch) -> Vec<Bytes> {
    let mut hints: Vec<_> = attempt
        .plan
        .vm_options
        .iter()
        .filter_map(|option| explain_option(option, attempt))
        .collect();
    for (variable, options) in &attempt.variable_options {
        let found = options.iter().filter_map(|option| explain_option(option, attempt));
        hints.extend(found.map(|hint| message!("in {}, {}", variable, hint)));
    }
    hints
}

fn explain_option(option: &[u8], attempt: &AttemptedLaunch) -> Option<Bytes> {
    let (shown, this) = (quoted(option.before("=")), attempt.feature);
    if let Some(gone) = option_history::too_old(option, this) {
        return Some(message!(
            "{} was removed, and Java {} refuses it; {}",
            shown,
            this,
            gone.cure
        ));
    }
    if let Some(added) = option_history::too_new(option, this) {
        let setting_helps = added.is_modern_syntax && !attempt.release.syntax.long_options;
        let other_way = if setting_helps { ", or JLI_SYNTAX=modern" } else { "" };
        return Some(message!(
            "{} needs Java {} or later{}; this is Java {}",
            shown,
            added.since,
            other_way,
            this
        ));
    }
    // A property may hold any text at all.
    if option.starts_with(b"-D") {
        return None;
    }
    wording::flaw_in_name(option).or_else(|| {
        let glued = option.before("=").split_once_str(" -").is_some()
            || option.starts_with_any(&["-jar ", "-cp ", "-classpath "]);
        glued.then(|| {
            message!(
                "{} is several arguments in one; remove the quotes around them",
                quoted(option)
            )
        })
    })
}
