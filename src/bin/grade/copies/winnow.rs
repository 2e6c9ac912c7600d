//! From tokens to fingerprints: a hash of each short run of tokens, of which only some are kept.
//!
//! Whether one is kept depends only on its neighbours, so a passage has the same fingerprints
//! wherever it is moved to.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::language::CodeToken;

/// About one line of code. Longer runs would not survive a change in the order of statements.
const TOKENS_IN_A_RUN: usize = 8;

/// Of so many runs in a row, one is kept. A first course's programs are too short to spare more.
const WINDOW: usize = 2;

#[derive(Clone, Copy)]
pub struct Fingerprint {
    pub hash: u64,
    pub first_line: usize,
    pub last_line: usize,
}

/// A fingerprint for every run.
pub fn all_runs(tokens: &[CodeToken]) -> Vec<Fingerprint> {
    let words = Vec::from_iter(tokens.iter().map(|token| hash(token.text)));
    let mut runs = Vec::new();
    for (run, words) in tokens
        .windows(TOKENS_IN_A_RUN)
        .zip(words.windows(TOKENS_IN_A_RUN))
    {
        let mut shape = [0; TOKENS_IN_A_RUN];
        for (index, token) in run.iter().enumerate() {
            shape[index] = words[index];
            // A name counts by where it first comes in the run. So `a = a + b` is the same as
            // `x = x + y`, but not as `x = y + y`.
            if token.is_own_name {
                shape[index] = words
                    .iter()
                    .take_while(|&&word| word != words[index])
                    .count() as u64;
            }
        }
        runs.push(Fingerprint {
            hash: hash(shape),
            first_line: run[0].line,
            last_line: run[TOKENS_IN_A_RUN - 1].line,
        });
    }
    runs
}

/// The lowest hash of each window.
pub fn winnow(runs: &[Fingerprint]) -> Vec<Fingerprint> {
    let mut kept = Vec::new();
    for start in 0..(runs.len() + 1).saturating_sub(WINDOW) {
        kept.extend((start..start + WINDOW).min_by_key(|&index| runs[index].hash));
    }
    kept.dedup();
    kept.into_iter().map(|index| runs[index]).collect()
}

/// Unlike a `HashMap`'s, this hasher has no random key, so every run of `grade` agrees.
fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::code_tokens;

    fn hashes(text: &str) -> Vec<u64> {
        let kept = winnow(&all_runs(&code_tokens(text, None)));
        kept.iter().map(|print| print.hash).collect()
    }

    #[test]
    fn names_count_only_by_where_they_recur() {
        assert_eq!(hashes("a = a + b * (b - 1)"), hashes("x = x + y * (y - 1)"));
        assert_ne!(hashes("a = a + b * (b - 1)"), hashes("x = y + y * (x - 1)"));
    }

    #[test]
    fn a_passage_keeps_its_fingerprints_wherever_it_stands() {
        let passage = "a = b[1] * (c - 2) / 3 + a % 4";
        let among_others = hashes(&format!("7 - 8 * 9 {passage} < 5 > 6"));
        assert!(hashes(passage).len() > 3);
        assert!(
            hashes(passage)
                .iter()
                .all(|hash| among_others.contains(hash))
        );
        assert_eq!(hashes("a + 1"), [0; 0]);
    }
}
