//! What comes after a win: whether another game starts, and several games in one run.

use doorprize_runner::run::Purpose::{Evidence, Probe};
use doorprize_runner::transcript::Transcript;

use super::player::Game;
use super::reading::{Event, due};
use super::solver::Solver;
use super::trials::Solved;
use crate::observe::again::{AnotherGame, Finished, YesAndNo, way_to_stop};
use crate::observe::bad_answer::{BadAnswer, Invalid};
use crate::observe::formula::Formula;
use crate::observe::opening::Opening;
use crate::observe::options::Options;
use crate::observe::{ends_in_a_valid_answer, skip_pauses};
use crate::template::question;

/// The tries with which the games of each series are won. In one series or another, the number of
/// games, their total, their average, and the first, last, best and worst of them all differ.
const TRIES: [&[usize]; 4] = [&[4, 2, 5], &[2, 3], &[5, 1, 6, 3], &[3, 6]];

pub struct Replay {
    pub another_game: AnotherGame,
    /// The first game's secret is the second's too, on every draw. This game shows it.
    pub same_secret: Option<Game>,
    /// The second game happens to have the first one's secret, and takes no guess.
    pub skipped: Option<Transcript>,
    /// The second game, up to its first guess.
    pub second_start: Option<Game>,
    pub series: Vec<Series>,
    /// A no ends the program after one game, but after several, as here, it asks for a guess.
    pub unending: Option<Transcript>,
    pub yes_and_no: Option<YesAndNo>,
    pub bad_answer: Option<BadAnswer>,
    /// Runs that went wrong in a later game, or after the last.
    pub troubled: Vec<Transcript>,
}

/// Several games that were won in one run, after which the player wanted no more.
pub struct Series {
    /// Each with its secret.
    pub games: Vec<(i64, Game)>,
    pub farewell: String,
    pub run: Transcript,
    /// The same games, after which the player wants one more.
    pub after_a_yes: Transcript,
}

pub fn observe(
    solver: &Solver,
    all: &[Solved],
    formula: Option<Formula>,
    options: &Options,
) -> Replay {
    let (first, player) = (&all[0], &solver.player);
    let won = player.play(first.draw(), Probe, &first_win(solver, first));
    let finished = Finished {
        runner: player.runner,
        words: player.words,
        run: &won.run,
        ending: &won.last().reply,
        opening: &player.opening,
        starts_a_game: &|answers| takes_guesses(&second_game(solver, first, answers), first),
    };
    let another_game = finished.another_game(options.yes());
    let answers = another_game.answers().cloned();
    let mut replay = Replay {
        another_game,
        same_secret: None,
        skipped: None,
        second_start: None,
        series: Vec::new(),
        unending: None,
        yes_and_no: None,
        bad_answer: None,
        troubled: Vec::new(),
    };
    let Some(answers) = answers else { return replay };

    replay.yes_and_no =
        options.yes_and_no.as_ref().map(|words| YesAndNo::observe(&finished, words));
    if let Some(yes) = answers.0.first().filter(|_| options.tries(Invalid::WordAtPlayAgain)) {
        replay.bad_answer =
            Some(BadAnswer::at_play_again(player.runner, &finished.then(&[yes]), won.run.step()));
    }
    if all.iter().all(|solved| keeps_the_secret(&second_game(solver, solved, &answers), solved)) {
        let guesses = solver.winning_guesses(first.secret, 3);
        replay.same_secret =
            Some(second_game(solver, first, &answers).player.play(first.draw(), Probe, &guesses));
        if answers.0.is_empty() {
            return replay;
        }
    }
    replay.skipped = formula.and_then(|formula| skipped_game(solver, formula, &answers));
    let own_no = way_to_stop(won.run.last(), player.words);
    let no = match (&options.yes_and_no, &replay.yes_and_no) {
        (Some([_, no]), Some(taken)) if taken.both_work() => no,
        _ => &own_no,
    };
    replay.series = player.runner.each(all.iter().zip(TRIES), |(solved, tries)| {
        play_series(solver, solved, tries, &answers, no)
    });
    let declined = finished.then(&[no]);
    let second_start = second_game(solver, first, &answers).player.play(first.draw(), Probe, &[]);
    let is_owed = |run: &&Transcript| {
        !run.is_sound() && ends_in_a_valid_answer(run, [&declined, &second_start.run])
    };
    let after_each = replay.series.iter().flat_map(|it| [&it.run, &it.after_a_yes]);
    replay.troubled = after_each.filter(is_owed).cloned().collect();
    replay.second_start = Some(second_start);
    let asks_for_a_guess = |run: &&Transcript| {
        let asked = question(run.last());
        run.is_waiting()
            && asked == question(&first.hit.greeting())
            && asked != question(won.run.last())
    };
    if !declined.is_waiting() {
        let whole = replay
            .series
            .iter()
            .zip(TRIES)
            .filter(|(series, tries)| series.games.len() == tries.len());
        replay.unending = whole.map(|(series, _)| &series.run).find(asks_for_a_guess).cloned();
    }
    replay
}

