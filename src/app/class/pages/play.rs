//! A game on a phone. It is drawn from the player's view, which holds no secret until the end.

use maud::{Markup, html};

use super::{SIDES, asset, hidden, rule, with_prize};
use crate::app::class::lesson::pool::Rate;
use crate::app::class::lesson::{Game, Player, Setup, Tally};
use crate::app::common::phrases::{self, counted};
use crate::app::common::wording::Line;
use crate::guess::{self, Hint, Level, Possible};
use crate::monty::{Choice, Door, DoorSet, Outcome, Rules, View};

pub fn game(player: &Player, setup: &Setup, token: &str) -> Markup {
    let record = player.record(setup);
    let number = record.map_or(1, |record| record.number);
    let game = record.map(|record| &record.game);
    let is_over = game.is_some_and(Game::is_finished);
    html! {
        p.kicker { (setup.title()) " · game " (number) }
        p.rule { (rule(setup)) }
        form.stack method="post" {
            (hidden("token", token))
            (hidden("setup", setup))
            (hidden("round", number + u32::from(is_over)))
            @match (setup, game) {
                (Setup::Guess(level), Some(Game::Guess { game, guesses })) => {
                    (guessing(*level, game.possible(guess::Player::One), guesses))
                }
                (Setup::Guess(level), _) => (guessing(*level, None, &[])),
                (Setup::Monty(rules) | Setup::Price(rules), Some(Game::Doors(round))) => {
                    (doors(setup, rules, round.view(), player.id + number))
                }
                (Setup::Monty(rules) | Setup::Price(rules), _) => (doors(setup, rules, View::Picking, 0)),
            }
            @if is_over { button.primary name="do" value="again" { "Play again" } }
        }
        (own_record(setup, record.map(|record| record.tally).unwrap_or_default()))
    }
}

/// `luck` chooses among The Price is Wrong's prizes.
fn doors(setup: &Setup, rules: &Rules, view: View, luck: u32) -> Markup {
    let size = match rules.doors() {
        ..=3 => "few",
        4..=20 => "some",
        _ => "many",
    };
    let (heading, story) = match view {
        View::Picking => ("Pick a door".into(), "Tap the one that you want.".into()),
        View::Offered(offer) => (
            "Stay or switch?".into(),
            format!(
                "The host opens {}. Stay with door {}, or switch to {}?",
                phrases::doors(offer.opened()),
                offer.pick(),
                phrases::doors(offer.others())
            ),
        ),
        View::Finished(outcome) => ending(setup, outcome, luck),
    };
    let leading = leading_doors(rules, view);
    let all = html! {
        div class={ "doors " (size) } {
            @for number in (0..rules.doors()).map(Door::from_index) { (door(setup, view, number)) }
        }
    };
    html! {
        h1 { (heading) }
        p.story { (story) }
        @if leading.is_empty() { (all) } @else {
            div.doors.few.leading { @for number in leading.iter() { (door(setup, view, number)) } }
        }
        @if let View::Offered(_) = view {
            div.pair {
                button.stay name="do" value="stay" { "Stay" }
                button.switch name="do" value="switch" { "Switch" }
            }
        }
        @if !leading.is_empty() { div.rest aria-hidden="true" { (all) } }
    }
}

/// The doors that matter, which stand apart where there are many.
fn leading_doors(rules: &Rules, view: View) -> DoorSet {
    match view {
        _ if rules.doors() <= 5 => DoorSet::default(),
        View::Picking => DoorSet::default(),
        View::Offered(offer) => offer.others().iter().chain([offer.pick()]).collect(),
        View::Finished(end) => {
            let offered = end.choice().map(|_| rules.closed_besides(end.pick(), end.opened()));
            let offered = offered.unwrap_or_default();
            offered.iter().chain(end.cars().iter()).chain([end.pick()]).collect()
        }
    }
}

