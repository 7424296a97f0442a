//! Experiments on any number-guessing game, in any words.
//!
//! With the draw fixed, a program is a function of its answers. Vary only the first guess, and the
//! reply is one text below the secret, another above it, and a third at it (`locate`). That gives a
//! `reading` of the replies. Once a draw's secret is known, each rule is one experiment (`level`).

pub mod announced;
mod level;
mod limit;
mod locate;
mod player;
mod reading;
mod series;
mod solver;
mod spread;
mod survey;
mod sweep;
mod trials;
mod unwinnable;

use doorprize_runner::run::{Purpose, Runner};
use doorprize_runner::transcript::Transcript;

pub use self::level::Level;
use self::locate::{Found, Located};
use self::player::Player;
pub use self::player::{Game, Turn};
pub use self::reading::{Event, due};
pub use self::series::Series;
pub use self::spread::Spread;
pub use self::trials::{LateWin, Misses, Solved};
pub use self::unwinnable::Unwinnable;
use super::choices;
use super::opening::{Opening, Search, USUAL_TOP};
use super::options::Options;
use super::unrecognised::Unrecognised;
use crate::thresholds::{MOST_LEVELS, MOST_OFFERS_TRIED, MOST_PROMPTS_AFTER_A_CHOICE};
use crate::words::{Meaning, Vocabulary};

/// The secrets that are typed where a program asks for one. The later ones suit smaller ranges.
const TYPED_SECRETS: [i64; 3] = [42, 5, 2];

/// A secret that is made as `rand() % high + low` is right from 1 to 100, and wrong between these.
const OTHER_ENDS: [i64; 2] = [5, 40];

pub enum Guessing {
    /// Its levels, or just one, and the levels of its menu that cannot be played.
    Levels(Vec<Level>, Vec<Unplayable>),
    Unwinnable(Box<Unwinnable>),
    /// The same answers on the same draw gave different replies.
    Uncontrolled(Transcript),
    Unrecognised(Box<Unrecognised>),
}

/// A choice of a menu that promises a level, and has no secret behind it.
pub enum Unplayable {
    Unwinnable(Box<Unwinnable>),
    Unrecognised(Box<Unrecognised>),
}

pub fn observe(runner: &dyn Runner, words: &Vocabulary, options: &Options) -> Guessing {
    let search = Search { runner, words, numbers: &[USUAL_TOP, "1", "2"] };
    let start = runner.play(0, Purpose::Evidence, |run| options.opening.play(run, words)).1;
    let first = match start.is_waiting().then(|| find(&search, &options.opening, None)).flatten() {
        Some(Found::Secrets(located)) => with_room_on_both_sides(&search, located),
        Some(Found::Unwinnable(how)) => return Guessing::Unwinnable(how),
        Some(Found::Uncontrolled(run)) => return Guessing::Uncontrolled(run),
        None => {
            return Guessing::Unrecognised(
                Unrecognised::observe(&search, &options.opening, Meaning::Guessing).into(),
            );
        }
    };
    let (located, unplayable) = all_levels(&search, first, &options.opening);
    let observe = |located| level::observe(runner, words, options, located);
    let mut levels = Vec::from_iter(located.into_iter().map(observe));
    levels.extend(with_other_ends(&search, &levels[0], &options.opening).map(observe));
    match levels.iter().find(|level| !level.is_controlled) {
        Some(level) => Guessing::Uncontrolled(level.solved[0].hit.run.clone()),
        None => Guessing::Levels(levels, unplayable),
    }
}

fn at(search: &Search, opening: &Opening) -> Option<Found> {
    let Search { runner, words, .. } = *search;
    let opening = opening.clone();
    locate::at_prompt(&Player { runner, words, opening, between: None, spells_zero: false })
}

/// A secret that the marker has typed in is best in the middle, where both hints can be seen.
/// If it does not follow what is typed, it is a fixed secret that happens to equal an answer.
fn with_room_on_both_sides(search: &Search, located: Located) -> Located {
    let typed = located.surveys[0].0.to_string();
    let place = located.opening.0.iter().rposition(|it| *it == typed).filter(|_| located.is_typed);
    let with = |secret: i64| {
        let mut opening = located.opening.clone();
        opening.0[place?] = secret.to_string();
        match at(search, &opening)? {
            Found::Secrets(other) if other.surveys[0].0 == secret || other.varies() => Some(other),
            _ => None,
        }
    };
    let moved = TYPED_SECRETS.into_iter().filter(|it| it.to_string() != typed).find_map(with);
    moved.unwrap_or(Located { is_typed: false, ..located })
}

/// The same game with another range, if the player types both of its ends.
fn with_other_ends(search: &Search, level: &Level, fixed: &Opening) -> Option<Located> {
    let Spread { typed, typed_at, .. } = &level.spread;
    let places = <[usize; 2]>::try_from(&typed_at[..]).ok().filter(|it| it[0] >= fixed.0.len())?;
    let mut opening = level.opening.clone();
    for (place, typed_end) in places.into_iter().zip(typed) {
        let is_the_top = typed.iter().any(|other| other < typed_end);
        opening.0[place] = OTHER_ENDS[usize::from(is_the_top)].to_string();
    }
    match at(search, &opening)? {
        Found::Secrets(located) if located.varies() => Some(located),
        _ => None,
    }
}

/// The first level, and those behind the other choices of each menu on the way to it.
fn all_levels(search: &Search, first: Located, fixed: &Opening) -> (Vec<Located>, Vec<Unplayable>) {
    let choices = search.other_choices(&first.opening);
    let (mut levels, mut unplayable) = (vec![first], Vec::new());
    for (choice, offer) in
        choices.iter().filter(|(it, _)| it.0.len() > fixed.0.len()).take(MOST_OFFERS_TRIED)
    {
        if levels.len() == MOST_LEVELS {
            break;
        }
        let rest = levels[0].opening.0.get(choice.0.len()..).unwrap_or_default();
        let likely = Opening([&choice.0, rest].concat());
        // Any other choice may be the rules, or another game altogether.
        let is_a_level = choices::level(offer, search.words).is_some();
        match find(search, choice, Some(&likely)) {
            Some(Found::Secrets(level))
                if is_a_level && !level.is_typed || level.varies() == levels[0].varies() =>
            {
                levels.push(level)
            }
            Some(Found::Unwinnable(how)) if is_a_level => {
                unplayable.push(Unplayable::Unwinnable(how))
            }
            None if is_a_level && search.reach(&likely).is_waiting() => {
                let program = Unrecognised::observe(search, &likely, Meaning::Guessing);
                unplayable.push(Unplayable::Unrecognised(program.into()));
            }
            _ => {}
        }
    }
    (levels, unplayable)
}

/// The first prompt after `start` with a secret behind it, or failing that the best other finding.
fn find(search: &Search, start: &Opening, likely: Option<&Opening>) -> Option<Found> {
    let (mut best, mut prompts) = (None::<Found>, 0);
    let mut look = |opening: &Opening, _: &Transcript| {
        let found = at(search, opening);
        let is_final = found.as_ref().is_some_and(Found::is_final);
        if is_final || found.as_ref().map(Found::rank) > best.as_ref().map(Found::rank) {
            best = found;
        }
        prompts += 1;
        is_final || likely.is_some() && prompts > MOST_PROMPTS_AFTER_A_CHOICE
    };
    let is_there = likely.is_some_and(|opening| {
        let run = search.reach(opening);
        run.is_waiting() && look(opening, &run)
    });
    if !is_there {
        search.run(start, &mut look);
    }
    best
}
