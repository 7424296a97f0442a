//! Whether one door wins, and the ending tells the truth.

use std::collections::BTreeSet;

use doorprize_marks::rule::{Game, Rule};
use doorprize_runner::printed::sentences;

use crate::assignment::Assignment;
use crate::judge::Findings;
use crate::observe::doors::{
    Answer, Deal, DoorGame, Ending, Key, Place, Round, places, places_in, sounds_inverted,
};
use crate::words::{Meaning, Vocabulary};

const UNREAD: &str = "The marker could not tell this program's wins from its losses.";
const MUTE: &str = "The round ends with the same words whichever door the player picks, so nobody can tell a win from a loss.";
pub const MOVES: &str = "With the same random numbers, staying must win for exactly one pick, but here it does not. \
    The prize moves, or the result is not decided by the prize door.";

/// The rule that a round's outcome is told.
pub fn rule(assignment: &Assignment) -> Rule {
    if assignment.game == Some(Game::Price) { Rule::Endings } else { Rule::Outcome }
}

/// Returns whether wins can be read, and belong to one door.
pub fn judge_endings(assignment: &Assignment, game: &DoorGame, findings: &mut Findings) -> bool {
    let (endings, doors, first) = (&game.endings, &game.doors, &game.deals[0].stay[0]);
    let sound = Vec::from_iter(
        game.deals.iter().filter(|it| it.stay.iter().all(|round| round.run.is_sound())),
    );
    let shapes = |side: fn(&Deal) -> &Vec<Round>| {
        BTreeSet::from_iter(
            sound.iter().flat_map(|it| side(it)).map(|it| Ending::of(it, doors).shape),
        )
    };
    let is_alike = |draw: &&&Deal| {
        draw.prize.is_none()
            && draw.stay.iter().all(|it| Ending::of(it, doors) == Ending::of(&draw.stay[0], doors))
    };
    let alike = Vec::from_iter(sound.iter().filter(is_alike));
    let is_ambiguous = |draw: &&&Deal| {
        draw.prize.is_some_and(|prize| {
            !endings.is_by_order
                && endings.usual.contains(&Ending::of(&draw.stay[prize], doors).shape)
        })
    };
    let confused = Vec::from_iter(alike.iter().copied().chain(sound.iter().filter(is_ambiguous)));
    let (stays, switches) = (shapes(|it| &it.stay), shapes(|it| &it.switch));
    let is_plain = matches!(&game.stay[..], [Answer::Word(word)] if !doors.names.contains(word));
    let stays_as_told = game.is_stated || is_plain && alike.len() < sound.len();
    // Naming the pick as the prize's door is no win where the words say that no pick wins.
    let all_say = |draw: &Deal, said: Meaning, unsaid: Meaning| {
        let has = |meaning, round: &Round| assignment.words.has(meaning, &round.ending);
        draw.stay.iter().all(|round| has(said, round) && !has(unsaid, round))
    };
    let all_win = sound.iter().find(|it| all_say(it, Meaning::Winning, Meaning::Losing));
    let at_times_none = sound.iter().any(|it| all_say(it, Meaning::Losing, Meaning::Winning));
    let moved = confused.first().copied().filter(|_| confused.len() >= 2 && stays_as_told);
    let moved = moved.or(all_win.filter(|_| endings.is_by_order && at_times_none));
    match () {
        () if sound.len() < 3 => {}
        () if alike.len() == sound.len()
            && stays.len() == 1
            && switches.difference(&stays).count() < 3 =>
        {
            let is_mute = sound.iter().all(|it| it.stay[0].ending == first.ending)
                && !first.run.is_waiting()
                && switches.is_subset(&stays);
            let rule = rule(assignment);
            let is_worded = assignment
                .words
                .has_any(&[Meaning::Winning, Meaning::Losing, Meaning::Goat], &first.ending);
            match () {
                () if game.is_stated && is_worded && !is_mute => {
                    findings.fail(Rule::PrizeStays, MOVES, &first.run)
                }
                () if game.is_stated && is_mute => findings.fail(rule, MUTE, &first.run),
                () => findings.unclear(rule, UNREAD, &first.run),
            }
            findings.give_up("Not judged, because wins could not be told from losses.", None);
        }
        () if moved.is_some() => {
            moved.inspect(|draw| findings.fail(Rule::PrizeStays, MOVES, &draw.stay[0].run));
            findings.give_up("Not judged, because the prize has no one door.", None);
        }
        () if !game.is_readable() || confused.len() >= 2 => {
            findings.give_up(UNREAD, Some(&first.run))
        }
        () => {
            [Rule::Endings, Rule::PrizeStays].into_iter().for_each(|rule| findings.pass(rule));
            return true;
        }
    }
    false
}

