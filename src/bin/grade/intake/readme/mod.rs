//! The pledge, names and student ids in a README, as students really type them.
//!
//! `prose` cuts the text into sentences. `headings` and `credit` take out what is about other
//! things and other people. `sentence` finds what looks like a name or an id, `select` keeps those
//! that are likely to be the team's, and `pair` gives each id to a name. `listing` tells the names in
//! a list from those in prose.

mod credit;
mod headings;
mod listing;
mod pair;
mod prose;
mod select;
mod sentence;

use self::sentence::Item;
use super::names::{Name, same_student};
use crate::results::{Sign, Student};

/// The team is named long before this, and the rest need not be read.
const MAX_SENTENCES: usize = 400;

pub struct Readme {
    pub has_pledge: bool,
    pub students: Vec<Student>,
}

/// `vocabulary` has the assignment's own words, such as `shuffler`, which name nobody.
pub fn parse(text: &str, vocabulary: &[String]) -> Readme {
    let has_pledge = prose::has_pledge(&prose::without_distractions(text));
    let text = prose::without_distractions(&headings::without_headings(text));
    let mut sentences = Vec::new();
    let lines = text.lines().enumerate();
    let all = lines.flat_map(|(line, text)| prose::sentences(text).map(move |text| (line, text)));
    for (line, text) in all.take(MAX_SENTENCES) {
        if let Some(mut sentence) = credit::read_without_credits(text, vocabulary) {
            sentence.line = line;
            sentences.push(sentence);
        }
    }
    let mentions = select::team_mentions(&sentences);
    let mut students = without_results(without_repeats(pair::students(&mentions)));
    let in_prose = listing::in_prose(&sentences, &mentions);
    for student in &mut students {
        let is_theirs = |item: &&Item| match item {
            Item::Name(name) => Name::new(name).is(&Name::new(&student.name)),
            Item::Id(id) => student.name.is_empty() && student.id.as_ref() == Some(id),
        };
        if in_prose.iter().any(is_theirs) {
            student.evidence.push(Sign::Prose);
        }
    }
    Readme {
        has_pledge,
        students,
    }
}

/// `Total 8381330` is like `Jun 2034`. Ids of one class are about equally long, so a number with no
/// full name is someone's only if it is like those that have one.
fn without_results(mut students: Vec<Student>) -> Vec<Student> {
    let digits = |student: &Student| Some(student.id.as_ref()?.matches(char::is_numeric).count());
    let is_named = |student: &Student| {
        Item::Name(student.name.clone()).is_full_name() && !student.name.is_empty()
    };
    let usual: Vec<usize> = students
        .iter()
        .filter(|one| is_named(one))
        .filter_map(digits)
        .collect();
    students.retain(|student| match digits(student) {
        Some(own) if !is_named(student) && !usual.is_empty() => {
            usual.iter().any(|length| length.abs_diff(own) <= 1)
        }
        _ => true,
    });
    students
}

/// A student may sign the pledge, and be listed again with an id.
fn without_repeats(students: Vec<Student>) -> Vec<Student> {
    let mut distinct: Vec<Student> = Vec::new();
    for student in students {
        let name = Name::new(&student.name);
        let is_same =
            |known: &Student| same_student(known, &student) && Name::new(&known.name).is(&name);
        match distinct.iter().position(is_same) {
            Some(index) if distinct[index].id.is_none() => distinct[index].id = student.id,
            Some(_) => {}
            None => distinct.push(student),
        }
    }
    distinct
}

#[cfg(test)]
mod tests {
    use super::*;

    fn team(names: &str) -> String {
        let readme = parse(&format!("We pledge our honor.\n{names}\n"), &[]);
        let labels: Vec<String> = readme.students.iter().map(Student::label).collect();
        labels.join("; ")
    }

    #[test]
    fn a_team_is_read_however_it_is_laid_out() {
        let forms = [
            "Ada Example, 4021\nBob Sample, 4022",
            "Ada Example\n4021\n\nBob Sample\n4022",
            "Ada Example\t4021\nBob Sample\t4022\n",
            "Ada Example (ID: 4021) & Bob Sample (ID: 4022)",
            "4021 Ada Example\n4022 Bob Sample",
            "Names: Ada Example and Bob Sample\nStudent IDs: 4021 and 4022",
            "1. Example, Ada - 4021\n2. Sample, Bob - 4022",
            "* **Ada Example** (#4021)\n* **Bob Sample** (#4022)",
            "Ada Example Student ID 4021\nBob Sample Student ID 4022",
            "Signed, Ada Example 4021 <ada@example.edu>, Bob Sample 4022 <bob77123@example.edu>",
            "My name is Ada Example and my id is 4021. \
             My partner is Bob Sample, student number 4022.",
            "CS 112, Fall 2026\nHomework #2, due 9/24/2026\n\
             Ada Example 4021\nBob Sample 4022\nSeptember 24, 2026",
            "Ada Example 4021\nBob Sample 4022\n\nKnown Bugs\n\
             We tested 1000 shuffles, and Pig gives 8381330 or so.\nThanks to Cy Other 4023.",
            "Ada Example\nBob Sample\n\nTeam:\nAda Example 4021\nBob Sample 4022",
        ];
        for form in forms {
            assert_eq!(
                team(form),
                "Ada Example (4021); Bob Sample (4022)",
                "{form}"
            );
        }
    }

