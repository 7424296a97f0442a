//! The exact answer, the reason for it, and what the class thought before and after.

use std::sync::OnceLock;

use maud::{Markup, html};

use super::{SIDES, charts, percent, question, title, with_prize};
use crate::Fraction;
use crate::app::class::lesson::{CONFIDENCES, Lesson, Poll, Setup};
use crate::app::common::explain::frequencies;
use crate::app::common::number::grouped;
use crate::app::common::phrases::{counted, listed};
use crate::guess::{Level, Strategy};
use crate::monty::{Question, Rules};

const ANSWERED: &str = "every host of the classroom sometimes makes an offer";

pub fn on_the_board(lesson: &Lesson) -> Markup {
    let setup = &lesson.controls.setup;
    let asked = lesson.open_poll().map_or(setup, |(asked, _)| asked);
    html! {
        div.headline { h1 { (title(setup)) } p { "Vote again on your phone" } }
        div.halves {
            (exact_odds(setup))
            section.card {
                h2 { (question(asked)) @if asked != setup { " " small { (title(asked)) } } }
                (before_and_after(lesson, asked))
            }
        }
    }
}

/// The chances of staying and of switching.
pub fn odds(rules: &Rules) -> [Fraction; 2] {
    let odds = Question::new(rules).odds().expect(ANSWERED);
    [odds.stay, odds.switch]
}

pub fn exact_odds(setup: &Setup) -> Markup {
    let (heading, figures, reasons) = match setup {
        Setup::Monty(rules) | Setup::Price(rules) => {
            let question = Question::new(rules);
            let reasons = frequencies(&question, &question.odds().expect(ANSWERED));
            let [stay, switch] = odds(rules).map(|chance| match chance {
                _ if chance.is_zero() => "never".into(),
                _ if chance.complement().is_zero() => "always".into(),
                _ => chance.to_string(),
            });
            (
                "The exact odds, given an offer",
                [("Staying wins", stay), ("Switching wins", switch)],
                reasons,
            )
        }
        Setup::Guess(level) => {
            let [random, halving] = mean_tries(*level).clone();
            (
                "Tries on average",
                [("At random", random), ("The middle", halving)],
                why_halve(*level),
            )
        }
    };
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

fn before_and_after(lesson: &Lesson, setup: &Setup) -> Markup {
    let polls = [Poll::Before, Poll::After].map(|poll| Vec::from_iter(lesson.votes(setup, poll)));
    let row = |class: &str, label: &str, counts: [usize; 2]| {
        html! {
            tr class=(class) {
                th scope="row" { (label) }
                @for (count, votes) in counts.into_iter().zip(&polls) {
                    @let share = count as f64 / votes.len().max(1) as f64;
                    td { div { (charts::bar(share)) @if votes.is_empty() { "–" } @else { (percent(share)) } } }
                }
            }
        }
    };
    html! {
        table.polls {
            tr {
                td {}
                @for (label, votes) in ["Before", "After"].into_iter().zip(&polls) {
                    th scope="col" { (label) " " small { (counted(votes.len() as u64, "vote", "votes")) } }
                }
            }
            @for (at, (_, label)) in setup.answers().into_iter().enumerate() {
                @let counts = polls.each_ref().map(|votes| votes.iter().filter(|vote| vote.answer == at).count());
                (row(SIDES.get(at).unwrap_or(&"same"), label, counts))
            }
            @for (at, (_, label)) in CONFIDENCES.into_iter().enumerate() {
                @let counts = polls.each_ref().map(|votes| votes.iter().filter(|vote| vote.confidence == at).count());
                (row("sure", label, counts))
            }
        }
    }
}
