//! Plays one round of `price`, whose wording is free.

use crate::app::check::marker::reader::{last_line, pattern, plain, skip_pauses};
use crate::app::check::marker::session::Session;
use crate::app::check::marker::transcript::Transcript;

/// What a program calls its doors.
#[derive(Clone, Copy, PartialEq)]
pub enum Labels {
    FromOne,
    FromZero,
    Letters,
}

impl Labels {
    fn read(greeting: &str) -> Self {
        let from_one =
            pattern!(r"\b1\b\D{1,16}\b2\b\D{1,16}\b3\b|\b1 ?(-|to|and|through|\.\.) ?3\b");
        let from_zero =
            pattern!(r"\b0\b\D{1,16}\b1\b\D{1,16}\b2\b|\b0 ?(-|to|and|through|\.\.) ?2\b");
        let letters =
            pattern!(r"(?i)\ba\b\W+(door\W+)?b\b\W+(or\W+|and\W+)?(door\W+)?c\b|\ba ?- ?c\b");
        let told = |text: &str| {
            let kinds =
                [(from_one, Self::FromOne), (from_zero, Self::FromZero), (letters, Self::Letters)];
            kinds.into_iter().find(|(pattern, _)| pattern.is_match(text)).map(|(_, labels)| labels)
        };
        told(last_line(greeting)).or(told(greeting)).unwrap_or(Self::FromOne)
    }

    /// The name of a door, from its index.
    pub fn name(self, door: usize) -> &'static str {
        match self {
            Self::FromOne => ["1", "2", "3"][door],
            Self::FromZero => ["0", "1", "2"][door],
            Self::Letters => ["a", "b", "c"][door],
        }
    }
}

/// How to stay and how to switch.
#[derive(Clone, Debug, PartialEq)]
pub enum Answers {
    Words {
        stay: String,
        switch: String,
    },
    /// The program asks for the final door.
    DoorNames,
}

#[derive(Clone, Copy)]
pub struct Plan {
    pub pick: usize,
    pub switch: bool,
}

/// A round in its three parts, without colours.
pub struct Round {
    pub plan: Plan,
    pub labels: Labels,
    pub greeting: String,
    /// From the pick to the question about switching.
    pub reveal: String,
    /// `None` if the program never asked, or did not take the answer.
    pub ending: Option<String>,
    /// The number of answers up to the end of the reveal.
    pub reveal_step: usize,
    pub run: Transcript,
}

/// Without answers, it stops at the question about switching.
pub fn play(session: &mut Session, plan: Plan, answers: Option<&Answers>) -> Round {
    let since = |session: &Session, step: usize| {
        plain(&session.transcript.replies.get(step..).unwrap_or_default().join("\n"))
    };
    skip_preliminaries(session);
    let (greeting, picked) = (since(session, 0), session.step() + 1);
    let labels = Labels::read(&greeting);
    session.say(labels.name(plan.pick));
    skip_pauses(session);
    confirm(session, labels, plan.pick);
    let (reveal, reveal_step) = (since(session, picked), session.step());
    let answer = match answers {
        _ if !session.is_waiting() => None,
        Some(Answers::Words { stay, switch }) => Some(if plan.switch { &**switch } else { stay }),
        Some(Answers::DoorNames) if plan.switch => {
            remaining(&reveal, labels, plan.pick).map(|door| labels.name(door))
        }
        Some(Answers::DoorNames) => Some(labels.name(plan.pick)),
        None => None,
    };
    let ending = answer.and_then(|answer| {
        session.say(answer);
        let prompt = plain(last_line(session.last()));
        let asks_which =
            pattern!(r"(?i)(which|what|new|enter|pick|choose|select).*(door|choice).*[?:>]\W*$");
        if plan.switch
            && session.is_waiting()
            && asks_which.is_match(&prompt)
            && !prompt.contains("again")
        {
            session.say(labels.name(remaining(&reveal, labels, plan.pick)?));
        }
        skip_pauses(session);
        let prompt = plain(last_line(session.last()));
        let complaint = pattern!(
            r"(?i)invalid|not (a )?valid|please (enter|type|answer)|didn.t (understand|get)"
        );
        let refused = prompt == last_line(&reveal)
            || (complaint.is_match(session.last()) && !prompt.contains("again?"));
        (!session.is_waiting() || !refused).then(|| since(session, reveal_step + 1))
    });
    Round { plan, labels, greeting, reveal, ending, reveal_step, run: session.transcript.clone() }
}

/// Says yes to "Is that correct?", if it comes before the host has done anything.
fn confirm(session: &mut Session, labels: Labels, pick: usize) {
    let text = plain(session.last()).to_lowercase();
    let asks = pattern!(r"(correct|right|confirm|sure)[^\n]*\b(y|yes)\W+(or\W+)?(n|no)\b")
        .captures(last_line(&text));
    let is_early = !pattern!("goat|open|reveal|switch").is_match(&text)
        && super::doors::mentions(&text, labels).iter().all(|(_, door)| *door == pick);
    if let Some(asks) = asks.filter(|_| is_early) {
        session.say(&asks[2]);
        skip_pauses(session);
    }
}

/// Some programs start with a menu, or want a name, or to hear that the player is ready.
fn skip_preliminaries(session: &mut Session) {
    for _ in 0..3 {
        skip_pauses(session);
        let prompt = plain(last_line(session.last())).to_lowercase();
        let asks_for_a_door = pattern!(r"door|\b[123]\b").is_match(&prompt);
        let screen = plain(session.last()).to_lowercase();
        let menu =
            pattern!(r"(?m)^\W*(?:press |enter )?(\w)\W+(?:to |for )?(?:play|start|new game)\b")
                .captures(&screen);
        if let Some(play) = menu
            .filter(|_| pattern!(r"\b(quit|exit)\b").is_match(&screen) && !prompt.contains("door"))
        {
            session.say(&play[1]);
            continue;
        }
        match () {
            () if pattern!(r"\bname\b|who are you|call you").is_match(&prompt)
                && !asks_for_a_door =>
            {
                session.say("player")
            }
            () if pattern!(r"\byes\W+(or\W+)?no\b").is_match(&prompt) => session.say("yes"),
            () if pattern!(r"\by\W+(or\W+)?n\b").is_match(&prompt) => session.say("y"),
            () => return,
        }
    }
}

fn remaining(reveal: &str, labels: Labels, pick: usize) -> Option<usize> {
    super::doors::said_to_be_opened(reveal, labels, pick).map(|opened| 3 - pick - opened)
}
