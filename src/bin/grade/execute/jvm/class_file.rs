//! The little that the warm path reads in a class file, and the one change that it makes.
//!
//! Chapter 4 of the Java Virtual Machine Specification describes the format. A class starts with a
//! pool of constants, which the rest refers to by index. Every field and method that its code can
//! reach is named in that pool, so the code itself need not be read.

use std::path::Path;

use crate::execute::working_files;

/// The class in `WarmHost.java`.
pub const HOST_CLASS: &str = "WarmHost";

/// The number of constants comes after the magic number and the version.
const CONSTANT_COUNT_OFFSET: usize = 8;

const PUBLIC: u16 = 0x0001;
const STATIC: u16 = 0x0008;

/// The kinds of constant.
mod tag {
    pub const UTF8: u8 = 1;
    pub const INTEGER: u8 = 3;
    pub const FLOAT: u8 = 4;
    pub const LONG: u8 = 5;
    pub const DOUBLE: u8 = 6;
    pub const CLASS: u8 = 7;
    pub const STRING: u8 = 8;
    pub const FIELD: u8 = 9;
    pub const METHOD: u8 = 10;
    pub const INTERFACE_METHOD: u8 = 11;
    pub const NAME_AND_TYPE: u8 = 12;
    pub const METHOD_HANDLE: u8 = 15;
    pub const METHOD_TYPE: u8 = 16;
    pub const DYNAMIC: u8 = 17;
    pub const INVOKE_DYNAMIC: u8 = 18;
    pub const MODULE: u8 = 19;
    pub const PACKAGE: u8 = 20;
}

pub struct ClassFile {
    /// With `/` between its parts, as in `java/lang/String`.
    pub name: String,
    pub methods: Vec<Member>,
    /// Every field and method that its code can reach.
    pub references: Vec<Reference>,
    bytes: Vec<u8>,
    constant_count: u16,
    /// The offset just after the last constant.
    pool_end: usize,
}

/// A field or a method that a class declares.
pub struct Member {
    pub name: String,
    descriptor: String,
    flags: u16,
}

/// A field or a method that a class uses.
pub struct Reference {
    /// The class through which it is used.
    pub owner: String,
    pub name: String,
    /// Its type, as in `(I)V`.
    pub descriptor: String,
    /// Where in the file the index of its owner stands.
    owner_offset: usize,
}

/// The classes in a folder and below. `None` when one of them is in a form that is not known here.
pub fn read_folder(folder: &Path) -> Option<Vec<ClassFile>> {
    let mut classes = Vec::new();
    for file in working_files::collect(folder) {
        if !file.path.ends_with(".class") {
            continue;
        }
        classes.push(ClassFile::parse(file.bytes.to_vec())?);
    }
    Some(classes)
}

impl ClassFile {
    pub fn parse(bytes: Vec<u8>) -> Option<Self> {
        let mut reader = Reader {
            bytes: &bytes,
            offset: CONSTANT_COUNT_OFFSET,
        };
        let constant_count = reader.u16()?;
        let pool = Pool::read(&mut reader, constant_count)?;
        let pool_end = reader.offset;

        let _flags = reader.u16()?;
        let name = pool.class_name(reader.u16()?)?;
        let _superclass = reader.u16()?;
        let interface_count = reader.u16()?;
        reader.take(2 * usize::from(interface_count))?;
        let _fields = read_members(&mut reader, &pool)?;
        let methods = read_members(&mut reader, &pool)?;
        Some(Self {
            name,
            methods,
            references: pool.references()?,
            bytes,
            constant_count,
            pool_end,
        })
    }

    /// Whether it has `public static void main(String[])`.
    pub fn has_main(&self) -> bool {
        self.methods.iter().any(|method| {
            method.flags & (PUBLIC | STATIC) == PUBLIC | STATIC
                && method.name == "main"
                && method.descriptor == "([Ljava/lang/String;)V"
        })
    }

