//! A framework's message, made the same from run to run.

use crate::language::messages::without_addresses;
use crate::text::regex;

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
