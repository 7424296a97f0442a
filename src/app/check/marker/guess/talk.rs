//! Plays one game of `guess`, by halving, and notes what the program said.

use crate::app::check::marker::reader::{Reader, skip_pauses, squeezed};
use crate::app::check::marker::session::Session;
use crate::app::common::wording::Line;
use crate::chance::Sfc64;
use crate::guess::{Hint, Level, Possible, Strategy};

#[derive(Clone, Copy, PartialEq)]
pub struct Setup {
    pub players: usize,
    pub level: Level,
}

pub struct Talk {
    pub setup: Setup,
    /// The steps of the replies that ask for the players, the level and the first guess.
    pub menus: [usize; 3],
    pub turns: Vec<Turn>,
    pub stop: Stop,
}

pub struct Turn {
    /// 0 or 1.
    pub player: usize,
    pub guess: u64,
    /// `None` if the reply could not be read.
    pub hint: Option<Hint>,
    /// The step of the reply.
    pub step: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    /// Everybody found their secret.
    Finished,
    /// No request for a guess came, although somebody was still searching.
    NoPrompt,
    /// This player was asked, but is not in the game or was already right.
    WrongPlayer(u64),
    UnreadReply,
    /// No number in the range fits this player's hints.
    Contradiction(usize),
}

impl Talk {
    pub fn secret(&self, player: usize) -> Option<u64> {
        self.turns
            .iter()
            .find(|turn| turn.player == player && turn.hint == Some(Hint::Right))
            .map(|turn| turn.guess)
    }
}

/// Answers the first menu, and returns the steps of both menus.
pub fn choose_players(session: &mut Session, players: usize) -> [usize; 2] {
    skip_pauses(session);
    let first = session.step();
    session.say(&players.to_string());
    skip_pauses(session);
    [first, session.step()]
}

pub fn play(session: &mut Session, reader: &Reader, setup: Setup) -> Talk {
    let [first, second] = choose_players(session, setup.players);
    let choice = Level::ALL.iter().position(|&level| level == setup.level).unwrap_or(0) + 1;
    session.say(&choice.to_string());
    skip_pauses(session);
    let mut talk = Talk {
        setup,
        menus: [first, second, session.step()],
        turns: Vec::new(),
        stop: Stop::Finished,
    };
    talk.stop = search(session, reader, &mut talk);
    talk
}

fn search(session: &mut Session, reader: &Reader, talk: &mut Talk) -> Stop {
    let max = talk.setup.level.max();
    let mut possible = vec![Possible::up_to(max); talk.setup.players];
    while (0..possible.len()).any(|player| talk.secret(player).is_none()) {
        skip_pauses(session);
        let Some([asked, ..]) =
            reader.find(Line::AskGuess, &squeezed(session.last())).filter(|_| session.is_waiting())
        else {
            return Stop::NoPrompt;
        };
        // A wording may leave the player out, and then the turns have to be assumed.
        let searching = (0..possible.len()).filter(|&player| talk.secret(player).is_none());
        let due = searching
            .clone()
            .min_by_key(|&player| talk.turns.iter().filter(|turn| turn.player == player).count());
        let Some(player) =
            asked.map_or(due, |asked| searching.clone().find(|&player| player as u64 + 1 == asked))
        else {
            return Stop::WrongPlayer(asked.unwrap_or(0));
        };
        let guess = Strategy::Halving.next_guess(possible[player], &mut Sfc64::new(0));
        let Some(hint) = try_guess(session, reader, talk, player, guess) else {
            return Stop::UnreadReply;
        };
        match possible[player].after(guess, hint) {
            Some(left) => possible[player] = left,
            None => {
                if talk.setup.players == 1 && (guess == 0 || guess == max) {
                    // The other end tells a secret out of range from hints that point the wrong way.
                    skip_pauses(session);
                    try_guess(session, reader, talk, player, max - guess);
                }
                return Stop::Contradiction(player);
            }
        }
    }
    skip_pauses(session);
    Stop::Finished
}

fn try_guess(
    session: &mut Session,
    reader: &Reader,
    talk: &mut Talk,
    player: usize,
    guess: u64,
) -> Option<Hint> {
    session.say(&guess.to_string());
    let reply = squeezed(session.last());
    let says = |lines: &[Line]| lines.iter().any(|&line| reader.find(line, &reply).is_some());
    let hint = match (
        says(&[Line::TooLow]),
        says(&[Line::TooHigh]),
        says(&[Line::WellDone, Line::FirstIsRight, Line::SecondIsRight]),
    ) {
        (_, _, true) => Some(Hint::Right),
        (true, false, _) => Some(Hint::TooLow),
        (false, true, _) => Some(Hint::TooHigh),
        _ => None,
    };
    talk.turns.push(Turn { player, guess, hint, step: session.step() });
    hint
}
