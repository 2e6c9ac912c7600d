//! All the changes that might put one program right, and the program with any of them made.
//!
//! Every change is a list of edits to the text as it was written. So any that do not overlap can be
//! made together, in any order, and a fix has the student's own line numbers.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::changes::formulas_in;
use crate::changes::{self, Change, ChangeKind, Member};
use crate::intake::{Source, Unit};
use crate::judge::key::answer_key::AnswerKey;
use crate::language::{Toolchain, drivers, toolchain_for_file, words_that_reach_outside};
use crate::model::Entry;
use crate::results::Fix;
use crate::syntax::{Edit, apply_edits};

/// The numbers of some changes that do not overlap, in rising order.
pub type Patch = [usize];

/// No changes: the program as its author wrote it.
pub const AS_WRITTEN: &Patch = &[];

pub fn with(patch: &Patch, more: &[usize]) -> Vec<usize> {
    let mut larger = [patch, more].concat();
    larger.sort_unstable();
    larger.dedup();
    larger
}

pub fn without(patch: &Patch, fewer: &[usize]) -> Vec<usize> {
    let mut smaller = patch.to_vec();
    smaller.retain(|change| !fewer.contains(change));
    smaller
}

pub struct Changes {
    pub unit: Unit,
    /// A change's number is its place here.
    pub list: Vec<Candidate>,
    /// The indexes of the sources that are the student's work in this exercise.
    pub own: Vec<usize>,
    /// The texts of the solutions that are in the program's language, the model first.
    pub solutions: Vec<String>,
    /// The strings and numbers that are written in the solutions, in any language.
    pub literals_of_solutions: Vec<String>,
    /// A file is too large to have all its changes listed, so `list` lacks its small ones.
    pub is_too_large: bool,
    /// What stand-ins may need, and the toolchain that tells whether they do.
    drivers: Option<(Vec<Source>, Toolchain)>,
}

pub struct Candidate {
    /// The index of the source that it changes.
    pub source: usize,
    pub change: Change,
}

impl Candidate {
    /// The name of the member that it supplies from elsewhere, if that is what it does.
    pub fn supplied_member(&self) -> Option<&str> {
        match &self.change.kind {
            ChangeKind::WholeMember(name) | ChangeKind::MissingMember(name) => Some(name),
            _ => None,
        }
    }

    /// Where its work is. An import or a helper may come with a member, but its largest edit is the
    /// member itself.
    pub fn place(&self) -> usize {
        let largest = self.change.edits.iter().max_by_key(|edit| edit.range.len());
        largest.map_or(0, |edit| edit.range.start)
    }

    /// From its first edit to its last.
    pub fn span(&self) -> Range<usize> {
        let edits = &self.change.edits;
        edits[0].range.start..edits[edits.len() - 1].range.end
    }
}

/// The indexes of a unit's sources that are graded in an exercise. A file that it only builds on
/// has been graded in its own.
pub fn own_sources(answer_key: &AnswerKey, exercise: usize, unit: &Unit) -> Vec<usize> {
    let exercises = &answer_key.assignment.exercises;
    let others = exercises[exercise].depends_on.iter();
    let other_files = Vec::from_iter(others.filter_map(|&other| exercises[other].file.as_deref()));
    let mut own = Vec::new();
    for (index, source) in unit.sources.iter().enumerate() {
        let is_others = index > 0
            && (source.holds_solution || other_files.iter().any(|name| source.defines(name)));
        if !source.is_provided && !is_others {
            own.push(index);
        }
    }
    own
}

/// Each file of each solution, with its language. The model comes first.
fn solution_files<'k>(answer_key: &'k AnswerKey, exercise: usize) -> Vec<(&'k Toolchain, String)> {
    let assignment = answer_key.assignment;
    let mut files = Vec::new();
    if let Some(model) = answer_key.solution.unit(exercise) {
        let toolchain = &assignment.toolchains[model.language()];
        for index in own_sources(answer_key, exercise, model) {
            files.push((toolchain, model.sources[index].text.clone()));
        }
    }
    for solution in assignment.other_solutions() {
        for file in solution.files {
            let found = toolchain_for_file(&file.path, &assignment.toolchains);
            files.extend(found.map(|(toolchain, _)| (toolchain, file.text.clone())));
        }
    }
    files
}

impl Changes {
    pub fn none(unit: &Unit) -> Self {
        Self {
            unit: unit.clone(),
            list: Vec::new(),
            own: Vec::new(),
            solutions: Vec::new(),
            literals_of_solutions: Vec::new(),
            is_too_large: false,
            drivers: None,
        }
    }

    /// With no changes yet, but knowing which files are the student's.
    pub fn unlisted(answer_key: &AnswerKey, exercise: usize, unit: &Unit) -> Self {
        let mut files = solution_files(answer_key, exercise);
        let mut literals_of_solutions = Vec::new();
        for (toolchain, text) in &files {
            let found = changes::literals(toolchain, text).into_iter();
            literals_of_solutions.extend(found.map(|(_, literal)| literal));
        }
        files.retain(|(toolchain, _)| toolchain.name == unit.language());
        Self {
            literals_of_solutions,
            own: own_sources(answer_key, exercise, unit),
            solutions: files.into_iter().map(|(_, text)| text).collect(),
            ..Self::none(unit)
        }
    }

