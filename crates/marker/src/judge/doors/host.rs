//! The reveal and the offer.

use std::collections::{BTreeMap, BTreeSet};

use doorprize_marks::rule::Rule;
use doorprize_rules::monty::{Door, DoorSet, Rules};

use crate::judge::Findings;
use crate::observe::doors::{DoorColumn, DoorGame, Ending, Endings, Round};
use crate::template::question;
use crate::template::{Line, lines};
use crate::thresholds::{REVEALS_FOR_A_PICK, SHORTEST_PROMPT, is_clearly_most, is_most};
use crate::words::prompt::{asks_to_play_again, asks_yes_or_no};
use crate::words::{Meaning, Vocabulary};

const NO_OFFER: &str = "After this pick the player cannot switch. The host must always open a door, and offer a switch.";

type Rounds<'a> = [(&'a Round, Option<usize>)];

pub fn judge(game: &DoorGame, knows_prizes: bool, words: &Vocabulary, findings: &mut Findings) {
    let rounds = game.asked_rounds();
    judge_missing_offers(game, findings);
    if rounds.is_empty() {
        return;
    }
    if !game.reveals.is_named() {
        return if knows_prizes {
            judge_unnamed(game, &rounds, words, findings)
        };
    }
    let name = |door: usize| &game.doors.names[door];
    let suspect = game.reveals.suspect.map(|at| &game.reveals.columns[at]);
    let is_plain =
        suspect.is_none_or(|column| column.sounds_opened || column.follows_door || knows_prizes);
    for (at, (round, prize)) in rounds.iter().enumerate().filter(|_| is_plain) {
        let opened = game.reveals.opened(&round.reveal, round.pick, &game.doors);
        let message = match prize.filter(|_| knows_prizes) {
            // Only the prizes confirm what the doors are called.
            Some(_) if suspect.is_some_and(|column| column.doors.get(&at) == Some(&None)) => {
                "You opened a door that does not exist.".into()
            }
            Some(prize) if may_open(game.doors.count(), prize, round.pick, &opened) => continue,
            _ if opened.contains(&round.pick) => format!(
                "You opened door {0}, but the player had picked door {0}.",
                name(round.pick)
            ),
            Some(prize) => {
                format!(
                    "You opened door {0}, but the prize was behind it: with the same random numbers, picking door {0} and staying wins.",
                    name(prize)
                )
            }
            _ => continue,
        };
        findings.fail(Rule::HostDoor, message, &round.up_to_the_reveal());
    }
    if knows_prizes {
        judge_open_doors(game, &rounds, findings);
        findings.pass(Rule::HostDoor);
    }
    judge_offered_door(game, &rounds, findings);
    findings.pass(Rule::Offer);
}

/// Whether the library's fair host could have opened each of these doors.
fn may_open(doors: usize, prize: usize, pick: usize, opened: &[usize]) -> bool {
    let rules = Rules::builder()
        .doors(doors as u32)
        .opens(1)
        .build()
        .expect("a game has three doors or more");
    let door = |index: usize| Door::from_index(index as u32);
    let only = |index: usize| DoorSet::from_iter([door(index)]);
    opened.iter().all(|&it| rules.could_open(&only(prize), door(pick), &only(it)))
}

/// A loop over the goats opens both of them when the pick is right.
fn judge_open_doors(game: &DoorGame, rounds: &Rounds, findings: &mut Findings) {
    let columns = || {
        game.reveals
            .columns
            .iter()
            .filter(|it| it.sounds_opened || game.reveals.is_worded_as_opened(it))
    };
    let opens_all = |at: &usize| {
        let named = BTreeSet::from_iter(columns().filter_map(|it| *it.doors.get(at)?));
        (0..game.doors.count()).all(|door| named.contains(&door) != (door == rounds[*at].0.pick))
    };
    let is_right = |at: &usize| rounds[*at].1 == Some(rounds[*at].0.pick);
    if let Some(at) = (0..rounds.len()).find(opens_all)
        && (0..rounds.len()).filter(opens_all).all(|it| is_right(&it))
    {
        let message = "You opened all the other doors, so there is none to switch to.";
        findings.fail(Rule::Offer, message, &rounds[at].0.up_to_the_reveal());
    }
}

