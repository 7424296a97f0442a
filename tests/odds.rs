//! Exact odds, against known answers and against playing out every case by the plain rules.

mod support;

use std::collections::HashMap;

use doorprize::Fraction;
use doorprize::chance::Chance;
use doorprize::guess::{Hint, Possible, Strategy as Guessing};
use doorprize::monty::{Choice, Door, DoorSet, Host, Question, Round, Rules, RulesError, View};
use proptest::prelude::*;

/// Draws that follow a script, and note how many outcomes each had.
#[derive(Default)]
struct Script {
    draws: Vec<(u64, u64)>,
    used: usize,
}

impl Chance for Script {
    fn below(&mut self, n: u64) -> u64 {
        if self.used == self.draws.len() {
            self.draws.push((0, n));
        }
        self.used += 1;
        self.draws[self.used - 1].0
    }
}

/// Every result that `play` can have, with its chance.
fn enumerate<T: std::hash::Hash + Eq>(play: impl Fn(&mut Script) -> T) -> HashMap<T, Fraction> {
    let (mut results, mut script) = (HashMap::new(), Script::default());
    loop {
        script.used = 0;
        let total = results.entry(play(&mut script)).or_insert(Fraction::new(0, 1));
        *total = &*total + &Fraction::new(1, script.draws.iter().map(|draw| draw.1).product());
        while script.draws.pop_if(|(drawn, n)| *drawn + 1 == *n).is_some() {}
        match script.draws.last_mut() {
            Some((drawn, _)) => *drawn += 1,
            None => return results,
        }
    }
}

/// Whether staying and switching win, if the game counts.
fn play(question: &Question, chance: &mut Script) -> Option<[bool; 2]> {
    let mut round = Round::deal(question.rules(), chance);
    let any_door = || Door::from_index(chance.below(question.rules().doors().into()) as u32);
    round.pick(question.pick().unwrap_or_else(any_door), chance).unwrap();
    let View::Offered(offer) = round.view() else { return None };
    let other =
        offer.others().iter().nth(chance.below(offer.others().len().into()) as usize).unwrap();
    question.opened().is_none_or(|opened| opened == offer.opened()).then(|| {
        [Choice::Stay, Choice::SwitchTo(other)].map(|choice| {
            let mut round = round.clone();
            round.decide(choice).unwrap();
            round.outcome().unwrap().won()
        })
    })
}

prop_compose! {
    fn rules()(
        doors in 3..=6u32,
        cars in 0..12u32,
        opens in 0..12u32,
        host in 0..6usize,
        bias in 0..=4u64,
        weights in prop::option::weighted(0.3, prop::collection::vec(0..4u64, 6)),
    ) -> Rules {
        let hosts = [Host::Biased(Fraction::new(bias, 4)), Host::Fair, Host::Lowest, Host::Ignorant, Host::Devil, Host::Angel];
        let doors = if host == 0 { 3 } else { doors };
        let mut weights = weights.unwrap_or_default();
        weights.truncate(doors as usize);
        let total = weights.iter().sum();
        let cars = if total > 0 { 1 } else { cars % (doors - 2) + 1 };
        let rules = Rules::builder().doors(doors).cars(cars).opens(opens % (doors - cars - 1) + 1).host(hosts[host].clone());
        let priors = weights.iter().map(|&weight| Fraction::new(weight, total));
        if total > 0 { rules.priors(priors) } else { rules }.build().unwrap()
    }
}

prop_compose! {
    fn question()(rules in rules())(
        order in Just(Vec::from_iter((0..rules.doors()).map(Door::from_index))).prop_shuffle(),
        rules in Just(rules),
        seen in 0..4,
    ) -> Question {
        let opened: DoorSet = order[1..=rules.opens() as usize].iter().copied().collect();
        match seen {
            0 => Question::new(&rules),
            1 => Question::after_pick(&rules, order[0]).unwrap(),
            _ => Question::after_opening(&rules, order[0], opened).unwrap(),
        }
    }
}

