//! Python 3, forked for each run from an interpreter that has already started.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use doorprize_text::failure::Result;

use super::build::{Build, Call, Outcome, RUNTIME_SECONDS, Tools};
use super::toolchain::Toolchain;
use crate::launch::{Host, Launch};

const HOST: &str = include_str!("hosts/host.py");
const SYNTAX_CHECK: &str = "\
import sys
sys.tracebacklimit = 0
for name in sys.argv[1:]: compile(open(name, 'rb').read(), name, 'exec')";

pub const TOOLCHAIN: Toolchain = Toolchain {
    version,
    known_game: ("game.py", include_str!("known_games/game.py")),
    remedy: "Put a whole Python 3.8 or later first on the PATH, as python3.",
};

/// A random seed for hashes would use up entropy before a host forks, and not after. SDL would draw
/// pygame's windows off the screen for ever, unless it is told to insist on a display. A warning, such
/// as the one for a backslash in a drawing, is no part of the game, and a host would print it only once.
pub fn environment() -> Vec<(&'static str, OsString)> {
    vec![
        ("PYTHONHASHSEED", "0".into()),
        ("PYTHONDONTWRITEBYTECODE", "1".into()),
        ("PYTHON_COLORS", "0".into()),
        ("PYTHONWARNINGS", "ignore".into()),
        ("SDL_VIDEODRIVER", "x11".into()),
    ]
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Python {
    /// The 12 of 3.12.
    minor: u32,
    /// A version manager's wrapper takes longer to start than Python does, so this is the real one.
    program: PathBuf,
    version: String,
}

impl Python {
    fn at(program: &Path, tools: &dyn Tools) -> Result<Self> {
        let about =
            "import sys; print(sys.version_info[1], sys.executable, sys.version, sep=chr(10))";
        let told = tools.ask(&Call::new(program).with(["-I", "-c", about]))?;
        let mut lines = told.lines();
        let mut line = |otherwise| lines.next().unwrap_or(otherwise);
        let minor = line("").parse().unwrap_or(0);
        Ok(Self { minor, program: line("python3").into(), version: line("3").into() })
    }

    fn usual(tools: &dyn Tools) -> Result<&'static Self> {
        static USUAL: OnceLock<Python> = OnceLock::new();
        match USUAL.get() {
            Some(usual) => Ok(usual),
            None => Self::at(Path::new("python3"), tools).map(|it| USUAL.get_or_init(|| it)),
        }
    }

    /// The names under which later versions are installed.
    fn later_names(&self) -> impl Iterator<Item = String> {
        (self.minor + 1..self.minor + 10).map(|minor| format!("python3.{minor}"))
    }

    /// The newest of those on the `PATH`, and of those that a version manager keeps beside this one.
    fn newer(&self, tools: &dyn Tools) -> Option<Self> {
        let is_managed = |it: &&Path| it.ends_with("versions") || it.ends_with("python");
        let beside = self.program.ancestors().nth(3).filter(is_managed).into_iter();
        let beside = beside.flat_map(Path::read_dir).flatten().flatten();
        let programs = beside
            .map(|it| it.path().join("bin/python3"))
            .chain(self.later_names().map(PathBuf::from));
        programs.filter_map(|it| Self::at(&it, tools).ok()).filter(|it| it.minor > self.minor).max()
    }

    fn call(&self) -> Call {
        Call { environment: environment(), ..Call::new(&self.program) }
    }

    fn syntax_error(&self, build: &Build) -> Result<Option<String>> {
        let names = build.sources.iter().map(|source| &source.path);
        Ok(build.compile(&self.call().with(["-I", "-S", "-c", SYNTAX_CHECK]).with(names))?.err())
    }
}

fn version(tools: &dyn Tools) -> Result<String> {
    let usual = Python::usual(tools)?;
    let later = usual.later_names().filter(|name| tools.has(name));
    Ok(later.fold(format!("Python {}", usual.version), |all, name| format!("{all}, and {name}")))
}

pub fn build(build: &mut Build) -> Result<Outcome<Launch>> {
    static NEWER: OnceLock<Option<Python>> = OnceLock::new();
    let mut python = Python::usual(build.tools)?;
    if let Some(message) = python.syntax_error(build)? {
        match NEWER.get_or_init(|| python.newer(build.tools)) {
            Some(newer) if newer.syntax_error(build)?.is_none() => python = newer,
            _ => return Ok(Err(format!("{}\n(Python 3.{})", message.trim_end(), python.minor))),
        }
        build.lenient(&format!("it was run with Python 3.{}", python.minor));
    }
    let host = build.out.join("host.py");
    build.write(&host, HOST)?;
    let mut launch = build.launch(python.call(), RUNTIME_SECONDS);
    let script = build.script(&launch);
    launch.host = Host::Runtime(python.call().with([host.as_os_str(), &script]).words);
    launch.words.push(script);
    Ok(Ok(launch))
}
