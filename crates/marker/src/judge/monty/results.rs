//! Whether the doors, the outcomes and the tally are the true ones.

use doorprize_marks::rule::Rule;
use doorprize_rules::chance::Glibc;
use doorprize_rules::monty::{Door, Host, Round, Rules, View};
use doorprize_runner::printed::pattern;
use doorprize_text::wording::Line;

use super::Seen;
use crate::judge::{Findings, Lines};
use crate::thresholds::{LONG_RUN, USUAL_DOORS};

/// The host's door and the outcome each tell where the car was. If only one of them disagrees with
/// `rand()`, that one is wrong. If both do, the car was somewhere else, and this returns true.
pub(super) fn judge_cars(findings: &mut Findings, games: &[Seen]) -> bool {
    let first = |wrong: &dyn Fn(&Seen) -> bool| {
        games.iter().filter(|game| wrong(game)).min_by_key(|game| game.number)
    };
    let wrong_goat =
        first(&|game| game.opened != lowest_goat(expected_car(game.number), game.pick));
    let wrong_outcome = first(&|game| game.won != (game.last_door == expected_car(game.number)));
    let wrong_door = |findings: &mut Findings, game: &Seen, car| {
        let (opened, pick, lowest) = (game.opened, game.pick, lowest_goat(car, game.pick));
        let message = format!(
            "The car was behind door {car} and the player picked door {pick}, so Monty must open door {lowest}. You opened door {opened}."
        );
        findings.fail(Rule::LowestGoat, message, &game.so_far());
    };
    match (wrong_goat, wrong_outcome) {
        (None, None) => {}
        (Some(game), None) => wrong_door(findings, game, expected_car(game.number)),
        (None, Some(game)) => {
            let (car, door, said) =
                (expected_car(game.number), game.last_door, if game.won { "won" } else { "lost" });
            findings.fail(Rule::Outcome, format!("The car was behind door {car} and the player ended at door {door}, but you said that they {said}."), &game.so_far());
        }
        // The wrong door was already reported, and says nothing about the car.
        (Some(_), Some(_)) if games.iter().any(|it| it.names_a_wrong_door) => return false,
        (Some(goat), Some(outcome)) => {
            let game = first(&|game| game.own_car() != expected_car(game.number))
                .unwrap_or(if goat.number < outcome.number { goat } else { outcome });
            let message = format!(
                "In game {} the car should be behind door {}, but yours was behind door {}. Call rand() % 3 exactly once in each game, and never srand: the cars are then behind doors 2, 2, 1, 2, 3, …",
                game.number + 1,
                expected_car(game.number),
                game.own_car()
            );
            findings.fail(Rule::RandSequence, message, &game.so_far());
            if let Some(game) = first(&|game| game.opened != lowest_goat(game.own_car(), game.pick))
            {
                wrong_door(findings, game, game.own_car());
            }
        }
    }
    // One game a run shows only the first draw.
    if games.len() > LONG_RUN {
        [Rule::RandSequence, Rule::LowestGoat, Rule::Outcome]
            .into_iter()
            .for_each(|rule| findings.pass(rule));
    }
    wrong_goat.is_some() && wrong_outcome.is_some()
}

pub(super) fn judge_tally(lines: &Lines, findings: &mut Findings, games: &[Seen]) {
    let mut wins = 0;
    for game in games {
        wins = if game.number == 0 { 0 } else { wins } + u64::from(game.won);
        let played = game.number as u64 + 1;
        let loosely = pattern!(r"(?i)([0-9]+)[^0-9]*?of[^0-9\pL]*([0-9]+)").captures(&game.ending);
        let told = lines
            .dialogue
            .find(Line::Tally, &game.ending)
            .or(loosely.map(|found| [found[1].parse().ok(), found[2].parse().ok(), None]));
        match told {
            Some([told_wins, told_games, _])
                if (told_wins.unwrap_or(wins), told_games.unwrap_or(played)) != (wins, played) =>
            {
                findings.fail(Rule::Tally, format!("By your own messages the player has won {wins} of {played}, but your tally says otherwise."), &game.so_far());
            }
            None if lines
                .dialogue
                .leftover(&game.ending)
                .numbers
                .into_iter()
                .any(|number| number > USUAL_DOORS as u64 && number == played) =>
            {
                findings.unclear(
                    Rule::Tally,
                    "This looks like a tally, but in words that the marker cannot read.",
                    &game.so_far(),
                );
            }
            _ if games.len() > LONG_RUN => findings.pass(Rule::Tally),
            _ => {}
        }
    }
}

/// The door of the car in this game of a run.
pub(super) fn expected_car(game: usize) -> u64 {
    let (rules, mut rand) = (Rules::classic(), Glibc::new(1));
    let round = std::iter::repeat_with(|| Round::deal(&rules, &mut rand)).nth(game);
    round.and_then(|round| round.hidden_cars().iter().next()).map_or(0, |car| car.number().into())
}

pub(super) fn lowest_goat(car: u64, pick: u64) -> u64 {
    let [car, pick] = [car, pick].map(|number| Door::from_index(number as u32 - 1));
    let rules = Rules::builder().host(Host::Lowest).build().expect("the assignment is a game");
    let mut round = Round::with_cars(&rules, car.into()).expect("the car is behind a door");
    round.pick(pick, &mut Glibc::new(1)).expect("the pick is a door");
    let View::Offered(offer) = round.view() else {
        unreachable!("this host always makes the offer")
    };
    offer.opened().iter().map(|door| u64::from(door.number())).sum()
}
