//! All that is known of one Monty Hall.

use doorprize_runner::transcript::Transcript;

use super::endings::{Ending, Endings};
use super::names::Doors;
use super::player::{Action, Round};
use super::question::Fit;
use super::reveals::Reveals;
use crate::observe::again::{AnotherGame, YesAndNo};
use crate::observe::bad_answer::BadAnswer;
use crate::observe::choices::Choice;
use crate::observe::opening::Opening;
use crate::thresholds::is_most;

/// One draw, played in every way. Each list is by pick.
pub struct Deal {
    pub stay: Vec<Round>,
    pub switch: Vec<Round>,
    pub prize: Option<usize>,
}

/// One draw's prize.
pub struct Sample {
    pub door: usize,
    /// The round in which staying won, or else one that lost.
    pub round: Round,
}

/// Several rounds in one run.
pub struct Series {
    pub rounds: Vec<Played>,
    /// What it printed after the player had declined to go on.
    pub farewell: String,
    /// The outcome of every round could be read.
    pub is_whole: bool,
    /// The player has reset the tally, and `rounds` are those since then.
    pub was_reset: bool,
    pub run: Transcript,
}

pub struct Played {
    pub round: Round,
    pub switched: bool,
    /// Whether the first pick was the prize.
    pub picked_prize: bool,
}

impl Played {
    pub fn won(&self) -> bool {
        self.picked_prize != self.switched
    }
}

pub struct DoorGame {
    pub opening: Opening,
    pub doors: Doors,
    pub stay: Action,
    pub switch: Option<Action>,
    /// The question names these two answers and says which is which, or they are doors.
    pub is_stated: bool,
    /// The answer that the question gives for switching stays, and the other way round.
    pub is_swapped: bool,
    /// Whether the question's words fit what the two answers were seen to do.
    pub fit: Fit,
    /// The question's own answer for switching was taken and changed nothing, though another works.
    pub ignored_answer: Option<Round>,
    /// The question's own answer for switching leads to a prompt that refuses the door that is left.
    pub refused_switch: Option<Round>,
    pub deals: Vec<Deal>,
    pub endings: Endings,
    pub switch_endings: Endings,
    pub reveals: Reveals,
    /// The reveals were learnt from the rounds that turned out to be the switches.
    pub(super) reveals_are_of_switches: bool,
    pub is_controlled: bool,
    pub samples: Vec<Sample>,
    pub unread_samples: usize,
    /// `None` if it was not tried.
    pub another_game: Option<AnotherGame>,
    pub series: Vec<Series>,
    /// For some draws, the second round of a run with each pick and a stay.
    pub second_rounds: Vec<Vec<Played>>,
    /// All picks on two draws with the assignment's yes at the offer, and with its no. `None` if it is refused.
    pub words_at_the_offer: Option<[(String, Option<Vec<Round>>); 2]>,
    pub words_at_play_again: Option<YesAndNo>,
    pub bad_answers: Vec<BadAnswer>,
    pub choices: Vec<Choice>,
}

impl DoorGame {
    pub(super) fn swap(&mut self) {
        if let Some(switch) = &mut self.switch {
            std::mem::swap(&mut self.stay, switch);
        }
        std::mem::swap(&mut self.endings, &mut self.switch_endings);
        self.deals.iter_mut().for_each(|deal| std::mem::swap(&mut deal.stay, &mut deal.switch));
        (self.is_swapped, self.reveals_are_of_switches) = (!self.is_swapped, true);
    }

    /// Whether most of the draws that were played without trouble showed their prize.
    pub fn is_readable(&self) -> bool {
        let sound = self
            .deals
            .iter()
            .filter(|deal| deal.stay.iter().all(|round| round.run.is_sound()))
            .count();
        is_most(self.deals.iter().filter(|deal| deal.prize.is_some()).count(), sound)
    }

    pub fn prize_varies(&self) -> bool {
        let mut prizes = self.deals.iter().filter_map(|deal| deal.prize);
        prizes.next().is_some_and(|first| prizes.any(|other| other != first))
    }

    /// The rounds that the host's places are numbered by, each with its prize.
    pub fn asked_rounds(&self) -> Vec<(&Round, Option<usize>)> {
        let rounds = self.deals.iter().flat_map(|draw| {
            let side = if self.reveals_are_of_switches { &draw.switch } else { &draw.stay };
            side.iter().filter(|round| round.was_asked()).map(|round| (round, draw.prize))
        });
        rounds.collect()
    }
}

/// Learns from the draws in which nothing went wrong. The others get no prize.
pub fn learn_endings<'a>(
    doors: &Doors,
    draws: impl Iterator<Item = &'a [Round]> + Clone,
) -> Endings {
    let is_sound =
        |picks: &&[Round]| !picks.is_empty() && picks.iter().all(|round| round.run.is_sound());
    let said = draws
        .clone()
        .filter(is_sound)
        .map(|picks| picks.iter().map(|round| Ending::of(round, doors)).collect());
    let mut endings = Endings::learn(&Vec::from_iter(said));
    let mut prizes = std::mem::take(&mut endings.prizes).into_iter();
    endings.prizes =
        draws.map(|picks| is_sound(&picks).then(|| prizes.next()).flatten().flatten()).collect();
    endings
}
