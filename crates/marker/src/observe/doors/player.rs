//! Plays one round of Monty Hall, and keeps its three parts apart.

use doorprize_runner::run::{Conversation, Purpose, Runner};
use doorprize_runner::transcript::Transcript;

use super::names::Doors;
use crate::observe::opening::Opening;
use crate::observe::skip_pauses;
use crate::words::Vocabulary;
use crate::words::outcome::Outcome;

/// One answer to the offer.
#[derive(Clone, Debug, PartialEq)]
pub enum Answer {
    Word(String),
    OwnDoor,
    OtherDoor,
}

/// A way of staying or of switching, such as "y" and then a door.
pub type Action = Vec<Answer>;

#[derive(Clone)]
pub struct Player<'a> {
    pub runner: &'a dyn Runner,
    pub words: &'a Vocabulary,
    pub opening: Opening,
    pub doors: Doors,
    /// The answer to a question such as "Are you sure?", which comes before the host's move.
    pub after_pick: Option<String>,
}

/// Its texts are without colours.
#[derive(Clone, Default)]
pub struct Round {
    pub pick: usize,
    pub greeting: String,
    /// From the pick to the question about switching.
    pub reveal: String,
    /// The same as the reveal, if the program ended there.
    pub ending: String,
    /// The sentences of the ending that not every round has. Only the rounds of a deal have these.
    pub news: String,
    /// What the words of those sentences say.
    pub told: Outcome,
    /// The last door that the player named, if the program asked for one.
    pub named: Option<usize>,
    /// The number of answers before the pick.
    pub pick_step: usize,
    /// The number of answers up to the end of the reveal.
    pub reveal_step: usize,
    pub run: Transcript,
}

impl Round {
    pub fn was_asked(&self) -> bool {
        self.run.waited_after(self.reveal_step)
    }

    pub fn up_to_the_reveal(&self) -> Transcript {
        self.run.cut(self.reveal_step)
    }
}

/// Chooses the door to switch to, from the reveal.
pub type OtherDoor<'a> = &'a dyn Fn(&str) -> usize;

impl Player<'_> {
    pub fn play(
        &self,
        draw: u32,
        purpose: Purpose,
        pick: usize,
        action: &[Answer],
        other: OtherDoor,
    ) -> Round {
        let (round, run) = self.runner.play_or_recall(draw, purpose, |run| {
            self.opening.play(run, self.words);
            self.play_on(run, pick, action, other)
        });
        Round { run, ..round }
    }

    /// A round in a run that has come to the question about a door.
    pub fn play_on(
        &self,
        run: &mut dyn Conversation,
        pick: usize,
        action: &[Answer],
        other: OtherDoor,
    ) -> Round {
        let (greeting, picked) = (run.transcript().since(0), run.transcript().step() + 1);
        let mut say = |answer: &str| {
            run.say(answer);
            skip_pauses(run, self.words);
            run.transcript().clone()
        };
        let mut so_far = say(&self.doors.names[pick]);
        if let Some(answer) = &self.after_pick {
            so_far = say(answer);
        }
        let (reveal, reveal_step, mut named) = (so_far.since(picked), so_far.step(), None);
        let ending_from = if so_far.is_waiting() { reveal_step + 1 } else { picked };
        for answer in action {
            let door = match answer {
                Answer::Word(word) => {
                    so_far = say(word);
                    continue;
                }
                Answer::OwnDoor => pick,
                Answer::OtherDoor => other(&reveal),
            };
            named = so_far.is_waiting().then_some(door);
            so_far = say(&self.doors.names[door]);
        }
        Round {
            pick,
            greeting,
            reveal,
            ending: so_far.since(ending_from),
            named,
            pick_step: picked - 1,
            reveal_step,
            run: so_far,
            ..Round::default()
        }
    }
}
