//! When work was due, what is known of when it came, and how late that makes it.

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::Offset;
use serde::{Deserialize, Serialize};

use super::decisions::Ruling;
use super::people::Student;
use crate::model::Points;

/// `[late]` in `assignment.toml`.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct LatePolicy {
    pub due: Timestamp,
    /// The offset from UTC with which `due` was written. It stands for the course's own clock.
    pub offset_seconds: i32,
    /// `due` ends in `Z`, which gives the instant and says nothing of the course's clock.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_clock_unknown: bool,
    /// Of the assignment's points, for each day begun.
    pub percent_per_day: Points,
}

impl LatePolicy {
    pub fn offset(&self) -> Offset {
        Offset::from_seconds(self.offset_seconds).unwrap_or(Offset::UTC)
    }

    /// What the course's clock showed. A day alone stands for its end.
    pub fn on_clock(&self, when: When) -> DateTime {
        match when {
            When::Exact(instant) => self.offset().to_datetime(instant),
            When::Clock(clock) => clock,
            When::Day(day) => day.at(23, 59, 59, 0),
        }
    }

    /// What so many days cost, out of the assignment's points.
    pub fn penalty(&self, days: u32, max_points: Points) -> Points {
        let all = Points::whole(100);
        let percent = self.percent_per_day.times(days as usize).min(all);
        max_points.rescale(all, percent)
    }
}

/// The policy, and what the instructor should know about how it was applied to a class.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct LateWork {
    pub policy: LatePolicy,
    /// A sheet of extensions gave one to some submission.
    pub has_extensions: bool,
    /// Those in that sheet who are in no submission, and whose deadlines had not yet passed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub awaited: Vec<Student>,
    /// The ids in the sheet of extensions that are nobody's.
    pub unknown_ids: Vec<String>,
    /// The course system's times had no zone, and were read on the course's clock.
    pub has_clock_times: bool,
}

/// A time, with as much as its writer said of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum When {
    Exact(Timestamp),
    /// With no zone.
    Clock(DateTime),
    Day(Date),
}

impl When {
    /// Later is higher, among times of one kind.
    pub fn order(self) -> i64 {
        let as_utc = |clock| Offset::UTC.to_timestamp(clock).unwrap_or_default();
        match self {
            Self::Exact(instant) => instant.as_second(),
            Self::Clock(clock) => as_utc(clock).as_second(),
            Self::Day(day) => as_utc(day.at(0, 0, 0, 0)).as_second(),
        }
    }
}

/// All that is known of when one submission came, and of when it had to.
#[derive(Clone, Debug, Default)]
pub struct HandIn {
    /// By the course system.
    pub recorded: Option<When>,
    /// Whether the course system calls it late, if it says.
    pub mark: Option<bool>,
    /// Of its newest file.
    pub file_time: Option<When>,
    /// The course system gave the files their times, though in a zone that it does not name.
    pub is_file_time_from_system: bool,
    /// Each student's own deadline, or nothing for one who has the usual one.
    pub extensions: Vec<Option<When>>,
    /// An extension could not be read or matched, and may be for one of its students.
    pub may_have_extension: bool,
}

/// A submission that is late, or may be. Its times are on the course's clock.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Lateness {
    /// The course system's time, or else that of its newest file.
    pub time: Option<DateTime>,
    pub due: DateTime,
    pub is_extended: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock_change: Option<ClockChange>,
    /// The days that are charged unless a review decides otherwise.
    pub days: u32,
    pub doubt: Option<LateDoubt>,
    /// Scoring looks this up afresh, so it is not stored.
    #[serde(skip)]
    pub ruling: Option<Ruling>,
}

/// The course's clocks may have changed since `due`, so one of a submission's times is not what
/// they showed, or not in the zone of `due`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClockChange {
    /// Both times are instants, so how far they lie apart is still known.
    BetweenInstants,
    /// The time is an instant, and the deadline is as someone's clock showed it.
    BeforeInstant,
    /// The deadline and any time are as someone's clock showed them.
    BeforeDeadline,
}

impl Lateness {
    pub fn needs_review(&self) -> bool {
        self.doubt.is_some() && self.ruling.is_none()
    }
}

/// Review items are named by the stored form of these, so a variant keeps its name and its fields.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LateDoubt {
    /// No course system says when it came, or whether it was late.
    NoTime,
    /// The course system calls it late, and gives no time.
    OnlyMark,
    /// The course system calls it late and its time does not, or the other way round.
    MarkDisagrees,
    /// A time lacks its hour or its zone, or the clocks may have changed, and that makes a difference.
    UnclearTime {
        most_days: u32,
    },
    /// Its students have different deadlines, and that makes a difference.
    PartnersDiffer {
        most_days: u32,
    },
    MayHaveExtension,
    /// It counts in place of a partner's upload, which was less late.
    EarlierUpload {
        other: String,
    },
}
