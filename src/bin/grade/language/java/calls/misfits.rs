//! Reads javac's first complaint about a case's calls, and finds what the student's class lacks.

use super::case_class::MISSING_MARK;
use crate::language::java::classes::Classes;
use crate::language::java::grammar::parse;
use crate::language::java::members::ClassBody;
use crate::language::messages::first_compiler_message;
use crate::model::JavaMisfit;
use crate::text::regex;

/// How alike two names have to be for one to be taken for a misspelling of the other, out of 1.
const LEAST_LIKENESS: f32 = 0.75;

/// `sources` are the texts of the student's files. `None` when the compiler said nothing.
pub fn misfit(compiler_output: &str, sources: &[String]) -> Option<JavaMisfit> {
    let complaint = Complaint::read(compiler_output);
    if complaint.summary.is_empty() {
        return None;
    }
    let declared = Declared::of(sources);
    let known = inaccessible(&complaint)
        .or_else(|| unknown_name(&complaint, &declared))
        .or_else(|| unknown_overload(&complaint, &declared))
        .or_else(|| wrong_type(&complaint, &declared));
    let message = complaint.summary;
    Some(known.unwrap_or(JavaMisfit::Other { message }))
}

/// One error, which javac prints as a summary, the line of code, a caret and some details.
struct Complaint {
    summary: String,
    before_caret: String,
    from_caret: String,
    details: String,
}

impl Complaint {
    fn read(output: &str) -> Self {
        let message = first_compiler_message(output);
        let lines: Vec<&str> = message.lines().collect();
        let line = |index: usize| lines.get(index).copied().unwrap_or_default();
        let summary = line(0)
            .split_once("error: ")
            .map_or(line(0), |(_, rest)| rest);
        let column = line(2).find('^').unwrap_or(0);
        let details = lines.get(3..).unwrap_or_default().join("\n");
        Self {
            summary: without_our_names(summary),
            before_caret: line(1).chars().take(column).collect(),
            from_caret: line(1).chars().skip(column).collect(),
            details: without_our_names(&details),
        }
    }

    /// What follows a label such as `symbol:` in the details.
    fn detail(&self, label: &str) -> Option<&str> {
        let mut lines = self.details.lines();
        lines.find_map(|line| Some(line.trim().strip_prefix(label)?.trim()))
    }

    /// The method whose result is at fault. The caret is at its parenthesis, or just after its end.
    fn method_at_caret(&self) -> Option<&str> {
        let before = self.before_caret.trim_end();
        if self.from_caret.starts_with('(') {
            return last_name(before);
        }
        name_before_open_parenthesis(before.strip_suffix(')')?)
    }
}

fn without_our_names(text: &str) -> String {
    let text = text.replace(MISSING_MARK, "");
    regex!(r"AnswerKeyCase\d+\.|\$\d+\$?")
        .replace_all(&text, "")
        .into_owned()
}

fn last_name(code: &str) -> Option<&str> {
    Some(regex!(r"(\w+)(<.*>)?\s*$").captures(code)?.get(1)?.as_str())
}

/// The method or class to which the end of some code is an argument.
fn name_before_open_parenthesis(code: &str) -> Option<&str> {
    let mut open = Vec::new();
    for token in regex!(r#""(\\.|[^"\\])*"|'(\\.|[^'\\])*'|[()]"#).find_iter(code) {
        if token.as_str() == "(" {
            open.push(token.start());
        } else if token.as_str() == ")" {
            open.pop();
        }
    }
    last_name(&code[..open.pop()?])
}

/// The student's top-level classes and their members.
struct Declared {
    classes: Vec<String>,
    members: Vec<DeclaredMember>,
}

struct DeclaredMember {
    class: String,
    name: String,
    signature: String,
}

impl Declared {
    fn of(sources: &[String]) -> Self {
        let mut classes = Vec::new();
        let mut members = Vec::new();
        for file in sources.iter().filter_map(|source| parse(source)) {
            for class in Classes::of(&file).top_level {
                classes.push(class.to_owned());
                let Some(body) = ClassBody::find(&file, class) else {
                    continue;
                };
                for member in body.members {
                    members.push(DeclaredMember {
                        class: class.to_owned(),
                        name: member.name,
                        signature: member.signature,
                    });
                }
            }
        }
        Self { classes, members }
    }

    fn named(&self, name: &str) -> Vec<&DeclaredMember> {
        self.members
            .iter()
            .filter(|member| member.name == name)
            .collect()
    }

    /// That a class has no such member, with those whose name is the nearest.
    fn lacks(&self, class: &str, member: &str) -> JavaMisfit {
        let class = class.split('<').next().unwrap_or(class);
        let name = member.split('(').next().unwrap_or(member);
        let mut rivals: Vec<&DeclaredMember> = self.members.iter().collect();
        rivals.retain(|rival| {
            rival.class == class
                && rival.signature.contains('(') == member.contains('(')
                && (rival.name == class) == (name == class)
        });
        let nearest = nearest(name, rivals.iter().map(|rival| rival.name.as_str()));
        rivals.retain(|rival| Some(rival.name.as_str()) == nearest);
        JavaMisfit::NoMember {
            class: class.to_owned(),
            member: tidy_signature(member),
            similar: rivals.iter().map(|rival| rival.signature.clone()).collect(),
        }
    }
}

