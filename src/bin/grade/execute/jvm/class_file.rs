//! The little that the warm path reads in a class file, and the one change that it makes (JVMS, chapter 4).

const UTF8: u8 = 1;
const CLASS: u8 = 7;
const PUBLIC_STATIC: u16 = 0x9;

pub struct ClassFile {
    pub name: String,
    pub parent: String,
    /// `public static void main(String[])`.
    pub has_main: bool,
    pub methods: Vec<String>,
    /// Every field and method that its code can reach.
    pub references: Vec<Reference>,
    bytes: Vec<u8>,
    constants: u16,
    constants_end: usize,
}

pub struct Reference {
    pub owner: String,
    pub name: String,
    pub descriptor: String,
    /// Of the index of its owner.
    offset: usize,
}

struct Reader<'a> {
    bytes: &'a [u8],
    at: usize,
    /// Where each constant starts, by its index.
    constants: Vec<usize>,
}

impl Reader<'_> {
    fn number_at(&self, at: usize) -> Option<u16> {
        Some(u16::from_be_bytes(*self.bytes.get(at..)?.first_chunk()?))
    }

    fn number(&mut self) -> Option<u16> {
        self.at += 2;
        self.number_at(self.at - 2)
    }

    /// The start of the constant whose index stands at this offset.
    fn follow(&self, at: usize) -> Option<usize> {
        self.constants
            .get(usize::from(self.number_at(at)?))
            .copied()
    }

    fn text(&self, index_at: usize) -> Option<String> {
        let start = self
            .follow(index_at)
            .filter(|&start| self.bytes[start] == UTF8)?;
        let bytes = self
            .bytes
            .get(start + 3..)?
            .get(..self.number_at(start + 1)?.into())?;
        Some(String::from_utf8_lossy(bytes).into_owned())
    }

    fn class(&self, index_at: usize) -> Option<String> {
        self.text(
            self.follow(index_at)
                .filter(|&start| self.bytes[start] == CLASS)?
                + 1,
        )
    }

    /// The flags, name and descriptor of each field, or of each method.
    fn members(&mut self) -> Option<Vec<(u16, String, String)>> {
        let mut members = Vec::new();
        for _ in 0..self.number()? {
            members.push((self.number()?, self.text(self.at)?, self.text(self.at + 2)?));
            self.at += 4;
            for _ in 0..self.number()? {
                self.at += 2;
                let length = usize::from(self.number()?) << 16 | usize::from(self.number()?);
                self.at += length;
            }
        }
        Some(members)
    }
}

impl ClassFile {
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        let mut reader = Reader {
            bytes: &bytes,
            at: 8,
            constants: vec![0],
        };
        let (constants, mut member_constants) = (reader.number()?, Vec::new());
        while reader.constants.len() < constants.into() {
            let start = reader.at;
            reader.constants.push(start);
            reader.at += match *bytes.get(start)? {
                UTF8 => 3 + usize::from(reader.number_at(start + 1)?),
                CLASS | 8 | 16 | 19 | 20 => 3,
                15 => 4,
                3 | 4 | 12 | 17 | 18 => 5,
                9..=11 => {
                    member_constants.push(start + 1);
                    5
                }
                // A long or a double takes two indexes.
                5 | 6 => {
                    reader.constants.push(start);
                    9
                }
                _ => return None,
            };
        }
        let constants_end = reader.at;
        let reference = |offset: usize| {
            let pair = reader.follow(offset + 2)?;
            let (owner, name, descriptor) = (
                reader.class(offset)?,
                reader.text(pair + 1)?,
                reader.text(pair + 3)?,
            );
            Some(Reference {
                owner,
                name,
                descriptor,
                offset,
            })
        };
        let references = member_constants
            .into_iter()
            .map(reference)
            .collect::<Option<_>>()?;
        let (name, parent) = (
            reader.class(constants_end + 2)?,
            reader.class(constants_end + 4)?,
        );
        reader.at += 6;
        let interfaces = reader.number()?;
        reader.at += 2 * usize::from(interfaces);
        reader.members()?;
        let methods = reader.members()?;
        let has_main = methods.iter().any(|(flags, name, descriptor)| {
            flags & PUBLIC_STATIC == PUBLIC_STATIC
                && name == "main"
                && descriptor == "([Ljava/lang/String;)V"
        });
        let methods = methods.into_iter().map(|(_, name, _)| name).collect();
        Some(Self {
            name,
            parent,
            has_main,
            methods,
            references,
            bytes,
            constants,
            constants_end,
        })
    }

    /// The class, with `System.exit` meaning `WarmHost.exit`. `None` when it has no room for that.
    pub fn with_exit_redirected(&self) -> Option<Vec<u8>> {
        const HOST: &str = "WarmHost";
        let mut bytes = self.bytes.clone();
        bytes[8..10].copy_from_slice(&self.constants.checked_add(2)?.to_be_bytes());
        for exit in self
            .references
            .iter()
            .filter(|it| it.owner == "java/lang/System" && it.name == "exit")
        {
            bytes[exit.offset..exit.offset + 2]
                .copy_from_slice(&(self.constants + 1).to_be_bytes());
        }
        let added = [
            &[UTF8, 0, HOST.len() as u8],
            HOST.as_bytes(),
            &[CLASS],
            &self.constants.to_be_bytes(),
        ]
        .concat();
        bytes.splice(self.constants_end..self.constants_end, added);
        Some(bytes)
    }
}
