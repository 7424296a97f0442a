//! The replies to first guesses on one draw. Where two neighbours get different replies, the gap
//! between them is halved, until the guesses stand out that have a reply of their own.

use std::collections::{BTreeMap, BTreeSet};

use doorprize_runner::printed::{last_line, numbers};
use doorprize_runner::run::Purpose;
use doorprize_runner::transcript::End;

use super::player::{Game, Player, Shape};
use crate::template::question;
use crate::thresholds::{
    ENOUGH_MISSES, LIKELIEST_ANSWERS, MOST_GUESSES, WIDEST_BAND, WIDEST_SCANNED,
};
use crate::words::prompt::asks_for_a_guess;
use crate::words::{Meaning, Range};

/// Where no range is announced, the commonest one is tried first.
pub const USUAL_RANGE: Range = Range { low: 1, high: 100 };
/// A game that has no hints and names no range is seldom wider than this.
const USUAL_RANGE_WITHOUT_HINTS: Range = Range { low: 0, high: 20 };

/// The widest that is searched. Every language's usual integer holds both ends.
pub const FARTHEST: Range = Range { low: -1000, high: 2_000_000_000 };

pub struct Survey {
    pub draw: u32,
    replies: BTreeMap<i64, (Shape, Game)>,
}

impl Survey {
    pub fn take(player: &Player, draw: u32, announced: Option<Range>) -> Self {
        let mut survey = Self { draw, replies: BTreeMap::new() };
        match announced {
            Some(Range { low, high }) => survey.ask(player, [low, low.midpoint(high), high]),
            None => survey.ask(player, [1, 10, 100]),
        }
        survey.bisect(player);
        survey.search_bands(player);
        if !survey.singles().first().is_some_and(|&it| survey.is_inner(it)) {
            survey.look_beyond(player, announced.unwrap_or(USUAL_RANGE));
        }
        survey.search_without_hints(player, announced);
        survey
    }

    /// Where no hint leads to the secret, the game may still name it. If not, each number is tried.
    fn search_without_hints(&mut self, player: &Player, announced: Option<Range>) {
        // Zero and less may stand out because they quit.
        let has_a_winner =
            |survey: &Self| survey.singles().iter().any(|&it| it > 0 && survey.is_inner(it));
        if has_a_winner(self) {
            return;
        }
        let known = announced.or_else(|| typed_range(player));
        let first = known.unwrap_or(USUAL_RANGE_WITHOUT_HINTS);
        let is_a_game =
            self.game(1).or(self.games().next()).is_some_and(|it| is_guessing(player, it));
        if !self.is_flat_within(inside(first)) {
            // "Cold" is said on both sides of the secret, so halving can miss the way to it.
            let range = known.unwrap_or(USUAL_RANGE);

            if (is_a_game
                || announced.is_some() && self.within(range).all(|(_, game)| game.asks_again()))
                && range.size() <= WIDEST_SCANNED
            {
                self.ask(player, range.low..=range.high);
            }
            return;
        }
        if is_a_game {
            let named = named_numbers(player, self.draw, first.low.midpoint(first.high));
            self.ask(player, named.into_iter().flat_map(|it| it - 1..=it + 1));
            self.bisect(player);
        }
        for range in
            [first].into_iter().chain((is_a_game && known.is_none()).then_some(USUAL_RANGE))
        {
            if self.is_flat_within(inside(range))
                && !has_a_winner(self)
                && range.size() <= WIDEST_SCANNED
                && ends_or_repeats(player, self.draw, range.low.midpoint(range.high))
            {
                self.ask(player, range.low..=range.high);
            }
        }
    }

    pub fn game(&self, guess: i64) -> Option<&Game> {
        self.replies.get(&guess).map(|(_, game)| game)
    }

    pub fn games(&self) -> impl Iterator<Item = &Game> {
        self.replies.values().map(|(_, game)| game)
    }

    /// The guesses in a range that have been tried, each with its reply.
    pub fn within(&self, range: Range) -> impl Iterator<Item = &(Shape, Game)> {
        self.replies.iter().filter(move |(guess, _)| range.contains(**guess)).map(|(_, it)| it)
    }

    pub fn is_flat_within(&self, range: Range) -> bool {
        BTreeSet::from_iter(self.within(range).map(|(shape, _)| shape)).len() == 1
    }

    /// Whether both of its neighbours have been tried.
    fn is_inner(&self, guess: i64) -> bool {
        self.shape(guess - 1).is_some() && self.shape(guess + 1).is_some()
    }

    /// The secret may be at an end of the range, or outside it.
    fn look_beyond(&mut self, player: &Player, Range { low, high }: Range) {
        self.ask(player, [low - 2, low - 1, high.saturating_add(1), high.saturating_mul(10)]);
        if self.is_flat_within(Range { low: 1, high: FARTHEST.high }) {
            self.ask(player, [FARTHEST.low, 10_000, 1_000_000, FARTHEST.high]);
        }
        self.bisect(player);
    }

    pub fn shape(&self, guess: i64) -> Option<&Shape> {
        self.replies.get(&guess).map(|(shape, _)| shape)
    }

    pub fn ask(&mut self, player: &Player, guesses: impl IntoIterator<Item = i64>) {
        let new = guesses.into_iter().filter(|guess| !self.replies.contains_key(guess));
        let games = player.runner.each(BTreeSet::from_iter(new), |&it| {
            (it, player.play(self.draw, Purpose::Probe, &[it]))
        });
        self.replies
            .extend(games.into_iter().map(|(guess, game)| (guess, (game.last().shape(), game))));
    }

