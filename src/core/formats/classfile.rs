//! A class file: its version, its name, what it extends, and which other classes it names.

#![forbid(unsafe_code)]

use std::fs::File;
use std::io::Read;

use bstr::ByteSlice;

use crate::os::ToPath;
use crate::text::Bytes;

/// No real class is larger.
pub const MOST_BYTES: u64 = 16 << 20;
/// Java N writes class files of major version N + 44.
pub const MAJOR_OF_JAVA_0: u16 = 44;

#[derive(Debug, PartialEq)]
pub struct ClassHead {
    pub major_version: u16,
    pub uses_preview: bool,
    /// Names are in the internal form, `java/lang/Object`.
    pub name: Bytes,
    pub superclass: Option<Bytes>,
    pub interfaces: Vec<Bytes>,
    /// The name of a static initialiser occurs in the class.
    pub may_have_initialiser: bool,
}

/// What decides whether a class can be a main class.
#[derive(Debug, Default)]
pub struct ClassBody<'a> {
    pub has_classic_main: bool,
    /// These two count each `main` that is not private, with or without arguments.
    pub has_static_main: bool,
    pub has_instance_main: bool,
    /// It is not abstract, and has a constructor without arguments that is not private.
    pub is_constructible: bool,
    /// The classes in the signatures of its public methods, which Java loads as it seeks `main`.
    pub in_public_signatures: Vec<&'a [u8]>,
    /// The classes that its code names.
    pub in_code: Vec<&'a [u8]>,
}

/// What the VM needs when it resolves a class's lambdas.
#[derive(Debug, Default, PartialEq)]
pub struct Linkage<'a> {
    /// The outermost class, if this one is nested. The classes of a *nest* share their private members.
    pub nest_host: Option<&'a [u8]>,
    pub nest_members: Vec<&'a [u8]>,
    /// It has a constant whose value comes from calling a method.
    pub has_dynamic_constant: bool,
}

const PUBLIC: u16 = 0x1;
const PRIVATE: u16 = 0x2;
const STATIC: u16 = 0x8;
const ABSTRACT: u16 = 0x400;
/// Real classes stay far below. The cap keeps 65,535 long signatures out of memory.
const MOST_IN_SIGNATURES: usize = 10_000;

#[derive(Clone, Copy)]
enum Constant<'a> {
    Text(&'a [u8]),
    Class(u16),
    Dynamic,
    Other,
}

struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    fn take(&mut self, count: usize) -> Option<&'a [u8]> {
        self.0.split_off(..count)
    }

    fn number(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    fn skip_constant(&mut self, size: usize) -> Option<Constant<'a>> {
        self.take(size)?;
        Some(Constant::Other)
    }

    /// A field or method: its flags, and the indices of its name and its descriptor.
    fn member(&mut self) -> Option<[u16; 3]> {
        let member = [self.number()?, self.number()?, self.number()?];
        for _attribute in 0..self.number()? {
            self.attribute()?;
        }
        Some(member)
    }

    /// The index of its name, and its content.
    fn attribute(&mut self) -> Option<(u16, Self)> {
        let [name, high, low] = [self.number()?, self.number()?, self.number()?];
        Some((name, Self(self.take(usize::from(high) << 16 | usize::from(low))?)))
    }

    /// Goes from the class's name to its methods.
    fn skip_supertypes_and_fields(&mut self) -> Option<()> {
        let _name_and_superclass = self.take(4)?;
        let interfaces = self.number()?;
        self.take(2 * usize::from(interfaces))?;
        (0..self.number()?).try_for_each(|_field| self.member().map(drop))
    }

    fn constant_pool(&mut self) -> Option<Vec<Constant<'a>>> {
        let count = usize::from(self.number()?);
        let mut pool = vec![Constant::Other];
        while pool.len() < count {
            let constant = match self.0.split_off_first()? {
                1 => {
                    let length = self.number()?;
                    Constant::Text(self.take(length.into())?)
                }
                7 => Constant::Class(self.number()?),
                8 | 16 | 19 | 20 => self.skip_constant(2)?,
                15 => self.skip_constant(3)?,
                3 | 4 | 9..=12 | 18 => self.skip_constant(4)?,
                17 => self.take(4).map(|_| Constant::Dynamic)?,
                5 | 6 => {
                    pool.push(Constant::Other); // a long or double fills two slots
                    self.skip_constant(8)?
                }
                _ => return None,
            };
            pool.push(constant);
        }
        Some(pool)
    }
}

fn text_in<'a>(pool: &[Constant<'a>], index: u16) -> Option<&'a [u8]> {
    match *pool.get(usize::from(index))? {
        Constant::Text(text) => Some(text),
        _ => None,
    }
}

fn class_in<'a>(pool: &[Constant<'a>], index: u16) -> Option<&'a [u8]> {
    match *pool.get(usize::from(index))? {
        Constant::Class(name) => text_in(pool, name),
        _ => None,
    }
}

