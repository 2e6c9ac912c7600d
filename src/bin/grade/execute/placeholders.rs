//! Fills in the placeholders of a toolchain's `compile` and `run` commands.

/// What each placeholder stands for. It has the name of its field, in braces.
#[derive(Default)]
pub struct Placeholders<'a> {
    /// The folder that was compiled in. Several are joined by `:`, as in a class path.
    pub build: &'a str,
    /// The source file in which the program starts.
    pub file: &'a str,
    /// That file's class, or its stem.
    pub main: &'a str,
    /// It has to be a word of its own, and becomes one word for each file.
    pub sources: &'a [&'a str],
    pub memory_mb: u32,
}

impl Placeholders<'_> {
    pub fn fill(&self, template: &[String]) -> Vec<String> {
        let mut command = Vec::new();
        for word in template {
            if word == "{sources}" {
                command.extend(self.sources.iter().map(ToString::to_string));
                continue;
            }
            let filled = word
                .replace("{memory_mb}", &self.memory_mb.to_string())
                .replace("{build}", self.build)
                .replace("{main}", self.main)
                .replace("{file}", self.file);
            command.push(filled);
        }
        command
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_sources_becomes_several_words() {
        let placeholders = Placeholders {
            build: "/my build",
            file: "sum.toy",
            main: "sum",
            sources: &["sum.toy", "util.toy"],
            memory_mb: 64,
        };
        let template = [
            "-m{memory_mb}",
            "{sources}",
            "{build}/{file}",
            "{main}",
            "{other}",
        ];
        assert_eq!(
            placeholders.fill(&template.map(String::from)),
            [
                "-m64",
                "sum.toy",
                "util.toy",
                "/my build/sum.toy",
                "sum",
                "{other}"
            ]
        );
    }
}
