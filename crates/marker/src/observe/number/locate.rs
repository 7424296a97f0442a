//! Finds out whether a prompt has a secret behind it. The secret is the one first guess whose reply is
//! unlike both of its neighbours', and it moves with the draw.

use std::collections::BTreeSet;

use doorprize_runner::run::Purpose;
use doorprize_runner::transcript::Transcript;

use super::announced;
use super::player::{Game, Player};
use super::survey::{Survey, is_guessing};
use super::unwinnable::{self, Unwinnable, is_cheered};
use crate::observe::opening::{Opening, SEED};
use crate::thresholds::{
    FEWEST_REPEATS, LARGEST_SPECIAL_CASE, MOST_HALVINGS, MOST_STEPS_OF_A_HINT, SURVEYED_DRAWS,
};
use crate::words::hint::{Direction, direction};
use crate::words::prompt::offers;
use crate::words::{Meaning, Range};
use doorprize_runner::printed::numbers;

pub struct Located {
    pub opening: Opening,
    pub announced: Option<Range>,
    /// Each with its secret.
    pub surveys: Vec<(i64, Survey)>,
    /// The secret is what was typed in the opening.
    pub is_typed: bool,
    pub spells_zero: bool,
}

impl Located {
    pub fn varies(&self) -> bool {
        self.surveys.iter().any(|(secret, _)| *secret != self.surveys[0].0)
    }
}

pub enum Found {
    Secrets(Located),
    Unwinnable(Box<Unwinnable>),
    Uncontrolled(Transcript),
}

impl Found {
    /// Of two findings at different prompts, the higher is kept.
    pub fn rank(&self) -> u8 {
        match self {
            Self::Unwinnable(how) => (!matches!(**how, Unwinnable::Indifferent { .. })).into(),
            Self::Uncontrolled(_) => 2,
            Self::Secrets(_) => 3,
        }
    }

    /// Whether the search can stop. A secret that was typed may come from a range of one number.
    pub fn is_final(&self) -> bool {
        match self {
            Self::Secrets(located) => !located.is_typed,
            Self::Uncontrolled(_) => true,
            Self::Unwinnable(_) => false,
        }
    }
}

/// What is behind the prompt that the player's opening leads to.
pub fn at_prompt(player: &Player) -> Option<Found> {
    let greeting = player.play(0, Purpose::Probe, &[]);
    let announced = announced::ranges(&greeting, &player.opening, player.words)
        .first()
        .map(|it| it.readings[0]);
    // A larger number in a greeting is no end of a range, since halving would never reach it.
    let largest = 1 << MOST_HALVINGS;
    let announced = announced.filter(|it| it.low > -largest && it.high < largest);
    let first = Survey::take(player, 0, announced);
    // A prompt for a name says the same to every number, and does not ask for another.
    if first.is_flat()
        && first.games().all(|it| it.run.is_sound())
        && !unwinnable::is_worth_a_look(player, &first, announced)
    {
        return None;
    }
    let mut surveys = vec![first];
    surveys.extend((1..SURVEYED_DRAWS).map(|draw| Survey::take(player, draw, announced)));
    // A number that quits stands out on every draw, if only it is tried on each.
    let strays =
        Vec::from_iter(surveys.iter().flat_map(Survey::singles).filter(|guess| *guess <= 0));
    surveys.iter_mut().for_each(|survey| survey.ask(player, strays.iter().copied()));

    let secrets = secrets(player, &surveys);
    if is_a_key_of_the_menu(player, &greeting, &secrets) {
        return None;
    }
    let is_promising = secrets.iter().any(Option::is_some)
        || surveys.iter().any(|it| it.steps().len() > MOST_STEPS_OF_A_HINT);
    if let Some(run) = is_promising.then(|| unrepeatable(player, &surveys[0])).flatten() {
        return Some(Found::Uncontrolled(run));
    }
    if secrets.iter().all(Option::is_none) {
        if !player.spells_zero
            && surveys.iter().all(tells_a_distance)
            && let found @ Some(Found::Secrets(_)) =
                at_prompt(&Player { spells_zero: true, ..player.clone() })
        {
            return found;
        }
        return unwinnable::find(player, &surveys, announced)
            .map(|it| Found::Unwinnable(it.into()));
    }
    let surveys = Vec::from_iter(
        secrets.into_iter().zip(surveys).filter_map(|(secret, it)| Some((secret?, it))),
    );
    let is_typed = surveys.iter().all(|(secret, _)| {
        *secret == surveys[0].0
            && player.opening.0.iter().any(|it| it != SEED && *it == secret.to_string())
    });
    let (opening, spells_zero) = (player.opening.clone(), player.spells_zero);
    Some(Found::Secrets(Located { opening, announced, surveys, is_typed, spells_zero }))
}

