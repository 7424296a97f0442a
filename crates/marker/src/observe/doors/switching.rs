//! Finds the way of answering that switches, by what it does to who wins.

use doorprize_runner::run::Purpose;
use doorprize_runner::transcript::End;

use super::endings::Ending;
use super::game::{DoorGame, learn_endings};
use super::player::{Action, Answer, Player, Round};
use super::question::{Question, only};
use super::search;
use crate::template::templates;
use crate::thresholds::{FIRST_DRAWS, LIKELIEST_ANSWERS, is_most};
use crate::words::Meaning;

/// Plays an action with every pick, on the first so many draws.
pub fn play_all(
    player: &Player,
    game: &DoorGame,
    action: &Action,
    purpose: Purpose,
    draws: usize,
) -> Vec<Vec<Round>> {
    let plans = game
        .deals
        .iter()
        .take(draws)
        .flat_map(|draw| draw.stay.iter().map(|round| (round, draw.prize)));
    let rounds = player.runner.each(plans, |&(stayed, prize)| {
        let other = |reveal: &str| {
            let closed = game.reveals.closed(reveal, stayed.pick, &player.doors);
            let wanted = prize.filter(|prize| {
                closed.contains(prize)
                    && (closed.len() == 2 || (stayed.pick + prize).is_multiple_of(2))
            });
            wanted.or(closed.first().copied()).unwrap_or(stayed.pick)
        };
        player.play(stayed.run.draw, purpose, stayed.pick, action, &other)
    });
    rounds.chunks(player.doors.count()).map(Vec::from).collect()
}

/// What a way of answering does, compared with staying.
#[derive(PartialEq)]
enum Effect {
    Refused,
    /// Its endings do not depend on the pick yet, and the program waits for more.
    Unfinished,
    Nothing,
    Puzzling,
    Switches,
}

fn effect(player: &Player, game: &DoorGame, action: &Action) -> (Effect, Vec<Round>) {
    let first = play_all(player, game, action, Purpose::Probe, 1).concat();
    if !search::is_taken(player, &first) {
        return (Effect::Refused, first);
    }
    if first.iter().all(|round| !round.run.is_sound()) {
        return (Effect::Puzzling, first);
    }
    let draws = play_all(player, game, action, Purpose::Probe, FIRST_DRAWS as usize);
    let with_prizes =
        draws.iter().zip(&game.deals).filter_map(|(picks, draw)| Some((picks, draw.prize?)));
    let rounds = with_prizes.flat_map(|(picks, prize)| {
        picks.iter().filter(|it| it.was_asked()).map(move |it| (it, it.pick == prize))
    });
    let said =
        Vec::from_iter(rounds.map(|(round, is_odd)| (Ending::of(round, &player.doors), is_odd)));
    let is_told = |(one, is_odd): &(Ending, bool)| {
        said.iter().all(|(other, is_other)| {
            is_odd == is_other
                || if game.endings.is_by_order { one != other } else { one.shape != other.shape }
        })
    };
    let told = said.iter().filter(|it| it.1 && is_told(it)).count();
    let is_sound = draws.iter().flatten().all(|round| round.run.is_sound());
    let is_like_staying = draws
        .iter()
        .flatten()
        .zip(game.deals.iter().flat_map(|it| &it.stay))
        .all(|(a, b)| a.ending == b.ending);
    let stay_ends = |round: &Round| {
        game.deals.iter().flat_map(|it| &it.stay).any(|it| {
            it.run.is_waiting() && templates(&it.ending).last() == templates(&round.ending).last()
        })
    };
    let wins_at_times = !player.doors.are_three()
        && said.iter().all(|(it, is_odd)| game.endings.read(it) != Some(true) || !is_odd)
        && said.iter().any(|(it, _)| game.endings.read(it) == Some(true));
    let effect = match () {
        () if is_like_staying || !said.is_empty() && game.endings.has_the_same_winners(&said) => {
            Effect::Nothing
        }
        () if is_sound
            && (wins_at_times || is_most(told, said.iter().filter(|it| it.1).count())) =>
        {
            Effect::Switches
        }
        () if first.iter().all(|round| round.run.is_waiting() && !stay_ends(round)) => {
            Effect::Unfinished
        }
        () => Effect::Puzzling,
    };
    (effect, first)
}

