//! The record of one run.

use crate::app::common::text::visible;

#[derive(Clone, Debug, Default)]
pub struct Transcript {
    pub draw: u32,
    pub answers: Vec<String>,
    /// What it printed before the first answer, and after each one.
    pub replies: Vec<String>,
    pub end: End,
    /// The preloaded library was in the process that read the answers.
    pub preloaded: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum End {
    #[default]
    Waiting,
    Exited(i32),
    /// It misbehaved, as this message tells.
    Trouble(String),
    /// The marker stopped it, through no fault of its own.
    Abandoned,
}

impl Transcript {
    /// The reply to this many answers. It is empty if the program did not get that far.
    pub fn reply(&self, answers: usize) -> &str {
        self.replies.get(answers).map_or("", String::as_str)
    }

    pub fn last(&self) -> &str {
        self.reply(self.answers.len())
    }

    /// Whether the program waited for more after this many answers.
    pub fn waited_after(&self, answers: usize) -> bool {
        self.answers.len() > answers || (self.answers.len() == answers && self.end == End::Waiting)
    }

    pub fn is_sound(&self) -> bool {
        matches!(self.end, End::Waiting | End::Exited(_))
    }

    /// The run up to the reply to this many answers.
    pub fn cut(&self, answers: usize) -> Self {
        let mut cut = self.clone();
        if answers < self.answers.len() {
            cut.answers.truncate(answers);
            cut.replies.truncate(answers + 1);
            cut.end = End::Waiting;
        }
        cut
    }

    /// As it looked on the screen, with each answer in «guillemets».
    pub fn shown(&self) -> String {
        let mut text = self.reply(0).to_owned();
        for (answer, reply) in self.answers.iter().zip(&self.replies[1..]) {
            text += &format!("«{answer}»\n{reply}");
        }
        excerpt(&text)
    }
}

/// Text from a program, safe to print, and without its middle if it is long.
pub fn excerpt(text: &str) -> String {
    const HEAD: usize = 14;
    const TAIL: usize = 26;
    let mut lines: Vec<_> = text.lines().map(shown_line).collect();
    if lines.len() > HEAD + TAIL + 1 {
        let gap = format!("[… {} lines …]", lines.len() - HEAD - TAIL);
        lines.splice(HEAD..lines.len() - TAIL, [gap]);
    }
    lines.join("\n")
}

pub fn shown_line(line: &str) -> String {
    match line.char_indices().nth(200) {
        Some((end, _)) => visible(&line[..end]) + "[…]",
        None => visible(line),
    }
}
