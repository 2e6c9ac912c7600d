//! All that is particular to a programming language.

pub mod java;
mod stand_ins;
mod toolchain;

pub use stand_ins::replace_member;
pub use toolchain::{JAVA, Toolchain};

/// The names of the top-level classes in a driver's source.
pub fn declared_classes(source: &str) -> Vec<String> {
    let types = java::top_level_types(&java::code_only(source));
    types.into_iter().map(|declared| declared.name).collect()
}

/// The members of a class in a stand-ins file, such as `add(BigFraction)`.
pub fn member_signatures(source: &str, class: &str) -> Vec<String> {
    let members = java::class_body(source, class).map(|body| body.members);
    let members = members.unwrap_or_default().into_iter();
    members.map(|member| member.signature).collect()
}