/// A win with the second try, since one with the first may be told apart. But a game that wrongly goes
/// on after it needs tries left to show that.
fn first_win(solver: &Solver, first: &Solved) -> Vec<i64> {
    solver.winning_guesses(first.secret, solver.guesses_a_game().saturating_sub(1).clamp(1, 2))
}

/// The solver for the game that comes after a first win and these answers.
fn second_game<'a>(solver: &Solver<'a>, first: &Solved, answers: &Opening) -> Solver<'a> {
    let player = solver.player.after(&first_win(solver, first), answers);
    Solver { player, ..solver.clone() }
}

fn takes_guesses(second: &Solver, first: &Solved) -> bool {
    let is_answered = |guess| {
        let event = second.reading.outcome(&second.first_guess(first.draw(), guess));
        if second.reading.has_hints() { event.points_somewhere() } else { event.is_a_miss() }
    };
    second.wrong_guesses(first.secret, 2).into_iter().any(is_answered)
}

/// A loop such as `while (guess != secret)` is never entered, if the last game's guess is still there.
fn skipped_game(solver: &Solver, formula: Formula, again: &Opening) -> Option<Transcript> {
    let (draw, secret) = formula.repetition()?;
    let first = Solved { secret, hit: solver.wins_at_once(draw, secret)?, pairs: Vec::new() };
    let second = second_game(solver, &first, again);
    let run = second.player.play(draw, Probe, &[]).run;
    let asks_for_a_guess = question(run.last()) == question(&first.hit.greeting());
    (run.is_sound() && !asks_for_a_guess && !takes_guesses(&second, &first)).then_some(run)
}

fn keeps_the_secret(second: &Solver, first: &Solved) -> bool {
    let event = |guess| second.reading.outcome(&second.first_guess(first.draw(), guess));
    let is_as_before = |guess: i64| {
        let hint = Event::Hint(due(guess, first.secret));
        event(guess) == if second.reading.has_hints() { hint } else { Event::Miss }
    };
    !event(first.secret).is_a_miss()
        && second.wrong_guesses(first.secret, 2).into_iter().all(is_as_before)
}

/// Each later secret is found in runs of its own, so that its game can be won with a chosen try.
fn play_series(
    solver: &Solver,
    first: &Solved,
    tries: &[usize],
    again: &Opening,
    no: &str,
) -> Series {
    let (draw, mut solver, mut games) = (first.draw(), solver.clone(), Vec::<(i64, Game)>::new());
    for &tries in tries {
        let secret = match games.is_empty() {
            true => Some(first.secret),
            false => {
                solver.halve(draw, solver.guesses_a_game()).or_else(|| solver.find_by_survey(draw))
            }
        };
        let Some(secret) = secret else { break };
        let guesses = solver.winning_guesses(secret, tries);
        let game = solver.player.play(draw, Evidence, &guesses);
        let (last, earlier) =
            (&game.last().reply, &game.turns[..game.turns.len().saturating_sub(1)]);
        let is_won =
            solver.reading.shares_with_a_win(last) || solver.reading.event(last) == Event::Unknown;
        let were_misses = earlier.iter().all(|turn| solver.reading.event(&turn.reply).is_a_miss());
        // A hint before the first guess shows that an earlier answer was taken for one.
        let began_early = !solver.reading.hint_in(game.last_screen()).is_empty();
        if game.turns.len() != guesses.len() || !is_won || !were_misses || began_early {
            break;
        }
        solver.player = solver.player.after(&guesses, again);
        games.push((secret, game));
    }
    let so_far = games.last().map_or(&first.hit.run, |(_, game)| &game.run);
    let (_, run) = solver.player.runner.play(draw, Probe, |run| {
        so_far.answers.iter().for_each(|answer| run.say(answer));
        if !again.0.is_empty() {
            run.say(no);
            skip_pauses(run, solver.player.words);
        }
    });
    let after_a_yes = solver.player.play(draw, Probe, &[]).run;
    Series { farewell: run.since(so_far.step() + 1), games, run, after_a_yes }
}

#[cfg(test)]
mod tests {
    use super::TRIES;

    #[test]
    fn the_series_tell_every_total_from_every_other() {
        let totals: [fn(&[usize]) -> usize; 7] = [
            |tries| tries.len(),
            |tries| tries.iter().sum(),
            |tries| tries.iter().sum::<usize>() / tries.len(),
            |tries| tries[0],
            |tries| tries[tries.len() - 1],
            |tries| *tries.iter().min().unwrap(),
            |tries| *tries.iter().max().unwrap(),
        ];
        let values = std::collections::BTreeSet::from_iter(totals.map(|total| TRIES.map(total)));
        assert_eq!(values.len(), totals.len());
    }
}
