//! `[[exercise.rule]]`: what a program's code may not use, or has to use.

use serde::Deserialize;
use toml::Spanned;

use super::forbid::is_name;
use super::rule::{Demand, Rule};
use crate::model::{Name, Points, SettingsError};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RuleSettings {
    forbid: Option<Spanned<Vec<Name>>>,
    require: Option<Name>,
    count: Option<Spanned<usize>>,
    pub within: Option<Name>,
    cost: Option<Spanned<Points>>,
}

/// `points` are the exercise's.
pub fn collect(
    settings: &[Spanned<RuleSettings>],
    points: Points,
) -> Result<Vec<Rule>, SettingsError> {
    let mut rules: Vec<Rule> = Vec::new();
    for written in settings {
        let demand = demand(written)?;
        let within = written.get_ref().within.clone().map(Spanned::into_inner);
        if rules
            .iter()
            .any(|earlier| earlier.demand == demand && earlier.within == within)
        {
            let message = "this exercise has the same rule already";
            return Err(SettingsError::at(written, message));
        }
        let cost = cost(written.get_ref(), points)?;
        rules.push(Rule {
            demand,
            within,
            cost,
        });
    }
    Ok(rules)
}

fn demand(written: &Spanned<RuleSettings>) -> Result<Demand, SettingsError> {
    let rule = written.get_ref();
    match (&rule.forbid, &rule.require) {
        (Some(names), None) => forbidden(names, rule),
        (None, Some(what)) => required(what, rule),
        (Some(_), Some(what)) => Err(SettingsError::at(
            what,
            "a rule has `forbid` or `require`, but not both: write two rules",
        )),
        (None, None) => Err(SettingsError::at(
            written,
            "a rule needs `forbid = [\"NAME\"]`, `require = \"recursion\"` or `require = \"loop\"`",
        )),
    }
}

fn forbidden(names: &Spanned<Vec<Name>>, rule: &RuleSettings) -> Result<Demand, SettingsError> {
    if let Some(count) = &rule.count {
        let message = "`count` goes with `require`, and not with `forbid`";
        return Err(SettingsError::at(count, message));
    }
    if names.get_ref().is_empty() {
        let message = "`forbid` needs at least one name, such as \"sorted\"";
        return Err(SettingsError::at(names, message));
    }
    let mut entries = Vec::new();
    for name in names.get_ref() {
        // No program has such a word in it, so the rule would pass everyone.
        if name.get_ref() == "recursion" {
            let message = "`forbid` finds keywords, calls and imports, and `recursion` is none of \
                           them: list it under `unchecked`, to read it yourself";
            return Err(SettingsError::at(name, message));
        }
        if !is_name(name.get_ref()) {
            let examples = "\"sorted\", \"Math.sqrt\", \"std::sort\" or \"<algorithm>\"";
            let message = format!("`{name}` is not a name: write one such as {examples}");
            return Err(SettingsError::at(name, message));
        }
        entries.push(name.get_ref().clone());
    }
    Ok(Demand::Forbid(entries))
}

fn required(what: &Name, rule: &RuleSettings) -> Result<Demand, SettingsError> {
    let count = match &rule.count {
        Some(count) if *count.get_ref() == 0 => {
            let message = "`count` is the fewest that a program needs, so it is at least 1";
            return Err(SettingsError::at(count, message));
        }
        Some(count) => *count.get_ref(),
        None => 1,
    };
    match what.get_ref().as_str() {
        "recursion" => Ok(Demand::Recursion(count)),
        "loop" => Ok(Demand::Loops(count)),
        _ => Err(SettingsError::at(
            what,
            format!("`{what}` cannot be required: choose \"recursion\" or \"loop\""),
        )),
    }
}

fn cost(rule: &RuleSettings, points: Points) -> Result<Option<Points>, SettingsError> {
    let Some(written) = &rule.cost else {
        return Ok(None);
    };
    let cost = *written.get_ref();
    if cost == Points::ZERO {
        let message = "a cost is more than 0: leave it out to have the rule listed for review";
        return Err(SettingsError::at(written, message));
    }
    if cost > points {
        let message = format!("the cost is {cost}, but the exercise is worth only {points}");
        return Err(SettingsError::at(written, message));
    }
    Ok(Some(cost))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Deserialize)]
    struct Settings {
        rule: Vec<Spanned<RuleSettings>>,
    }

    fn read(rule: &str) -> Result<Vec<Rule>, String> {
        let text = format!("[[rule]]\n{rule}");
        let settings: Settings = toml::from_str(&text).unwrap();
        collect(&settings.rule, Points::whole(10))
            .map_err(|error| error.with_line(&text).to_string())
    }

    #[test]
    fn names_are_written_as_each_language_writes_them() {
        let names = "['sorted', 'sort()', '.sort', 'java.util.*', 'std::sort', '<math.h>', 'vec!']";
        assert!(read(&format!("forbid = {names}")).is_ok());
        let rules = read("require = 'loop'\ncost = 2").unwrap();
        assert_eq!(rules[0].demand, Demand::Loops(1));
        assert_eq!(rules[0].cost, Some(Points::whole(2)));
    }

    #[test]
    fn a_rule_that_cannot_work_is_refused_at_its_line() {
        let refusals = [
            ("cost = 1", "line 1: a rule needs"),
            ("forbid = []", "line 2: `forbid` needs at least one"),
            ("forbid = ['a, b']", "line 2: `a, b` is not a name"),
            ("forbid = ['']", "line 2: `` is not a name"),
            ("forbid = ['recursion']", "line 2: `forbid` finds keywords"),
            ("forbid = ['a']\ncount = 2", "line 3: `count` goes with"),
            ("forbid = ['a']\nrequire = 'loop'", "line 3: a rule has"),
            ("require = 'loops'", "line 2: `loops` cannot be required"),
            ("require = 'loop'\ncount = 0", "line 3: `count` is the"),
            ("require = 'loop'\ncost = 0", "line 3: a cost is more"),
            ("require = 'loop'\ncost = 11", "line 3: the cost is 11"),
            ("forbid = ['a']\n[[rule]]\nforbid = ['a']", "line 3: this"),
        ];
        for (rule, start) in refusals {
            let message = read(rule).unwrap_err();
            assert!(message.starts_with(start), "{rule}: {message}");
        }
    }
}
