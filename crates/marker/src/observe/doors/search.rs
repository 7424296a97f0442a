//! Finds the prompt for a door, and the two ways of answering the offer. An answer counts by what it
//! does to who wins, not by what it does to the text.

use std::collections::BTreeSet;

use doorprize_runner::printed::plain;
use doorprize_runner::run::Purpose;
use doorprize_runner::transcript::{End, Transcript};

use super::endings::{Ending, Endings};
use super::names::Doors;
use super::player::{Action, Answer, Player, Round};
use super::question::{Question, only};
use crate::observe::is_refused;
use crate::observe::opening::{Opening, Search};
use crate::observe::options::Options;
use crate::template::question;
use crate::thresholds::{
    DRAWS_TO_SEE_A_CHANGE, FEWEST_REPEATS, FIRST_DRAWS, LIKELIEST_ANSWERS, LINES_OF_A_PROMPT,
    MENU_LINES, NAMINGS_TRIED, SURVEYED_DRAWS, TRIAL_DRAWS, USUAL_DOORS, is_clearly_most,
};
use crate::words::prompt::{Offer, asks_to_switch, asks_yes_or_no, offers, tail};
use crate::words::{Meaning, Vocabulary};

/// A prompt that takes doors, and what is known of the question after it.
pub struct Found<'a> {
    pub player: Player<'a>,
    pub question: Question,
    /// A way of answering whose endings show the prize's door, or else one that is at least taken.
    pub action: Action,
    shows: Clarity,
}

pub fn find<'a>(search: &Search<'a>, options: &Options) -> Option<Found<'a>> {
    let Search { runner, words, .. } = *search;
    let (mut found, mut weak, mut quiet) = (None, None, Vec::new());
    search.run(&options.opening, &mut |opening: &Opening, run: &Transcript| {
        if asks_yes_or_no(run.last(), words)
            || words.has(Meaning::HowMany, &tail(run.last(), 1))
            || is_past_an_offer(run, words)
        {
            return false;
        }
        let screen = about_doors(run, words);
        let players = Doors::candidates(&screen, words).into_iter().map(|doors| Player {
            runner,
            words,
            opening: opening.clone(),
            doors,
            after_pick: None,
        });
        let told = Doors::told(&screen, words);
        let mut players = Vec::from_iter(players.filter(takes_every_door).take(NAMINGS_TRIED));
        // Where it takes the doors that it names, any other that it takes is taken by mistake.
        if players.first().is_some_and(|it| told.contains(&it.doors)) {
            players.retain(|it| told.contains(&it.doors));
        }
        // Where it names none, its reveals may show whether it counts from 0.
        if told.is_empty() {
            players.sort_by_cached_key(reveals_another_door);
        }
        for player in players {
            let confirmed =
                ["y", "yes", ""].map(|it| Player { after_pick: Some(it.into()), ..player.clone() });
            let confirmed = confirmed.into_iter().filter(only_confirms);
            let mut telling = [player.clone()].into_iter().chain(confirmed).filter(has_a_reveal);
            let candidate = telling.next().and_then(|player| try_actions(player, options));
            let shows =
                |found: &Option<Found>| found.as_ref().map_or(Clarity::Never, |it| it.shows);
            // Doors from 1 show the prize at times in a game whose doors count from 0.
            if shows(&candidate) > shows(&found) {
                found = candidate;
            } else if shows(&candidate) == Clarity::Never {
                let is_direct = candidate.as_ref().is_some_and(|it| it.player.after_pick.is_none());
                quiet.extend((!is_direct).then_some(player));
                weak =
                    weak.take().or(candidate.filter(|it| is_direct && speaks_of_doors(&it.player)));
            }
            if shows(&found) == Clarity::Always {
                break;
            }
        }
        // The questions after a reveal are no part of the opening.
        let is_settled = |found: &Found| {
            found.shows > Clarity::OneDoor || !told.is_empty() && !is_a_menu(run.last(), words)
        };
        weak.is_some() || found.as_ref().is_some_and(is_settled)
    });
    let mut tried = quiet
        .into_iter()
        .filter(speaks_of_doors)
        .take(LIKELIEST_ANSWERS)
        .filter_map(|player| try_actions(player, options));
    found.or_else(|| tried.find(|it| it.shows > Clarity::Never)).or(weak)
}

/// Whether the answers so far have played a round already: a number, and then one to "Switch?".
fn is_past_an_offer(run: &Transcript, words: &Vocabulary) -> bool {
    (1..run.step()).any(|step| {
        run.answers[step - 1].parse::<u8>().is_ok() && asks_to_switch(run.reply(step), words)
    })
}

/// The last reply, after what came before it of doors. A menu's numbers there are none.
fn about_doors(run: &Transcript, words: &Vocabulary) -> String {
    let earlier = run.step().checked_sub(1).map_or("", |step| run.reply(step));
    let is_after_a_pause = run.answers.last().is_some_and(String::is_empty);
    let earlier = earlier.lines().filter(|line| is_after_a_pause || words.has(Meaning::Door, line));
    plain(&Vec::from_iter(earlier.chain([run.last()])).join("\n"))
}

