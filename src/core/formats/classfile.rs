//! The head of a class file: its version, its name and what it extends.

#![forbid(unsafe_code)]

use crate::text::Bytes;

/// Java N writes class files of major version N + 44.
const MAJOR_OF_JAVA_0: u16 = 44;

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

#[derive(Clone, Copy)]
enum Constant<'a> {
    Text(&'a [u8]),
    Class(u16),
    Other,
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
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
                3 | 4 | 9..=12 | 17 | 18 => self.skip_constant(4)?,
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

impl ClassHead {
    /// `None` if `content` does not begin as a class file must.
    pub fn parse(content: &[u8]) -> Option<Self> {
        let mut reader = Reader(content.strip_prefix(b"\xca\xfe\xba\xbe")?);
        let (minor_version, major_version) = (reader.number()?, reader.number()?);
        let pool = reader.constant_pool()?;
        let class_name = |index: u16| match *pool.get(usize::from(index))? {
            Constant::Class(name) => match *pool.get(usize::from(name))? {
                Constant::Text(text) => Some(text),
                _ => None,
            },
            _ => None,
        };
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
