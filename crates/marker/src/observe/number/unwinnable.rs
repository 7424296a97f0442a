//! A guessing game in which no guess stands out as the secret.

use doorprize_rules::guess::Hint;
use doorprize_runner::printed::{last_line, numbers};

use super::player::{Game, Player};
use super::survey::{FARTHEST, Survey, USUAL_RANGE, inside, is_guessing, typed_range};
use crate::thresholds::{MOST_GUESSES_WITHOUT_A_SCAN, SMALLEST_RANGE, SMALLEST_TOP};
use crate::words::hint::{Direction, direction};
use crate::words::outcome::{Outcome, outcome};
use crate::words::prompt::{asks_to_play_again, asks_yes_or_no};
use crate::words::{Meaning, Range};

pub enum Unwinnable {
    /// One guess is too low and the next too high.
    Gap { below: Game, above: Game },
    /// Every guess on one side of the secret ends the game as the secret does. These are two of them.
    ManyWinners { one: Game, another: Game },
    /// Every guess in the range gets the reply that this one gets.
    Indifferent { range: Range, game: Game },
}

fn hint(player: &Player, game: &Game) -> Direction {
    direction(&game.last().reply, game.last().guess, player.words)
}

/// Whether a prompt that says the same to every number may still be a game's. The secret may also
/// lie beyond the numbers that were tried on this one draw.
pub fn is_worth_a_look(player: &Player, survey: &Survey, announced: Option<Range>) -> bool {
    let was_scanned = survey.games().count() > MOST_GUESSES_WITHOUT_A_SCAN;
    was_scanned || survey.games().any(|game| judges_a_guess(player, game, announced))
}

/// Whether the reply is in the words of a guessing game.
fn judges_a_guess(player: &Player, game: &Game, announced: Option<Range>) -> bool {
    let (words, greeting, reply) = (player.words, game.greeting(), &game.last().reply);
    let is_asked_for = words.has(Meaning::Guessing, last_line(&greeting))
        || announced.is_some()
        || is_cheered(player, game);
    let is_judged = matches!(hint(player, game), Direction::Says(_))
        || words.has_any(&[Meaning::Wrong, Meaning::Losing, Meaning::Winning], reply)
        || is_cheered(player, game);
    is_asked_for && is_judged && words.has_any(&[Meaning::Guessing, Meaning::Number], &greeting)
}

pub fn find(player: &Player, surveys: &[Survey], announced: Option<Range>) -> Option<Unwinnable> {
    gap(player, surveys)
        .or_else(|| many_winners(player, surveys))
        .or_else(|| all_win(player, surveys, announced))
        .or_else(|| indifference(player, surveys, announced))
}

/// Hints give way to wins between two neighbours, at a place that moves with the draw.
fn many_winners(player: &Player, surveys: &[Survey]) -> Option<Unwinnable> {
    let points =
        |game: &Game| matches!(hint(player, game), Direction::Says(_) | Direction::Suggests(_));
    let wins_beside = |game: &Game, miss: &Game| {
        let ends_the_game = miss.last().waits && !game.last().waits;
        game.run.is_sound()
            && points(miss)
            && !points(game)
            && (is_cheered(player, game) || ends_the_game)
    };
    let two_winners = |survey: &Survey| {
        let neighbours = survey.steps().into_iter().filter(|(low, high)| high - low == 1);
        neighbours.flat_map(|(low, high)| [(low, high), (high, low)]).find_map(|(guess, miss)| {
            let (one, miss) = (survey.game(guess)?, survey.game(miss)?);
            let is_alike = |it: &&Game| {
                it.last().guess != guess && survey.shape(it.last().guess) == survey.shape(guess)
            };
            let alike = survey.games().filter(is_alike);
            let another = alike.min_by_key(|it| it.last().guess.abs_diff(guess))?;
            wins_beside(one, miss).then(|| (one.clone(), another.clone()))
        })
    };
    let mut found = surveys.iter().filter_map(two_winners);
    let (one, another) = found.next()?;
    let moves = found.any(|(elsewhere, _)| elsewhere.last().guess != one.last().guess);
    moves.then_some(Unwinnable::ManyWinners { one, another })
}

