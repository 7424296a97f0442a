//! Finds how many tries a game allows, by missing until it is over.

use doorprize_runner::printed::{last_line, numbers};
use doorprize_runner::run::Purpose::{Evidence, Probe};

use super::announced;
use super::player::{Game, Turn};
use super::reading::Event;
use super::solver::Solver;
use super::trials::{Misses, Solved};
use crate::template::{Template, question, templates};
use crate::thresholds::{
    DRAWS_TO_SEE_A_CHANGE, ENOUGH_MISSES, MISSES_PAST_A_LIMIT, MOST_MISSES, TELLING_DRAWS,
};
use crate::words::Meaning;
use crate::words::outcome::says_defeat;
use crate::words::prompt::asks_yes_or_no;

impl Solver<'_> {
    /// Misses until the game is over, or has outlasted any limit that it announces.
    pub fn miss_to_the_end(&self, solved: &Solved) -> Misses {
        let told = announced::limits(&solved.hit, &self.player.opening, self.player.words);
        let beyond_the_told = told
            .iter()
            .map(|it| it.tries.clamp(0, MOST_MISSES as i64) as usize + MISSES_PAST_A_LIMIT)
            .max();
        let enough = beyond_the_told.unwrap_or(0).max(ENOUGH_MISSES);
        let mut guesses = self.wrong_guesses(solved.secret, enough);
        // A small range has too few wrong numbers to use up its tries, so the nearest is repeated.
        if let Some((needed, &nearest)) = beyond_the_told.zip(guesses.last())
            && guesses.len() < needed
            && !self.notices_a_repeat(solved, nearest)
        {
            guesses.resize(needed, nearest);
        }
        let misses = self.miss_with(solved, &guesses);
        // A guess that ends the game whenever it comes, such as one that quits, shows no limit.
        let ends_it_alone = |guess: i64| !self.first_guess(solved.draw(), guess).last().waits;
        let last = misses.game.last().guess;
        if misses.limit.is_some()
            && ends_it_alone(last)
            && guesses.last().is_some_and(|&it| !ends_it_alone(it))
        {
            guesses.retain(|&guess| !ends_it_alone(guess));
            return self.miss_with(solved, &guesses);
        }
        misses
    }

    fn notices_a_repeat(&self, solved: &Solved, guess: i64) -> bool {
        let game = self.player.play(solved.draw(), Probe, &[guess, guess]);
        !matches!(&game.turns[..], [first, second] if first.shape() == second.shape())
    }

    pub fn miss_with(&self, solved: &Solved, guesses: &[i64]) -> Misses {
        let mut limit = None;
        let game = self.player.play_with(solved.draw(), Evidence, |run, turns| {
            for &guess in guesses {
                if limit.is_none() && self.player.guess(run, turns, guess) {
                    limit = self.is_over(solved, turns).then_some(turns.len());
                }
            }
        });
        Misses { secret: solved.secret, limit: limit.filter(|_| game.run.is_sound()), game }
    }

    /// Whether the latest of some misses ended the game, though the program may go on to another.
    fn is_over(&self, solved: &Solved, turns: &[Turn]) -> bool {
        let (words, last) = (self.player.words, &turns[turns.len() - 1]);
        if !last.waits || turns.len() == 1 {
            return !last.waits || self.limit == Some(1);
        }
        let is_new = |line: &&str| {
            !line.trim().is_empty() && !self.reading.is_said_to_a_miss(&Template::of(line))
        };
        let new_lines = Vec::from_iter(last.reply.lines().filter(is_new));
        let (asked, greeting) = (question(&last.reply), solved.hit.greeting());
        let (first_question, greeting) = (question(&greeting), templates(&greeting));
        let greets_again = |line: &&str| {
            let line = Template::of(line);
            line != first_question && greeting.contains(&line)
        };
        let shows_the_secret = |line: &&str| {
            words.has(Meaning::Revealed, line)
                && numbers(line).iter().any(|it| it.value == solved.secret)
        };
        if new_lines.iter().any(greets_again) {
            return true;
        } else if self.reading.is_said_to_a_miss(&asked) || asked == first_question {
            return new_lines.iter().any(shows_the_secret);
        }
        let asks_as_after_a_win =
            solved.hit.last().waits && asked == question(&solved.hit.last().reply);
        let asks_for_a_word = self.player.between.is_none()
            && (asks_yes_or_no(&last.reply, words)
                || words.has(Meaning::Again, last_line(&last.reply)));
        let says_lost = new_lines.iter().any(|line| words.has(Meaning::Losing, line));
        asks_as_after_a_win
            || asks_for_a_word
            || says_lost && self.reading.hint_in(&last.reply).is_empty()
            || new_lines.iter().any(|line| says_defeat(line, words))
    }

    /// A game that is lost, and is then won with its secret all the same. It counts only if every one is.
    pub fn win_after_a_loss(&self, lost: &[Misses]) -> Option<Game> {
        let won = |misses: &Misses| {
            let game = &misses.game;
            let asks_again = game.last().waits && game.asks_again();
            let guesses = [game.guesses(), vec![misses.secret]].concat();
            let is_lost = misses.limit.is_some_and(|limit| limit > 1) && asks_again;
            is_lost
                .then(|| self.player.play(game.run.draw, Probe, &guesses))
                .filter(|it| self.reading.outcome(it) == Event::WIN)
        };
        let all = Option::<Vec<_>>::from_iter(lost.iter().map(won))?;
        all.into_iter().next().filter(|_| lost.len() >= TELLING_DRAWS)
    }

    /// Whether a round has just one guess, though the program may wait for more after it.
    pub fn has_one_guess(&self, all: &[Solved]) -> bool {
        let is_over = |solved: &Solved| {
            let game =
                self.player.play(solved.draw(), Probe, &self.wrong_guesses(solved.secret, 2));
            let [first, second] = &game.turns[..] else { return true };
            let asks_as_after_a_win = question(&first.reply) == question(&solved.hit.last().reply);
            let takes_no_second_guess = !self.reading.event(&second.reply).is_a_miss();
            let starts_a_new_round = || match self.reading.has_hints() {
                true => tells_the_secret(first, solved) && self.draws_anew(all),
                false => tells_the_secret(first, solved) || self.forgets_the_secret(all),
            };
            // "The number was 5" closes a round, even in a program that ends at the first win.
            let looks_back = self.player.words.has(Meaning::Revealed, &first.reply)
                && tells_the_secret(first, solved);
            asks_as_after_a_win && (takes_no_second_guess || starts_a_new_round())
                || looks_back && self.draws_anew(all)
        };
        self.player.between.is_none() && all.iter().all(is_over)
    }

    /// Whether the secret of some draw no longer wins after a miss.
    fn forgets_the_secret(&self, all: &[Solved]) -> bool {
        all.iter().any(|solved| {
            let guesses = [self.wrong_guesses(solved.secret, 1), vec![solved.secret]].concat();
            self.reading.outcome(&self.player.play(solved.draw(), Probe, &guesses)).is_a_miss()
        })
    }

    /// A game that tells its secret after a miss, and then has another, has begun a new round.
    fn draws_anew(&self, all: &[Solved]) -> bool {
        let tells_another = |solved: &Solved| {
            let guesses = self.wrong_guesses(solved.secret, 1).repeat(TELLING_DRAWS);
            let game = self.player.play(solved.draw(), Probe, &guesses);
            game.turns.iter().any(|turn| !tells_the_secret(turn, solved))
        };
        // A count of tries can equal a secret that is never drawn.
        let reply = |draw| self.first_guess(draw, all[0].secret).last().reply.clone();
        all.iter().any(tells_another)
            && (1..DRAWS_TO_SEE_A_CHANGE).any(|draw| reply(draw) != reply(0))
    }
}

fn tells_the_secret(turn: &Turn, solved: &Solved) -> bool {
    let greeting = solved.hit.greeting();
    let own_lines = turn.reply.lines().filter(|line| !greeting.lines().any(|it| it == *line));
    own_lines.flat_map(numbers).any(|it| it.value == solved.secret)
}
