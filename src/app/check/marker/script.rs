//! The rule `script`: `question1.sh` compiles `./question1` and runs it.

use std::fs;
use std::path::Path;
use std::sync::atomic::AtomicBool;

use super::compile::unreadable;
use super::session::{Launch, Session};
use super::transcript::End;
use super::{Language, is_header};
use crate::app::check::marks::{Finding, Verdict};
use crate::app::check::rule::Rule;
use crate::app::check::sandbox::{Sandbox, usual_toolchains};
use crate::app::common::text::decode;
use crate::app::failure::{Failure, Result};

const MOST_FILE: u64 = 1 << 20;

pub fn judge(
    script: &Path,
    folder: &Path,
    sandbox: &Sandbox,
    interrupted: &AtomicBool,
) -> Result<Finding> {
    copy_sources(
        script.parent().filter(|parent| parent != &Path::new("")).unwrap_or(Path::new(".")),
        folder,
        3,
    )
    .map_err(unreadable(script))?;
    let words =
        vec!["bash".into(), Path::new(".").join(script.file_name().unwrap_or_default()).into()];
    let launch = Launch { words, environment: Vec::new(), read: usual_toolchains(), seconds: 10.0 };
    let mut session = Session::start(&launch, folder, 0, sandbox, interrupted)
        .map_err(|error| Failure::usage(format!("marking question1.sh needs bash: {error}")))?;
    let program = folder.join("question1");
    let is_compiled = fs::read(&program).is_ok_and(|bytes| bytes.starts_with(b"\x7fELF"));
    let is_running = session.is_running(&program);
    let run = std::mem::take(&mut session.transcript);
    let missing_tool = super::reader::pattern!(
        r"\b(gcc|g\+\+|cc|c\+\+|clang|clang\+\+|make): (command )?not found"
    )
    .captures(run.last());
    let (verdict, message) = match (&run.end, missing_tool) {
        _ if is_running => return Ok(Finding::pass(Rule::Script)),
        (_, Some(tool)) => (Verdict::Unclear, format!("The script needs {}, which this machine does not have.", &tool[1])),
        (End::Abandoned, _) => (Verdict::Unclear, "The script took too long.".into()),
        _ if !is_compiled => (Verdict::Fail, "The script should compile a program called question1 in its own folder, but there is none.".into()),
        (End::Exited(0), _) if run.last().trim().is_empty() => (Verdict::Fail, "The script compiles question1, but does not run it.".into()),
        _ => (Verdict::Unclear, "The script compiles question1, but that was not seen running.".into()),
    };
    Ok(Finding { transcript: Some(run.shown()), ..Finding::new(Rule::Script, verdict, message) })
}

/// Copies what a build could need, as UTF-8 with LF, and so no program that was compiled earlier.
fn copy_sources(from: &Path, to: &Path, depth: u32) -> std::io::Result<()> {
    fs::create_dir_all(to)?;
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (path, metadata, name) =
            (entry.path(), entry.metadata()?, entry.file_name().to_ascii_lowercase());
        let is_text = Language::of(&path).is_some()
            || name == "makefile"
            || is_header(&path)
            || Path::new(&name).extension().is_some_and(|ending| ending == "sh");
        if metadata.is_dir() && depth > 0 {
            copy_sources(&path, &to.join(entry.file_name()), depth - 1)?;
        } else if metadata.is_file() && is_text && metadata.len() <= MOST_FILE {
            fs::write(to.join(entry.file_name()), decode(&fs::read(path)?))?;
        }
    }
    Ok(())
}
