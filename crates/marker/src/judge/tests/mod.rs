//! Observers and judges, on games that live in memory. Each file of `games` is one small game with
//! habits that can be switched on. The file of the same name here says what each habit must get.

/// A test for each line `name: [habits] "rest of the assignment file" => [rules that fail];`. The
/// file's own `mark` plays it. Where no rule is listed, the program must pass.
macro_rules! cases {
    ($($name:ident: [$($habit:expr),*] $($file:literal)? => [$($rule:ident),*];)*) => {
        pub const FAILED: &[super::Rule] = &[$($(super::Rule::$rule,)*)*];
        $(#[test]
        fn $name() {
            let marks = mark(&[$($habit),*], concat!("" $(, $file)?));
            super::assert_fails_just(&marks, &[$(super::Rule::$rule),*]);
        })*
    };
}

mod any_text;
mod doors;
mod doors_twins;
pub mod fake;
mod games;
mod guess;
mod monty;
mod number;
mod number_twins;
mod price;
mod proof;
mod sentences;
mod source;

use doorprize_marks::report;
use doorprize_marks::rule::{Game, Rule};
use doorprize_marks::{Marks, Verdict};
use doorprize_runner::run::Runner;
use proptest::test_runner::{Config, RngSeed};

use super::Findings;
use crate::assignment::Assignment;
use crate::evidence::Evidence;

pub fn assignment(game: &str, rest: &str) -> Assignment {
    Assignment::from_text(game, format!("game = '{game}'\n{rest}")).unwrap()
}

pub fn marks_of(assignment: &Assignment, runner: &dyn Runner) -> Marks {
    let mut findings = Findings::new(assignment);
    Evidence::observe(runner, assignment).judge(assignment, &mut findings);
    findings.finish()
}

fn rules(marks: &Marks, verdict: Verdict) -> Vec<Rule> {
    marks.findings.iter().filter(|it| it.verdict == verdict).map(|it| it.rule).collect()
}

pub fn shown(marks: &Marks) -> String {
    report::text("the game", marks)
}

/// With no rule, nothing may be unclear either.
#[track_caller]
pub fn assert_fails_just(marks: &Marks, expected: &[Rule]) {
    assert_eq!(rules(marks, Verdict::Fail), expected, "{}", shown(marks));
    assert!(!expected.is_empty() || marks.verdict() == Verdict::Pass, "{}", shown(marks));
    for finding in marks.findings.iter().filter(|it| it.verdict == Verdict::Fail) {
        let has_proof = finding.transcript.is_some() && finding.replay.is_some();
        assert!(has_proof || !finding.rule.is_about_play(), "{}", shown(marks));
    }
}

/// No rule of play is failed, unclear or `n/a`.
#[track_caller]
fn assert_passes_each_rule(assignment: &Assignment, marks: &Marks) {
    let of_play = assignment.rules.iter().copied().filter(|rule| rule.is_about_play());
    assert_eq!(rules(marks, Verdict::Pass), Vec::from_iter(of_play), "{}", shown(marks));
}

/// The same cases in every run. A game takes too long to play for a failure to be shrunk.
fn seeded(cases: u32) -> Config {
    let rng_seed = RngSeed::Fixed(1);
    Config { cases, rng_seed, failure_persistence: None, max_shrink_iters: 0, ..Config::default() }
}

#[test]
fn every_rule_has_a_case_that_fails_it() {
    let by_game = [
        (Game::Monty, monty::FAILED),
        (Game::Price, price::FAILED),
        (Game::Guess, guess::FAILED),
        (Game::AnyMonty, &[doors::FAILED, doors_twins::FAILED].concat()),
        (Game::AnyGuess, number::FAILED),
    ];
    for (game, failed) in by_game {
        for rule in Rule::of(game).filter(|rule| rule.is_about_play()) {
            assert!(failed.contains(&rule), "{} of {}", rule.name(), game.name());
        }
    }
    let failed = [&by_game.map(|(_, failed)| failed).concat(), source::FAILED].concat();
    // Only a real process can run a script.
    for rule in Rule::ALL.iter().filter(|rule| **rule != Rule::Script) {
        assert!(failed.contains(rule), "{}", rule.name());
    }
}
