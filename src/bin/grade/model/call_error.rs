//! Why a case cannot be compiled against a program that compiles by itself.

use serde::{Deserialize, Serialize};

use super::{JavaMisfit, NativeCallError};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CallError {
    /// The exercise's calls or tests are in another language than the program.
    WrongLanguage,
    Native(NativeCallError),
    Java(JavaMisfit),
    /// With the compiler's first message.
    Compiler(String),
}

impl CallError {
    /// Fingerprints are made of this, and stored decisions name those. So an error that only says
    /// more than a wider one has that one's code.
    pub fn code(&self) -> String {
        let named = match self.clone() {
            Self::Native(NativeCallError::NotConst(name)) => {
                Self::Native(NativeCallError::WrongType(name))
            }
            Self::Java(JavaMisfit::NoClass {
                class,
                sought_in: Some(suite),
                ..
            }) => Self::Java(JavaMisfit::NoMember {
                class: suite,
                member: class,
                similar: Vec::new(),
            }),
            other => other,
        };
        serde_json::to_string(&named).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn errors_have_the_codes_that_stored_decisions_name() {
        let not_const = CallError::Native(NativeCallError::NotConst("Bag::size".into()));
        assert_eq!(not_const.code(), r#"{"native":{"wrong-type":"Bag::size"}}"#);
        let no_class = |sought_in: Option<&str>| {
            let misfit = JavaMisfit::NoClass {
                class: "Bag".into(),
                similar: None,
                sought_in: sought_in.map(String::from),
            };
            CallError::Java(misfit).code()
        };
        assert_eq!(
            no_class(None),
            r#"{"java":{"kind":"no_class","class":"Bag","similar":null}}"#
        );
        assert_eq!(
            no_class(Some("T")),
            r#"{"java":{"kind":"no_member","class":"T","member":"Bag","similar":[]}}"#
        );
    }
}