fn ending(setup: &Setup, outcome: &Outcome, luck: u32) -> (String, String) {
    let (door, car) = (outcome.final_door(), phrases::doors(outcome.cars()));
    let what_you_did = match outcome.choice() {
        Some(Choice::Stay) => format!("You stayed with door {door}."),
        Some(Choice::SwitchTo(_)) => format!("You switched to door {door}."),
        None if outcome.opened().is_empty() => {
            format!("The host made no offer, so you kept door {door}.")
        }
        None => "The host showed the car by accident, so there was no offer.".into(),
    };
    let (heading, upshot) = match (setup, outcome.won()) {
        (Setup::Price(_), true) => {
            let prize = Line::PRIZES[luck as usize % Line::PRIZES.len()].built_in();
            ("You win!", format!("Your prize is {prize}."))
        }
        (_, true) => ("You win the car!", "Well done!".into()),
        (_, false) => ("You get a goat", with_prize(setup, &format!("The car was behind {car}."))),
    };
    (heading.into(), format!("{what_you_did} {upshot}"))
}

fn door(setup: &Setup, view: View, door: Door) -> Markup {
    let prize = if let Setup::Price(_) = setup { "prize" } else { "car" };
    let label = html! { span.plate { span.word { "Door " } (door) } };
    let (is_yours, shows) = match view {
        View::Picking => {
            return html! { button.door name="do" value={ "pick " (door) } { (label) } };
        }
        View::Offered(offer) => {
            (door == offer.pick(), offer.opened().contains(door).then_some("goat"))
        }
        View::Finished(end) => {
            (door == end.final_door(), Some(if end.wins_with(door) { prize } else { "goat" }))
        }
    };
    html! {
        div.door.open[shows.is_some()].lit[shows == Some(prize)].yours[is_yours] {
            (label)
            @if let Some(thing) = shows { img src=(asset(&format!("{thing}.svg"))) alt={ "a " (thing) }; }
            @if is_yours { span.flag { "Yours" } }
        }
    }
}

fn guessing(level: Level, possible: Option<Possible>, guesses: &[(u64, Hint)]) -> Markup {
    let possible = possible.unwrap_or(Possible::up_to(level.max()));
    let verdict = |hint| match hint {
        Hint::TooLow => "too low",
        Hint::TooHigh => "too high",
        Hint::Right => "right!",
    };
    html! {
        @match guesses.last() {
            Some(&(number, hint)) => h1 { (number) " is " (verdict(hint)) },
            None => h1 { "Guess my number" },
        }
        @if let Some((_, Hint::Right)) = guesses.last() {
            p.lead { "You found it in " (counted(guesses.len() as u64, "try", "tries")) "." }
        } @else {
            label for="number" {
                @if possible.low() == possible.high() { "Only one number is left." }
                @else { "It is from " (possible.low()) " to " (possible.high()) "." }
            }
            div.pair {
                input #number name="number" type="number" inputmode="numeric" min="0" max=(level.max())
                    autocomplete="off" required autofocus;
                button.primary name="do" value={ "guess " (guesses.len()) } { "Guess" }
            }
        }
        ol.guesses aria-label="Your guesses" {
            @for &(number, hint) in guesses { li { b { (number) } " " (verdict(hint)) } }
        }
    }
}

fn own_record(setup: &Setup, tally: Tally) -> Markup {
    let won = |rate: Rate| html! { "won " b { (rate.hits) } " of " b { (rate.games) } };
    html! {
        section.card {
            h2 { "Your record" }
            dl {
                @if let Setup::Guess(_) = setup {
                    div { dt { "Numbers found" } dd { b { (tally.games) } } }
                    @if tally.games > 0 {
                        div {
                            dt { "Average tries" }
                            dd { b { (format!("{:.1}", tally.tries as f64 / tally.games as f64)) } }
                        }
                    }
                } @else {
                    @for (side, label) in ["Stayed", "Switched"].into_iter().enumerate() {
                        div { dt class=(SIDES[side]) { (label) } dd { (won(tally.chosen[side])) } }
                    }
                    @if tally.no_offer.games > 0 { div { dt { "No offer" } dd { (won(tally.no_offer)) } } }
                }
            }
        }
    }
}
