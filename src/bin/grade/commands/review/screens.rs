//! What a review at the terminal shows, and in which order.
//!
//! Doubts and late work come first, each for all its submissions at once. Then come the requirements,
//! one submission at a time, since each needs its source to be read. Mistakes come last.

use std::collections::BTreeMap;

use crate::results::Results;
use crate::score::{Item, Member};

/// It names things by their ids, so it can be shown again whatever has been decided or regraded.
#[derive(Clone, PartialEq)]
pub struct Screen {
    items: Vec<String>,
    submissions: Vec<String>,
    /// It has the requirements of one exercise of one submission.
    pub is_reading: bool,
    /// Its score is final whether or not anyone answers.
    pub is_optional: bool,
}

/// One item of a screen, with the members that the screen is about.
pub struct Question<'a> {
    pub item: &'a Item,
    pub members: Vec<&'a Member>,
}

impl Screen {
    /// There are none when what it was about is gone.
    pub fn questions<'a>(&self, items: &'a [Item], results: &Results) -> Vec<Question<'a>> {
        let mut questions = Vec::new();
        for item in items
            .iter()
            .filter(|item| self.items.contains(&item.id.current))
        {
            let mut members = Vec::from_iter(&item.members);
            members.retain(|one| {
                self.submissions
                    .contains(&results.submissions[one.submission].id)
            });
            if !members.is_empty() {
                questions.push(Question { item, members });
            }
        }
        questions
    }
}

/// The screens for what is undecided. With `is_all`, each mistake has one.
pub fn open(items: &[Item], results: &Results, is_all: bool) -> Vec<Screen> {
    let id_of = |member: &Member| results.submissions[member.submission].id.clone();
    let mut screens = Vec::new();
    let mut readings = BTreeMap::new();
    for item in items
        .iter()
        .filter(|item| item.is_open() && (is_all || item.is_offered(results)))
    {
        if !needs_reading(item, results) {
            screens.push(Screen {
                items: vec![item.id.current.clone()],
                submissions: item.to_decide().into_iter().map(id_of).collect(),
                is_reading: false,
                is_optional: item.is_optional(results),
            });
            continue;
        }
        for member in item.to_decide() {
            let reading = readings
                .entry((member.submission, item.exercise()))
                .or_insert(Screen {
                    items: Vec::new(),
                    submissions: vec![id_of(member)],
                    is_reading: true,
                    is_optional: false,
                });
            reading.items.push(item.id.current.clone());
        }
    }
    screens.extend(readings.into_values());
    screens.sort_by_key(|screen| screen.is_optional);
    screens
}

fn needs_reading(item: &Item, results: &Results) -> bool {
    item.members[0].requirement(results).is_some() && !item.is_optional(results)
}
