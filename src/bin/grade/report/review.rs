//! What `grade review` shows: the list of items, and one item with its evidence and source.

use std::collections::BTreeSet;

use super::class::UNKNOWN_IN_DECISIONS;
use super::explanation::Explanation;
use super::shown_fix::ShownFix;
use super::words::{self, Reader};
use super::{table, text};
use crate::model::Sources;
use crate::results::{Concern, LateWork, Results};
use crate::score::{Item, Kind, Member, Subject};
use crate::text::{count, list, visible};

/// A row for each item.
pub fn listing(items: &[Item], results: &Results) -> String {
    let mut unknown = String::new();
    if !results.unknown_in_decisions.is_empty() {
        let ids = visible(&results.unknown_in_decisions.join(", "));
        unknown = format!("{UNKNOWN_IN_DECISIONS}: {ids}.\n");
    }
    if items.is_empty() {
        return format!("There is nothing to decide.\n{unknown}");
    }
    let mut rows = vec![
        ["item", "kind", "size", "state", "about"]
            .map(String::from)
            .to_vec(),
    ];
    for (item, title) in items
        .iter()
        .zip(words::items::distinct_titles(items, results))
    {
        let kind = match item.kind() {
            Kind::Doubt | Kind::Notes => "doubt",
            Kind::Late => "late",
            Kind::Mistake => "mistake",
            Kind::Requirement => "requirement",
        };
        // The title of a submission's notes starts with its id already.
        let about = if item.kind() == Kind::Notes {
            title
        } else {
            format!("{title} [{}]", words::items::who(item, results))
        };
        let size = item.members.len().to_string();
        rows.push(vec![
            item.id.current.clone(),
            kind.into(),
            size,
            state(item),
            about,
        ]);
    }
    table::aligned(&rows) + &unknown
}

/// A line about the mistakes that a review has passed over, if there are any.
pub fn not_offered(items: &[Item], results: &Results) -> String {
    let others = items
        .iter()
        .filter(|item| item.is_open() && !item.is_offered(results));
    match others.count() {
        0 => String::new(),
        number => format!(
            "To see {} that needed no decision, add --all or --list.\n",
            count(number, "more mistake")
        ),
    }
}

fn state(item: &Item) -> String {
    let open = item.undecided().count();
    if open == item.members.len() {
        return "open".into();
    }
    if open > 0 {
        return format!("{open} open");
    }
    decided(&Vec::from_iter(&item.members))
}

/// What was decided for those of these members that have a ruling, and by whom.
fn decided(members: &[&Member]) -> String {
    let mut rulings = Vec::new();
    let mut reviewers = BTreeSet::new();
    for Member { decided, .. } in members {
        if let Some(ruling) = decided.ruling {
            rulings.push(ruling);
            reviewers.extend(&decided.by);
        }
    }
    rulings.dedup();
    let what = match rulings[..] {
        [only] => words::decisions::ruling(only),
        _ => "decided".into(),
    };
    if reviewers.is_empty() {
        return what;
    }
    format!("{what} by {}", list(reviewers, 3))
}

/// A line for a screen that is shown again, or nothing.
pub fn decided_before(members: &[&Member]) -> String {
    if members.iter().all(|member| member.decided.ruling.is_none()) {
        return String::new();
    }
    format!("This was {}.\n", visible(&decided(members)))
}

/// An item, with the first of these members as its example.
pub fn item(item: &Item, members: &[&Member], results: &Results) -> String {
    let ids = members
        .iter()
        .map(|member| &results.submissions[member.submission].id);
    let size = count(members.len(), "submission");
    let mut shown = format!("{size}: {}\n", visible(&list(ids, 8)));
    if members.iter().any(|member| member.decided.is_stale) {
        shown += "This was decided before, but the code has changed since.\n";
    }
    shown += &decided_before(members);
    let example = &results.submissions[members[0].submission];
    let evidence = match members[0].subject {
        Subject::Notes => {
            let notes = words::notes::for_instructor(example);
            notes.iter().map(|note| visible(note) + "\n").collect()
        }
        Subject::Late => late_work(item, members, results),
        Subject::Doubt { exercise } => text::exercise(
            &example.exercises[exercise],
            &results.rubric,
            Reader::INSTRUCTOR,
        ),
        Subject::Mistake { exercise, mistake } => {
            let exercise = &example.exercises[exercise];
            let mistake = &exercise.findings.mistakes[mistake];
            let explanation = Explanation::new(mistake, Reader::INSTRUCTOR);
            format!(
                "{}: {}",
                visible(&exercise.name),
                text::explanation(&explanation)
            )
        }
        Subject::Requirement { .. } => requirement(item, members, results),
    };
    format!("{shown}\n{evidence}")
}

/// The times of each of these members, since they may have nothing else in common.
fn late_work(item: &Item, members: &[&Member], results: &Results) -> String {
    let mut lines = vec![words::items::title(item, results)];
    if let Some(LateWork { policy, .. }) = &results.late_work {
        lines.push(words::late::policy(policy, results.max_points));
        for member in members {
            let submission = &results.submissions[member.submission];
            if let Some(lateness) = &submission.lateness {
                lines.push(words::late::evidence(submission, lateness, policy));
            }
        }
    }
    lines.iter().map(|line| visible(line) + "\n").collect()
}

/// A requirement, with what was found in the code of each of these members.
pub fn requirement(item: &Item, members: &[&Member], results: &Results) -> String {
    let mut shown = visible(&words::items::title(item, results)) + "\n";
    for member in members {
        let Some(requirement) = member.requirement(results) else {
            continue;
        };
        let mut evidence = words::requirements::evidence(&requirement.concern);
        if let (Concern::CompileFix { .. }, Some(index)) = (&requirement.concern, item.exercise()) {
            let findings = &results.submissions[member.submission].exercises[index].findings;
            let fix = text::fix(&ShownFix::to_compile(findings, Reader::INSTRUCTOR));
            evidence.extend(fix.lines().map(|line| format!("  {line}")));
        }
        if evidence.is_empty() {
            continue;
        }
        shown += &visible(&results.submissions[member.submission].id);
        if let Some(cost) = requirement.cost {
            shown += &format!(" ({} off)", count(cost, "point"));
        }
        shown += ":\n";
        for line in evidence {
            shown += &format!("{}\n", visible(&line));
        }
    }
    shown
}

/// A submission's files for an item's exercise, its own file first, and at most `most` of them.
pub fn source(
    item: &Item,
    member: &Member,
    results: &Results,
    sources: &Sources,
    most: usize,
) -> String {
    let submission = &results.submissions[member.submission];
    let mut files: Vec<_> = sources.get(&submission.id).into_iter().flatten().collect();
    if let Some(exercise) = item.exercise() {
        // A missing exercise has no files, and then any of them may be of interest.
        let graded = &submission.exercises[exercise].findings.files;
        if !graded.is_empty() {
            files.retain(|file| graded.contains(&file.path));
            files.sort_by_key(|file| graded.iter().position(|path| path == &file.path));
        }
    }
    let mut shown = format!("Source of {}:\n", visible(&submission.id));
    if files.is_empty() {
        shown += "There is none.\n";
    }
    shown.extend(files.into_iter().take(most).map(text::listing));
    shown
}
