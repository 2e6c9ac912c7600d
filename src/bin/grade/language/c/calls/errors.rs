//! Why a C or C++ case does not compile, from the messages of GCC or Clang and of the linker.

use crate::language::messages::first_compiler_message;
use crate::model::{CallError, NativeCallError};
use crate::text::regex;

/// Absent when the message is none of the usual ones.
pub fn explain(compiler_output: &str) -> Option<CallError> {
    let message = first_compiler_message(compiler_output).replace(['‘', '’', '`'], "'");
    let missing = regex!(
        r"(?x) (?: implicit\ declaration\ of\ function | undeclared\ (?:function|identifier)
            | unknown\ type\ name | no\ member\ named | undefined\ reference\ to
            | (?:undefined|incomplete)\ type )\ '([^']+)'
        | error:\ '([^']+)'\ (?: undeclared | was\ not\ declared | does\ not\ name\ a\ type
            | has\ not\ been\ declared | is\ not\ a\ member )"
    );
    let private = regex!(r"error: '([^']+)' is (?:a )?(?:private|protected)");
    let wrong_result = regex!(
        r"(?x) error:.*(?: void\ value\ not\ ignored | use\ of\ void\ expression | and\ 'void'\)
            | format\ .*\ type
            | (?:initialization|assignment).*(?:without\ a\ cast|incompatible\ pointer) )"
    );
    let missing_operator = regex!(r"error: no match for '(operator[^']+)'");
    let wrong_type = regex!(
        r"(?x) (?: conflicting\ types\ for | arguments\ to\ function | argument\ \d+\ of
            | no\ matching\ function\ for\ call\ to | in\ call\ to )\ '([^']+)'"
    );
    let not_const = regex!(r"passing 'const [^']+' as 'this' argument discards qualifiers");
    let error = if let Some(name) = captured(missing, &message) {
        NativeCallError::Missing(without_abi_tags(name))
    } else if let Some(name) = captured(private, &message) {
        NativeCallError::NotPublic(bare_name(name))
    } else if wrong_result.is_match(&message) {
        NativeCallError::WrongResult
    } else if let Some(name) = captured(missing_operator, &message) {
        NativeCallError::Missing(name.to_owned())
    } else {
        let name = bare_name(captured(wrong_type, &message)?);
        match not_const.is_match(&message) {
            true => NativeCallError::NotConst(name),
            false => NativeCallError::WrongType(name),
        }
    };
    Some(CallError::Native(error))
}

/// The first group that took part in the match.
fn captured<'a>(pattern: &regex::Regex, message: &'a str) -> Option<&'a str> {
    let groups = pattern.captures(message)?;
    let group = groups.iter().skip(1).flatten().next()?;
    Some(group.as_str())
}

/// `Stack::pop` for `int Stack::pop(int)`. The types may differ from case to case.
fn bare_name(declaration: &str) -> String {
    let before_parameters = declaration.split('(').next().unwrap_or_default();
    let name = before_parameters.rsplit([' ', '*', '&']).next();
    name.unwrap_or_default().to_owned()
}

/// The linker spells out what `std::string` stands for, which no student wrote.
fn without_abi_tags(name: &str) -> String {
    let string = "std::__cxx11::basic_string<char, std::char_traits<char>, std::allocator<char> >";
    name.replace(string, "std::string")
        .replace("[abi:cxx11]", "")
}

#[cfg(test)]
mod tests {
    use super::NativeCallError::{Missing, NotConst, NotPublic, WrongResult, WrongType};
    use super::*;

    #[test]
    fn the_usual_messages_name_what_is_wrong() {
        for (message, expected) in [
            (
                "implicit declaration of function ‘area’ [-Werror=implicit-function-declaration]",
                Missing("area".into()),
            ),
            (
                "‘class Stack’ has no member named ‘peek’",
                Missing("peek".into()),
            ),
            (
                "‘Stack’ was not declared in this scope",
                Missing("Stack".into()),
            ),
            (
                "‘int Stack::size()’ is private within this context",
                NotPublic("Stack::size".into()),
            ),
            (
                "passing argument 1 of ‘swap’ makes integer from pointer without a cast",
                WrongType("swap".into()),
            ),
            (
                "no matching function for call to ‘Stack::push(int, int)’",
                WrongType("Stack::push".into()),
            ),
            (
                "passing ‘const Stack’ as ‘this’ argument discards qualifiers [-fpermissive]\n\
                 stack.h:4:9: note:   in call to ‘int Stack::size()’",
                NotConst("Stack::size".into()),
            ),
            ("invalid use of void expression", WrongResult),
        ] {
            let output = format!("case.call:1:5: error: {message}\n");
            assert_eq!(explain(&output), Some(CallError::Native(expected)));
        }
        assert_eq!(explain("case.call:1:5: error: expected ‘;’\n"), None);
    }

    #[test]
    fn a_function_that_is_declared_and_never_defined_is_missing() {
        let output = "a.cpp:(.text+0x9): undefined reference to `greet[abi:cxx11](int)'\n\
                      collect2: error: ld returned 1 exit status\n";
        let missing = CallError::Native(Missing("greet(int)".into()));
        assert_eq!(explain(output), Some(missing));
    }
}
