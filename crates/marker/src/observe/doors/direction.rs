//! Which of the two answers stays. No experiment tells them apart, since each is the other with wins
//! for losses. But the words of the endings may, and so may five prizes against one goat.

use std::collections::{BTreeMap, BTreeSet};

use doorprize_runner::printed::{self, sentences};

use super::game::{Deal, DoorGame};
use super::names::Doors;
use super::player::Round;
use crate::template::Template;
use crate::thresholds::{ENDINGS_OF_PRIZES, ENDINGS_OF_THE_GOAT};
use crate::words::outcome::{Outcome, outcome};
use crate::words::{Meaning, Vocabulary};

/// Picks out the rounds of a deal in which the player stayed, or those with a switch.
pub type Side = fn(&Deal) -> &Vec<Round>;

/// Gives each round the sentences that not every round ends in, and the outcome that they tell.
pub fn read_outcomes(deals: &mut [Deal], doors: &Doors, words: &Vocabulary) {
    let template = |sentence: &str| Template::of(&doors.masked(sentence));
    let rounds = deals.iter_mut().flat_map(|deal| deal.stay.iter_mut().chain(&mut deal.switch));
    let rounds = Vec::from_iter(rounds.filter(|round| round.run.is_sound()));
    let endings = BTreeSet::from_iter(rounds.iter().map(|round| round.ending.clone()));
    let templates = endings.iter().map(|it| BTreeSet::from_iter(sentences(it).map(template)));
    let always_said = templates.reduce(|common, own| &common & &own).unwrap_or_default();
    let read = |ending: &String| {
        let is_news = |sentence: &&str| !always_said.contains(&template(sentence));
        let news = Vec::from_iter(sentences(ending).filter(is_news)).join("\n");
        (ending.clone(), (outcome(&news, words), news))
    };
    let readings = BTreeMap::from_iter(endings.iter().map(read));
    for round in rounds {
        (round.told, round.news) = readings[&round.ending].clone();
    }
}

pub fn stays_look_like_switches(game: &DoorGame, has_prizes: bool) -> bool {
    let (stay, switch) = (&game.endings, &game.switch_endings);
    if !game.doors.are_three()
        || game.switch.is_none()
        || switch.prizes != stay.prizes
        || !game.is_readable()
    {
        return false;
    }
    let by_words = sounds_inverted(game, |deal| &deal.stay, true)
        && sounds_inverted(game, |deal| &deal.switch, false);
    let by_variety = has_prizes
        && stay.odd.len() <= ENDINGS_OF_THE_GOAT
        && stay.usual.len() >= ENDINGS_OF_PRIZES
        && switch.odd.len() >= ENDINGS_OF_PRIZES;
    by_words || by_variety && !game.is_stated
}

/// The rounds that should win, and the others.
fn wins_and_losses(game: &DoorGame, side: Side, prize_wins: bool) -> [Vec<&Round>; 2] {
    [prize_wins, !prize_wins].map(|picks_the_prize| {
        let deals = game.deals.iter().filter_map(|deal| Some((side(deal), deal.prize?)));
        let rounds = deals.flat_map(|(picks, prize)| {
            picks.iter().filter(move |it| (it.pick == prize) == picks_the_prize)
        });
        rounds.filter(|it| it.run.is_sound()).collect()
    })
}

/// Whether the rounds that should win are all told of a loss, and the others of a win. Where one of the
/// two is said in plain words, the other may be unknown.
pub fn sounds_inverted(game: &DoorGame, side: Side, prize_wins: bool) -> bool {
    let [wins, losses] = wins_and_losses(game, side, prize_wins);
    let all =
        |rounds: &[&Round], holds: fn(Outcome) -> bool| rounds.iter().all(|it| holds(it.told));
    let both_are_turned = all(&wins, Outcome::is_sad) && all(&losses, Outcome::is_glad);
    let wins_are_lost = all(&wins, |it| it == Outcome::Lost) && all(&losses, |it| !it.is_sad());
    let losses_are_won = all(&losses, |it| it == Outcome::Won) && all(&wins, |it| !it.is_glad());
    !wins.is_empty() && !losses.is_empty() && (both_are_turned || wins_are_lost || losses_are_won)
}

/// Whether anything shows that the endings which were taken for wins are wins. They may sound gladder
/// than the others, or speak of fewer goats, or bring many prizes.
pub fn wins_are_confirmed(game: &DoorGame, words: &Vocabulary) -> bool {
    let gladness = |round: &Round| f64::from(round.told as u8);
    let goats =
        |round: &Round| words.find(Meaning::Goat, &printed::words(&round.ending)).len() as f64;
    let lead_of_the_wins = |measure: &dyn Fn(&Round) -> f64| {
        let mean = |rounds: &Vec<&Round>| {
            rounds.iter().map(|it| measure(it)).sum::<f64>() / rounds.len() as f64
        };
        let sides = [
            wins_and_losses(game, |it| &it.stay, true),
            wins_and_losses(game, |it| &it.switch, false),
        ];
        let leads = sides.iter().map(|[wins, losses]| mean(wins) - mean(losses));
        leads.filter(|lead| !lead.is_nan()).sum::<f64>()
    };
    let brings_prizes = game.endings.odd.len() >= ENDINGS_OF_PRIZES
        && game.endings.usual.len() <= ENDINGS_OF_THE_GOAT;
    let gladder = lead_of_the_wins(&gladness);
    gladder > 0.0 || gladder == 0.0 && lead_of_the_wins(&goats) < 0.0 || brings_prizes
}
