//! Tells wins from losses by what a program does, since its words may mislead. On one draw, staying
//! wins for exactly one pick and switching loses for that same pick. So among the endings of one way
//! of answering, the odd one marks the prize's door.

use std::collections::{BTreeMap, BTreeSet};

use doorprize_runner::printed::words;

use super::names::Doors;
use super::player::Round;
use crate::template::Template;
use crate::thresholds::{WEIGHT_OF_A_LOSING_WORD, is_clearly_most, is_most, is_nearly_all};

type Set = BTreeSet<String>;

/// An ending, as far as it can tell an outcome.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Ending {
    /// Its words in any order, without the doors.
    pub shape: Template,
    /// Each word, with the number of its occurrence.
    words: Set,
    /// What the order tells: the places where it names the pick, and each word with the next.
    order: Set,
}

impl Ending {
    pub fn of(round: &Round, doors: &Doors) -> Self {
        let masked = doors.masked(&round.ending).to_lowercase();

        let numbered = |all: Vec<String>| {
            let mut counts = BTreeMap::<String, usize>::new();
            let number = |word: String| {
                format!(
                    "{word} {}",
                    counts.entry(word.clone()).and_modify(|it| *it += 1).or_default()
                )
            };
            all.into_iter().map(number).collect()
        };
        let mut letters = words(&masked);
        letters.retain(|word| !word.contains(|c: char| c.is_ascii_digit()));
        let context = |at: usize| {
            let line = round.ending[..at].rsplit('\n').next().unwrap_or_default();
            let rest = round.ending[at..].lines().next().unwrap_or_default();
            format!("{}={}", doors.masked(line), doors.masked(rest))
        };
        let picks =
            doors.mentions(&round.ending).into_iter().filter(|(_, door)| *door == Some(round.pick));
        let pairs = letters.windows(2).map(|pair| pair.join(" "));
        let order = numbered(picks.map(|(at, _)| context(at.start)).chain(pairs).collect());
        Self { shape: Template::in_any_order(&masked), words: numbered(letters), order }
    }

    /// Whether they say the same in the same order, whichever doors they name.
    pub fn is_worded_like(&self, other: &Self) -> bool {
        let pairs = |ending: &'_ Self| {
            Vec::from_iter(ending.order.iter().filter(|it| !it.contains('=')).cloned())
        };
        self.shape == other.shape && pairs(self) == pairs(other)
    }

    fn has(&self, sign: &str) -> bool {
        self.words.contains(sign) || self.order.contains(sign)
    }
}

/// What has been learnt of the endings of one way of answering.
#[derive(Default)]
pub struct Endings {
    /// The shapes when the pick was the prize, and when it was not.
    pub odd: BTreeSet<Template>,
    pub usual: BTreeSet<Template>,
    /// Words that are there just when the pick was the prize (`true`), or just when it was not.
    signs: Vec<(String, bool)>,
    /// Only the order of an ending's words and doors tells its outcome.
    pub is_by_order: bool,
    /// For each draw.
    pub prizes: Vec<Option<usize>>,
}

/// The one that differs from the others, which are alike.
fn odd_one<T: PartialEq>(all: &[T]) -> Option<usize> {
    let usual =
        all.iter().find(|it| all.iter().filter(|other| other == it).count() == all.len() - 1)?;
    all.iter().position(|it| it != usual)
}

impl Endings {
    /// Takes the endings of each pick, for each draw.
    pub fn learn(draws: &[Vec<Ending>]) -> Self {
        let by_words = Self::by_signs(draws, |ending| &ending.words);
        let is_convincing = |it: &Self| {
            it.prizes.iter().flatten().any(|door| Some(*door) != it.prizes[0])
                && it.prizes.iter().all(Option::is_some)
        };
        let by_shapes = || Self::by_shapes(draws);
        let by_order = || {
            Self::by_signs(draws, |ending| &ending.order).map(|it| Self { is_by_order: true, ..it })
        };
        match by_words {
            Some(endings) if is_convincing(&endings) => endings,
            _ => {
                let endings = by_shapes();
                let is_blank = endings.prizes.iter().all(Option::is_none);
                by_words
                    .filter(|_| is_blank)
                    .or_else(|| by_order().filter(|it| is_blank && is_convincing(it)))
                    .unwrap_or(endings)
            }
        }
    }

