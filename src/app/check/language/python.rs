//! Python 3, forked for each run from an interpreter that has already started.

use std::ffi::OsString;
use std::sync::OnceLock;

use super::build::{Build, Call, RUNTIME_SECONDS};
use crate::app::check::run::{Host, Launch};
use crate::app::failure::Result;

const HOST: &str = include_str!("hosts/host.py");
const SYNTAX_CHECK: &str = "\
import sys
sys.tracebacklimit = 0
for name in sys.argv[1:]: compile(open(name, 'rb').read(), name, 'exec')";

/// A random seed for hashes would use up entropy before a host forks, and not after.
pub fn environment() -> Vec<(&'static str, OsString)> {
    vec![("PYTHONHASHSEED", "0".into()), ("PYTHONDONTWRITEBYTECODE", "1".into())]
}

pub fn build(build: &mut Build) -> Result<std::result::Result<Launch, String>> {
    // A version manager's wrapper takes longer to start than Python does.
    static PYTHON: OnceLock<String> = OnceLock::new();
    if PYTHON.get().is_none() {
        let call = Call::new("python3").with(["-I", "-c", "import sys; print(sys.executable)"]);
        let _ = PYTHON.set(build.tools.ask(&call)?.trim().into());
    }
    let python = || Call {
        environment: environment(),
        ..Call::new(PYTHON.get().map_or("python3", String::as_str))
    };
    let names = build.sources.iter().map(|source| &source.path);
    if let Err(message) =
        build.compile(&python().with(["-I", "-S", "-c", SYNTAX_CHECK]).with(names))?
    {
        return Ok(Err(message));
    }
    let host = build.out.join("host.py");
    build.write(&host, HOST)?;
    let mut launch = build.launch(python(), RUNTIME_SECONDS);
    let script = build.script(&launch);
    launch.host = Host::Runtime(python().with([host.as_os_str(), &script]).words);
    launch.words.push(script);
    Ok(Ok(launch))
}
