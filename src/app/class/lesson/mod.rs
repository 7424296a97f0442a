//! A lesson as it stands now. It knows nothing of HTTP or SQL.

pub mod game;
pub mod pool;
pub mod setup;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Instant;

pub use game::{Game, Move};
pub use pool::{Pool, Tally};
pub use setup::Setup;

use super::limits::Pace;
use super::secret::Secret;

pub struct Lesson {
    pub id: u32,
    pub board_key: Secret,
    pub controls: Controls,
    /// In order of arrival.
    pub players: BTreeMap<u32, Player>,
    /// The fingerprints of those whom the teacher sent out.
    pub removed: HashSet<String>,
    /// In the order in which they began.
    pub pools: Vec<(Setup, Pool)>,
    /// The place of the last game to finish.
    pub last_finish: u32,
    pub loaded: Instant,
    /// Why the last change could not be saved.
    pub trouble: Option<String>,
    by_fingerprint: HashMap<String, u32>,
    names: HashSet<String>,
    votes: HashMap<(Setup, Poll), HashMap<u32, Vote>>,
}

/// What the teacher sets.
#[derive(Clone, Default, PartialEq)]
pub struct Controls {
    pub step: Step,
    pub setup: Setup,
    pub closed: bool,
    /// Whether the board shows the results during Play, ahead of Pool.
    pub early_results: bool,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Step {
    #[default]
    Join,
    Predict,
    Play,
    Pool,
    Explain,
}

pub struct Player {
    pub id: u32,
    pub name: String,
    pub pace: Pace,
    records: Vec<(Setup, Record)>,
}

/// A player's games under one setup.
pub struct Record {
    /// The latest game's, counted from 1.
    pub number: u32,
    pub game: Game,
    pub tally: Tally,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Poll {
    Before,
    After,
}

/// Indexes into [`Setup::answers`] and [`CONFIDENCES`].
#[derive(Clone, Copy)]
pub struct Vote {
    pub answer: usize,
    pub confidence: usize,
}

/// What the file calls each, and what students read.
pub const CONFIDENCES: [(&str, &str); 3] =
    [("guessing", "Just guessing"), ("fairly", "Fairly sure"), ("certain", "Certain")];

impl Step {
    pub const ALL: [Self; 5] = [Self::Join, Self::Predict, Self::Play, Self::Pool, Self::Explain];

    pub fn name(self) -> &'static str {
        ["join", "predict", "play", "pool", "explain"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.name() == name)
    }

    pub fn has_games(self) -> bool {
        matches!(self, Self::Play | Self::Pool)
    }
}

impl Poll {
    pub fn name(self) -> &'static str {
        ["before", "after"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        [Self::Before, Self::After].into_iter().find(|poll| poll.name() == name)
    }
}

impl Vote {
    pub fn named(setup: &Setup, answer: &str, confidence: &str) -> Option<Self> {
        Some(Self {
            answer: setup.answers().iter().position(|&(name, _)| name == answer)?,
            confidence: CONFIDENCES.iter().position(|&(name, _)| name == confidence)?,
        })
    }
}

impl Player {
    pub fn record(&self, setup: &Setup) -> Option<&Record> {
        self.records.iter().find(|(other, _)| other == setup).map(|(_, record)| record)
    }
}

impl Lesson {
    pub fn new(id: u32, board_key: Secret, controls: Controls) -> Self {
        Self {
            id,
            board_key,
            controls,
            players: BTreeMap::new(),
            removed: HashSet::new(),
            pools: Vec::new(),
            last_finish: 0,
            loaded: Instant::now(),
            trouble: None,
            by_fingerprint: HashMap::new(),
            names: HashSet::new(),
            votes: HashMap::new(),
        }
    }

    pub fn player(&self, fingerprint: &str) -> Option<&Player> {
        self.players.get(self.by_fingerprint.get(fingerprint)?)
    }

    pub fn player_mut(&mut self, fingerprint: &str) -> Option<&mut Player> {
        self.players.get_mut(self.by_fingerprint.get(fingerprint)?)
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.names.contains(name)
    }

    pub fn admit(&mut self, id: u32, fingerprint: String, name: String) {
        self.by_fingerprint.insert(fingerprint, id);
        self.names.insert(name.clone());
        self.players.insert(id, Player { id, name, pace: Pace::default(), records: Vec::new() });
    }

    /// Makes this the player's latest game, and counts it if it is finished.
    pub fn keep(&mut self, player: u32, setup: &Setup, number: u32, game: Game) {
        let Some(player) = self.players.get_mut(&player) else { return };
        let mut tally = player.record(setup).map(|record| record.tally).unwrap_or_default();
        if game.is_finished() {
            tally.add(&game);
            let at = self.pools.iter().position(|(other, _)| other == setup).unwrap_or_else(|| {
                self.pools.push((setup.clone(), Pool::default()));
                self.pools.len() - 1
            });
            self.pools[at].1.add(number, &game);
        }
        player.records.retain(|(other, _)| other != setup);
        player.records.push((setup.clone(), Record { number, game, tally }));
    }

    /// The games under the present settings, if there are any.
    pub fn pool(&self) -> Option<&Pool> {
        self.pools.iter().find(|(setup, _)| *setup == self.controls.setup).map(|(_, pool)| pool)
    }

    /// The poll that is open, and the game that it asks about. The second poll repeats the first,
    /// even if the class has moved on to another game since.
    pub fn open_poll(&self) -> Option<(&Setup, Poll)> {
        let present = &self.controls.setup;
        match self.controls.step {
            Step::Predict => Some((present, Poll::Before)),
            Step::Explain => {
                let predicted = self.votes.iter().filter(|((_, poll), _)| *poll == Poll::Before);
                let asked = predicted.max_by_key(|((setup, _), votes)| {
                    (setup == present, votes.len(), setup.to_string())
                });
                Some((asked.map_or(present, |((setup, _), _)| setup), Poll::After))
            }
            _ => None,
        }
    }

    pub fn cast(&mut self, player: u32, setup: &Setup, poll: Poll, vote: Vote) {
        self.votes.entry((setup.clone(), poll)).or_default().insert(player, vote);
    }

    pub fn vote_of(&self, player: u32, setup: &Setup, poll: Poll) -> Option<Vote> {
        self.votes.get(&(setup.clone(), poll))?.get(&player).copied()
    }

    pub fn votes(&self, setup: &Setup, poll: Poll) -> impl Iterator<Item = &Vote> {
        self.votes.get(&(setup.clone(), poll)).into_iter().flat_map(HashMap::values)
    }
}
