//! `--replay`: the person plays, with a draw of the marker's.

use std::io::{IsTerminal, stdin};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use super::session::Session;
use super::transcript::End;
use crate::app::common::text::visible;
use crate::app::failure::{Failure, Result, print};

pub fn play(session: &mut Session, interrupted: &AtomicBool) -> Result {
    // A thread reads, so that Ctrl-C is noticed meanwhile.
    let (sender, lines) = mpsc::sync_channel(0);
    std::thread::spawn(move || {
        stdin().lines().map_while(|line| line.ok()).try_for_each(|line| sender.send(line))
    });
    loop {
        print(Vec::from_iter(session.last().split('\n').map(visible)).join("\n"))?;
        if let End::Trouble(message) = &session.transcript.end {
            print("\n")?;
            return Err(Failure::runtime(message));
        }
        let answer = loop {
            match session.is_waiting().then(|| lines.recv_timeout(Duration::from_millis(50))) {
                Some(Ok(answer)) => break answer,
                Some(Err(RecvTimeoutError::Timeout)) if !interrupted.load(Ordering::Relaxed) => {}
                _ => return print("\n"),
            }
        };
        if !stdin().is_terminal() {
            print(format_args!("{}\n", visible(&answer)))?;
        }
        session.say(&answer);
    }
}
