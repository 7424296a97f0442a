//! One run of a program on a pseudo-terminal, within limits.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::os::fd::AsFd;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::process::{Child, ExitStatus};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use pty_process::blocking::Pty;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::process::{Signal, kill_process};
use rustix::termios::{LocalModes, OptionalActions, OutputModes, tcgetattr, tcsetattr};

use super::preload;
use super::processes::{self, Reader, Usage};
use super::transcript::{End, Transcript};
use crate::app::check::sandbox::{self, Access, Ending, Sandbox};

const MOST_OUTPUT: usize = 256 << 10;
const MOST_MEMORY: u64 = 1 << 30;
const MOST_PROCESSES: usize = 64;
/// Doing nothing for this long, and not reading either, is a hang.
const LONGEST_IDLE: Duration = Duration::from_secs(8);
/// Where reading cannot be seen, this much stillness stands for it.
const QUIET: Duration = Duration::from_millis(120);
/// The last resort. Nothing that a busy machine can cause counts against a program.
const LONGEST_REPLY: Duration = Duration::from_secs(120);

const CLOSED: &str = "closed its terminal and went on running, so the player can see nothing.";

fn trouble(message: &str) -> End {
    End::Trouble(format!("Your program {message}"))
}

/// How to start a program.
#[derive(Clone)]
pub struct Launch {
    pub words: Vec<OsString>,
    pub environment: Vec<(&'static str, OsString)>,
    pub read: Vec<PathBuf>,
    /// The processor time that one reply may take.
    pub seconds: f64,
}

pub struct Session<'a> {
    child: Child,
    terminal: Pty,
    device: PathBuf,
    seconds: f64,
    interrupted: &'a AtomicBool,
    last_reader: Option<Reader>,
    printed: usize,
    pub transcript: Transcript,
}

impl<'a> Session<'a> {
    /// Starts the program, and runs it until it waits or ends.
    pub fn start(
        launch: &Launch,
        folder: &Path,
        draw: u32,
        sandbox: &Sandbox,
        interrupted: &'a AtomicBool,
    ) -> io::Result<Self> {
        let (terminal, device) = pty_process::blocking::open().map_err(io::Error::other)?;
        terminal.resize(pty_process::Size::new(24, 200)).map_err(io::Error::other)?;
        let mut modes = tcgetattr(&device)?;
        modes.local_modes.remove(LocalModes::ECHO);
        modes.output_modes.remove(OutputModes::OPOST);
        tcsetattr(&device, OptionalActions::Now, &modes)?;
        rustix::io::ioctl_fionbio(&terminal, true)?;
        let access =
            Access { read: launch.read.clone(), write: vec![folder.into()], large_files: false };
        let slave = device;
        let device = slave.as_fd();
        let child = sandbox
            .command(&launch.words[0], &access)
            .args(&launch.words[1..])
            .current_dir(folder)
            .env_clear()
            .envs([("LANG", "C.UTF-8"), ("TERM", "xterm")])
            .envs(sandbox::toolchain_variables())
            .envs([("HOME", folder), ("TMPDIR", folder)])
            .env("PATH", std::env::var_os("PATH").unwrap_or("/usr/bin:/bin".into()))
            .env("DOORPRIZE_SEED", preload::seed(draw).to_string())
            .envs(launch.environment.iter().cloned())
            .stdin(device.try_clone_to_owned()?)
            .stdout(device.try_clone_to_owned()?)
            .stderr(device.try_clone_to_owned()?)
            .spawn()?;
        drop(slave);
        let mut session = Self {
            device: rustix::pty::ptsname(&terminal, Vec::new())
                .unwrap_or_default()
                .to_string_lossy()
                .into_owned()
                .into(),
            child,
            terminal,
            seconds: launch.seconds,
            interrupted,
            last_reader: None,
            printed: 0,
            transcript: Transcript { draw, ..Transcript::default() },
        };
        session.listen();
        if session.child.try_wait()?.map(sandbox::ending) == Some(Ending::NotStarted) {
            return Err(io::Error::other(session.last().trim()));
        }
        Ok(session)
    }

    pub fn is_waiting(&self) -> bool {
        self.transcript.end == End::Waiting
    }

    /// Whether this program is among its processes.
    pub fn is_running(&self, program: &Path) -> bool {
        program.canonicalize().is_ok_and(|program| processes::runs(self.child.id(), &program))
    }

    /// The latest reply.
    pub fn last(&self) -> &str {
        self.transcript.last()
    }

    /// The number of answers so far, which is also the place of the latest reply.
    pub fn step(&self) -> usize {
        self.transcript.answers.len()
    }

    /// Types a line, if the program is waiting for one, and runs it until it waits again or ends.
    pub fn say(&mut self, answer: &str) {
        if self.is_waiting() {
            self.transcript.answers.push(answer.into());
            // A program that has gone away is noticed by listening.
            let _ = self.terminal.write_all(format!("{answer}\n").as_bytes());
            self.listen();
        }
    }

    fn listen(&mut self) {
        let mut output = Vec::new();
        let end = self.wait(&mut output);
        let reply = String::from_utf8_lossy(&output).replace("\r\n", "\n");
        let threw = ["Traceback (most recent call last)", "Exception in thread", "SyntaxError"]
            .iter()
            .any(|sign| reply.contains(sign));
        self.transcript.replies.push(reply);
        self.transcript.end = match end {
            End::Exited(1..) if threw => trouble("crashed with an error that it did not catch."),
            end => end,
        };
    }

