//! The exact answer, the reason for it, and what the class thought before and after.

use std::sync::OnceLock;

use maud::{Markup, html};

use super::{SIDES, charts, percent, question, with_prize};
use crate::Fraction;
use crate::app::class::lesson::{CONFIDENCES, Lesson, Poll, Setup, Vote};
use crate::app::common::explain::frequencies;
use crate::app::common::number::grouped;
use crate::app::common::phrases::{counted, listed};
use crate::guess::{Level, Strategy};
use crate::monty::{Question, Rules};

const ANSWERED: &str = "every host of the classroom sometimes makes an offer";

pub fn odds_and_polls(lesson: &Lesson, setup: &Setup) -> Markup {
    let confidences = CONFIDENCES.into_iter().enumerate().map(|(at, (_, label))| {
        poll_row(lesson, setup, "sure", label, |vote| vote.confidence == at)
    });
    html! {
        div.halves {
            (exact_odds(setup))
            section.card {
                h2 { (question(setup)) }
                (polls(lesson, setup, html! { @for row in confidences { (row) } }))
            }
        }
    }
}

pub fn answers_before_and_after(lesson: &Lesson, setup: &Setup) -> Markup {
    polls(lesson, setup, html! {})
}

/// The chances of staying and of switching.
pub fn odds(rules: &Rules) -> [Fraction; 2] {
    let odds = Question::new(rules).odds().expect(ANSWERED);
    [odds.stay, odds.switch]
}

pub fn exact_labels(setup: &Setup) -> [&'static str; 2] {
    match setup {
        Setup::Guess(_) => ["Tries at random", "Tries by the middle"],
        _ => ["Staying wins", "Switching wins"],
    }
}

/// What staying and switching win, or the two ways of guessing take.
pub fn exact_figures(setup: &Setup) -> [String; 2] {
    match setup {
        Setup::Monty(rules) | Setup::Price(rules) => odds(rules).map(|chance| match chance {
            _ if chance.is_zero() => "never".into(),
            _ if chance.complement().is_zero() => "always".into(),
            _ => chance.to_string(),
        }),
        Setup::Guess(level) => mean_tries(*level).clone(),
    }
}

pub fn exact_odds(setup: &Setup) -> Markup {
    let (heading, reasons) = match setup {
        Setup::Monty(rules) | Setup::Price(rules) => {
            let question = Question::new(rules);
            let reasons = frequencies(&question, &question.odds().expect(ANSWERED));
            ("The exact odds, given an offer", reasons)
        }
        Setup::Guess(level) => ("The exact averages", why_halve(*level)),
    };
    let figures = exact_labels(setup).into_iter().zip(exact_figures(setup));
    html! {
        section.card.exact {
            h2 { (heading) }
            div.odds {
                @for (side, (label, figure)) in SIDES.into_iter().zip(figures) {
                    p class=(side) { (label) " " strong { (figure) } }
                }
            }
            ol.reasons { @for reason in reasons { li { (with_prize(setup, &reason)) } } }
        }
    }
}

/// Kept, since the random strategy's takes a moment to work out.
fn mean_tries(level: Level) -> &'static [String; 2] {
    static MEANS: [OnceLock<[String; 2]>; Level::ALL.len()] = [const { OnceLock::new() }; _];
    let mean =
        |strategy: Strategy| strategy.odds(level.max()).expect("levels are small").mean.decimal(2);
    MEANS[level as usize].get_or_init(|| [Strategy::Random, Strategy::Halving].map(mean))
}

fn why_halve(level: Level) -> Vec<String> {
    let odds = Strategy::Halving.odds(level.max()).expect("levels are small");
    let found: Vec<_> = odds.distribution.iter().map(|tries| tries.secrets.to_string()).collect();
    vec![
        "Guess the middle, and every miss rules out half of what is left.".into(),
        format!(
            "Of the {} secrets, tries 1 to {} then find {}.",
            grouped(level.max() + 1),
            odds.worst,
            listed(&found)
        ),
        format!("So it never takes more than {} tries, and no strategy does better.", odds.worst),
    ]
}

/// The table of both polls' answers, followed by `more_rows`.
fn polls(lesson: &Lesson, setup: &Setup, more_rows: Markup) -> Markup {
    html! {
        table.polls {
            tr {
                td {}
                @for (label, poll) in ["Before", "After"].into_iter().zip(Poll::BOTH) {
                    @let votes = lesson.votes(setup, poll).count() as u64;
                    th scope="col" { (label) " " small { (counted(votes, "vote", "votes")) } }
                }
            }
            @for (at, (_, label)) in setup.answers().into_iter().enumerate() {
                (poll_row(lesson, setup, SIDES.get(at).unwrap_or(&"same"), label, |vote| vote.answer == at))
            }
            (more_rows)
        }
    }
}

/// The share of each poll's votes that `counts`.
fn poll_row(
    lesson: &Lesson,
    setup: &Setup,
    class: &str,
    label: &str,
    counts: impl Fn(&&Vote) -> bool,
) -> Markup {
    html! {
        tr class=(class) {
            th scope="row" { (label) }
            @for poll in Poll::BOTH {
                @let votes = lesson.votes(setup, poll).count();
                @let share = lesson.votes(setup, poll).filter(&counts).count() as f64 / votes.max(1) as f64;
                td { div { (charts::bar(share)) @if votes == 0 { "–" } @else { (percent(share)) } } }
            }
        }
    }
}
