//! Finds the prompt for a door, and the two ways of answering the offer. An answer counts by what it
//! does to who wins, not by what it does to the text.

use super::Wishes;
use super::endings::{Endings, Said};
use super::names::Doors;
use super::player::{Action, Answer, Player, Round};
use super::question::Question;
use crate::app::check::observe::opening::{Opening, Search};
use crate::app::check::observe::vocabulary::{Meaning, Vocabulary};
use crate::app::check::run::{Purpose, Runner};
use crate::app::check::text::{last_line, line_shapes};
use crate::app::check::transcript::Transcript;

/// Draws on which a way of answering is tried out. If all have the same prize, as many again follow.
const TRIAL_DRAWS: u32 = 4;

/// A prompt that takes doors, and what is known of the question after it.
pub struct Found<'a> {
    pub player: Player<'a>,
    pub question: Question,
    /// A way of answering whose endings show the prize's door, or else one that is at least taken.
    pub action: Action,
    pub shows_prize: bool,
}

pub fn find<'a>(
    runner: &'a dyn Runner,
    words: &'a Vocabulary,
    wishes: &Wishes,
) -> Option<Found<'a>> {
    let (mut found, mut weak, mut quiet) = (None, None, Vec::new());
    let search = Search { runner, words, numbers: &["3", "1", "2"] };
    search.run(&wishes.opening, &mut |opening: &Opening, run: &Transcript| {
        let screen = run.since(run.step().saturating_sub(1));
        let players = Doors::candidates(&screen, words).into_iter().map(|doors| Player {
            runner,
            words,
            opening: opening.clone(),
            doors,
            after_pick: None,
        });
        for player in players.filter(takes_every_door).take(2) {
            let confirmed =
                ["y", "yes", ""].map(|it| Player { after_pick: Some(it.into()), ..player.clone() });
            let mut telling = [player.clone()].into_iter().chain(confirmed).filter(has_a_reveal);
            let candidate = telling.next().and_then(|player| try_actions(player, wishes));
            if candidate.as_ref().is_some_and(|it| it.shows_prize) {
                found = candidate;
                return true;
            }
            quiet.extend(
                candidate
                    .as_ref()
                    .is_none_or(|it| it.player.after_pick.is_some())
                    .then_some(player),
            );
            weak = weak.take().or(candidate
                .filter(|it| it.player.after_pick.is_none() && speaks_of_doors(&it.player)));
        }
        // The questions after a reveal are no part of the opening.
        weak.is_some()
    });
    let mut tried = quiet
        .into_iter()
        .filter(speaks_of_doors)
        .take(4)
        .filter_map(|player| try_actions(player, wishes));
    found.or_else(|| tried.find(|it| it.shows_prize)).or(weak)
}

fn reveal(player: &Player, draw: u32, pick: usize) -> Round {
    player.play(draw, Purpose::Probe, pick, &[], &|_| pick)
}

fn speaks_of_doors(player: &Player) -> bool {
    let round = reveal(player, 0, 0);
    player.words.has(Meaning::Door, &round.greeting)
        || player.words.has_any(&[Meaning::Door, Meaning::Goat], &round.reveal)
}

/// An answer is refused if it gets the same reply again and again.
fn is_refused(runner: &dyn Runner, draw: u32, answers: &[String]) -> bool {
    let Some(last) = answers.last() else { return false };
    let run =
        runner.answer(draw, Purpose::Probe, &[answers, &[last.clone(), last.clone()]].concat());
    let shape = |more: usize| line_shapes(run.reply(answers.len() + more));
    run.is_waiting()
        && run.step() == answers.len() + 2
        && shape(0) == shape(1)
        && shape(1) == shape(2)
}

fn takes_every_door(player: &Player) -> bool {
    let is_taken = |pick: usize| {
        let mut draws = (0..3).map(|draw| reveal(player, draw, pick).run);
        draws
            .find(Transcript::is_sound)
            .is_some_and(|run| !is_refused(player.runner, run.draw, &run.answers))
    };
    [player.doors.count() - 1, 0].into_iter().all(is_taken)
}

/// Whether what follows a pick depends on the draw, or speaks of a goat and a switch.
fn has_a_reveal(player: &Player) -> bool {
    let first = reveal(player, 0, 0);
    let is_told = player.words.has(Meaning::Goat, &first.reveal)
        && player.words.has_any(&[Meaning::Switch, Meaning::Stay], &first.reveal);
    let is_ahead = player.words.has(Meaning::Door, &first.greeting) && is_told;
    let differs = |pick| {
        let first = reveal(player, 0, pick);
        (1..5).map(|draw| reveal(player, draw, pick)).any(|it| {
            it.reveal != first.reveal && (it.was_asked() || first.was_asked() || !it.run.is_sound())
        })
    };
    is_ahead && first.was_asked() || (0..3).any(differs)
}

