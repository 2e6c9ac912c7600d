//! The instants that a written time can stand for.
//!
//! The deadline's offset says what the course's clock showed then, but not where the course is. So
//! nothing tells whether that clock has changed for summer or winter a week later. A time with no
//! zone is read in every zone that fits the deadline, and nearly always they all agree.

use jiff::civil::DateTime;
use jiff::tz::{self, Offset, TimeZone};
use jiff::{SignedDuration, Timestamp};

use crate::model::{LatePolicy, When};

const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

/// A time that lies somewhere between two instants.
#[derive(Clone, Copy)]
pub struct Span {
    earliest: Timestamp,
    latest: Timestamp,
}

impl Span {
    /// A time from a clock that may be anywhere on earth.
    pub fn in_any_zone(clock: DateTime) -> Self {
        Self::of_clock(clock, [Offset::constant(14), Offset::constant(-12)])
    }

    fn of_clock(clock: DateTime, offsets: impl IntoIterator<Item = Offset>) -> Self {
        let mut span = Self {
            earliest: Timestamp::MAX,
            latest: Timestamp::MIN,
        };
        for offset in offsets {
            let instant = offset.to_timestamp(clock).unwrap_or(Timestamp::MAX);
            span.earliest = span.earliest.min(instant);
            span.latest = span.latest.max(instant);
        }
        span
    }

    /// The fewest and the most days that can have begun since a deadline.
    pub fn days_after(self, due: Self) -> (u32, u32) {
        (
            days_begun(self.earliest.duration_since(due.latest)),
            days_begun(self.latest.duration_since(due.earliest)),
        )
    }
}

fn days_begun(delay: SignedDuration) -> u32 {
    let days = (delay.as_secs() + SECONDS_IN_A_DAY - 1) / SECONDS_IN_A_DAY;
    days.try_into().unwrap_or(0)
}

pub struct CourseClock {
    pub policy: LatePolicy,
    /// Those in which the deadline has the offset that it was written with.
    zones: Vec<TimeZone>,
}

impl CourseClock {
    pub fn new(policy: LatePolicy) -> Self {
        let mut zones = vec![TimeZone::fixed(policy.offset())];
        for name in tz::db().available() {
            if let Ok(zone) = tz::db().get(name.as_str())
                && zone.to_offset(policy.due) == policy.offset()
            {
                zones.push(zone);
            }
        }
        Self { policy, zones }
    }

    pub fn span(&self, when: When) -> Span {
        match when {
            When::Exact(instant) => Span {
                earliest: instant,
                latest: instant,
            },
            When::Clock(clock) => self.span_of_clock(clock),
            // A deadline that is only a day may mean the usual hour, or the end of that day.
            When::Day(day) => {
                let usual_hour = self.policy.on_clock(When::Exact(self.policy.due)).time();
                Span {
                    earliest: self.span_of_clock(day.to_datetime(usual_hour)).earliest,
                    latest: self.span_of_clock(self.policy.on_clock(when)).latest,
                }
            }
        }
    }

    fn span_of_clock(&self, clock: DateTime) -> Span {
        let roughly = Span::of_clock(clock, [self.policy.offset()]).latest;
        Span::of_clock(clock, self.zones.iter().map(|zone| zone.to_offset(roughly)))
    }
}
