//! Rules and other requirements in words: what is asked, and what was found in the code.

use super::audience::Audience;
use crate::model::{Location, Points, WarningKind};
use crate::results::{Concern, Requirement, Status};
use crate::rules::{Demand, Uncertainty, Verdict};
use crate::text::count;

/// What is asked. It is the same for everyone whom one review item is about.
pub fn text(concern: &Concern) -> String {
    match concern {
        Concern::Unchecked(text) | Concern::Withdrawn(text) => text.clone(),
        Concern::Rule { rule, .. } => match &rule.within {
            Some(function) => {
                let demand = demand(&rule.demand);
                format!(
                    "{} in `{function}` or in its helpers.",
                    demand.trim_end_matches('.')
                )
            }
            None => demand(&rule.demand),
        },
        Concern::CompileFix { .. } => "The program has to compile as it is handed in.".into(),
        Concern::Ending(ending) => super::games::ending_to_check(ending),
        Concern::Warnings { kind, .. } => warning(*kind).into(),
    }
}

/// The same for the instructor, who has to tell a broken rule from one that is in doubt.
pub fn title(concern: &Concern) -> String {
    let text = text(concern);
    match concern {
        Concern::Unchecked(_) | Concern::Withdrawn(_) => text,
        Concern::Ending(_) => format!("Ending to read: {text}"),
        Concern::CompileFix { .. } => {
            "It was graded with one small change that makes it compile.".into()
        }
        Concern::Warnings { .. } => format!("Compiler warning: {text}"),
        Concern::Rule { .. } if concern.is_broken_rule() => format!("Rule not met: {text}"),
        Concern::Rule { .. } => format!("Rule to check by hand: {text}"),
    }
}

fn warning(kind: WarningKind) -> &'static str {
    match kind {
        WarningKind::Uninitialised => "Give each variable a value before you use it.",
        WarningKind::MissingReturn => "Make sure that each function always returns its value.",
    }
}

fn demand(demand: &Demand) -> String {
    match demand {
        Demand::Forbid(names) => {
            let mut quoted: Vec<String> = names.iter().map(|name| format!("`{name}`")).collect();
            let last = quoted.pop().unwrap_or_default();
            if quoted.is_empty() {
                return format!("Do not use {last}.");
            }
            format!("Do not use {} or {last}.", quoted.join(", "))
        }
        Demand::Recursion(1) => "Use recursion.".into(),
        Demand::Recursion(wanted) => format!("Use recursion in at least {wanted} functions."),
        Demand::Loops(1) => "Use a loop.".into(),
        Demand::Loops(wanted) => format!("Use at least {wanted} loops."),
    }
}

/// The lines of a report: how the requirement stands, and then what was found.
pub fn remarks(requirement: &Requirement, status: Status, audience: Audience) -> Vec<String> {
    let concern = &requirement.concern;
    if matches!(concern, Concern::CompileFix { .. }) {
        return vec![compile_fix(requirement.cost.unwrap_or_default(), status)];
    }
    let text = text(concern);
    let is_broken = concern.is_broken_rule();
    let is_warning = matches!(concern, Concern::Warnings { .. });
    let mut remarks = vec![match requirement.cost {
        None | Some(Points::ZERO) if is_warning => format!(
            "Compiler warning, with nothing taken off: {text} \
             Otherwise the program's result is left to chance."
        ),
        None if is_broken => format!("Left for the instructor to check, at no cost so far: {text}"),
        None => format!("Left for the instructor to check: {text}"),
        Some(Points::ZERO) if is_broken => format!("The instructor took nothing off for: {text}"),
        Some(Points::ZERO) => format!("Checked by the instructor: {text}"),
        // The cost is not taken from mercy points. It only limits them.
        Some(cost) if status == Status::Mercy => format!(
            "Not met (it lowers the highest possible score by {}): {text}",
            count(cost, "point")
        ),
        Some(cost) => format!("Not met ({} off): {text}", count(cost, "point")),
    }];
    // A doubt is no finding, so students read of it only once it has cost them something.
    let has_cost = requirement.cost.is_some_and(|cost| cost > Points::ZERO);
    if is_broken || is_warning || audience == Audience::Instructor {
        remarks.extend(evidence(concern));
    } else if has_cost && let Concern::Rule { verdict, .. } = concern {
        remarks.extend(quoted_lines(verdict));
    }
    remarks
}

fn compile_fix(cost: Points, status: Status) -> String {
    let start = "It did not compile, and was graded with one small change";
    let points = count(cost, "point");
    if status == Status::Mercy {
        format!("{start}. That lowers the highest possible score by {points}.")
    } else {
        format!("{start}. That costs {points}.")
    }
}

/// What was found in one submission's code, a line each.
pub fn evidence(concern: &Concern) -> Vec<String> {
    match concern {
        Concern::Unchecked(_) | Concern::Withdrawn(_) | Concern::CompileFix { .. } => Vec::new(),
        Concern::Ending(_) => vec![super::games::HOW_TO_RULE_ON_AN_ENDING.into()],
        Concern::Rule { rule, verdict } => {
            let mut evidence = rule_evidence(&rule.demand, verdict);
            if let Some(function) = &rule.within
                && !matches!(rule.demand, Demand::Forbid(_))
            {
                evidence.insert(
                    0,
                    format!("Only `{function}` and its helpers were counted."),
                );
            }
            evidence
        }
        Concern::Warnings { lines, .. } => {
            let mut evidence = Vec::new();
            for line in lines {
                evidence.push(quoted_line(&line.location));
                evidence.push(format!("  The compiler says: {}", line.message));
            }
            evidence
        }
    }
}

fn rule_evidence(demand: &Demand, verdict: &Verdict) -> Vec<String> {
    let lines = quoted_lines(verdict);
    let finding = match verdict {
        Verdict::Unsure { why, .. } => uncertainty(*why).to_owned(),
        Verdict::Broken { found, .. } => match (demand, found) {
            (Demand::Forbid(_), _) => return lines,
            (Demand::Loops(_), 0) => "No loop was found.".into(),
            (Demand::Loops(_), _) => format!("The program has {}:", count(found, "loop")),
            (Demand::Recursion(_), 0) if lines.is_empty() => "No function calls itself.".into(),
            (Demand::Recursion(_), 0) => "No function calls itself. These were read:".into(),
            (Demand::Recursion(_), _) => {
                format!("The program has {}:", count(found, "recursive function"))
            }
        },
    };
    [vec![format!("  {finding}")], lines].concat()
}

fn quoted_lines(verdict: &Verdict) -> Vec<String> {
    let (Verdict::Broken { lines, .. } | Verdict::Unsure { lines, .. }) = verdict;
    lines.iter().map(quoted_line).collect()
}

fn quoted_line(location: &Location) -> String {
    let Location { file, line, text } = location;
    format!("  {file}, line {line}: {text}")
}

fn uncertainty(why: Uncertainty) -> &'static str {
    match why {
        Uncertainty::NoGrammar => "The grader cannot read the syntax of this language.",
        Uncertainty::NoSuchFunction => "No function of that name was found.",
        Uncertainty::PartlyParsed => "The grader could read only a part of this file:",
        Uncertainty::AmbiguousName => {
            "It depends on what a name means, which the grader cannot tell:"
        }
        Uncertainty::Reflection => "The program chooses what to call while it runs:",
        Uncertainty::Macro => "It depends on a macro, which the grader cannot read:",
        Uncertainty::LikeALoop => "It depends on whether this counts as a loop:",
        Uncertainty::NotReached => {
            "It depends on code that the cases do not seem to use, such as the student's own tests:"
        }
    }
}
