//! What the fronts share.

#[cfg(feature = "cli")]
pub mod explain;
pub mod number;
#[cfg(feature = "cli")]
pub mod output_file;
pub mod phrases;
pub mod seed;
#[cfg(feature = "cli")]
pub mod stats;
pub mod text;
pub mod toml_file;
pub mod wording;
