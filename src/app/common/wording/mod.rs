//! What the line games say. The games print it, the marker expects it, and a file can replace it.

mod file;
mod lines;
mod template;

use std::path::PathBuf;

pub use file::built_in_file;
pub use lines::Line;
pub use template::{Piece, Template, Value};

use crate::app::failure::Result;

/// One of the three assignments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Game {
    /// Monty Hall
    Monty,
    /// The Price is Wrong
    Price,
    /// Number guessing
    Guess,
}

impl Game {
    pub fn name(self) -> &'static str {
        match self {
            Self::Monty => "monty",
            Self::Price => "price",
            Self::Guess => "guess",
        }
    }
}

#[derive(Clone, Debug, Default, clap::Args)]
pub struct WordingFlag {
    /// Replace lines of the dialogue; `doorprize wording GAME` prints a file to start from
    #[arg(long = "wording", value_name = "FILE.toml")]
    pub path: Option<PathBuf>,
}

impl WordingFlag {
    pub fn load(&self, game: Game) -> Result<Wording> {
        self.path.as_deref().map_or_else(|| Ok(Wording::default()), |path| file::load(path, game))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Wording {
    /// Indexed by [`Line`].
    templates: Vec<Template>,
}

impl Default for Wording {
    fn default() -> Self {
        let template = |line: &Line| Template::parse(line.built_in(), &line.slots());
        let templates: std::result::Result<_, _> = Line::ALL.iter().map(template).collect();
        Self { templates: templates.expect("the built-in lines are well formed") }
    }
}

impl Wording {
    pub fn template(&self, line: Line) -> &Template {
        &self.templates[line as usize]
    }

    /// A line, with a value for each of its [`slots`](Line::slots).
    pub fn text(&self, line: Line, values: &[&dyn Value]) -> String {
        let mut text = Vec::new();
        self.template(line).append(&mut text, values);
        String::from_utf8_lossy(&text).into_owned()
    }

    /// The letters that a yes can begin with, and those of a no, in lower case.
    pub fn yes_and_no(&self, game: Game) -> [String; 2] {
        let lines = match game {
            Game::Price => [Line::PriceYes, Line::PriceNo],
            _ => [Line::MontyYes, Line::MontyNo],
        };
        lines.map(|line| self.text(line, &[]).to_lowercase())
    }

    /// The shortest way to say yes or no.
    pub fn answer(&self, game: Game, yes: bool) -> String {
        self.yes_and_no(game)[usize::from(!yes)].chars().take(1).collect()
    }

    /// `try` or `tries`.
    pub fn tries(&self, count: u64) -> String {
        self.text(if count == 1 { Line::OneTry } else { Line::ManyTries }, &[])
    }
}
