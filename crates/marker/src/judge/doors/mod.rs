//! Judges `price` and any other Monty Hall, in any wording.

mod chances;
pub mod demands;
mod host;
mod leaks;
mod named_doors;
mod outcomes;
mod second_round;
mod switching;
pub mod tally;
mod told;

use doorprize_marks::rule::{Game, Rule};

use doorprize_runner::transcript::Transcript;

use super::{
    Findings, UNCONTROLLED, UNSEEDED, again, bad_answer, choices, demanded_lines, unrecognised,
};
use crate::assignment::Assignment;
use crate::observe::doors::{Deal, DoorGame, Round};
use crate::observe::ends_in_a_valid_answer;
use crate::observe::unrecognised::Unrecognised;
use crate::words::prompt::{asks_to_switch, asks_yes_or_no};
use crate::words::{Meaning, Vocabulary};

pub fn judge(
    assignment: &Assignment,
    game: &Result<DoorGame, Box<Unrecognised>>,
    findings: &mut Findings,
) {
    let game = match game {
        Ok(game) => game,
        Err(program) if assignment.game == Some(Game::Price) && !program.start.waited_after(0) => {
            findings.admit([&program.start]);
            return;
        }
        Err(program) => {
            return unrecognised::judge(
                unrecognised::MONTY_HALL,
                program,
                &assignment.words,
                findings,
            );
        }
    };
    let (words, first) = (&assignment.words, &game.deals[0]);
    let rounds = || game.deals.iter().flat_map(|draw| draw.stay.iter().chain(&draw.switch));
    findings.keep_as_sample(&first.switch.first().unwrap_or(&first.stay[0]).run);
    // A program owes nothing to an answer that it did not ask for, unless it takes it in other rounds.
    let is_taken =
        game.is_stated || game.deals.iter().flat_map(|it| &it.switch).any(|it| it.run.is_sound());
    let owed = game
        .deals
        .iter()
        .flat_map(|draw| draw.stay.iter().chain(draw.switch.iter().filter(|_| is_taken)));
    if !findings.admit(owed.map(|round| &round.run)) {
        return;
    }
    if !game.is_controlled {
        return findings.give_up(UNCONTROLLED, Some(&first.stay[0].run));
    }
    findings.understand(understanding(game));
    if !judge_the_reading(assignment, game, findings) {
        return;
    }
    let is_readable = outcomes::judge_endings(assignment, game, findings);
    told::judge_winners(game, words, findings);
    told::judge_extra_lines(game, outcomes::rule(assignment), words, findings);
    told::judge_silence(game, outcomes::rule(assignment), words, findings);
    host::judge(game, is_readable, words, findings);
    if !is_readable {
        let mut later = game.deals.iter().flat_map(|draw| draw.stay.iter().zip(&first.stay));
        return if later.any(|(a, b)| a.reveal != b.reveal) {
            findings.pass(Rule::Seeded)
        };
    }
    switching::judge(game, words, findings);
    told::ask_unless_wins_are_confirmed(game, outcomes::rule(assignment), words, findings);
    choices::judge(&game.choices, words, findings);
    let usual = || rounds().map(|round| &round.run);
    let is_owed = |run: &&Transcript| !run.is_sound() && ends_in_a_valid_answer(run, usual());
    findings.admit(game.series.iter().map(|series| &series.run).filter(is_owed));
    named_doors::judge(game, words, findings);
    if game.prize_varies() {
        findings.pass(Rule::Seeded);
        leaks::judge(game, words, findings);
        chances::judge(game, words, findings);
    } else if game.deals.iter().any(|draw| draw.prize.is_none()) {
        let reason = "Not judged, because the prize's door could not be read in every round.";
        findings.give_up(reason, Some(&first.stay[0].run));
    }
    tally::judge(game, words, findings);
    second_round::judge(game, findings);
    if let Some(another_game) = &game.another_game {
        again::judge(another_game, &first.stay[0].run, findings);
    }
    bad_answer::judge(&game.bad_answers, findings);
    demands::judge(assignment, game, findings);
    let series = game.series.iter().map(|series| &series.run);
    let runs = rounds()
        .map(|round| &round.run)
        .chain(series)
        .chain(game.bad_answers.iter().map(|it| &it.run));
    demanded_lines::judge(assignment, &Vec::from_iter(runs), findings);
}

