//! The show from backstage.

use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::art::{CAR, GOAT};
use super::door::{DoorView, doors};
use super::painter::*;
use super::play;
use crate::app::screen::state::host::Hosting;
use crate::monty::Door;

/// The host is told the moral once he has had the time to notice it.
const ENOUGH_GAMES: u64 = 5;

pub const RULE: &str = "You are the host, and from backstage you can see what the doors hide. You \
                        must open a door with a goat, and never the contestant's.";

pub fn draw(p: &mut Painter, area: Rect, host: &Hosting) {
    let doors: Vec<_> = doors(host.round.rules()).map(|door| view(host, door)).collect();
    let (headline, detail) = patter(host);
    let headline = Line::styled(headline, BOLD);
    let mut record = play::scene(p, area, &doors, headline, detail, host.notice.as_deref());

    let heading = take_top(&mut record, 1);
    p.left(heading, Line::styled("Your shows ", QUIET));
    if host.games() >= ENOUGH_GAMES {
        p.right(heading, Line::styled(" in the long run, no choice two times in three", ACCENT));
    }
    for (name, kind, style) in [("No choice", host.forced, SWITCH), ("A choice", host.free, STAY)] {
        let mut row = take_top(&mut record, 1);
        p.left(take_left(&mut row, 11), Span::styled(name, style));
        p.left(take_left(&mut row, 11), format!("{} of {}", kind.games, host.games()));
        let (share, width) = (kind.games as f64 / host.games().max(1) as f64, row.width - 32);
        p.left(take_left(&mut row, width), bar(share, width, style));
        p.left(indent(row, 3), format!("switching won {} of these", kind.switch_wins));
    }
}

fn view(host: &Hosting, door: Door) -> DoorView {
    let behind = if host.round.hidden_cars().contains(door) { &CAR } else { &GOAT };
    let outcome = host.round.outcome();
    let opened = outcome.is_some_and(|outcome| outcome.opened().contains(door));
    let taken = outcome.is_some_and(|outcome| outcome.final_door() == door);
    let swung = host.swing.as_ref().map_or(1.0, |swing| swing.progress().max(f64::EPSILON));
    DoorView {
        open: if opened { swung } else { 0.0 },
        marked: outcome.is_none() && door == host.cursor.door,
        held: if outcome.is_some() { taken } else { door == host.pick },
        captions: match door {
            _ if opened => &["you opened it"],
            _ if taken => &["they switch"],
            _ if door == host.pick => &["their pick"],
            _ => &[],
        },
        ..DoorView::showing(door, behind)
    }
}

fn patter(host: &Hosting) -> (String, &'static str) {
    match host.round.outcome() {
        None => (format!("The contestant picks door {}.", host.pick), "Which door will you open?"),
        Some(_) if host.is_forced() => (
            "You had no choice: that was the only door you could open.".into(),
            "The one you left shut hides the car. The contestant switches, and wins.",
        ),
        Some(_) => (
            "You had a choice, because the contestant had picked the car.".into(),
            "Only then can you open either door. The contestant switches, and loses.",
        ),
    }
}