fn reveal(player: &Player, draw: u32, pick: usize) -> Round {
    player.play(draw, Purpose::Probe, pick, &[], &|_| pick)
}

fn reveals_another_door(player: &Player) -> bool {
    let mut reveals = (0..FIRST_DRAWS).map(|draw| reveal(player, draw, 1).reveal);
    reveals.any(|text| player.doors.mentions(&text).iter().any(|(_, door)| door.is_none()))
}

fn is_a_menu(screen: &str, words: &Vocabulary) -> bool {
    let is_a_choice = |it: &Offer| {
        words.has_any(&[Meaning::Play, Meaning::Quit], &it.label)
            && !words.has(Meaning::Door, &it.label)
    };
    offers(&tail(screen, MENU_LINES), words)
        .iter()
        .filter(|it| it.answer.parse::<u8>().is_ok() && is_a_choice(it))
        .count()
        > 1
}

/// Whether the answer after the pick is to "Are you sure?", and not to the offer itself.
fn only_confirms(player: &Player) -> bool {
    let round = reveal(player, 0, 0);
    let asked = round.run.reply(round.reveal_step.saturating_sub(1));
    let is_the_offer = player.words.has(Meaning::Switch, &tail(asked, 1))
        && !player.words.has_any(&[Meaning::Opens, Meaning::Goat], &round.reveal);
    !is_the_offer && question(&round.reveal) != question(&round.greeting)
}

fn speaks_of_doors(player: &Player) -> bool {
    let round = reveal(player, 0, 0);
    player.words.has(Meaning::Door, &round.greeting)
        || player.words.has_any(&[Meaning::Door, Meaning::Goat, Meaning::Switch], &round.reveal)
}

fn takes_every_door(player: &Player) -> bool {
    let is_taken = |pick: usize| {
        let mut draws = (0..SURVEYED_DRAWS).map(|draw| reveal(player, draw, pick).run);
        draws
            .find(Transcript::is_sound)
            .is_some_and(|run| !is_refused(player.runner, run.draw, &run.answers))
    };
    let ends = [player.doors.count() - 1, 0];
    // A door that does not exist may also end the program, whatever the draw.
    let is_asked = |pick| (0..FIRST_DRAWS).any(|draw| reveal(player, draw, pick).was_asked());
    let is_unseeded = || {
        (1..FIRST_DRAWS).all(|draw| reveal(player, draw, 1).reveal == reveal(player, 0, 1).reveal)
    };
    let is_told =
        || Doors::told(&reveal(player, 0, 1).greeting, player.words).contains(&player.doors);
    ends.into_iter().all(is_taken)
        && (ends.into_iter().all(is_asked) || !is_asked(1) || is_told() && is_unseeded())
}

/// Whether what follows a pick depends on the draw, or speaks of a goat and a switch.
fn has_a_reveal(player: &Player) -> bool {
    let first = reveal(player, 0, 0);
    let is_told = player.words.has(Meaning::Goat, &first.reveal)
        && player.words.has_any(&[Meaning::Switch, Meaning::Stay], &first.reveal);
    let is_ahead = player.words.has(Meaning::Door, &first.greeting) && is_told;
    let differs = |pick| {
        let first = reveal(player, 0, pick);
        (1..=TRIAL_DRAWS).map(|draw| reveal(player, draw, pick)).any(|it| {
            it.reveal != first.reveal && (it.was_asked() || first.was_asked() || !it.run.is_sound())
        })
    };
    is_ahead && first.was_asked() || (0..USUAL_DOORS).any(differs)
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
            && rounds.len() == FEWEST_REPEATS
            && rounds[0].iter().all(|it| it.ending == rounds[0][0].ending)
        {
            break;
        }
    }
    Some(rounds)
}

/// How often the endings of a way of answering single out one pick, as the prize's door would.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Clarity {
    Never,
    /// The same pick on every draw. So does the choice of a menu that starts the game.
    OneDoor,
    AtTimes,
    Always,
}