/// Whether the reply to just one guess has a 0.
fn tells_a_distance(survey: &Survey) -> bool {
    let has_a_zero = |game: &&Game| numbers(&game.last().reply).iter().any(|it| it.value == 0);
    survey.games().filter(|game| game.last().guess != 0).filter(has_a_zero).count() == 1
}

/// The secret of each survey: the guess that stands out and moves, or else one that stands still.
fn secrets(player: &Player, surveys: &[Survey]) -> Vec<Option<i64>> {
    let stands_still = |survey: &Survey, guess: i64| {
        surveys
            .iter()
            .all(|it| it.singles().contains(&guess) && it.shape(guess) == survey.shape(guess))
    };
    let likeliest = |survey: &Survey| {
        let moving = survey.singles().into_iter().filter(|&guess| !stands_still(survey, guess));
        // A reply that two guesses get on another draw is hardly the win.
        moving.min_by_key(|&guess| {
            surveys.iter().any(|it| survey.shape(guess).is_some_and(|shape| it.is_shared(shape)))
        })
    };
    let moving = Vec::from_iter(surveys.iter().map(likeliest));
    if BTreeSet::from_iter(moving.iter().flatten()).len() > 1 {
        return moving;
    }
    let first = &surveys[0];
    let fixed = first
        .singles()
        .into_iter()
        .find(|&it| stands_still(first, it) && is_amid_hints(player, first, it));
    vec![fixed; surveys.len()]
}

/// A menu's choice also stands out from its neighbours, on every draw.
fn is_a_key_of_the_menu(player: &Player, greeting: &Game, secrets: &[Option<i64>]) -> bool {
    let offered = offers(greeting.last_screen(), player.words);
    let mut keys = offered.iter().filter_map(|it| it.answer.parse::<i64>().ok());
    keys.any(|key| secrets.iter().all(|it| *it == Some(key)))
}

/// A secret that never moves could be a menu's choice, but a menu says the same on both sides of it.
fn is_amid_hints(player: &Player, survey: &Survey, guess: i64) -> bool {
    let [Some(below), Some(above)] = [-1, 1].map(|side| survey.game(guess + side)) else {
        return false;
    };
    let is_worded_as_a_hint = |game: &Game| {
        direction(&game.last().reply, game.last().guess, player.words) != Direction::Unknown
    };
    // A number that crashes a prompt stands out too, so only hints on both sides make it the secret.
    if [Some(below), Some(above), survey.game(guess)].iter().flatten().any(|it| !it.run.is_sound())
    {
        return [below, above].into_iter().all(|it| it.run.is_sound() && is_worded_as_a_hint(it))
            && below.last().shape() != above.last().shape();
    }
    let shapes = [below, above].map(|game| game.last().shape());
    if shapes[0] == shapes[1] {
        let only_it_wins = survey.game(guess).is_some_and(|it| is_cheered(player, it))
            && !is_cheered(player, below);
        let asked = below.last_screen();
        return player.words.has(Meaning::Guessing, asked) && guess > LARGEST_SPECIAL_CASE
            || only_it_wins
                && (is_guessing(player, below) || player.words.has(Meaning::Number, asked));
    }
    let again = player.play(survey.draw, Purpose::Probe, &[guess + 1, guess - 1]);
    let repeats = again.turns.len() == 2 && again.last().shape() == shapes[0];
    match shapes.map(|shape| survey.is_shared(&shape)) {
        [false, false] => false,
        [true, true] if repeats && guess > LARGEST_SPECIAL_CASE => true,
        _ => is_worded_as_a_hint(below) && is_worded_as_a_hint(above),
    }
}

/// A run near a change of reply that comes out differently when it is played again.
fn unrepeatable(player: &Player, survey: &Survey) -> Option<Transcript> {
    let near_steps =
        survey.steps().into_iter().take(FEWEST_REPEATS).flat_map(|(low, high)| [low, high]);
    let runs = near_steps.filter_map(|guess| survey.game(guess)).map(|game| &game.run);
    let differs = |run: &&Transcript| {
        player.runner.answer_anew(run.draw, Purpose::Probe, &run.answers).replies != run.replies
    };
    runs.filter(|run| run.is_sound()).find(differs).cloned()
}
