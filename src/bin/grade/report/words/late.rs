//! Late work in words: the penalty's line, the question for a review, and the class's summary.

use jiff::civil::DateTime;

use crate::model::Points;
use crate::results::{
    ClockChange, LateDoubt, LatePolicy, LateWork, Lateness, Results, Ruling, Submission, When,
};
use crate::text::{count, list};

/// Seconds are shown only where there are some, since a single one can make work late.
pub fn time(clock: DateTime) -> String {
    let format = if clock.second() == 0 {
        "%F %R"
    } else {
        "%F %T"
    };
    clock.strftime(format).to_string()
}

fn zone(policy: &LatePolicy) -> String {
    let minutes = policy.offset_seconds / 60;
    let sign = if minutes < 0 { '-' } else { '+' };
    format!(
        "UTC{sign}{:02}:{:02}",
        minutes.abs() / 60,
        minutes.abs() % 60
    )
}

/// The line that every report has for a late submission.
pub fn penalty(submission: &Submission, results: &Results) -> Option<String> {
    let policy = &results.late_work.as_ref()?.policy;
    let lateness = submission.lateness.as_ref()?;
    // There is nothing yet to take a penalty from.
    submission.points?;
    let points = count(submission.late_penalty, "point");
    let is_free = submission.late_penalty == Points::ZERO;
    if lateness.days == 0 && is_free {
        let is_open = lateness.needs_review() && submission.needs_review;
        return is_open.then(|| {
            "Late penalty: none so far. The instructor will check when this was handed in.".into()
        });
    }
    let amount = match lateness.ruling {
        _ if submission.has_set_total() => "none, since the instructor set the score".into(),
        Some(Ruling::Waive) => "waived by the instructor".into(),
        Some(Ruling::Points(_)) => format!("{points} off, as the instructor decided"),
        _ if submission.late_penalty < policy.penalty(lateness.days, results.max_points) => {
            format!(
                "{points} off, which is all that it earned, for {}",
                count(lateness.days, "day")
            )
        }
        Some(Ruling::Keep) | None => format!(
            "{points} off, for {} at {}% a day",
            count(lateness.days, "day"),
            policy.percent_per_day
        ),
    };
    Some(format!(
        "Late penalty: {amount}. {}",
        times(lateness, policy)
    ))
}

/// When it was due, and when it came if a course system says.
fn times(lateness: &Lateness, policy: &LatePolicy) -> String {
    let extension = if lateness.is_extended {
        ", with an extension"
    } else {
        ""
    };
    let zone = format!(" ({})", zone(policy));
    let (zone_of_due, zone_of_time) = match lateness.clock_change {
        None | Some(ClockChange::BetweenInstants) => (&*zone, ""),
        Some(ClockChange::BeforeInstant) => ("", &*zone),
        Some(ClockChange::BeforeDeadline) => ("", ""),
    };
    let due = format!("It was due {}{zone_of_due}{extension}", time(lateness.due));
    let is_recorded = !matches!(
        lateness.doubt,
        Some(LateDoubt::NoTime | LateDoubt::OnlyMark)
    );
    let Some(handed_in) = lateness.time.filter(|_| is_recorded) else {
        return format!("{due}.");
    };
    if lateness.clock_change == Some(ClockChange::BetweenInstants) {
        return format!(
            "{due}, and was handed in {}.",
            relative(handed_in, lateness.due)
        );
    }
    format!(
        "{due}, and was handed in {}{zone_of_time}.",
        time(handed_in)
    )
}

/// Such as `24 hours and 30 minutes later`, which is true whatever the student's clock showed.
fn relative(time: DateTime, due: DateTime) -> String {
    let seconds = time.duration_since(due).as_secs();
    let minutes = seconds.unsigned_abs().div_ceil(60);
    let side = if seconds < 0 { "earlier" } else { "later" };
    let (hours, minutes) = (count(minutes / 60, "hour"), count(minutes % 60, "minute"));
    format!("{hours} and {minutes} {side}")
}

/// A review item's title. It does not start with the id, as that of a submission's notes does.
pub fn title(lateness: &Lateness) -> String {
    let days = count(lateness.days, "day");
    let question = match &lateness.doubt {
        None => return format!("Late by {days}."),
        Some(LateDoubt::NoTime) => {
            "No course system says when it was handed in, and the times of files cannot be trusted."
                .into()
        }
        Some(LateDoubt::OnlyMark) => {
            "The course system marked it as late, and gives no time. Look that up there.".into()
        }
        Some(LateDoubt::MarkDisagrees) if lateness.days == 0 => {
            "The course system marked it as late, but its time is not after the deadline.".into()
        }
        Some(LateDoubt::MarkDisagrees) => format!(
            "Its time makes it {days} late, but the course system does not mark it as late, \
             and may have an extension for it."
        ),
        Some(LateDoubt::UnclearTime { most_days }) => format!(
            "It is {} or {most_days} days late, because the clocks may have changed, or a time \
             was written without its hour or its zone.",
            lateness.days
        ),
        Some(LateDoubt::PartnersDiffer { most_days }) => format!(
            "It is {days} late by one partner's extension, and {most_days} by the other's deadline."
        ),
        Some(LateDoubt::MayHaveExtension) => {
            format!(
                "It is {days} late, unless it has an extension that could not be read or matched."
            )
        }
        Some(LateDoubt::EarlierUpload { other }) => {
            format!("It is {days} late, and replaces a partner's earlier upload, {other}.")
        }
    };
    format!("Late or not? {question}")
}

/// What there is to go by, for one of an item's submissions.
pub fn evidence(submission: &Submission, lateness: &Lateness, policy: &LatePolicy) -> String {
    let mut text = format!("{}: {}", submission.id, times(lateness, policy));
    if let (Some(LateDoubt::NoTime | LateDoubt::OnlyMark), Some(newest)) =
        (&lateness.doubt, lateness.time)
    {
        let side = if newest > lateness.due {
            "after"
        } else {
            "before"
        };
        text += &format!(" Its newest file is dated {}, {side} that.", time(newest));
    }
    format!(
        "{text} It loses {} now.",
        count(submission.late_penalty, "point")
    )
}

pub fn policy(policy: &LatePolicy, max_points: Points) -> String {
    format!(
        "Each day begun after {} ({}) costs {}.",
        time(policy.on_clock(When::Exact(policy.due))),
        zone(policy),
        count(policy.penalty(1, max_points), "point")
    )
}

/// The lines of a class's summary.
pub fn summary(late: &LateWork, max_points: Points) -> Vec<String> {
    let mut lines = vec![policy(&late.policy, max_points)];
    if late.has_clock_times && late.policy.is_clock_unknown {
        lines.push(
            "The course system's times have no zone, so those near the deadline need review. \
             To settle them, write `due` with your course's offset in place of `Z`."
                .into(),
        );
    } else if late.has_clock_times {
        lines.push(format!(
            "The course system's times have no zone, so they were read as {}, like `due`.",
            zone(&late.policy)
        ));
    }
    if !late.unknown_ids.is_empty() {
        lines.push(format!(
            "Extensions that were matched to nobody: {}. Check the ids, or add --roster.",
            list(&late.unknown_ids, usize::MAX)
        ));
    }
    lines
}
