//! JavaScript on Node.

use std::ffi::OsString;
use std::path::Path;
use std::{fs, io};

use super::build::{Build, Call, RUNTIME_SECONDS};
use super::files::unreadable;
use crate::app::check::run::Launch;
use crate::app::check::text::pattern;
use crate::app::failure::Result;

pub fn environment(folder: &Path) -> io::Result<Vec<(&'static str, OsString)>> {
    let draws = folder.join("draws.cjs");
    fs::write(&draws, include_str!("hosts/draws.cjs"))?;
    Ok(vec![("NODE_OPTIONS", format!("--no-warnings --require {}", draws.display()).into())])
}

pub fn build(build: &mut Build) -> Result<std::result::Result<Launch, String>> {
    let manifest = build.files.join("package.json");
    if !manifest.exists() && pattern!(r"(?m)^import\s").is_match(&build.sources[0].text) {
        build.write(&manifest, r#"{"type": "module"}"#)?;
    }
    for source in &build.sources {
        let check = Call::new("node").with(["--check"]).with([Path::new(".").join(&source.path)]);
        if let Err(message) = build.compile(&check)? {
            let own = message.split("\n    at ").next().unwrap_or_default();
            return Ok(Err(own.replace(&format!("{}/", build.files.display()), "")));
        }
    }
    let environment = environment(&build.out).map_err(unreadable(&build.out))?;
    let mut launch = build.launch(Call { environment, ..Call::new("node") }, RUNTIME_SECONDS);
    launch.words.push(build.script(&launch));
    Ok(Ok(launch))
}
