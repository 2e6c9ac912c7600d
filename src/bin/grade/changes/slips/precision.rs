//! A number that is printed with the wrong digits, and the formats in Python's f-strings.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::changes::cost::{CLASSIC, COMMON, POSSIBLE, doubt_if};
use crate::changes::offers::Offers;
use crate::changes::specifiers::Format;
use crate::syntax::{Base, Code, Node, Role, Variable, replace};

/// How many of the solutions' formats are tried on one value.
const MOST_FORMATS: usize = 4;

pub fn offer(code: &Code, solutions: &[Code], offers: &mut Offers) {
    let wanted = wanted_precisions(solutions);
    if code.is_python() {
        reformat_values(code, solutions, &wanted, offers);
        add_missing_f(code, offers);
    }
    for precision in &wanted {
        set_precision(code, precision, COMMON, offers);
    }
    // Two places and none are the commonest demands of all.
    for precision in [".2", ".0"] {
        set_precision(code, precision, POSSIBLE, offers);
    }
}

/// Those that the solutions print or round to, such as `.2`.
fn wanted_precisions(solutions: &[Code]) -> BTreeSet<String> {
    let mut wanted = BTreeSet::new();
    for node in solutions.iter().flat_map(Code::nodes) {
        if node.is(Role::Text) {
            wanted.extend(
                precisions(node)
                    .into_iter()
                    .map(|place| node.text()[place].to_owned()),
            );
        } else if let ("round", [_, digits]) = (node.called(), &node.arguments()[..])
            && digits.is(Role::Number)
        {
            wanted.insert(format!(".{}", digits.text()));
        }
    }
    wanted
}

/// `"%f"` → `"%.2f"`: in each place, in each string, and in the whole file.
fn set_precision(code: &Code, precision: &str, cost: u8, offers: &mut Offers) {
    let mut everywhere = Vec::new();
    for literal in code.all(Role::Text) {
        let places = precisions(literal);
        let mut all = literal.text().to_owned();
        for place in places.iter().rev() {
            let mut one = literal.text().to_owned();
            one.replace_range(place.clone(), precision);
            all.replace_range(place.clone(), precision);
            offers.token(
                cost + doubt_if(places.len() > 1),
                vec![literal.becomes(one)],
            );
        }
        offers.token(cost, vec![literal.becomes(&all)]);
        everywhere.push(literal.becomes(all));
    }
    offers.token(cost, everywhere);
}

/// Where in a format each real number has its precision, such as `.2`, or would have one.
fn precisions(literal: Node) -> Vec<Range<usize>> {
    let text = literal.text();
    let mut found = Vec::new();
    if let Some(format) = Format::of(literal) {
        for specifier in format.specifiers {
            if !format.is_input && text[specifier.letters].ends_with('f') {
                found.push(specifier.precision);
            }
        }
        return found;
    }
    // Python's and Rust's `{x:>8.2f}`.
    for (colon, _) in text.match_indices(':') {
        let is_of_width =
            |character: char| character.is_ascii_digit() || "<>^+,".contains(character);
        let rest = text[colon + 1..].trim_start_matches(is_of_width);
        let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let is_in_braces = text[..colon].rfind('{') > text[..colon].rfind('}');
        if rest.starts_with('.') && digits > 0 && is_in_braces {
            let dot = text.len() - rest.len();
            found.push(dot..dot + 1 + digits);
        }
    }
    found
}

/// Where a value in an f-string has its format, such as `:.2f`, or would have one.
fn place_of_format(value: Node) -> Option<Range<usize>> {
    let braces = value.parent();
    if !value.is_interpolated() || !braces.text().ends_with('}') {
        return None;
    }
    let end = braces.end() - 1;
    Some(braces.child("format_specifier").map_or(end, Node::start)..end)
}

/// `f"{x}"` → `f"{x:.2f}"` with a solution's format, or the other way round.
fn reformat_values(
    code: &Code,
    solutions: &[Code],
    precisions: &BTreeSet<String>,
    offers: &mut Offers,
) {
    let mut wanted =
        BTreeSet::from_iter(precisions.iter().map(|precision| format!(":{precision}f")));
    for solution in solutions {
        for place in solution.nodes().filter_map(place_of_format) {
            let format = &solution.text[place];
            // One with braces names a variable of the solution's.
            if !format.is_empty() && !format.contains('{') {
                wanted.insert(format.to_owned());
            }
        }
    }
    for value in code.nodes() {
        let Some(place) = place_of_format(value) else {
            continue;
        };
        let (braces, found) = (value.parent(), value.value_type());
        let is_right = wanted.contains(&code.text[place.clone()]);
        let looks_wrong = !is_right && (!place.is_empty() || found.is(Base::Real));
        let cost = if looks_wrong { COMMON } else { POSSIBLE };
        let suits = |format: &&String| found.may_be_number() || !format.contains(['.', 'd', ',']);
        for format in wanted.iter().filter(suits).take(MOST_FORMATS) {
            offers.slip(braces, cost, vec![replace(place.clone(), format)]);
        }
        if !is_right {
            offers.slip(braces, POSSIBLE, vec![replace(place, "")]);
        }
    }
}

/// `"Hi {name}"` → `f"Hi {name}"`
fn add_missing_f(code: &Code, offers: &mut Offers) {
    for literal in code.all(Role::Text) {
        let text = literal.text();
        // `"{name}".format(…)` needs none.
        let is_plain = text.starts_with(['"', '\'']) && !literal.parent().is(Role::Access);
        let is_in_braces = |variable: &&Variable| {
            let name = &variable.name;
            text.contains(&format!("{{{name}}}")) || text.contains(&format!("{{{name}:"))
        };
        if is_plain && text.contains('{') && literal.visible().iter().any(is_in_braces) {
            offers.slip(literal, CLASSIC, literal.surrounded("f", ""));
        }
    }
}
