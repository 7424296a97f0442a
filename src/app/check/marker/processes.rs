//! What Linux's `/proc` tells about a program and its descendants.

use std::fs;
use std::path::Path;

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};

/// The numbers of the system calls that read, and of those that watch files.
#[cfg(target_arch = "x86_64")]
const CALLS: (&[u64], &[u64]) = (&[0, 19], &[7, 23, 232, 270, 271, 281, 441]);
#[cfg(not(target_arch = "x86_64"))]
const CALLS: (&[u64], &[u64]) = (&[63, 65], &[22, 72, 73, 441]);

/// A look at a whole tree of processes.
#[derive(Default)]
pub struct Snapshot {
    pub reader: Option<Reader>,
    /// Some thread is running, or would be if the machine were not busy.
    pub working: bool,
    /// Some thread may be waiting for input, in a way that cannot be seen.
    pub watching: bool,
}

/// A thread that is blocked reading the terminal.
#[derive(Clone, Copy, PartialEq)]
pub struct Reader {
    pub process: u32,
    thread: u32,
    /// Tells one wait from the next.
    sleeps: u64,
}

fn read(path: String) -> String {
    fs::read(path).map(|bytes| String::from_utf8_lossy(&bytes).into_owned()).unwrap_or_default()
}

fn threads(process: u32) -> Vec<u32> {
    let entries = fs::read_dir(format!("/proc/{process}/task")).into_iter().flatten();
    entries.filter_map(|entry| entry.ok()?.file_name().to_str()?.parse().ok()).collect()
}

fn children_of(process: u32, thread: u32) -> Vec<u32> {
    read(format!("/proc/{process}/task/{thread}/children"))
        .split(' ')
        .filter_map(|id| id.parse().ok())
        .collect()
}

/// Every thread of a process and of its descendants, with its process.
fn tree(root: u32) -> Vec<(u32, u32)> {
    let (mut found, mut pending) = (Vec::new(), vec![root]);
    while let Some(process) = pending.pop() {
        for thread in threads(process) {
            found.push((process, thread));
            pending.extend(children_of(process, thread));
        }
    }
    found
}

/// A thread's state letter, and how often it has gone to sleep.
fn state(thread: u32) -> Option<(char, u64)> {
    let status = read(format!("/proc/{thread}/task/{thread}/status"));
    let field = |name| status.split_once(name)?.1.split_whitespace().next();
    Some((field("\nState:")?.chars().next()?, field("\nvoluntary_ctxt_switches:")?.parse().ok()?))
}

pub fn look(root: u32, terminal: &Path) -> Snapshot {
    let mut snapshot = Snapshot::default();
    for (process, thread) in tree(root) {
        let Some(before @ (letter, sleeps)) = state(thread) else { continue };
        snapshot.working |= matches!(letter, 'R' | 'D');
        if letter != 'S' {
            continue;
        }
        let call = read(format!("/proc/{process}/task/{thread}/syscall"));
        let mut words = call.split(' ');
        let number = words.next().and_then(|number| number.parse().ok());
        let file = words
            .next()
            .and_then(|file| u32::from_str_radix(file.trim_start_matches("0x"), 16).ok());
        snapshot.watching |=
            call.is_empty() || number.is_some_and(|number| CALLS.1.contains(&number));
        let is_terminal = |file| {
            fs::read_link(format!("/proc/{process}/fd/{file}"))
                .is_ok_and(|path| path == terminal || path == Path::new("/dev/tty"))
        };
        // The second look proves that the call and the count belong to the same sleep.
        if number.is_some_and(|number| CALLS.0.contains(&number))
            && file.is_some_and(is_terminal)
            && state(thread) == Some(before)
        {
            snapshot.reader = Some(Reader { process, thread, sleeps });
        }
    }
    snapshot
}

/// The fields of `stat` from the state on, which is the third.
fn stat(process: u32) -> Vec<u64> {
    let stat = read(format!("/proc/{process}/stat"));
    stat.rsplit(')')
        .next()
        .unwrap_or_default()
        .split_whitespace()
        .map(|field| field.parse().unwrap_or(0))
        .collect()
}

#[derive(Default)]
pub struct Usage {
    pub seconds: f64,
    pub bytes: u64,
    pub processes: usize,
}

pub fn usage(root: u32) -> Usage {
    let mut usage = Usage::default();
    for (process, _) in tree(root).into_iter().filter(|(process, thread)| process == thread) {
        if let Some([user, system, children_user, children_system, .., pages]) =
            stat(process).get(11..22)
        {
            let ticks = user + system + children_user + children_system;
            usage.seconds += ticks as f64 / rustix::param::clock_ticks_per_second() as f64;
            usage.bytes += pages * rustix::param::page_size() as u64;
            usage.processes += 1;
        }
    }
    usage
}

pub fn runs(root: u32, program: &Path) -> bool {
    tree(root).iter().any(|(process, _)| {
        fs::read_link(format!("/proc/{process}/exe")).is_ok_and(|path| path == program)
    })
}

pub fn has_loaded(process: u32, library: &str) -> bool {
    read(format!("/proc/{process}/maps")).contains(library)
}

pub fn has_closed_output(process: u32) -> bool {
    let is_open = |file| fs::read_link(format!("/proc/{process}/fd/{file}")).is_ok();
    is_open(0) && !is_open(1)
}

pub fn pid(process: u32) -> Option<Pid> {
    Pid::from_raw(process.try_into().ok()?)
}

/// Those of our first thread, which is where orphans go.
pub fn own_children() -> Vec<u32> {
    children_of(std::process::id(), std::process::id())
}

/// Ends those of our own children that are chosen, and so on for the orphans that this makes.
pub fn end_children(chosen: impl Fn(u32) -> bool) -> bool {
    let mut any_running = false;
    loop {
        let children: Vec<_> =
            own_children().into_iter().filter(|&child| chosen(child)).filter_map(pid).collect();
        if children.is_empty() {
            return any_running;
        }
        for &child in &children {
            let _ = kill_process(child, Signal::KILL);
        }
        for child in children {
            any_running |= matches!(waitpid(Some(child), WaitOptions::empty()), Ok(Some((_, status))) if status.signaled());
        }
    }
}
