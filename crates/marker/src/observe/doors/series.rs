//! Several rounds in one run, for the tally.

use doorprize_runner::run::{Conversation, Purpose};
use doorprize_runner::transcript::Transcript;

use super::endings::Ending;
use super::game::{DoorGame, Played, Series};
use super::player::{Player, Round};
use crate::observe::again::{Finished, YesAndNo, way_to_stop};
use crate::observe::bad_answer::{BadAnswer, Invalid};
use crate::observe::opening::Opening;
use crate::observe::options::Options;
use crate::observe::skip_pauses;
use crate::template::question;
use crate::thresholds::{DRAWS_TO_SEE_A_CHANGE, MENU_LINES, USUAL_DOORS};
use crate::words::prompt::{Offer, offers, tail};
use crate::words::{Meaning, Vocabulary};

/// The lengths of the runs. Unlike lengths tell a count of games from a constant.
const LENGTHS: [usize; 6] = [7, 4, 6, 5, 8, 3];

/// Finds out how another round starts, and plays some runs of several.
pub fn observe(player: &Player, game: &mut DoorGame, options: &Options) {
    let rounds = game.deals.iter().flat_map(|deal| &deal.stay);
    let Some(first) = rounds.into_iter().find(|it| it.was_asked() && it.run.is_sound()) else {
        return;
    };
    let starts_a_game = |answers: &Opening| {
        let (round, run) = player.runner.play_or_recall(first.run.draw, Purpose::Probe, |run| {
            first.run.answers.iter().for_each(|answer| run.say(answer));
            answers.play(run, player.words);
            player.play_on(run, 0, &[], &|_| 0)
        });
        is_a_reveal(game, &Round { run, ..round })
    };
    let Player { runner, words, opening, .. } = player;
    let finished = Finished {
        runner: *runner,
        words,
        run: &first.run,
        ending: &first.ending,
        opening,
        starts_a_game: &starts_a_game,
    };
    let another_game = finished.another_game(options.yes());
    let again = another_game.answers();
    let yes = again.and_then(|answers| answers.0.first());
    let words_taken = options
        .yes_and_no
        .as_ref()
        .filter(|_| yes.is_some())
        .map(|it| YesAndNo::observe(&finished, it));
    let bad_answer = yes.filter(|_| options.tries(Invalid::WordAtPlayAgain));
    let bad_answer = bad_answer
        .map(|yes| BadAnswer::at_play_again(*runner, &finished.then(&[yes]), first.run.step()));
    let series = runner.each((0..).zip(LENGTHS), |&(draw, length)| {
        let (series, run) = runner.play(draw, Purpose::Probe, |run| {
            opening.play(run, words);
            play(player, game, run, again, if again.is_some() { length } else { 1 })
        });
        Series { run, ..series }
    });
    game.second_rounds = again.map_or(Vec::new(), |again| second_rounds(player, game, again));
    (game.another_game, game.series, game.words_at_play_again) =
        (Some(another_game), series, words_taken);
    game.bad_answers.extend(bad_answer);
}

fn is_a_reveal(game: &DoorGame, round: &Round) -> bool {
    let known = game.deals.iter().flat_map(|draw| &draw.stay);
    round.was_asked()
        && known.into_iter().any(|it| {
            question(&it.reveal) == question(&round.reveal)
                && it.reveal.lines().count().abs_diff(round.reveal.lines().count()) <= 1
        })
}

/// Plays the round that a run has come to. `None` if its outcome cannot be read.
fn play_round(
    player: &Player,
    game: &DoorGame,
    run: &mut dyn Conversation,
    pick: usize,
    switches: bool,
) -> Option<Played> {
    let switch = game.switch.as_ref().filter(|_| switches && game.doors.are_three());
    let other = |reveal: &str| {
        game.reveals.closed(reveal, pick, &game.doors).first().copied().unwrap_or(pick)
    };
    let round = player.play_on(run, pick, switch.unwrap_or(&game.stay), &other);
    let endings = if switch.is_some() { &game.switch_endings } else { &game.endings };
    let picked_prize =
        endings.read(&Ending::of(&round, &game.doors)).filter(|_| is_a_reveal(game, &round))?;
    Some(Played { round, switched: switch.is_some(), picked_prize })
}

/// On each draw, every pick of the second round with a stay, after one and the same first round. That
/// one is a switch, since a switch leaves most behind.
fn second_rounds(player: &Player, game: &DoorGame, again: &Opening) -> Vec<Vec<Played>> {
    let second_round = |draw: u32, pick| {
        let play = player.runner.play_or_recall(draw, Purpose::Probe, |run| {
            player.opening.play(run, player.words);
            play_round(player, game, run, draw as usize % USUAL_DOORS, true)?;
            again.play(run, player.words);
            play_round(player, game, run, pick, false)
        });
        play.0
    };
    let draws = (0..DRAWS_TO_SEE_A_CHANGE).filter(|_| game.doors.are_three());
    let all_picks = |&draw: &u32| {
        Option::<Vec<_>>::from_iter((0..USUAL_DOORS).map(|pick| second_round(draw, pick)))
    };
    player.runner.each(draws, all_picks).into_iter().flatten().collect()
}

/// Chooses the line of a menu that shows the tally, or the one that resets it. Returns whether there is one.
fn choose_the_tally(run: &mut dyn Conversation, words: &Vocabulary, resets: bool) -> bool {
    let offered = offers(&tail(run.transcript().last(), MENU_LINES), words);
    let is_wanted = |it: &&Offer| {
        it.answer.len() == 1
            && words.has(Meaning::Statistics, &it.label)
            && words.has(Meaning::Reset, &it.label) == resets
            && !words.has_any(&[Meaning::Simulate, Meaning::Leave], &it.label)
    };
    let Some(offer) = offered.iter().find(is_wanted) else { return false };
    run.say(&offer.answer);
    skip_pauses(run, words);
    true
}

fn play(
    player: &Player,
    game: &DoorGame,
    run: &mut dyn Conversation,
    again: Option<&Opening>,
    length: usize,
) -> Series {
    let (mut rounds, draw) = (Vec::new(), run.transcript().draw as usize);
    let (mut is_whole, mut was_reset) = (true, false);
    for at in 0..length {
        // Every other run starts its tally anew halfway, if it can.
        if at == length / 2 && at > 0 && draw % 2 == 1 && choose_the_tally(run, player.words, true)
        {
            (rounds, was_reset) = (Vec::new(), true);
        }
        if let Some(again) = again.filter(|_| at > 0) {
            again.play(run, player.words);
        }
        if !run.transcript().is_waiting() {
            break;
        }
        // The picks and the switches follow patterns of different lengths, so that all pairs come up.
        let (pick, switches) = ((at + draw) % USUAL_DOORS, (at * at / 2 + draw).is_multiple_of(2));
        let Some(played) = play_round(player, game, run, pick, switches) else {
            is_whole = false;
            break;
        };
        rounds.push(played);
    }
    let from = run.transcript().step() + 1;
    if is_whole && again.is_none_or(|again| !again.0.is_empty()) {
        choose_the_tally(run, player.words, false);
        run.say(&way_to_stop(run.transcript().last(), player.words));
        skip_pauses(run, player.words);
    }
    Series {
        rounds,
        is_whole,
        was_reset,
        farewell: run.transcript().since(from),
        run: Transcript::default(),
    }
}
