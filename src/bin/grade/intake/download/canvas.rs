//! Canvas's names. They have no word of their own, so students' names can look like them by chance.

use std::collections::{BTreeMap, BTreeSet};

use super::claim::Claim;
use crate::results::{Platform, Uploader};
use crate::text::regex;

pub fn claim(path: &str) -> Option<Claim> {
    // A name is in lower case, and no number starts with 0. A name may end in a digit or two
    // (`team_1`), so long numbers are looked for first.
    let patterns = [
        regex!(r"^([^/\p{Lu}]+?)_((?i:LATE_)?)([1-9]\d{2,})_([1-9]\d{2,})_([^/]+)$"),
        regex!(r"^([^/\p{Lu}]+?)_((?i:LATE_)?)([1-9]\d*)_([1-9]\d*)_([^/]+)$"),
        regex!(r"^([^/\p{Lu}]+?)_((?i:LATE_)?)([1-9]\d*)_()((?:text|link)\.html)$"),
    ];
    let anonymous =
        regex!(r"^((?i:LATE_)?)(anon)_([[:alnum:]]+)_(?:(\d+)_([^/]+)|()((?:text|link)\.html))$");
    let [name, late_mark, account, attachment, file] = match anonymous.captures(path) {
        Some(parts) => {
            let (_, [late_mark, name, account, attachment, file]) = parts.extract();
            [name, late_mark, account, attachment, file]
        }
        None => {
            patterns
                .iter()
                .find_map(|pattern| pattern.captures(path))?
                .extract()
                .1
        }
    };
    let uploader = Uploader {
        platform: Platform::Canvas,
        name: name.to_owned(),
        account: account.to_owned(),
        prefix: name.to_owned(),
        attachment: (!attachment.is_empty()).then(|| attachment.to_owned()),
    };
    Some(Claim {
        late: Some(!late_mark.is_empty()),
        // Attachments are numbered in the order in which they arrive.
        time: Some(attachment.parse().unwrap_or(0)),
        ..Claim::by(uploader, file)
    })
}

/// Whether at least half the names are Canvas's, and no two students in them share a number.
pub fn is_download(names: &BTreeSet<&str>) -> bool {
    let mut owners = BTreeMap::new();
    let mut count = 0;
    for uploader in names.iter().filter_map(|name| claim(name)?.uploader) {
        count += 1;
        if *owners
            .entry(uploader.account)
            .or_insert(uploader.name.clone())
            != uploader.name
        {
            return false;
        }
    }
    2 * count >= names.len().max(1)
}
