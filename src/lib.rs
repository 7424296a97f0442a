//! The rules and the mathematics of two guessing games: [Monty Hall](monty) and
//! [higher-or-lower](guess).
//!
//! Nothing here prints, reads or looks at the clock. A game is a plain value, and whatever is
//! random in it comes from a [`Chance`](chance::Chance) that the caller hands in.
//!
//! ```
//! use doorprize::chance::Glibc;
//! use doorprize::monty::{Choice, Door, Round, Rules, View};
//!
//! let mut chance = Glibc::new(1);
//! let mut round = Round::deal(&Rules::classic(), &mut chance);
//! round.pick(Door::from_index(0), &mut chance)?;
//! if let View::Offered(offer) = round.view() {
//!     let other = offer.others().iter().next().expect("a door stays closed");
//!     round.decide(Choice::SwitchTo(other))?;
//! }
//! assert!(round.outcome().is_some_and(|outcome| outcome.won()));
//! # Ok::<(), doorprize::monty::IllegalMove>(())
//! ```
//!
//! With `default-features = false` you get the rules and the exact odds. The feature `simulate`
//! adds the simulators.

// Parts of the crate serve only one front, so only a full build can tell what is unused.
#![cfg_attr(
    not(all(feature = "screen", feature = "check", feature = "class", target_os = "linux")),
    allow(dead_code, unused_imports)
)]

pub mod chance;
mod fraction;
pub mod guess;
pub mod monty;
pub mod progressive;

#[cfg(feature = "simulate")]
mod chunks;
#[cfg(feature = "simulate")]
mod sliced;

#[cfg(feature = "line")]
mod app;

pub use fraction::{Fraction, ParseFractionError};

// The programs' ways in. They are not part of the library's promise.
#[doc(hidden)]
#[cfg(feature = "cli")]
pub use app::main;
#[doc(hidden)]
#[cfg(feature = "line")]
pub use app::question1;