/// Returns whether the program asks for a door, and never gets as far as opening one.
pub fn judge_unfinished(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) -> bool {
    use Meaning::*;
    let stops_short = |round: &Round| {
        let said = round.run.since(round.pick_step + 1);
        round.run.is_sound()
            && !words.has_any(&[Opens, Goat, Prize, Switch, Stay, Winning, Losing], &said)
    };
    let mut rounds = game.deals.iter().flat_map(|deal| &deal.stay);
    let has_ended = |round: &&Round| !round.run.is_waiting() && words.has(Door, &round.ending);
    let unfinished = rounds.clone().find(has_ended).filter(|_| rounds.all(stops_short));
    let message =
        "Your program ends after the pick. The host must open a door, and offer a switch.";
    unfinished.inspect(|round| findings.fail(Rule::Offer, message, &round.run)).is_some()
}

/// Returns whether the reply to the pick is already the outcome, and what follows is no offer.
pub fn judge_early_outcome(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) -> bool {
    let told = |round: &Round| {
        Ending::of(&Round { ending: round.reveal.clone(), ..round.clone() }, &game.doors)
    };
    let reveals = Vec::from_iter(game.deals.iter().map(|it| it.stay.iter().map(told).collect()));
    let endings = Endings::learn(&reveals);
    let tells_the_prize = !endings.is_by_order
        && endings.prizes.iter().all(Option::is_some)
        && endings.prizes.iter().any(|door| *door != endings.prizes[0]);
    let nothing_follows = game.switch.is_none() || !game.is_readable();
    let starts_anew = |round: &Round| {
        let asked = question(&round.reveal);
        let was_asked_before = |line: &Line| {
            asked.ends_with(&line.template) && line.text.trim().len() > SHORTEST_PROMPT
        };
        lines(&round.greeting).iter().any(was_asked_before)
            || asks_to_play_again(&round.reveal, words)
    };
    let is_over = |round: &&Round| {
        let is_silent = !words.has_any(&[Meaning::Switch, Meaning::Stay], &round.reveal);
        starts_anew(round)
            && (nothing_follows && is_silent || words.has(Meaning::Winning, &round.reveal))
    };
    let rounds = || game.deals.iter().flat_map(|draw| &draw.stay);
    // Where a switch is offered in other rounds, the rest of the game can be judged on those.
    let is_asked_at_times =
        !nothing_follows && rounds().any(|it| it.was_asked() && !starts_anew(it));
    let early = rounds().find(is_over).filter(|_| tells_the_prize && !is_asked_at_times);
    early.inspect(|round| findings.fail(Rule::Offer, NO_OFFER, &round.up_to_the_reveal())).is_some()
}

/// The Enter after the pick is often taken for the answer to the offer.
pub fn judge_unawaited_offer(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    let asks = |line: &str| {
        words.has(Meaning::Switch, line)
            && (line.contains('?') || line.trim_end().ends_with(':') || asks_yes_or_no(line, words))
    };
    let is_unawaited = |round: &Round| {
        !round.was_asked() && round.run.is_sound() && round.reveal.lines().any(asks)
    };
    let mut rounds = game.deals.iter().flat_map(|deal| &deal.stay);
    if rounds.all(is_unawaited) {
        let message = "You ask whether to switch, but go on without waiting for the answer. \
            The Enter after the pick may still be unread, and be taken for this answer.";
        findings.fail(Rule::Offer, message, &game.deals[0].stay[0].run);
    }
}

/// A round may also end in the question whether to play again, in place of the offer.
fn judge_missing_offers(game: &DoorGame, findings: &mut Findings) {
    let rounds =
        || game.deals.iter().flat_map(|draw| &draw.stay).filter(|round| round.run.is_sound());
    let farewells = BTreeSet::from_iter(
        rounds().filter(|it| it.run.is_waiting()).map(|round| question(&round.ending)),
    );
    let is_farewell = |round: &Round| farewells.contains(&question(&round.reveal));
    let skips = |round: &&Round| {
        !round.was_asked()
            || is_farewell(round)
                && is_most(rounds().filter(|it| !is_farewell(it)).count(), rounds().count())
    };
    if let Some(round) = rounds().find(skips) {
        findings.fail(Rule::Offer, NO_OFFER, &round.up_to_the_reveal());
    }
}

