//! How many days late each submission is, and what that costs.
//!
//! Only a course system's own time costs points. Wherever that is missing, or can be read in two
//! ways that cost differently, the submission has a doubt, and a person decides.

use super::course_clock::{CourseClock, latest_anywhere};
use super::item_id::ItemId;
use super::ruling::Rulings;
use crate::model::Points;
use crate::results::{
    HandIn, LateDoubt, LatePolicy, LateWork, Lateness, Note, Results, Ruling, StaleDecision,
    Submission, When,
};

/// The year that an archive gives to a file whose time it does not know.
const NO_YEAR: i16 = 1980;

/// Finds the late submissions. `hand_ins` has an entry for each. Scoring then takes off the points.
pub fn find_late_work(results: &mut Results, policy: LatePolicy, hand_ins: &[HandIn]) {
    let clock = CourseClock::new(policy);
    for (submission, hand_in) in results.submissions.iter_mut().zip(hand_ins) {
        submission.lateness = lateness(hand_in, &clock);
    }
    question_later_uploads(&mut results.submissions);
    let is_clock_time = |hand_in: &HandIn| matches!(hand_in.recorded, Some(When::Clock(_)));
    results.late_work = Some(LateWork {
        policy,
        has_extensions: false,
        awaited: Vec::new(),
        has_clock_times: hand_ins.iter().any(is_clock_time),
        unknown_ids: Vec::new(),
    });
}

fn days(submission: &Submission) -> u32 {
    submission.lateness.as_ref().map_or(0, |late| late.days)
}

/// Absent when it was surely on time.
fn lateness(hand_in: &HandIn, clock: &CourseClock) -> Option<Lateness> {
    let policy = &clock.policy;
    let usual = When::Exact(policy.due);
    let mut deadlines = Vec::from_iter(hand_in.extensions.iter().map(|due| due.unwrap_or(usual)));
    deadlines.sort_by_key(|&due| policy.on_clock(due));
    let first_due = deadlines.first().copied().unwrap_or(usual);
    let last_due = deadlines.last().copied().unwrap_or(usual);
    let is_extended = last_due != usual && policy.on_clock(last_due) >= policy.on_clock(usual);
    let file_time = (hand_in.file_time).filter(|&time| policy.on_clock(time).year() > NO_YEAR);

    let (days, doubt) = match (hand_in.recorded, hand_in.mark) {
        (Some(time), mark) => {
            // Each pair is the fewest and the most days that an inexact time allows.
            let (days, most_by_last) = clock.days_late(time, last_due);
            let (_, most_days) = clock.days_late(time, first_due);
            let is_marked_wrongly = match mark {
                // The course system need not know of an extension.
                Some(true) => days == 0 && !is_extended,
                Some(false) => days > 0,
                None => false,
            };
            let doubt = if most_by_last > days {
                Some(LateDoubt::UnclearTime { most_days })
            } else if most_days > days {
                Some(LateDoubt::PartnersDiffer { most_days })
            } else if is_marked_wrongly {
                Some(LateDoubt::MarkDisagrees)
            } else if days > 0 && hand_in.may_have_extension {
                Some(LateDoubt::MayHaveExtension)
            } else {
                None
            };
            (days, doubt)
        }
        (None, Some(true)) => (0, Some(LateDoubt::OnlyMark)),
        (None, Some(false)) => (0, None),
        (None, None) => match file_time {
            Some(When::Clock(time))
                if hand_in.is_file_time_from_system
                    && clock.days_late(latest_anywhere(time), first_due) == (0, 0) =>
            {
                (0, None)
            }
            _ => (0, Some(LateDoubt::NoTime)),
        },
    };
    (days > 0 || doubt.is_some()).then(|| Lateness {
        time: (hand_in.recorded.or(file_time)).map(|time| policy.on_clock(time)),
        due: policy.on_clock(last_due),
        is_extended,
        clock_change: clock.change_before(hand_in.recorded, last_due),
        days,
        doubt,
        ruling: None,
    })
}

/// A partner who uploads the same work again should not make the team late unnoticed.
fn question_later_uploads(submissions: &mut [Submission]) {
    let mut replaced = Vec::new();
    for earlier in submissions.iter() {
        if let Some(later) = &earlier.superseded_by {
            replaced.push((earlier.id.clone(), days(earlier), later.clone()));
        }
    }
    for (other, earlier_days, later) in replaced {
        let later = submissions.iter_mut().find(|one| one.id == later);
        if let Some(lateness) = later.and_then(|later| later.lateness.as_mut())
            && lateness.days > earlier_days
        {
            lateness
                .doubt
                .get_or_insert(LateDoubt::EarlierUpload { other });
        }
    }
}

