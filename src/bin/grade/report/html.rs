//! The pages: one for the instructor, and one for each submission.
//!
//! Each is a single file with no link to anything outside it. The templates escape every string.

use anyhow::Result;
use askama::Template;

use super::case_counts::{self, ExerciseCases};
use super::class;
use super::explanation::Explanation;
use super::feedback::Feedback;
use super::side_by_side::SideBySide;
use super::words::{self, Audience, Reader};
use crate::model::{Points, SourceFile, Sources};
use crate::results::{Decisions, Results, Submission};
use crate::score::{self, Item, Kind, Member};
use crate::text::{count, printable, visible};

const MOST_BARS: u64 = 25;
const MOST_COMMON_MISTAKES: usize = 15;

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage {
    title: String,
    feedback: Feedback,
}

/// The page that a submission's students get.
pub fn feedback(submission: &Submission, results: &Results) -> Result<String> {
    let page = FeedbackPage {
        title: visible(&results.title),
        feedback: Feedback::new(submission, results, Audience::Students),
    };
    Ok(page.render()?)
}

#[derive(Template)]
#[template(path = "index.html")]
struct IndexPage {
    title: String,
    summary: Vec<String>,
    max_points: Points,
    bars: Vec<Bar>,
    doubts: Vec<Group>,
    cases: Vec<ExerciseCases>,
    /// A sentence for each decision that is about nobody any more.
    orphans: Vec<String>,
    mistakes: Vec<Group>,
    pairs: Vec<SideBySide>,
    /// Each decision's signature and sentence, the newest first.
    history: Vec<[String; 2]>,
    /// The exercises' names, and then the late penalty's if there is one.
    columns: Vec<String>,
    entries: Vec<Entry>,
}

/// One bar of the chart of scores.
struct Bar {
    label: String,
    count: usize,
    /// Of the tallest bar.
    percent: usize,
}

/// A review item, with the submissions that it concerns.
struct Group {
    id: String,
    title: String,
    size: String,
    who: String,
    /// Of the class.
    percent: usize,
    example: Option<Explanation>,
    members: Vec<Link>,
}

/// A link to a submission's own section of the page.
struct Link {
    number: usize,
    id: String,
}

/// A submission's row in the table, and its own section.
struct Entry {
    feedback: Feedback,
    cells: Vec<Cell>,
    flags: String,
    needs_review: bool,
    sources: Vec<SourceFile>,
}

struct Cell {
    /// What the table is sorted by.
    value: f64,
    shown: String,
}

impl Cell {
    fn new(points: Option<Points>, shown: String) -> Self {
        // No score at all sorts below 0.
        let value = points.map_or(-1.0, Points::as_f64);
        Self { value, shown }
    }
}

/// The instructor's page.
pub fn index(results: &Results, sources: &Sources, decisions: &Decisions) -> Result<String> {
    let items = score::items(results, decisions);
    let mut doubts = Vec::new();
    let mut mistakes = Vec::new();
    for (item, title) in items
        .iter()
        .zip(words::items::distinct_titles(&items, results))
    {
        match item.kind() {
            Kind::Doubt | Kind::Notes if item.is_open() => {
                doubts.push(group(item, &title, results));
            }
            Kind::Late if item.undecided().any(|member| is_in_doubt(member, results)) => {
                doubts.push(group(item, &title, results));
            }
            Kind::Mistake if mistakes.len() < MOST_COMMON_MISTAKES => {
                mistakes.push(group(item, &title, results));
            }
            _ => {}
        }
    }
    let submissions = results.submissions.iter();
    let page = IndexPage {
        title: visible(&results.title),
        summary: class::summary(results),
        max_points: results.max_points,
        bars: histogram(results),
        doubts,
        cases: case_counts::by_exercise(results),
        orphans: score::orphans(decisions, results)
            .iter()
            .map(|orphan| visible(&words::teams::orphan(orphan)))
            .collect(),
        mistakes,
        pairs: (results.similar.iter())
            .filter_map(|pair| SideBySide::new(pair, results, sources))
            .collect(),
        history: (words::decisions::history(decisions).iter().rev())
            .map(|entry| [visible(&entry.signature()), visible(&entry.sentence)])
            .collect(),
        columns: results
            .exercises()
            .iter()
            .map(|exercise| visible(&exercise.name))
            .chain(
                results
                    .late_work
                    .as_ref()
                    .map(|_| class::LATE_COLUMN.into()),
            )
            .collect(),
        entries: submissions
            .map(|submission| entry(submission, results, sources))
            .collect(),
    };
    Ok(page.render()?)
}

fn is_in_doubt(member: &Member, results: &Results) -> bool {
    results.submissions[member.submission].may_be_late()
}

fn histogram(results: &Results) -> Vec<Bar> {
    let most = results.max_points.as_f64().ceil() as u64;
    let points_per_bar = most.div_ceil(MOST_BARS).max(1);
    let mut counts = vec![0; (most / points_per_bar + 1) as usize];
    for points in results
        .counting()
        .filter_map(|submission| submission.points)
    {
        let whole_points = (points.as_f64() as u64).min(most);
        counts[(whole_points / points_per_bar) as usize] += 1;
    }
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    let mut bars = Vec::new();
    for (index, count) in counts.into_iter().enumerate() {
        bars.push(Bar {
            label: (index as u64 * points_per_bar).to_string(),
            count,
            percent: usize::div_ceil(100 * count, tallest),
        });
    }
    bars
}

fn group(item: &Item, title: &str, results: &Results) -> Group {
    let mistake = item.members[0].mistake(results);
    let mut members = Vec::new();
    for member in &item.members {
        members.push(Link {
            number: member.submission,
            id: visible(&results.submissions[member.submission].id),
        });
    }
    Group {
        id: item.id.current.clone(),
        title: visible(title),
        size: count(members.len(), "submission"),
        who: visible(&words::items::who(item, results)),
        percent: (100 * members.len()).div_ceil(results.submissions.len()),
        example: mistake.map(|mistake| Explanation::new(mistake, Reader::INSTRUCTOR)),
        members,
    }
}

fn entry(submission: &Submission, results: &Results, sources: &Sources) -> Entry {
    let total = words::scores::points(submission.points);
    let mut cells = vec![Cell::new(submission.points, total)];
    for exercise in &submission.exercises {
        cells.push(Cell::new(exercise.score.points, class::cell(exercise)));
    }
    if results.late_work.is_some() {
        let shown = class::late_cell(submission);
        cells.push(Cell::new(Some(submission.late_penalty), shown));
    }
    let mut files = Vec::new();
    for file in sources.get(&submission.id).into_iter().flatten() {
        files.push(SourceFile {
            path: visible(&file.path),
            text: printable(&file.text),
        });
    }
    Entry {
        feedback: Feedback::new(submission, results, Audience::Instructor),
        cells,
        flags: class::flags(submission),
        needs_review: submission.needs_review,
        sources: files,
    }
}
