//! Reading the output of `-Xlog:class+load=debug`.

use bstr::ByteSlice;

use crate::text::{Bytes, BytesExt};

/// Parts of the names of generated classes. A hidden one has its address in its name.
const GENERATORS: [&str; 4] = ["/0x", "$$Lambda", "$Proxy", "reflect.Generated"];

#[derive(Debug, PartialEq)]
pub struct Load<'a> {
    /// In the internal form, `java/lang/Object`.
    pub name: Bytes,
    pub loader: Loader,
    pub source: LoadedFrom<'a>,
    /// The length and CRC-32 of the bytes that it was defined from, unless it was archived.
    pub bytes: Option<(u64, u32)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Loader {
    BootOrPlatform,
    Application,
    Own,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LoadedFrom<'a> {
    Archive,
    Jdk,
    Url(&'a [u8]),
    /// The JDK has made it at run time, as it does lambdas and proxies.
    Generated,
    /// A loader has defined it without saying where the bytes came from.
    Unstated,
}

/// A run that was killed may have left half a line.
pub fn whole_lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n').filter_map(|line| line.strip_suffix(b"\n"))
}

pub fn loads_in(log: &[u8]) -> impl Iterator<Item = Load<'_>> {
    let pairs = whole_lines(log).zip(whole_lines(log).skip(1));
    pairs.filter_map(|(first, second)| parse(first, second))
}

/// `a.B source: file:/c.jar`, and ` klass: 0x1 super: 0x2 loader: [...] bytes: 9 checksum: 0a1b2c3d`.
fn parse<'a>(first: &'a [u8], second: &[u8]) -> Option<Load<'a>> {
    let (name, source) = first.split_once_str(" source: ")?;
    let (_, details) = second.after_prefix(" klass: ")?.split_once_str(" loader: [")?;
    let loader = if details.contains_str("'jdk/internal/loader/ClassLoaders$App") {
        Loader::Application
    } else if details.contains_str("'jdk/internal/loader/ClassLoaders$")
        || !details.contains_str("instance a '")
    {
        Loader::BootOrPlatform
    } else {
        Loader::Own
    };
    let source = match source {
        _ if source.starts_with(b"__VM_RedefineClasses__") => return None,
        _ if source.starts_with(b"shared objects file") => LoadedFrom::Archive,
        _ if source.starts_with(b"jrt:") => LoadedFrom::Jdk,
        _ if source.starts_with(b"/") || source.contains_str(":/") => LoadedFrom::Url(source),
        _ if GENERATORS.iter().any(|sign| name.contains_str(sign)) => LoadedFrom::Generated,
        _ => LoadedFrom::Unstated,
    };
    let bytes = details.rsplit_once_str(" bytes: ").and_then(|(_, rest)| {
        let (length, checksum) = rest.split_once_str(" checksum: ")?;
        Some((
            length.decimal()?,
            u32::from_str_radix(checksum.trim_ascii().to_str().ok()?, 16).ok()?,
        ))
    });
    Some(Load { name: name.replace(".", "/"), loader, source, bytes })
}
