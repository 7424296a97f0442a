//! The flags that say which game is meant. `odds` and `simulate` share them.

use crate::Fraction;
use crate::app::common::number::between;
use crate::app::common::phrases::{self, counted};
use crate::app::failure::{Failure, Result};
use crate::guess::{Strategy, TooLarge};
use crate::monty::{Door, DoorSet, Host, Odds, Question, Rules, RulesError};

const MAX_DOORS: u64 = Rules::MAX_DOORS as u64;

#[derive(clap::Args)]
#[command(next_help_heading = "The variant", allow_negative_numbers = true)]
pub struct MontyVariant {
    /// Doors, 3 to 1000000 [default: 3, or one for each prior]
    #[arg(long, value_name = "N", value_parser = between::<u32>(3, MAX_DOORS))]
    doors: Option<u32>,
    /// Cars, placed at random
    #[arg(long, value_name = "C", default_value_t = 1, value_parser = between::<u32>(1, MAX_DOORS - 2))]
    cars: u32,
    /// Doors that the host opens, 1 to N - C - 1 [default: the most]
    #[arg(long, value_name = "K", value_parser = between::<u32>(1, MAX_DOORS - 2))]
    opens: Option<u32>,
    /// Each door's chance of hiding the one car, as fractions or decimals that sum to 1
    #[arg(long, value_name = "P,P,...", value_delimiter = ',', allow_hyphen_values = true)]
    priors: Option<Vec<Fraction>>,
    /// The player's first door [default: any, at random]
    #[arg(long, value_name = "D", value_parser = door)]
    pick: Option<Door>,
    /// Count only games in which the host opened exactly these; 2..9 is a run; needs --pick
    #[arg(long, value_name = "D,D,...", value_parser = door_list)]
    opened: Option<DoorSet>,
    /// What the host knows and does
    #[arg(long, value_name = "H", value_enum, default_value = "fair", ignore_case = true)]
    host: HostName,
    /// The biased host's chance of opening the lower door
    #[arg(long, value_name = "Q", allow_hyphen_values = true)]
    bias: Option<Fraction>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum HostName {
    /// Opens goat doors at random
    Fair,
    /// Opens the lowest goat doors, as in `doorprize monty`
    Lowest,
    /// Has three doors, and given a choice opens the lower with chance --bias
    Biased,
    /// Opens any doors at random; if a car shows, there is no offer
    Ignorant,
    /// Offers only when the pick hides a car
    Devil,
    /// Offers only when the pick hides a goat
    Angel,
}

fn door(text: &str) -> std::result::Result<Door, String> {
    between::<u32>(1, MAX_DOORS)(text).map(|number| Door::from_index(number - 1))
}

fn door_list(text: &str) -> std::result::Result<DoorSet, String> {
    let mut runs = Vec::new();
    for item in text.split(',') {
        let (first, last) = item.split_once("..").unwrap_or((item, item));
        runs.push((door(first)?.index(), door(last)?.index()));
    }
    runs.sort_unstable();
    if runs.iter().any(|(first, last)| first > last)
        || runs.windows(2).any(|pair| pair[0].1 >= pair[1].0)
    {
        return Err("expected each door once, and runs that go up".into());
    }
    Ok(runs.into_iter().flat_map(|(first, last)| first..=last).map(Door::from_index).collect())
}

impl MontyVariant {
    /// The question with its answer, which also proves that it can be asked.
    pub fn answered(&self) -> Result<(Question, Odds)> {
        let rules = self.rules()?;
        let question = match (self.pick, &self.opened) {
            (None, None) => Ok(Question::new(&rules)),
            (Some(pick), None) => Question::after_pick(&rules, pick),
            (Some(pick), Some(opened)) => Question::after_opening(&rules, pick, opened.clone()),
            (None, Some(_)) => {
                return Err(Failure::usage("--opened needs --pick, the player's first door"));
            }
        };
        let question = question.map_err(refusal)?;
        match question.odds() {
            Ok(odds) => Ok((question, odds)),
            Err(error @ RulesError::NeverHappens) => {
                let flag = if self.opened.is_some() { "--opened" } else { "--pick" };
                Err(Failure::usage(format!("{flag}: {error}. {}", phrases::host_rule(&rules))))
            }
            Err(error) => Err(refusal(error)),
        }
    }

