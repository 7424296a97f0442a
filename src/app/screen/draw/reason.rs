//! Why the odds are what they are: in a picture, by counting games, and by Bayes' rule.

use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Line;

use super::art::GOAT;
use super::door::{DoorView, doors};
use super::painter::*;
use super::show::{prize, reworded};
use super::stage;
use crate::Fraction;
use crate::app::common::explain::explain;
use crate::app::common::number::{grouped, short};
use crate::app::screen::state::Show;
use crate::app::screen::state::trial::Trial;
use crate::monty::{Door, Host, Odds, Rules};

pub fn draw(p: &mut Painter, mut area: Rect, show: &Show) {
    let page = format!("page {} of {}", show.page + 1, Show::PAGES);
    p.right(column(take_bottom(&mut area, 1)), Line::styled(page, QUIET));
    let sheet = centred(column(area), area.width, 17);
    match show.page {
        0 => in_a_picture(p, area, show),
        1 => by_counting(p, sheet, show),
        _ => by_bayes(p, sheet, show),
    }
}

fn verdict(trial: &Trial) -> (String, Style) {
    let truth = trial.truth();
    match trial.belief {
        Some(belief) if belief == truth => (format!("You were right: {}.", truth.claim()), GOOD),
        Some(belief) => {
            (format!("You said that {}. In fact, {}.", belief.claim(), truth.claim()), BOLD)
        }
        None => (format!("With this host, {}.", truth.claim()), BOLD),
    }
}

fn insight(trial: &Trial) -> String {
    let (rules, Odds { stay, switch, .. }) = (trial.rules(), &trial.odds);
    let rest = match rules.others() {
        1 => format!("The other {switch} all goes to the door that he leaves closed."),
        others => format!("The {others} that he leaves closed share the rest: {switch} each."),
    };
    match rules.host() {
        Host::Fair => format!(
            "He can show a goat whatever you picked, so your door keeps its {stay}. {rest}"
        ),
        Host::Lowest | Host::Biased(_) => format!(
            "Over all games your door keeps its {stay}. {rest} His habit can tell you more in a single game."
        ),
        Host::Ignorant => format!(
            "He missed the car by luck, which is likelier if you hold it. That lifts your door as much as any other closed one: each has {stay}."
        ),
        Host::Moods(_) => unreachable!("the show has no host with moods"),
        Host::Devil => "He offers a switch only when you hold the car, so the offer gives him away: staying always wins.".into(),
        Host::Angel => format!(
            "He offers a switch only when you hold a goat, so staying never wins, and a switch wins with chance {switch}."
        ),
    }
}

fn in_a_picture(p: &mut Painter, mut area: Rect, show: &Show) {
    let (trial, rules) = (show.trial(), show.trial().rules());
    let rows = 5 + u16::from(area.height > 17);
    let mut below = take_bottom(&mut area, rows);
    let view = |door: Door| {
        let held = door.index() == 0;
        let behind = if held { prize(show) } else { &GOAT };
        DoorView { captions: fate(rules, held), held, ..DoorView::showing(door, behind) }
    };
    let caption = "Your first pick is equally likely to be any of these";
    stage::stage(p, area, Some(caption), &Vec::from_iter(doors(rules).map(view)));
    take_top(&mut below, 1);
    let (verdict, style) = verdict(trial);
    p.say(&mut below, &verdict, style);
    p.say(&mut below, &reworded(show, &insight(trial)), PLAIN);
}

fn by_counting(p: &mut Painter, mut area: Rect, show: &Show) {
    let (rules, odds) = (show.trial().rules(), &show.trial().odds);
    let (games, car) = (rules.doors() * 100, rules.prior(Door::from_index(0)));
    let (stay, switch) = (&odds.stay * &odds.offered, &odds.switch * &odds.offered);
    let count = |share: &Fraction| match share * &Fraction::whole(games) {
        whole if whole.0.is_integer() => grouped(whole),
        rough => format!("~{}", rough.decimal(1)),
    };
    let stages = [
        (
            format!("In {} games, on average, you first pick:", grouped(games)),
            [("the car", car.clone()), ("a goat", car.complement())],
        ),
        (
            format!("The host offers a switch in {} of them:", count(&odds.offered)),
            [
                ("when you hold the car", stay.clone()),
                ("when you hold a goat", &odds.offered - &stay),
            ],
        ),
        ("Of those games:".into(), [("staying wins", stay), ("switching wins", switch)]),
    ];
    take_top(&mut area, 1);
    p.prose(&mut area, "Count the games", ACCENT);
    for (sentence, shares) in stages {
        take_top(&mut area, 1);
        p.prose(&mut area, &sentence, BOLD);
        for ((name, share), style) in shares.into_iter().zip([STAY, SWITCH]) {
            let mut row = take_top(&mut area, 1);
            p.right(take_left(&mut row, 25), Line::styled(reworded(show, name), style));
            p.right(take_left(&mut row, 9), count(&share) + " ");
            p.left(row, bar(share.to_f64(), row.width, style));
        }
    }
}

/// What follows from a first pick.
fn fate(rules: &Rules, picked_car: bool) -> &'static [&'static str] {
    match rules.host() {
        host if !host.plays_on(picked_car) => &["no offer", "none"],
        _ if picked_car => &["staying wins", "stay"],
        Host::Ignorant => &["he may spoil it", "maybe"],
        _ if rules.others() > 1 => &["a switch may win", "maybe"],
        _ => &["switching wins", "switch"],
    }
}

fn by_bayes(p: &mut Painter, mut area: Rect, show: &Show) {
    let Ok(explanation) = explain(&show.trial().question) else { return };
    p.prose(&mut area, "One game, by Bayes' rule", ACCENT);
    p.prose(&mut area, &explanation.case, BOLD);
    take_top(&mut area, 1);
    let heading = [
        &reworded(show, "If the car is behind"),
        "prior",
        "× likelihood",
        "= product",
        "posterior",
    ];
    let mut table = vec![heading.map(String::from)];
    table.extend(explanation.rows.iter().map(|row| {
        let [prior, likelihood, product, posterior] =
            [&row.prior, &row.likelihood, &row.product, &row.posterior].map(short);
        [row.label.clone(), prior, likelihood, product, posterior]
    }));
    let width =
        |at: usize| table.iter().map(|row| row[at].chars().count()).max().unwrap_or(0) as u16 + 2;
    let figures: u16 = (1..5).map(width).sum();
    for (index, [label, cells @ ..]) in table.iter().enumerate() {
        let labels = area.width.saturating_sub(figures);
        let mut row = take_top(&mut area, wrap(label, labels).len() as u16);
        p.prose(&mut take_left(&mut row, labels), label, if index == 0 { QUIET } else { PLAIN });
        for (at, cell) in (1..).zip(cells) {
            let style = if index == 0 {
                QUIET
            } else if at == 4 {
                BOLD
            } else {
                PLAIN
            };
            p.right(take_left(&mut row, width(at)), Line::styled(cell, style));
        }
        if index == 0 {
            p.fill(take_top(&mut area, 1), "─", QUIET);
        }
    }
    take_top(&mut area, 1);
    let terms = "The prior is a door's chance at the start. The likelihood is the chance that the \
                 host does just this if the car is there.";
    p.prose(&mut area, &reworded(show, &format!("{terms} {}", explanation.conclusion)), PLAIN);
}
