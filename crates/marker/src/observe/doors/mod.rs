//! Experiments on any Monty Hall, in any words.
//!
//! Each draw is played with every pick, staying and switching. Staying wins for exactly one pick, so
//! the ending that is unlike the others shows the prize's door (`endings`). With that known, the
//! reveals show which door the host opens (`reveals`), and the answer that changes who wins is the one
//! that switches (`switching`).

mod columns;
mod direction;
mod endings;
mod game;
mod names;
mod player;
pub mod prizes;
mod question;
mod reveals;
mod search;
mod series;
mod switching;

use doorprize_runner::run::{Purpose, Runner};
use doorprize_runner::transcript::End;

pub use self::columns::{DoorColumn, Role, columns, pointers};
pub use self::direction::{Side, sounds_inverted, wins_are_confirmed};
pub use self::endings::{Ending, Endings};
use self::game::learn_endings;
pub use self::game::{Deal, DoorGame, Played, Series};
pub use self::names::Doors;
use self::player::Player;
pub use self::player::{Action, Answer, Round};
pub use self::question::Fit;
use self::question::only;
pub use self::reveals::Reveals;
use self::switching::{find_switch, play_all};
use super::bad_answer::{BadAnswer, Invalid, WORD};
use super::opening::Search;
use super::options::Options;
use super::unrecognised::Unrecognised;
use super::{choices, is_controlled};
use crate::thresholds::{
    FAR_OUTSIDE, FIRST_DRAWS, MOST_FULL_DRAWS, ROUNDS_WITH_MANY_DOORS, TIMES_EACH_PRIZE,
    USUAL_DOORS,
};
use crate::words::{Meaning, Vocabulary};

/// The assignment's own yes and no are compared with the usual answers on this many draws.
const DRAWS_FOR_A_WORD: usize = 2;

pub fn observe(
    runner: &dyn Runner,
    words: &Vocabulary,
    options: &Options,
) -> Result<DoorGame, Box<Unrecognised>> {
    let search = Search { runner, words, numbers: &["3", "1", "2"] };
    let start = runner.play(0, Purpose::Evidence, |run| options.opening.play(run, words)).1;
    let found = start.is_waiting().then(|| search::find(&search, options)).flatten();
    let Some(search::Found { player, question, action, .. }) = found else {
        return Err(Unrecognised::observe(&search, &options.opening, Meaning::Door).into());
    };
    let mut game = stay_on_many_draws(&player, action);
    find_switch(&player, &question, &mut game);
    direction::read_outcomes(&mut game.deals, &game.doors, words);
    if direction::stays_look_like_switches(&game, options.counts_prizes) {
        game.swap();
    }
    game.fit = question.fit(&game.stay, game.switch.as_deref(), words);
    game.is_controlled = replays_alike(runner, &game);
    if game.is_controlled && game.is_readable() {
        if game.prize_varies() {
            (game.samples, game.unread_samples) =
                prizes::sample(&player, &game, options.counts_prizes);
        }
        if options.plays_series {
            series::observe(&player, &mut game, options);
        }
        game.words_at_the_offer = options.yes_and_no.clone().map(|words| {
            words.map(|word| {
                let rounds =
                    play_all(&player, &game, &only(&word), Purpose::Probe, DRAWS_FOR_A_WORD)
                        .concat();
                (word, search::is_taken(&player, &rounds).then_some(rounds))
            })
        });
    }
    let usual = game.deals.iter().flat_map(|deal| &deal.stay).find(|it| it.run.is_sound());
    if let Some(round) = usual.filter(|it| it.was_asked() && game.is_readable()) {
        game.choices = choices::observe(runner, words, &round.run, round.pick_step);
    }
    let bad_answers = bad_answers(&player, &game, options);
    game.bad_answers.extend(bad_answers);
    Ok(game)
}

/// Replays the first draw, and one that differs from it.
fn replays_alike(runner: &dyn Runner, game: &DoorGame) -> bool {
    let first = &game.deals[0];
    let differs = |deal: &&Deal| {
        deal.stay.iter().zip(&first.stay).any(|(a, b)| a.run.replies != b.run.replies)
    };
    let unlike =
        game.deals.iter().find(|it| it.prize != first.prize).or(game.deals.iter().find(differs));
    let rounds =
        [first].into_iter().chain(unlike).flat_map(|deal| deal.stay.iter().take(USUAL_DOORS));
    is_controlled(runner, rounds.map(|round| &round.run), unlike.is_some())
}