/// All picks on some draws. `None` if the action is refused.
fn trial(player: &Player, action: &Action, draws: std::ops::Range<u32>) -> Option<Vec<Vec<Round>>> {
    let mut rounds = Vec::new();
    for draw in draws {
        let picks = player.runner.each(0..player.doors.count(), |&pick| {
            player.play(draw, Purpose::Probe, pick, action, &|_| pick)
        });
        let is_alike = picks.iter().all(|it| it.ending == picks[0].ending);
        let asked = picks.iter().find(|round| round.was_asked() && round.run.is_waiting());
        if rounds.is_empty()
            && asked.is_some_and(|it| is_refused(player.runner, draw, &it.run.answers))
        {
            return None;
        }
        rounds.push(picks);
        if is_alike
            && rounds.len() == 2
            && rounds[0].iter().all(|it| it.ending == rounds[0][0].ending)
        {
            break;
        }
    }
    Some(rounds)
}

fn shows_prize(player: &Player, action: &Action, mut draws: Vec<Vec<Round>>) -> bool {
    let prizes = |draws: &[Vec<Round>]| {
        let sound = draws.iter().filter(|picks| picks.iter().all(|round| round.run.is_sound()));
        let said = Vec::from_iter(
            sound.map(|picks| picks.iter().map(|round| Said::of(round, &player.doors)).collect()),
        );
        Vec::from_iter(Endings::learn(&said).prizes.into_iter().flatten())
    };
    let varies = |prizes: &[usize]| prizes.iter().any(|door| *door != prizes[0]);
    let first = prizes(&draws);
    if first.len() == TRIAL_DRAWS as usize && varies(&first)
        || first.is_empty() && draws.iter().flatten().all(|it| it.run.is_sound())
    {
        return !first.is_empty();
    }
    draws.extend(trial(player, action, TRIAL_DRAWS..3 * TRIAL_DRAWS).unwrap_or_default());
    let all = prizes(&draws);
    // One pick can stand out for another reason, as when doors are typed at a menu of 1 and 2.
    let is_unseeded =
        draws.iter().all(|picks| picks.iter().zip(&draws[0]).all(|(a, b)| a.ending == b.ending));
    let is_a_word = action.iter().all(|answer| matches!(answer, Answer::Word(_)));
    3 * all.len() >= draws.len()
        && (varies(&all)
            || is_a_word
            || is_unseeded && all.len() == draws.len() && names_its_door(player, &draws[0]))
}

fn names_its_door(player: &Player, picks: &[Round]) -> bool {
    player.words.has(Meaning::Door, last_line(&picks[0].reveal))
}

fn try_actions<'a>(player: Player<'a>, wishes: &Wishes) -> Option<Found<'a>> {
    let asked = (0..4)
        .flat_map(|draw| (0..3).map(move |pick| (draw, pick)))
        .map(|(draw, pick)| reveal(&player, draw, pick));
    let reveals = Vec::from_iter(asked.filter(Round::was_asked).take(3).map(|round| round.reveal));
    let reveals =
        Vec::from_iter(reveals.iter().map(String::as_str).chain(reveals.is_empty().then_some("")));
    let question = Question::read(&reveals, player.words, wishes.stay_and_switch.as_ref());
    let mut taken = None;
    for answer in &question.stays {
        let action = vec![answer.clone()];
        let Some(draws) = trial(&player, &action, 0..TRIAL_DRAWS) else { continue };
        let goes_on = draws[0].iter().all(|round| round.run.is_waiting());
        if draws.iter().flatten().any(|round| round.run.is_sound() && round.was_asked()) {
            taken.get_or_insert(action.clone());
        }
        let longer =
            [Answer::OwnDoor, Answer::Word(String::new())].map(|then| vec![answer.clone(), then]);
        let works = |action: &Action| {
            trial(&player, action, 0..TRIAL_DRAWS)
                .is_some_and(|it| shows_prize(&player, action, it))
        };
        let action = shows_prize(&player, &action, draws).then_some(action);
        if let Some(action) = action.or_else(|| longer.into_iter().filter(|_| goes_on).find(works))
        {
            return Some(Found { player, question, action, shows_prize: true });
        }
    }
    let stated = question.stated.as_ref().map(|[stay, _]| super::question::only(stay));
    Some(Found { action: stated.or(taken)?, player, question, shows_prize: false })
}

/// Whether the program takes this way of answering, on the first round that it is asked in.
pub fn is_taken(player: &Player, rounds: &[Round]) -> bool {
    let asked = rounds.iter().find(|round| round.was_asked());
    asked.is_some_and(|it| {
        !it.run.is_waiting() || !is_refused(player.runner, it.run.draw, &it.run.answers)
    })
}
