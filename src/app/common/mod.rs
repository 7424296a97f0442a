//! What the fronts share.

pub mod number;
#[cfg(feature = "cli")]
pub mod output_file;
pub mod seed;
pub mod text;
pub mod toml_file;
pub mod wording;

// The show and the classroom still use these paths.
#[cfg(feature = "cli")]
pub use super::present::stats;
#[cfg(feature = "cli")]
pub mod phrases {
    pub use crate::app::present::hosts::host_name;
    pub use crate::app::present::phrases::*;

    pub fn host_rule(rules: &crate::monty::Rules) -> String {
        crate::app::present::hosts::host_rule(rules, Prize::Car)
    }
}
#[cfg(feature = "cli")]
pub mod explain {
    use crate::app::present::explain::{self, Explanation};
    use crate::app::present::phrases::Prize;
    use crate::monty::{Odds, Question, RulesError};

    pub fn explain(question: &Question) -> Result<Explanation, RulesError> {
        explain::explain(question, Prize::Car)
    }

    pub fn frequencies(question: &Question, odds: &Odds) -> Vec<String> {
        explain::frequencies(question, odds, Prize::Car)
    }
}
