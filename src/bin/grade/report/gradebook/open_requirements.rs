//! The requirements and rules that nobody has decided yet, and whose grades they could lower.

use std::collections::BTreeMap;

use crate::report::words::requirements;
use crate::results::Submission;

/// The students whom each requirement concerns, by its exercise and its title.
#[derive(Default)]
pub struct OpenRequirements(BTreeMap<String, Vec<String>>);

impl OpenRequirements {
    pub fn add(&mut self, submission: &Submission, label: &str) {
        // No requirement changes a score that the instructor has set.
        if submission.set_score.is_some() {
            return;
        }
        for exercise in &submission.exercises {
            for requirement in &exercise.findings.requirements {
                if !requirement.is_open() || exercise.score.set_points.is_some() {
                    continue;
                }
                let title = requirements::title(&requirement.concern);
                let about = format!("{}: {title}", exercise.name);
                let students = self.0.entry(about).or_default();
                if students.iter().all(|known| known != label) {
                    students.push(label.to_owned());
                }
            }
        }
    }

    pub fn lines(&self) -> Vec<String> {
        if self.0.is_empty() {
            return Vec::new();
        }
        let heading = "Filled in with nothing taken off for these requirements, \
                       which are still open (see `grade review`):";
        let mut lines = vec![heading.to_owned()];
        for (about, students) in &self.0 {
            lines.push(format!("  {about} [{}]", students.join(", ")));
        }
        lines
    }
}