/// Looks up what was decided about a submission's lateness, and gives what that leaves it to cost.
pub fn apply_ruling(
    submission: &mut Submission,
    policy: Option<&LatePolicy>,
    rulings: &Rulings,
) -> Points {
    let Some(policy) = policy else {
        return Points::ZERO;
    };
    let (Some(id), Some(lateness)) = (ItemId::of_lateness(submission), &mut submission.lateness)
    else {
        // Its time overrules the course system's mark, as after an extension.
        submission.late = false;
        return Points::ZERO;
    };
    let decided = rulings.on(&id);
    lateness.ruling = decided.ruling;
    let mut all = rulings.decisions.decisions.iter();
    let was_for_other_code = all.any(|it| {
        let digest_then = it.submissions.get(rulings.submission);
        let is_a_ruling = it.item.starts_with(ItemId::LATE) && it.ruling.is_some();
        is_a_ruling && digest_then.is_some_and(|digest| digest != rulings.digest)
    });
    // One that is in doubt comes up for review again by itself.
    if was_for_other_code && decided.ruling.is_none() && lateness.doubt.is_none() {
        submission.stale_decisions.push(StaleDecision::Lateness);
    }
    submission.comments.extend(decided.comments);
    let penalty = match decided.ruling {
        Some(Ruling::Points(points)) => points,
        Some(Ruling::Waive) => Points::ZERO,
        Some(Ruling::Keep) | None => policy.penalty(days(submission), submission.max_points()),
    };
    submission.late =
        days(submission) > 0 || penalty > Points::ZERO || submission.notes.contains(&Note::Late);
    penalty
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::samples::{class, findings, late_policy};
    use crate::results::{Decision, Decisions};
    use crate::score::{Kind, apply, items};

    fn when(text: &str) -> When {
        match (text.parse(), text.len()) {
            (Ok(instant), _) => When::Exact(instant),
            (_, 10) => When::Day(text.parse().unwrap()),
            _ => When::Clock(text.parse().unwrap()),
        }
    }

    /// An empty deadline is that of a student with no extension.
    fn recorded(time: &str, deadlines: &[&str]) -> HandIn {
        let extension = |due: &&str| (!due.is_empty()).then(|| when(due));
        HandIn {
            recorded: Some(when(time)),
            extensions: deadlines.iter().map(extension).collect(),
            ..HandIn::default()
        }
    }

    fn verdict(hand_in: &HandIn) -> String {
        match lateness(hand_in, &CourseClock::new(late_policy())) {
            None => "on time".into(),
            Some(Lateness {
                days, doubt: None, ..
            }) => days.to_string(),
            Some(Lateness {
                days,
                doubt: Some(doubt),
                ..
            }) => format!("{days} {doubt:?}"),
        }
    }

    #[test]
    fn each_day_begun_counts_and_what_could_cost_two_amounts_is_asked() {
        let table: [(&str, &[&str], &str); 18] = [
            ("2026-10-06T03:59:00.9Z", &[], "on time"),
            ("2026-10-06T03:59:01Z", &[], "1"),
            ("2026-10-06T20:59:00-07:00", &[], "1"),
            ("2026-10-06T21:00:00-07:00", &[], "2"),
            ("2026-10-05 23:59", &[""], "on time"),
            ("2026-10-06 00:00", &[""], "1"),
            ("2026-10-09T03:30:00Z", &["2026-10-08"], "on time"),
            ("2026-10-09T04:30:00Z", &["2026-10-08 23:59"], "1"),
            (
                "2026-10-09T03:59:30Z",
                &["2026-10-08"],
                "0 UnclearTime { most_days: 1 }",
            ),
            // New York's clocks go back on 1 November, and Puerto Rico's do not.
            (
                "2026-11-02T23:30:00-05:00",
                &["2026-11-02 23:59"],
                "0 UnclearTime { most_days: 1 }",
            ),
            (
                "2026-11-02T23:30:00-05:00",
                &["2026-11-02T23:59:00-05:00"],
                "on time",
            ),
            // Half an hour short of 28 days on New York's clock, and half an hour over by the hours.
            (
                "2026-11-02T23:29:00-05:00",
                &[],
                "28 UnclearTime { most_days: 29 }",
            ),
            ("2026-11-02 23:29", &[], "28 UnclearTime { most_days: 29 }"),
            ("2026-11-02T12:00:00-05:00", &[], "28"),
            // Two times from one clock are in order wherever it hangs.
            ("2026-11-09 23:30", &["2026-11-09 23:59"], "on time"),
            ("2026-10-05 12:00", &["2026-10-02 23:59"], "3"),
            (
                "2026-10-07 12:00",
                &["2026-10-08", ""],
                "0 PartnersDiffer { most_days: 2 }",
            ),
            ("2026-10-05 12:00", &["2026-10-08", ""], "on time"),
        ];
        for (time, deadlines, expected) in table {
            assert_eq!(verdict(&recorded(time, deadlines)), expected, "{time}");
        }
    }

    #[test]
    fn a_deadline_in_utc_does_not_put_the_courses_clock_there() {
        let clock = CourseClock::new(LatePolicy {
            offset_seconds: 0,
            is_clock_unknown: true,
            ..late_policy()
        });
        let days = |time| clock.days_late(when(time), When::Exact(clock.policy.due));
        assert_eq!(days("2026-10-06 05:00"), (0, 1));
        assert_eq!(days("2026-10-05 12:00"), (0, 0));
        assert_eq!(days("2026-10-06T05:00:00Z"), (1, 1));
    }

    #[test]
    fn a_mark_or_a_files_time_never_costs_points() {
        let marked = |mark, hand_in| {
            verdict(&HandIn {
                mark: Some(mark),
                ..hand_in
            })
        };
        assert_eq!(marked(true, HandIn::default()), "0 OnlyMark");
        assert_eq!(marked(false, HandIn::default()), "on time");
        assert_eq!(
            marked(true, recorded("2026-10-05 22:00", &[])),
            "0 MarkDisagrees"
        );
        assert_eq!(
            marked(false, recorded("2026-10-06 09:00", &[])),
            "1 MarkDisagrees"
        );
        assert_eq!(
            marked(true, recorded("2026-10-06 09:00", &["2026-10-08"])),
            "on time"
        );

        let files = [
            ("2026-10-05 15:00", true, "on time"),
            ("2026-10-05 17:00", true, "0 NoTime"),
            ("2026-10-09 12:00", true, "0 NoTime"),
            ("1980-01-01 00:00", true, "0 NoTime"),
            ("2026-10-01 12:00", false, "0 NoTime"),
        ];
        for (time, is_file_time_from_system, expected) in files {
            let hand_in = HandIn {
                file_time: Some(when(time)),
                is_file_time_from_system,
                ..HandIn::default()
            };
            assert_eq!(verdict(&hand_in), expected, "{time}");
        }
    }

    /// Submissions with one error each, after a run with these times.
    fn graded(results: &mut Results, hand_ins: &[HandIn], decisions: &Decisions) -> Vec<String> {
        find_late_work(results, late_policy(), hand_ins);
        apply(results, decisions);
        let state = |one: &Submission| {
            let review = if one.needs_review { " review" } else { "" };
            format!("{} after {}{review}", one.points.unwrap(), one.late_penalty)
        };
        results.submissions.iter().map(state).collect()
    }

    #[test]
    fn the_penalty_stops_at_zero_and_a_later_upload_of_a_partner_is_asked_about() {
        let mut results = class(vec![findings(1, 9); 3]);
        results.submissions[0].superseded_by = Some("s1".into());
        let times = ["2026-10-05 12:00", "2026-10-07 12:00", "2026-10-30 12:00"];
        let hand_ins = times.map(|time| recorded(time, &[]));
        assert_eq!(
            graded(&mut results, &hand_ins, &Decisions::default()),
            ["9 after 0", "7 after 2 review", "0 after 9"]
        );
    }

    #[test]
    fn a_ruling_on_lateness_is_raised_when_an_extension_or_the_code_changes_it() {
        let mut results = class(vec![findings(1, 9)]);
        let mut decisions = Decisions::default();
        let late = [recorded("2026-10-08 12:00", &[])];
        assert_eq!(graded(&mut results, &late, &decisions), ["6 after 3"]);

        let item = items(&results, &decisions).remove(0);
        assert_eq!(item.kind(), Kind::Late);
        decisions.decisions.push(Decision {
            item: item.id.current,
            ruling: Some(Ruling::Points(Points::whole(1))),
            submissions: [("s0".into(), "digest-0".into())].into(),
            ..Decision::default()
        });
        assert_eq!(graded(&mut results, &late, &decisions), ["8 after 1"]);
        let extended = [recorded("2026-10-08 12:00", &["2026-10-09"])];
        assert_eq!(
            graded(&mut results, &extended, &decisions),
            ["9 after 0 review"]
        );
        results.submissions[0].digest = "changed".into();
        assert_eq!(
            graded(&mut results, &late, &decisions),
            ["6 after 3 review"]
        );
    }
}