proptest! {
    #![proptest_config(support::seeded(600))]

    #[test]
    fn formulas_match_enumeration(question in question()) {
        let results = enumerate(|chance| play(&question, chance));
        let chance = |holds: fn([bool; 2]) -> bool| -> Fraction {
            results.iter().filter(|(result, _)| result.is_some_and(holds)).map(|(_, chance)| chance.clone()).sum()
        };
        let offered = chance(|_| true);
        if offered == Fraction::new(0, 1) {
            prop_assert_eq!(question.odds(), Err(RulesError::NeverHappens));
        } else {
            let odds = question.odds().unwrap();
            prop_assert_eq!(odds.stay, &chance(|won| won[0]) / &offered);
            prop_assert_eq!(odds.switch, &chance(|won| won[1]) / &offered);
            prop_assert_eq!(odds.offered, offered);
        }
    }

    #[test]
    #[cfg(feature = "simulate")]
    fn simulations_agree_with_the_odds(question in question(), seed: u64) {
        let counts = doorprize::monty::Simulation::new(&question, seed).play(0..4000);
        let Ok(odds) = question.odds() else {
            prop_assert_eq!(counts.offered, 0);
            return Ok(());
        };
        prop_assert!(support::plausible(counts.offered, counts.games, odds.offered.to_f64()));
        prop_assert!(support::plausible(counts.stay_wins, counts.offered, odds.stay.to_f64()));
        prop_assert!(support::plausible(counts.switch_wins, counts.offered, odds.switch.to_f64()));
    }
}

#[test]
fn guessing_formulas_match_enumeration() {
    for (strategy, largest) in
        [(Guessing::Halving, 70), (Guessing::Upward, 20), (Guessing::Random, 8)]
    {
        for max in 0..=largest {
            let chances = enumerate(|chance| {
                let (secret, mut possible) = (chance.below(max + 1), Possible::up_to(max));
                (1..).find(|_: &u64| {
                    let guess = strategy.next_guess(possible, chance);
                    possible = possible.after(guess, Hint::of(guess, secret)).unwrap();
                    guess == secret
                })
            });
            let odds = strategy.odds(max).unwrap();
            let groups = odds.distribution.iter().flat_map(|group| {
                group
                    .tries
                    .clone()
                    .map(|tries| (Some(tries), &group.secrets / &Fraction::new(max + 1, 1)))
            });
            assert_eq!(chances, groups.collect());
            assert_eq!(Some(Some(odds.worst)), chances.keys().copied().max());
            assert_eq!(
                odds.mean,
                chances
                    .iter()
                    .map(|(tries, chance)| chance * &Fraction::new(tries.unwrap(), 1))
                    .sum()
            );
        }
    }
}

#[test]
fn the_middle_never_overflows() {
    let top = Possible::up_to(u64::MAX).after(u64::MAX - 3, Hint::TooLow).unwrap();
    assert_eq!(Guessing::Halving.next_guess(top, &mut Script::default()), u64::MAX - 1);
}

#[cfg(feature = "cli")]
mod command {
    use super::support::{json, known_odds, run};
    use doorprize::Fraction;

    #[test]
    fn every_known_answer() {
        for [flags, offered, stay, switch] in known_odds() {
            if offered == "0" {
                let refused = run(&format!("odds monty {flags}"), "");
                assert!(
                    refused.code == Some(2) && refused.stderr.contains("this host never does that")
                );
                continue;
            }
            let answer = json(&format!("odds monty {flags} --explain"));
            assert_eq!(
                [&answer["offered"], &answer["stay"], &answer["switch"]],
                [&offered, &stay, &switch],
                "{flags}"
            );
            let figure = |row: &serde_json::Value, name| {
                row[name].to_string().trim_matches('"').parse::<Fraction>().unwrap()
            };
            let rows = answer["explanation"]["table"].as_array().unwrap();
            for column in ["prior", "posterior"] {
                let cars: Fraction =
                    rows.iter().map(|row| &figure(row, column) * &figure(row, "doors")).sum();
                assert_eq!(cars, figure(&answer, "cars"), "{flags}");
            }
            for format in ["table", "csv"] {
                let text = run(&format!("odds monty {flags} --format {format}"), "").stdout;
                assert!(text.contains(&switch) && text.contains("The host"), "{text}");
            }
        }
    }

    #[test]
    fn the_explanation_is_worked_out_for_the_flags() {
        insta::assert_snapshot!("classic", run("odds monty --explain", "").stdout);
        insta::assert_snapshot!("hundred", run("odds monty --explain --doors 100", "").stdout);
        insta::assert_snapshot!(
            "priors",
            run("odds monty --explain --priors 1/2,3/10,1/5 --pick 1 --opened 2", "").stdout
        );
    }

