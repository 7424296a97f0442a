//! A player who has learnt a level's replies, and so can find the secret of any draw.

use doorprize_runner::run::Purpose::{self, Evidence, Probe};
use doorprize_runner::transcript::Transcript;

use super::player::{Game, Player};
use super::reading::{Event, Reading};
use super::survey::Survey;
use super::trials::{LateWin, Solved};
use crate::observe::again::ways_to_go_on;
use crate::thresholds::{MOST_HALVINGS, NOT_VERY_NEAR, REPEATS};
use crate::words::Range;

#[derive(Clone)]
pub struct Solver<'a> {
    pub player: Player<'a>,
    pub announced: Option<Range>,
    /// The guesses that are known to be taken.
    pub bounds: Range,
    pub reading: Reading,
    pub limit: Option<usize>,
}

impl Solver<'_> {
    pub fn first_guess(&self, draw: u32, guess: i64) -> Game {
        self.player.play(draw, Probe, &[guess])
    }

    pub fn solved(&self, draw: u32, secret: i64) -> Solved {
        let first = |guess| self.player.play(draw, Evidence, &[guess]);
        // Zero often means "quit".
        let lowest = if self.bounds.low == 0 { 1 } else { self.bounds.low };
        let room = (secret - lowest).min(self.bounds.high - secret);
        let distances =
            [(room >= 1).then_some(1), (room >= 2).then_some(room)].into_iter().flatten();
        let pairs = distances.map(|distance| [secret - distance, secret + distance].map(first));
        Solved { secret, hit: first(secret), pairs: pairs.collect() }
    }

    pub fn solve_all(&self, draws: std::ops::Range<u32>) -> Vec<Solved> {
        let found =
            self.player.runner.each(draws, |&draw| Some(self.solved(draw, self.find(draw)?)));
        found.into_iter().flatten().collect()
    }

    pub fn wins_at_once(&self, draw: u32, guess: i64) -> Option<Game> {
        Some(self.first_guess(draw, guess)).filter(|game| self.reading.outcome(game) == Event::WIN)
    }

    /// A draw's secret. Halving within one game is quickest. If the secret moves with each guess,
    /// halving by first guesses still finds it, and if there are no hints, a survey does.
    pub fn find(&self, draw: u32) -> Option<i64> {
        let by_halving = |guesses_a_game| {
            self.halve(draw, guesses_a_game).filter(|&it| self.wins_at_once(draw, it).is_some())
        };
        by_halving(self.guesses_a_game())
            .or_else(|| by_halving(1))
            .or_else(|| self.find_by_survey(draw))
    }

    /// As many guesses as cannot lose the game.
    pub fn guesses_a_game(&self) -> usize {
        self.limit.map_or(MOST_HALVINGS, |limit| (limit - 1).max(1))
    }

    pub fn find_by_survey(&self, draw: u32) -> Option<i64> {
        let survey = Survey::take(&self.player, draw, self.announced);
        let event = |guess: i64| survey.game(guess).map(|game| self.reading.outcome(game));
        let is_the_secret = |&guess: &i64| {
            let shares_with_a_win = survey
                .game(guess)
                .is_some_and(|game| self.reading.shares_with_a_win(&game.last().reply));
            shares_with_a_win && !event(guess).is_some_and(Event::is_a_miss)
                || [event(guess - 1), event(guess + 1)]
                    == [Some(Event::TOO_LOW), Some(Event::TOO_HIGH)]
        };
        survey.singles().into_iter().find(is_the_secret)
    }

    /// Halves the range, in as many games as it takes. Returns the guess that got no hint.
    pub fn halve(&self, draw: u32, guesses_a_game: usize) -> Option<i64> {
        let mut left = self.bounds;
        while left.size() > 0 && self.reading.has_hints() {
            let game = self.halving_game(draw, Probe, guesses_a_game, &mut left);
            let last = game.turns.last()?;
            if !self.reading.event(&last.reply).points_somewhere() {
                return Some(last.guess);
            }
        }
        None
    }

    /// One game of halving, which narrows `left`. It ends at a guess that gets no hint.
    fn halving_game(&self, draw: u32, purpose: Purpose, guesses: usize, left: &mut Range) -> Game {
        self.player.play_with(draw, purpose, |run, turns| {
            while turns.len() < guesses && left.size() > 0 {
                let guess = left.low.midpoint(left.high);
                if !self.player.guess(run, turns, guess) {
                    break;
                }
                match self.reading.event(&turns[turns.len() - 1].reply) {
                    Event::TOO_LOW => left.low = guess + 1,
                    Event::TOO_HIGH => left.high = guess - 1,
                    _ => break,
                }
            }
        })
    }

    /// A crash or a hang that keeps a draw's secret from being found.
    pub fn trouble_on(&self, draw: u32) -> Option<Transcript> {
        let game = self.halving_game(draw, Evidence, self.guesses_a_game(), &mut { self.bounds });
        Some(game.run).filter(|run| !run.is_sound())
    }

    /// Different wrong guesses, on alternate sides and closing in, so that none is already ruled out.
    pub fn wrong_guesses(&self, secret: i64, count: usize) -> Vec<i64> {
        let near = (1..=count as i64).flat_map(|distance| [secret - distance, secret + distance]);
        let taken = near.filter(|&it| self.takes(it));
        Vec::from_iter(taken.take(count)).into_iter().rev().collect()
    }

    /// Whether this is an ordinary guess. Zero often means "quit".
    pub fn takes(&self, guess: i64) -> bool {
        guess != 0 && self.bounds.contains(guess)
    }

    /// Guesses that win with this try, or with an earlier one if the limit or the range is too small.
    pub fn winning_guesses(&self, secret: i64, tries: usize) -> Vec<i64> {
        [self.wrong_guesses(secret, tries.min(self.guesses_a_game()) - 1), vec![secret]].concat()
    }

    /// The answer that a program wants between two guesses, as to "Go on?", if it wants one.
    pub fn answer_between_guesses(&self, solved: &Solved) -> Option<String> {
        // Next to the secret a game may say only "very near", so these are a little farther off.
        let mut misses = self.wrong_guesses(solved.secret, 2 * NOT_VERY_NEAR);
        misses.truncate(2);
        let play = |between: Option<&String>, guesses: &[i64]| {
            Player { between: between.cloned(), ..self.player.clone() }.play(
                solved.draw(),
                Probe,
                guesses,
            )
        };
        // A menu between the guesses is said to every miss, so only a hint shows that a guess was taken.
        let is_answered = |event: Event| {
            if self.reading.has_hints() { event.points_somewhere() } else { event.is_a_miss() }
        };
        let goes_on =
            |game: &Game| game.turns.len() == 2 && is_answered(self.reading.outcome(game));
        let direct = play(None, &misses);
        // A guess that wins by luck in a new round was taken as well.
        if goes_on(&direct) || self.reading.outcome(&direct) == Event::WIN {
            return None;
        }
        let first = direct.turns.first().filter(|turn| turn.waits)?;
        // After a new secret it would be another game, and not the next guess.
        let keeps_the_secret = |between: &String| {
            let won = play(Some(between), &[misses[0], solved.secret]);
            goes_on(&play(Some(between), &misses)) && !self.reading.outcome(&won).is_a_miss()
        };
        ways_to_go_on(&first.reply, self.player.words).into_iter().find(keeps_the_secret)
    }

    /// Wins with the second try on several draws, then with the third, the fourth and the last.
    pub fn late_wins(&self, solved: &[Solved]) -> Vec<LateWin> {
        let most = self.limit.unwrap_or(usize::MAX);
        let seconds = solved.iter().take(REPEATS).filter(|_| most >= 2).map(|it| (it, 2));
        let later = [3, 4]
            .into_iter()
            .filter(|&tries| tries < most)
            .chain(self.limit.filter(|&it| it != 2));
        let plans = seconds.chain(later.map(|tries| (&solved[0], tries)));
        let wins = self.player.runner.each(plans, |&(solved, tries)| self.late_win(solved, tries));
        wins.into_iter().flatten().collect()
    }

    fn late_win(&self, solved: &Solved, tries: usize) -> Option<LateWin> {
        let mut misses = self.wrong_guesses(solved.secret, tries + 1);
        let near = misses.split_off((tries - 1).min(misses.len()));
        let play =
            |last| self.player.play(solved.draw(), Evidence, &[&misses[..], &[last]].concat());
        (!near.is_empty()).then(|| LateWin {
            secret: solved.secret,
            tries,
            hit: play(solved.secret),
            near: near.into_iter().map(play).collect(),
        })
    }
}
