//! Whether the secrets cover just the range that was announced or asked for.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::{last_line, numbers};
use doorprize_runner::transcript::{Transcript, shown_line};

use crate::assignment::Assignment;
use crate::judge::Findings;
use crate::observe::number::{Level, Spread, announced};
use crate::observe::statistics::draws_to_see;
use crate::thresholds::WIDEST_SAMPLED;
use crate::words::range::in_digits;
use crate::words::{Meaning, Range, Vocabulary};

/// The range of the secrets, as far as it is known.
pub fn observed(spread: &Spread) -> Range {
    let seen = || spread.seen.iter().map(|(secret, _)| *secret);
    spread
        .by_formula
        .unwrap_or(Range { low: seen().min().unwrap_or(0), high: seen().max().unwrap_or(0) })
}

/// Of the ranges that the program may have meant, the one that is kindest to it. Without a formula
/// the ends may just not have come up, so the most natural reading that holds the secrets is taken.
pub fn promised(spread: &Spread) -> Option<Range> {
    let (real, readings) = (observed(spread), spread.promised());
    let distance =
        |it: &Range| it.low.abs_diff(real.low).saturating_add(it.high.abs_diff(real.high));
    let knows_the_ends = spread.by_formula.is_some() || spread.sampled > 0;
    let holding = readings.iter().find(|it| it.contains(real.low) && it.contains(real.high));
    holding.filter(|_| !knows_the_ends).or(readings.iter().min_by_key(|it| distance(it))).copied()
}

pub fn judge(level: &Level, assignment: &Assignment, findings: &mut Findings) {
    let spread = &level.spread;
    let Some(range) = promised(spread).filter(|_| !level.is_typed) else {
        [Rule::SecretRange, Rule::SecretEnds].into_iter().for_each(|rule| findings.lacks(rule));
        return judge_an_unread_range(level, &assignment.words, findings);
    };
    let Range { low, high } = range;
    let outside = spread.seen.iter().find(|(secret, _)| !range.contains(*secret));
    let beyond = spread.beyond.iter().find(|game| [low, high].contains(&game.last().guess));
    if let Some((secret, game)) = outside {
        let message =
            format!("The secret should be from {low} to {high}, but here the secret is {secret}.");
        accuse(level, assignment, (Rule::SecretRange, message), &game.run, findings);
    } else if let Some(game) = beyond {
        let end = game.last().guess;
        let message = format!(
            "The secret should be from {low} to {high}, but by your hint the secret here lies beyond {end}."
        );
        accuse(level, assignment, (Rule::SecretRange, message), &game.run, findings);
    }
    findings.pass(Rule::SecretRange);
    if level.varies() {
        judge_ends(level, range, assignment, findings);
    } else if assignment.demands.fixed_seed {
        findings.lacks(Rule::SecretEnds);
    }
}

/// Fails the rule if the range was promised in words that are understood, and otherwise asks.
fn accuse(
    level: &Level,
    assignment: &Assignment,
    fault: (Rule, String),
    run: &Transcript,
    findings: &mut Findings,
) {
    let (spread, (rule, message)) = (&level.spread, fault);
    let real = observed(spread);
    // A bare "Level:" does not say that its answer is the largest number.
    let greeting = level.solved[0].hit.greeting();
    let says_what_it_is_for = spread.asks_for_the_top
        || assignment.demands.range.is_some()
        || assignment.words.has_any(&[Meaning::Number, Meaning::Between], &greeting);
    match (spread.announced.first(), &spread.typed[..]) {
        (Some(it), _) if !it.is_understood => findings.unclear(rule, question(&it.line, real), run),
        (None, [typed]) if !says_what_it_is_for => {
            let Range { low, high } = real;
            let question = format!(
                "After the answer {typed}, the secrets go from {low} to {high}. Is that right?"
            );
            findings.unclear(rule, question, run)
        }
        _ => findings.fail(rule, message, run),
    }
}

fn question(line: &str, Range { low, high }: Range) -> String {
    format!("'{}' is said of secrets from {low} to {high}. Is that right?", shown_line(line.trim()))
}

/// A number in the greeting that lies at or next to the greatest secret is likely a range in unknown words.
fn judge_an_unread_range(level: &Level, words: &Vocabulary, findings: &mut Findings) {
    let (Some(real), game) = (level.spread.by_formula, &level.solved[0].hit) else { return };
    let qualifiers =
        [Meaning::Not, Meaning::Exclusive, Meaning::Strictly, Meaning::Above, Meaning::Below];
    let far_end =
        if real.low.unsigned_abs() > real.high.unsigned_abs() { real.low } else { real.high };
    let limits = announced::limits(game, &level.opening, words);
    for line in
        game.greeting().lines().filter(|line| limits.iter().all(|it| it.line != line.trim()))
    {
        let values = Vec::from_iter(numbers(&in_digits(line)).iter().map(|it| it.value));
        let is_near = |end: i64| values.iter().any(|it| it.abs_diff(end) <= 1);
        let is_qualified = words.has_any(&qualifiers, line);
        if values.contains(&real.low) && values.contains(&real.high) && !is_qualified {
            findings.pass(Rule::SecretRange);
            findings.pass(Rule::SecretEnds);
        } else if is_near(far_end) && is_qualified
            || values.len() > 1 && is_near(real.low) && is_near(real.high)
        {
            findings.unclear(Rule::SecretRange, question(line, real), &game.run);
        }
    }
}

fn judge_ends(level: &Level, range: Range, assignment: &Assignment, findings: &mut Findings) {
    let (spread, first, Range { low, high }) = (&level.spread, &level.solved[0].hit.run, range);
    let real = observed(spread);
    let missing = [(real.low > low).then_some(low), (real.high < high).then_some(high)];
    let Some(end) = missing.into_iter().flatten().next() else {
        return findings.pass(Rule::SecretEnds);
    };
    let nearest = spread
        .seen
        .iter()
        .min_by_key(|(secret, _)| secret.abs_diff(end))
        .map_or(first, |(_, game)| &game.run);
    let was_waited_for =
        spread.sampled >= draws_to_see(2, range.size().clamp(2, WIDEST_SAMPLED) as u32);
    if may_have_won_early(level, end, &assignment.words) {
        let question = format!(
            "The secret was never seen to be {end}, but an earlier answer may have been taken for that guess. Can it be {end}?"
        );
        findings.unclear(Rule::SecretEnds, question, first);
    } else if spread.by_formula.is_some() {
        let message = format!(
            "The secret should be from {low} to {high}, but your secrets go from {} to {}, and so are never {end}. This game comes nearest.",
            real.low, real.high
        );
        accuse(level, assignment, (Rule::SecretEnds, message), nearest, findings);
    } else if was_waited_for {
        let message = format!(
            "The secret should be from {low} to {high}, but in {} runs the secret was never {end}.",
            spread.sampled
        );
        accuse(level, assignment, (Rule::SecretEnds, message), nearest, findings);
    } else {
        let question = format!(
            "The range is too wide to wait for its ends, and the marker does not know how the secret is made. Can it be {low} and {high}?"
        );
        findings.unclear(Rule::SecretEnds, question, first);
    }
}

/// A number before the game that sets no end of the range may have been a first guess, and have won there.
fn may_have_won_early(level: &Level, end: i64, words: &Vocabulary) -> bool {
    let answered = level.opening.0.iter().filter(|it| **it == end.to_string()).count();
    let asked = level.solved[0].hit.screens.iter().rev().nth(1).map_or("", |it| last_line(it));
    answered > level.spread.typed.iter().filter(|it| **it == end).count()
        && words.has(Meaning::Guessing, asked)
}