    /// By the words that single out one pick in every draw. A goat and a donkey each do so too, but
    /// more words agree on the prize, and a word of the losses counts double.
    fn by_signs(draws: &[Vec<Ending>], part: fn(&Ending) -> &Set) -> Option<Self> {
        let mut by_prizes = BTreeMap::<Vec<usize>, Vec<(String, bool)>>::new();
        for sign in BTreeSet::from_iter(draws.first()?.iter().flat_map(part)) {
            let singled = |draw: &Vec<Ending>| {
                let has = Vec::from_iter(draw.iter().map(|ending| ending.has(sign)));
                odd_one(&has).map(|door| (door, has[door]))
            };
            let Some(singled) = Option::<Vec<_>>::from_iter(draws.iter().map(singled)) else {
                continue;
            };
            if singled.iter().all(|(_, is_there)| *is_there == singled[0].1) {
                let prizes = singled.iter().map(|(door, _)| *door).collect();
                by_prizes.entry(prizes).or_default().push((sign.clone(), singled[0].1));
            }
        }
        let weight = |(prizes, signs): &(Vec<usize>, Vec<(String, bool)>)| {
            (
                prizes.iter().any(|door| *door != prizes[0]),
                signs
                    .iter()
                    .map(|(_, is_there)| if *is_there { 1 } else { WEIGHT_OF_A_LOSING_WORD })
                    .sum::<usize>(),
            )
        };
        let (prizes, signs) = by_prizes.into_iter().max_by_key(weight)?;
        let mut endings =
            Self { signs, prizes: prizes.into_iter().map(Some).collect(), ..Self::default() };
        endings.sort_shapes(draws);
        Some(endings)
    }

    fn by_shapes(draws: &[Vec<Ending>]) -> Self {
        let shapes =
            |draw: &Vec<Ending>| Vec::from_iter(draw.iter().map(|ending| ending.shape.clone()));
        let mut endings = Self {
            prizes: draws.iter().map(|draw| odd_one(&shapes(draw))).collect(),
            ..Self::default()
        };
        // A second pass reads draws with two different sad messages by what the first has learnt.
        for _ in 0..2 {
            endings.sort_shapes(draws);
            let known = draws
                .iter()
                .zip(&endings.prizes)
                .map(|(draw, prize)| prize.or(endings.prize_door(draw)));
            endings.prizes = known.collect();
        }
        endings.sort_shapes(draws);
        endings
    }

    fn sort_shapes(&mut self, draws: &[Vec<Ending>]) {
        for (draw, prize) in draws.iter().zip(&self.prizes).filter(|(_, prize)| prize.is_some()) {
            for (door, ending) in draw.iter().enumerate() {
                if Some(door) == *prize { &mut self.odd } else { &mut self.usual }
                    .insert(ending.shape.clone());
            }
        }
    }

    /// Whether the pick was the prize, by an ending's whole text alone.
    pub fn read_shape(&self, ending: &Ending) -> Option<bool> {
        let is_odd = self.odd.contains(&ending.shape);
        (is_odd != self.usual.contains(&ending.shape) && !self.is_by_order).then_some(is_odd)
    }

    /// Whether the pick was the prize.
    pub fn read(&self, ending: &Ending) -> Option<bool> {
        let votes =
            self.signs.iter().filter(|(sign, is_there)| ending.has(sign) == *is_there).count();
        let is_clear = is_nearly_all(votes.max(self.signs.len() - votes), self.signs.len());
        self.read_shape(ending).or(is_clear.then_some(is_most(votes, self.signs.len())))
    }

    /// From the endings of all picks on a draw.
    pub fn prize_door(&self, draw: &[Ending]) -> Option<usize> {
        let read = Vec::from_iter(draw.iter().map(|ending| self.read(ending)));
        let mut open = (0..draw.len()).filter(|&door| read[door] != Some(false));
        let only = open.next().filter(|_| open.next().is_none());
        only.or(odd_one(&Vec::from_iter(read.iter().map(|it| *it == Some(true))))
            .filter(|&door| read[door] == Some(true)))
    }

    /// Whether another way of answering wins and loses for the same picks as this one. It takes each
    /// ending with whether its pick was the prize.
    pub fn has_the_same_winners(&self, others: &[(Ending, bool)]) -> bool {
        let by_shape = Vec::from_iter(
            others.iter().filter_map(|(ending, is_odd)| Some(self.read_shape(ending)? == *is_odd)),
        );
        if is_most(by_shape.len(), others.len()) {
            return by_shape.iter().all(|&agrees| agrees);
        }
        let holds = |(sign, is_there): &(String, bool), alike: bool| {
            others
                .iter()
                .all(|(ending, is_odd)| (ending.has(sign) == *is_there) == (*is_odd == alike))
        };
        let [same, opposite] =
            [true, false].map(|alike| self.signs.iter().filter(|sign| holds(sign, alike)).count());
        !self.is_by_order && opposite == 0 && is_clearly_most(same, self.signs.len())
    }
}
