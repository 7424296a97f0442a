//! The rules about `guess`'s secrets, which take many games to judge.

use doorprize_marks::rule::Rule;
use doorprize_rules::guess::Hint;
use doorprize_rules::guess::Level::{self, Easy, Hard, Medium};

use crate::judge::leak::{Glimpse, shown_outright};
use crate::judge::{Findings, Lines, UNCONTROLLED, UNSEEDED};
use crate::observe::guess::{Game, GuessRuns, SEATS, games_to_see_the_ends};
use crate::observe::statistics::{FALSE_ALARM, evenness};
use crate::thresholds::{DRAWS_IF_ALIKE, GAMES_OF_TWO, is_most};

pub fn judge(lines: &Lines, evidence: &GuessRuns, findings: &mut Findings) {
    let Some(chance) = evidence.chance else { return };
    let first = &evidence.games[0].run;
    judge_pairs(evidence, chance.is_independent, findings);
    match (chance.varies, chance.is_controlled) {
        (true, _) => findings.pass(Rule::Seeded),
        (false, true) => {
            findings.fail(Rule::Seeded, UNSEEDED, first);
            findings.give_up(
                "Not judged, because every run is the same. Mend the rule seeded first.",
                None,
            );
        }
        (false, false) => {}
    }
    if !chance.is_independent {
        return findings.give_up(UNCONTROLLED, Some(first));
    }
    judge_secrecy(lines, evidence, findings);
    if evidence.is_fair_sample() {
        judge_spread(evidence, findings);
        judge_ends(evidence, findings);
    }
}

fn judge_pairs(evidence: &GuessRuns, is_independent: bool, findings: &mut Findings) {
    let pairs = Vec::from_iter(
        evidence.games.iter().filter_map(|it| Some((it.secret(0)?, it.secret(1)?, &it.run))),
    );
    for (secret, _, run) in pairs.iter().filter(|(first, second, _)| first == second) {
        let message = format!(
            "Both players had the secret {secret}. Draw player 2's again until it differs."
        );
        findings.fail(Rule::SecretsDiffer, message, run);
    }
    if is_independent && is_most(pairs.len(), GAMES_OF_TWO) {
        findings.pass(Rule::SecretsDiffer);
    }
}

/// A secret is given away if it keeps turning up among the numbers that the dialogue does not explain:
/// before the first guess, or with one kind of hint.
fn judge_secrecy(lines: &Lines, evidence: &GuessRuns, findings: &mut Findings) {
    let moments = [None, Some(Hint::TooLow), Some(Hint::TooHigh)];
    let seats = Level::ALL.into_iter().flat_map(|level| SEATS.map(|seat| (level, seat)));
    for ((level, seat), moment) in seats.flat_map(|it| moments.map(|moment| (it, moment))) {
        let shown_then = |(secret, game): (u64, &'_ Game)| {
            let mut own = game.turns.iter().filter(|turn| turn.player == seat.player);
            let steps = match moment {
                None => 0..=own.next()?.step - 1,
                // What is left of the range can be just the secret.
                _ => own
                    .find(|it| it.hint == moment && it.guess.abs_diff(secret) > 1)
                    .map(|it| it.step..=it.step)?,
            };
            let leftover = lines.dialogue.leftover(&game.run.replies[steps.clone()].concat());
            let text = Vec::from_iter(leftover.numbers.iter().map(u64::to_string)).join(" ");
            Some(Glimpse { text, hidden: secret as i64, run: game.run.cut(*steps.end()) })
        };
        let games = Vec::from_iter(
            evidence
                .secrets(level, seat)
                .into_iter()
                .take(DRAWS_IF_ALIKE as usize)
                .filter_map(shown_then),
        );
        if let Some(Glimpse { hidden: secret, run, .. }) = shown_outright(&games) {
            findings.fail(
                Rule::SecretHidden,
                format!("You printed the secret, {secret}, before the player had found it."),
                run,
            );
        }
    }
    findings.pass(Rule::SecretHidden);
}

fn judge_spread(evidence: &GuessRuns, findings: &mut Findings) {
    let counts = evidence.easy_counts();
    if evenness(&counts) < FALSE_ALARM {
        let message = format!(
            "On Easy, some secrets come up far more often than others. The numbers 1 to 9 came up this often: {counts:?}."
        );
        findings.fail(Rule::SecretSpread, message, &evidence.games[0].run);
    }
    for level in [Medium, Hard] {
        let all = SEATS.map(|seat| evidence.secrets(level, seat)).concat();
        let Some((largest, game)) = all.iter().max_by_key(|(secret, _)| *secret) else { return };
        if ((largest + 1) as f64 / (level.max() + 1) as f64).powi(all.len() as i32) < FALSE_ALARM {
            let message = format!(
                "The secrets should go up to {}, but the largest of {} was {largest}.",
                level.max(),
                all.len()
            );
            findings.fail(Rule::SecretSpread, message, &game.run);
        }
    }
    findings.pass(Rule::SecretSpread);
}

fn judge_ends(evidence: &GuessRuns, findings: &mut Findings) {
    let hint = |max| format!("There are {} numbers from 0 to {max}.", max + 1);
    for seat in SEATS {
        let seen = evidence.secrets(Easy, seat);
        match [0, Easy.max()].into_iter().find(|end| seen.iter().all(|(secret, _)| secret != end)) {
            Some(end) if seen.len() >= games_to_see_the_ends() => {
                let message = format!(
                    "In {} easy games, player {}'s secret was never {end}. {}",
                    seen.len(),
                    seat.player + 1,
                    hint(Easy.max())
                );
                findings.fail(Rule::SecretEnds, message, &seen[0].1.run);
            }
            Some(_) => return,
            None => {}
        }
    }
    for (level, formula) in &evidence.formulas {
        let (max, run) = (level.max() as i64, &evidence.secrets(*level, SEATS[0])[0].1.run);
        let message = format!(
            "On this level your secrets go from {} to {}. {}",
            formula.low,
            formula.high,
            hint(level.max())
        );
        if formula.low > 0 || formula.high < max {
            findings.fail(Rule::SecretEnds, message, run);
        } else if formula.low < 0 || formula.high > max {
            findings.fail(Rule::SecretRange, message, run);
        }
    }
    findings.pass(Rule::SecretEnds);
}
