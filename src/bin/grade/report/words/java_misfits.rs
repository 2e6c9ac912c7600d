//! Why a case's calls do not fit a Java class, as a student reads it.
//!
//! Each reason follows "the program cannot be tested:".

use crate::model::JavaMisfit;

pub fn reason(misfit: &JavaMisfit) -> String {
    match misfit {
        JavaMisfit::NoClass { class, similar, .. } => match similar {
            Some(similar) => format!("it has no class {class}; it has {similar}"),
            None => format!("it has no class {class}"),
        },
        JavaMisfit::NoMember {
            class,
            member,
            similar,
        } => {
            let missing = format!("{class} has no {} {member}", kind_of(member, class));
            if similar.is_empty() {
                return missing;
            }
            format!("{missing}; it has {}", similar.join(" and "))
        }
        JavaMisfit::Private { class, member } => format!(
            "the {} {member} is private in {class}, and has to be public",
            kind_of(member, class)
        ),
        JavaMisfit::NotStatic { member } => {
            format!("the test uses {member} without an object, so it has to be static")
        }
        JavaMisfit::WrongParameter {
            name,
            given,
            taken,
            declared,
        } => format!(
            "the test passes {given} to {name}, where your {} takes {taken}",
            declared.join(" or ")
        ),
        JavaMisfit::WrongResult {
            name,
            found,
            needed,
        } => {
            let found = match found.as_str() {
                "void" => "is void".to_owned(),
                found => format!("returns {found}"),
            };
            match needed {
                Some(needed) => format!("your method {name} {found}, but the test needs {needed}"),
                None => format!("your method {name} {found}, so the test cannot use its result"),
            }
        }
        JavaMisfit::NotASubtype { class, supertype } => {
            format!("{class} has to extend or implement {supertype}")
        }
        JavaMisfit::Other { message } => {
            format!("the test does not compile with it ({message})")
        }
    }
}

fn kind_of(member: &str, class: &str) -> &'static str {
    match member.split_once('(') {
        Some((name, _)) if name == class => "constructor",
        Some(_) => "method",
        None => "field",
    }
}