/// A reveal that names no door still has to rule one out.
fn judge_unnamed(game: &DoorGame, rounds: &Rounds, words: &Vocabulary, findings: &mut Findings) {
    let mut prizes = BTreeMap::<_, BTreeSet<_>>::new();
    for (round, prize) in rounds.iter().filter(|(_, prize)| prize.is_some()) {
        prizes.entry((round.pick, &round.reveal)).or_default().insert(prize);
    }
    let (count, first) = (game.doors.count(), rounds[0].0);
    let says_nothing = prizes.len() <= count && game.prize_varies();
    let is_told = words.has_any(&[Meaning::Opens, Meaning::Goat], &first.reveal);
    let knows_the_language =
        words.has(Meaning::Door, &first.greeting) || words.has(Meaning::Switch, &first.reveal);
    if says_nothing && !is_told && knows_the_language {
        let message = "The host shows nothing: what you print after a pick is the same wherever the prize is. Open a goat's door first.";
        findings.fail(Rule::Offer, message, &first.up_to_the_reveal());
        return findings.lacks(Rule::HostDoor);
    }
    if says_nothing && is_told {
        let question = "The host does not say which door he opens, so nobody can check his choice. Is that acceptable?";
        findings.unclear(Rule::HostDoor, question, &first.up_to_the_reveal());
    } else if prizes.len() <= REVEALS_FOR_A_PICK * count
        && prizes.values().all(|prizes| prizes.len() < count)
        && game.prize_varies()
    {
        findings.pass(Rule::HostDoor);
    } else {
        let message = "The marker could not tell which door the host opens. Is it always a goat that the player did not pick?";
        findings.unclear(Rule::HostDoor, message, &first.up_to_the_reveal());
    }
    findings.pass(Rule::Offer);
}

fn judge_offered_door(game: &DoorGame, rounds: &Rounds, findings: &mut Findings) {
    let (host, doors) = (&game.reveals, &game.doors);
    let left = |at: usize| {
        let closed = host.closed(&rounds[at].0.reveal, rounds[at].0.pick, doors);
        closed.first().copied().filter(|_| closed.len() == 1)
    };
    let pick = |at: usize| Some(rounds[at].0.pick);
    let is_opened = |column: &DoorColumn| {
        column.doors.iter().all(|(&at, door)| {
            door.is_some_and(|it| it != rounds[at].0.pick && Some(it) != left(at))
        })
    };
    let whole = || {
        host.columns.iter().filter(|it| {
            it.is_in_a_sentence() && it.doors.len() == rounds.len() && !it.is_constant()
        })
    };
    for at in (0..rounds.len()).filter(|_| host.suspect.is_none()) {
        // "Switch to door 1 or 3?" lists the doors, and offers none of them in particular.
        let Some(left_door) =
            left(at).filter(|&door| whole().all(|column| column.doors[&at] != Some(door)))
        else {
            continue;
        };
        let is_mostly_left = |column: &DoorColumn| {
            let (times, names_no_door) = (column.times_as(&left), column.doors[&at].is_none());
            is_clearly_most(times, rounds.len()) || names_no_door && is_most(times, rounds.len())
        };
        let offer = whole().find(|column| {
            column.sounds_offered && !column.is_always(&pick) || is_mostly_left(column)
        });
        let is_puzzling = |column: &DoorColumn| {
            column.is_in_question && !column.sounds_opened && is_opened(column)
        };
        if let Some(offer) = offer {
            let named = offer.doors[&at].map_or("a door that does not exist".into(), |door| {
                format!("door {}", doors.names[door])
            });
            let message = format!(
                "You offered {named}, but the door that is left is door {}.",
                doors.names[left_door]
            );
            findings.fail(Rule::Offer, message, &rounds[at].0.up_to_the_reveal());
        } else if whole().any(is_puzzling)
            && whole().any(|column| column.sounds_opened && !column.is_in_question)
        {
            let message = "Your question names the door that is open, and the marker cannot tell whether it is being offered.";
            findings.unclear(Rule::Offer, message, &rounds[at].0.up_to_the_reveal());
        }
    }
}
