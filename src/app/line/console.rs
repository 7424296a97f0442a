//! Says lines and asks questions.

use std::fmt::Display;
use std::io::{BufWriter, Read, Write};

use super::answer;
use super::input::Input;
use crate::app::common::text::visible;
use crate::app::common::wording::{Game, Line, Wording};
use crate::app::failure::{Failure, Result};
use crate::monty::Door;

pub struct Console<'a> {
    pub wording: &'a Wording,
    yes_and_no: [String; 2],
    echo: bool,
    input: Input<'a>,
    output: BufWriter<Box<dyn Write + 'a>>,
}

/// Why a question got no answer, when input ran out.
pub fn input_ended() -> Failure {
    Failure::runtime("input ended before the game did")
}

impl<'a> Console<'a> {
    pub fn new(
        game: Game,
        wording: &'a Wording,
        echo: bool,
        input: impl Read + 'a,
        output: impl Write + 'a,
    ) -> Self {
        let output = BufWriter::with_capacity(1 << 16, Box::new(output) as Box<dyn Write>);
        Self {
            wording,
            yes_and_no: wording.yes_and_no(game),
            echo,
            input: Input::new(input),
            output,
        }
    }

    /// Plays a game, and sends the last of its output however it ends.
    pub fn run(mut self, play: impl FnOnce(&mut Self) -> Result) -> Result {
        let played = play(&mut self);
        self.output.flush().map_err(Failure::output).and(played)
    }

    pub fn say(&mut self, line: Line, values: &[&dyn Display]) -> Result {
        self.prompt(line, values)?;
        self.output.write_all(b"\n").map_err(Failure::output)
    }

    /// Prompts once. `None` is an answer that `read` did not accept.
    pub fn ask<T>(
        &mut self,
        line: Line,
        values: &[&dyn Display],
        read: impl FnOnce(&str) -> Option<T>,
    ) -> Result<Option<T>> {
        self.prompt_and_wait(line, values)?;
        Ok(self.input.answer().ok().and_then(read))
    }

    /// Repeats the prompt until it gets a door.
    pub fn ask_door(&mut self, line: Line, doors: u32) -> Result<Door> {
        loop {
            if let Some(door) = self.ask(line, &[&doors], |text| answer::door(text, doors))? {
                return Ok(door);
            }
        }
    }

    /// Prompts with `line`, and then with `again` until it gets yes or no.
    pub fn ask_yes(&mut self, line: Line, values: &[&dyn Display], again: Line) -> Result<bool> {
        self.prompt_and_wait(line, values)?;
        loop {
            match self
                .input
                .answer()
                .ok()
                .and_then(|text| answer::yes_or_no(text, &self.yes_and_no))
            {
                Some(yes) => return Ok(yes),
                None => self.prompt_and_wait(again, &[])?,
            }
        }
    }

    fn prompt(&mut self, line: Line, values: &[&dyn Display]) -> Result {
        self.wording.template(line).write(&mut self.output, values).map_err(Failure::output)
    }

    fn prompt_and_wait(&mut self, line: Line, values: &[&dyn Display]) -> Result {
        self.prompt(line, values)?;
        // A script's answers are already here, and flushing for each would only slow it down.
        if !self.input.has_line() {
            self.output.flush().map_err(Failure::output)?;
        }
        let unreadable = |error| Failure::runtime(format!("cannot read standard input: {error}"));
        match self.input.advance() {
            Ok(true) if self.echo => {
                let answer = self.input.answer().map_or_else(String::from_utf8_lossy, Into::into);
                writeln!(self.output, "{}", visible(&answer)).map_err(Failure::output)
            }
            Ok(true) => Ok(()),
            no_line => {
                writeln!(self.output).map_err(Failure::output)?;
                Err(no_line.map_or_else(unreadable, |_| input_ended()))
            }
        }
    }
}