    pub fn list(answer_key: &AnswerKey, exercise: usize, unit: &Unit) -> Self {
        Self::list_near(answer_key, exercise, unit, None)
    }

    /// In a file that is too large, it looks only at the functions that have one of `lines`.
    pub fn list_near(
        answer_key: &AnswerKey,
        exercise: usize,
        unit: &Unit,
        lines: Option<&BTreeSet<usize>>,
    ) -> Self {
        let assignment = answer_key.assignment;
        let toolchain = &assignment.toolchains[unit.language()];
        let mut all = Self::unlisted(answer_key, exercise, unit);
        // With no sandbox, a change could make a program delete the wrong file.
        let risky = words_that_reach_outside(toolchain);
        if !answer_key.machine.has_sandbox() && unit.own_sources().any(|it| it.mentions_any(&risky))
        {
            return all;
        }
        let solutions: Vec<&str> = all.solutions.iter().map(String::as_str).collect();
        let mut translated = Vec::new();
        for (written, text) in solution_files(answer_key, exercise) {
            if written.name != toolchain.name {
                translated.extend(formulas_in(toolchain, written, &text));
            }
        }
        let mut to_borrow_from = solutions.clone();
        to_borrow_from.extend(translated.iter().map(String::as_str));
        let class = assignment.exercises[exercise].file.as_deref();
        let stand_ins = class
            .filter(|_| toolchain.has_drivers())
            .and_then(|class| assignment.files.text(&drivers::stand_ins_path(class)));
        // Where cases only type into a program, its functions are its author's own affair.
        let settings = &assignment.exercises[exercise];
        let has_members = settings.has_owners()
            || (settings.cases.iter()).any(|case| case.input.entry != Entry::Main);
        for &source in &all.own {
            let text = &unit.sources[source].text;
            let mut found = changes::member_changes(toolchain, text, &[], stand_ins.as_deref());
            // A stand-in fits any class, where the solution's member may bring fields of its own.
            let stood_in = Vec::from_iter(found.iter().map(|change| change.kind.clone()));
            let mut of_solutions = Vec::new();
            if has_members {
                of_solutions = changes::member_changes(toolchain, text, &solutions, None);
            }
            found.extend(
                of_solutions
                    .into_iter()
                    .filter(|it| !stood_in.contains(&it.kind)),
            );
            // A member that one file lacks may well be in another.
            if source > 0 {
                found.retain(|change| !matches!(change.kind, ChangeKind::MissingMember(_)));
            }
            if !changes::is_too_large(toolchain, text) {
                found.extend(changes::small_changes(toolchain, text, &to_borrow_from));
            } else if let Some(lines) = lines {
                found.extend(changes::small_changes_near(
                    toolchain, text, &solutions, lines,
                ));
            } else {
                all.is_too_large = true;
            }
            for change in found {
                all.list.push(Candidate { source, change });
            }
        }
        if stand_ins.is_some() {
            let files = assignment.files.below("drivers").into_iter();
            let drivers = files.map(|file| Source::driver(file.path, file.text));
            all.drivers = Some((drivers.collect(), toolchain.clone()));
        }
        all
    }

    /// The student's member in which a change lies.
    pub fn member_around(&self, toolchain: &Toolchain, change: usize) -> Option<Member> {
        let candidate = &self.list[change];
        let mut around = changes::members(toolchain, &self.unit.sources[candidate.source].text);
        around.retain(|member| member.range.contains(&candidate.place()));
        around.into_iter().min_by_key(|member| member.range.len())
    }

    /// The changes that mend the student's own code, and neither supply nor rename a member.
    pub fn slips(&self) -> Vec<usize> {
        let mut slips = self.small_ones(&Vec::from_iter(0..self.list.len()));
        slips.retain(|&slip| !matches!(self.list[slip].change.kind, ChangeKind::Rename { .. }));
        slips
    }

    /// A patch without the members that it supplies from elsewhere.
    pub fn small_ones(&self, patch: &Patch) -> Vec<usize> {
        let mut small = patch.to_vec();
        small.retain(|&change| self.list[change].supplied_member().is_none());
        small
    }

    /// The changes of a patch that supply a member from elsewhere.
    pub fn donors(&self, patch: &Patch) -> Vec<usize> {
        without(patch, &self.small_ones(patch))
    }

    /// A patch's edits to one source, in the order of the text.
    fn edits(&self, patch: &Patch, source: usize) -> Vec<Edit> {
        let mut edits: Vec<Edit> = Vec::new();
        for &number in patch {
            if self.list[number].source == source {
                for edit in &self.list[number].change.edits {
                    // Two members may bring the same import.
                    if !edits.contains(edit) {
                        edits.push(edit.clone());
                    }
                }
            }
        }
        let all = edits.clone();
        edits.retain(|edit| !lies_within(edit, &all));
        edits.sort_by_key(|edit| (edit.range.start, edit.range.end));
        edits
    }

