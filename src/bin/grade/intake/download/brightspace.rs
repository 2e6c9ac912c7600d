//! Brightspace's names, as folders or flat. There is one for each attempt.

use jiff::civil::DateTime;

use super::claim::Claim;
use crate::results::{Platform, Uploader, When};
use crate::text::regex;

const MONTHS: [&str; 12] = [
    "jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec",
];

pub fn claim(path: &str) -> Option<Claim> {
    let pattern = regex!(r"(?s)^(\d+)-(\d+) - ([^/]+?) - ([^/-]*20\d\d[^/]*?)(?:/| - )(.*)$");
    let (_, [account, folder, name, date, file]) = pattern.captures(path)?.extract();
    let uploader = Uploader {
        attachment: None,
        platform: Platform::Brightspace,
        name: name.to_owned(),
        account: account.to_owned(),
        prefix: format!("{account}-{folder} - {name}"),
    };
    let time = time(date);
    // Attempts that cannot be put in order all stay, as copies to choose from.
    let path = match time {
        Some(_) => file.to_owned(),
        None => format!("{date}/{file}"),
    };
    Some(Claim {
        key: format!("/{}", uploader.prefix),
        time: Some(time.map_or(0, When::order)),
        recorded: time,
        is_attempt: time.is_some(),
        ..Claim::by(uploader, &path)
    })
}

/// `Sep 24, 2026 926 PM` or `24 September, 2026 2126`.
fn time(date: &str) -> Option<When> {
    let pattern = regex!(
        r"(?xi) ^(?: (?<month>[a-z]{3})[a-z.]*\ (?<day>[0-9]{1,2})
                   | (?<day_first>[0-9]{1,2})\ (?<month_second>[a-z]{3})[a-z.]* )
        ,?\ (?<year>20[0-9]{2}),?\ (?<hour>[0-9]{1,2})[:_.]?(?<minute>[0-9]{2})\s?(?<half>[AP]M)?$"
    );
    let parts = pattern.captures(date)?;
    let number = |name: &str| parts.name(name)?.as_str().parse::<i8>().ok();
    let month = parts.name("month").or(parts.name("month_second"))?.as_str();
    let month = MONTHS
        .iter()
        .position(|known| known.eq_ignore_ascii_case(month))?;
    let hour = match parts.name("half") {
        Some(half) if half.as_str().eq_ignore_ascii_case("PM") => number("hour")? % 12 + 12,
        Some(_) => number("hour")? % 12,
        None => number("hour")?,
    };
    let day = number("day").or(number("day_first"))?;
    let year = parts["year"].parse().ok()?;
    let clock = DateTime::new(year, month as i8 + 1, day, hour, number("minute")?, 0, 0);
    clock.ok().map(When::Clock)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_are_read_on_either_clock() {
        let dates = [
            ("Sep 24, 2026 926 PM", Some("2026-09-24 21:26")),
            ("Oct 1, 2026 1205 AM", Some("2026-10-01 00:05")),
            ("Oct 1, 2026 12_05 PM", Some("2026-10-01 12:05")),
            ("24 September, 2026 2126", Some("2026-09-24 21:26")),
            ("24 okt 2026 2126", None),
        ];
        for (date, expected) in dates {
            let expected = expected.map(|text| When::Clock(text.parse().unwrap()));
            assert_eq!(time(date), expected, "{date}");
        }
    }
}
