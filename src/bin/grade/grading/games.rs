//! Turns the referee's report on a game program into findings. Broken rules that one small change
//! mends are one error.

use anyhow::Result;

use crate::execute::{Program, Session};
use crate::fixes::GameFixer;
use crate::intake::Unit;
use crate::judge::evidence::{MOST_TURNS, abridged, repeat};
use crate::judge::examine::chance::may_vary;
use crate::judge::examine::changes::with;
use crate::judge::examine::launchers::ProgramLauncher;
use crate::judge::key::answer_key::AnswerKey;
use crate::judge::run::context::Context;
use crate::model::{CheckOutcome, Crash, Turn};
use crate::referee::{self, Attempts, Charge, GameReport, Opponent, Verdict};
use crate::referee::{GameCrash, GameDoubt, GameRule, RefereeSettings, Unfollowed, Violation};
use crate::results::{
    Attempt, CaseResult, Cause, CheckResult, Concern, Doubt, Evidence, ExerciseNote, Findings,
    Mistake, Problem, Requirement,
};
use crate::text::short_digest;

pub fn examine<'a>(
    answer_key: &'a AnswerKey<'a>,
    session: &Session<'a>,
    exercise: usize,
    settings: &RefereeSettings,
    (unit, program): (&Unit, &Program),
    looks_for_fixes: bool,
) -> Result<Findings> {
    let context = answer_key.context(exercise, unit);
    let (plan, as_written) = match referee(session, unit, program, settings)? {
        Verdict::Played(plan, report) => (plan, report),
        Verdict::NotFollowed(tried) => return Ok(not_followed(&context, settings, tried)),
    };
    let describe =
        |charge: &Charge| mistake(&context, unit, program, as_first_seen(charge, &as_written));
    let (mut mistakes, mut mended) = (Vec::new(), None);
    // A program that plays no game at all has nothing to replay.
    let has_played = plan.was_followed || as_written.finished_a_game();
    if looks_for_fixes && has_played && !as_written.charges.is_empty() {
        let fixer = GameFixer::new(answer_key, session, exercise, (unit, program), &plan);
        (mistakes, mended) = mend_charges(fixer, &as_written, &describe)?;
    }
    let last = mended.as_ref().unwrap_or(&as_written);
    for charge in &last.charges {
        let mistake = describe(charge)?;
        if !mistakes
            .iter()
            .any(|earlier| earlier.fix.is_empty() && is_same_crash(earlier, &mistake))
        {
            mistakes.push(mistake);
        }
    }
    Ok(findings(&as_written, last, mistakes))
}

/// The games are played in forks where that is quicker. A rule that one of those breaks is believed
/// only if a new process breaks it too, in the same game.
fn referee<'s>(
    session: &Session,
    unit: &Unit,
    program: &Program,
    settings: &'s RefereeSettings,
) -> Result<Verdict<'s>> {
    let mut launcher = ProgramLauncher {
        session,
        program,
        may_fork: session.machine.forks(&program.build),
    };
    // A pile has few games, and long ones, so branches would only add processes.
    let verdict = if launcher.may_fork && settings.has_board() && !may_vary(unit) {
        referee::examine(&mut launcher.branches()?, settings)?
    } else {
        referee::examine(&mut launcher, settings)?
    };
    if !std::mem::take(&mut launcher.may_fork) {
        return Ok(verdict);
    }
    if let Verdict::Played(plan, report) = &verdict {
        let mut is_confirmed = true;
        for Charge { game, breach, .. } in &report.charges {
            let again =
                Opponent::new(&mut launcher, plan.side(game.side)).replay(game, game.mischief)?;
            is_confirmed &= again.breach.is_some_and(|it| it.rule == breach.rule);
        }
        if is_confirmed {
            return Ok(verdict);
        }
    }
    referee::examine(&mut launcher, settings)
}

/// Looks for one change that mends all the broken rules, and failing that for one for each in turn.
/// Gives a mistake for each fix, and the report on the program with all of them, if there are any.
fn mend_charges<'f, 'a: 'f>(
    mut fixer: GameFixer<'f, 'a>,
    as_written: &GameReport,
    describe: &dyn Fn(&Charge) -> Result<Mistake>,
) -> Result<(Vec<Mistake>, Option<GameReport>)> {
    let (mut mistakes, mut mended) = (Vec::new(), None);
    let (mut changes, mut tried) = (Vec::new(), Vec::new());
    loop {
        let report = mended.as_ref().unwrap_or(as_written);
        let is_open = |it: &&Charge| may_have_a_fix(it) && !tried.contains(&it.breach.rule);
        let open = Vec::from_iter(report.charges.iter().filter(is_open));
        let Some(&charge) = open.first() else {
            break;
        };
        let patch = with(&changes, &[]);
        let mut found = None;
        if tried.is_empty() && open.len() > 1 {
            found = fixer.mend(&patch, report, &open, 2)?;
        }
        if found.is_none() {
            found = fixer.mend(&patch, report, &[charge], open.len())?;
        }
        tried.push(charge.breach.rule);
        if let Some(found) = found {
            mistakes.push(describe(charge)?);
            changes.push(found.change);
            mended = Some(found.report);
        }
    }
    for (mistake, fix) in mistakes.iter_mut().zip(fixer.fixes(&changes)) {
        (mistake.cause, mistake.fix) = (Cause::Slip, fix);
    }
    Ok((mistakes, mended))
}

