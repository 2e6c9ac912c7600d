//! Dates and times, as course systems, spreadsheets and people write them.

use jiff::civil::{Date, Time};
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;

use crate::results::When;
use crate::text::regex;

/// Each is tried once commas and the day of the week are gone.
const DATE_FORMATS: [&str; 11] = [
    "%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d", "%d.%m.%Y", "%d/%m/%Y", "%m/%d/%Y", "%d %B %Y", "%d %b %Y",
    "%B %d %Y", "%b %d %Y", "%d-%b-%Y",
];
const TIME_FORMATS: [&str; 5] = ["%H:%M", "%H:%M:%S%.f", "%I:%M%p", "%I:%M:%S%p", "%I%p"];

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    NotADate,
    /// Either number could be the month.
    Ambiguous(Date, Date),
}

pub fn read(text: &str) -> Result<When, Unreadable> {
    let pattern = regex!(
        r"(?xi) ^ (?: (?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?\s+ )?
        (?<date> .+? )
        (?: (?: T | \s+ (?:at\s+)? )
            (?<time> [0-9]{1,2} (?: :[0-9:.]+ (?:\s*[ap]m)? | \s*[ap]m ) )
            \s* (?: (?<utc> Z|UTC|GMT ) | (?:UTC|GMT)? (?<offset> [+-][0-9:]+ ) )?
        )? $"
    );
    let text = text.replace(',', " ");
    let text = Vec::from_iter(text.split_whitespace()).join(" ");
    let parts = pattern.captures(&text).ok_or(Unreadable::NotADate)?;
    let day = date(&parts["date"])?;
    let Some(written_time) = parts.name("time") else {
        return Ok(When::Day(day));
    };
    let clock = day.to_datetime(time(written_time.as_str()).ok_or(Unreadable::NotADate)?);
    let zone = match parts.name("offset") {
        Some(written) => offset(written.as_str()).ok_or(Unreadable::NotADate)?,
        None if parts.name("utc").is_some() => Offset::UTC,
        None => return Ok(When::Clock(clock)),
    };
    let instant = zone.to_timestamp(clock).or(Err(Unreadable::NotADate))?;
    Ok(When::Exact(instant))
}

/// Whether a text seems to hold a date, in any language.
pub fn has_year(text: &str) -> bool {
    regex!(r"(^|[^0-9])20[0-9]{2}($|[^0-9])").is_match(text)
}

fn date(text: &str) -> Result<Date, Unreadable> {
    let mut readings = Vec::new();
    for format in DATE_FORMATS {
        // A year of two digits could be a day as well.
        if let Ok(date) = Date::strptime(format, text)
            && (1970..3000).contains(&date.year())
            && !readings.contains(&date)
        {
            readings.push(date);
        }
    }
    match readings[..] {
        [] => Err(Unreadable::NotADate),
        [only] => Ok(only),
        [one, other, ..] => Err(Unreadable::Ambiguous(one, other)),
    }
}

fn time(text: &str) -> Option<Time> {
    let text = text.replace(' ', "");
    let mut formats = TIME_FORMATS.iter();
    formats.find_map(|format| Time::strptime(format, &text).ok())
}

fn offset(text: &str) -> Option<Offset> {
    let any_time = format!("2000-01-01T00:00{text}");
    Pieces::parse(&any_time).ok()?.to_numeric_offset()
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn a_time_keeps_as_much_as_was_written() {
        let day = date(2026, 10, 15);
        let clock = When::Clock(day.at(23, 59, 0, 0));
        let exact = When::Exact("2026-10-16T03:59:00Z".parse().unwrap());
        let forms = [
            ("2026-10-15T23:59:00-04:00", exact),
            ("2026-10-15 23:59 -0400", exact),
            ("2026-10-16 03:59:00.000000000 Z", exact),
            ("2026-10-16 3:59 UTC", exact),
            ("2026-10-15T23:59:00", clock),
            ("Thursday, 15 October 2026, 11:59 PM", clock),
            ("Oct 15, 2026 at 11:59pm", clock),
            ("10/15/2026 23:59", clock),
            ("15.10.2026 23:59:00", clock),
            ("15/10/2026 5 PM", When::Clock(day.at(17, 0, 0, 0))),
            (" 2026-10-15 ", When::Day(day)),
            ("15-Oct-2026", When::Day(day)),
            ("10/10/2026", When::Day(date(2026, 10, 10))),
        ];
        for (text, expected) in forms {
            assert_eq!(read(text), Ok(expected), "{text}");
        }
    }

    #[test]
    fn what_could_mean_two_things_is_not_read() {
        let both = Unreadable::Ambiguous(date(2026, 11, 10), date(2026, 10, 11));
        assert_eq!(read("10/11/2026 23:59"), Err(both));
        let unclear = [
            "",
            "Friday",
            "10/15/26",
            "Oct 15",
            "2026-02-30",
            "2026-10-15 25:00",
            "2026-10-15 23:59 CST",
            "46310",
        ];
        for text in unclear {
            assert_eq!(read(text), Err(Unreadable::NotADate), "{text}");
        }
    }
}