/// Looks for what would undo the reading of the game. Returns whether the rest can be judged.
fn judge_the_reading(assignment: &Assignment, game: &DoorGame, findings: &mut Findings) -> bool {
    let words = &assignment.words;
    if !speaks_of_this_game(game, words) && !game.is_readable() {
        let program =
            Unrecognised { start: game.deals[0].stay[0].run.clone(), ..Default::default() };
        unrecognised::judge(unrecognised::MONTY_HALL, &program, words, findings);
        return false;
    }
    if !speaks_of_this_game(game, words) && !game.reveals.is_named() {
        findings.doubt_the_rest("The program speaks of no doors, and may be another game.");
    }
    if told::judge_refused_doors(game, words, findings) {
        findings.give_up_after(Rule::Runs);
        return false;
    }
    if host::judge_unfinished(game, words, findings)
        || host::judge_early_outcome(game, words, findings)
    {
        findings.give_up_after(Rule::Offer);
        return false;
    }
    let first = &game.deals[0].stay[0];
    if first.run.replies[..first.pick_step]
        .iter()
        .any(|it| asks_to_switch(it, words) && asks_yes_or_no(it, words))
    {
        findings.doubt_the_rest(
            "The program asks about switching before the pick, which is another game.",
        );
    }
    // A round that ends at the offer shows that by itself, however the rest was read.
    host::judge_unawaited_offer(game, words, findings);
    if !assignment.demands.fixed_seed {
        judge_fixed_prize(game, words, findings);
    }
    if is_unconfirmed(game, words) {
        findings.doubt_the_rest(
            "The marker found no outcome at the end, and may have misread the game.",
        );
    }
    true
}

fn speaks_of_this_game(game: &DoorGame, words: &Vocabulary) -> bool {
    let topics = [Meaning::Door, Meaning::Goat, Meaning::Prize, Meaning::Switch];
    game.deals[0].stay.iter().any(|round| words.has_any(&topics, &round.run.since(0)))
}

/// Only a prize that moves with the draw confirms how the game was read. One that never does is a
/// fault, and no other can be proved.
fn judge_fixed_prize(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    let first = &game.deals[0];
    let Some(prize) = first.prize.filter(|_| !game.prize_varies()) else { return };
    let repeats = |draw: &Deal| {
        draw.stay.iter().zip(&first.stay).all(|(a, b)| a.run.replies == b.run.replies)
    };
    let won = &first.stay[prize];
    let is_a_win = words.has_any(&[Meaning::Winning, Meaning::Prize], &won.ending)
        || game.switch_endings.prizes == game.endings.prizes;
    // A round that stops at the offer has been misread, and has not come to its prize.
    let is_finished =
        |round: &Round| !round.run.is_waiting() || !asks_to_switch(round.run.last(), words);
    if game.deals.iter().all(repeats) && first.stay.iter().all(is_finished) {
        findings.fail(Rule::Seeded, UNSEEDED, &won.run);
        findings.give_up_after(Rule::Seeded);
    } else if is_a_win
        && first.stay.iter().all(|it| it.was_asked() && is_finished(it))
        && game.deals.iter().all(|draw| draw.prize.is_some())
    {
        let (door, runs) = (&game.doors.names[prize], game.deals.len());
        let message = format!(
            "The prize was behind door {door} in all of {runs} runs. Choose its door at random."
        );
        findings.fail(Rule::Seeded, message, &won.run);
        findings.give_up_after(Rule::Seeded);
    }
    findings.doubt_the_rest(
        "The prize never changed its door, so the marker may have misread the game.",
    );
}

/// Whether the outcome seems to be told elsewhere than in what was taken for the endings, and
/// switching does not bear the reading out either.
fn is_unconfirmed(game: &DoorGame, words: &Vocabulary) -> bool {
    let rounds = || game.deals.iter().flat_map(|draw| &draw.stay);
    let outcomes =
        [Meaning::Winning, Meaning::Losing, Meaning::Goat, Meaning::Prize, Meaning::Tally];
    rounds().any(|it| words.has(Meaning::Winning, &it.reveal))
        && !rounds().any(|it| words.has_any(&outcomes, &it.ending))
        && game.switch_endings.prizes != game.endings.prizes
}

fn understanding(game: &DoorGame) -> String {
    let names = &game.doors.names;
    let opening = if game.opening.0.is_empty() {
        String::new()
    } else {
        format!("After {}: ", game.opening.in_words())
    };
    let switch = game
        .switch
        .as_ref()
        .map_or(String::new(), |it| format!(", and {} switches", switching::in_words(it)));
    format!(
        "{opening}{} doors, from {} to {}. Answering {} stays{switch}.",
        names.len(),
        names[0],
        names[names.len() - 1],
        switching::in_words(&game.stay)
    )
}
