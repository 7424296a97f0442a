//! The class's pooled games.

use maud::{Markup, html};

use super::{SIDES, charts, percent, title};
use crate::app::class::lesson::pool::{MOST_TRIES, Rate};
use crate::app::class::lesson::{Lesson, Pool, Setup};
use crate::app::common::number::grouped;
use crate::app::common::phrases::counted;
use crate::monty::Rules;

pub fn pooled(lesson: &Lesson) -> Markup {
    let (setup, empty) = (&lesson.controls.setup, Pool::default());
    let pool = lesson.pool().unwrap_or(&empty);
    let no_offer = pool.tally.no_offer.games;
    html! {
        div.headline {
            h1 { (title(setup)) }
            p {
                b { (counted(pool.tally.games, "game", "games")) }
                @if no_offer > 0 { ", less " (grouped(no_offer)) " with no offer" }
            }
        }
        @match setup.rules() {
            Some(rules) => (doors(rules, pool)),
            None => (guessing(pool)),
        }
    }
}

fn doors(rules: &Rules, pool: &Pool) -> Markup {
    let rates = |labels: [&str; 2], rates: [Rate; 2]| {
        html! {
            @for side in 0..2 { (win_rate(SIDES[side], labels[side], rates[side])) }
        }
    };
    html! {
        div.quarters {
            section.card {
                h2 { "What you won " small { "with 95% intervals" } }
                (rates(["Stayed", "Switched"], pool.tally.chosen))
            }
            section.card {
                h2 { "Win rates by number of games " small { "dashed: exact" } }
                (charts::convergence(pool, super::explain::odds(rules)))
            }
            section.card {
                h2 { "In the same games, if everyone had…" }
                (rates(["Always stayed", "Always switched"], pool.always))
            }
            section.card {
                h2 { "Share who switch " small { "by round; faint if few got there" } }
                (charts::switchers(&pool.switched))
            }
        }
    }
}

fn win_rate(side: &str, label: &str, rate: Rate) -> Markup {
    let estimate = rate.estimate();
    html! {
        div class={ "rate " (side) } {
            p {
                b { (label) } " "
                span {
                    (grouped(rate.hits)) " of " (grouped(rate.games))
                    @if let Some(it) = estimate { " (" (percent(it.low).trim_end_matches('%')) "–" (percent(it.high)) ")" }
                }
            }
            (charts::interval(estimate))
            strong { (share(rate)) }
        }
    }
}

fn share(rate: Rate) -> String {
    rate.estimate().map_or("–".into(), |estimate| percent(estimate.value))
}

fn mean_tries(pool: &Pool) -> [String; 2] {
    [pool.tally.tries, pool.halving_tries].map(|tries| match pool.tally.games {
        0 => "–".into(),
        games => format!("{:.1}", tries as f64 / games as f64),
    })
}

fn guessing(pool: &Pool) -> Markup {
    let labels = ["The class", "The best strategy, on the same secrets"];
    let longest = (0..MOST_TRIES).rfind(|&at| pool.by_tries.iter().any(|counts| counts[at] > 0));
    html! {
        div.tries {
            @for (side, mean) in mean_tries(pool).into_iter().enumerate() {
                section class={ "card mean " (SIDES[side]) } {
                    h2 { (labels[side]) }
                    p { strong { (mean) } " tries on average" }
                }
            }
            section.card {
                h2 { "Games by number of tries" }
                (charts::tries(&pool.by_tries, longest.unwrap_or(0).max(3) + 1))
            }
        }
    }
}

/// For a phone, and so for whoever cannot see the board.
pub fn in_brief(lesson: &Lesson) -> Markup {
    let Some(pool) = lesson.pool() else { return html! {} };
    let (labels, figures) = match lesson.controls.setup {
        Setup::Guess(_) => (["Average tries", "Best strategy"], mean_tries(pool)),
        _ => (["Staying won", "Switching won"], pool.tally.chosen.map(share)),
    };
    html! {
        section.card {
            h2 { "The class, in " (counted(pool.tally.games, "game", "games")) }
            dl { @for side in 0..2 { div { dt class=(SIDES[side]) { (labels[side]) } dd { b { (figures[side]) } } } } }
        }
    }
}
