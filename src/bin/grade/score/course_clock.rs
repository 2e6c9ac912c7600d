//! How many days lie between two written times.
//!
//! The deadline's offset says what the course's clock showed then, but not where the course is. So
//! nothing tells whether that clock has changed for summer or winter a week later. The days are
//! counted in every zone that fits the deadline, both by the hours that have passed and by what the
//! clock showed. Nearly always, all those counts agree.

use jiff::civil::DateTime;
use jiff::tz::{self, Offset, TimeZone};
use jiff::{SignedDuration, Timestamp, ZonedDateTime};

use crate::results::{ClockChange, LatePolicy, When};

const SECONDS_IN_A_DAY: i64 = 24 * 60 * 60;

fn days_begun(delay: SignedDuration) -> u32 {
    let days = (delay.as_secs() + SECONDS_IN_A_DAY - 1) / SECONDS_IN_A_DAY;
    days.try_into().unwrap_or(0)
}

/// The last instant at which any clock on earth shows this time.
pub fn latest_anywhere(clock: DateTime) -> When {
    let instant = Offset::constant(-12).to_timestamp(clock);
    When::Exact(instant.unwrap_or(Timestamp::MAX))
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
                && (policy.is_clock_unknown || zone.to_offset(policy.due) == policy.offset())
            {
                zones.push(zone);
            }
        }
        Self { policy, zones }
    }

    /// The fewest and the most days that can have begun since a deadline.
    pub fn days_late(&self, time: When, due: When) -> (u32, u32) {
        let mut counts = Vec::new();
        for zone in &self.zones {
            let deadlines = self.readings(due, zone);
            for time in self.readings(time, zone) {
                for due in &deadlines {
                    counts.push(days_begun(time.duration_since(due)));
                    counts.push(days_begun(time.datetime().duration_since(due.datetime())));
                }
            }
        }
        let (fewest, most) = (counts.iter().min(), counts.iter().max());
        (*fewest.unwrap_or(&0), *most.unwrap_or(&0))
    }

    /// What a written time can mean in one zone.
    fn readings(&self, when: When, zone: &TimeZone) -> Vec<ZonedDateTime> {
        let clocks = match when {
            When::Exact(instant) => return vec![instant.to_zoned_datetime(zone.clone())],
            When::Clock(clock) => vec![clock],
            // A deadline that is only a day may mean the usual hour, or the end of that day.
            When::Day(day) => {
                let usual_hour = zone.to_datetime(self.policy.due).time();
                vec![day.to_datetime(usual_hour), self.policy.on_clock(when)]
            }
        };
        let mut readings = Vec::new();
        for clock in clocks {
            // When the clocks go back, an hour comes twice.
            readings.extend(zone.to_ambiguous_zoned_datetime(clock).earlier());
            readings.extend(zone.to_ambiguous_zoned_datetime(clock).later());
        }
        readings
    }

    pub fn change_before(&self, time: Option<When>, due: When) -> Option<ClockChange> {
        let is_exact = |when| matches!(when, When::Exact(_));
        if time.is_some_and(|time| is_exact(time) && self.may_have_changed_by(time)) {
            if is_exact(due) {
                return Some(ClockChange::BetweenInstants);
            }
            return Some(ClockChange::BeforeInstant);
        }
        (!is_exact(due) && self.may_have_changed_by(due)).then_some(ClockChange::BeforeDeadline)
    }

    fn may_have_changed_by(&self, when: When) -> bool {
        self.zones.iter().any(|zone| {
            let readings = self.readings(when, zone);
            readings
                .iter()
                .any(|time| time.offset() != self.policy.offset())
        })
    }
}