/// The hints turn round between two neighbours, at a place that moves with the draw.
fn gap(player: &Player, surveys: &[Survey]) -> Option<Unwinnable> {
    let only_gap = |survey: &Survey| {
        let is_a_hint =
            |guess| survey.game(guess).is_some_and(|game| hint(player, game) != Direction::Unknown);
        let is_a_gap =
            |&(low, high): &(i64, i64)| high - low == 1 && is_a_hint(low) && is_a_hint(high);
        let gaps = Vec::from_iter(survey.steps().into_iter().filter(is_a_gap));
        if let [(low, _)] = gaps[..] { Some(low) } else { None }
    };
    let gaps = Option::<Vec<_>>::from_iter(surveys.iter().map(only_gap))?;
    let (below, above) = (surveys[0].game(gaps[0])?.clone(), surveys[0].game(gaps[0] + 1)?.clone());
    gaps.iter().any(|it| *it != gaps[0]).then_some(Unwinnable::Gap { below, above })
}

/// A game that names no range has one all the same, if its reply tells a number that moves with the draw.
fn revealed_range(player: &Player, surveys: &[Survey]) -> Option<Range> {
    let revealed = |survey: &Survey| {
        let game = survey.game(SMALLEST_TOP).filter(|game| is_guessing(player, game))?;
        let named = numbers(&game.last().reply).into_iter().map(|it| it.value);
        named.rev().find(|it| *it != SMALLEST_TOP).filter(|it| USUAL_RANGE.contains(*it))
    };
    let all = Option::<Vec<_>>::from_iter(surveys.iter().map(revealed))?;
    all.iter().any(|it| *it != all[0]).then_some(USUAL_RANGE)
}

/// The same reply comes for every guess, on every draw.
fn indifference(
    player: &Player,
    surveys: &[Survey],
    announced: Option<Range>,
) -> Option<Unwinnable> {
    let known = announced.or(typed_range(player)).or_else(|| revealed_range(player, surveys));
    let whole = Some(known.unwrap_or(FARTHEST)).filter(|it| it.size() >= SMALLEST_RANGE)?;
    let is_flat = |range: &Range| surveys.iter().all(|it| it.is_flat_within(*range));
    let range = [whole].into_iter().chain(known.map(inside)).find(is_flat)?;
    let first = &surveys[0];
    let game = first.game(known.map_or(SMALLEST_TOP, |it| it.low.midpoint(it.high)))?;
    let tried_all = surveys.iter().all(|it| it.within(range).count() as i64 == range.size());
    // A hint that even the ends of the range get puts the secret outside it.
    let always_hints = matches!(hint(player, game), Direction::Says(Hint::TooLow | Hint::TooHigh))
        && first.game(whole.low).is_some()
        && first.game(whole.high).is_some()
        && range == whole;
    let asks_for_guesses =
        range.size() >= SMALLEST_TOP && player.words.has(Meaning::Guessing, &game.greeting());
    // "Are you sure?" comes before the guess is judged.
    let reply = &game.last().reply;
    let only_confirms =
        asks_yes_or_no(reply, player.words) && !asks_to_play_again(reply, player.words);
    let is_this_game =
        judges_a_guess(player, game, announced) || tried_all && asks_for_guesses && !only_confirms;
    let is_proved = tried_all || always_hints;
    (game.run.is_sound() && is_this_game && is_proved)
        .then(|| Unwinnable::Indifferent { range, game: game.clone() })
}

/// Two guesses win on every draw, so at least one of them is wrong.
fn all_win(player: &Player, surveys: &[Survey], announced: Option<Range>) -> Option<Unwinnable> {
    let two_winners = |survey: &Survey| {
        let range = announced.unwrap_or(Range { low: 1, high: FARTHEST.high });
        let games = survey.within(range).map(|(_, game)| game);
        let mut winners = games.filter(|game| is_cheered(player, game));
        Some((winners.next()?.clone(), winners.next()?.clone()))
    };
    let (one, another) = Option::<Vec<_>>::from_iter(surveys.iter().map(two_winners))?.remove(0);
    (judges_a_guess(player, &one, announced)
        && player.words.has(Meaning::Guessing, &one.run.since(0)))
    .then_some(Unwinnable::ManyWinners { one, another })
}

pub fn is_cheered(player: &Player, game: &Game) -> bool {
    game.run.is_sound() && outcome(&game.last().reply, player.words) == Outcome::Won
}
