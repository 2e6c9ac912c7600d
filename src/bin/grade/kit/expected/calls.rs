//! What each statement of a `.call` case has to do, from the records of the solution's run.
//!
//! Only results are taken from those records. A trace would show the solution's code.

use serde_json::{Value as Json, json};

use super::range;
use super::text::Text;
use crate::assignment::Compare;
use crate::judge::compare::calls::likeness::{self, Likeness};
use crate::judge::compare::calls::record::{self, Outcome, Step};
use crate::judge::compare::calls::value::{Content, Object, Value};

/// Values that the judge may take for one that is written otherwise, as it takes `True` for `1`.
const WORDS_WITH_A_TWIN: [&str; 2] = ["True", "False"];
const NUMBERS_WITH_A_TWIN: [&str; 6] = ["1", "0", "inf", "-inf", "Infinity", "-Infinity"];

pub fn statements(records: &str, compare: &Compare) -> Vec<Json> {
    let steps = record::steps(records);
    steps.iter().map(|step| statement(step, compare)).collect()
}

fn statement(step: &Step, compare: &Compare) -> Json {
    let mut statement = json!({
        "value": { "is_anything": true },
        "printed": printing(step, compare),
        "prints_its_answer": step.value().is_none() && !step.printed.is_empty(),
    });
    match &step.outcome {
        Outcome::Raised(exception) => statement["raised"] = json!(exception.name),
        Outcome::Exited(status) => statement["exited"] = json!(status),
        // A function that only changes state has no answer, whatever it returns.
        Outcome::Returned(value) if value.is_void && !step.may_print => {}
        Outcome::Returned(value) => {
            statement["value"] = rule_for_content(value, compare);
            statement["shown"] = json!(value.shown);
            statement["has_objects"] = json!(has_objects(value));
        }
        Outcome::Nothing | Outcome::Missing { .. } | Outcome::Invalid(_) => {}
    }
    statement
}

/// Extra printing is harmless, unless printing is the function's only way to answer.
fn printing(step: &Step, compare: &Compare) -> Text {
    let ends_well = matches!(step.outcome, Outcome::Nothing | Outcome::Returned(_));
    let silence_is_the_answer = step.may_print && step.value().is_none() && ends_well;
    if step.printed.is_empty() && !silence_is_the_answer {
        return Text::anything();
    }
    Text::whole(&step.printed, compare)
}

/// For a value inside another. The runners' `fits` reads it.
fn rule(value: &Value, compare: &Compare) -> Json {
    let mut rule = rule_for_content(value, compare);
    if value.is_void {
        rule["is_anything"] = json!(true);
    }
    rule
}

fn rule_for_content(value: &Value, compare: &Compare) -> Json {
    let rules = |items: &[Value]| Vec::from_iter(items.iter().map(|item| rule(item, compare)));
    match &value.content {
        Content::Word { word } => json!({ "kind": "word", "forms": forms(word, value, compare) }),
        Content::Number { number } => json!({
            "kind": "number",
            "forms": forms(number, value, compare),
            "range": range_of(number, value, compare),
            // Two whole numbers are never rounded, so the range is not for them.
            "is_whole": number.trim_start_matches('-').bytes().all(|byte| byte.is_ascii_digit()),
        }),
        Content::Text { text } => rule_for_string(text, compare),
        Content::Sequence { sequence, items } => {
            json!({ "kind": "sequence", "type": sequence, "items": rules(items) })
        }
        Content::Set { set } => json!({ "kind": "set", "items": rules(set) }),
        Content::Map { map } => {
            let pairs = Vec::from_iter(map.iter().map(|pair| rules(pair)));
            json!({ "kind": "map", "items": pairs })
        }
        Content::Object(object) => rule_for_object(object, compare),
    }
}

fn rule_for_string(text: &str, compare: &Compare) -> Json {
    // An output may leave out its final newline, but in a string that is a character like another.
    let ends_a_line = (!compare.ignore_spacing).then(|| text.ends_with('\n'));
    json!({ "kind": "text", "text": Text::whole(text, compare), "ends_a_line": ends_a_line })
}

fn rule_for_object(object: &Object, compare: &Compare) -> Json {
    let mut texts = Vec::new();
    for text in object.text.iter().chain(&object.printed) {
        texts.push(rule_for_string(text, compare));
    }
    let mut fields = Vec::new();
    for field in &object.fields {
        let is_single = matches!(
            field.value.content,
            Content::Number { .. } | Content::Text { .. } | Content::Word { .. }
        );
        fields.push(json!({
            "name": field.name.trim_start_matches('_'),
            "is_private": field.is_private,
            "is_storage": !is_single,
            "value": rule(&field.value, compare),
        }));
    }
    json!({ "kind": "object", "type": object.class, "texts": texts, "fields": fields })
}

/// The ways in which a harness may write a right word or number. `own` is the solution's.
fn forms<'a>(own: &'a str, expected: &Value, compare: &Compare) -> Vec<&'a str> {
    let mut forms = vec![own];
    for word in WORDS_WITH_A_TWIN {
        let twin = Content::Word { word: word.into() };
        if word != own && is_right(twin, expected, compare) {
            forms.push(word);
        }
    }
    for text in NUMBERS_WITH_A_TWIN {
        let number = text.to_owned();
        if text != own && is_right(Content::Number { number }, expected, compare) {
            forms.push(text);
        }
    }
    forms
}

fn range_of(own: &str, expected: &Value, compare: &Compare) -> Option<[f64; 2]> {
    range::around(own.parse().ok()?, |actual| {
        // With an exponent, the judge does not take it for a whole number.
        let number = format!("{actual:e}");
        is_right(Content::Number { number }, expected, compare)
    })
}

fn is_right(content: Content, expected: &Value, compare: &Compare) -> bool {
    let actual = Value {
        shown: String::new(),
        is_void: false,
        is_really_tiny: false,
        content,
    };
    // The judge takes anything at all for the `None` of a function that returns nothing else.
    !expected.is_void && likeness::of_values(compare, expected, &actual) == Likeness::Same
}

/// The grader may ask a person about an object that keeps its state in another way.
fn has_objects(value: &Value) -> bool {
    match &value.content {
        Content::Object(_) => true,
        Content::Sequence { items, .. } | Content::Set { set: items } => {
            items.iter().any(has_objects)
        }
        Content::Map { map } => map.iter().flatten().any(has_objects),
        Content::Number { .. } | Content::Text { .. } | Content::Word { .. } => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn statement_with(outcome: &str) -> Json {
        let records = format!("{{\"call\": \"f()\"}}\n{outcome}\n");
        statements(&records, &Compare::default()).remove(0)
    }

    #[test]
    fn an_answer_keeps_the_type_of_an_exception_and_not_the_solutions_lines() {
        let statement = statement_with(
            r#"{"raised": "KeyError", "bases": ["OwnBase"], "trace": "return table[key]"}"#,
        );
        assert_eq!(statement["raised"], "KeyError");
        assert!(!statement.to_string().contains("table"));
        assert!(!statement.to_string().contains("OwnBase"));
    }

    #[test]
    fn a_number_has_the_forms_and_the_range_that_the_judge_accepts() {
        let one = &statement_with(r#"{"returned": {"number": "1"}}"#)["value"];
        assert_eq!(one["forms"], json!(["1", "True"]));
        let zero = &statement_with(r#"{"returned": {"number": "0.0"}}"#)["value"];
        assert_eq!(zero["range"], json!([-1e-12, 1e-12]));
    }
}
