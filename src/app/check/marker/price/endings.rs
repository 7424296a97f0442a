//! Tells wins from losses by what a program does, since its words may mislead: with the same draw,
//! staying wins for exactly one pick, so the odd one of three endings is the win.

use std::collections::{BTreeMap, BTreeSet};

use super::doors::masked;
use super::prizes::PRIZES;
use super::talk::Round;

/// The words of an ending, without its door numbers, and sorted: a list or a drawing of the doors
/// changes its order with the pick.
pub fn shape(round: &Round) -> String {
    let text = masked(round.ending.as_deref().unwrap_or_default(), round.labels).0.to_lowercase();
    let mut words = Vec::from_iter(text.split_whitespace());
    words.sort_unstable();
    words.join(" ")
}

/// Whether nothing marks a win among three endings: not their words, order or door numbers.
pub fn are_alike(three: &[Round]) -> bool {
    let told = Vec::from_iter(
        three.iter().map(|round| masked(round.ending.as_deref().unwrap_or_default(), round.labels)),
    );
    let picks_named = |place: usize| {
        three
            .iter()
            .zip(&told)
            .filter(|(round, (_, doors))| doors.get(place) == Some(&round.plan.pick))
            .count()
    };
    told.iter().all(|(text, _)| *text == told[0].0)
        && (0..told[0].1.len()).all(|place| picks_named(place) != 1)
}

fn words(shape: &str) -> BTreeSet<&str> {
    shape.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect()
}

/// The one of three that differs from two that are alike.
pub fn odd_one(shapes: &[String]) -> Option<usize> {
    (0..3).find(|&at| {
        shapes[(at + 1) % 3] == shapes[(at + 2) % 3] && shapes[at] != shapes[(at + 1) % 3]
    })
}

#[derive(Clone, Copy, PartialEq)]
pub struct Reading {
    pub won: bool,
    /// Only a sure reading can fail a program.
    pub sure: bool,
}

/// The endings after staying, sorted.
#[derive(Default)]
pub struct Endings {
    pub wins: BTreeSet<String>,
    pub losses: BTreeSet<String>,
}

impl Endings {
    /// Learns from the three endings of each draw.
    pub fn learn(draws: &[Vec<String>]) -> Self {
        let mut endings = Self::default();
        // A second pass reads draws with two different sad messages by what the first has learnt.
        for _ in 0..2 {
            for shapes in draws {
                let Some(prize) = odd_one(shapes).or(endings.prize_door(shapes)) else { continue };
                for (door, shape) in shapes.iter().enumerate() {
                    if door == prize { &mut endings.wins } else { &mut endings.losses }
                        .insert(shape.clone());
                }
            }
        }
        endings
    }

    pub fn prize_door(&self, shapes: &[String]) -> Option<usize> {
        let lost = |door: usize| self.losses.contains(&shapes[door % 3]);
        odd_one(shapes).or((0..3).find(|&door| {
            !lost(door) && (self.wins.contains(&shapes[door]) || lost(door + 1) && lost(door + 2))
        }))
    }

    /// Reads an ending that may have words of its own, as after a switch.
    pub fn read(&self, shape: &str) -> Option<Reading> {
        if self.wins.contains(shape) != self.losses.contains(shape) {
            return Some(Reading { won: self.wins.contains(shape), sure: true });
        }
        let said = words(shape);
        let evidence = |own: &BTreeSet<String>, other: &BTreeSet<String>| {
            let shared: BTreeSet<_> = other.iter().flat_map(|shape| words(shape)).collect();
            let telling: Vec<_> = own.iter().map(|shape| &words(shape) - &shared).collect();
            let whole = telling.iter().any(|words| words.len() > 1 && words.is_subset(&said));
            (
                whole,
                telling.iter().map(|words| words.intersection(&said).count()).max().unwrap_or(0),
            )
        };
        let (win, loss) = (evidence(&self.wins, &self.losses), evidence(&self.losses, &self.wins));
        (win != loss)
            .then_some(Reading { won: win > loss, sure: win.0 != loss.0 && win.1.min(loss.1) == 0 })
    }
}

/// How many different things these rounds say, door numbers aside. A prize may be announced in any
/// part of the round, and may be told from another by a digit alone.
pub fn variety(rounds: &[&Round]) -> usize {
    let parts: [fn(&Round) -> &str; 3] = [
        |round| round.ending.as_deref().unwrap_or_default(),
        |round| &round.reveal,
        |round| &round.greeting,
    ];
    let count = |part: fn(&Round) -> &str| {
        let mut alike = BTreeMap::<_, Vec<_>>::new();
        for round in rounds {
            let (text, doors) = masked(part(round), round.labels);
            // Layout goes with the doors, as in a drawing of them.
            let mut words = Vec::from_iter(text.split_whitespace().map(String::from));
            words.sort();
            alike.entry(words).or_default().push((round.plan.pick, doors));
        }
        let differing = |group: &Vec<(usize, Vec<usize>)>| {
            let is_door = |at: usize| {
                [true, false]
                    .iter()
                    .any(|&same| group.iter().all(|(pick, doors)| (doors[at] == *pick) == same))
            };
            let free: Vec<_> = (0..group.iter().map(|(_, doors)| doors.len()).min().unwrap_or(0))
                .filter(|&at| !is_door(at))
                .collect();
            BTreeSet::from_iter(
                group.iter().map(|(_, doors)| Vec::from_iter(free.iter().map(|&at| doors[at]))),
            )
            .len()
        };
        alike.values().map(differing).sum::<usize>()
    };
    // Three prizes after three different cheers make nine endings, but no one sentence has nine forms.
    let discounted = |part| match count(part) {
        many if many > PRIZES => many.min(sentence_variety(rounds, part)),
        few => few,
    };
    match parts.map(discounted) {
        [1, reveals, greetings] => reveals.max(greetings),
        [endings, ..] => endings,
    }
}

/// The most forms that one sentence takes after the same pick, counting from the start or the end.
fn sentence_variety(rounds: &[&Round], part: fn(&Round) -> &str) -> usize {
    let mut forms = BTreeMap::<_, BTreeSet<_>>::new();
    for round in rounds {
        let sentences = Vec::from_iter(
            part(round).split(['.', '!', '?', '\n']).map(str::trim).filter(|text| !text.is_empty()),
        );
        for (at, sentence) in sentences.iter().enumerate() {
            for place in [at as isize, at as isize - sentences.len() as isize] {
                forms.entry((round.plan.pick, place)).or_default().insert(*sentence);
            }
        }
    }
    forms.values().map(BTreeSet::len).max().unwrap_or(0)
}
