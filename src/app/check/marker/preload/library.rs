//! Preloaded into a student's program, this replaces the C library's clocks and entropy with
//! functions of `DOORPRIZE_SEED`, so that a run can be varied and repeated. `build.rs` compiles it.
//!
//! Frozen time would hang whatever waits for it, so each thread has a virtual clock. It moves a
//! little at each reading, and jumps over sleeps.
#![no_std]
#![allow(
    clippy::missing_safety_doc,
    reason = "each function has the contract of its namesake in C"
)]

use core::ffi::{CStr, c_char, c_int, c_uint, c_void};
use core::mem::transmute;
use core::ptr::null_mut;
use core::sync::atomic::{AtomicU32, AtomicU64, Ordering::Relaxed};

const SECOND: i64 = 1_000_000_000;
const READING: i64 = SECOND / 10_000;
/// A longer sleep is no dramatic pause, and is really slept.
const LONGEST_SKIPPED: i64 = 30 * SECOND;
/// How long a timed wait really lasts. Java sleeps by one.
const TIMED_WAIT: i64 = SECOND / 50;
const CLOCK_MONOTONIC: c_int = 1;
const ETIMEDOUT: c_int = 110;
const RTLD_NEXT: *mut c_void = usize::MAX as *mut c_void;

type Opaque = *mut c_void;
/// Seconds, and nanoseconds or microseconds.
type Time = [i64; 2];

#[link(name = "c")]
unsafe extern "C" {
    static program_invocation_short_name: *const c_char;
    static stdin: Opaque;
    fn abort() -> !;
    fn atoll(text: *const c_char) -> i64;
    fn dlsym(from: Opaque, name: *const c_char) -> Opaque;
    fn getenv(name: *const c_char) -> *const c_char;
    fn pthread_getspecific(key: c_uint) -> Opaque;
    fn pthread_key_create(key: *mut c_uint, destructor: Opaque) -> c_int;
    fn pthread_setspecific(key: c_uint, value: Opaque) -> c_int;
    fn strncasecmp(a: *const c_char, b: *const c_char, length: usize) -> c_int;
    fn __fpurge(stream: Opaque);
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    unsafe { abort() }
}

/// Calls the C library's own function.
macro_rules! real {
    ($name:literal($($value:expr => $type:ty),*)) => {
        unsafe { transmute::<Opaque, unsafe extern "C" fn($($type),*) -> c_int>(dlsym(RTLD_NEXT, $name.as_ptr()))($($value),*) }
    };
}

fn setting(name: &CStr) -> i64 {
    let value = unsafe { getenv(name.as_ptr()) };
    if value.is_null() { 0 } else { unsafe { atoll(value) } }
}

fn seed() -> i64 {
    static SEED: AtomicU64 = AtomicU64::new(0);
    if SEED.load(Relaxed) == 0 {
        SEED.store(setting(c"DOORPRIZE_SEED") as u64, Relaxed);
    }
    SEED.load(Relaxed) as i64
}

