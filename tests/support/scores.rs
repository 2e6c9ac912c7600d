//! `scores`, a lab that is large enough for two students to solve in different ways.

use super::files::{Files, files};
use super::place::Place;

/// A deadline, to add to an assignment's settings.
pub const LATE: &str = "[late]\ndue = 2026-10-05T23:59:00-04:00\npercent_per_day = 10\n";

/// What the handout gives, with which every program ends.
const MAIN: &str = "
def main():
    numbers = [int(word) for word in input().split()]
    print('Lowest:', lowest(numbers))
    print('Passed:', passed(numbers), 'of', len(numbers))

main()
";

pub const WITH_LOOPS: &str = "\
def lowest(scores):
    best = scores[0]
    position = 1
    while position < len(scores):
        if scores[position] < best:
            best = scores[position]
        position = position + 1
    return best

def passed(scores):
    failed = 0
    total = 0
    for score in scores:
        total += 1
        if not score >= 50:
            failed += 1
    return total - failed
";

/// [`WITH_LOOPS`], with other names, comments, layout and order.
pub const DISGUISED: &str = "\
def passed( marks ):
  'Counts those who <b>passed</b>.'
  seen=0
  bad=0
  for m in marks:
    seen+=1   # one more

    if not m>=50: bad+=1
  return seen-bad

# My own work
def lowest( marks ):
  low=marks[0]
  i=1
  while i<len(marks):
    if marks[i]<low: low=marks[i]
    i=i+1
  return low
";

pub const WITH_BUILT_INS: &str = "\
def lowest(scores):
    return min(scores)

def passed(scores):
    return len([score for score in scores if score >= 50])
";

pub const WITH_RECURSION: &str = "\
def lowest(scores):
    return sorted(scores)[0]

def passed(scores):
    if scores == []:
        return 0
    return int(scores[0] >= 50) + passed(scores[1:])
";

/// A submission that has these functions, and the handout's `main`.
pub fn program(functions: &str) -> Files {
    files([("scores.py", format!("{functions}{MAIN}"))])
}

impl Place {
    /// Writes the folder `scores`: an assignment of 10 points.
    pub fn scores(self) -> Self {
        let settings = "[[exercise]]\nname = 'scores'\npoints = 10\n";
        self.write("scores/assignment.toml", settings);
        let cases = [
            ("edge", "70 50 20\n", "Lowest: 20\nPassed: 2 of 3\n"),
            ("one", "90\n", "Lowest: 90\nPassed: 1 of 1\n"),
            ("many", "10 80 5 60\n", "Lowest: 5\nPassed: 2 of 4\n"),
        ];
        for (name, input, answer) in cases {
            self.write(&format!("scores/cases/{name}.in"), input);
            self.write(&format!("scores/cases/{name}.out"), answer);
        }
        self
    }
}
