//! All the experiments on one level of a game.

use doorprize_runner::run::Purpose::Evidence;
use doorprize_runner::run::Runner;
use doorprize_runner::transcript::Transcript;

use super::locate::Located;
use super::player::{Game, Player};
use super::reading::{Event, Reading};
use super::series::{self, Replay};
use super::solver::Solver;
use super::spread::{self, Spread};
use super::sweep;
use super::trials::{FirstMiss, LateWin, Misses, Solved};
use crate::observe::bad_answer::{BadAnswer, Invalid, WORD};
use crate::observe::choices::{self, Choice};
use crate::observe::is_controlled;
use crate::observe::opening::Opening;
use crate::observe::options::Options;
use crate::template::templates;
use crate::thresholds::{
    DRAWS_IF_ALIKE, FAR_OUTSIDE, MISSES_PAST_A_LIMIT, MISSES_WITHOUT_A_LIMIT, REPEATS,
    SOLVED_DRAWS, SURVEYED_DRAWS,
};
use crate::words::{Range, Vocabulary};

/// Every game takes these guesses.
const ONE_DIGIT: Range = Range { low: 1, high: 9 };

pub struct Level {
    pub opening: Opening,
    pub is_typed: bool,
    pub is_controlled: bool,
    pub reading: Reading,
    pub solved: Vec<Solved>,
    /// The first of these goes on until the game is over, or plainly has no limit.
    pub misses: Vec<Misses>,
    pub win_after_a_loss: Option<Game>,
    pub sweep: Vec<FirstMiss>,
    pub refused_ends: Vec<Game>,
    pub late_wins: Vec<LateWin>,
    pub spread: Spread,
    pub replay: Replay,
    pub bad_answers: Vec<BadAnswer>,
    pub choices: Vec<Choice>,
    /// Runs that went wrong before their secret was found.
    pub unsolved: Vec<Transcript>,
}

impl Level {
    pub fn varies(&self) -> bool {
        self.solved.iter().any(|it| it.secret != self.solved[0].secret)
    }

    /// The limit on tries, if every game of misses had the same.
    pub fn limit(&self) -> Option<usize> {
        let is_shared =
            |limit: &usize| self.misses.iter().all(|it| it.limit.is_none_or(|it| it == *limit));
        self.misses.first()?.limit.filter(is_shared)
    }

    /// Every wrong first guess, with the secret of its game.
    pub fn first_misses(&self) -> impl Iterator<Item = (i64, &Game)> {
        let paired = self
            .solved
            .iter()
            .flat_map(|it| it.pairs.iter().flatten().map(|game| (it.secret, game)));
        paired.chain(self.sweep.iter().map(|it| (it.secret, &it.game)))
    }

    /// Every run whose answers were all valid.
    pub fn valid_runs(&self) -> impl Iterator<Item = &Transcript> {
        let first =
            self.solved.iter().map(|it| &it.hit).chain(self.first_misses().map(|(_, game)| game));
        let later = self.late_wins.iter().flat_map(|it| it.near.iter().chain([&it.hit]));
        let series = self.replay.series.iter().flat_map(|it| &it.games).map(|(_, game)| game);
        first
            .chain(later)
            .chain(self.misses.iter().map(|it| &it.game))
            .chain(series)
            .map(|game| &game.run)
            .chain(&self.unsolved)
            .chain(&self.spread.troubled)
            .chain(&self.replay.troubled)
    }
}

pub fn observe(
    runner: &dyn Runner,
    words: &Vocabulary,
    options: &Options,
    located: Located,
) -> Level {
    let (opening, spells_zero) = (located.opening.clone(), located.spells_zero);
    let player = Player { runner, words, opening, between: None, spells_zero };
    let (solver, solved) = learn_to_solve(player, &located);
    let unlike = solved.iter().find(|it| it.secret != solved[0].secret);
    let replayed = [&solved[0]].into_iter().chain(unlike).map(|it| &it.hit.run);
    let is_controlled = is_controlled(runner, replayed, unlike.is_some());

    let enough = solver.limit.map_or(MISSES_WITHOUT_A_LIMIT, |limit| limit + MISSES_PAST_A_LIMIT);
    let misses = runner.each(solved.iter().take(REPEATS).enumerate(), |&(at, solved)| match at {
        0 => solver.miss_to_the_end(solved),
        _ => solver.miss_with(solved, &solver.wrong_guesses(solved.secret, enough)),
    });
    let outlasted = misses[0].game.turns.len().saturating_sub(1).max(1);
    let is_unsolved = |draw: &u32| solved.iter().all(|it| it.draw() != *draw);
    let unsolved = (0..SOLVED_DRAWS).filter(is_unsolved).find_map(|draw| solver.trouble_on(draw));
    let usual = &solved[0].hit;
    let spread = spread::observe(&solver, &solved);
    let mut replay = series::observe(&solver, &solved, spread.formula, options);
    Level {
        opening: located.opening,
        is_typed: located.is_typed,
        is_controlled,
        sweep: sweep::observe(&solver, &solved, outlasted),
        win_after_a_loss: solver.win_after_a_loss(&misses),
        refused_ends: sweep::refused_ends(&solver, &solved),
        late_wins: solver.late_wins(&solved),
        spread,
        bad_answers: bad_answers(&solver, &solved[0], options)
            .into_iter()
            .chain(replay.bad_answer.take())
            .collect(),
        choices: choices::observe(runner, words, &usual.run, usual.start),
        unsolved: unsolved.into_iter().collect(),
        replay,
        reading: solver.reading,
        solved,
        misses,
    }
}

