//! Formats that do not fit their values, and `scanf` without its `&`.

use std::ops::Range;

use crate::changes::cost::{CLASSIC, COMMON, LIKELY, PLAUSIBLE, POSSIBLE, UNLIKELY};
use crate::changes::offers::Offers;
use crate::changes::specifiers::{Format, letters_for};
use crate::syntax::{Base, Code, Node, Role, Type, insert, replace};

/// Of a format's specifiers, only this many are tried without.
const MOST_DROPPED: usize = 6;

pub fn offer(code: &Code, offers: &mut Offers) {
    for format in &Format::all(code) {
        fit_letters(format, offers);
        if format.is_input {
            take_addresses(format, offers);
            skip_spaces(format, offers);
        } else {
            drop_addresses(format, offers);
            add_value(format, offers);
            drop_specifiers(format, offers);
        }
    }
}

fn is_address(value: Node) -> bool {
    value.is(Role::Unary) && value.operator() == "&"
}

/// The letters that suit a value, if its type is known.
fn suitable_letters(value: Node, is_input: bool) -> Option<&'static str> {
    let code = value.code;
    let value = if is_address(value) {
        value.last()?
    } else {
        value
    }
    .bare();
    let found = value.value_type();
    let is_c_string = found.base == Base::Character && found.depth == 1 && !value.is_arithmetic();
    if found.is(Base::Text) || is_c_string {
        return Some("s");
    }
    // `scanf` can be given a pointer in place of an address.
    if found.depth > u8::from(is_input) {
        return None;
    }
    // In arithmetic the widest variable decides, and it has the most letters.
    let mut letters = None;
    for variable in value.variables() {
        let own = letters_for(variable.written_type_in(code), code.grammar);
        let is_wider = value.is_arithmetic() && own.map(str::len) > letters.map(str::len);
        if variable.value_type.base == found.base && (letters.is_none() || is_wider) {
            letters = Some(own?);
        }
    }
    letters.or(match found.base {
        Base::Real => Some("f"),
        Base::Whole if !value.is(Role::Call) => Some("d"),
        _ => None,
    })
}

fn will_do(written: &str, wanted: &str, format: &Format) -> bool {
    match (written, wanted) {
        ("i", "d") | ("li", "ld") | ("lli", "lld") => true,
        ("f" | "lf" | "g" | "e", "f" | "lf") => !format.is_input || written == wanted,
        ("s", _) if !format.literal.code.grammar.is_c_family() => true,
        _ => written == wanted || written.starts_with('['),
    }
}

/// `printf("%d", mean)` → `printf("%f", mean)`, or → `printf("%d", (int) (mean))`
fn fit_letters(format: &Format, offers: &mut Offers) {
    let literal = format.literal;
    let mut misfits = Vec::new();
    for (specifier, value) in format.pairs() {
        let written = &literal.text()[specifier.letters.clone()];
        let wanted = suitable_letters(value, format.is_input);
        let Some(wanted) = wanted.filter(|wanted| !will_do(written, wanted, format)) else {
            continue;
        };
        let is_real = wanted.ends_with('f');
        let replaced = if is_real {
            &specifier.letters
        } else {
            &specifier.precision
        };
        let part = (replaced.start..specifier.letters.end, wanted);
        // A character is often printed as a number on purpose, and a number as a character.
        if !format.is_input && matches!((written, wanted), ("c", "d") | ("d", "c")) {
            offers.rewrite(literal, PLAUSIBLE, format.with(&[part]));
            continue;
        }
        misfits.push(part);
        if written == "d" && is_real && !format.is_input {
            offers.slip(value, LIKELY, value.surrounded("(int) (", ")"));
        }
    }
    offers.rewrite(literal, CLASSIC, format.with(&misfits));
    for part in misfits {
        offers.rewrite(literal, PLAUSIBLE, format.with(&[part]));
    }
}