fn nearest<'a>(wanted: &str, names: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    let mut best = None;
    let mut best_likeness = LEAST_LIKENESS;
    for name in names {
        let (one, other) = (wanted.to_lowercase(), name.to_lowercase());
        let likeness = similar::TextDiff::from_chars(&one, &other).ratio();
        if likeness >= best_likeness {
            best = Some(name);
            best_likeness = likeness;
        }
    }
    best
}

fn tidy_signature(signature: &str) -> String {
    signature
        .replace("no arguments", "")
        .replace("<null>", "null")
        .replace(',', ", ")
}

fn inaccessible(complaint: &Complaint) -> Option<JavaMisfit> {
    let not_static = regex!(r"^non-static (?:method|variable) (.+) cannot be referenced");
    if let Some(found) = not_static.captures(&complaint.summary) {
        let member = tidy_signature(&found[1]);
        return Some(JavaMisfit::NotStatic { member });
    }
    let reason = complaint.detail("reason:").unwrap_or(&complaint.summary);
    let found = regex!(r"^(.+) has private access in (\S+)").captures(reason)?;
    Some(JavaMisfit::Private {
        class: found[2].to_owned(),
        member: tidy_signature(&found[1]),
    })
}

fn unknown_name(complaint: &Complaint, declared: &Declared) -> Option<JavaMisfit> {
    let no_class = |class: &str, sought_in: Option<&str>| {
        let similar = nearest(class, declared.classes.iter().map(String::as_str));
        Some(JavaMisfit::NoClass {
            class: class.to_owned(),
            similar: similar.map(str::to_owned),
            sought_in: sought_in.map(str::to_owned),
        })
    };
    if let Some(found) = regex!(r"^package (\S+) does not exist").captures(&complaint.summary) {
        return no_class(&found[1], None);
    }
    let (kind, name) = complaint.detail("symbol:")?.split_once(' ')?;
    // It is `class Dog`, or `variable rex of type Dog`.
    let location = complaint.detail("location:").unwrap_or_default();
    let owner = location.rsplit(' ').next().unwrap_or_default();
    if !owner.is_empty() && !owner.starts_with("AnswerKey") && kind != "class" {
        // The `Dog` of `Dog.count()`. For a member of something, the caret is at the dot.
        let is_before_a_dot = complaint.from_caret.starts_with(&format!("{name}."));
        if is_before_a_dot && name.starts_with(char::is_uppercase) {
            return no_class(name, Some(owner));
        }
        return Some(declared.lacks(owner, name));
    }
    if kind == "class" || name.starts_with(char::is_uppercase) {
        return no_class(name, None);
    }
    None
}

fn unknown_overload(complaint: &Complaint, declared: &Declared) -> Option<JavaMisfit> {
    let only_one = regex!(r"^(?:method|constructor) (\S+) in \w+ (\S+) cannot be applied");
    if let Some(found) = only_one.captures(&complaint.summary) {
        let member = format!("{}({})", &found[1], complaint.detail("found:")?);
        return Some(declared.lacks(&found[2], &member));
    }
    let several = regex!(r"^no suitable (?:method|constructor) found for (.+)");
    let member = &several.captures(&complaint.summary)?[1];
    let class = &regex!(r"(?:method|constructor) (\w+)\.").captures(&complaint.details)?[1];
    if class.starts_with("AnswerKey") {
        return None;
    }
    Some(declared.lacks(class, member))
}

fn wrong_type(complaint: &Complaint, declared: &Declared) -> Option<JavaMisfit> {
    let unusable = regex!(r"^'?(\w+)'? (?:type not allowed here|cannot be dereferenced)");
    if let Some(found) = unusable.captures(&complaint.summary) {
        return Some(JavaMisfit::WrongResult {
            name: complaint.method_at_caret()?.to_owned(),
            found: found[1].to_owned(),
            needed: None,
        });
    }
    let conversion =
        regex!(r"^incompatible types: (?:possible lossy conversion from )?(\S+) .*\bto (\S+)$");
    let types = conversion.captures(&complaint.summary)?;
    let found = tidy_signature(&types[1]);
    let needed = tidy_signature(&types[2]);
    if let Some(name) = name_before_open_parenthesis(&complaint.before_caret) {
        let overloads = declared.named(name);
        if !overloads.is_empty() {
            return Some(JavaMisfit::WrongParameter {
                name: name.to_owned(),
                given: found,
                taken: needed,
                declared: overloads
                    .iter()
                    .map(|member| member.signature.clone())
                    .collect(),
            });
        }
    }
    if complaint.from_caret.starts_with('(') {
        return Some(JavaMisfit::WrongResult {
            name: complaint.method_at_caret()?.to_owned(),
            found,
            needed: Some(needed),
        });
    }
    if !declared.classes.contains(&found) {
        return None;
    }
    Some(JavaMisfit::NotASubtype {
        class: found,
        supertype: needed,
    })
}
