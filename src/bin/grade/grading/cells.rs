//! Makes the findings for a notebook name its cells, since its author never sees it as one file.

use crate::intake::{Source, Unit, notebook};
use crate::model::Location;
use crate::results::{Attempt, Concern, Findings, Fix};
use crate::rules::Verdict;
use crate::text::{file_name, regex};

pub fn name_cells(findings: &mut Findings, unit: &Unit) {
    for source in unit.own_sources() {
        if notebook::is_notebook(&source.path) {
            Notebook(source).rename_in(findings);
        }
    }
}

struct Notebook<'a>(&'a Source);

impl Notebook<'_> {
    fn rename_in(&self, findings: &mut Findings) {
        if let Attempt::DoesNotCompile(message) = &mut findings.attempt {
            self.in_message(message);
        }
        if let Some(found) = &mut findings.compile_fix {
            self.in_message(&mut found.message);
            self.in_fixes(&mut found.fix);
        }
        for mistake in &mut findings.mistakes {
            self.in_fixes(&mut mistake.fix);
            if let Some(Location { file, line, .. }) = &mut mistake.evidence.location {
                self.rename(file, line);
            }
            for call in &mut mistake.evidence.trace {
                self.in_message(call);
            }
            // The command would name a file that its author does not have.
            mistake.evidence.repeat = None;
        }
        for requirement in &mut findings.requirements {
            if let Concern::Rule { verdict, .. } = &mut requirement.concern {
                let (Verdict::Broken { lines, .. } | Verdict::Unsure { lines, .. }) = verdict;
                for Location { file, line, .. } in lines {
                    self.rename(file, line);
                }
            }
        }
    }

    /// Line 12 of `lab.ipynb` may become line 2 of `lab.ipynb (code cell 3)`.
    fn rename(&self, file: &mut String, line: &mut usize) {
        let Source {
            path, name, text, ..
        } = self.0;
        if [path, name, file_name(path)].contains(&file.as_str())
            && let Some((cell, own_line)) = notebook::cell_and_line(text, *line)
        {
            *file = format!("{} (code cell {cell})", file_name(path));
            *line = own_line;
        }
    }

    fn in_fixes(&self, fixes: &mut [Fix]) {
        for Fix { file, line, .. } in fixes {
            self.rename(file, line);
        }
    }

    /// Python writes `File "lab.py", line 12`, and our traces have `at lab.ipynb:12`.
    fn in_message(&self, message: &mut String) {
        let place = regex!(r#"(File "|at |\()(.+?\.(?:py|ipynb))(", line |, line |:)(\d+)"#);
        let renamed = place.replace_all(message, |found: &regex::Captures| {
            let (mut file, mut line) = (found[2].to_owned(), found[4].parse().unwrap_or(1));
            self.rename(&mut file, &mut line);
            format!("{}{file}{}{line}", &found[1], &found[3])
        });
        *message = renamed.into_owned();
    }
}
