//! Holds each reply against the hint that the library's rules give for the same guess and secret.
//! What a reply means was learnt by experiment, so no word has to be understood here.

use doorprize_marks::rule::Rule;
use doorprize_rules::guess::Hint;
use doorprize_runner::printed::numbers;
use doorprize_runner::transcript::shown_line;

use super::{first_line, range, winning};
use crate::judge::Findings;
use crate::observe::number::{Event, Game, Level, Solved, Turn, due};
use crate::template::{Template, templates};
use crate::thresholds::{FEWEST_REPEATS, TELLING_DRAWS, WIDEST_WITHOUT_HINTS, is_most};
use crate::words::Vocabulary;
use crate::words::hint::{Direction, direction};
use crate::words::outcome::{Outcome, outcome};
use crate::words::prompt::refusal;
use crate::words::range::spans;

pub fn judge(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    judge_first_guesses(level, findings);
    judge_refusals(level, words, findings);
    judge_later_guesses(level, findings);
    judge_hint_before_a_guess(level, words, findings);
    judge_hint_with_a_win(level, words, findings);
    let misses = &level.misses[0].game;
    let greeting = misses.greeting();
    let is_mute = misses.turns.len() > FEWEST_REPEATS
        && misses.turns.iter().all(|it| greeting.contains(it.reply.trim()));
    match () {
        () if gives_hints(level) => findings.pass(Rule::Hints),
        () if is_mute && range::observed(&level.spread).size() > WIDEST_WITHOUT_HINTS => {
            let message =
                "A wrong guess gets no reply at all, so the player can only guess blindly.";
            findings.fail(Rule::Hints, message, &misses.run.cut(misses.turns[1].step));
        }
        () if level.solved.iter().any(|it| !it.pairs.is_empty()) => findings.lacks(Rule::Hints),
        () => {}
    }
}

/// Whether a wrong guess learns on which side the secret lies, in words or by a range that narrows.
pub fn gives_hints(level: &Level) -> bool {
    let narrows = |(secret, game): (i64, &Game)| {
        let Turn { guess, reply, .. } = game.last();
        let starts_at_the_guess = |end: i64| end.abs_diff(*guess) <= 1;
        reply
            .lines()
            .flat_map(spans)
            .any(|it| it.contains(secret) && [it.low, it.high].into_iter().any(starts_at_the_guess))
    };
    let narrowing = level.first_misses().filter(|it| narrows(*it)).count();
    level.reading.has_hints() || is_most(narrowing, level.first_misses().count())
}

pub fn side(guess: i64, secret: i64) -> &'static str {
    if due(guess, secret) == Hint::TooLow { "below" } else { "above" }
}

fn points_away(level: &Level, turn: &Turn, secret: i64) -> bool {
    let event = level.reading.event(&turn.reply);
    event.points_somewhere()
        && event != Event::Hint(due(turn.guess, secret))
        && !level.reading.hint_in(&turn.reply).is_empty()
}

/// For each draw, the games that begin just below the secret and just above it.
fn nearest(level: &Level) -> impl Iterator<Item = &[Game; 2]> {
    level.solved.iter().filter_map(|it| it.pairs.first())
}

/// Holds each wrong first guess against what the game owes it.
fn judge_first_guesses(level: &Level, findings: &mut Findings) {
    let misses_go_on = [0, 1].iter().any(|&side| nearest(level).all(|it| it[side].last().waits));
    let lines_beside_hints = lines_beside_hints(level);
    for (secret, game) in level.first_misses().filter(|(_, game)| game.run.is_sound()) {
        let turn = game.last();
        let (guess, said) = (turn.guess, first_line(&turn.reply));
        let gets_no_hint = lines_beside_hints
            .as_ref()
            .is_some_and(|beside| templates(&turn.reply).iter().all(|it| beside.contains(it)));
        let fault = if points_away(level, turn, secret) && is_a_known_hint(level, turn) {
            let hint = shown_line(level.reading.hint_in(&turn.reply)[0]);
            format!(
                "The guess {guess} is {} the secret, {secret}, but you said \"{hint}\". Check how the two are compared.",
                side(guess, secret)
            )
        } else if level.reading.event(&turn.reply) == Event::WIN {
            format!("The secret is {secret}, but the guess {guess} wins too.")
        } else if !turn.waits && misses_go_on && !names_it_as_a_key(game) {
            format!(
                "The secret is {secret}, so the guess {guess} is wrong and should get a hint. But it ends the game: \"{said}\"."
            )
        } else if gets_no_hint {
            format!(
                "The secret is {secret}, and the guess {guess} gets no hint, though other wrong guesses do."
            )
        } else {
            continue;
        };
        findings.fail(Rule::Hints, fault, &game.run);
    }
}

/// The games that begin with a wrong guess on this side of the secret: 0 for below, 1 for above.
fn on_one_side(level: &Level, side: usize) -> impl Iterator<Item = &Game> {
    level.solved.iter().flat_map(|it| &it.pairs).map(move |pair| &pair[side])
}

/// A game that always has a hint for one side of the secret owes one to every wrong guess. In such a
/// game, these lines come with every hint and are none themselves, as the next prompt is.
fn lines_beside_hints(level: &Level) -> Option<Vec<Template>> {
    let has_a_hint = |game: &&Game| !level.reading.hint_in(&game.last().reply).is_empty();
    let mut sides = [0, 1].into_iter().map(|side| Vec::from_iter(on_one_side(level, side)));
    let hinted = sides.find(|it| it.len() >= TELLING_DRAWS && it.iter().all(has_a_hint))?;
    let reply = &hinted[0].last().reply;
    let hint = templates(&level.reading.hint_in(reply).join("\n"));
    let is_always_said = |line: &Template| {
        !hint.contains(line) && hinted.iter().all(|it| templates(&it.last().reply).contains(line))
    };
    Some(templates(reply).into_iter().filter(is_always_said).collect())
}

