//! Everything that can change a lesson. Each action is safe to repeat.

use std::time::Instant;

use super::lesson::{Game, Lesson, Move, Poll, Setup, Step, Vote};
use super::store::{self, Store};
use super::{limits, names, secret};
use crate::app::common::number::grouped;

/// Students are known by the fingerprints of their cookies.
pub enum Action {
    Join {
        student: String,
        name: Name,
    },
    Vote {
        student: String,
        setup: Setup,
        poll: Poll,
        vote: Vote,
    },
    /// `number` says which of the student's games is meant.
    Play {
        student: String,
        setup: Setup,
        number: u32,
        step: Move,
    },
    /// `lesson` is the one that the teacher was looking at.
    Teach {
        lesson: u32,
        order: Order,
    },
}

pub enum Name {
    Generated,
    Typed(String),
    Bot,
}

pub enum Order {
    GoTo(Step),
    Choose(Setup),
    Close(bool),
    ShowEarly(bool),
    Remove(u32),
    NewLesson,
}

/// Why nothing was done, in words for whoever asked.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Refusal {
    #[error("{0}")]
    Mistake(String),
    #[error("That did not come from this page, or your browser blocks cookies. Please try again.")]
    Forged,
    #[error("The teacher has closed the room to newcomers.")]
    Closed,
    #[error("The room is full: it holds {} players.", grouped(limits::PLAYERS))]
    Full,
    #[error("Too fast! The limit is {} moves a second. Please try again.", limits::MOVES_A_SECOND)]
    TooFast,
    #[error("That could not be saved, so it did not count. Is the teacher's disk full? ({0})")]
    Unsaved(String),
}

impl From<store::Error> for Refusal {
    fn from(error: store::Error) -> Self {
        Self::Unsaved(error.to_string())
    }
}

impl Action {
    /// Changes the lesson and the store alike. After [`Refusal::Unsaved`] they may differ.
    pub fn perform(self, lesson: &mut Lesson, store: &Store) -> Result<(), Refusal> {
        match self {
            Self::Join { student, name } => join(lesson, store, student, name),
            Self::Vote { student, setup, poll, vote } => {
                let Some(player) = paced(lesson, &student)? else { return Ok(()) };
                if lesson.open_poll() != Some((&setup, poll)) {
                    return Err(Refusal::Mistake("That poll has closed.".into()));
                }
                store.save_vote(player, &setup, poll, vote)?;
                lesson.cast(player, &setup, poll, vote);
                Ok(())
            }
            Self::Play { student, setup, number, step } => match paced(lesson, &student)? {
                Some(player) => play(lesson, store, player, &setup, number, step),
                None => Ok(()),
            },
            Self::Teach { lesson: id, order } if id == lesson.id => teach(lesson, store, order),
            Self::Teach { .. } => Ok(()),
        }
    }
}

/// The student's number, unless they are not in the room.
fn paced(lesson: &mut Lesson, student: &str) -> Result<Option<u32>, Refusal> {
    let Some(player) = lesson.player_mut(student) else { return Ok(None) };
    if player.pace.allows(Instant::now()) { Ok(Some(player.id)) } else { Err(Refusal::TooFast) }
}

fn join(lesson: &mut Lesson, store: &Store, student: String, name: Name) -> Result<(), Refusal> {
    if lesson.player(&student).is_some() {
        return Ok(());
    } else if lesson.controls.closed {
        return Err(Refusal::Closed);
    } else if lesson.players.len() >= limits::PLAYERS {
        return Err(Refusal::Full);
    }
    let is_taken = |name: &str| lesson.has_name(name);
    let name = match name {
        Name::Typed(name) => name,
        Name::Generated => names::generated(is_taken, &mut secret::chance()),
        Name::Bot => format!("Bot {}", lesson.players.len() + 1),
    };
    let name = names::distinct(name, is_taken);
    lesson.admit(store.add_player(lesson.id, &student, &name)?, student, name);
    Ok(())
}

/// A game that was dealt can always be finished. A new one needs the right step and settings.
fn play(
    lesson: &mut Lesson,
    store: &Store,
    player: u32,
    setup: &Setup,
    number: u32,
    step: Move,
) -> Result<(), Refusal> {
    let mut chance = secret::chance();
    let latest = lesson.players[&player].record(setup);
    let is_next = latest.map_or(number == 1, |it| it.game.is_finished() && number == it.number + 1);
    let deals = is_next && lesson.controls.step.has_games() && lesson.controls.setup == *setup;
    let mut game = match latest {
        _ if deals => Game::deal(setup, &mut chance),
        Some(latest) if latest.number == number && !latest.game.is_finished() => {
            latest.game.clone()
        }
        _ => return Ok(()),
    };
    if game.play(step, &mut chance).map_err(Refusal::Mistake)? || deals {
        lesson.last_finish += u32::from(game.is_finished());
        let place = game.is_finished().then_some(lesson.last_finish);
        store.save_game(player, setup, number, &game, place)?;
        lesson.keep(player, setup, number, game);
    }
    Ok(())
}

fn teach(lesson: &mut Lesson, store: &Store, order: Order) -> Result<(), Refusal> {
    match order {
        Order::GoTo(step) => lesson.controls.step = step,
        Order::Choose(setup) => lesson.controls.setup = setup,
        Order::Close(closed) => lesson.controls.closed = closed,
        Order::ShowEarly(shown) => lesson.controls.early_results = shown,
        Order::Remove(player) => {
            store.remove_player(lesson.id, player)?;
            // Reading it again takes the player's games and votes out of every total.
            *lesson = store.lesson(lesson.id)?;
        }
        Order::NewLesson => *lesson = store.next_lesson(&lesson.board_key)?,
    }
    Ok(store.save_controls(lesson.id, &lesson.controls)?)
}