fn shows_prize(player: &Player, action: &Action, mut draws: Vec<Vec<Round>>) -> Clarity {
    let is_sound = |picks: &&Vec<Round>| picks.iter().all(|round| round.run.is_sound());
    let prizes = |draws: &[Vec<Round>]| {
        let said =
            |picks: &Vec<Round>| picks.iter().map(|it| Ending::of(it, &player.doors)).collect();
        let said = Vec::from_iter(draws.iter().filter(is_sound).map(said));
        Vec::from_iter(Endings::learn(&said).prizes.into_iter().flatten())
    };
    let varies = |prizes: &[usize]| prizes.iter().any(|door| *door != prizes[0]);
    let first = prizes(&draws);
    if first.is_empty() && draws.iter().all(|it| is_sound(&it)) {
        return Clarity::Never;
    }
    // A door's name in place of a word can single out a pick for a few draws by chance.
    let is_a_word = action
        .iter()
        .all(|answer| matches!(answer, Answer::Word(word) if !player.doors.names.contains(word)));
    if is_a_word && first.len() == TRIAL_DRAWS as usize && varies(&first) {
        return Clarity::Always;
    }
    draws.extend(trial(player, action, TRIAL_DRAWS..DRAWS_TO_SEE_A_CHANGE).unwrap_or_default());
    let all = prizes(&draws);
    let is_unseeded =
        draws.iter().all(|picks| picks.iter().zip(&draws[0]).all(|(a, b)| a.ending == b.ending));
    // One pick can always stand out for another reason, as when doors are typed at a menu.
    let asked = draws[0].iter().filter(|it| it.was_asked());
    let questions = BTreeSet::from_iter(asked.map(|it| question(&player.doors.masked(&it.reveal))));
    let is_understood = matches!(action[0], Answer::Word(_))
        || is_unseeded && all.len() == draws.len() && names_its_door(player, &draws[0]);
    let is_plausible = varies(&all) || is_understood && questions.len() <= 1;
    match all.len() {
        shown if !is_plausible || is_clearly_most(draws.len() - shown, draws.len()) => {
            Clarity::Never
        }
        _ if !varies(&all) => Clarity::OneDoor,
        shown if shown < draws.len() => Clarity::AtTimes,
        _ => Clarity::Always,
    }
}

fn names_its_door(player: &Player, picks: &[Round]) -> bool {
    player.words.has(Meaning::Door, &tail(&picks[0].reveal, LINES_OF_A_PROMPT))
}

fn try_actions<'a>(player: Player<'a>, options: &Options) -> Option<Found<'a>> {
    let asked = (0..TRIAL_DRAWS)
        .flat_map(|draw| (0..USUAL_DOORS).map(move |pick| (draw, pick)))
        .map(|(draw, pick)| reveal(&player, draw, pick));
    let reveals =
        Vec::from_iter(asked.filter(Round::was_asked).take(USUAL_DOORS).map(|round| round.reveal));
    let reveals =
        Vec::from_iter(reveals.iter().map(String::as_str).chain(reveals.is_empty().then_some("")));
    let question = Question::read(&reveals, player.words, options.stay_and_switch.as_ref());
    let (mut taken, mut best, mut always_crashes) = (None, None, true);
    for answer in question.stays.iter().filter(|it| !question.states(1, it)) {
        let action = vec![answer.clone()];
        let Some(draws) = trial(&player, &action, 0..TRIAL_DRAWS) else {
            always_crashes = false;
            continue;
        };
        let asked = || draws.iter().flatten().filter(|round| round.was_asked());
        always_crashes &= asked().all(|round| matches!(round.run.end, End::Trouble(_)));
        if asked().any(|round| round.run.is_sound()) {
            taken.get_or_insert(action.clone());
        }
        let (shows, action) = with_follow_up(&player, action, draws);
        let is_stated = question.states(0, &action[0]);
        let is_plain =
            matches!(&action[..], [Answer::Word(word)] if !player.doors.names.contains(word));
        if shows == Clarity::Always
            || shows > Clarity::Never && is_stated
            || shows == Clarity::OneDoor && is_plain
        {
            best = Some((shows, action));
            break;
        }
        if shows > best.as_ref().map_or(Clarity::Never, |it: &(Clarity, Action)| it.0) {
            best = Some((shows, action));
        }
    }
    let (shows, best) = best.map_or((Clarity::Never, None), |(shows, it)| (shows, Some(it)));
    let stated = question.stated.as_ref().map(|[stay, _]| only(stay));
    let crashing = always_crashes.then(|| question.stays[..1].to_vec());
    Some(Found { action: best.or(stated).or(taken).or(crashing)?, player, question, shows })
}

/// An answer that shows nothing by itself may be followed by a question for the door, or by a pause.
fn with_follow_up(player: &Player, action: Action, draws: Vec<Vec<Round>>) -> (Clarity, Action) {
    let goes_on = draws[0].iter().all(|round| round.run.is_waiting());
    let wants_a_word = asks_yes_or_no(draws[0][0].run.last(), player.words);
    let mut best = (shows_prize(player, &action, draws), action.clone());
    for then in [Answer::OwnDoor, Answer::Word(String::new())] {
        let longer = [action.clone(), vec![then]].concat();
        if best.0 == Clarity::Never
            && goes_on
            && !wants_a_word
            && let Some(draws) = trial(player, &longer, 0..TRIAL_DRAWS)
        {
            best = (shows_prize(player, &longer, draws), longer);
        }
    }
    best
}

/// Whether the program takes this way of answering, on the first round that it is asked in.
pub fn is_taken(player: &Player, rounds: &[Round]) -> bool {
    let asked = rounds.iter().find(|round| round.was_asked());
    asked.is_some_and(|it| {
        !it.run.is_waiting() || !is_refused(player.runner, it.run.draw, &it.run.answers)
    })
}