    /// Whether more than one guess gets this reply.
    pub fn is_shared(&self, shape: &Shape) -> bool {
        self.replies.values().filter(|(other, _)| other == shape).count() > 1
    }

    pub fn is_flat(&self) -> bool {
        BTreeSet::from_iter(self.replies.values().map(|(shape, _)| shape)).len() <= 1
    }

    /// Neighbours among the guesses so far whose replies differ.
    pub fn steps(&self) -> Vec<(i64, i64)> {
        let pairs = self.replies.iter().zip(self.replies.iter().skip(1));
        pairs
            .filter(|(low, high)| low.1.0 != high.1.0)
            .map(|(low, high)| (*low.0, *high.0))
            .collect()
    }

    fn bisect(&mut self, player: &Player) {
        while self.replies.len() < MOST_GUESSES {
            let wide = self.steps().into_iter().filter(|(low, high)| high - low > 1);
            let middles = Vec::from_iter(wide.map(|(low, high)| low.midpoint(high)));
            if middles.is_empty() {
                return;
            }
            self.ask(player, middles);
        }
    }

    /// "Very close" is said on both sides of the secret, so halving finds only the edges of that band.
    fn search_bands(&mut self, player: &Player) {
        let replies =
            Vec::from_iter(self.replies.iter().map(|(guess, (shape, _))| (*guess, shape)));
        let bands = Vec::from_iter(
            replies.chunk_by(|a, b| a.1 == b.1).map(|it| (it[0].0, it[it.len() - 1].0)),
        );
        let is_plain = match bands[..] {
            // Too low, right and too high need no more.
            [_, (first, last), _] => first == last,
            [] | [_] | [_, _] => true,
            _ => false,
        };
        if !is_plain {
            let narrow = bands.into_iter().filter(|(low, high)| high.abs_diff(*low) <= WIDEST_BAND);
            self.ask(player, narrow.map(|(low, high)| low.midpoint(high)));
            self.bisect(player);
        }
    }

    /// The guesses whose reply no other guess gets, the likeliest win first.
    pub fn singles(&self) -> Vec<i64> {
        let (first, last) = (self.replies.keys().next(), self.replies.keys().next_back());
        let is_single = |(guess, (shape, game)): &(&i64, &(Shape, Game))| {
            let is_alone = !self.is_shared(shape);
            let is_fenced =
                |side: i64, end| self.shape(**guess + side).is_some() || end == Some(*guess);
            is_alone && is_fenced(-1, first) && is_fenced(1, last) && game.run.end != End::Abandoned
        };
        let singles =
            Vec::from_iter(self.replies.iter().filter(is_single).map(|(guess, _)| *guess));
        let mut ranked = singles.clone();
        ranked.sort_by_key(|&guess| {
            let asks = |guess| {
                self.replies
                    .get(&guess)
                    .map(|(_, it)| (it.last().waits, question(&it.last().reply)))
            };
            let goes_on_alike =
                [-1, 1].iter().filter(|&side| asks(guess + side) == asks(guess)).count();

            let is_amid = singles.contains(&(guess - 1)) && singles.contains(&(guess + 1));
            (!self.is_inner(guess), !is_amid, goes_on_alike)
        });
        ranked
    }
}

/// A range without its ends, and without zero. A program may treat those apart.
pub fn inside(range: Range) -> Range {
    Range { low: range.low.max(1).saturating_add(1), high: range.high.saturating_sub(1) }
}

/// Up to the largest number that was typed before the game, if that is more than the usual range. An
/// earlier guess is no such number.
pub fn typed_range(player: &Player) -> Option<Range> {
    let screens = player.play(0, Purpose::Probe, &[]).screens;
    let answers = player.opening.0.iter().zip(&screens);
    let typed = answers.take_while(|(_, screen)| !asks_for_a_guess(screen, player.words));
    let high = typed.filter_map(|(answer, _)| answer.parse().ok()).max()?;
    (high > USUAL_RANGE_WITHOUT_HINTS.high).then_some(Range { low: 0, high })
}

/// Whether the words around a game's last guess say that it was one.
pub fn is_guessing(player: &Player, game: &Game) -> bool {
    let reply = &game.last().reply;
    asks_for_a_guess(&game.greeting(), player.words)
        || player.words.has_any(&[Meaning::Wrong, Meaning::Defeat], reply)
        || game.asks_again() && player.words.has(Meaning::Guessing, reply)
}

/// The last few numbers that a game prints before the first guess, and after the last of many misses.
fn named_numbers(player: &Player, draw: u32, miss: i64) -> Vec<i64> {
    let game = player.play(draw, Purpose::Probe, &[miss; ENOUGH_MISSES]);
    let texts = [game.greeting(), game.last().reply.clone()];
    let named =
        texts.iter().flat_map(|text| numbers(text).into_iter().rev().take(LIKELIEST_ANSWERS));
    named.map(|it| it.value).filter(|it| *it != miss && FARTHEST.contains(*it)).collect()
}

/// A prompt for guesses comes again after a miss, or the game ends. One for a name does neither.
fn ends_or_repeats(player: &Player, draw: u32, guess: i64) -> bool {
    let game = player.play(draw, Purpose::Probe, &[guess, guess + 1]);
    match &game.turns[..] {
        [only] => !only.waits && game.run.is_sound(),
        [first, second] => {
            first.shape() == second.shape()
                || player.words.has(Meaning::Guessing, last_line(&game.greeting()))
        }
        _ => false,
    }
}
