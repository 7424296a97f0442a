//! The rules in English, for every front that has to state them.

use super::number::grouped;
use crate::guess::{Level, Strategy};
use crate::monty::{DoorSet, Host, Rules};

/// `1 door`, `2,000 doors`.
pub fn counted(count: impl Into<u64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{} {many}", grouped(count)),
    }
}

/// `a`, `a and b`, `a, b and c`.
pub fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, most)) if !most.is_empty() => format!("{} and {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// `door 3`, `doors 2 and 4 to 99`, or for a scattered set `40 doors from 2 to 97`.
pub fn doors(doors: &DoorSet) -> String {
    const READABLE: usize = 4;
    let runs: Vec<_> = doors.runs().collect();
    if runs.len() > READABLE {
        return format!(
            "{} doors from {} to {}",
            grouped(doors.len()),
            runs[0].0,
            runs[runs.len() - 1].1
        );
    }
    let parts = runs.iter().flat_map(|(first, last)| match last.index() - first.index() {
        0 => vec![first.to_string()],
        1 => vec![first.to_string(), last.to_string()],
        _ => vec![format!("{first} to {last}")],
    });
    let noun = if doors.len() == 1 { "door" } else { "doors" };
    format!("{noun} {}", listed(&Vec::from_iter(parts)))
}

/// `the car` or `a car`.
pub fn car(rules: &Rules) -> &'static str {
    if rules.cars() == 1 { "the car" } else { "a car" }
}

/// What `--host` calls him.
pub fn host_name(host: &Host) -> &'static str {
    match host {
        Host::Fair => "fair",
        Host::Lowest => "lowest",
        Host::Biased(_) => "biased",
        Host::Ignorant => "ignorant",
        Host::Devil => "devil",
        Host::Angel => "angel",
    }
}

/// One sentence on what the host knows and does.
pub fn host_rule(rules: &Rules) -> String {
    let (car, opens) = (car(rules), rules.opens());
    let hidden = if rules.cars() == 1 { "the car is" } else { "the cars are" };
    let goats = counted(opens, "other door with a goat", "other doors with goats");
    let knowing = |action: String| format!("The host knows where {hidden}, {action}.");
    let always =
        |choice: String| knowing(format!("opens {goats} ({choice}) and always offers a switch"));
    let only_if = |prize| {
        knowing(format!(
            "and only if you picked {prize} does he open {goats} (at random) and offer a switch"
        ))
    };
    match rules.host() {
        Host::Fair => always("at random, if he has a choice".into()),
        Host::Lowest => always("the lowest that he can".into()),
        Host::Biased(bias) => always(format!("given a choice, the lower with chance {bias}")),
        Host::Devil => only_if(car),
        Host::Angel => only_if("a goat"),
        Host::Ignorant => format!(
            "The host does not know where {hidden}, opens {} at random and offers a switch only if no car shows.",
            counted(opens, "other door", "other doors")
        ),
    }
}

/// The class's file stores these names, so they never change.
pub fn level_name(level: Level) -> &'static str {
    match level {
        Level::Easy => "easy",
        Level::Medium => "medium",
        Level::Hard => "hard",
    }
}

/// What `--strategy` calls it.
pub fn strategy_name(strategy: Strategy) -> &'static str {
    match strategy {
        Strategy::Halving => "halving",
        Strategy::Random => "random",
        Strategy::Upward => "upward",
    }
}

/// One sentence on what the host and the player do.
pub fn guess_rule(strategy: Strategy, max: u64) -> String {
    let guess = match strategy {
        Strategy::Halving => "the middle of",
        Strategy::Random => "at random from",
        Strategy::Upward => "the lowest of",
    };
    format!(
        "The host knows a secret, equally likely to be any number from 0 to {}, and truthfully says \
         higher or lower, and you guess {guess} what is still possible.",
        grouped(max)
    )
}
