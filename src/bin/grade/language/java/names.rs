//! The plain names that a Java file uses, and what its classes offer to others, for the code that
//! rewrites such names.

use std::ops::Range;

use crate::syntax::{Code, Node, Receiver, Role, Scopes, Sort, Tag};

/// Methods are looked up apart from variables and classes, as in `int sum = sum(1, 2)`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Name {
    pub text: String,
    pub is_method: bool,
}

/// A name with nothing before it to say where it is found.
pub struct Use {
    pub name: Name,
    pub start: usize,
    pub is_case_label: bool,
    /// Whether the file itself declares it there.
    pub is_declared: bool,
}

pub struct Class {
    pub name: String,
    pub range: Range<usize>,
    /// What it extends and implements.
    pub supertypes: Vec<String>,
    /// Those that are not private.
    pub members: Vec<VisibleMember>,
}

pub struct VisibleMember {
    pub name: Name,
    pub is_static: bool,
    pub is_enum_constant: bool,
}

#[derive(Default)]
pub struct Names {
    pub uses: Vec<Use>,
    /// At any depth.
    pub classes: Vec<Class>,
}

impl Name {
    fn of(name: Node) -> Self {
        let is_of_method = matches!(name.parent().role(), Role::Call | Role::Function);
        Self {
            text: name.text().to_owned(),
            is_method: is_of_method && name.field() == "name",
        }
    }
}

impl Names {
    pub fn of(code: &Code) -> Self {
        let scopes = Scopes::of(code);
        let mut uses = Vec::new();
        for mention in code.mentions(&scopes) {
            if mention.receiver != Receiver::None {
                continue;
            }
            let (node, name) = (mention.node, Name::of(mention.node));
            let mut declarations = scopes.of_name(node);
            uses.push(Use {
                is_declared: declarations
                    .any(|declaration| (declaration.sort == Sort::Function) == name.is_method),
                is_case_label: node.parent().has(Tag::CaseLabel),
                start: node.start(),
                name,
            });
        }
        let classes = code.all(Role::Class).into_iter().map(Class::of).collect();
        Self { uses, classes }
    }
}

impl Class {
    fn of(class: Node) -> Self {
        Self {
            name: class.name().to_owned(),
            range: class.range(),
            supertypes: class.supertypes().into_iter().map(str::to_owned).collect(),
            members: class
                .members()
                .into_iter()
                .flat_map(visible_members)
                .collect(),
        }
    }
}

/// A declaration of fields may have several.
fn visible_members(member: Node) -> Vec<VisibleMember> {
    if member.has_modifier("private") || member.is_constructor() {
        return Vec::new();
    }
    // Constants, enums, records and interfaces are static without saying so.
    let may_be_instance =
        member.is(Role::Function) || member.has(Tag::Field) || member.kind() == "class_declaration";
    let named = [member].into_iter().chain(member.declarators());
    let visible = |name| VisibleMember {
        name: Name::of(name),
        is_static: !may_be_instance || member.is_static(),
        is_enum_constant: member.kind() == "enum_constant",
    };
    named
        .filter_map(|node| node.child("name"))
        .map(visible)
        .collect()
}
