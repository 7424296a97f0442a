//! A line of dialogue with `{slots}` for its values.

use std::fmt::Display;
use std::io::{self, Write};

use crate::app::common::text::{is_invisible, visible};

#[derive(Clone, Debug, PartialEq)]
pub struct Template {
    pub pieces: Vec<Piece>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Piece {
    Text(String),
    /// A place in the line's list of slots.
    Slot(usize),
}

impl Template {
    /// `{{` and `}}` stand for braces.
    pub fn parse(text: &str, slots: &[&str]) -> Result<Self, String> {
        if let Some(c) =
            text.chars().find(|&c| c.is_control() && is_invisible(c) && !matches!(c, '\n' | '\t'))
        {
            return Err(format!("it holds the control character {}", visible(&c.to_string())));
        }
        let (mut pieces, mut literal, mut rest) = (Vec::new(), String::new(), text);
        while let Some(at) = rest.find(['{', '}']) {
            literal += &rest[..at];
            rest = &rest[at..];
            if rest.starts_with("{{") || rest.starts_with("}}") {
                literal += &rest[..1];
                rest = &rest[2..];
                continue;
            }
            let (name, after) = (rest.strip_prefix('{').and_then(|rest| rest.split_once('}')))
                .ok_or("a brace has no partner; write {{ or }} for a real one")?;
            let slot = slots.iter().position(|slot| slot.eq_ignore_ascii_case(name.trim()));
            let slot = slot.ok_or_else(|| match slots {
                [] => format!("{{{name}}} is unknown, and this line has no values"),
                _ => format!("{{{name}}} is unknown; this line has {{{}}}", slots.join("}, {")),
            })?;
            pieces.extend([Piece::Text(std::mem::take(&mut literal)), Piece::Slot(slot)]);
            rest = after;
        }
        pieces.push(Piece::Text(literal + rest));
        Ok(Self { pieces })
    }

    /// Writes the line, with a value for each slot.
    pub fn write(&self, out: &mut impl Write, values: &[&dyn Display]) -> io::Result<()> {
        self.pieces.iter().try_for_each(|piece| match piece {
            Piece::Text(text) => out.write_all(text.as_bytes()),
            Piece::Slot(slot) => write!(out, "{}", values[*slot]),
        })
    }
}
