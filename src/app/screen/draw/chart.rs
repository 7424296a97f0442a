//! The win rates of many games, closing in on the exact odds.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::symbols::Marker;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;
use ratatui::widgets::canvas::{self, Canvas};

use super::painter::*;
use crate::Fraction;
use crate::app::common::number::{grouped, percent, percent_to};
use crate::app::common::phrases::counted;
use crate::app::screen::state::autoplay::AutoPlay;
use crate::app::screen::state::trial::Trial;
use crate::monty::Counts;

struct Series<'a> {
    name: &'static str,
    verb: &'static str,
    style: Style,
    /// Drawn with this where colour cannot tell the two apart.
    letter: char,
    exact: &'a Fraction,
    wins: fn(&Counts) -> u64,
}

pub fn draw(p: &mut Painter, area: Rect, trial: &Trial) {
    let Some(auto) = &trial.auto else { return };
    let (odds, counts, gap) = (&trial.odds, auto.counts, gap(area));
    let series = [
        Series {
            name: "Staying",
            verb: "stay",
            style: STAY,
            letter: 'o',
            exact: &odds.stay,
            wins: |all| all.stay_wins,
        },
        Series {
            name: "Switching",
            verb: "switch",
            style: SWITCH,
            letter: 'x',
            exact: &odds.switch,
            wins: |all| all.switch_wins,
        },
    ];
    let mut area = middle(area, area.width - 4);
    let mut below = take_bottom(&mut area, 5 + gap);
    let mut title = format!("Win rate after {}", counted(counts.games, "game", "games"));
    if counts.offered < counts.games {
        title += &format!(", in the {} with an offer", grouped(counts.offered));
    }
    // An odd number of rows puts 50% in the middle of one.
    let spare = area.height % 2;
    take_top(&mut area, spare);
    p.centre(
        take_top(&mut area, 1),
        Span::styled(title, BOLD) + Span::styled(" (dotted: exact)", QUIET),
    );
    plot(p, area, auto, &series);

    take_top(&mut below, 1);
    for series in &series {
        let mut row = middle(take_top(&mut below, 1), 76);
        p.left(take_left(&mut row, 11), Span::styled(series.name, series.style));
        if counts.offered > 0 {
            let rate = Fraction::new((series.wins)(&counts), counts.offered);
            p.left(take_left(&mut row, 14), format!("won {}", grouped((series.wins)(&counts))));
            p.left(take_left(&mut row, 18), bar(rate.to_f64(), 18, series.style));
            p.right(take_left(&mut row, 8), percent(&rate));
        }
        p.right(row, format!("exact {} = {}", series.exact, percent(series.exact)));
    }
    take_top(&mut below, 1);
    if auto.is_done() {
        let remark = [
            "Ten games can say almost anything. Press Enter for 1,000.",
            "The lines are settling. Press Enter for a million.",
            "A million games leave no room for luck. Press Enter to see why.",
        ];
        p.say(&mut below, remark[auto.size], BOLD);
    }
}

fn plot(p: &mut Painter, mut area: Rect, auto: &AutoPlay, series: &[Series; 2]) {
    let mut axis = take_bottom(&mut area, 2);
    let scale = take_left(&mut area, 6);
    let width = area.width - 17;
    let field = take_left(&mut area, width);
    let row_of = |rate: f64| field.y + ((1.0 - rate) * f64::from(field.height - 1)).round() as u16;
    let decades = (auto.games() as f64).log10();

    p.fill(Rect { x: field.x - 1, width: 1, ..field }, "│", QUIET);
    for rate in [0.0, 0.5, 1.0] {
        let label = Line::styled(format!("{:.0}% ┤", rate * 100.0), QUIET);
        p.right(Rect { y: row_of(rate), ..scale }, label);
    }
    let baseline = Rect { x: field.x - 1, width: field.width + 1, ..take_top(&mut axis, 1) };
    p.left(baseline, Line::styled(format!("└{}", "─".repeat(field.width.into())), QUIET));
    let ticks = match auto.games() {
        10 => vec![1, 2, 3, 5, 10],
        games => (0..=games.ilog10()).map(|power| 10u64.pow(power)).collect(),
    };
    for games in ticks {
        let x = field.x + ((games as f64).log10() / decades * f64::from(field.width - 1)) as u16;
        p.fill(Rect { x, width: 1, ..baseline }, "┬", QUIET);
        let label = grouped(games);
        let unit = if games == auto.games() { " games" } else { "" };
        let shift = if games == auto.games() { label.len() / 3 } else { label.len() / 2 };
        p.left(indent(axis, x - axis.x - shift as u16), Line::styled(label + unit, QUIET));
    }

    // A name stands where its line ends, which after a few games may be far from the exact odds.
    let last = auto.readings.last().filter(|counts| counts.offered > 0);
    let rates = series.each_ref().map(|series| match last {
        Some(counts) => Fraction::new((series.wins)(counts), counts.offered),
        None => series.exact.clone(),
    });
    let mut rows = rates.each_ref().map(|rate| row_of(rate.to_f64()));
    if rows[0] == rows[1] {
        rows[usize::from(rates[1] < rates[0])] += 1;
    }
    for ((series, rate), y) in series.iter().zip(&rates).zip(rows) {
        let key = if p.look.has_pixels() { '■' } else { series.letter };
        let rate = if last.is_some() { percent_to(rate, 0) } else { String::new() };
        let label = format!(" {key} {} {rate}", series.verb);
        p.left(Rect { y, height: 1, ..area }, Line::styled(label, series.style));
    }
    curves(p, field, auto, series);
}

fn curves(p: &mut Painter, field: Rect, auto: &AutoPlay, series: &[Series; 2]) {
    let (decades, fine) = ((auto.games() as f64).log10(), p.look.has_pixels());
    // Braille has four dots to a row, and 0% and 100% belong in the middle of theirs.
    let margin = if fine { 1.5 / f64::from(4 * (field.height - 1)) } else { 0.0 };
    let mut plot = |letter, style: Style, lines: Vec<[(f64, f64); 2]>| {
        let canvas = Canvas::default().x_bounds([0.0, decades]).y_bounds([-margin, 1.0 + margin]);
        let canvas = canvas.marker(if fine { Marker::Braille } else { Marker::Custom(letter) });
        let colour = style.fg.unwrap_or_default();
        let painted = canvas.paint(|context| {
            for [from, to] in &lines {
                context.draw(&canvas::Line::new(from.0, from.1, to.0, to.1, colour));
            }
        });
        painted.render(field, p.buffer);
    };
    let dotted = series.iter().flat_map(|series| {
        let (dots, exact) = (field.width / 2, series.exact.to_f64());
        (0..=dots).map(move |dot| [(f64::from(dot) / f64::from(dots) * decades, exact); 2])
    });
    plot('·', QUIET, dotted.collect());
    for series in series {
        let readings = auto.readings.iter().filter(|counts| counts.offered > 0);
        let rate = |counts: &Counts| (series.wins)(counts) as f64 / counts.offered as f64;
        let points: Vec<_> = readings.map(|at| ((at.games as f64).log10(), rate(at))).collect();
        let next = points.iter().skip(1).chain(points.last());
        plot(series.letter, series.style, points.iter().zip(next).map(|(a, b)| [*a, *b]).collect());
    }
}
