//! Puts a program's output before a judge, or a running program before an interactor.
//!
//! `Err` is the validator's own failure, for which no student is charged.

use anyhow::Result;

use super::interaction::{Interaction, Outcome};
use super::party::Party;
use super::protocol::Invocation;
use crate::execute::{self, Conversation, Ending, Launch, Session};
use crate::judge::compare::output::with_final_newline;
use crate::judge::run::answer::Answer;
use crate::judge::run::context::Context;
use crate::judge::run::{Run, suits_a_terminal};
use crate::model::{Input, Turn};
use crate::results::Objection;

/// `None` when the judge accepts the output.
pub fn ask_judge(
    context: &Context,
    command: &[String],
    input: &Input,
    expected: &Answer,
    output: &str,
) -> Result<Option<Objection>> {
    let invocation = Invocation::prepare(context, "judge", command, input, expected)?;
    let mut judge = invocation.start(context, context.machine.trusted_allowance())?;
    let ending = execute::finish(&mut *judge, &with_final_newline(output))?.ending;
    Ok(invocation.rejection(&ending)?.map(Objection::WrongAnswer))
}

/// Starts a program, and lets the interactor talk to it.
pub fn launch_with_interactor(
    context: &Context,
    command: &[String],
    session: &Session,
    mut launch: Launch,
    input: &Input,
    expected: &Answer,
) -> Result<Run> {
    // A `Party` counts the time of all the turns together, and leaves out the interactor's.
    launch.allowance.per_turn = true;
    let play = |launch: &Launch| -> Result<Run> {
        let mut program = session.start(launch)?;
        let party = Party::new(&mut *program, launch.allowance.seconds);
        let mut run = converse(context, command, party, input, expected)?;
        run.is_shortcut = program.is_shortcut();
        Ok(run)
    };
    let run = play(&launch)?;
    let is_spoiled = |turn: &Turn| matches!(turn, Turn::Typed(line) if !suits_a_terminal(line));
    if context.toolchain.terminal && run.dialogue.iter().flatten().any(is_spoiled) {
        // Only now is it known that a terminal would not deliver the lines as they are.
        launch.allowance.terminal = false;
        return play(&launch);
    }
    Ok(run)
}

/// Lets the interactor talk to a program that is running already.
pub fn interact(
    context: &Context,
    command: &[String],
    program: &mut dyn Conversation,
    input: &Input,
    expected: &Answer,
) -> Result<Run> {
    let program = Party::new(program, context.assignment.limits.seconds);
    converse(context, command, program, input, expected)
}

fn converse(
    context: &Context,
    command: &[String],
    program: Party,
    input: &Input,
    expected: &Answer,
) -> Result<Run> {
    let invocation = Invocation::prepare(context, "interactor", command, input, expected)?;
    let mut allowance = context.machine.trusted_allowance();
    allowance.per_turn = true;
    let mut interactor = invocation.start(context, allowance)?;
    let interactor = Party::new(&mut *interactor, allowance.seconds);

    let mut interaction = Interaction::new(program, interactor);
    // A program that is stopped because the dialogue is over has not ended badly.
    let mut ending = Ending::CLEAN;
    let mut objection = None;
    match interaction.play()? {
        Outcome::ProgramFailed(failure) => ending = failure,
        Outcome::BothWait => objection = Some(Objection::BothWait),
        Outcome::InteractorEnded(verdict) => {
            objection = invocation
                .rejection(&verdict)?
                .map(Objection::WrongDialogue);
        }
    }
    let mut output = String::new();
    for turn in &interaction.dialogue {
        if let Turn::Printed(text) = turn {
            output += text;
        }
    }
    let mut run = Run::without_dialogue(output, ending);
    run.dialogue = Some(interaction.dialogue);
    run.objection = objection.into();
    Ok(run)
}
