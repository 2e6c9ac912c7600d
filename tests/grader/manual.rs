//! The README's examples, run as they are written, and the manual's links. The slow tests run the
//! examples in `docs/`.

use std::fs::read_to_string;

use crate::support::manual::follow;
use crate::support::{project, read_tree};

#[test]
fn the_readmes_examples_run_and_print_what_they_show() {
    let readme = read_to_string(project("README.md")).unwrap();
    let commands = follow(&readme);
    assert!(commands >= 2, "only {commands} examples were found");
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut pages = vec![project("README.md"), project("CHANGELOG.md")];
    let names = read_tree(&project("docs")).into_keys();
    let names = names.filter(|name| name.ends_with(".md"));
    pages.extend(names.map(|name| project("docs").join(name)));
    for page in pages {
        for rest in read_to_string(&page).unwrap().split("](").skip(1) {
            let (link, _) = rest.split_once(')').unwrap();
            if link.starts_with("https://") {
                continue;
            }
            let (path, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = match path {
                "" => page.clone(),
                _ => page.with_file_name(path),
            };
            let is_there = match heading {
                "" => target.exists(),
                _ => read_to_string(target).is_ok_and(|text| has_heading(&text, heading)),
            };
            assert!(is_there, "{} links to {link}", page.display());
        }
    }
}

/// Whether a page has a heading to which GitHub gives this anchor.
fn has_heading(page: &str, anchor: &str) -> bool {
    page.lines()
        .filter_map(|line| line.strip_prefix('#'))
        .any(|line| {
            let title = line.trim_start_matches('#').trim().to_lowercase();
            let is_dropped = |sign: char| !sign.is_alphanumeric() && !" -_".contains(sign);
            title.replace(is_dropped, "").replace(' ', "-") == anchor
        })
}
