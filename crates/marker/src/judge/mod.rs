//! Turns evidence into findings. Every judge is a pure function: it runs nothing, and reads no file.

mod again;
pub mod bad_answer;
mod choices;
mod demanded_lines;
pub mod doors;
mod findings;
pub mod guess;
pub mod leak;
pub(crate) mod lines;
pub mod monty;
pub mod number;
mod numbers;
pub mod source;
#[cfg(test)]
pub(crate) mod tests;
mod unrecognised;

pub use self::findings::Findings;
pub use self::lines::Lines;

const UNCONTROLLED: &str = "The marker cannot control this program's random numbers, and needs to for this rule. \
    Look for a variable that is printed before it is set, or an address, since either makes runs differ. \
    Static linking and sanitizers also prevent control: mark the source instead.";
const UNSEEDED: &str = "Every run is the same, so the player can learn the answer. Draw it at random, with no fixed seed. \
    In C and C++, seed the generator once, at the start: srand(time(NULL)) for rand(), or \
    default_random_engine engine(random_device{}()).";