/// SplitMix64's output at this place in the seed's sequence.
fn random_at(place: u64) -> u64 {
    let word = ((seed() as u64) << 32 ^ place).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let word = (word ^ word >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let word = (word ^ word >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    word ^ word >> 31
}

fn random() -> u64 {
    static DRAWN: AtomicU64 = AtomicU64::new(1);
    random_at(DRAWN.fetch_add(1, Relaxed))
}

/// A total that each thread keeps for itself, under a key of the C library's.
struct PerThread(AtomicU32);

impl PerThread {
    const NO_KEY: u32 = u32::MAX;

    fn add(&self, amount: i64) -> i64 {
        unsafe {
            if self.0.load(Relaxed) == Self::NO_KEY {
                let mut key = 0;
                pthread_key_create(&mut key, null_mut());
                let _ = self.0.compare_exchange(Self::NO_KEY, key, Relaxed, Relaxed);
            }
            let total = (pthread_getspecific(self.0.load(Relaxed)) as i64).saturating_add(amount);
            pthread_setspecific(self.0.load(Relaxed), total as Opaque);
            total
        }
    }
}

/// Moves this thread's clock on, and reads it. It starts early in the second that the seed names.
fn advance(nanoseconds: i64) -> i64 {
    static PASSED: PerThread = PerThread(AtomicU32::new(PerThread::NO_KEY));
    let start = seed() * SECOND + (random_at(0) % (SECOND as u64 / 2)) as i64;
    PASSED.add(nanoseconds.max(0)).saturating_add(start)
}

/// The clock gains a second every 10,000 readings. Java reads it a varying number of times as it
/// starts, so there it gains that second all at once.
fn read_clock() -> i64 {
    static READINGS: PerThread = PerThread(AtomicU32::new(PerThread::NO_KEY));
    match unsafe { strncasecmp(program_invocation_short_name, c"java".as_ptr(), 5) } {
        0 => advance(if READINGS.add(1) % (SECOND / READING) == 0 { SECOND } else { 0 }),
        _ => advance(READING),
    }
}

fn nanoseconds([seconds, rest]: Time) -> i64 {
    seconds.saturating_mul(SECOND).saturating_add(rest)
}

fn split(nanoseconds: i64) -> Time {
    [nanoseconds / SECOND, nanoseconds % SECOND]
}

fn doze(duration: i64) -> c_int {
    advance(duration);
    match duration > LONGEST_SKIPPED {
        true => real!(c"nanosleep"(&split(duration) => *const Time, null_mut() => Opaque)),
        false => 0,
    }
}

/// Turns a deadline on the virtual clock into a short real wait.
fn wait_until(deadline: Time, timed_out: c_int, wait: impl Fn(&Time) -> c_int) -> c_int {
    let (left, mut now) = (nanoseconds(deadline) - advance(0), [0; 2]);
    real!(c"clock_gettime"(CLOCK_MONOTONIC => c_int, &mut now => *mut Time));
    let real_wait = if left > LONGEST_SKIPPED { left } else { left.clamp(0, TIMED_WAIT) };
    let result = wait(&split(nanoseconds(now).saturating_add(real_wait)));
    if result == timed_out {
        advance(left);
    }
    result
}

macro_rules! replace {
    ($(fn $name:ident($($argument:tt)*) -> $result:ty $body:block)*) => {$(
        #[unsafe(no_mangle)]
        #[allow(unused_unsafe, reason = "not every one of them needs it")]
        pub unsafe extern "C" fn $name($($argument)*) -> $result {
            unsafe { $body }
        }
    )*};
}

replace! {
    fn clock_gettime(_clock: c_int, now: *mut Time) -> c_int {
        *now = split(read_clock());
        0
    }
    fn timespec_get(now: *mut Time, base: c_int) -> c_int {
        clock_gettime(0, now);
        base
    }
    fn gettimeofday(now: *mut Time, _zone: Opaque) -> c_int {
        let [seconds, rest] = split(read_clock());
        if !now.is_null() {
            *now = [seconds, rest / 1000];
        }
        0
    }
    fn time(copy: *mut i64) -> i64 {
        let seconds = read_clock() / SECOND;
        if !copy.is_null() {
            *copy = seconds;
        }
        seconds
    }
    fn clock() -> i64 {
        (read_clock() - seed() * SECOND) / 1000
    }
    // Shells and runtimes need their true id, so only programs that the marker compiled get this one.
    // It is above any real id, so that it can signal nothing.
    fn getpid() -> c_int {
        match setting(c"DOORPRIZE_FAKE_PID") {
            0 => real!(c"getpid"()),
            _ => (1 << 23) + (random_at(u32::MAX.into()) >> 42) as c_int,
        }
    }

    fn getrandom(buffer: *mut u8, length: usize, _flags: c_uint) -> isize {
        (0..length).for_each(|at| *buffer.add(at) = random() as u8);
        length as isize
    }
    fn getentropy(buffer: *mut u8, length: usize) -> c_int {
        getrandom(buffer, length, 0);
        0
    }
    fn arc4random() -> u32 {
        random() as u32
    }
    // std::random_device::_M_getval()
    fn _ZNSt13random_device9_M_getvalEv(_device: Opaque) -> u32 {
        random() as u32
    }

    fn sleep(seconds: c_uint) -> c_int {
        doze(i64::from(seconds) * SECOND)
    }
    fn usleep(microseconds: c_uint) -> c_int {
        doze(i64::from(microseconds) * 1000)
    }
    fn nanosleep(duration: *const Time, _left: Opaque) -> c_int {
        doze(nanoseconds(*duration))
    }
    fn clock_nanosleep(_clock: c_int, absolute: c_int, time: *const Time, _left: Opaque) -> c_int {
        doze(nanoseconds(*time) - if absolute == 0 { 0 } else { advance(0) })
    }
    // Python before 3.11 sleeps by watching no files.
    fn select(files: c_int, read: Opaque, write: Opaque, error: Opaque, limit: *mut Time) -> c_int {
        match limit.as_ref() {
            Some(&[seconds, rest]) if files == 0 => doze(nanoseconds([seconds, rest * 1000])),
            _ => real!(c"select"(files => c_int, read => Opaque, write => Opaque, error => Opaque, limit => *mut Time)),
        }
    }
    fn pthread_cond_clockwait(condition: Opaque, mutex: Opaque, _clock: c_int, deadline: *const Time) -> c_int {
        wait_until(*deadline, ETIMEDOUT, |end| real!(c"pthread_cond_clockwait"(
            condition => Opaque, mutex => Opaque, CLOCK_MONOTONIC => c_int, end => *const Time
        )))
    }
    fn pthread_cond_timedwait(condition: Opaque, mutex: Opaque, deadline: *const Time) -> c_int {
        pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, deadline)
    }
    fn sem_clockwait(semaphore: Opaque, _clock: c_int, deadline: *const Time) -> c_int {
        wait_until(*deadline, -1, |end| real!(c"sem_clockwait"(
            semaphore => Opaque, CLOCK_MONOTONIC => c_int, end => *const Time
        )))
    }
    fn sem_timedwait(semaphore: Opaque, deadline: *const Time) -> c_int {
        sem_clockwait(semaphore, CLOCK_MONOTONIC, deadline)
    }

    // Windows' habits: console commands do nothing, and flushing the input discards it.
    fn system(command: *const c_char) -> c_int {
        let starts = |word: &CStr| strncasecmp(command, word.as_ptr(), word.count_bytes()) == 0;
        let console = [c"pause", c"cls", c"clear", c"color", c"title", c"mode ", c"chcp", c"timeout /"];
        match !command.is_null() && console.into_iter().any(starts) {
            true => 0,
            false => real!(c"system"(command => *const c_char)),
        }
    }
    fn fflush(stream: Opaque) -> c_int {
        if stream == stdin {
            __fpurge(stream);
        }
        real!(c"fflush"(stream => Opaque))
    }
}