    #[test]
    fn a_hundred_doors_stay_readable() {
        let priors = Vec::from_iter((1..=100).map(|weight| format!("{weight}/5050"))).join(",");
        for flags in [
            "--opens 50",
            "--opens 50 --pick 1 --opened 2..51",
            "--cars 30 --opens 40 --host ignorant",
            &format!("--priors {priors}"),
        ] {
            let text = run(&format!("odds monty --doors 100 --explain {flags}"), "").stdout;
            assert!(text.contains("posterior") && text.lines().count() < 45, "{text}");
            assert!(
                text.lines().all(|line| line.chars().count() <= 80 || line.contains("is exactly")),
                "{text}"
            );
        }
    }

    #[test]
    fn large_questions() {
        assert_eq!(json("odds monty --doors 1e6 --host ignorant --explain")["offered"], "1/500000");
        assert_eq!(
            json("odds monty --doors 1e6 --cars 400000 --opens 300000 --explain")["stay"],
            "2/5"
        );
        assert_eq!(
            json("odds monty --doors 1e6 --pick 1 --opened 2..999999")["offered"],
            "1/999999"
        );
        for (max, worst, mean) in [("10", 4, "3"), ("100", 7, "587/101"), ("1000", 10, "8997/1001")]
        {
            let answer = json(&format!("odds guess --max {max}"));
            assert_eq!((&answer["worst"], &answer["mean"]), (&worst.into(), &mean.into()));
        }
        assert_eq!(json("odds guess --max 1e18")["worst"], 60);
        assert_eq!(json("odds guess --max 1e18 --strategy upward")["mean"], "500000000000000001");
    }

    #[test]
    fn bad_input_gets_one_line_that_names_the_flag() {
        let both = [
            (
                "monty --priors 0.5,0.3,0.1",
                "--priors: the priors must be chances that sum to 1, and these sum to 9/10",
            ),
            ("monty --priors 0.5,0.5", "--priors"),
            ("monty --priors -1,1,1", "--priors"),
            ("monty --priors 1/3,1/3,1/3 --doors 4", "--priors"),
            ("monty --opens 2", "--opens: the host can open 1 to 1 doors"),
            ("monty --cars 2", "--cars"),
            (
                "monty --doors 1000001",
                "--doors cannot be '1000001': expected a whole number from 3 to 1000000",
            ),
            ("monty --doors -3", "--doors"),
            ("monty --pick 4", "--pick"),
            ("monty --opened 2", "--opened needs --pick"),
            ("monty --pick 1 --opened 1", "--opened"),
            ("monty --pick 1 --opened 2,2", "--opened"),
            ("monty --host devil --priors 0,0.5,0.5 --pick 1", "--pick: this host never does that"),
            ("monty --host biased", "--bias"),
            ("monty --host biased --bias 3/2", "--bias"),
            ("monty --host biased --bias 1 --doors 4", "--host"),
            ("monty --bias 1/2", "--bias"),
            ("monty --host nice", "--host cannot be 'nice': expected one of fair, lowest"),
            ("monty --doors 1e6 --cars 2000 --opens 2000 --host ignorant", "over 1000 factors"),
            ("guess --max 1000000000000000001", "from 0 to 10^18"),
        ];
        let both = both.iter().flat_map(|(args, says)| {
            ["odds", "simulate"].map(|command| (format!("{command} {args}"), *says))
        });
        let one = [
            (
                "odds guess --strategy random --max 1001",
                "--max: with this strategy the largest secret can be at most 1000",
            ),
            ("simulate guess --strategy upward --max 1e6", "--max"),
            (
                "simulate monty --games 0",
                "--games cannot be '0': expected a whole number from 1 to 10^15",
            ),
            ("simulate monty --games 2e15", "--games"),
            ("simulate monty --games -5", "--games"),
            ("simulate monty --threads 0", "--threads"),
        ];
        for (args, says) in both.chain(one.map(|(args, says)| (args.into(), says))) {
            let refused = run(&args, "");
            assert!(refused.code == Some(2) && refused.stdout.is_empty(), "{args}: {refused:?}");
            assert!(
                refused.stderr.lines().count() == 1 && refused.stderr.contains(says),
                "{args}: {refused:?}"
            );
        }
    }
}
