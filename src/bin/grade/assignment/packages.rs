//! The Python packages that an assignment needs.

use super::files::REQUIREMENTS;
use super::load::Assignment;
use crate::text::regex;

const GRADESCOPE_UTILS: &str = "gradescope-utils";

impl Assignment {
    /// What `pip install -r` is to be given. It is empty when there is nothing to install.
    pub fn requirements(&self) -> String {
        let mut text = self.files.text(REQUIREMENTS).unwrap_or_default();
        let mut sources = self.suites().flat_map(|suite| suite.source_texts());
        let is_listed = regex!(r"(?im)^\s*gradescope[-_.]utils").is_match(&text);
        if !is_listed && sources.any(|source| source.contains("gradescope_utils")) {
            text = format!("{GRADESCOPE_UTILS}\n{text}");
        }
        text
    }

    /// The names in those requirements.
    pub fn packages(&self) -> Vec<String> {
        names_in(&self.requirements())
    }
}

/// Options and addresses name no package, and one with a condition may not be meant for this system.
fn names_in(requirements: &str) -> Vec<String> {
    let requirement = regex!(r"^\s*([A-Za-z0-9][\w.-]*)\s*([\[(<>=!~@][^;#]*)?(#.*)?$");
    let found = requirements
        .lines()
        .filter_map(|line| requirement.captures(line));
    found.map(|found| found[1].to_owned()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_are_read_without_versions_options_and_comments() {
        let text = "# ours\nnumpy\n gradescope-utils>=0.3.1,<1 # why\r\n-r more.txt\n\n\
                    a_b[x] == 1\ngit+https://example.org/c.git\nd; python_version < '3'\n";
        assert_eq!(names_in(text), ["numpy", "gradescope-utils", "a_b"]);
    }
}
