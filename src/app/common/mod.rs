//! What the fronts share.

pub mod number;
#[cfg(feature = "cli")]
pub mod output_file;
pub mod seed;
pub mod text;
pub mod toml_file;
pub mod wording;
