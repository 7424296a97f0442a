//! Plays one game of guessing, and keeps its parts apart.

use doorprize_runner::printed::{numbers, plain};
use doorprize_runner::run::{Conversation, Purpose, Runner};
use doorprize_runner::transcript::Transcript;

use crate::observe::opening::Opening;
use crate::observe::skip_pauses;
use crate::template::{Template, question, templates};
use crate::thresholds::{LINES_BEFORE_TROUBLE, LONGEST_REPLY, MOST_LINES_READ};
use crate::words::Vocabulary;

#[derive(Clone)]
pub struct Player<'a> {
    pub runner: &'a dyn Runner,
    pub words: &'a Vocabulary,
    pub opening: Opening,
    /// The answer to a question such as "go on?", which comes after each miss.
    pub between: Option<String>,
    /// The game has no words for a win, and says only "You were off by 0". So a 0 is read as a word.
    pub spells_zero: bool,
}

#[derive(Clone, Default)]
pub struct Game {
    /// What it printed before each answer of the opening, and then before the first guess.
    pub screens: Vec<String>,
    /// The step of the reply that asks for the first guess.
    pub start: usize,
    pub turns: Vec<Turn>,
    pub run: Transcript,
}

#[derive(Clone, Default)]
pub struct Turn {
    pub guess: i64,
    /// Without colours, and with whatever followed its pauses.
    pub reply: String,
    pub step: usize,
    pub waits: bool,
}

/// What a reply says, whatever its numbers, and whether the program then waited.
pub type Shape = (Vec<Template>, bool);

impl Turn {
    pub fn shape(&self) -> Shape {
        (templates(&self.reply), self.waits)
    }
}

impl Game {
    pub fn guesses(&self) -> Vec<i64> {
        self.turns.iter().map(|turn| turn.guess).collect()
    }

    pub fn greeting(&self) -> String {
        self.screens.join("\n")
    }

    /// What it printed just before the first guess.
    pub fn last_screen(&self) -> &str {
        self.screens.last().map_or("", String::as_str)
    }

    /// Whether the last reply ends in the question that asked for the first guess.
    pub fn asks_again(&self) -> bool {
        question(&self.last().reply) == question(&self.greeting())
    }

    /// An empty one, if the program took no guess.
    pub fn last(&self) -> &Turn {
        static NONE: Turn = Turn { guess: 0, reply: String::new(), step: 0, waits: false };
        self.turns.last().unwrap_or(&NONE)
    }
}

impl Player<'_> {
    /// Plays the opening, and then lets `moves` go on.
    pub fn play_with(
        &self,
        draw: u32,
        purpose: Purpose,
        moves: impl FnOnce(&mut dyn Conversation, &mut Vec<Turn>),
    ) -> Game {
        let (game, run) = self.runner.play(draw, purpose, |run| {
            let mut game = self.open(run);
            moves(run, &mut game.turns);
            game
        });
        Game { run, ..game }
    }

    pub fn play(&self, draw: u32, purpose: Purpose, guesses: &[i64]) -> Game {
        let (game, run) = self.runner.play_or_recall(draw, purpose, |run| {
            let mut game = self.open(run);
            self.guess_all(run, &mut game.turns, guesses);
            game
        });
        Game { run, ..game }
    }

    /// The player of the next game in the same run, after these guesses and then these answers.
    pub fn after(&self, guesses: &[i64], answers: &Opening) -> Self {
        let mut opening = self.opening.clone();
        for (at, guess) in guesses.iter().enumerate() {
            opening.0.extend(self.between.clone().filter(|_| at > 0));
            opening.0.push(guess.to_string());
        }
        opening.0.extend(answers.0.iter().cloned());
        Self { opening, ..self.clone() }
    }

    fn open(&self, run: &mut dyn Conversation) -> Game {
        let steps = self.opening.play(run, self.words);
        let (start, mut from) = (run.transcript().step(), 0);
        let screen = |to: usize| {
            let replies = run.transcript().replies.get(from..=to).unwrap_or_default();
            from = to + 1;
            without_a_flood(plain(&replies.join("\n")), true)
        };
        let screens = steps.into_iter().chain([start]).map(screen).collect();
        Game { screens, start, ..Game::default() }
    }

    fn guess_all(&self, run: &mut dyn Conversation, turns: &mut Vec<Turn>, guesses: &[i64]) {
        for &guess in guesses {
            self.guess(run, turns, guess);
        }
    }

    /// Returns whether the program took it.
    pub fn guess(&self, run: &mut dyn Conversation, turns: &mut Vec<Turn>, guess: i64) -> bool {
        if let Some(between) = self.between.as_ref().filter(|_| !turns.is_empty()) {
            run.say(between);
        }
        if !run.transcript().is_waiting() {
            return false;
        }
        let from = run.transcript().step() + 1;
        run.say(&guess.to_string());
        skip_pauses(run, self.words);
        let run = run.transcript();
        let reply = without_a_flood(run.since(from), run.is_sound());
        turns.push(Turn {
            guess,
            reply: if self.spells_zero { with_zero_spelt(reply) } else { reply },
            step: run.step(),
            waits: run.is_waiting(),
        });
        true
    }
}

/// Only the start of a reply that ends in trouble, or that is too long for any game.
fn without_a_flood(reply: String, is_sound: bool) -> String {
    if is_sound && reply.len() <= LONGEST_REPLY {
        return reply;
    }
    let start = reply.split_inclusive('\n').take(LINES_BEFORE_TROUBLE);
    start
        .flat_map(|line| {
            line.chars().take(LONGEST_REPLY / MOST_LINES_READ).filter(|c| *c != '\n').chain(['\n'])
        })
        .collect()
}

fn with_zero_spelt(mut reply: String) -> String {
    for zero in numbers(&reply).into_iter().rev().filter(|it| it.value == 0 && !it.has_decimals) {
        reply.replace_range(zero.at, "zero");
    }
    reply
}
