//! Why a case cannot be compiled against a program. It follows "the program cannot be tested:".

use super::java_misfits;
use super::native;
use crate::model::CallError;

pub fn reason(error: &CallError) -> String {
    match error {
        CallError::WrongLanguage => "it is not in the language of this exercise's tests".into(),
        CallError::Native(error) => native::call_error(error),
        CallError::Java(misfit) => java_misfits::reason(misfit),
        CallError::Compiler(message) => {
            let first_line = message.lines().next().unwrap_or_default();
            format!("the test does not compile with it ({first_line})")
        }
    }
}