/// Within one way of answering and one outcome, each door that an ending names has one part to play.
pub fn judge_named_doors(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    let doors = &game.doors;
    for (switched, picked_prize) in [(false, false), (false, true), (true, false), (true, true)] {
        let rounds = game.deals.iter().filter_map(|draw| {
            Some((if switched { &draw.switch } else { &draw.stay }, draw.prize?))
        });
        let rounds =
            rounds.flat_map(|(picks, prize)| picks.iter().map(move |round| (round, prize)));
        let rounds = Vec::from_iter(rounds.filter(|(it, prize)| {
            (it.pick == *prize) == picked_prize && it.was_asked() && it.run.is_sound()
        }));
        let only = |doors: Vec<usize>| doors.first().copied().filter(|_| doors.len() == 1);
        let opened =
            |at: usize| only(game.reveals.opened(&rounds[at].0.reveal, rounds[at].0.pick, doors));
        let left =
            |at: usize| only(game.reveals.closed(&rounds[at].0.reveal, rounds[at].0.pick, doors));
        let (pick, prize) = (|at: usize| Some(rounds[at].0.pick), |at: usize| Some(rounds[at].1));
        if doors.count() > 3 {
            break;
        }
        for place in places(rounds.iter().map(|(round, _)| &*round.ending), doors, words) {
            let roles: [&dyn Fn(usize) -> Option<usize>; 4] = [&pick, &prize, &left, &opened];
            let avoids = |role: &&dyn Fn(usize) -> Option<usize>| {
                place.agreement(role).0 == 0 && !place.doors.values().any(Option::is_none)
            };
            let is_explained = roles.iter().any(|role| place.always(role))
                || [roles[1], roles[3]].iter().any(avoids)
                // Where the host names no door, the one that is left is known only not to be the pick.
                || !game.reveals.is_named() && avoids(&roles[0]);
            let is_judged =
                place.follows_door && place.doors.len() == rounds.len() && !place.is_constant();
            let best = roles.iter().max_by_key(|role| place.agreement(role).0);
            let odd =
                best.and_then(|role| place.doors.iter().find(|(at, door)| **door != role(**at)));
            if let Some((at, _)) = odd.filter(|_| is_judged && !is_explained) {
                let names = |door: Option<usize>| door.map_or("?", |door| &doors.names[door]);
                let message = format!(
                    "A door that you name at the end is not the true one. The player picked {}{} and {}, and the prize was behind {}.",
                    names(pick(*at)),
                    opened(*at).map_or(String::new(), |door| format!(
                        ", saw {} opened",
                        doors.names[door]
                    )),
                    if switched { "switched" } else { "stayed" },
                    names(prize(*at))
                );
                findings.fail(Rule::Outcome, message, &rounds[*at].0.run);
            }
            let is_false_claim = |(at, door): &(&usize, &Option<usize>)| {
                **door != prize(**at) && claims_the_prize(&place, rounds[**at].0, game, words)
            };
            if let Some((at, _)) = place.doors.iter().find(is_false_claim).filter(|_| is_judged) {
                let message = format!(
                    "The prize was behind door {}, but you named another.",
                    doors.names[rounds[*at].1]
                );
                findings.fail(Rule::Outcome, message, &rounds[*at].0.run);
            }
        }
    }
    if game.stay == [Answer::OwnDoor] && sounds_inverted(game, |deal| &deal.stay, true)
        || game.stay == [Answer::OtherDoor] && game.is_swapped
    {
        let message =
            "The player who ends at the prize's door is told of a loss, and the others of a win.";
        findings.fail(Rule::Outcome, message, &game.deals[0].stay[0].run);
    }
    findings.pass(Rule::Outcome);
}

/// Whether the place is in a sentence like "The car was behind door 2".
fn claims_the_prize(place: &Place, round: &Round, game: &DoorGame, words: &Vocabulary) -> bool {
    let found = places_in(&round.ending, &game.doors);
    found.iter().filter(|(key, ..)| *key == place.key && matches!(key, Key::After(..))).any(
        |(.., at)| {
            let before = sentences(&round.ending[..at.start]).last().unwrap_or_default();
            words.ends(Meaning::Prize, before, 5)
                && words.ends(Meaning::Behind, before, 3)
                && !words.has_any(&[Meaning::Not, Meaning::No, Meaning::Goat], before)
        },
    )
}
