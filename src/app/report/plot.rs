//! Reports as 16:9 slides, in SVG.

use maud::{Markup, html};

use super::variant::setting;
use super::{GuessRun, MontyRun, Run, span};
use crate::app::common::number::{grouped, share_percent, short};
use crate::app::common::phrases::{counted, guess_rule, host_rule};
use crate::monty::Counts;

const LEFT: f64 = 120.0;
const RIGHT: f64 = 1030.0;
const TOP: f64 = 190.0;
const BOTTOM: f64 = 610.0;
const INK: &str = "#1c2333";
const MUTED: &str = "#566074";
/// Vermilion and blue, which every kind of colour vision tells apart.
const COLOURS: [&str; 2] = ["#c85200", "#0072b2"];

/// The win rates closing in on the exact odds.
pub fn convergence(report: &MontyRun, readings: &[Counts]) -> String {
    let decades = (report.run.games.max(10) as f64).log10();
    let x = |games: u64| LEFT + (RIGHT - LEFT) * (games as f64).log10() / decades;
    let y = |rate: f64| height(rate, 1.0);
    let sides = report.sides(&report.counts);
    let label_heights = apart(sides.each_ref().map(|side| y(side.exact.to_f64())));
    let chart = html! {
        (grid(1.0))
        @for power in 0..=decades as u32 {
            @let at = x(10u64.pow(power));
            line x1=(at) x2=(at) y1=(BOTTOM) y2=(BOTTOM + 8.0) stroke=(MUTED) {}
            text x=(at) y=(BOTTOM + 36.0) text-anchor="middle" fill=(MUTED) {
                @if decades <= 6.0 { (grouped(10u64.pow(power))) } @else { "10" tspan dy="-9" font-size="15" { (power) } }
            }
        }
        @for (at, side) in sides.iter().enumerate() {
            @let rates = Vec::from_iter(readings.iter().filter_map(|counts| Some((x(counts.games), report.sides(counts)[at].rate?))));
            @let band = rates.iter().map(|(x, rate)| (*x, y(rate.high))).chain(rates.iter().rev().map(|(x, rate)| (*x, y(rate.low))));
            @let exact = y(side.exact.to_f64());
            polygon points=(points(band)) fill=(COLOURS[at]) fill-opacity="0.15" {}
            line x1=(LEFT) x2=(RIGHT + 10.0) y1=(exact) y2=(exact) stroke=(INK) stroke-width="1.5" stroke-dasharray="8 6" {}
            polyline points=(points(rates.iter().map(|(x, rate)| (*x, y(rate.value))))) fill="none" stroke=(COLOURS[at]) stroke-width="4" stroke-linejoin="round" {}
            text x=(RIGHT + 22.0) y=(label_heights[at]) font-size="26" font-weight="bold" fill=(COLOURS[at]) {
                (side.name) @if let Some(rate) = side.rate { " " (share_percent(rate.value, 1)) }
            }
            text x=(RIGHT + 22.0) y=(label_heights[at] + 26.0) font-size="19" fill=(MUTED) {
                @if short(side.exact).len() < 10 { "exactly " } (short(side.exact))
            }
        }
    };
    let title =
        if report.counts.offered == 0 { "No game reached the offer" } else { "Stay or switch?" };
    let about = format!("{} {}", setting(&report.question), host_rule(report.question.rules()));
    let axes = [
        "Games played (log scale). Bands are 95% intervals; dashes are the exact odds.",
        "Offers won",
    ];
    slide(title, &report.run, &about, axes, chart)
}

