//! The pages, as functions of the lesson. maud escapes every value, so names stay text.

mod board;
mod charts;
mod explain;
mod phone;
mod play;
mod results;
mod toolbar;

use std::sync::LazyLock;

use maud::{DOCTYPE, Markup, html};
use sha2::{Digest, Sha256};

pub use board::Board;
pub use phone::Phone;

use super::action::Refusal;
use super::lesson::Setup;
use super::secret::hex;
use crate::app::common::number::share_percent;
use crate::app::common::phrases::{host_name, host_rule, level_name};
use crate::monty::Rules;

const CSS: &str = "text/css; charset=utf-8";
const SVG: &str = "image/svg+xml";

/// Each file's name, type and text.
pub const ASSETS: [(&str, &str, &str); 9] = [
    ("base.css", CSS, include_str!("../assets/base.css")),
    ("phone.css", CSS, include_str!("../assets/phone.css")),
    ("board.css", CSS, include_str!("../assets/board.css")),
    ("live.js", "text/javascript; charset=utf-8", include_str!("../assets/live.js")),
    ("door.svg", SVG, include_str!("../assets/door.svg")),
    ("goat.svg", SVG, include_str!("../assets/goat.svg")),
    ("car.svg", SVG, include_str!("../assets/car.svg")),
    ("prize.svg", SVG, include_str!("../assets/prize.svg")),
    ("tick.svg", SVG, include_str!("../assets/tick.svg")),
];

/// A link that changes with the assets, so that browsers can keep them.
fn asset(name: &str) -> String {
    static EDITION: LazyLock<String> =
        LazyLock::new(|| hex(&Sha256::digest(ASSETS.map(|(_, _, text)| text).concat())[..4]));
    format!("{name}?{}", *EDITION)
}

struct Page<'a> {
    title: &'a str,
    style: &'a str,
    /// Where to listen for changes.
    events: Option<&'a str>,
    refusal: Option<&'a Refusal>,
    header: Markup,
    main: Markup,
    footer: Markup,
}

impl Page<'_> {
    fn render(self) -> Markup {
        html! {
            (DOCTYPE)
            html lang="en" {
                head {
                    meta charset="utf-8";
                    meta name="viewport" content="width=device-width, initial-scale=1";
                    title { (self.title) " · doorprize" }
                    link rel="icon" href=(asset("door.svg"));
                    link rel="stylesheet" href=(asset("base.css"));
                    link rel="stylesheet" href=(asset(self.style));
                    script type="module" src=(asset("live.js")) {}
                }
                body data-events=[self.events] {
                    header { (self.header) }
                    div #refusal role="alert" {
                        @if let Some(refusal) = self.refusal { p.warning { (refusal) } }
                    }
                    main { (self.main) }
                    footer { (self.footer) }
                    p #offline .warning role="alert" hidden { "No connection to the lesson. Trying again…" }
                    p #spoken .unseen role="status" {}
                }
            }
        }
    }
}

/// A page that has only one thing to say.
pub fn notice(text: &str) -> Markup {
    let main =
        html! { h1 { "Sorry" } p.lead { (text) } a.button href="./" { "Back to the lesson" } };
    let (header, footer) = (brand(), html! {});
    Page { title: "Sorry", style: "phone.css", events: None, refusal: None, header, main, footer }
        .render()
}

fn brand() -> Markup {
    html! { span.brand { img src=(asset("door.svg")) alt=""; "doorprize" } }
}

/// Without JavaScript, a page is brought up to date by hand.
fn refresh_link() -> Markup {
    html! { noscript { a.button href="" { "Refresh" } } }
}

fn hidden(name: &str, value: impl std::fmt::Display) -> Markup {
    html! { input type="hidden" name=(name) value=(value); }
}

fn title(setup: &Setup) -> String {
    match setup {
        Setup::Monty(rules) if *rules == Rules::classic() => "Monty Hall".into(),
        Setup::Monty(rules) => {
            format!("Monty Hall: {} doors, {} host", rules.doors(), host_name(rules.host()))
        }
        Setup::Price(_) => "The Price is Wrong".into(),
        Setup::Guess(level) => format!("Number guessing: {}", level_name(*level)),
    }
}

/// Rewords a sentence about Monty Hall for this game's prize.
fn with_prize(setup: &Setup, text: &str) -> String {
    match setup {
        Setup::Price(_) => text.replace(" car", " prize"),
        _ => text.into(),
    }
}

fn rule(setup: &Setup) -> String {
    match setup {
        Setup::Monty(rules) | Setup::Price(rules) => {
            let prizes =
                format!("One of {} doors hides a car, and the rest hide goats.", rules.doors());
            with_prize(setup, &format!("{prizes} You pick one. {}", host_rule(rules)))
        }
        Setup::Guess(level) => format!(
            "Find a secret number from 0 to {} in as few tries as you can. After each miss, you hear whether you were too low or too high.",
            level.max()
        ),
    }
}

fn question(setup: &Setup) -> &'static str {
    match setup {
        Setup::Guess(_) => "Guess at random, or the middle of what is left?",
        _ => "Stay, switch, or no difference?",
    }
}

/// The classes that colour staying and switching, on every page alike.
const SIDES: [&str; 2] = ["stay", "switch"];

fn percent(share: f64) -> String {
    share_percent(share, 0)
}