    /// With `.` between its parts.
    pub fn name_in_java(&self) -> String {
        self.name.replace('/', ".")
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The class, with `System.exit` meaning `WarmHost.exit`. `None` when its pool is full.
    pub fn with_exit_redirected(&self) -> Option<Vec<u8>> {
        // Two constants are added at the end of the pool: the host's name, and the host's class.
        let new_count = self.constant_count.checked_add(2)?;
        let name_index = self.constant_count;
        let class_index = self.constant_count + 1;

        let mut bytes = self.bytes[..self.pool_end].to_vec();
        overwrite_u16(&mut bytes, CONSTANT_COUNT_OFFSET, new_count);
        for reference in &self.references {
            if reference.owner == "java/lang/System" && reference.name == "exit" {
                overwrite_u16(&mut bytes, reference.owner_offset, class_index);
            }
        }
        bytes.push(tag::UTF8);
        bytes.extend((HOST_CLASS.len() as u16).to_be_bytes());
        bytes.extend(HOST_CLASS.as_bytes());
        bytes.push(tag::CLASS);
        bytes.extend(name_index.to_be_bytes());
        bytes.extend(&self.bytes[self.pool_end..]);
        Some(bytes)
    }
}

fn overwrite_u16(bytes: &mut [u8], offset: usize, value: u16) {
    bytes[offset..offset + 2].copy_from_slice(&value.to_be_bytes());
}

/// Reads the table of fields, or the table of methods.
fn read_members(reader: &mut Reader, pool: &Pool) -> Option<Vec<Member>> {
    let mut members = Vec::new();
    for _ in 0..reader.u16()? {
        let flags = reader.u16()?;
        let name = pool.text(reader.u16()?)?;
        let descriptor = pool.text(reader.u16()?)?;
        let attribute_count = reader.u16()?;
        for _ in 0..attribute_count {
            let _attribute_name = reader.u16()?;
            let length = reader.u32()?;
            reader.take(length as usize)?;
        }
        members.push(Member {
            name,
            descriptor,
            flags,
        });
    }
    Some(members)
}

/// Reads from the front of a file. Each method gives `None` when the file is too short.
struct Reader<'a> {
    bytes: &'a [u8],
    offset: usize,
}

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        let taken = self.bytes.get(self.offset..)?.get(..length)?;
        self.offset += length;
        Some(taken)
    }

    fn u8(&mut self) -> Option<u8> {
        Some(self.take(1)?[0])
    }

    fn u16(&mut self) -> Option<u16> {
        Some(u16::from_be_bytes(self.take(2)?.try_into().ok()?))
    }

    fn u32(&mut self) -> Option<u32> {
        Some(u32::from_be_bytes(self.take(4)?.try_into().ok()?))
    }
}

/// Each `u16` is the index of another constant.
enum Constant<'a> {
    Text(&'a [u8]),
    Class {
        name: u16,
    },
    NameAndType {
        name: u16,
        descriptor: u16,
    },
    Reference {
        owner_offset: usize,
        owner: u16,
        name_and_type: u16,
    },
    /// A long or a double, which takes two indexes.
    Wide,
    Other,
}

impl<'a> Constant<'a> {
    fn read(reader: &mut Reader<'a>) -> Option<Self> {
        let constant = match reader.u8()? {
            tag::UTF8 => {
                let length = reader.u16()?;
                Self::Text(reader.take(length.into())?)
            }
            tag::CLASS => Self::Class {
                name: reader.u16()?,
            },
            tag::NAME_AND_TYPE => Self::NameAndType {
                name: reader.u16()?,
                descriptor: reader.u16()?,
            },
            tag::FIELD | tag::METHOD | tag::INTERFACE_METHOD => Self::Reference {
                owner_offset: reader.offset,
                owner: reader.u16()?,
                name_and_type: reader.u16()?,
            },
            tag::LONG | tag::DOUBLE => {
                reader.take(8)?;
                Self::Wide
            }
            other => {
                let length = match other {
                    tag::STRING | tag::METHOD_TYPE | tag::MODULE | tag::PACKAGE => 2,
                    tag::METHOD_HANDLE => 3,
                    tag::INTEGER | tag::FLOAT | tag::DYNAMIC | tag::INVOKE_DYNAMIC => 4,
                    _ => return None,
                };
                reader.take(length)?;
                Self::Other
            }
        };
        Some(constant)
    }
}

/// The constants, by index. Each lookup gives `None` when one is not of the kind that it should be.
struct Pool<'a> {
    constants: Vec<Constant<'a>>,
}

impl<'a> Pool<'a> {
    fn read(reader: &mut Reader<'a>, count: u16) -> Option<Self> {
        // Index 0 is counted, but no constant has it.
        let mut constants = vec![Constant::Other];
        while constants.len() < usize::from(count) {
            let constant = Constant::read(reader)?;
            if let Constant::Wide = constant {
                constants.push(Constant::Wide);
            }
            constants.push(constant);
        }
        Some(Self { constants })
    }

    fn get(&self, index: u16) -> Option<&Constant<'a>> {
        self.constants.get(usize::from(index))
    }

    fn text(&self, index: u16) -> Option<String> {
        match self.get(index)? {
            Constant::Text(bytes) => Some(String::from_utf8_lossy(bytes).into_owned()),
            _ => None,
        }
    }

    fn class_name(&self, index: u16) -> Option<String> {
        match self.get(index)? {
            Constant::Class { name } => self.text(*name),
            _ => None,
        }
    }

    fn references(&self) -> Option<Vec<Reference>> {
        let mut references = Vec::new();
        for constant in &self.constants {
            let &Constant::Reference {
                owner_offset,
                owner,
                name_and_type,
            } = constant
            else {
                continue;
            };
            let &Constant::NameAndType { name, descriptor } = self.get(name_and_type)? else {
                return None;
            };
            references.push(Reference {
                owner: self.class_name(owner)?,
                name: self.text(name)?,
                descriptor: self.text(descriptor)?,
                owner_offset,
            });
        }
        Some(references)
    }
}