    fn rules(&self) -> Result<Rules> {
        let host = match (self.host, &self.bias) {
            (HostName::Biased, Some(bias)) => Host::Biased(bias.clone()),
            (HostName::Biased, None) => {
                return Err(Failure::usage("--host biased needs --bias, a chance from 0 to 1"));
            }
            (_, Some(_)) => {
                return Err(Failure::usage("--bias is allowed only with --host biased"));
            }
            (HostName::Fair, None) => Host::Fair,
            (HostName::Lowest, None) => Host::Lowest,
            (HostName::Ignorant, None) => Host::Ignorant,
            (HostName::Devil, None) => Host::Devil,
            (HostName::Angel, None) => Host::Angel,
        };
        let mut rules = Rules::builder().host(host).cars(self.cars);
        if let Some(doors) = self.doors {
            rules = rules.doors(doors);
        }
        if let Some(opens) = self.opens {
            rules = rules.opens(opens);
        }
        if let Some(priors) = &self.priors {
            rules = rules.priors(priors.clone());
        }
        rules.build().map_err(refusal)
    }
}

/// Names the flag that is to blame.
pub fn refusal(error: RulesError) -> Failure {
    use RulesError::*;
    let flag = match error {
        // `--doors` checks its own range, so a bad number of doors is a number of priors.
        Doors | PriorCount { .. } | PriorSum { .. } | PriorsWithCars | PriorsTooFine => "--priors",
        Cars { .. } => "--cars",
        Opens { .. } => "--opens",
        Bias => "--bias",
        BiasedDoors => "--host",
        Pick { .. } => "--pick",
        Opened { .. } | NeverHappens => "--opened",
        TooLarge { .. } => "--cars and --opens",
    };
    Failure::usage(format!("{flag}: {error}"))
}

/// "3 doors and 1 car. You pick door 1."
pub fn setting(question: &Question) -> String {
    let rules = question.rules();
    let mut text = format!(
        "{} and {}",
        counted(rules.doors(), "door", "doors"),
        counted(rules.cars(), "car", "cars")
    );
    if !rules.is_uniform() {
        let priors =
            (0..rules.doors()).map(|index| rules.prior(Door::from_index(index)).to_string());
        text += &match rules.doors() {
            ..=10 => format!(", with priors {}", phrases::listed(&Vec::from_iter(priors))),
            _ => ", with unequal priors".into(),
        };
    }
    text + &match (question.pick(), question.opened()) {
        (Some(pick), Some(opened)) => {
            format!(". You pick door {pick} and see {} opened.", phrases::doors(opened))
        }
        (Some(pick), None) => format!(". You pick door {pick}."),
        _ => ". You pick at random.".into(),
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "The variant", allow_negative_numbers = true)]
pub struct GuessVariant {
    /// The largest secret, up to 10^18; the smallest is 0
    #[arg(long, value_name = "M", default_value_t = 100, value_parser = between::<u64>(0, Strategy::MAX))]
    pub max: u64,
    /// Where in what is still possible the next guess lies
    #[arg(long, value_enum, default_value = "halving", ignore_case = true)]
    strategy: StrategyName,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum StrategyName {
    /// In the middle
    Halving,
    /// Anywhere; exact odds go up to --max 1000
    Random,
    /// At the bottom; simulations go up to --max 10000
    Upward,
}

impl GuessVariant {
    pub fn strategy(&self) -> Strategy {
        match self.strategy {
            StrategyName::Halving => Strategy::Halving,
            StrategyName::Random => Strategy::Random,
            StrategyName::Upward => Strategy::Upward,
        }
    }
}

pub fn too_large(error: TooLarge) -> Failure {
    Failure::usage(format!("--max: {error}"))
}
