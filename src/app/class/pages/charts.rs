//! Pictures, as inline SVG. The style sheets colour them.

use maud::{Markup, html};

use super::{SIDES, percent};
use crate::Fraction;
use crate::app::class::lesson::Pool;
use crate::app::class::lesson::pool::{MOST_TRIES, ROUNDS, Rate};
use crate::app::common::number::grouped;
use crate::app::common::stats::Estimate;

// The plotting area, within a picture of 860 by 300.
const LEFT: f64 = 85.0;
const RIGHT: f64 = 740.0;
const TOP: f64 = 20.0;
const BOTTOM: f64 = 255.0;

/// The figure always stands beside it as text.
pub fn bar(share: f64) -> Markup {
    html! { svg.bar aria-hidden="true" { rect width=(length(share)) height="100%" {} } }
}

/// A bar with its interval.
pub fn interval(estimate: Option<Estimate>) -> Markup {
    html! {
        svg.bar aria-hidden="true" {
            @if let Some(Estimate { value, low, high }) = estimate {
                rect width=(length(value)) height="100%" {}
                line x1=(length(low)) x2=(length(high)) y1="50%" y2="50%" {}
                @for end in [low, high].map(length) { line x1=(end) x2=(end) y1="15%" y2="85%" {} }
            }
        }
    }
}

fn length(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

fn height(share: f64) -> f64 {
    (BOTTOM - share * (BOTTOM - TOP)).round()
}

fn chart_of_shares(description: &str, right: f64, marks: Markup) -> Markup {
    html! {
        svg.chart viewBox="0 0 860 300" role="img" aria-label=(description) {
            @for share in [0.0, 0.5, 1.0] {
                line.grid x1=(LEFT) x2=(right) y1=(height(share)) y2=(height(share)) {}
                text.axis x=(LEFT - 12.0) y=(height(share) + 9.0) { (percent(share)) }
            }
            (marks)
        }
    }
}

/// The two win rates, with their intervals, over a log axis of games.
pub fn convergence(pool: &Pool, exact: [Fraction; 2]) -> Markup {
    let span = pool.tally.offers().max(2);
    let x = |games: u64| (LEFT + (RIGHT - LEFT) * (games as f64).ln() / (span as f64).ln()).round();
    let exact = exact.map(|chance| height(chance.to_f64()));
    let ends = [0, 1].map(|side| {
        pool.tally.chosen[side].estimate().map_or(exact[side], |rate| height(rate.value))
    });
    let names_at = apart(ends, 32.0);
    let series = |side: usize| {
        let tallies = pool.history.iter().chain([&pool.tally]);
        let readings: Vec<_> =
            tallies.filter_map(|it| Some((x(it.offers()), it.chosen[side].estimate()?))).collect();
        let points = |of: fn(&Estimate) -> f64| {
            readings.iter().map(move |(x, estimate)| format!("{x},{} ", height(of(estimate))))
        };
        html! {
            g class=(SIDES[side]) {
                polygon points=(String::from_iter(points(|it| it.high).chain(points(|it| it.low).rev()))) {}
                line.exact x1=(LEFT) x2=(RIGHT) y1=(exact[side]) y2=(exact[side]) {}
                polyline points=(String::from_iter(points(|it| it.value))) {}
                text.name x=(RIGHT + 10.0) y=(names_at[side] + 9.0) { (SIDES[side]) }
            }
        }
    };
    let description = "The win rates of staying and of switching, closing in on the exact odds";
    chart_of_shares(
        description,
        RIGHT,
        html! {
            @for games in (0..=span.ilog10()).map(|power| 10u64.pow(power)) {
                text x=(x(games)) y="292" { (grouped(games)) }
            }
            (series(0)) (series(1))
        },
    )
}

/// Two heights, moved until they are `gap` apart, in the same order.
fn apart([one, other]: [f64; 2], gap: f64) -> [f64; 2] {
    let push = (gap - (one - other).abs()).max(0.0) / 2.0;
    if one < other { [one - push, other + push] } else { [one + push, other - push] }
}

pub fn switchers(rounds: &[Rate; ROUNDS]) -> Markup {
    // The quickest player alone should not look like a trend.
    const FEW: u64 = 5;
    let shares = rounds.map(|rate| rate.estimate().map(|estimate| estimate.value));
    let told = (0..ROUNDS).filter_map(|at| {
        Some(format!(" Round {}: {}.", ordinal(at, ROUNDS), percent(shares[at]?)))
    });
    let step = (850.0 - LEFT) / ROUNDS as f64;
    chart_of_shares(
        &format!("The share who switch.{}", String::from_iter(told)),
        850.0,
        html! {
            @for (at, share) in shares.into_iter().enumerate() {
                @let (x, y) = (LEFT + step * (at as f64 + 0.5), height(share.unwrap_or(0.0)));
                rect.switch.faint[rounds[at].games < FEW] x=(x - 22.0) y=(y) width="44" height=(BOTTOM - y) rx="4" {}
                text x=(x) y="292" { (ordinal(at, ROUNDS)) }
            }
        },
    )
}

/// The class's counts and the best strategy's, in pairs.
pub fn tries(counts: &[[u64; MOST_TRIES]; 2], columns: usize) -> Markup {
    const WIDTH: u64 = 1700;
    const FLOOR: u64 = 350;
    let (most, step) =
        (counts.as_flattened().iter().fold(1, |a, &b| b.max(a)), WIDTH / columns as u64);
    let thickness = (step * 2 / 5).min(110);
    let told = (0..columns).map(|at| {
        format!(
            "{}: the class {}, the best strategy {}. ",
            ordinal(at, MOST_TRIES),
            counts[0][at],
            counts[1][at]
        )
    });
    html! {
        svg.chart viewBox={ "0 0 " (WIDTH) " 400" } role="img" aria-label=(String::from_iter(told)) {
            line.grid x1="0" x2=(WIDTH) y1=(FLOOR) y2=(FLOOR) {}
            @for at in 0..columns {
                @let middle = step * at as u64 + step / 2;
                @for (side, x) in [middle - thickness, middle].into_iter().enumerate() {
                    @let count = counts[side][at];
                    @let tall = (FLOOR - 40) * count / most;
                    g class=(SIDES[side]) {
                        rect x=(x + 2) y=(FLOOR - tall) width=(thickness - 4) height=(tall) rx="4" {}
                        @if count > 0 && most < 1000 { text.value x=(x + thickness / 2) y=(FLOOR - tall - 10) { (count) } }
                    }
                }
                text x=(middle) y="390" { (ordinal(at, MOST_TRIES)) }
            }
        }
    }
}

/// The name of a column, of which the last also holds all that lie beyond.
fn ordinal(at: usize, columns: usize) -> String {
    format!("{}{}", at + 1, if at + 1 == columns { "+" } else { "" })
}
