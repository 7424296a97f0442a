//! What the projector shows.

use std::time::Duration;

use maud::{Markup, html};

use super::{Page, asset, charts, explain, question, results, rule, title};
use crate::app::class::action::Refusal;
use crate::app::class::address::{Address, Reach};
use crate::app::class::lesson::{Lesson, Poll, Step};
use crate::app::common::number::grouped;
use crate::app::common::phrases::counted;

/// After this long with nobody in the room, the board suggests why.
const LONELY: Duration = Duration::from_secs(30);
const NAMES_SHOWN: usize = 40;

pub struct Board<'a> {
    pub lesson: &'a Lesson,
    pub token: String,
    pub addresses: &'a [Address],
    pub address: &'a Address,
    pub rehearsal: bool,
    pub refusal: Option<&'a Refusal>,
}

pub fn label(step: Step) -> &'static str {
    ["Join", "Predict", "Play", "Pool", "Explain"][step as usize]
}

impl Board<'_> {
    pub fn page(&self) -> Markup {
        let controls = &self.lesson.controls;
        let main = match controls.step {
            Step::Join => self.join(),
            Step::Predict => self.predict(),
            Step::Play if !controls.early_results => self.play(),
            Step::Play | Step::Pool => results::pooled(self.lesson),
            Step::Explain => explain::on_the_board(self.lesson),
        };
        self.frame(label(controls.step), Some("board-events"), main, self.toolbar())
    }

    /// It stands still, so that no name moves under the pointer.
    pub fn players_page(&self) -> Markup {
        let main = html! {
            h1 { (self.head_count()) }
            p.muted { "Removing a player takes their games and votes out of the results. Close the room first to keep them out." }
            (self.form(html! {
                ul.roster {
                    @for player in self.lesson.players.values() {
                        li {
                            bdi { (player.name) }
                            button name="do" value={ "remove " (player.id) } aria-label={ "Remove " (player.name) } { "Remove" }
                        }
                    }
                }
            }))
        };
        let footer = html! { a.button href="board" { "Back to the board" } (self.door_button()) };
        self.frame("Players", None, main, footer)
    }

    fn frame(&self, title: &str, events: Option<&str>, main: Markup, footer: Markup) -> Markup {
        let controls = &self.lesson.controls;
        let header = html! {
            ol.steps aria-label="Steps" {
                @for step in Step::ALL {
                    li aria-current=[(step == controls.step).then_some("step")] { (label(step)) }
                }
            }
            @if self.rehearsal { span.tag { "Rehearsal with bots" } }
            p.way-in {
                @if controls.closed { "The room is closed" } @else { "Join at " b { (self.address.short()) } }
            }
            @if let Some(trouble) = &self.lesson.trouble { p.warning role="alert" { (trouble) } }
        };
        Page { title, style: "board.css", events, refusal: self.refusal, header, main, footer }
            .render()
    }

    fn head_count(&self) -> String {
        let (one, many) = if self.rehearsal {
            ("player or bot", "players and bots")
        } else {
            ("player", "players")
        };
        counted(self.lesson.players.len() as u64, one, many)
    }

    fn join(&self) -> Markup {
        let (players, short) = (&self.lesson.players, self.address.short());
        html! {
            div.join {
                (charts::qr_code(&self.address.url))
                div {
                    h1 { "Scan the code, or type" span.address.long[short.len() > 21] { " " (short) } }
                    @if self.addresses.len() > 1 { (self.networks()) }
                    @if !players.is_empty() {
                        h2 { (self.head_count()) }
                        ul.names.crowd[players.len() > NAMES_SHOWN / 2] {
                            @for player in players.values().rev().take(NAMES_SHOWN) { li { bdi { (player.name) } } }
                            @if players.len() > NAMES_SHOWN { li.muted { "and " (grouped(players.len() - NAMES_SHOWN)) " more" } }
                        }
                    } @else if self.lesson.loaded.elapsed() < LONELY {
                        h2.muted { "Waiting for the first player…" }
                    } @else {
                        (self.why_nobody_came())
                    }
                }
            }
        }
    }

    fn networks(&self) -> Markup {
        self.form(html! {
            div.networks role="group" aria-label="This computer's addresses" {
                @for (index, address) in self.addresses.iter().enumerate() {
                    button id={ "address-" (index) } name="do" value={ "address " (index) } aria-pressed=(address == self.address) {
                        (address.short()) " (" (address.network)
                        @if address.reach == Reach::Vpn { ", VPN" } ")"
                    }
                }
            }
        })
    }

    fn why_nobody_came(&self) -> Markup {
        html! {
            section.card.hints {
                h2 { "Nobody yet? It may be:" }
                ul {
                    @if self.address.reach == Reach::ThisComputer {
                        li { b { "This address." } " It works only on this computer." }
                    }
                    li { b { "The firewall." } " Let doorprize accept connections." }
                    li { b { "Mobile data." } " Phones must be on the same wifi as this computer." }
                    li { b { "Wifi that keeps devices apart." } " Put everyone on a hotspot, and start doorprize again." }
                }
            }
        }
    }

    fn predict(&self) -> Markup {
        let setup = &self.lesson.controls.setup;
        let votes = self.lesson.votes(setup, Poll::Before).count();
        let share = votes as f64 / self.lesson.players.len().max(1) as f64;
        html! {
            div.stage {
                @if setup.rules().is_some() { (three_doors()) }
                h1 { (question(setup)) }
                p.lead { (rule(setup)) }
                div.progress { (charts::bar(share)) }
                p.count { b { (grouped(votes)) } " of " (grouped(self.lesson.players.len())) " have voted" }
            }
        }
    }

    fn play(&self) -> Markup {
        let setup = &self.lesson.controls.setup;
        let games = self.lesson.pool().map_or(0, |pool| pool.tally.games);
        html! {
            div.stage {
                h1 { (title(setup)) }
                p.lead { (rule(setup)) }
                p.count { b.huge { (grouped(games)) } @if games == 1 { " game" } @else { " games" } " so far, by " (self.head_count()) }
                p.muted { "Play on your phone, as many games as you like." }
            }
        }
    }
}

fn three_doors() -> Markup {
    html! { div.doorway { @for _ in 0..3 { img src=(asset("door.svg")) alt=""; } } }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::app::class::secret::Secret;

    #[test]
    fn the_board_offers_every_address() {
        let addresses =
            [("192.168.1.23", "wlan0", Reach::Private), ("10.8.0.2", "tun0", Reach::Vpn)].map(
                |(ip, name, reach)| Address {
                    url: format!("http://{ip}:8023/"),
                    network: name.into(),
                    reach,
                },
            );
        let board = Board {
            lesson: &Lesson::new(1, Secret::fresh(), Default::default()),
            token: String::new(),
            addresses: &addresses,
            address: &addresses[1],
            rehearsal: false,
            refusal: None,
        };
        let page = board.page().into_string();
        assert!(
            page.contains(r#"value="address 0" aria-pressed="false">192.168.1.23:8023 (wlan0)"#)
        );
        assert!(
            page.contains(r#"value="address 1" aria-pressed="true">10.8.0.2:8023 (tun0, VPN)"#)
        );
        assert!(page.contains("QR code for http://10.8.0.2:8023/"));
    }
}
