//! How many programs pass each case. One that few pass may be a bad case, or a topic to teach again.

use std::collections::BTreeMap;

use crate::results::Results;
use crate::text::visible;

/// The rest of an exercise's cases are folded away.
const MOST_SHOWN: usize = 8;

pub struct CaseCount {
    pub name: String,
    pub hidden: bool,
    pub passed: usize,
    pub tried: usize,
    pub percent: usize,
}

pub struct ExerciseCases {
    pub name: String,
    pub hardest: Vec<CaseCount>,
    pub others: Vec<CaseCount>,
}

/// A case that was not run for a program, as when that does not compile, says nothing of the case.
pub fn by_exercise(results: &Results) -> Vec<ExerciseCases> {
    let mut all = Vec::new();
    for (index, exercise) in results.exercises().iter().enumerate() {
        let mut counts = BTreeMap::new();
        for submission in results.counting() {
            let cases = &submission.exercises[index].findings.cases;
            for case in cases.iter().filter(|case| !case.is_untried) {
                let count = counts.entry(&case.name).or_insert(CaseCount {
                    name: visible(&case.name),
                    hidden: case.hidden,
                    passed: 0,
                    tried: 0,
                    percent: 0,
                });
                count.tried += 1;
                count.passed += usize::from(case.passed);
                count.percent = 100 * count.passed / count.tried;
            }
        }
        let mut hardest = Vec::from_iter(counts.into_values());
        hardest.sort_by_key(|count| count.percent);
        let others = hardest.split_off(MOST_SHOWN.min(hardest.len()));
        if !hardest.is_empty() {
            let name = visible(&exercise.name);
            all.push(ExerciseCases {
                name,
                hardest,
                others,
            });
        }
    }
    all
}
