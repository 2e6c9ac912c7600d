//! `echo`, the assignment that costs least to grade. It is for tests that are not about the code.

use super::files::{Files, files};
use super::place::Place;

/// A Python program that echoes its input. It is perfect in [`Place::echo`].
pub const ECHO: &str = "import sys\nfor line in sys.stdin:\n    print(line, end='')\n";

const SETTINGS: &str = "\
[readme]
pledge = true
team = 2
[limits]
seconds = 2
[[exercise]]
name = 'echo'
points = 10
";

impl Place {
    /// Writes the folder `echo`: an assignment of 10 points, done in pairs.
    pub fn echo(self) -> Self {
        self.write("echo/assignment.toml", SETTINGS);
        for (name, text) in [("one", "1\n"), ("two", "a b\n22\n"), ("three", "333\n")] {
            self.write_echo_case(name, text);
        }
        self
    }

    /// Adds a case to `echo` whose answer is its input.
    pub fn write_echo_case(&self, name: &str, text: &str) {
        self.write(&format!("echo/cases/{name}.in"), text);
        self.write(&format!("echo/cases/{name}.out"), text);
    }
}

/// A submission to `echo` with these names in its README. With `slip`, it loses one point.
pub fn team(names: &str, slip: bool) -> Files {
    let code = if slip {
        ECHO.replace("line,", "line.upper(),")
    } else {
        ECHO.into()
    };
    // Different teams write different code.
    files([
        ("echo.py", format!("{code}team = {names:?}\n")),
        ("README.txt", format!("We pledge our honor.\n{names}\n")),
    ])
}
