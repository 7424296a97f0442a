//! Where the prize is over many draws, and what it is.

use std::collections::{BTreeMap, BTreeSet};

use doorprize_runner::printed::sentences;
use doorprize_runner::run::Purpose;

use super::endings::Ending;
use super::game::{DoorGame, Sample};
use super::names::Doors;
use super::player::{Player, Round};
use crate::observe::statistics::is_even;
use crate::template::Template;
use crate::thresholds::{
    FIRST_SAMPLED_DRAW, MOST_DOORS_COUNTED_SINGLY, MOST_PRIZES_SAMPLED, WINS_TO_SEE_ALL,
    is_nearly_all,
};

/// `price` asks for this many different prizes.
pub const PRIZES: usize = 5;
/// The counts are looked at after each batch of draws.
const BATCH: u32 = 12;
/// With more doors, they are counted in this many groups.
const GROUPS: usize = 3;

/// How often each door had the prize. Many doors are counted in groups of one size, from both ends,
/// and those left over in the middle not at all.
pub fn counts(samples: &[Sample], doors: usize) -> Vec<usize> {
    let (groups, size) =
        if doors <= MOST_DOORS_COUNTED_SINGLY { (doors, 1) } else { (GROUPS, doors / GROUPS) };
    let start = |group: usize| if group + 1 == groups { doors - size } else { group * size };
    let count = |group| {
        samples.iter().filter(|it| (start(group)..start(group) + size).contains(&it.door)).count()
    };
    (0..groups).map(count).collect()
}

pub fn wins(samples: &[Sample]) -> Vec<&Round> {
    samples.iter().filter(|it| it.round.pick == it.door).map(|it| &it.round).collect()
}

/// Samples draws until the counts decide, and all prizes have come up if they are wanted. Returns how
/// many draws could not be read.
pub fn sample(player: &Player, game: &DoorGame, wants_prizes: bool) -> (Vec<Sample>, usize) {
    let known = game.deals.iter().filter_map(|draw| {
        Some(Sample { door: draw.prize?, round: draw.stay[draw.prize?].clone() })
    });
    let (mut samples, mut unread, mut next) = (Vec::from_iter(known), 0, FIRST_SAMPLED_DRAW);
    let doors = player.doors.count();
    // With many doors, each draw takes many rounds.
    let most_draws =
        MOST_PRIZES_SAMPLED * MOST_DOORS_COUNTED_SINGLY / doors.max(MOST_DOORS_COUNTED_SINGLY);
    loop {
        let lacks_prizes = wants_prizes
            && samples.len() < WINS_TO_SEE_ALL
            && variety(&wins(&samples), &player.doors) < PRIZES;
        let is_open = is_even(&counts(&samples, doors)).is_none() && samples.len() < most_draws;
        if !(lacks_prizes || is_open)
            || !is_nearly_all(samples.len(), samples.len() + unread)
            || player.runner.is_spent()
        {
            return (samples, unread);
        }
        let found =
            player.runner.each(next..next + BATCH, |&draw| find(player, game, draw, lacks_prizes));
        unread += found.iter().filter(|it| it.is_none()).count();
        samples.extend(found.into_iter().flatten());
        next += BATCH;
    }
}

/// Stays with one door after another until that wins. The last need not be tried, but for its prize.
fn find(player: &Player, game: &DoorGame, draw: u32, wants_the_win: bool) -> Option<Sample> {
    let (mut rounds, mut said, last) = (Vec::<Round>::new(), Vec::new(), player.doors.count() - 1);
    for pick in 0..=last {
        let all_lost = said.iter().all(|it| game.endings.read(it) == Some(false));
        if pick == last && all_lost && !wants_the_win {
            return Some(Sample { door: last, round: rounds.pop()? });
        }
        let round = player.play(draw, Purpose::Evidence, pick, &game.stay, &|_| pick);
        said.push(Ending::of(&round, &player.doors));
        if !round.run.is_sound() {
            return None;
        }
        if game.endings.read(&said[pick]) == Some(true) {
            return Some(Sample { door: pick, round });
        }
        // A host who never opens the prize leaves it one place after a loss.
        let closed = game.reveals.closed(&round.reveal, pick, &player.doors);
        if let [door] = closed[..]
            && game.reveals.suspect.is_none()
            && game.endings.read(&said[pick]) == Some(false)
            && !wants_the_win
        {
            return Some(Sample { door, round });
        }
        rounds.push(round);
    }
    // This one won a prize that had not come up before.
    let door = game.endings.prize_door(&said)?;
    Some(Sample { door, round: rounds.swap_remove(door) })
}

/// How many different things these rounds say, door numbers aside. A prize may be announced in any
/// part of the round, and may be told from another by a digit alone.
pub fn variety(rounds: &[&Round], doors: &Doors) -> usize {
    let parts: [fn(&Round) -> &str; 3] = [|it| &it.ending, |it| &it.reveal, |it| &it.greeting];
    // Three prizes after three different cheers make nine endings, but no one sentence has nine forms.
    let count = |part| match texts(rounds, doors, part) {
        many if many >= PRIZES => many.min(sentence_variety(rounds, doors, part)),
        few => few,
    };
    match count(parts[0]) {
        1 => count(parts[1]).max(count(parts[2])),
        endings => endings,
    }
}

fn texts(rounds: &[&Round], doors: &Doors, part: fn(&Round) -> &str) -> usize {
    let mut alike = BTreeMap::<_, Vec<_>>::new();
    for round in rounds {
        // Layout goes with the doors, as in a drawing of them.
        let words = Template::in_any_order(&doors.masked(part(round)));
        let named = Vec::from_iter(doors.mentions(part(round)).into_iter().map(|(_, door)| door));
        alike.entry(words).or_default().push((Some(round.pick), named));
    }
    let differing = |group: &Vec<(Option<usize>, Vec<Option<usize>>)>| {
        let is_door = |at: usize| {
            [true, false]
                .iter()
                .any(|&same| group.iter().all(|(pick, named)| (named[at] == *pick) == same))
        };
        let places = group.iter().map(|(_, named)| named.len()).min().unwrap_or(0);
        let free = Vec::from_iter((0..places).filter(|&at| !is_door(at)));
        BTreeSet::from_iter(
            group.iter().map(|(_, named)| Vec::from_iter(free.iter().map(|&at| named[at]))),
        )
        .len()
    };
    alike.values().map(differing).sum()
}

/// The most forms that one sentence takes after the same pick, counting from the start or the end.
fn sentence_variety(rounds: &[&Round], doors: &Doors, part: fn(&Round) -> &str) -> usize {
    let mut forms = BTreeMap::<_, BTreeSet<_>>::new();
    for round in rounds {
        let sentences =
            Vec::from_iter(sentences(part(round)).map(str::trim).filter(|it| it.len() > 1));
        for (at, sentence) in sentences.iter().enumerate() {
            for place in [at as isize, at as isize - sentences.len() as isize] {
                // A sentence that names no door is the same after any pick.
                let pick = (!doors.mentions(sentence).is_empty()).then_some(round.pick);
                forms.entry((pick, place)).or_default().insert(*sentence);
                forms.entry((Some(round.pick), place)).or_default().insert(*sentence);
            }
        }
    }
    forms.values().map(BTreeSet::len).max().unwrap_or(0)
}