fn is_called_a_switch(player: &Player, game: &DoorGame, rounds: &[Round]) -> bool {
    let speaks_of_it = |round: &Round| player.words.has(Meaning::Switch, &round.ending);
    rounds.iter().all(speaks_of_it) && !game.deals[0].stay.iter().any(speaks_of_it)
}

/// Finds the first way of answering that changes who wins. Failing that, it takes the one that the
/// question states, or the first that does anything at all.
pub fn find_switch(player: &Player, question: &Question, game: &mut DoorGame) {
    let stated = question.stated.as_ref().map(|[_, switch]| only(switch));
    let others = question
        .stays
        .iter()
        .filter(|it| question.stated.is_none() && **it != Answer::OwnDoor)
        // A door that is typed at a question for a digit may always switch, and then some digit stays.
        .take(if game.stay == [Answer::OwnDoor] { usize::MAX } else { LIKELIEST_ANSWERS });
    let (mut fallback, mut stated_ignored) = (None, None);
    for answer in question.switches.iter().chain(others).filter(|it| **it != game.stay[0]) {
        let mut action = vec![answer.clone()];
        let (mut found, mut rounds) = effect(player, game, &action);
        for then in [Answer::OtherDoor, Answer::Word(String::new())] {
            let longer = vec![answer.clone(), then];
            if found == Effect::Unfinished
                && let tried @ (Effect::Switches | Effect::Puzzling | Effect::Nothing, _) =
                    effect(player, game, &longer)
            {
                (action, (found, rounds)) = (longer, tried);
            }
        }
        let is_stated = stated.as_ref().is_some_and(|it| it[0] == *answer)
            || *answer == Answer::OtherDoor
                && game.stay == [Answer::OwnDoor]
                && question.wants_a_door;
        match found {
            Effect::Switches => {
                let is_like = |side| question.states(side, answer);
                game.is_swapped = is_like(0);
                game.ignored_answer = stated_ignored.filter(|_| !is_like(0) && !is_like(1));
                fallback = Some((action, is_stated || is_like(0) || is_like(1)));
                break;
            }
            Effect::Unfinished if is_stated => {
                let (with_a_door, mut rounds) =
                    effect(player, game, &vec![answer.clone(), Answer::OtherDoor]);
                game.refused_switch = rounds.pop().filter(|_| with_a_door == Effect::Refused);
            }
            Effect::Refused | Effect::Unfinished => {}
            Effect::Puzzling if is_stated => {
                fallback = Some((action, true));
                break;
            }
            Effect::Nothing if is_stated => {
                (fallback, stated_ignored) =
                    (Some((action, true)), rounds.pop().filter(|_| stated.is_some()))
            }
            // The program says that the player has switched, so the answer is the right one.
            Effect::Nothing if fallback.is_none() && is_called_a_switch(player, game, &rounds) => {
                fallback = Some((action, true))
            }
            Effect::Puzzling if fallback.is_none() && rounds.iter().any(|it| it.run.is_sound()) => {
                fallback = Some((action, false))
            }
            _ => {}
        }
    }
    let Some((action, is_stated)) = fallback else { return };
    let hangs = play_all(player, game, &action, Purpose::Probe, 1)
        .concat()
        .iter()
        .all(|it| it.run.end == End::Abandoned);
    let switched =
        play_all(player, game, &action, Purpose::Evidence, if hangs { 1 } else { usize::MAX });
    game.deals.iter_mut().zip(switched).for_each(|(draw, rounds)| draw.switch = rounds);
    game.switch_endings =
        learn_endings(&player.doors, game.deals.iter().map(|draw| &draw.switch[..]));
    let stays_as_stated = question.stated.is_none() || question.states(0, &game.stay[0]);
    (game.switch, game.is_stated) = (Some(action), is_stated && stays_as_stated);
}
