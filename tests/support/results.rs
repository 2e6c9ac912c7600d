//! Reading `results.json`.
//!
//! Indexing JSON gives null for a field that is not there, and a careless assertion passes on that.
//! So each function here fails the test when what it reads is missing or is of another type.

use serde_json::Value;

pub struct Results(pub Value);

impl Results {
    /// Every submission. There has to be one, so that a loop over them checks something.
    #[track_caller]
    pub fn submissions(&self) -> &[Value] {
        let submissions = list(&self.0["submissions"]);
        assert!(!submissions.is_empty(), "no submissions in {:#}", self.0);
        submissions
    }

    #[track_caller]
    pub fn ids(&self) -> Vec<&str> {
        each(&self.0["submissions"], "id")
    }

    /// The submission with exactly this id.
    #[track_caller]
    pub fn of(&self, id: &str) -> &Value {
        for submission in self.submissions() {
            if submission["id"] == id {
                return submission;
            }
        }
        panic!("no `{id}` among {:?}", self.ids());
    }
}

#[track_caller]
pub fn text(value: &Value) -> &str {
    let Some(text) = value.as_str() else {
        panic!("not a text: {value:#}");
    };
    text
}

#[track_caller]
pub fn list(value: &Value) -> &[Value] {
    let Some(members) = value.as_array() else {
        panic!("not a list: {value:#}");
    };
    members
}

/// A field that has to be there, though it may be null.
#[track_caller]
fn field<'a>(object: &'a Value, name: &str) -> &'a Value {
    let Some(value) = object.get(name) else {
        panic!("no `{name}` in {object:#}");
    };
    value
}

/// The points of a submission or of an exercise.
#[track_caller]
pub fn points(scored: &Value) -> f64 {
    let Some(points) = scored["points"].as_f64() else {
        panic!("no points in {scored:#}");
    };
    points
}

/// A text field of each member of a list.
#[track_caller]
pub fn each<'a>(members: &'a Value, name: &str) -> Vec<&'a str> {
    let mut texts = Vec::new();
    for member in list(members) {
        texts.push(text(field(member, name)));
    }
    texts
}

/// An exercise in a line: its status, its points, the checks that were charged, and whether it
/// needs review. An example is `errors 5 [inShuffle] review`.
#[track_caller]
pub fn brief(exercise: &Value) -> String {
    let status = text(&exercise["status"]);
    let points = field(exercise, "points");
    let mut checks = each(&exercise["errors"], "check");
    checks.sort();
    let review = match field(exercise, "needs_review") {
        Value::Bool(true) => " review",
        Value::Bool(false) => "",
        other => panic!("`needs_review` is {other}"),
    };
    format!("{status} {points} [{}]{review}", checks.join(", "))
}

/// The [`brief`] of each exercise of a submission.
#[track_caller]
pub fn briefs(submission: &Value) -> Vec<String> {
    list(&submission["exercises"]).iter().map(brief).collect()
}

/// The first error of the first exercise that has one.
#[track_caller]
pub fn first_error(submission: &Value) -> &Value {
    for exercise in list(&submission["exercises"]) {
        if let Some(error) = list(&exercise["errors"]).first() {
            return error;
        }
    }
    panic!("no error in {submission:#}");
}

/// A submission's students, as `Ada Example 4021; Bob Sample -`. A dash stands for a null id.
#[track_caller]
pub fn students(submission: &Value) -> String {
    let mut students = Vec::new();
    for student in list(&submission["students"]) {
        let id = match field(student, "id") {
            Value::Null => "-",
            id => text(id),
        };
        students.push(format!("{} {id}", text(&student["name"])));
    }
    students.join("; ")
}

#[track_caller]
pub fn assert_has(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(!part.is_empty(), "every text has the empty text in it");
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

/// Checks that a part is not in a text, which may not be empty or a missing field.
#[track_caller]
pub fn assert_lacks(text: impl ToString, part: &str) {
    let text = text.to_string();
    assert!(!text.is_empty() && text != "null", "there is no text");
    assert!(!text.contains(part), "`{part}` is in:\n{text}");
}