/// `scanf("%d", n)` → `scanf("%d", &n)`, and `scanf("%s", &name)` → `scanf("%s", name)`.
fn take_addresses(format: &Format, offers: &mut Offers) {
    for &value in &format.values {
        if value.value_type().is_number() {
            offers.slip(value, CLASSIC, value.surrounded("&", ""));
        } else if let Some(pointer) = value.last().filter(|_| value.operator() == "&")
            && pointer.value_type().depth > 0
        {
            offers.slip(value, LIKELY, pointer.in_place_of(value));
        }
    }
}

/// `"%c"` → `" %c"`, `"%s"` → `" %[^\n]"`, and `"%d,%d\n"` → `"%d %d"`. What stands between the
/// specifiers of `scanf` must be in the input, and `%c` would take a space.
fn skip_spaces(format: &Format, offers: &mut Offers) {
    let (literal, text) = (format.literal, format.literal.text());
    let mut plain = Vec::new();
    for specifier in &format.specifiers {
        let (range, letters) = (specifier.range.clone(), &text[specifier.letters.clone()]);
        plain.push(format!("%{letters}"));
        if letters.starts_with(['c', '[']) && !text[..range.start].ends_with(' ') {
            offers.rewrite(
                literal,
                COMMON,
                format.with(&[(range.start..range.start, " ")]),
            );
        } else if letters == "s" {
            offers.rewrite(literal, POSSIBLE, format.with(&[(range, " %[^\\n]")]));
        }
    }
    let bare = text.trim_matches('"').replace("\\n", "");
    if bare.replace(' ', "") != plain.concat() && !text.contains('*') {
        offers.rewrite(literal, COMMON, format!("\"{}\"", plain.join(" ")));
    } else if text.ends_with("\\n\"") || text.ends_with(" \"") {
        offers.rewrite(literal, PLAUSIBLE, format!("\"{}\"", bare.trim_end()));
    }
}

/// `printf("%d", &n)` → `printf("%d", n)`
fn drop_addresses(format: &Format, offers: &mut Offers) {
    for &value in format.values.iter().filter(|value| is_address(**value)) {
        offers.slip(
            value,
            CLASSIC,
            vec![replace(value.start()..value.start() + 1, "")],
        );
    }
}

/// `printf("%d")` → `printf("%d", n)`
fn add_value(format: &Format, offers: &mut Offers) {
    let literal = format.literal;
    let unserved = format.specifiers.get(format.values.len());
    let Some(specifier) = unserved.filter(|_| literal.passed_to().is_some()) else {
        return;
    };
    let letters = &literal.text()[specifier.letters.clone()];
    let base = match letters.chars().last() {
        Some('f' | 'g' | 'e') => Base::Real,
        Some('c' | 's') => Base::Character,
        _ => Base::Whole,
    };
    let wanted = Type {
        base,
        depth: u8::from(letters == "s"),
    };
    let end = format.values.last().unwrap_or(&literal).end();
    for variable in literal.visible() {
        if !variable.is_function() && variable.value_type == wanted {
            offers.token(COMMON, vec![insert(end, format!(", {}", variable.name))]);
        }
    }
}

/// `printf("%d %d", n)` → `printf("%d", n)`, and `printf("%d %d", i, n)` → `printf("%d", n)`.
fn drop_specifiers(format: &Format, offers: &mut Offers) {
    let (literal, text) = (format.literal, format.literal.text());
    for (index, specifier) in format.specifiers.iter().enumerate().take(MOST_DROPPED) {
        let Range { start, end } = specifier.range;
        let with_a_space = match (text[end..].starts_with(' '), text[..start].ends_with(' ')) {
            (true, _) => start..end + 1,
            (false, true) => start - 1..end,
            _ => start..end,
        };
        let mut edits = vec![literal.becomes(format.with(&[(with_a_space, "")]))];
        let prints_more = text.len() - (end - start) > r#""\n""#.len();
        if format.specifiers.len() > format.values.len() {
            offers.token(COMMON, edits);
        } else if literal.passed_to().is_some() && prints_more {
            let previous = if index == 0 {
                literal
            } else {
                format.values[index - 1]
            };
            edits.push(replace(previous.end()..format.values[index].end(), ""));
            offers.token(UNLIKELY, edits);
        }
    }
}
