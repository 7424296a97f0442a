//! `doorprize odds`

use super::variant::{GuessVariant, MontyVariant, refusal, too_large};
use super::{Format, GuessOdds, MontyOdds, Report};
use crate::Fraction;
use crate::app::common::explain::explain;
use crate::app::common::number::{grouped, short};
use crate::app::failure::Result;
use crate::guess::{Odds, Strategy};

/// Work out the exact odds of any variant, and say why
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  doorprize odds monty --explain
  doorprize odds guess --max 1000")]
pub struct Args {
    #[command(subcommand)]
    game: Game,
}

#[derive(clap::Subcommand)]
enum Game {
    /// The chances that staying and switching win
    #[command(after_help = "\
Examples:
  doorprize odds monty --explain
  doorprize odds monty --doors 100 --host ignorant
  doorprize odds monty --priors 1/2,3/10,1/5 --pick 1 --opened 2 --format json")]
    Monty {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        variant: MontyVariant,
    },
    /// How many tries a strategy takes
    #[command(after_help = "\
Examples:
  doorprize odds guess --max 1e18
  doorprize odds guess --max 10 --strategy random --explain")]
    Guess {
        #[command(flatten)]
        options: Options,
        #[command(flatten)]
        variant: GuessVariant,
    },
}

#[derive(clap::Args)]
struct Options {
    /// Show the reasoning
    #[arg(long)]
    explain: bool,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t, ignore_case = true)]
    format: Format,
}

impl Args {
    pub fn run(self) -> Result {
        match self.game {
            Game::Monty { options, variant } => {
                let (question, odds) = variant.answered()?;
                let explanation =
                    options.explain.then(|| explain(&question)).transpose().map_err(refusal)?;
                Report::MontyOdds(MontyOdds { question, odds, explanation }).print(options.format)
            }
            Game::Guess { options, variant } => {
                let (strategy, max) = (variant.strategy(), variant.max);
                let odds = strategy.odds(max).map_err(too_large)?;
                let explanation =
                    options.explain.then(|| explain_guessing(strategy, max + 1, &odds));
                Report::GuessOdds(GuessOdds { strategy, max, odds, explanation })
                    .print(options.format)
            }
        }
    }
}

fn explain_guessing(strategy: Strategy, secrets: u64, odds: &Odds) -> String {
    let (all, worst) = (grouped(secrets), odds.worst);
    let reason = match strategy {
        Strategy::Halving => format!(
            "The first try finds 1 secret. Every miss splits the rest in two, so each try can find twice as many \
             as the one before. The tries before try {worst} find {} of the {all} secrets, and it finds the rest.",
            grouped((1u64 << (worst - 1)) - 1)
        ),
        Strategy::Upward => {
            format!("The secret 0 takes 1 try, and each next secret takes one more, up to {all}.")
        }
        Strategy::Random => format!(
            "A number d away from the secret is tried only if it comes up before the d others between it and the \
             secret, the secret included: a chance of 1 in d + 1. Adding that up over all numbers gives each of the \
             {all} secrets its mean."
        ),
    };
    let total = &odds.mean * &Fraction::whole(secrets);
    format!(
        "{reason} One game for each secret takes {} tries in all, and that divided by {all} is the mean.",
        short(&total)
    )
}