    #[test]
    fn a_missing_id_is_not_taken_from_the_partner() {
        assert_eq!(
            team("Ada Example 4021\nBob Sample"),
            "Ada Example (4021); Bob Sample"
        );
        assert_eq!(
            team("Ada Example\nBob Sample 4022"),
            "Ada Example; Bob Sample (4022)"
        );
        assert_eq!(team("Ada Example\nBob Sample"), "Ada Example; Bob Sample");
    }

    #[test]
    fn names_come_in_many_shapes() {
        let forms = [
            ("Zoe\u{308} Invente\u{301}e", "Zoë Inventée"),
            (
                "José de la Muestra S0012345",
                "José de la Muestra (S0012345)",
            ),
            ("Mary-Jo O'Made 004022", "Mary-Jo O'Made (004022)"),
            ("Will Student 4021", "Will Student (4021)"),
            ("May B. Test 4022", "May B. Test (4022)"),
            ("王示例 4021", "王示例 (4021)"),
            ("ada example 4022", "ada example (4022)"),
        ];
        for (form, student) in forms {
            assert_eq!(team(form), student);
        }
    }

    #[test]
    fn a_name_may_look_like_a_date_or_a_title() {
        let forms = [
            ("Li Jun 2031", "Li Jun (2031)"),
            ("Li Jun 2026", "Li Jun (2026)"),
            ("Jun 2034", "Jun (2034)"),
            ("Cy Winter 2040", "Cy Winter (2040)"),
            ("MINH TA 4023", "MINH TA (4023)"),
            ("MINH TA\n4023", "MINH TA (4023)"),
            ("TA MINH 4023", "TA MINH (4023)"),
            ("Cy Tutor, 4023", "Cy Tutor (4023)"),
        ];
        for (form, student) in forms {
            let found = team(&format!("Ada Example 4021\n{form}"));
            assert_eq!(found, format!("Ada Example (4021); {student}"));
        }
    }

    #[test]
    fn dates_and_credits_name_no_partner() {
        let lines = [
            "May 2026",
            "Due May 2031",
            "Updated June 2026",
            "3 Jun 2034",
            "September 2031",
            "Winter 2026",
            "Class of 2031",
            "TA: Cy Other 4023",
            "TA - Cy Other 4023",
            "TAs: Cy Other 4023, Di Fake 4025",
            "Jane Smith, Professor",
            "Cy Other 4023 helped us.",
            "Cy Other 4023 ... helped us",
            "Cy Other 4023, who sits next to us, helped us.",
            "Cy Other (4023), a friend from the other section, also helped us with Pig.",
            "Cy Other 4023 explained recursion to us.",
            "Cy Other (4023), our TA, helped us.",
            "Thanks to Cy Other 4023, Di Fake 4025 and Dr. Smith.",
            "We discussed it with Cy Other (4023) and Di Fake (4025).",
            "Lines 1000 to 1020 are adapted from the textbook.",
        ];
        for line in lines {
            let found = team(&format!("Ada Example 4021\n{line}"));
            assert_eq!(found, "Ada Example (4021)", "{line}");
        }
    }

    #[test]
    fn results_and_headings_name_no_partner() {
        let vocabulary = ["pig".to_owned(), "turn".to_owned()];
        let lines = [
            "Pig gives 8381330",
            "pig gives 8381",
            "It prints 4022.",
            "the output is 8381",
            "Result: 8381330",
            "Expected Output: 8381330",
            "Pig Turn 8381330",
            "NOTES FOR USERS:",
            "PROJECT TITLE: Perfect Shuffle",
            "## Getting Started",
            "Design Decisions\nWe kept it simple and short.",
            "How to run:\nJust Click Run\nThen wait for the window.",
        ];
        for line in lines {
            for text in [
                format!("Ada Example 4021\n{line}"),
                format!("{line}\nAda Example 4021"),
            ] {
                let students = parse(&text, &vocabulary).students;
                let labels: Vec<String> = students.iter().map(Student::label).collect();
                assert_eq!(labels, ["Ada Example (4021)"], "{text}");
            }
        }
    }

