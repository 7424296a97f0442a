//! Turns screens saved by `tmux capture-pane -e` into one SVG picture, for `scripts/capture.sh`.
//!
//! Usage: `capture dark|light COLUMNS ROWS FILE...`. Several files take turns, and a viewer that
//! does not animate shows the first.

use std::collections::BTreeMap;
use std::error::Error;
use std::num::NonZeroU16;

use vt100::{Cell, Color};

const CELL: (u32, u32) = (9, 18);
const MARGIN: u32 = 12;
const SECONDS_EACH: usize = 3;

#[derive(Clone, Copy)]
struct Theme {
    ink: &'static str,
    paper: &'static str,
}

fn main() -> Result<(), Box<dyn Error>> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    let [theme, columns, rows, files @ ..] = &args[..] else {
        return Err("usage: capture dark|light COLUMNS ROWS FILE...".into());
    };
    let theme = match theme.as_str() {
        "dark" => Theme { ink: "#e4e4e4", paper: "#16161e" },
        "light" => Theme { ink: "#1c1c1c", paper: "#ffffff" },
        _ => return Err("the theme is dark or light".into()),
    };
    let (columns, rows): (NonZeroU16, NonZeroU16) = (columns.parse()?, rows.parse()?);
    let width = u32::from(columns.get()) * CELL.0 + 2 * MARGIN;
    let height = u32::from(rows.get()) * CELL.1 + 2 * MARGIN;
    println!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="'DejaVu Sans Mono',Menlo,Consolas,monospace" font-size="15">
<title>The doorprize game show in a terminal</title>
<style>path{{shape-rendering:crispEdges}}@keyframes turn{{0%{{opacity:1}}{:.2}%,100%{{opacity:0}}}}@media (prefers-reduced-motion:no-preference){{g{{animation:turn {}s step-end infinite}}}}</style>
<rect width="{width}" height="{height}" rx="8" fill="{}"/>"#,
        100.0 / files.len() as f64 + 0.005,
        files.len() * SECONDS_EACH,
        theme.paper
    );
    for (index, file) in files.iter().enumerate() {
        let text = std::fs::read_to_string(file).map_err(|error| format!("{file}: {error}"))?;
        let mut terminal = vt100::Parser::new(rows, columns, 0);
        terminal.process(text.trim_end_matches('\n').replace('\n', "\r\n").as_bytes());
        let (opacity, delay) = (u8::from(index == 0), index * SECONDS_EACH);
        println!(r#"<g opacity="{opacity}" style="animation-delay:{delay}s">"#);
        print_screen(terminal.screen(), theme);
        println!("</g>");
    }
    println!("</svg>");
    Ok(())
}

/// Blocks, rules and Braille are drawn as shapes, because fonts leave gaps between them.
fn print_screen(screen: &vt100::Screen, theme: Theme) {
    let (rows, columns) = screen.size();
    let (mut shapes, mut words) = (BTreeMap::<_, String>::new(), Vec::new());
    for row in 0..rows.get() {
        let cells: Vec<_> =
            (0..columns.get()).filter_map(|column| screen.cell(row, column)).collect();
        let (mut x, y) = (MARGIN, MARGIN + u32::from(row) * CELL.1);
        let is_word = |cell: &Cell| cell.contents().bytes().any(|byte| byte.is_ascii_graphic());
        let together = |a: &&Cell, b: &&Cell| {
            (colours(a, theme), a.bold()) == (colours(b, theme), b.bold())
                && (a.contents() == b.contents() || is_word(a) && is_word(b))
        };
        for run in cells.chunk_by(together) {
            let ((ink, paper), width) = (colours(run[0], theme), run.len() as u32 * CELL.0);
            let mut shape = |layer, colour: &str, [x, y, width, height]: [u32; 4]| {
                *shapes.entry((layer, colour.to_owned())).or_default() +=
                    &format!("M{x} {y}h{width}v{height}h-{width}z");
            };
            if paper != theme.paper {
                shape(0, &paper, [x, y, width, CELL.1]);
            }
            match run[0].contents().chars().next().unwrap_or(' ') {
                ' ' => {}
                '█' => shape(1, &ink, [x, y, width, CELL.1]),
                '▄' => shape(1, &ink, [x, y + CELL.1 / 2, width, CELL.1 / 2]),
                '─' => shape(1, &ink, [x, y + CELL.1 / 2, width, 1]),
                braille @ '\u{2800}'..='\u{28ff}' => {
                    let dots = [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
                    let raised = (0..).zip(dots).filter(|(bit, _)| braille as u32 >> bit & 1 == 1);
                    for (_, (across, down)) in raised {
                        for left in (x..x + width).step_by(CELL.0 as usize) {
                            shape(1, &ink, [left + 1 + across * 4, y + 1 + down * 9 / 2, 3, 3]);
                        }
                    }
                }
                _ => {
                    let text: String = run.iter().map(|cell| cell.contents()).collect();
                    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
                    let bold = if run[0].bold() { r#" font-weight="bold""# } else { "" };
                    let y = y + 14;
                    words.push(format!(
                        r#"<text x="{x}" y="{y}" textLength="{width}" fill="{ink}"{bold}>{text}</text>"#
                    ));
                }
            }
            x += width;
        }
    }
    for ((_, colour), path) in shapes {
        println!(r#"<path fill="{colour}" d="{path}"/>"#);
    }
    println!("{}", words.concat());
}

/// A cell's ink and paper.
fn colours(cell: &Cell, theme: Theme) -> (String, String) {
    let (ink, paper) = (css(cell.fgcolor(), theme.ink), css(cell.bgcolor(), theme.paper));
    if cell.inverse() { (paper, ink) } else { (ink, paper) }
}

/// The show uses only the default colours, xterm's colour cube and its greys.
fn css(colour: Color, default: &str) -> String {
    let level = |step: u8| if step == 0 { 0 } else { 55 + 40 * step };
    let [red, green, blue] = match colour {
        Color::Idx(grey @ 232..) => [8 + 10 * (grey - 232); 3],
        Color::Idx(cube @ 16..) => [36, 6, 1].map(|place| level((cube - 16) / place % 6)),
        _ => return default.into(),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}
