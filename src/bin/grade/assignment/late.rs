//! `[late]`: when the work is due, and what each day after that costs.

use jiff::fmt::temporal::Pieces;
use serde::Deserialize;
use toml::{Spanned, Value};

use crate::model::{Points, SettingsError};
use crate::results::LatePolicy;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LateSettings {
    /// TOML has a type for dates, but people put them in quotes too.
    due: Spanned<Value>,
    percent_per_day: Spanned<Value>,
}

impl LateSettings {
    pub fn policy(&self) -> Result<LatePolicy, SettingsError> {
        let percent_per_day = percent(self.percent_per_day.get_ref()).ok_or_else(|| {
            let message = "`percent_per_day` is a number from 0 to 100, with at most two decimals";
            SettingsError::at(&self.percent_per_day, message)
        })?;
        policy(self.due.get_ref(), percent_per_day).ok_or_else(|| {
            let message = "`due` needs a date, a time and your course's offset from UTC, \
                           as in 2026-10-05T23:59:00-04:00";
            SettingsError::at(&self.due, message)
        })
    }
}

fn percent(written: &Value) -> Option<Points> {
    let percent: Points = written.clone().try_into().ok()?;
    (percent <= Points::whole(100)).then_some(percent)
}

fn policy(due: &Value, percent_per_day: Points) -> Option<LatePolicy> {
    let text = match due {
        Value::Datetime(time) => time.to_string(),
        Value::String(text) => text.trim().to_owned(),
        _ => return None,
    };
    let pieces = Pieces::parse(&text).ok()?;
    let offset = pieces.to_numeric_offset()?;
    let clock = pieces.date().to_datetime(pieces.time()?);
    Some(LatePolicy {
        due: offset.to_timestamp(clock).ok()?,
        offset_seconds: offset.seconds(),
        is_clock_unknown: text.ends_with(['Z', 'z']),
        percent_per_day,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(due: &str, percent: &str) -> Result<LatePolicy, SettingsError> {
        let text = format!("due = {due}\npercent_per_day = {percent}");
        toml::from_str::<LateSettings>(&text)?.policy()
    }

    #[test]
    fn a_deadline_keeps_its_offset() {
        for due in ["2026-10-05T23:59:00-04:00", "'2026-10-05 23:59-04:00'"] {
            let policy = read(due, "2.5").unwrap();
            assert_eq!(policy.due.to_string(), "2026-10-06T03:59:00Z");
            assert_eq!(policy.offset_seconds, -4 * 3600);
            assert_eq!(policy.penalty(3, Points::whole(20)).to_string(), "1.5");
            assert_eq!(policy.penalty(90, Points::whole(20)).to_string(), "20");
        }
    }

    #[test]
    fn a_deadline_with_no_zone_and_a_rate_that_is_no_percentage_are_refused() {
        for due in ["2026-10-05T23:59:00", "2026-10-05", "'Monday'", "5"] {
            assert!(read(due, "10").unwrap_err().message.contains("offset"));
        }
        for percent in ["-1", "101", "'10%'", "nan"] {
            let error = read("2026-10-05T23:59:00Z", percent).unwrap_err();
            assert!(error.message.contains("from 0 to 100"));
        }
    }
}
