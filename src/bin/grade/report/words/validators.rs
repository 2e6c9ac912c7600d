//! What a judge or an interactor found.

use super::Audience;
use crate::results::Objection;

/// It follows the name of a check.
pub fn objection(objection: &Objection) -> &'static str {
    match objection {
        Objection::WrongAnswer(_) => "the output is not a right answer",
        Objection::WrongDialogue(_) => "the dialogue with the program goes wrong",
        Objection::BothWait => "the program waits for input when it is its turn to print",
    }
}

/// A message of a judge or an interactor, with its heading.
pub struct Message<'a> {
    pub label: &'static str,
    pub text: &'a str,
}

pub fn messages(objection: &Objection, audience: Audience) -> Vec<Message<'_>> {
    let (Objection::WrongAnswer(written) | Objection::WrongDialogue(written)) = objection else {
        return Vec::new();
    };
    let mut messages = vec![Message {
        label: "What is wrong",
        text: &written.for_student,
    }];
    if audience == Audience::Instructor {
        messages.push(Message {
            label: "For the instructor only",
            text: &written.for_instructor,
        });
    }
    messages.retain(|message| !message.text.is_empty());
    messages
}
