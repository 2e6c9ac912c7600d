//! Formats that do not fit their values, a wrong precision, and `scanf` without its `&`.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::changes::offers::Offers;
use crate::changes::specifiers::{Format, letters_for};
use crate::syntax::{Base, Code, Grammar, Node, Role, Variable, insert, replace};

pub fn offer(code: &Code, solutions: &[Code], offers: &mut Offers) {
    let texts = code.all(Role::Text);
    let formats: Vec<Format> = texts.iter().copied().filter_map(Format::of).collect();
    for format in &formats {
        fit_letters(format, offers);
        if format.is_input {
            take_addresses(format, offers);
            skip_spaces(format, offers);
        } else {
            even_out(format, offers);
        }
    }
    let theirs = solutions.iter().flat_map(|it| it.all(Role::Text));
    let mut wanted: BTreeSet<String> = theirs
        .flat_map(precisions)
        .map(|(_, it)| it.to_owned())
        .collect();
    for call in solutions.iter().flat_map(|it| it.all(Role::Call)) {
        if let ("round", [_, digits]) = (call.called(), &call.arguments()[..])
            && digits.is(Role::Number)
        {
            wanted.insert(format!(".{}", digits.text()));
        }
    }
    if code.is_python() {
        format_values(code, solutions, &wanted, offers);
    }
    for precision in wanted.iter().map(String::as_str).chain([".2"]) {
        let cost = if wanted.contains(precision) { 2 } else { 6 };
        let mut everywhere = Vec::new();
        for &literal in &texts {
            let (mut all, places) = (literal.text().to_owned(), precisions(literal));
            for &(start, old) in places.iter().rev() {
                let mut one = literal.text().to_owned();
                one.replace_range(start..start + old.len(), precision);
                all.replace_range(start..start + old.len(), precision);
                offers.token(
                    cost + u8::from(places.len() > 1),
                    vec![literal.becomes(one)],
                );
            }
            offers.token(cost, vec![literal.becomes(&all)]);
            everywhere.push(literal.becomes(all));
        }
        offers.token(cost, everywhere);
    }
}

/// The precision of each real number in a format, such as `.2` or nothing, with its offset.
fn precisions(literal: Node<'_>) -> Vec<(usize, &str)> {
    let text = literal.text();
    let mut found = Vec::new();
    if let Some(format) = Format::of(literal) {
        for specifier in format.specifiers.iter().filter(|_| !format.is_input) {
            if text[specifier.letters.clone()].ends_with('f') {
                found.push((
                    specifier.precision.start,
                    &text[specifier.precision.clone()],
                ));
            }
        }
        return found;
    }
    // Python's and Rust's `{x:.2f}`.
    for (colon, _) in text.match_indices(':') {
        let is_width = |it: char| it.is_ascii_digit() || "<>^+,".contains(it);
        let rest = text[colon + 1..].trim_start_matches(is_width);
        let digits = rest.bytes().skip(1).take_while(u8::is_ascii_digit).count();
        let is_in_braces = text[..colon].rfind('{') > text[..colon].rfind('}');
        if rest.starts_with('.') && digits > 0 && is_in_braces {
            found.push((text.len() - rest.len(), &rest[..=digits]));
        }
    }
    found
}

/// Where a value in an f-string has its format, such as `:.2f`, or would have one.
fn format_of(value: Node) -> Option<Range<usize>> {
    let braces = value.parent();
    if !value.is_interpolated() || !braces.text().ends_with('}') {
        return None;
    }
    let end = braces.end() - 1;
    Some(braces.child("format_specifier").map_or(end, Node::start)..end)
}

/// Gives the values in f-strings a solution's format, or none, and gives a string its missing `f`.
fn format_values(
    code: &Code,
    solutions: &[Code],
    precisions: &BTreeSet<String>,
    offers: &mut Offers,
) {
    let theirs = solutions.iter().flat_map(Code::nodes);
    let theirs = theirs.filter_map(|it| Some(&it.code.text[format_of(it)?]));
    let is_fixed = |it: &&str| !it.is_empty() && !it.contains('{');
    let mut wanted: BTreeSet<String> = theirs.filter(is_fixed).map(str::to_owned).collect();
    wanted.extend(precisions.iter().map(|it| format!(":{it}f")));
    for (value, place) in code.nodes().filter_map(|it| Some((it, format_of(it)?))) {
        let (braces, found) = (value.parent(), value.value_type());
        let is_right = wanted.contains(&code.text[place.clone()]);
        let suits = |it: &&String| found.may_be_number() || !it.contains(['.', 'd', ',']);
        for format in wanted.iter().filter(suits).take(4) {
            let is_likely = !is_right && (!place.is_empty() || found.is(Base::Real));
            let edits = vec![replace(place.clone(), format)];
            offers.slip(braces, if is_likely { 2 } else { 5 }, edits);
        }
        if !is_right {
            offers.slip(braces, 5, vec![replace(place, "")]);
        }
    }
    for literal in code.all(Role::Text) {
        let text = literal.text();
        let is_plain = text.starts_with(['"', '\'']) && !literal.parent().is(Role::Access);
        let is_in_braces = |it: &&Variable| {
            ['}', ':']
                .iter()
                .any(|end| text.contains(&format!("{{{}{end}", it.name)))
        };
        if is_plain && text.contains('{') && literal.visible().iter().any(is_in_braces) {
            offers.slip(literal, 1, literal.surrounded("f", ""));
        }
    }
}