    #[test]
    fn a_templates_headings_leave_only_its_authors() {
        let readme = "NAME OF THE PROJECT: Homework 2\nWHAT IT IS FOR: Fractions\n\
            HOW TO RUN THIS PROJECT:\nAUTHORS: Bea Example 4101, Jay Sample 4102\nNOTES FOR USERS:";
        assert_eq!(team(readme), "Bea Example (4101); Jay Sample (4102)");
        assert_eq!(
            team("Project by: Bea Example\nJay Sample"),
            "Bea Example; Jay Sample"
        );
        assert_eq!(team("Notes: Bea Example 4101"), "Bea Example (4101)");
        assert_eq!(
            team("Bea Example 4101 and Jay Sample 4102 helped each other."),
            "Bea Example (4101); Jay Sample (4102)"
        );
    }

    #[test]
    fn a_team_may_share_its_line_with_a_credit() {
        let forms = [
            "Cy Mock 4024 and Di Fake 4025, Professor Smith",
            "Cy Mock 4024 and Di Fake 4025 Professor Jane Smith",
            "Prof. Jane Smith, Cy Mock 4024, Di Fake 4025",
            "Cy Mock, 4024, Di Fake, 4025, Jane Smith (instructor)",
            "Cy Mock 4024 (with help from Ed Other 4026), Di Fake 4025",
            "Cy Mock 4024, Di Fake 4025, Special thanks to Ed Other 4026, Flo Other 4027",
            "Cy Mock 4024, Di Fake 4025, the tutor helped us",
            "Thanks, Cy Mock 4024 and Di Fake 4025",
        ];
        for form in forms {
            assert_eq!(team(form), "Cy Mock (4024); Di Fake (4025)", "{form}");
        }
    }

    #[test]
    fn the_assignments_own_words_name_nobody() {
        let readme = parse("Team:\nPig Game", &["pig".to_owned(), "game".to_owned()]);
        assert!(readme.students.is_empty());
        assert_eq!(parse("Team:\nPig Game", &[]).students.len(), 1);
    }

    #[test]
    fn a_heading_alone_is_no_pledge() {
        assert!(parse("On our honor, this is our own work.", &[]).has_pledge);
        assert!(parse("Honor Code kept.", &[]).has_pledge);
        assert!(!parse("Honor pledge:\nAda Example 4021", &[]).has_pledge);
        assert!(!parse("## Pledge: TODO", &[]).has_pledge);
    }

    #[test]
    fn a_name_among_other_words_is_weaker_than_one_in_a_list() {
        let in_prose = |text: &str| {
            let mut students = parse(text, &[]).students;
            assert_eq!(students.len(), 2, "{text}");
            students.retain(|student| student.evidence.contains(&Sign::Prose));
            Vec::from_iter(students.into_iter().flat_map(|student| student.id))
        };
        let doubtful = [
            "My partner Bob Sample (4022) stopped answering, so the work is mine.",
            "Former partner: Bob Sample, 4022",
            "Former Partner Bob Sample 4022",
            "Bob Sample 4022 (dropped the course)",
            "Partner: Bob Sample 4022. He was away all week.",
            "Took no part in this:\nBob Sample 4022",
            "Sources: Bob Sample 4022",
            "My partner Bob Sample (4022)\nstopped answering, so the work is mine.",
            "## Took no part\nBob Sample, 4022",
            "Bob Sample, 4022\n(dropped the course)",
            "I pledge that this is my own work, since Bob Sample (4022) left.",
        ];
        for line in doubtful {
            assert_eq!(
                in_prose(&format!("Ada Example 4021\n{line}")),
                ["4022"],
                "{line}"
            );
        }
        let lists = [
            "Partner A: Ada Example 4021\nPartner B: Bob Sample 4022\nWe had a lot of fun.",
            "We did all of this ourselves:\nExample, Ada - 4021\nSample, Bob - 4022",
            "We pledge that we were honest. Ada Example 4021, Bob Sample 4022",
            "We, Ada Example (4021) and Bob Sample (4022), pledge that we kept the Honor Code.",
            "I am Ada Example, 4021. My partner is Bob Sample, student number 4022.",
            "Nombre: Ada Example 4021\nNombre: Bob Sample 4022",
        ];
        for text in lists {
            assert_eq!(in_prose(text), [""; 0], "{text}");
        }
    }
}