/// How many games took each number of tries.
pub fn histogram(report: &GuessRun) -> String {
    let bars = report.bars(64);
    let exact = |at: usize| bars[at].exact.as_ref().map(|exact| exact.to_f64());
    let tallest = (0..bars.len())
        .map(|at| bars[at].share.value.max(exact(at).unwrap_or(0.0)))
        .fold(0.001, f64::max);
    let top = [0.02, 0.04, 0.08, 0.12, 0.16, 0.2, 0.4, 0.6, 0.8]
        .into_iter()
        .find(|&top| top >= tallest)
        .unwrap_or(1.0);
    let width = (RIGHT - LEFT) / bars.len() as f64;
    let longest_label = bars.last().map_or(0, |bar| span(&bar.tries).len());
    let label_every = ((longest_label as f64 * 14.0 + 20.0) / width).ceil().max(1.0) as usize;
    let chart = html! {
        (grid(top))
        @for (at, bar) in bars.iter().enumerate() {
            @let (left, y) = (LEFT + width * at as f64, height(bar.share.value, top));
            rect x=(left + width * 0.1) y=(y) width=(width * 0.8) height=(BOTTOM - y) fill=(COLOURS[1]) {}
            @if let Some(exact) = exact(at) {
                circle cx=(left + width / 2.0) cy=(height(exact, top)) r=((width * 0.3).min(8.0)) fill="white" stroke=(INK) stroke-width="2.5" {}
            }
            @if at % label_every == 0 {
                text x=(left + width / 2.0) y=(BOTTOM + 36.0) text-anchor="middle" fill=(MUTED) { (span(&bar.tries)) }
            }
        }
        @if let Some(mean) = report.mean() {
            text x=(RIGHT + 22.0) y=(TOP + 30.0) font-size="26" font-weight="bold" fill=(COLOURS[1]) { (format!("mean {:.2}", mean.value)) }
            text x=(RIGHT + 22.0) y=(TOP + 110.0) font-size="26" font-weight="bold" fill=(COLOURS[1]) { "most " (grouped(report.worst())) }
        }
        @if let Some(odds) = &report.odds {
            text x=(RIGHT + 22.0) y=(TOP + 56.0) font-size="19" fill=(MUTED) { "exact mean " (odds.mean.decimal(2)) }
            text x=(RIGHT + 22.0) y=(TOP + 136.0) font-size="19" fill=(MUTED) { "worst case " (grouped(odds.worst)) }
        }
    };
    let across = if report.odds.is_some() { "Tries. Circles are the exact odds." } else { "Tries" };
    slide(
        "How many tries?",
        &report.run,
        &guess_rule(report.strategy, report.max),
        [across, "Share of games"],
        chart,
    )
}

fn slide(title: &str, run: &Run, about: &str, [across, up]: [&str; 2], chart: Markup) -> String {
    let partial = if run.is_partial() { "partial: " } else { "" };
    let svg = html! {
        svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1280 720" width="1280" height="720" role="img"
            font-family="Helvetica, Arial, sans-serif" font-size="22" fill=(INK) {
            title { (title) }
            desc { (about) }
            rect width="1280" height="720" fill="white" {}
            text x="50" y="72" font-size="42" font-weight="bold" { (title) }
            text x="1230" y="72" text-anchor="end" fill=(MUTED) { (partial) (counted(run.games, "game", "games")) ", seed " (run.seed) }
            @for (at, line) in textwrap::wrap(about, 104).iter().enumerate() {
                text x="50" y=(110 + 27 * at) font-size="21" fill=(MUTED) { (line) }
            }
            text x=((LEFT + RIGHT) / 2.0) y="690" text-anchor="middle" { (across) }
            text transform=(format!("translate(42 {}) rotate(-90)", (TOP + BOTTOM) / 2.0)) text-anchor="middle" { (up) }
            (chart)
        }
    };
    svg.into_string() + "\n"
}

/// Lines across, from 0 up to the share `top`.
fn grid(top: f64) -> Markup {
    html! {
        @for share in [0.0, 0.25, 0.5, 0.75, 1.0].map(|part| part * top) {
            @let y = height(share, top);
            line x1=(LEFT) x2=(RIGHT) y1=(y) y2=(y) stroke=(if share == 0.0 { MUTED } else { "#dfe3ea" }) {}
            text x=(LEFT - 12.0) y=(y + 7.0) text-anchor="end" fill=(MUTED) { ((share * 1000.0).round() / 10.0) "%" }
        }
    }
}

fn height(share: f64, top: f64) -> f64 {
    BOTTOM - (BOTTOM - TOP) * share / top
}

/// Moves two labels just far enough apart to be read.
fn apart([a, b]: [f64; 2]) -> [f64; 2] {
    const ROOM: f64 = 66.0;
    let push = (ROOM - (a - b).abs()).max(0.0) / 2.0 * (a - b).signum();
    [a + push, b - push]
}

fn points(points: impl Iterator<Item = (f64, f64)>) -> String {
    Vec::from_iter(points.map(|(x, y)| format!("{x:.1},{y:.1}"))).join(" ")
}