/// The letters that suit a value, if its type is known.
fn suitable_letters(value: Node, is_input: bool) -> Option<&'static str> {
    let code = value.code;
    let is_address = value.is(Role::Unary) && value.operator() == "&";
    let value = if is_address {
        value.last()?.bare()
    } else {
        value.bare()
    };
    let found = value.value_type();
    if found.is(Base::Text)
        || (found.base == Base::Character && found.depth == 1 && !value.is_arithmetic())
    {
        return Some("s");
    } else if found.depth > u8::from(is_input) {
        return None;
    }
    let mut letters = None;
    for variable in value
        .variables()
        .iter()
        .filter(|it| it.value_type.base == found.base)
    {
        let written = variable.written_type.map_or("", |id| code.node(id).text());
        let own = letters_for(written, code.grammar == Grammar::Java);
        if letters.is_none() || value.is_arithmetic() && own.map(str::len) > letters.map(str::len) {
            letters = Some(own?);
        }
    }
    letters.or(match found.base {
        Base::Real => Some("f"),
        Base::Whole if !value.is(Role::Call) => Some("d"),
        _ => None,
    })
}

fn fit_letters(format: &Format, offers: &mut Offers) {
    let literal = format.literal;
    let mut misfits = Vec::new();
    for (specifier, value) in format.pairs() {
        let written = &literal.text()[specifier.letters.clone()];
        let Some(wanted) = suitable_letters(value, format.is_input) else {
            continue;
        };
        let is_fine = match (written, wanted) {
            ("i", "d") | ("li", "ld") | ("lli", "lld") => true,
            ("f" | "lf" | "g" | "e", "f" | "lf") => !format.is_input || written == wanted,
            ("s", _) if !literal.code.grammar.is_c_family() => true,
            _ => written == wanted || written.starts_with('['),
        };
        if is_fine {
            continue;
        }
        let start = if wanted.ends_with('f') {
            specifier.letters.start
        } else {
            specifier.precision.start
        };
        let part = (start..specifier.letters.end, wanted);
        // A character is often printed as a number on purpose, and a number as a character.
        if !format.is_input && matches!((written, wanted), ("c", "d") | ("d", "c")) {
            offers.rewrite(literal, 4, format.with(&[part]));
            continue;
        }
        misfits.push(part);
        if written == "d" && wanted.ends_with('f') && !format.is_input {
            offers.slip(value, 3, value.surrounded("(int) (", ")"));
        }
    }
    offers.rewrite(literal, 1, format.with(&misfits));
    for part in misfits {
        offers.rewrite(literal, 4, format.with(&[part]));
    }
}

fn take_addresses(format: &Format, offers: &mut Offers) {
    for value in &format.values {
        if value.value_type().is_number() {
            offers.slip(*value, 1, value.surrounded("&", ""));
        } else if let Some(pointer) = value.last().filter(|_| value.operator() == "&")
            && pointer.value_type().depth > 0
        {
            offers.slip(*value, 3, pointer.in_place_of(*value));
        }
    }
}

/// What stands between the specifiers of `scanf` must be in the input, and `%c` takes a space.
fn skip_spaces(format: &Format, offers: &mut Offers) {
    let (literal, text) = (format.literal, format.literal.text());
    let mut plain = Vec::new();
    for specifier in &format.specifiers {
        let (range, letters) = (specifier.range.clone(), &text[specifier.letters.clone()]);
        plain.push(format!("%{letters}"));
        if letters.starts_with(['c', '[']) && !text[..range.start].ends_with(' ') {
            offers.rewrite(literal, 2, format.with(&[(range.start..range.start, " ")]));
        } else if letters == "s" {
            offers.rewrite(literal, 5, format.with(&[(range, " %[^\\n]")]));
        }
    }
    let bare = text.trim_matches('"').replace("\\n", "");
    if bare.replace(' ', "") != plain.concat() && !text.contains('*') {
        offers.rewrite(literal, 2, format!("\"{}\"", plain.join(" ")));
    } else if text.ends_with("\\n\"") || text.ends_with(" \"") {
        offers.rewrite(literal, 4, format!("\"{}\"", bare.trim_end()));
    }
}

/// A specifier without a value, a value without a specifier, or an address that is printed.
fn even_out(format: &Format, offers: &mut Offers) {
    let (literal, text) = (format.literal, format.literal.text());
    for value in format
        .values
        .iter()
        .filter(|it| it.is(Role::Unary) && it.operator() == "&")
    {
        offers.slip(
            *value,
            1,
            vec![replace(value.start()..value.start() + 1, "")],
        );
    }
    if format.specifiers.len() > format.values.len() && literal.passed_to().is_some() {
        let end = format.values.last().unwrap_or(&literal).end();
        let letters = &text[format.specifiers[format.values.len()].letters.clone()];
        let base = match letters.chars().last() {
            Some('f' | 'g' | 'e') => Base::Real,
            Some('c' | 's') => Base::Character,
            _ => Base::Whole,
        };
        for variable in literal.visible().iter().filter(|it| !it.is_function()) {
            let found = variable.value_type;
            if found.base == base && found.depth == u8::from(letters == "s") {
                offers.token(2, vec![insert(end, format!(", {}", variable.name))]);
            }
        }
    }
    let is_uneven = format.specifiers.len() > format.values.len();
    for (index, specifier) in format.specifiers.iter().enumerate().take(6) {
        let (start, end) = (specifier.range.start, specifier.range.end);
        let range = match (text[end..].starts_with(' '), text[..start].ends_with(' ')) {
            (true, _) => start..end + 1,
            (false, true) => start - 1..end,
            _ => start..end,
        };
        let mut edits = vec![literal.becomes(format.with(&[(range, "")]))];
        if is_uneven {
            offers.token(2, edits);
        } else if literal.passed_to().is_some() && text.len() > end - start + 4 {
            let previous = index.checked_sub(1).map_or(literal, |it| format.values[it]);
            edits.push(replace(previous.end()..format.values[index].end(), ""));
            offers.token(6, edits);
        }
    }
}
