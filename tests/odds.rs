//! Exact odds, against known answers and against playing out every case by the plain rules.

mod support;

use std::collections::HashMap;

use doorprize::Fraction;
use doorprize::chance::Chance;
use doorprize::guess::{Hint, Possible, Strategy as Guessing};
use doorprize::monty::{Choice, Door, DoorSet, Host, Question, Round, Rules, RulesError, View};
use doorprize::progressive::Plan;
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

/// How a game went.
#[derive(PartialEq, Eq, Hash)]
struct Game {
    /// Whether it was an offer with the doors open that the question names.
    counts: bool,
    cars: DoorSet,
    /// For staying and for switching. Without an offer, both keep the pick.
    won: [bool; 2],
}

fn play(question: &Question, chance: &mut Script) -> Game {
    let mut round = Round::deal(question.rules(), chance);
    let any_door = || Door::from_index(chance.below(question.rules().doors().into()) as u32);
    round.pick(question.pick().unwrap_or_else(any_door), chance).unwrap();
    let View::Offered(offer) = round.view() else {
        let outcome = round.outcome().unwrap();
        return Game { counts: false, cars: outcome.cars().clone(), won: [outcome.won(); 2] };
    };
    let other =
        offer.others().iter().nth(chance.below(offer.others().len().into()) as usize).unwrap();
    let outcomes = [Choice::Stay, Choice::SwitchTo(other)].map(|choice| {
        let mut round = round.clone();
        round.decide(choice).unwrap();
        round.outcome().unwrap().clone()
    });
    Game {
        counts: question.opened().is_none_or(|opened| opened == offer.opened()),
        cars: outcomes[0].cars().clone(),
        won: outcomes.map(|outcome| outcome.won()),
    }
}

