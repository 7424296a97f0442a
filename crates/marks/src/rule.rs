//! The rules by which a program is marked, one row each. Their names are stable: rubrics and
//! scripts use them. Built-in assignments, default points and columns all follow from this table.

use std::collections::BTreeSet;
use std::sync::Mutex;

use doorprize_text::wording;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use self::{Basis::*, Game::*};

/// A way of playing and reading a program. Every assignment is of one of these.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Game {
    Monty,
    Price,
    Guess,
    AnyMonty,
    AnyGuess,
}

impl Game {
    pub const ALL: [Self; 5] = [Monty, Price, Guess, AnyMonty, AnyGuess];

    pub fn name(self) -> &'static str {
        match self {
            AnyMonty => "any-monty",
            AnyGuess => "any-guess",
            _ => self.dialogue().map_or("", wording::Game::name),
        }
    }

    /// The line game whose wording can be replaced.
    pub fn dialogue(self) -> Option<wording::Game> {
        match self {
            Monty => Some(wording::Game::Monty),
            Price => Some(wording::Game::Price),
            Guess => Some(wording::Game::Guess),
            AnyMonty | AnyGuess => None,
        }
    }
}

/// What a rule is judged by.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Basis {
    Build,
    Play,
    /// The source, if it is C or C++.
    CSource,
    /// The source, in any language.
    Source,
}

macro_rules! rules {
    ($($rule:ident $name:literal $basis:ident [$($game:ident $(in $item:literal)?),*] $(needs [$($needed:ident),*])? $demand:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule {
            $($rule,)*
            /// A sample run or an unknown, under the name that an assignment file gives it.
            Named(&'static str),
        }

        impl Rule {
            /// In the order of reports and of the gradebook's columns.
            pub const ALL: &[Self] = &[$(Self::$rule),*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name,)* Self::Named(name) => name }
            }

            /// What a program must do to pass.
            pub fn demand(self) -> &'static str {
                match self { $(Self::$rule => $demand,)* Self::Named("prompts") => "The prompts are those of the sample runs.", Self::Named(_) => "It is as the assignment's sample runs show." }
            }

            /// The rules whose failure would make this one fail too, through no fault of its own.
            pub fn needs(self) -> &'static [Self] {
                match self { $(Self::$rule => &[$($(Self::$needed),*)?],)* Self::Named(_) => &[] }
            }

            pub fn basis(self) -> Basis {
                match self { $(Self::$rule => $basis,)* Self::Named(_) => Play }
            }

            /// The item of a game's default points that it counts for, if the game has this rule.
            pub fn item(self, game: Game) -> Option<&'static str> {
                let items: &[(Game, &[&'static str])] = match self {
                    $(Self::$rule => &[$(($game, &[$name $(, $item)?])),*],)*
                    Self::Named(_) => &[],
                };
                items.iter().find(|(known, _)| *known == game)?.1.last().copied()
            }
        }
    };
}