    pub fn text_with(&self, patch: &Patch, source: usize) -> String {
        apply_edits(&self.unit.sources[source].text, &self.edits(patch, source))
    }

    /// Its sources keep their indexes.
    pub fn unit_with(&self, patch: &Patch) -> Unit {
        let mut unit = self.unit.clone();
        for &index in &self.own {
            unit.sources[index] = unit.sources[index].with_text(self.text_with(patch, index));
        }
        let supplies = |&number: &usize| self.list[number].supplied_member().is_some();
        if let Some((drivers, toolchain)) = &self.drivers
            && patch.iter().any(supplies)
        {
            let mut reread = unit.clone();
            reread.sources[0] = unit.sources[0].read_again(toolchain);
            for source in reread.with_pool(drivers.clone()).sources {
                if unit.sources.iter().all(|known| known.name != source.name) {
                    unit.sources.push(source);
                }
            }
        }
        unit
    }

    /// Whether a change can be added to a patch. One of several edits leaves out the places that
    /// the patch has written anew.
    pub fn fits(&self, patch: &Patch, number: usize) -> bool {
        let new = &self.list[number];
        let earlier = self.edits(patch, new.source);
        if (new.change.edits.iter()).all(|edit| lies_within(edit, &earlier)) {
            return false;
        }
        for &other in patch {
            let old = &self.list[other];
            let same_member = old.supplied_member().is_some() && old.change.kind == new.change.kind;
            if other == number || (same_member && old.span() == new.span()) {
                return false;
            }
            if old.source == new.source && clashes(&new.change, &old.change.edits) {
                return false;
            }
        }
        true
    }

    /// A change's edits, as they lie in the text that has a patch in it.
    pub fn edits_after(&self, patch: &Patch, number: usize) -> Vec<Edit> {
        let candidate = &self.list[number];
        let earlier = self.edits(patch, candidate.source);
        let mut edits = candidate.change.edits.clone();
        edits.retain(|edit| !lies_within(edit, &earlier));
        for edit in &mut edits {
            let (mut added, mut removed) = (0, 0);
            for before in earlier.iter().filter(|it| it.range.end <= edit.range.start) {
                added += before.replacement.len();
                removed += before.range.len();
            }
            edit.range = edit.range.start + added - removed..edit.range.end + added - removed;
        }
        edits
    }

    /// What a patch does to whole lines.
    pub fn fixes(&self, patch: &Patch) -> Vec<Fix> {
        let mut fixes = Vec::new();
        for &index in &self.own {
            let source = &self.unit.sources[index];
            let changed = self.text_with(patch, index);
            fixes.extend(Fix::between(&source.path, &source.text, &changed));
        }
        fixes
    }
}

/// An insertion overlaps only what it would land in the middle of.
fn overlap(first: &Range<usize>, second: &Range<usize>) -> bool {
    first.start < second.end && second.start < first.end
}

fn clashes(new: &Change, old: &[Edit]) -> bool {
    let is_repeated = (new.edits.iter()).all(|it| it.replacement == new.edits[0].replacement);
    // Half of a move would leave a statement in two places.
    let may_shrink = is_repeated || new.kind != ChangeKind::Statement;
    new.edits.iter().any(|edit| {
        let overlaps = old.iter().any(|other| overlap(&other.range, &edit.range));
        overlaps && !(may_shrink && lies_within(edit, old))
    })
}

/// Whether one of the other edits takes in an edit, and more.
fn lies_within(edit: &Edit, others: &[Edit]) -> bool {
    let inner = &edit.range;
    others.iter().map(|other| &other.range).any(|outer| {
        let is_inside = outer.start <= inner.start && inner.end <= outer.end;
        is_inside && outer != inner && overlap(outer, inner)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::syntax::replace;

    #[test]
    fn an_edit_gives_way_to_one_that_takes_it_in_unless_it_is_half_of_a_move() {
        let old = [replace(10..20, "new")];
        let with_second = |kind, range, text| {
            let edits = vec![replace(0..1, "<"), replace(range, text)];
            let cost = 1;
            clashes(&Change { edits, kind, cost }, &old)
        };
        assert!(!with_second(ChangeKind::Statement, 12..13, "<"));
        assert!(with_second(ChangeKind::Statement, 12..13, ">"));
        assert!(!with_second(ChangeKind::Token, 12..13, ">"));
        assert!(with_second(ChangeKind::Token, 19..21, "<"));
        assert!(with_second(ChangeKind::Token, 10..20, "<"));
    }

    #[test]
    fn edits_that_only_touch_do_not_overlap() {
        assert!(!overlap(&(0..3), &(3..5)));
        assert!(!overlap(&(3..3), &(3..5)));
        assert!(overlap(&(4..4), &(3..5)));
        assert!(overlap(&(0..4), &(3..5)));
    }
}
