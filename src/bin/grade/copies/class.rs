//! Compares the graded files of a class.

use std::collections::HashSet;
use std::thread;

use super::ranking::{Pair, Ranking};
use super::winnow::{Fingerprint, every_hash, fingerprints};
use crate::assignment::Assignment;
use crate::language::{Toolchain, code_tokens, toolchain_for_file};
use crate::model::{SourceFile, Sources};
use crate::results::{Passages, Results, SimilarPair, Submission};
use crate::text::decode;

/// Nobody reads more, and each makes the instructor's page larger.
const MOST_PAIRS: usize = 100;
/// A large class gets more: one pair for so many submissions.
const SUBMISSIONS_FOR_A_PAIR: usize = 4;

/// The most alike first. An upload that a partner's has replaced is left out.
pub fn similar_pairs(
    results: &Results,
    sources: &Sources,
    assignment: &Assignment,
) -> Vec<SimilarPair> {
    let reader = Reader::new(assignment);
    let mut class = Vec::new();
    for submission in results.counting() {
        let files = graded_files(submission, sources);
        // Those with no code would make the class seem larger, and what most share seem rare.
        if !files.is_empty() {
            class.push((&submission.id, files));
        }
    }
    let hashes = in_parallel(&class, |(_, files)| reader.distinct_hashes(files));
    let ranking = Ranking::new(&hashes);
    let most = MOST_PAIRS.max(class.len() / SUBMISSIONS_FOR_A_PAIR);
    let pairs = ranking.pairs();
    in_parallel(&pairs[..most.min(pairs.len())], |pair| {
        let ((a, a_files), (b, b_files)) = (&class[pair.a], &class[pair.b]);
        SimilarPair {
            a: a.to_string(),
            b: b.to_string(),
            share: (100.0 * pair.share).round() / 100.0,
            a_lines: reader.passages(a_files, pair, &ranking),
            b_lines: reader.passages(b_files, pair, &ranking),
        }
    })
}

/// The results are in the order of the items.
fn in_parallel<Item: Sync, Made: Send>(
    items: &[Item],
    make: impl Fn(&Item) -> Made + Sync,
) -> Vec<Made> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    thread::scope(|scope| {
        let mut threads = Vec::new();
        for part in items.chunks(items.len().div_ceil(cores).max(1)) {
            threads.push(scope.spawn(|| Vec::from_iter(part.iter().map(&make))));
        }
        let parts = threads.into_iter().map(|it| it.join().expect("a bug"));
        parts.flatten().collect()
    })
}

fn graded_files<'a>(submission: &Submission, sources: &'a Sources) -> Vec<&'a SourceFile> {
    let mut files = Vec::from_iter(sources.get(&submission.id).into_iter().flatten());
    files.retain(|file| {
        let mut exercises = submission.exercises.iter();
        exercises.any(|exercise| exercise.findings.files.contains(&file.path))
    });
    files
}

/// Makes the fingerprints of students' files.
struct Reader<'a> {
    assignment: &'a Assignment,
    /// Of every run in `provided/`, which a student may have pasted into a file of their own.
    provided: HashSet<u64>,
}

impl<'a> Reader<'a> {
    fn new(assignment: &'a Assignment) -> Self {
        let mut provided = HashSet::new();
        for file in assignment.provided() {
            if let Some((toolchain, _)) = toolchain_for_file(&file.path, &assignment.toolchains) {
                let text = decode(&file.bytes).0;
                provided.extend(every_hash(&code_tokens(&text, Some(toolchain))));
            }
        }
        Self {
            assignment,
            provided,
        }
    }

    fn toolchain(&self, path: &str) -> Option<&'a Toolchain> {
        let toolchains = &self.assignment.toolchains;
        match toolchain_for_file(path, toolchains) {
            Some((toolchain, _)) => Some(toolchain),
            // A program is sometimes saved with no extension.
            None => toolchains.values().next().filter(|_| toolchains.len() == 1),
        }
    }

    fn fingerprints(&self, file: &SourceFile) -> Vec<Fingerprint> {
        let tokens = code_tokens(&file.text, self.toolchain(&file.path));
        let mut kept = fingerprints(&tokens);
        kept.retain(|print| !self.provided.contains(&print.hash));
        kept
    }

    /// Only these are kept for the whole class. The lines are found again for the pairs that are shown.
    fn distinct_hashes(&self, files: &[&SourceFile]) -> Vec<u64> {
        let mut hashes = Vec::new();
        for file in files {
            hashes.extend(self.fingerprints(file).iter().map(|print| print.hash));
        }
        hashes.sort_unstable();
        hashes.dedup();
        hashes
    }

    fn passages(&self, files: &[&SourceFile], pair: &Pair, ranking: &Ranking) -> Passages {
        let mut passages = Passages::new();
        for file in files {
            for print in self.fingerprints(file) {
                if !ranking.is_shared(print.hash, pair) {
                    continue;
                }
                let found = passages.entry(file.path.clone()).or_default();
                match found.last_mut() {
                    Some((_, last)) if print.first_line <= *last + 1 => {
                        *last = print.last_line.max(*last)
                    }
                    _ => found.push((print.first_line, print.last_line)),
                }
            }
        }
        passages
    }
}
