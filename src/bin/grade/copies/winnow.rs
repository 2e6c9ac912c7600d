//! From tokens to fingerprints: a hash of each short run of tokens, of which only some are kept.
//!
//! Whether one is kept depends only on its neighbours, so a passage has the same fingerprints
//! wherever it is moved to.

use std::hash::{DefaultHasher, Hash, Hasher};

use crate::language::{CodeToken, TokenRole};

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

/// The fingerprints that are kept, in the order of their lines.
pub fn fingerprints(tokens: &[CodeToken]) -> Vec<Fingerprint> {
    let mut kept = winnow(&runs(tokens));
    kept.extend(winnow(&runs(&without_style(tokens))));
    kept.sort_by_key(|print| (print.first_line, print.last_line));
    kept
}

/// All that could be a fingerprint of this code, in whatever other code it may stand.
pub fn every_hash(tokens: &[CodeToken]) -> impl Iterator<Item = u64> + use<> {
    let both = runs(tokens).into_iter().chain(runs(&without_style(tokens)));
    both.map(|run| run.hash)
}

/// Code is read twice. The same texts and braces tell a copy from a short program that is alike by
/// chance, but a copier may change them, and then this reading still matches.
fn without_style<'a>(tokens: &[CodeToken<'a>]) -> Vec<CodeToken<'a>> {
    let mut plain = Vec::new();
    for &token in tokens {
        match token.role {
            TokenRole::Grouping => {}
            TokenRole::Text => plain.push(CodeToken { text: "", ..token }),
            TokenRole::OwnName | TokenRole::Fixed => plain.push(token),
        }
    }
    plain
}

fn runs(tokens: &[CodeToken]) -> Vec<Fingerprint> {
    let all_hashes = Vec::from_iter(tokens.iter().map(|token| hash(token.text)));
    let mut runs = Vec::new();
    for (run, hashes) in tokens
        .windows(TOKENS_IN_A_RUN)
        .zip(all_hashes.windows(TOKENS_IN_A_RUN))
    {
        let mut shape = [0; TOKENS_IN_A_RUN];
        for (index, token) in run.iter().enumerate() {
            shape[index] = hashes[index];
            // A name counts by where it first comes in the run. So `a = a + b` is the same as
            // `x = x + y`, but not as `x = y + y`.
            if token.role == TokenRole::OwnName {
                let first = hashes.iter().position(|&other| other == hashes[index]);
                shape[index] = first.unwrap_or(index) as u64;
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
fn winnow(runs: &[Fingerprint]) -> Vec<Fingerprint> {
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
        let kept = fingerprints(&code_tokens(text, None));
        kept.iter().map(|print| print.hash).collect()
    }

    #[test]
    fn names_count_only_by_where_they_recur() {
        assert_eq!(hashes("a = a + b * (b - 1)"), hashes("x = x + y * (y - 1)"));
        assert_ne!(hashes("a = a + b * (b - 1)"), hashes("x = y + y * (x - 1)"));
    }

    #[test]
    fn other_texts_and_braces_leave_some_of_the_fingerprints() {
        let original = hashes("if (a < 1) { say(\"low\", a); }");
        let changed = hashes("if (a < 1) say(\"small\", a);");
        let is_kept = |hash| changed.contains(hash);
        assert!(original.iter().any(is_kept) && !original.iter().all(is_kept));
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
