//! Starting a program, typing to it, and waiting until it has said all that it has to say.

use anyhow::Result;

use crate::execute::{Conversation, Ending, Event, Exit};
use crate::model::Turn;
use crate::referee::output::screen::Screen;
use crate::text::{decode_output, regex};

/// Starts the program under test afresh, once for each game.
pub trait Launcher {
    fn launch(&mut self) -> Result<Box<dyn Conversation + '_>>;

    /// Whether to start it again when it opens on the other side. Only that shows for certain
    /// whether it draws lots.
    fn may_draw_lots(&self) -> bool {
        true
    }
}

pub struct Talk<'a> {
    program: Box<dyn Conversation + 'a>,
    pub transcript: Vec<Turn>,
    pub ending: Option<Ending>,
    /// Once a wait for input has been seen, a mere silence is known not to be one.
    shows_its_waits: bool,
}

impl<'a> Talk<'a> {
    pub fn new(program: Box<dyn Conversation + 'a>) -> Self {
        Self {
            program,
            transcript: Vec::new(),
            ending: None,
            shows_its_waits: false,
        }
    }

    /// The program's own time so far.
    pub fn seconds(&self) -> f64 {
        self.program.seconds()
    }

    pub fn type_line(&mut self, line: &str) {
        if self.ending.is_none() {
            self.program.send(&format!("{line}\n"));
            self.transcript.push(Turn::Typed(line.to_owned()));
        }
    }

    /// Reads until the program waits or ends. A silence is taken for a wait if the program is idle,
    /// or if `is_prompt` holds of what it has printed. Otherwise it is thinking.
    pub fn listen(&mut self, is_prompt: impl Fn(&Screen) -> bool) -> Result<Screen> {
        let mut output = Vec::new();
        while self.ending.is_none() {
            match self.program.next_event()? {
                Event::Output(bytes) => output.extend(bytes),
                Event::Ended(mut ending) => {
                    // A program may leave by `exit(1)`, or by Python's `exit("You win")`.
                    if is_chosen(&ending) {
                        output.extend(ending.errors.bytes());
                        ending = Ending::CLEAN;
                    }
                    self.ending = Some(ending);
                }
                Event::WantsInput { sure } => {
                    self.shows_its_waits |= sure;
                    let is_idle = !self.shows_its_waits && !self.program.is_busy();
                    if sure || is_idle || is_prompt(&Screen::new(&plain(&output), None)) {
                        break;
                    }
                }
            }
        }
        let screen = Screen::new(&plain(&output), self.ending.clone());
        self.transcript.push(Turn::Printed(screen.text.clone()));
        Ok(screen)
    }

    /// Ends the input, and reads until the program ends.
    pub fn end_input(&mut self) -> Result<Screen> {
        self.program.close_input();
        let mut screen = self.listen(|_| false)?;
        while self.ending.is_none() {
            screen = self.listen(|_| false)?;
        }
        Ok(screen)
    }
}

/// Whether a status other than 0 is the program's own choice, and no crash.
fn is_chosen(ending: &Ending) -> bool {
    let crashed = regex!(r"Traceback|Exception|Error|panic").is_match(&ending.errors);
    matches!(ending.exit, Exit::Code(1..)) && !crashed
}

/// The text without its colours, and without the codes that clear the screen.
pub fn plain(output: &[u8]) -> String {
    let text = decode_output(output);
    let codes = regex!(r"\x1b\[[0-9;?]*[A-Za-z]|\x1b[(][A-Z]|\x1bc|[\r\x07\x0c\u{fe0f}]");
    codes.replace_all(&text, "").into_owned()
}