/// The referee's failure costs nothing. Nor does a crash, since the moves may have been mistyped.
fn not_followed(context: &Context, settings: &RefereeSettings, tried: Attempts) -> Findings {
    let symptom = tried.ending.map(|it| context.symptom(&it));
    let symptom = symptom.unwrap_or_default();
    let crash = symptom.crash.map(|how| GameCrash {
        how,
        trace: symptom.trace,
        location: symptom.location,
    });
    let mut turns = tried.transcript;
    if crash.is_some() {
        turns.drain(..turns.len().saturating_sub(MOST_TURNS));
    }
    turns.truncate(MOST_TURNS);

    let mut findings = Findings::new(Attempt::Ran);
    findings.unfollowed = Some(Unfollowed {
        answers: tried.answers,
        moves: tried.moves,
        transcript: abridged(turns),
        crash,
    });
    findings.doubts.push(Doubt::Game(GameDoubt::NotFollowed));
    let rules = referee::rules_asked_for(settings).into_iter();
    let cases = rules.map(|rule| CaseResult {
        name: rule.check_name().into(),
        is_untried: true,
        ..CaseResult::default()
    });
    findings.set_cases(cases.collect());
    findings
}

fn may_have_a_fix(charge: &Charge) -> bool {
    let violation = charge.breach.violation;
    !matches!(
        violation,
        Violation::PlaysAnotherGame | Violation::MisnumbersSquares
    )
}

/// A student can repeat only what their own program does, with none of our changes in it.
fn as_first_seen<'c>(charge: &'c Charge, as_written: &'c GameReport) -> &'c Charge {
    let mut charges = as_written.charges.iter();
    charges
        .find(|it| {
            it.breach.rule == charge.breach.rule && may_have_a_fix(it) == may_have_a_fix(charge)
        })
        .unwrap_or(charge)
}

/// `last` is the report on the program with all the fixes that were found.
fn findings(as_written: &GameReport, last: &GameReport, mistakes: Vec<Mistake>) -> Findings {
    let mut findings = Findings::new(Attempt::Ran);
    findings.no_solution = !last.finished_a_game();
    for result in &as_written.rules {
        let name = result.rule.check_name();
        let is_charged = mistakes.iter().any(|mistake| mistake.check == name);
        findings.checks.push(CheckResult {
            name: name.into(),
            outcome: if is_charged {
                CheckOutcome::Failed
            } else {
                result.outcome
            },
            trivial: false,
            points: None,
            earned: None,
        });
    }
    let cases = findings.checks.iter().map(|check| CaseResult {
        name: check.name.clone(),
        passed: check.outcome == CheckOutcome::Passed,
        is_untried: check.outcome == CheckOutcome::Excused,
        ..CaseResult::default()
    });
    findings.set_cases(cases.collect());
    findings.mistakes = mistakes;
    findings.notes = as_written
        .strengths()
        .into_iter()
        .map(ExerciseNote::Strength)
        .collect();
    findings.doubts = last.doubts.iter().copied().map(Doubt::Game).collect();
    // A change may only have turned off words that the referee misread.
    let misread = GameDoubt::DialogueNotUnderstood;
    if as_written.doubts.contains(&misread) && !last.doubts.contains(&misread) {
        findings.doubts.push(Doubt::Game(misread));
    }
    for ending in &last.unread_endings {
        findings
            .requirements
            .push(Requirement::new(Concern::Ending(ending.clone())));
    }
    findings
}

/// One crash, or one limit, may break several rules, and is still one mistake.
fn is_same_crash(first: &Mistake, second: &Mistake) -> bool {
    if first.evidence.location != second.evidence.location {
        return false;
    }
    let has_line = first.evidence.location.is_some();
    has_line || (crash_of(first).is_some() && crash_of(first) == crash_of(second))
}

/// A mistake's crash, and the opponent's mischief that led to it, which makes it another mistake.
fn crash_of(mistake: &Mistake) -> Option<(&Crash, Option<GameRule>)> {
    let Problem::Game { rule, crash, .. } = &mistake.problem else {
        return None;
    };
    let is_probed = matches!(
        rule,
        GameRule::RefusesIllegalMoves | GameRule::StopsAtEndOfInput
    );
    Some((crash.as_ref()?, is_probed.then_some(*rule)))
}

fn mistake(context: &Context, unit: &Unit, program: &Program, charge: &Charge) -> Result<Mistake> {
    let breach = &charge.breach;
    let symptom = breach
        .ending
        .as_ref()
        .map(|it| context.symptom(it))
        .unwrap_or_default();
    let check = breach.rule.check_name();
    let violation = serde_json::to_string(&breach.violation)?;
    let fingerprint = short_digest([&context.exercise.name, check, &violation, &symptom.code()]);

    let turns = &charge.game.transcript;
    let mut evidence = Evidence {
        by_referee: true,
        input: charge.game.typed(),
        // The mistake is at the end of a long game.
        transcript: abridged(turns[turns.len().saturating_sub(MOST_TURNS)..].to_vec()),
        trace: symptom.trace,
        location: symptom.location,
        repeat: repeat::by_typing(unit, context.toolchain, &program.build.flags, &[]),
        ..Evidence::default()
    };
    for turn in &evidence.transcript {
        if let Turn::Printed(text) = turn {
            evidence.actual += text;
        }
    }
    let problem = Problem::Game {
        rule: breach.rule,
        violation: breach.violation,
        crash: symptom.crash,
    };
    Ok(Mistake::new(check, problem, fingerprint, evidence))
}