// `Game in "item"` makes a rule count for that item, rather than for a point of its own. A new rule
// joins an item, so that totals stay. `needs` names the rules that a verdict on it rests on.
rules! {
    Builds "builds" Build [Monty in "valid-input", Price, Guess, AnyMonty, AnyGuess] "The source compiles.";
    Runs "runs" Play [Monty in "valid-input", Price, Guess, AnyMonty, AnyGuess] "It plays, and does not crash, hang, flood or leave anything behind.";

    ValidInput "valid-input" Play [Monty] "With valid answers, it says the assignment's lines.";
    InvalidInput "invalid-input" Play [Monty] "After an invalid answer, it asks again.";
    RandSequence "rand-sequence" Play [Monty in "valid-input"] "The cars follow the unseeded rand(), one draw a game.";
    LowestGoat "lowest-goat" Play [Monty in "valid-input"] "Monty opens the lowest goat door that is not the pick.";
    Outcome "outcome" Play [Monty in "valid-input", AnyMonty] needs [HostDoor, Switching, Offer] "The doors that it names and the outcome are true.";
    Tally "tally" Play [Monty in "valid-input", AnyMonty] needs [Outcome, Switching, HostDoor, Offer, PrizeStays] "The tally, if there is one, is true.";
    FirstLetter "first-letter" Play [Monty in "valid-input"] "The first letter decides yes or no, in either case.";
    PlayAgain "play-again" Play [Monty in "valid-input", AnyGuess, AnyMonty in "offer"] needs [Hints, Offer] "Playing again starts a fresh game.";

    Seeded "seeded" Play [Price, Guess, AnyMonty, AnyGuess] "The game is not the same in every run.";

    HostDoor "host-door" Play [Price, AnyMonty] "The host never opens the pick or the prize.";
    Offer "offer" Play [Price, AnyMonty] "Every game has a reveal, and an offer of the remaining door.";
    Switching "switching" Play [Price, AnyMonty] needs [PrizeStays] "Switching takes the remaining door.";
    Endings "endings" Play [Price] "Wins and losses can be told apart.";
    PrizeStays "prize-stays" Play [Price, AnyMonty] needs [Offer] "The prize does not move.";
    PrizeHidden "prize-hidden" Play [Price, AnyMonty] needs [Offer, Seeded] "The prize door is not given away.";
    PrizeUniform "prize-uniform" Play [Price, AnyMonty] needs [Seeded, PrizeStays] "The prize is behind each door equally often.";
    FivePrizes "five-prizes" Play [Price] "Five different prizes occur, one in each win.";

    Menus "menus" Play [Guess] "The welcome and the two menus are the assignment's.";
    Instructions "instructions" Play [Guess] "Choice 0 prints instructions, and the game goes on.";
    Levels "levels" Play [Guess] "Each level says the assignment's lines, with one player and two.";
    Hints "hints" Play [Guess, AnyGuess] "The hints fit one secret that never moves.";
    SecretHidden "secret-hidden" Play [Guess, AnyGuess] needs [Seeded] "The secret is not given away.";
    SecretRange "secret-range" Play [Guess, AnyGuess] "Secrets lie in the announced range.";
    SecretSpread "secret-spread" Play [Guess] "Secrets are spread evenly.";
    SecretEnds "secret-ends" Play [Guess, AnyGuess] needs [Seeded, SecretRange] "Both ends of the range can be the secret.";
    SecretsDiffer "secrets-differ" Play [Guess] "Two players get different secrets.";
    TurnOrder "turn-order" Play [Guess] "Players take turns, and one who is right drops out.";
    TryCounts "try-counts" Play [Guess, AnyGuess] needs [Hints] "The numbers of tries are true.";
    Winner "winner" Play [Guess] "The player with fewer tries wins.";

    UsesSwitch "uses-switch" CSource [Monty in "switch"] "The source has a switch statement.";
    UsesRand "uses-rand" CSource [Monty in ""] "The source calls rand.";
    NoSrand "no-srand" CSource [Monty in ""] "The source never calls srand.";
    UsesEngine "uses-engine" CSource [Price] "The source uses default_random_engine.";
    MainOnlyCalls "main-only-calls" CSource [Guess in "zero-unless"] "main holds only calls, variables set from calls, and return 0.";

    Script "script" Build [Monty] "question1.sh compiles ./question1 and runs it.";

    YesOrNo "yes-or-no" Play [Price in "switching"] needs [Switching] "y and n answer the offer.";
    Winning "winning" Play [Guess in "hints", AnyGuess] needs [Hints] "A right guess wins, is not also called a loss, and ends the game.";
    HintWords "hint-words" Play [AnyGuess] "The words of the hints point the right way.";
    Limit "limit" Play [AnyGuess] needs [Hints] "The announced limit on tries is the real one.";
    Reveal "reveal" Play [AnyGuess] needs [Hints] "A secret that is revealed at the end is the true one.";

    // No game has these by itself. Each comes with a demand in an assignment file.
    SetRange "set-range" Play [] "The range is the assignment's.";
    SetLevels "set-levels" Play [] "The levels are the assignment's.";
    SetLimit "set-limit" Play [] needs [Hints] "The limit on tries is the assignment's.";
    SetDoors "set-doors" Play [] "The number of doors is the assignment's.";
    SaysTries "says-tries" Play [] needs [Hints, Winning] "A win says how many tries it took.";
    OffersAgain "offers-again" Play [] needs [Hints, Winning, Offer] "The player can play again.";
    Totals "totals" Play [] needs [Hints, Winning, OffersAgain, PlayAgain, Tally, HostDoor, Switching] "It gives true totals of the games played.";
    WholeWords "whole-words" Play [] needs [Switching, OffersAgain, PlayAgain] "It takes the assignment's words as answers.";
    FixedSeed "fixed-seed" Play [] "The game is the same in every run with the same seed.";
    Lines "lines" Play [] needs [Winning, OffersAgain, PlayAgain, SaysTries, GivesHints] "It says the assignment's lines.";
    GivesHints "gives-hints" Play [] needs [Hints] "A wrong guess is told whether it is too low or too high.";
    UntilRight "until-right" Play [] needs [Hints] "The game goes on until the guess is right.";
    MustUse "must-use" Source [] "The source uses what the assignment demands.";
    MustNotUse "must-not-use" Source [] "The source uses nothing that the assignment forbids.";
}

impl Serialize for Rule {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Rule {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer).map(|name| Self::named(&name))
    }
}

impl Rule {
    /// The table's rule of this name, or else a rule of an assignment file.
    pub fn named(name: &str) -> Self {
        /// A rule is copied freely, so each name is kept once, until the program ends.
        static NAMES: Mutex<BTreeSet<&str>> = Mutex::new(BTreeSet::new());
        Self::ALL.iter().copied().find(|rule| rule.name() == name).unwrap_or_else(|| {
            let mut names = NAMES.lock().expect("nobody panics with it");
            let kept = names.get(name).copied().unwrap_or_else(|| String::from(name).leak());
            names.insert(kept);
            Self::Named(kept)
        })
    }

    /// The rules of a game's built-in assignment.
    pub fn of(game: Game) -> impl Iterator<Item = Self> {
        Self::ALL.iter().copied().filter(move |rule| rule.item(game).is_some())
    }

    /// Whether no game has it by itself.
    pub fn comes_with_a_demand(self) -> bool {
        Game::ALL.into_iter().all(|game| self.item(game).is_none())
    }

    /// Judged only when the submission is source in a language that it covers.
    pub fn is_about_source(self) -> bool {
        matches!(self.basis(), CSource | Source)
    }

    /// Judged by playing, so for every submission.
    pub fn is_about_play(self) -> bool {
        self.basis() == Play
    }
}