prop_compose! {
    fn rules()(
        doors in 3..=6u32,
        cars in 0..12u32,
        opens in 0..12u32,
        host in 0..6usize,
        bias in 0..=4u64,
        moods in prop::option::weighted(0.4, prop::collection::vec((0..6usize, 0..3u64), 2)),
        weights in prop::option::weighted(0.3, prop::collection::vec(0..4u64, 6)),
    ) -> Rules {
        let hosts = [Host::Biased(Fraction::new(bias, 4)), Host::Fair, Host::Lowest, Host::Ignorant, Host::Devil, Host::Angel];
        let doors = if host == 0 { 3 } else { doors };
        let mut host = hosts[host].clone();
        if let Some(others) = moods {
            let mut moods = vec![(host, 1)];
            for (kind, weight) in others {
                if (kind > 0 || doors == 3) && moods.iter().all(|(mood, _)| *mood != hosts[kind]) {
                    moods.push((hosts[kind].clone(), weight));
                }
            }
            let total = moods.iter().map(|(_, weight)| weight).sum();
            host = Host::Moods(moods.into_iter().map(|(mood, weight)| (mood, Fraction::new(weight, total))).collect());
        }
        let mut weights = weights.unwrap_or_default();
        weights.truncate(doors as usize);
        let total = weights.iter().sum();
        let cars = if total > 0 { 1 } else { cars % (doors - 2) + 1 };
        let rules = Rules::builder().doors(doors).cars(cars).opens(opens % (doors - cars - 1) + 1).host(host);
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
        let chance = |holds: &dyn Fn(&Game) -> bool| -> Fraction {
            results.iter().filter(|(game, _)| holds(game)).map(|(_, chance)| chance.clone()).sum()
        };
        let offered = chance(&|game| game.counts);
        if offered == Fraction::new(0, 1) {
            prop_assert_eq!(question.odds(), Err(RulesError::NeverHappens));
        } else {
            let odds = question.odds().unwrap();
            let given = |holds: &dyn Fn(&Game) -> bool| &chance(&|game| game.counts && holds(game)) / &offered;
            prop_assert_eq!(odds.stay, given(&|game| game.won[0]));
            prop_assert_eq!(odds.switch, given(&|game| game.won[1]));
            prop_assert_eq!(odds.stay_overall, chance(&|game| game.won[0]));
            prop_assert_eq!(odds.switch_overall, chance(&|game| game.won[1]));
            let doors = (0..question.rules().doors()).map(Door::from_index).filter(|_| question.opened().is_some());
            let posterior = |door| given(&|game| game.cars.contains(door));
            let best = doors.clone().map(posterior).max();
            prop_assert_eq!(odds.best_doors, doors.filter(|&door| Some(posterior(door)) == best).collect());
            prop_assert_eq!(odds.best, best);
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
fn every_plan_of_a_few_stages_matches_enumeration() {
    for doors in 3..=5 {
        for choices in 0..1 << (doors - 2) {
            let plan = Plan::new((0..doors - 2).map(|offer| choices >> offer & 1 == 1)).unwrap();
            let mut results = enumerate(|chance| {
                let [car, pick] = [(); 2].map(|()| Door::from_index(chance.below(doors) as u32));
                plan.play(car, pick, chance) == car
            });
            assert_eq!(results.remove(&true), plan.odds(), "{plan:?}");
        }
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
    fn the_textbooks_hosts_with_moods() {
        for tenths in 1..=10 {
            let switch = |other| {
                let flags = format!("--host fair={tenths}/10,{other}={}/10", 10 - tenths);
                json(&format!("odds monty {flags}"))["switch"].as_str().unwrap().parse::<Fraction>()
            };
            assert_eq!(switch("devil"), Ok(Fraction::new(2 * tenths, 2 * tenths + 10)));
            assert_eq!(switch("ignorant"), Ok(Fraction::new(10 + tenths, 20 + tenths)));
        }
        let explained = run("odds monty --explain --host FAIR=75%,ignorant=0.25", "").stdout;
        insta::assert_snapshot!("moods", explained);
    }

    #[test]
    fn the_manuals_problems_have_the_answers_that_it_gives() {
        let manual = include_str!("../docs/odds.md").split("\n## ").nth(1).unwrap();
        let rows = Vec::from_iter(manual.lines().filter(|line| line.starts_with("| ")).skip(1));
        assert!(rows.len() > 10);
        for row in rows {
            let cells = Vec::from_iter(row.split('|').map(|cell| cell.trim_matches([' ', '`'])));
            let answer = json(&format!("odds {}", cells[2]));
            let figures =
                [&answer["best"], &answer["switch"], &answer["plans"]["last"], &answer["mean"]];
            assert_eq!(
                figures.into_iter().find_map(|it| it.as_str()),
                cells[3].rsplit(' ').next(),
                "{row}"
            );
        }
    }

    #[test]
    fn the_plans_of_several_stages() {
        let plans = |flags: &str| json(&format!("odds progressive {flags}"))["plans"].to_string();
        assert_eq!(plans(""), r#"{"stay":"1/4","always":"5/8","last":"3/4"}"#);
        assert_eq!(
            plans("--doors 5 --plan switch,stay,switch"),
            r#"{"stay":"1/5","always":"19/30","last":"4/5","given":"11/15"}"#
        );
        let many = json("odds progressive --doors 1000 --explain");
        assert_eq!([&many["plans"]["last"], &many["percent"]["always"]], ["999/1000", "63.2121%"]);
        let explained = run("odds progressive --doors 5 --plan switch,stay,switch --explain", "");
        insta::assert_snapshot!("stages", explained.stdout);
    }

    #[test]
    fn the_advice_names_the_best_door() {
        let priors = "--priors 0.45,0.4,0.1,0.05 --opens 1 --pick 1";
        let seen = json(&format!("odds monty {priors} --opened 4"));
        assert_eq!([&seen["stay"], &seen["best"], &seen["stay_overall"]], ["3/8", "1/2", "9/20"]);
        assert_eq!(seen["best_doors"], serde_json::json!([2]));
        for (flags, advice) in [
            (&*format!("{priors} --opened 4"), "Switch. The best choice is door 2, with 1/2"),
            (priors, "It depends on the doors."),
            ("--priors 1/2,1/4,1/4 --pick 1 --host lowest", "It depends on the doors."),
            ("--priors 0.8,0.1,0.1 --pick 1", "Stay."),
            ("--host devil", "Stay."),
            ("--host devil --doors 1e6 --opens 500000", "Stay."),
            ("--host ignorant", "It makes no difference."),
            ("--host lowest --pick 1 --opened 2", "It makes no difference."),
        ] {
            let text = run(&format!("odds monty {flags}"), "").stdout;
            assert!(text.rsplit("\n\n").next().unwrap().starts_with(advice), "{flags}: {text}");
        }
        let csv = run("odds monty --host devil --format csv", "").stdout;
        assert!(
            csv.contains("switch_percent,host_rule,stay_overall,switch_overall,best,best_doors\n")
        );
        assert!(csv.ends_with(",1/3,0,,\n"), "{csv}");
    }

    #[test]
    fn the_tree_merges_like_branches() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("tree.svg");
        for (doors, branches, says) in [(3, 7, "opens door 3"), (100, 4, "one of the other 99")] {
            run(&format!("odds monty --doors {doors} --plot {}", path.display()), "");
            let tree = std::fs::read_to_string(&path).unwrap();
            assert_eq!(tree.matches("<path ").count(), branches);
            assert!(tree.contains(says) && tree.contains(&format!("Staying wins 1/{doors} ")));
        }
    }

    #[test]
    fn guessing_can_start_anywhere() {
        let from_one = json("odds guess --min 1 --max 101");
        assert_eq!((&from_one["mean"], &from_one["min"]), (&"587/101".into(), &1.into()));
        assert!(from_one["host_rule"].as_str().unwrap().contains("from 1 to 101"));
        assert_eq!(json("odds guess --min 1e18 --max 1e18 --strategy random")["worst"], 1);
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
            (
                "monty --host fair=1/2,devil=1/4",
                "--host: the moods' weights must be chances that sum to 1",
            ),
            ("monty --host fair=1/2,fair=1/2", "--host"),
            ("monty --host fair=1/2,devil", "--host"),
            ("monty --host fair=-1,devil=2", "--host"),
            ("monty --host fair=1/2,biased=1/2", "--bias"),
            ("monty --plot tree.png", "--plot"),
            ("progressive --plan switch", "--plan: 4 doors make 2 offers, and this plan answers 1"),
            ("progressive --plan switch,swap", "--plan"),
            ("progressive --doors 2", "--doors"),
            ("guess --min 101", "--min"),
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
            ("odds guess --strategy random --min 5 --max 1006", "at most 1005"),
            ("odds progressive --doors 1001", "--doors"),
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
