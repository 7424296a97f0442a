//! The rules by which a program is marked. Their names are stable: rubrics and scripts use them.

use serde::{Deserialize, Serialize};

use crate::app::common::wording::Game::{self, Guess, Monty, Price};

macro_rules! rules {
    ($($rule:ident $name:literal [$($game:ident)*] $demand:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub enum Rule {
            $(#[serde(rename = $name)] $rule,)*
        }

        impl Rule {
            /// A game's rules, in the order of a report.
            pub fn of(game: Game) -> impl Iterator<Item = Self> {
                [$([$($game),*].contains(&game).then_some(Self::$rule)),*].into_iter().flatten()
            }

            pub fn name(self) -> &'static str {
                match self { $(Self::$rule => $name,)* }
            }

            /// What a program must do to pass.
            pub fn demand(self) -> &'static str {
                match self { $(Self::$rule => $demand,)* }
            }
        }
    };
}

rules! {
    Builds "builds" [Monty Price Guess] "The source compiles.",
    Runs "runs" [Monty Price Guess] "It does not crash, hang, flood the terminal or leave anything behind.",

    ValidInput "valid-input" [Monty] "With valid answers, it says the assignment's lines.",
    InvalidInput "invalid-input" [Monty] "After an invalid answer, it asks again.",
    RandSequence "rand-sequence" [Monty] "The cars follow the unseeded rand(), one draw a game.",
    LowestGoat "lowest-goat" [Monty] "Monty opens the lowest goat door that is not the pick.",
    Outcome "outcome" [Monty] "The player ends at the right door, and wins only with the car.",
    Tally "tally" [Monty] "The tally, if there is one, is true.",
    FirstLetter "first-letter" [Monty] "The first letter decides yes or no, in either case.",
    PlayAgain "play-again" [Monty] "Yes starts another game, and no ends the program.",

    Seeded "seeded" [Price Guess] "It asks for a seed, so that runs differ.",

    HostDoor "host-door" [Price] "The host never opens the pick or the prize.",
    Offer "offer" [Price] "The offer, if it names a door, is the remaining one.",
    Switching "switching" [Price] "Switching takes the remaining door.",
    Endings "endings" [Price] "Wins and losses can be told apart.",
    PrizeStays "prize-stays" [Price] "The prize does not move.",
    PrizeHidden "prize-hidden" [Price] "The prize door is not given away.",
    PrizeUniform "prize-uniform" [Price] "The prize is behind each door equally often.",
    FivePrizes "five-prizes" [Price] "Five different prizes occur.",

    Menus "menus" [Guess] "The welcome and the two menus are the assignment's.",
    Instructions "instructions" [Guess] "Choice 0 prints instructions, and the game goes on.",
    Levels "levels" [Guess] "Each level says the assignment's lines, with one player and two.",
    Hints "hints" [Guess] "The hints fit one secret, and a right guess is called right.",
    SecretHidden "secret-hidden" [Guess] "The secret is not given away.",
    SecretRange "secret-range" [Guess] "Secrets lie in the level's range.",
    SecretSpread "secret-spread" [Guess] "Secrets are spread evenly.",
    SecretEnds "secret-ends" [Guess] "Both 0 and the largest number can be the secret.",
    SecretsDiffer "secrets-differ" [Guess] "Two players get different secrets.",
    TurnOrder "turn-order" [Guess] "Players take turns, and one who is right drops out.",
    TryCounts "try-counts" [Guess] "The numbers of tries are true.",
    Winner "winner" [Guess] "The player with fewer tries wins.",

    UsesSwitch "uses-switch" [Monty] "The source has a switch statement.",
    UsesRand "uses-rand" [Monty] "The source calls rand.",
    NoSrand "no-srand" [Monty] "The source never calls srand.",
    UsesEngine "uses-engine" [Price] "The source uses default_random_engine.",
    MainOnlyCalls "main-only-calls" [Guess] "main holds only calls, variables set from calls, and return 0.",

    Script "script" [Monty] "question1.sh compiles ./question1 and runs it.",
}

impl Rule {
    /// Judged only when the submission is C or C++ source.
    pub fn is_about_source(self) -> bool {
        use Rule::*;
        matches!(self, UsesSwitch | UsesRand | NoSrand | UsesEngine | MainOnlyCalls)
    }

    /// Judged by playing, so for every submission.
    pub fn is_about_play(self) -> bool {
        !self.is_about_source() && !matches!(self, Self::Builds | Self::Script)
    }
}
