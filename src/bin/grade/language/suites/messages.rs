//! A framework's message: what it is about, and how to make it the same from run to run.

use crate::language::messages::without_addresses;
use crate::text::regex;

/// The name that a test looked for in vain, where Python, Java or our own stand-in says so.
pub fn missing_name(message: &str) -> Option<&str> {
    let said = regex!(
        r"(?x)^(?: AttributeError:\ module\ '[\w.]+'\ has\ no\ attribute\ '
            | NameError:\ name\ '
            | ImportError:\ The\ program\ does\ not\ define\ `
            | (?: ClassNotFoundException | NoClassDefFoundError ):\ )
        ([\w.]+) (?: ['`] | $ )"
    );
    Some(said.captures(message)?.get(1)?.as_str())
}

pub fn steady_message(message: &str) -> String {
    // pytest shows each function that an assertion reaches through a module, and then its name.
    let message = regex!(r"\n *\+ +\w+ <function \w+ at 0x\w+> = [\w.]+").replace_all(message, "");
    let message = regex!(r"<function ([\w.]+) at 0x\w+>").replace_all(&message, "$1");
    // A long value may have been cut anywhere, even in the middle of its address.
    let message = regex!(r"(\.\.\.|chars\])(\w* ?0x|x)?[0-9a-f]+>").replace_all(&message, "$1>");
    let message = regex!(r" at 0x[0-9a-f]+").replace_all(&message, "");
    let message = regex!(r" id='\d+'>").replace_all(&message, ">");
    let message = regex!(r"(exceeded timeout of \d+ ms) by \d+ ms").replace_all(&message, "$1");
    without_addresses(&message).into_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_is_nowhere_is_missing() {
        for (message, name) in [
            (
                "AttributeError: module 'lab' has no attribute 'Bag'",
                Some("Bag"),
            ),
            ("NameError: name 'size' is not defined", Some("size")),
            (
                "ImportError: The program does not define `size`.",
                Some("size"),
            ),
            ("ClassNotFoundException: Bag", Some("Bag")),
            ("NoClassDefFoundError: Could not initialize class Bag", None),
            (
                "AttributeError: 'NoneType' object has no attribute 'size'",
                None,
            ),
        ] {
            assert_eq!(missing_name(message), name, "{message}");
        }
    }

    #[test]
    fn addresses_and_times_go_and_values_stay() {
        for (message, expected) in [
            (
                "assert 0 == 1\n +  where 0 = <function f at 0x7f87d6ed45e0>(2)\n \
                 +    where <function f at 0x7f87d6ed45e0> = lab.f",
                "assert 0 == 1\n +  where 0 = f(2)",
            ),
            ("<lab.P object at 0x7fb34b7b3850>", "<lab.P object>"),
            ("[<lab.P o[40 chars]b3850>]", "[<lab.P o[40 chars]>]"),
            ("<Mock name='f' id='1403'>", "<Mock name='f'>"),
            (
                "exceeded timeout of 5 ms by 31 ms",
                "exceeded timeout of 5 ms",
            ),
            ("'0x00ff00ff' != '0xff'", "'0x00ff00ff' != '0xff'"),
        ] {
            assert_eq!(steady_message(message), expected);
        }
    }
}