fn is_a_known_hint(level: &Level, turn: &Turn) -> bool {
    let Some(hint) = level.reading.hint_in(&turn.reply).first().map(|it| Template::of(it)) else {
        return false;
    };
    let games = on_one_side(level, 0).chain(on_one_side(level, 1));
    games.filter(|it| templates(&it.last().reply).contains(&hint)).count() >= TELLING_DRAWS
}

/// A check with `<=` in place of `<` calls an end of the range invalid.
fn judge_refusals(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let Some(range) = range::promised(&level.spread) else { return };
    let refused = |game: &Game| refusal(&game.greeting(), &game.last().reply, words);
    let hits = level.spread.seen.iter().map(|(_, game)| game);
    // Some say "Invalid guess" to every wrong one.
    let is_how_it_says_wrong = level.first_misses().all(|(_, game)| refused(game).is_some());
    let misses = level.first_misses().map(|(_, game)| game).filter(|_| !is_how_it_says_wrong);
    let by_words = hits.chain(misses).filter_map(|game| Some((game, refused(game)?)));
    let is_no_hint = |game: &&Game| {
        direction(&game.last().reply, game.last().guess, words) == Direction::Unknown
    };
    let by_experiment = level
        .refused_ends
        .iter()
        .filter(is_no_hint)
        .map(|game| (game, first_line(&game.last().reply)));
    for (game, line) in
        by_words.chain(by_experiment).filter(|(game, _)| range.contains(game.last().guess))
    {
        let message = format!(
            "The guess {} is in your range, {} to {}, but you said \"{}\".",
            game.last().guess,
            range.low,
            range.high,
            shown_line(&line)
        );
        findings.fail(Rule::Hints, message, &game.run);
    }
}

/// As in "Type 99 to give up". The ends of a range are named too, but only as those.
fn names_it_as_a_key(game: &Game) -> bool {
    let guess = game.last().guess;
    let names_it = |line: &str| {
        let is_an_end = spans(line).iter().any(|it| [it.low, it.high].contains(&guess));
        !is_an_end && numbers(line).iter().any(|it| it.value == guess)
    };
    game.greeting().lines().any(names_it)
}

/// A secret that moves shows on more than one draw.
fn judge_later_guesses(level: &Level, findings: &mut Findings) {
    let is_false_at_once =
        level.first_misses().any(|(secret, game)| points_away(level, game.last(), secret));
    let wrong_way = level.misses.iter().filter_map(|misses| {
        Some((
            misses,
            misses.game.turns.iter().find(|turn| points_away(level, turn, misses.secret))?,
        ))
    });
    if let [(misses, turn), _, ..] = Vec::from_iter(wrong_way)[..]
        && !is_false_at_once
    {
        let message = format!(
            "In this game the secret is {0}: as a first guess, {0} wins. But your hint to {1} points away from it. Choose the secret once, before the first guess.",
            misses.secret, turn.guess
        );
        findings.fail(Rule::Hints, message, &misses.game.run.cut(turn.step));
    }
    let seconds = level.late_wins.iter().filter(|it| it.tries == 2 && level.limit() != Some(2));
    if let [win, _, ..] =
        Vec::from_iter(seconds.filter(|it| winning::is_taken_for_a_miss(level, it)))[..]
    {
        let message = format!(
            "In this game {} wins as a first guess, but not as a second. The secret must not move.",
            win.secret
        );
        findings.fail(Rule::Hints, message, &win.hit.run);
    }
}

/// A second game that starts in the middle of the loop begins with a hint.
fn judge_hint_before_a_guess(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    // A number among the answers that start it may have been taken for a guess.
    let is_a_word = |answer: &String| answer.parse::<i64>().is_err();
    let again = level
        .replay
        .another_game
        .answers()
        .filter(|it| !it.0.is_empty() && it.0.iter().all(is_a_word));
    if let Some((_, game)) = again.zip(level.replay.second_start.as_ref())
        && let [hint, ..] = level.reading.hint_in(game.last_screen())[..]
        && matches!(direction(hint, 0, words), Direction::Says(_))
    {
        let message =
            format!("The second game has had no guess yet, but you said \"{}\".", shown_line(hint));
        findings.fail(Rule::Hints, message, &game.run);
    }
}

/// An `else` or a `<=` gives the right guess a hint too.
fn judge_hint_with_a_win(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let hint = |game: &Game| templates(&level.reading.hint_in(&game.last().reply).join("\n"));
    let is_hinted = |it: &&Solved| {
        let own = hint(&it.hit);
        !own.is_empty() && it.pairs.iter().flatten().any(|miss| hint(miss) == own)
    };
    let comparable = Vec::from_iter(level.solved.iter().filter(|it| !it.pairs.is_empty()));
    if let Some(solved) = comparable.first().filter(|_| comparable.iter().all(is_hinted)) {
        let said = shown_line(level.reading.hint_in(&solved.hit.last().reply)[0]);
        let message =
            format!("The guess {} is right, but you also said \"{said}\".", solved.secret);
        // A cheer is in its place here. That a wrong guess gets it too is the fault of the rule winning.
        if outcome(&said, words) != Outcome::Won {
            findings.fail(Rule::Hints, message, &solved.hit.run);
        }
    }
}
