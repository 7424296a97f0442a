//! Experiments on `monty`. Its dialogue and its cars are fixed, so every answer is planned ahead.

use doorprize_runner::run::{Purpose, Runner};
use doorprize_runner::transcript::Transcript;
use doorprize_text::wording::Game;

use super::dialogue::Dialogue;
use super::is_controlled;
use crate::thresholds::LONG_RUN;

/// Mostly those of the assignment's own example.
const NO_DOORS: [&str; 8] =
    ["4", "0", "I don't know", "There's only 3?", "Okay um...", "", "Door 2", "-1"];
const NEITHER: [&str; 5] = ["?", "Why?", "what's wrong with Door #12", "", "Maybe."];

#[derive(Clone, Copy)]
pub struct Move {
    /// Counted from 1.
    pub pick: u64,
    pub switch: bool,
}

/// One run of one game or more, with valid answers.
pub struct Series {
    pub moves: Vec<Move>,
    pub run: Transcript,
}

/// The same game with a plain letter, and with a word that begins with it.
pub struct Spelling {
    pub letter: String,
    pub word: String,
    /// The answer that is spelt differently.
    pub step: usize,
    pub usual: Transcript,
    pub run: Transcript,
}

/// Runs with unusual answers, to compare with the program's own run on plain ones.
pub struct Unusual {
    /// Door 1, yes, no.
    pub plain: Transcript,
    pub is_repeatable: bool,
    /// Twice something that is no door, then door 1 and yes.
    pub no_doors: Vec<Transcript>,
    /// Door 1, twice something that is neither yes nor no, then yes.
    pub neither: Vec<Transcript>,
    pub spellings: Vec<Spelling>,
}

pub struct MontyRuns {
    pub series: Vec<Series>,
    pub unusual: Option<Unusual>,
}

pub fn observe(runner: &dyn Runner, dialogue: &Dialogue) -> MontyRuns {
    let answer = |yes| dialogue.wording.answer(Game::Monty, yes);
    let singles = (1..=3).flat_map(|pick| [true, false].map(|switch| vec![Move { pick, switch }]));
    let long =
        (0..LONG_RUN).map(|game| Move { pick: game as u64 % 3 + 1, switch: game / 3 % 2 == 0 });
    let series = runner.each((0..).zip(singles.chain([long.collect()])), |(draw, moves)| {
        let game = |(at, it): (usize, &Move)| {
            [it.pick.to_string(), answer(it.switch), answer(at + 1 < moves.len())]
        };
        let answers = Vec::from_iter(moves.iter().enumerate().flat_map(game));
        Series { moves: moves.clone(), run: runner.answer(*draw, Purpose::Evidence, &answers) }
    });
    let plain = &series[0].run;
    let can_go_on =
        plain.is_sound() && plain.waited_after(1) && dialogue.recognises(&plain.since(0));
    let unusual = can_go_on.then(|| unusual(runner, dialogue, plain));
    MontyRuns { series, unusual }
}

fn unusual(runner: &dyn Runner, dialogue: &Dialogue, plain: &Transcript) -> Unusual {
    let [yes, no] = [true, false].map(|yes| dialogue.wording.answer(Game::Monty, yes));
    let play = |answers: &[&str]| runner.answer(plain.draw, Purpose::Evidence, answers);
    let letters = dialogue.wording.yes_and_no(Game::Monty).concat();
    let is_neither = |it: &&str| !it.to_lowercase().starts_with(|first| letters.contains(first));
    let mut spellings = Vec::new();
    for (letter, tails) in [(&yes, ["es", "ak"]), (&no, ["inetails", "ot really"])] {
        let (capital, usual) = (letter.to_uppercase(), play(&["1", letter, letter]));
        let words = [capital.clone(), format!("{letter}{}", tails[0]), capital + tails[1]];
        let plans = words.into_iter().flat_map(|word| [(word.clone(), 2), (word, 3)]);
        spellings.extend(runner.each(plans, |(word, step)| {
            let mut answers = ["1", letter, letter];
            answers[step - 1] = word;
            let (letter, word, usual) = (letter.clone(), word.clone(), usual.clone());
            Spelling { run: play(&answers), letter, word, step: *step, usual }
        }));
    }
    Unusual {
        no_doors: runner.each(NO_DOORS, |it| play(&[it, it, "1", &yes])),
        neither: runner
            .each(NEITHER.into_iter().filter(is_neither), |it| play(&["1", it, it, &yes])),
        is_repeatable: is_controlled(runner, [plain], true),
        plain: plain.clone(),
        spellings,
    }
}