fn bad_answers(player: &Player, game: &DoorGame, options: &Options) -> Vec<BadAnswer> {
    let rounds = game.deals.iter().flat_map(|deal| &deal.stay);
    let Some(round) = rounds.into_iter().find(|it| it.was_asked() && it.run.is_sound()) else {
        return Vec::new();
    };
    // A program may choose the prize after the pick, so only the question that follows is compared.
    let (up_to_the_offer, no_door) =
        (round.up_to_the_reveal(), (game.doors.count() as i64 + 1 + FAR_OUTSIDE).to_string());
    let plans = [
        (Invalid::Word, WORD, &up_to_the_offer, round.pick_step),
        (Invalid::OutOfRange, &*no_door, &up_to_the_offer, round.pick_step),
        (Invalid::WordAtTheOffer, WORD, &round.run, round.reveal_step),
    ];
    let wanted = plans.into_iter().filter(|(kind, ..)| options.tries(*kind));
    let mut found = Vec::from_iter(wanted.map(|(kind, bad, usual, step)| {
        let mut tried = BadAnswer::insert(player.runner, kind, bad, usual, step);
        let masked = |text: &str| crate::template::question(&game.doors.masked(text));
        let ends_alike =
            masked(tried.run.last()) == masked(usual.last()) && tried.run.end == usual.end;
        tried.recovered |= tried.run.step() == usual.step() + 1 && ends_alike;
        tried
    }));
    if options.tries(Invalid::WordBeforeTheGame) {
        found.extend(BadAnswer::before_the_game(player.runner, &round.run.cut(round.pick_step)));
    }
    found
}

fn stay_on_many_draws(player: &Player, stay: Action) -> DoorGame {
    let (count, mut deals) = (player.doors.count(), Vec::<Deal>::new());
    let mut endings = Endings::default();
    let is_enough = |prizes: &[Option<usize>]| match count {
        USUAL_DOORS => (0..count)
            .all(|door| prizes.iter().filter(|it| **it == Some(door)).count() >= TIMES_EACH_PRIZE),
        _ => prizes.len() * count >= ROUNDS_WITH_MANY_DOORS,
    };
    // Each hang takes its time, and a few draws show the rest.
    let hangs = |deals: &[Deal]| {
        deals.len() > FIRST_DRAWS as usize
            && deals.iter().flat_map(|it| &it.stay).any(|it| it.run.end == End::Abandoned)
    };
    while !is_enough(&endings.prizes) && !hangs(&deals) && (deals.len() as u32) < MOST_FULL_DRAWS {
        let from = deals.len() as u32;
        let draws = from..from + if from == 0 { FIRST_DRAWS } else { USUAL_DOORS as u32 };
        let plans = draws.flat_map(|draw| (0..count).map(move |pick| (draw, pick)));
        let rounds = player.runner.each(plans, |&(draw, pick)| {
            player.play(draw, Purpose::Evidence, pick, &stay, &|_| pick)
        });
        deals.extend(rounds.chunks(count).map(|stay| Deal {
            stay: stay.into(),
            switch: Vec::new(),
            prize: None,
        }));
        endings = learn_endings(&player.doors, deals.iter().map(|deal| &deal.stay[..]));
    }
    deals.iter_mut().zip(&endings.prizes).for_each(|(deal, prize)| deal.prize = *prize);
    let asked = deals.iter().flat_map(|deal| {
        deal.stay.iter().filter(|it| it.was_asked()).map(|round| (round, deal.prize))
    });
    DoorGame {
        reveals: Reveals::learn(&Vec::from_iter(asked), &player.doors, player.words),
        opening: player.opening.clone(),
        doors: player.doors.clone(),
        stay,
        switch: None,
        is_stated: false,
        is_swapped: false,
        fit: Fit::Unknown,
        reveals_are_of_switches: false,
        ignored_answer: None,
        refused_switch: None,
        choices: Vec::new(),
        deals,
        endings,
        switch_endings: Endings::default(),
        is_controlled: false,
        samples: Vec::new(),
        unread_samples: 0,
        another_game: None,
        series: Vec::new(),
        second_rounds: Vec::new(),
        words_at_the_offer: None,
        words_at_play_again: None,
        bad_answers: Vec::new(),
    }
}
