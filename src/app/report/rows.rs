//! `--rows`: a line of CSV for each game. No cell ever needs quotes.

use std::fmt::{self, Display};
use std::io::{self, Write};

use super::progress::Progress;
use crate::guess;
use crate::monty::simulate::Played;
use crate::monty::{self, DoorSet};

/// Rows between two looks at the clock and at Ctrl-C.
const BATCH: u64 = 256;

/// A simulation whose games can be written down.
pub trait Rows {
    const COLUMNS: &str;
    fn rows(&self) -> impl Iterator<Item = impl Display>;

    /// Returns how many games were written before the end or an interruption.
    fn write(&self, games: u64, out: &mut dyn Write, progress: &Progress) -> io::Result<u64> {
        writeln!(out, "game,{}", Self::COLUMNS)?;
        for (game, row) in (1..=games).zip(self.rows()) {
            writeln!(out, "{game},{row}")?;
            if game % BATCH == 0 && !progress.carry_on(game) {
                return Ok(game);
            }
        }
        Ok(games)
    }
}

impl Rows for monty::Simulation {
    const COLUMNS: &str = "car,pick,opened,offered,switched_to,stay_won,switch_won";

    fn rows(&self) -> impl Iterator<Item = impl Display> {
        self.games().map(|Played { cars, pick, opened, switched_to, score }| {
            fmt::from_fn(move |out| {
                let [offered, stay_won, switch_won] =
                    [score.offered, score.stay_won, score.switch_won].map(u8::from);
                write!(out, "{},{pick},{},{offered},", cell(&cars), cell(&opened))?;
                switched_to.map_or(Ok(()), |door| door.fmt(out))?;
                write!(out, ",{stay_won},{switch_won}")
            })
        })
    }
}

impl Rows for guess::Simulation {
    const COLUMNS: &str = "secret,tries";

    fn rows(&self) -> impl Iterator<Item = impl Display> {
        self.games().map(|(secret, tries)| fmt::from_fn(move |out| write!(out, "{secret},{tries}")))
    }
}

/// `2 4 5`, with a long run as `7..999`, which unlike `7-12` no spreadsheet takes for a date.
fn cell(doors: &DoorSet) -> impl Display {
    const LONG_RUN: u32 = 10;
    fmt::from_fn(|out| {
        let mut gap = "";
        for (first, last) in doors.runs() {
            if last.number() - first.index() >= LONG_RUN {
                write!(out, "{}{first}..{last}", std::mem::replace(&mut gap, " "))?;
            } else {
                for number in first.number()..=last.number() {
                    write!(out, "{}{number}", std::mem::replace(&mut gap, " "))?;
                }
            }
        }
        Ok(())
    })
}
