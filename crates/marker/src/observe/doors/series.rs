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
use crate::thresholds::USUAL_DOORS;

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

fn play(
    player: &Player,
    game: &DoorGame,
    run: &mut dyn Conversation,
    again: Option<&Opening>,
    length: usize,
) -> Series {
    let (mut rounds, draw) = (Vec::new(), run.transcript().draw as usize);
    let mut is_whole = true;
    for at in 0..length {
        if let Some(again) = again.filter(|_| at > 0) {
            again.play(run, player.words);
        }
        if !run.transcript().is_waiting() {
            break;
        }
        // The picks and the switches follow patterns of different lengths, so that all pairs come up.
        let pick = (at + draw) % USUAL_DOORS;
        let switch = game
            .switch
            .as_ref()
            .filter(|_| (at * at / 2 + draw).is_multiple_of(2) && game.doors.are_three());
        let other = |reveal: &str| {
            game.reveals.closed(reveal, pick, &game.doors).first().copied().unwrap_or(pick)
        };
        let round = player.play_on(run, pick, switch.unwrap_or(&game.stay), &other);
        let endings = if switch.is_some() { &game.switch_endings } else { &game.endings };
        let read =
            endings.read(&Ending::of(&round, &game.doors)).filter(|_| is_a_reveal(game, &round));
        let Some(picked_prize) = read else {
            is_whole = false;
            break;
        };
        rounds.push(Played { round, switched: switch.is_some(), picked_prize });
    }
    let from = run.transcript().step() + 1;
    if is_whole && again.is_none_or(|again| !again.0.is_empty()) {
        run.say(&way_to_stop(run.transcript().last(), player.words));
        skip_pauses(run, player.words);
    }
    Series { rounds, is_whole, farewell: run.transcript().since(from), run: Transcript::default() }
}
