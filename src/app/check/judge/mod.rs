//! Turns evidence into findings. Every judge is a pure function: it runs nothing, and reads no file.

pub mod doors;
mod findings;
pub mod guess;
mod lines;
pub mod monty;
pub mod number;
pub mod source;
#[cfg(test)]
mod tests;

pub use self::findings::Findings;
pub use self::lines::Lines;
use super::assignment::Assignment;
use super::observe;
use super::rule::{Game, Rule};
use super::run::Runner;
use super::text::squeezed;
use super::transcript::{Transcript, shown_line};

const UNCONTROLLED: &str = "The marker cannot control this program's random numbers, and needs to for this rule. \
    Look for a variable that is printed before it is set, or an address, since either makes runs differ. \
    Static linking and sanitizers also prevent control: mark the source instead.";
const UNSEEDED: &str = "Every run is the same, so the player can learn the answer. Seed the generator once, at the start: \
    srand(time(NULL)) for rand(), or default_random_engine engine(random_device{}()).";

/// All that was seen of one program.
pub enum Evidence {
    Monty(observe::monty::Evidence),
    Guess(observe::guess::Evidence),
    Doors(Box<Result<observe::doors::Evidence, Transcript>>),
    Number(observe::number::Evidence),
}

impl Evidence {
    /// Plays the experiments that the assignment calls for.
    pub fn observe(runner: &dyn Runner, assignment: &Assignment) -> Self {
        let Assignment { dialogue, words, .. } = assignment;
        match assignment.game {
            Game::Monty => Self::Monty(observe::monty::observe(runner, dialogue)),
            Game::Guess => Self::Guess(observe::guess::observe(runner, dialogue, words)),
            Game::Price | Game::AnyMonty => Self::Doors(
                observe::doors::observe(runner, words, &assignment.door_wishes()).into(),
            ),
            Game::AnyGuess => {
                Self::Number(observe::number::observe(runner, words, &assignment.number_wishes()))
            }
        }
    }

    pub fn is_uncontrolled(&self) -> bool {
        match self {
            Self::Monty(_) => false,
            Self::Guess(evidence) => evidence.chance.is_some_and(|it| !it.is_controlled),
            Self::Doors(evidence) => evidence.as_ref().as_ref().is_ok_and(|it| !it.is_controlled),
            Self::Number(evidence) => {
                matches!(evidence, observe::number::Evidence::Uncontrolled(_))
            }
        }
    }

    pub fn judge(&self, assignment: &Assignment, findings: &mut Findings) {
        let lines = Lines { dialogue: &assignment.dialogue, exact: assignment.exact };
        match self {
            Self::Monty(evidence) => monty::judge(&lines, evidence, findings),
            Self::Guess(evidence) => guess::judge(&lines, evidence, findings),
            Self::Doors(evidence) => doors::judge(assignment, evidence, findings),
            Self::Number(evidence) => number::judge(assignment, evidence, findings),
        }
    }
}

/// Judges the rule `lines`. A `{name}` in a line stands for anything.
fn judge_demanded_lines(assignment: &Assignment, runs: &[&Transcript], findings: &mut Findings) {
    let said =
        Vec::from_iter(runs.iter().flat_map(|run| &run.replies).map(|reply| squeezed(reply)));
    for line in &assignment.demands.lines {
        let pieces = Vec::from_iter(line.split(['{', '}']).step_by(2).map(squeezed));
        let is_in = |text: &String| {
            pieces
                .iter()
                .try_fold(&**text, |rest, piece| Some(rest.split_once(&**piece)?.1))
                .is_some()
        };
        if let Some(run) = runs.first().filter(|_| !said.iter().any(is_in)) {
            let message = format!(
                "The assignment asks for the line \"{}\", and none of {} runs printed it.",
                shown_line(line),
                runs.len()
            );
            findings.fail(Rule::Lines, message, run);
        }
    }
    findings.pass(Rule::Lines);
}

/// For a program in which the marker found no game. Only a program that does nothing at all, or that
/// misbehaves, is accused.
fn judge_stranger(game: &str, run: &Transcript, findings: &mut Findings) {
    findings.keep_as_sample(run);
    if run.is_sound() && run.answers.is_empty() && !run.is_waiting() && run.last().trim().is_empty()
    {
        findings.never_plays(run);
    } else if !run.is_sound() {
        findings.admit([run]);
    }
    let reason = format!(
        "This does not look like {game}, so nothing of its play was judged. If it is one, give the answers that lead to the game as `opening` in an assignment file."
    );
    findings.give_up(reason, Some(run));
}