    fn wait(&mut self, output: &mut Vec<u8>) -> End {
        let (root, start) = (self.child.id(), Instant::now());
        let (mut active, mut measured, mut first_usage) = (start, start, None);
        let mut pause = Duration::from_micros(100);
        loop {
            let timeout = Timespec { tv_sec: 0, tv_nsec: pause.subsec_nanos().into() };
            let _ = poll(&mut [PollFd::new(&self.terminal, PollFlags::IN)], Some(&timeout));
            // Looking comes before reading, so that all that was printed before the wait is read.
            let (status, seen) = (self.child.try_wait(), processes::look(root, &self.device));
            let (before, open) = (output.len(), self.drain(output));
            if output.len() > before || seen.working {
                active = Instant::now();
            }
            pause = if output.len() > before {
                Duration::from_micros(50)
            } else {
                (pause * 2).min(Duration::from_millis(5))
            };
            if !open {
                std::thread::sleep(pause);
            }

            if self.printed > MOST_OUTPUT {
                return trouble(
                    "printed without end (over 256 KiB). Look for a loop that never waits for input, or that reads the same bad input again and again.",
                );
            }
            if let Ok(Some(status)) = status {
                return self.ended(status);
            }
            if self.interrupted.load(Ordering::Relaxed) || start.elapsed() > LONGEST_REPLY {
                return End::Abandoned;
            }
            if let Some(reader) = seen.reader.filter(|_| seen.reader != self.last_reader) {
                if self.last_reader.replace(reader).is_none() {
                    self.transcript.preloaded =
                        processes::has_loaded(reader.process, preload::FILE_NAME);
                }
                return if output.is_empty() && processes::has_closed_output(reader.process) {
                    trouble(CLOSED)
                } else {
                    End::Waiting
                };
            }
            let unseen_wait = open && seen.watching && seen.reader.is_none();
            if unseen_wait && active.elapsed() > if output.is_empty() { 10 * QUIET } else { QUIET }
            {
                return End::Waiting;
            }
            if active.elapsed() > if open { LONGEST_IDLE } else { LONGEST_IDLE / 8 } {
                return trouble(if open {
                    "hung: for 8 seconds it neither printed, worked nor waited for input."
                } else {
                    CLOSED
                });
            }
            if measured.elapsed() > Duration::from_millis(20) {
                measured = Instant::now();
                let usage = processes::usage(root);
                let seconds = usage.seconds - *first_usage.get_or_insert(usage.seconds);
                if let Some(end) = self.excess(Usage { seconds, ..usage }, open) {
                    return end;
                }
            }
        }
    }

    /// The limit that one reply has passed, if any.
    fn excess(&self, usage: Usage, open: bool) -> Option<End> {
        if usage.bytes > MOST_MEMORY {
            return Some(trouble(
                "used over 1 GiB of memory. Look for a loop that keeps allocating.",
            ));
        }
        if usage.processes > MOST_PROCESSES {
            return Some(trouble("started more than 64 processes."));
        }
        (usage.seconds > self.seconds).then(|| match open {
            true => trouble(&format!(
                "hung: it computed for {} seconds without waiting for input. Look for a loop that cannot end.",
                self.seconds
            )),
            false => trouble(CLOSED),
        })
    }

    /// Reads what has been printed, and says whether the program's end of the terminal is open.
    fn drain(&mut self, output: &mut Vec<u8>) -> bool {
        let mut buffer = [0; 4096];
        while self.printed <= MOST_OUTPUT {
            match self.terminal.read(&mut buffer) {
                Ok(count @ 1..) => {
                    output.extend_from_slice(&buffer[..count]);
                    self.printed += count;
                }
                result => {
                    return result.is_err_and(|error| error.kind() == io::ErrorKind::WouldBlock);
                }
            }
        }
        true
    }

    fn ended(&self, status: ExitStatus) -> End {
        let left_a_child = sandbox::ending(status) == Ending::LeftProcesses;
        let cause = match status.signal().and_then(Signal::from_named_raw) {
            None if left_a_child => {
                return trouble("ended but left another process running. Wait for every child that you start.");
            }
            None => return End::Exited(status.code().unwrap_or(1)),
            Some(Signal::SEGV | Signal::BUS) => "a segmentation fault: it used memory that is not its own. Check array indexes, pointers, and the & in scanf".into(),
            Some(Signal::FPE) => "an arithmetic error, such as / or % by zero".into(),
            Some(Signal::ABORT) => "an abort: an uncaught exception, a failed assert or an overrun buffer".into(),
            Some(Signal::ILL | Signal::TRAP) => "an illegal instruction. Check that every function returns its value".into(),
            Some(Signal::XFSZ) => "a file of over 64 MiB".into(),
            Some(other) => format!("signal {}", other.as_raw()),
        };
        trouble(&format!("crashed with {cause}."))
    }
}

impl Drop for Session<'_> {
    fn drop(&mut self) {
        if let (Ok(None), Some(guard)) = (self.child.try_wait(), processes::pid(self.child.id())) {
            let _ = kill_process(guard, Signal::TERM);
            let _ = self.child.wait();
        }
    }
}
