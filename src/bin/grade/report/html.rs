//! The pages. Each is one file, with no link to anything outside it.

use anyhow::Result;
use askama::Template;

use super::explanation::{Audience, Explanation, Feedback};
use super::{Sources, points, table};
use crate::model::{Decisions, Points, Results, Submission};
use crate::score::{Item, Kind, items};
use crate::text::{count, printable, visible};

const MOST_BARS: u64 = 25;

#[derive(Template)]
#[template(path = "feedback.html")]
struct FeedbackPage {
    title: String,
    policy: String,
    feedback: Feedback,
}

pub fn feedback(submission: &Submission, results: &Results) -> Result<String> {
    let feedback = Feedback::new(submission, results, Audience::Students);
    Ok(FeedbackPage {
        title: visible(&results.title),
        policy: results.rubric.policy(),
        feedback,
    }
    .render()?)
}

#[derive(Template)]
#[template(path = "index.html")]
struct IndexPage {
    title: String,
    summary: Vec<String>,
    max_points: Points,
    bars: Vec<Bar>,
    doubts: Vec<Group>,
    mistakes: Vec<Group>,
    columns: Vec<String>,
    entries: Vec<Entry>,
}

struct Bar {
    label: String,
    count: usize,
    percent: usize,
}

struct Group {
    id: String,
    title: String,
    size: String,
    percent: usize,
    example: Option<Explanation>,
    /// Each one's number among the entries, and its id.
    members: Vec<(usize, String)>,
}

struct Entry {
    feedback: Feedback,
    /// Each score as a number to sort by, and as it is shown.
    cells: Vec<(f64, String)>,
    flags: String,
    needs_review: bool,
    /// Each file's path and text.
    sources: Vec<(String, String)>,
}

pub fn index(results: &Results, sources: &Sources, decisions: &Decisions) -> Result<String> {
    let items = items(results, decisions);
    let is_open_doubt = |item: &&Item| {
        matches!(item.kind, Kind::Doubt | Kind::Notes) && item.undecided().next().is_some()
    };
    let page = IndexPage {
        title: visible(&results.title),
        summary: table::summary(results)
            .iter()
            .map(|line| visible(line))
            .collect(),
        max_points: results.max_points,
        bars: histogram(results),
        doubts: items
            .iter()
            .filter(is_open_doubt)
            .map(|item| group(item, results))
            .collect(),
        mistakes: items
            .iter()
            .filter(|item| item.kind == Kind::Mistake)
            .take(15)
            .map(|item| group(item, results))
            .collect(),
        columns: results
            .submissions
            .iter()
            .take(1)
            .flat_map(|it| &it.exercises)
            .map(|it| visible(&it.name))
            .collect(),
        entries: results
            .submissions
            .iter()
            .map(|submission| entry(submission, results, sources))
            .collect(),
    };
    Ok(page.render()?)
}

fn histogram(results: &Results) -> Vec<Bar> {
    let most = results.max_points.as_f64().ceil() as u64;
    let width = most.div_ceil(MOST_BARS).max(1);
    let mut counts = vec![0; (most / width + 1) as usize];
    for score in results
        .submissions
        .iter()
        .filter(|it| it.superseded_by.is_none())
        .filter_map(|it| it.points)
    {
        counts[((score.as_f64() as u64).min(most) / width) as usize] += 1;
    }
    let tallest = counts.iter().copied().max().unwrap_or(0).max(1);
    let bar = |(count, step): (usize, u64)| Bar {
        label: (step * width).to_string(),
        count,
        percent: (100 * count).div_ceil(tallest),
    };
    counts.into_iter().zip(0..).map(bar).collect()
}

fn group(item: &Item, results: &Results) -> Group {
    let errors = results.submissions[item.members[0].submission]
        .exercises
        .iter()
        .flat_map(|exercise| &exercise.errors);
    let mut same = errors.filter(|error| error.fingerprint == item.id);
    Group {
        id: item.id.clone(),
        title: visible(&item.title),
        size: count(item.members.len(), "submission"),
        percent: (100 * item.members.len()).div_ceil(results.submissions.len()),
        example: same
            .next()
            .map(|error| Explanation::new(error, Audience::Instructor)),
        members: item
            .members
            .iter()
            .map(|it| {
                (
                    it.submission,
                    visible(&results.submissions[it.submission].id),
                )
            })
            .collect(),
    }
}

fn entry(submission: &Submission, results: &Results, sources: &Sources) -> Entry {
    let order = |points: Option<Points>| points.map_or(-1.0, Points::as_f64);
    let exercises = submission
        .exercises
        .iter()
        .map(|exercise| (order(exercise.points), table::cell(exercise)));
    let files = sources.get(&submission.id).into_iter().flatten();
    Entry {
        feedback: Feedback::new(submission, results, Audience::Instructor),
        cells: [(order(submission.points), points(submission.points))]
            .into_iter()
            .chain(exercises)
            .collect(),
        flags: table::flags(submission),
        needs_review: submission.needs_review,
        sources: files
            .map(|file| (visible(&file.path), printable(&file.text)))
            .collect(),
    }
}
