//! Plays experiments on a program, and returns what was seen as typed evidence. Nothing here decides
//! a verdict.

pub mod again;
pub mod bad_answer;
pub mod choices;
pub mod dialogue;
pub mod doors;
pub mod formula;
pub mod guess;
pub mod monty;
pub mod number;
pub mod opening;
pub mod options;
pub mod statistics;
pub mod unrecognised;

use doorprize_runner::printed::{last_line, pattern, plain};
use doorprize_runner::run::{Conversation, Purpose, Runner};
use doorprize_runner::transcript::Transcript;

use crate::template::{question, templates};
use crate::thresholds::{MOST_PAUSES, TICKS};
use crate::words::{Meaning, Vocabulary};

/// Whether each run comes out the same again. A clock also repeats itself until it ticks, so unless
/// the draw alone made two of the runs differ, they are repeated after each of several ticks.
pub fn is_controlled<'a>(
    runner: &dyn Runner,
    runs: impl IntoIterator<Item = &'a Transcript>,
    some_differ: bool,
) -> bool {
    let sound = Vec::from_iter(runs.into_iter().filter(|run| run.is_sound()));
    let repeats = |run: &&&Transcript| {
        runner.answer_anew(run.draw, Purpose::Evidence, &run.answers).replies == run.replies
    };
    let all_repeat = || runner.each(&sound, repeats).into_iter().all(|it| it);
    let ticks = if some_differ { 0 } else { TICKS };
    runner.can_set_draws()
        && all_repeat()
        && (0..ticks).all(|_| !runner.let_the_clock_tick() || all_repeat())
}

/// Presses Enter for as long as that is what the program asks for.
pub fn skip_pauses(run: &mut dyn Conversation, words: &Vocabulary) {
    for _ in 0..MOST_PAUSES {
        let prompt = plain(last_line(run.transcript().last()));
        let is_pause = run.transcript().is_waiting()
            && words.has(Meaning::Pause, &prompt)
            && !words.has(Meaning::NoPause, &prompt)
            && !pattern!(r"\d\W+\d|\b\w/\w\b").is_match(&prompt);
        if !is_pause {
            return;
        }
        run.say("");
        // Some ask for any key, and then skip blanks.
        if run.transcript().last().is_empty() && pattern!(r"(?i)key").is_match(&prompt) {
            run.say("1");
        }
    }
}

/// The start of a program that asks for a key before anything else.
pub fn pause_at_the_start(runner: &dyn Runner, words: &Vocabulary) -> Option<Transcript> {
    let (_, run) = runner.play(0, Purpose::Probe, |run| skip_pauses(run, words));
    (!run.answers.is_empty()).then(|| run.cut(0))
}

/// The run with one more answer.
fn then(runner: &dyn Runner, run: &Transcript, answer: &str) -> Transcript {
    runner.answer(run.draw, Purpose::Probe, &[&run.answers[..], &[answer.into()]].concat())
}

/// Whether the last of these answers is refused: it gets the same reply again and again.
pub fn is_refused(runner: &dyn Runner, draw: u32, answers: &[String]) -> bool {
    let Some(last) = answers.last() else { return false };
    let run =
        runner.answer(draw, Purpose::Probe, &[answers, &[last.clone(), last.clone()]].concat());
    let reply = |repeats: usize| templates(run.reply(answers.len() + repeats));
    run.is_waiting()
        && run.step() == answers.len() + 2
        && reply(0) == reply(1)
        && reply(1) == reply(2)
}

/// Whether a run's last answer is known to be valid, because the program takes it at the same question
/// in one of the `usual` runs. Trouble after such an answer is the program's fault.
pub fn ends_in_a_valid_answer<'a>(
    run: &Transcript,
    usual: impl IntoIterator<Item = &'a Transcript>,
) -> bool {
    let Some(last) = run.step().checked_sub(1) else { return true };
    let asked = question(run.reply(last));
    let takes_it = |other: &Transcript| {
        let is_the_same = |step: usize| {
            other.answers[step] == run.answers[last] && question(other.reply(step)) == asked
        };
        other.is_sound() && (0..other.step()).any(is_the_same)
    };
    asked.has_letters() && usual.into_iter().any(takes_it)
}