/// Writes small class files for tests, so that those need no compiler.
#[cfg(test)]
pub mod sample {
    use super::{ClassFile, tag};

    #[derive(Default)]
    struct PoolWriter {
        bytes: Vec<u8>,
        last_index: u16,
    }

    impl PoolWriter {
        /// Returns the new constant's index, as it is written.
        fn add(&mut self, tag: u8, body: &[u8]) -> [u8; 2] {
            self.bytes.push(tag);
            self.bytes.extend(body);
            self.last_index += 1;
            self.last_index.to_be_bytes()
        }

        fn text(&mut self, text: &str) -> [u8; 2] {
            let length = (text.len() as u16).to_be_bytes();
            self.add(tag::UTF8, &[&length, text.as_bytes()].concat())
        }

        fn class(&mut self, name: &str) -> [u8; 2] {
            let name = self.text(name);
            self.add(tag::CLASS, &name)
        }
    }

    /// A class with one public static method, as in `main ()V`. Each reference is written as in
    /// `java/lang/System exit (I)V`.
    pub fn bytes(name: &str, method: &str, references: &[&str]) -> Vec<u8> {
        let mut pool = PoolWriter::default();
        // A long comes first, so that every other index is wrong unless it is counted twice.
        pool.add(tag::LONG, &[0; 8]);
        pool.last_index += 1;
        for reference in references {
            let words: Vec<&str> = reference.split(' ').collect();
            let owner = pool.class(words[0]);
            let texts = [pool.text(words[1]), pool.text(words[2])].concat();
            let name_and_type = pool.add(tag::NAME_AND_TYPE, &texts);
            pool.add(tag::METHOD, &[owner, name_and_type].concat());
        }
        let (method_name, descriptor) = method.split_once(' ').unwrap();
        let header = [[0, 0x21], pool.class(name), pool.class("java/lang/Object")];
        let counts = [[0, 0], [0, 0], [0, 1]];
        let method = [
            [0, 9],
            pool.text(method_name),
            pool.text(descriptor),
            [0, 1],
        ];
        let attribute = [pool.text("Code"), [0, 0], [0, 2], [0xb1, 0]];

        let mut bytes = vec![0xca, 0xfe, 0xba, 0xbe, 0, 0, 0, 61];
        bytes.extend((pool.last_index + 1).to_be_bytes());
        bytes.extend(pool.bytes);
        for part in [&header[..], &counts, &method, &attribute] {
            bytes.extend(part.as_flattened());
        }
        bytes
    }

    pub fn class(name: &str, method: &str, references: &[&str]) -> ClassFile {
        ClassFile::parse(bytes(name, method, references)).unwrap()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const MAIN: &str = "main ([Ljava/lang/String;)V";

    fn references(class: &ClassFile) -> Vec<String> {
        let show = |used: &Reference| format!("{} {} {}", used.owner, used.name, used.descriptor);
        class.references.iter().map(show).collect()
    }

    #[test]
    fn a_class_gives_its_name_and_what_it_uses() {
        let class = sample::class("Sum", MAIN, &["java/lang/Math abs (I)I"]);
        assert_eq!(class.name, "Sum");
        assert_eq!(references(&class), ["java/lang/Math abs (I)I"]);
        assert!(class.has_main());
        assert!(!sample::class("Sum", "main ()V", &[]).has_main());
    }

    #[test]
    fn only_the_exit_of_system_is_redirected() {
        let used = [
            "java/lang/System exit (I)V",
            "java/lang/System nanoTime ()J",
            "Door exit (I)V",
        ];
        let redirected = sample::class("Sum", MAIN, &used).with_exit_redirected();
        let class = ClassFile::parse(redirected.unwrap()).unwrap();
        assert_eq!(references(&class), ["WarmHost exit (I)V", used[1], used[2]]);
        assert!(class.has_main());
    }

    #[test]
    fn a_file_that_is_cut_short_or_has_an_unknown_constant_is_refused() {
        let mut bytes = sample::bytes("Sum", MAIN, &["java/lang/Math abs (I)I"]);
        for length in 0..bytes.len() {
            assert!(ClassFile::parse(bytes[..length].to_vec()).is_none());
        }
        bytes[CONSTANT_COUNT_OFFSET + 2] = 99;
        assert!(ClassFile::parse(bytes).is_none());
    }
}
