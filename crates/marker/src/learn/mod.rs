//! Writes down what a model answer was seen to do, as the demands of an assignment.

mod doors;
mod guessing;
mod wording;

use doorprize_marks::rule::{Game, Rule};
use doorprize_marks::{Marks, Verdict};

use crate::assignment::Assignment;
use crate::assignment::template::Seen;
use crate::evidence::Evidence;
use crate::judge::bad_answer;
use crate::observe::bad_answer::{BadAnswer, Invalid};
use crate::observe::doors::DoorGame;
use crate::observe::number::{Guessing, Level};

/// The assignment under which everything is tried that could be written down.
pub fn trial(game: Game) -> doorprize_text::failure::Result<Assignment> {
    let every_bad_answer = Vec::from_iter(Invalid::ALL.iter().map(|(name, _)| name));
    let demands = match game.dialogue() {
        Some(_) => String::new(),
        None => format!("[demands]\nask-again = {every_bad_answer:?}\n"),
    };
    Assignment::from_text(game.name(), format!("game = '{}'\n{demands}", game.name()))
}

/// A game that the experiments bear out.
enum Model<'a> {
    Guessing(&'a [Level]),
    Doors(&'a DoorGame),
}

impl<'a> Model<'a> {
    /// One of three answers wins in a guessing game too. Only Monty Hall has a switch that turns
    /// the wins into losses.
    fn of(evidence: &'a Evidence) -> Option<Self> {
        let has_a_switch = |game: &&DoorGame| {
            game.is_readable()
                && game.switch.is_some()
                && (game.reveals.is_named() || game.is_stated)
        };
        match evidence {
            Evidence::Number(Guessing::Levels(levels, _)) => Some(Self::Guessing(levels)),
            Evidence::Doors(game) => {
                game.as_ref().as_ref().ok().filter(has_a_switch).map(Self::Doors)
            }
            _ => None,
        }
    }
}

/// `None` if the evidence is not of a game that could be played.
pub fn seen(trial: &Assignment, evidence: &Evidence, marks: &Marks) -> Option<Seen> {
    let mut seen = match Model::of(evidence)? {
        Model::Guessing(levels) => guessing::seen(levels, &trial.words),
        Model::Doors(game) => doors::seen(game, &trial.words),
    };
    seen.remarks =
        marks.understood.iter().map(|sentence| format!("The model answer: {sentence}")).collect();
    let unclear = marks
        .findings
        .iter()
        .filter(|it| it.verdict == Verdict::Unclear && it.rule != Rule::InvalidInput);
    seen.left_out = unclear.map(|finding| finding.rule).collect();
    let why = |rule: &Rule| {
        format!(
            "The rule {} is left out, as it could not be judged on the model answer.",
            rule.name()
        )
    };
    seen.remarks.extend(seen.left_out.iter().map(why));
    // A rule about a feature that the model answer lacks would be a free point.
    seen.left_out.extend(&marks.not_applicable);
    Some(seen)
}

/// The answers with which a model answer is played, for recording sample runs.
pub enum HowToPlay {
    Guessing {
        opening: Vec<String>,
        low: i64,
        high: i64,
        /// A draw, and its secret.
        draw: u32,
        secret: i64,
        /// The answers from a win to the next game's first guess, and those that quit.
        again: Option<[Vec<String>; 2]>,
    },
    /// `stay` and `switch` are whole rounds, with the pick first, that are valid on every draw.
    Doors {
        opening: Vec<String>,
        stay: Vec<String>,
        switch: Option<Vec<String>>,
        again: Option<[Vec<String>; 2]>,
    },
}

pub fn how_to_play(evidence: &Evidence, trial: &Assignment) -> Option<HowToPlay> {
    Some(match Model::of(evidence)? {
        Model::Guessing(levels) => guessing::how_to_play(&levels[0], &trial.words),
        Model::Doors(game) => doors::how_to_play(game, &trial.words),
    })
}

fn flag(holds: bool) -> Option<String> {
    holds.then(|| "true".into())
}

fn list(names: impl IntoIterator<Item = &'static str>) -> Option<String> {
    let names = Vec::from_iter(names);
    (!names.is_empty()).then(|| format!("{names:?}"))
}

/// The kinds of bad answer that were tried, and always asked again after.
fn asked_again<'a>(tried: impl Iterator<Item = &'a BadAnswer> + Clone) -> Option<String> {
    let is_handled = |kind: Invalid| {
        let mut of_its_kind = tried.clone().filter(|it| it.kind == kind).peekable();
        of_its_kind.peek().is_some()
            && of_its_kind.all(|it| it.run.is_sound() && bad_answer::fault(it).is_none())
    };
    list(Invalid::ALL.iter().filter(|(_, kind)| is_handled(*kind)).map(|(name, _)| *name))
}

fn demands(
    all: impl IntoIterator<Item = (&'static str, Option<String>)>,
) -> Vec<(&'static str, String)> {
    all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect()
}