pub fn read(path: &[u8]) -> Option<Bytes> {
    if !path.to_path().is_file() {
        return None;
    }
    let mut content = Bytes::new();
    File::open(path.to_path()).ok()?.take(MOST_BYTES).read_to_end(&mut content).ok()?;
    Some(content)
}

/// The classes in a descriptor such as `(I[La/B;)La/C;`.
pub fn classes_in_descriptor(descriptor: &[u8]) -> impl Iterator<Item = &[u8]> {
    descriptor.split_str(";").filter_map(|part| Some(part.split_once_str("L")?.1))
}

impl<'a> ClassBody<'a> {
    /// `None` if `content` is damaged or cut off before the end of its methods.
    pub fn parse(content: &'a [u8]) -> Option<Self> {
        let mut reader = Cursor(content.get(8..)?);
        let pool = reader.constant_pool()?;
        let is_abstract = reader.number()? & ABSTRACT != 0;
        reader.skip_supertypes_and_fields()?;
        let mut body = Self::default();
        for _method in 0..reader.number()? {
            let [flags, name, descriptor] = reader.member()?;
            let name = text_in(&pool, name)?;
            let descriptor = text_in(&pool, descriptor)?;
            match (name, descriptor) {
                _ if flags & PRIVATE != 0 => {}
                (b"<init>", b"()V") => body.is_constructible = !is_abstract,
                (b"main", b"()V" | b"([Ljava/lang/String;)V") => {
                    body.has_static_main |= flags & STATIC != 0;
                    body.has_instance_main |= flags & STATIC == 0;
                }
                _ => {}
            }
            if flags & PUBLIC == 0 || name == b"<init>" {
                continue;
            }
            body.has_classic_main |=
                flags & STATIC != 0 && name == b"main" && descriptor == b"([Ljava/lang/String;)V";
            if body.in_public_signatures.len() < MOST_IN_SIGNATURES {
                body.in_public_signatures.extend(classes_in_descriptor(descriptor));
            }
        }
        for constant in &pool {
            if let Constant::Class(name) = *constant {
                body.in_code.extend(text_in(&pool, name).filter(|name| !name.starts_with(b"[")));
            }
        }
        Some(body)
    }
}

impl<'a> Linkage<'a> {
    /// `None` if `content` is damaged or cut off.
    pub fn parse(content: &'a [u8]) -> Option<Self> {
        let mut reader = Cursor(content.get(8..)?);
        let pool = reader.constant_pool()?;
        let _access_flags = reader.number()?;
        reader.skip_supertypes_and_fields()?;
        for _method in 0..reader.number()? {
            reader.member()?;
        }
        let has_dynamic_constant = pool.iter().any(|one| matches!(one, Constant::Dynamic));
        let mut linkage = Self { has_dynamic_constant, ..Self::default() };
        for _attribute in 0..reader.number()? {
            let (name, mut content) = reader.attribute()?;
            match text_in(&pool, name)? {
                b"NestHost" => linkage.nest_host = Some(class_in(&pool, content.number()?)?),
                b"NestMembers" => {
                    for _member in 0..content.number()? {
                        linkage.nest_members.push(class_in(&pool, content.number()?)?);
                    }
                }
                _ => {}
            }
        }
        Some(linkage)
    }
}

impl ClassHead {
    /// `None` if `content` does not begin as a class file must.
    pub fn parse(content: &[u8]) -> Option<Self> {
        let mut reader = Cursor(content.strip_prefix(b"\xca\xfe\xba\xbe")?);
        let minor_version = reader.number()?;
        let major_version = reader.number()?;
        let pool = reader.constant_pool()?;
        let class_name = |index| class_in(&pool, index);
        let _access_flags = reader.number()?;
        let name = class_name(reader.number()?)?.to_vec();
        let superclass = class_name(reader.number()?).map(<[u8]>::to_vec);
        let mut interfaces =
            (0..reader.number()?).map(|_| reader.number()).collect::<Option<Vec<_>>>()?;
        // Real classes have a handful. The cap keeps 65,535 copies of a long name out of memory.
        interfaces.truncate(256);
        let interfaces = interfaces
            .into_iter()
            .map(|index| Some(class_name(index)?.to_vec()))
            .collect::<Option<_>>()?;
        Some(Self {
            major_version,
            uses_preview: minor_version == 0xffff,
            name,
            superclass,
            interfaces,
            may_have_initialiser: pool
                .iter()
                .any(|text| matches!(text, Constant::Text(b"<clinit>"))),
        })
    }

    /// The oldest Java that can load this class.
    pub fn needs_java(&self) -> u32 {
        self.major_version.saturating_sub(MAJOR_OF_JAVA_0).into()
    }

    pub fn supertypes(&self) -> impl Iterator<Item = &Bytes> {
        self.superclass.iter().chain(&self.interfaces)
    }
}