/// Learns the replies and the limit from the surveyed draws, and with them solves more draws.
fn learn_to_solve<'a>(player: Player<'a>, located: &Located) -> (Solver<'a>, Vec<Solved>) {
    let secrets = || located.surveys.iter().map(|(secret, _)| *secret);
    // Without an announced range, the guesses stay near the secrets, and reach at least across one digit.
    let seen = Range {
        low: secrets().map(|it| it - 1).fold(ONE_DIGIT.low, i64::min),
        high: secrets().map(|it| it + 1).fold(ONE_DIGIT.high, i64::max),
    };
    let holds_all =
        |range: &Range| secrets().all(|it| (range.low - 1..=range.high + 1).contains(&it));
    let bounds = located.announced.filter(holds_all).unwrap_or(seen);
    let runner = player.runner;
    let mut solver = Solver {
        player,
        announced: located.announced,
        bounds,
        reading: Reading::default(),
        limit: None,
    };
    let mut solved =
        runner.each(&located.surveys, |(secret, survey)| solver.solved(survey.draw, *secret));
    solver.reading = Reading::learn(&solved);
    if Some(bounds) != located.announced {
        let surveyed = located.surveys.iter().flat_map(|(_, survey)| survey.games());
        let hinted = surveyed.filter(|game| solver.reading.outcome(game).points_somewhere());
        solver.bounds.high = hinted.map(|game| game.last().guess).fold(bounds.high, i64::max);
    }
    solver.player.between = solver.answer_between_guesses(&solved[0]);
    solver.limit = solver.has_one_guess(&solved).then_some(1);
    solver.limit = solver.miss_to_the_end(&solved[0]).limit;
    solved.extend(solver.solve_all(SURVEYED_DRAWS..SOLVED_DRAWS));
    if solved.iter().all(|it| it.secret == solved[0].secret) {
        solved.extend(solver.solve_all(SOLVED_DRAWS..DRAWS_IF_ALIKE));
    }
    solver.reading = Reading::learn(&solved);
    (solver, solved)
}

fn bad_answers(solver: &Solver, solved: &Solved, options: &Options) -> Vec<BadAnswer> {
    let (player, reading) = (&solver.player, &solver.reading);
    let in_place_of_a_guess = |(kind, bad): (Invalid, String)| {
        let game = player.play_with(solved.draw(), Evidence, |run, turns| {
            run.say(&bad);
            player.guess(run, turns, solved.secret);
        });
        let (reply, last) = (game.run.reply(game.start + 1), game.last());
        let is_an_ordinary_reply =
            templates(reply).iter().all(|line| reading.is_said_to_a_miss(line));
        let wins = reading.shares_with_a_win(&last.reply)
            || reading.event(&last.reply) == Event::Unknown && !last.waits;
        BadAnswer {
            kind,
            step: game.start,
            recovered: !game.turns.is_empty() && wins,
            was_taken: reading.event(reply).points_somewhere() && is_an_ordinary_reply,
            run: game.run,
        }
    };
    let typed_top = player.opening.0.iter().filter_map(|it| it.parse().ok()).max();
    let Range { low, high } = solver.announced.unwrap_or(solver.bounds);
    let outside = [low - FAR_OUTSIDE, high.max(typed_top.unwrap_or(high)) + FAR_OUTSIDE];
    let all = [(Invalid::Word, WORD.into())]
        .into_iter()
        .chain(outside.map(|it| (Invalid::OutOfRange, it.to_string())));
    let mut found =
        Vec::from_iter(all.filter(|(kind, _)| options.tries(*kind)).map(in_place_of_a_guess));
    if options.tries(Invalid::WordBeforeTheGame) {
        found.extend(BadAnswer::before_the_game(
            player.runner,
            &solved.hit.run.cut(solved.hit.start),
        ));
    }
    found
}
