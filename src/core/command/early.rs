//! What the launcher wants to know before it has found a runtime.

use super::SplashRequest;
use super::classify::{Kind, leading};
use crate::release::Syntax;
use crate::text::{Bytes, BytesExt};

#[derive(Debug, Default)]
pub struct EarlyFindings<'a> {
    pub jar: Option<&'a [u8]>,
    pub splash: SplashRequest,
    /// Options that concern the choice of JRE, each with its index.
    pub jre_options: Vec<(usize, JreOption<'a>)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum JreOption<'a> {
    Version(&'a [u8]),
    Restrict,
    /// JDK 8's spelling.
    NoRestrict,
    /// The spelling that later releases complain about.
    MisspeltNoRestrict,
}

/// Looks at the user's own arguments, for a tool too.
pub fn scan<'a>(args: &'a [Bytes], syntax: &Syntax) -> EarlyFindings<'a> {
    let mut findings = EarlyFindings::default();
    let mut jar_mode = false;
    for token in leading(args, syntax) {
        match token.kind {
            Kind::Jar => jar_mode = true,
            Kind::Operand if jar_mode => findings.jar = Some(token.text),
            _ => findings
                .jre_options
                .extend(jre_option(token.text).map(|option| (token.index, option))),
        }
        // Stock tests an option's value as if it were an option.
        findings.splash.observe(token.next_as_value.unwrap_or(token.text));
    }
    findings
}

fn jre_option(arg: &[u8]) -> Option<JreOption<'_>> {
    match arg {
        b"-jre-restrict-search" => Some(JreOption::Restrict),
        b"-no-jre-restrict-search" => Some(JreOption::NoRestrict),
        b"-jre-no-restrict-search" => Some(JreOption::MisspeltNoRestrict),
        _ => arg.after_prefix("-version:").map(JreOption::Version),
    }
}
