//! Turns a submission into something that can be started.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use super::reader::{pattern, plain};
use super::session::{Launch, Session};
use super::source::Source;
use super::transcript::{End, Transcript, excerpt};
use super::{Language, Submission, gather};
use crate::app::check::marks::{Finding, Verdict};
use crate::app::check::rule::Rule;
use crate::app::check::sandbox::{Sandbox, toolchain, usual_toolchains};
use crate::app::failure::{Failure, Result};

const COMPILER_SECONDS: f64 = 60.0;
/// Optimising would hide some faults, such as reading a variable that was never set.
const C_FLAGS: [&str; 4] = ["-O0", "-w", "-fdiagnostics-color=never", "-idirafter.windows"];
const HEADERS: [(&[&str], &str); 3] = [
    (&["conio.h"], include_str!("headers/conio.h")),
    (&["windows.h", "Windows.h"], include_str!("headers/windows.h")),
    (
        &["stdafx.h", "StdAfx.h", "Stdafx.h", "pch.h", "targetver.h", "tchar.h", "SDKDDKVer.h"],
        include_str!("headers/stdafx.h"),
    ),
];

#[derive(Default)]
pub struct Built {
    /// `None` if it does not compile.
    pub launch: Option<Launch>,
    /// The rule `builds`, for source.
    pub finding: Option<Finding>,
    /// The C or C++ files, with the student's own headers.
    pub sources: Vec<Source>,
}

pub struct Workshop<'a> {
    pub folder: &'a Path,
    pub sandbox: &'a Sandbox,
    pub interrupted: &'a AtomicBool,
}

fn native(program: PathBuf) -> Launch {
    Launch { words: vec![program.into()], environment: Vec::new(), read: Vec::new(), seconds: 2.0 }
}

/// A runtime needs time to start.
fn hosted(words: Vec<OsString>, environment: Vec<(&'static str, OsString)>) -> Launch {
    Launch { read: toolchain(Path::new(&words[0])), words, environment, seconds: 5.0 }
}

pub fn unreadable(path: &Path) -> impl Fn(std::io::Error) -> Failure {
    move |error| Failure::usage(format!("{}: {error}", path.display()))
}

impl Workshop<'_> {
    pub fn build(&self, submission: &Submission) -> Result<Built> {
        let launch = match submission {
            Submission::Sources(paths) | Submission::Project { sources: paths, .. } => {
                return self.build_sources(paths);
            }
            Submission::Executable(path) => {
                let path = path.canonicalize().map_err(unreadable(path))?;
                let read = [usual_toolchains(), vec![path.clone()]].concat();
                Launch { read, ..hosted(vec![path.into()], Vec::new()) }
            }
            Submission::Command(words) => {
                // It runs in a scratch folder, but its words were meant for this one.
                let here = std::env::current_dir().map_err(unreadable(Path::new(".")))?;
                let anchored = |(at, word): (usize, &OsString)| {
                    let is_path = word.as_encoded_bytes().contains(&b'/')
                        || at > 0 && word.as_encoded_bytes().contains(&b'.');
                    if is_path && here.join(word).exists() {
                        here.join(word).into()
                    } else {
                        word.clone()
                    }
                };
                let environment = vec![
                    ("CLASSPATH", here.clone().into()),
                    ("PYTHONPATH", here.clone().into()),
                    ("PYTHONDONTWRITEBYTECODE", "1".into()),
                ];
                if let Some(missing) = words.iter().map(Path::new).find(|word| {
                    Language::of(word).is_some()
                        && !word.exists()
                        && !word.to_string_lossy().contains(' ')
                }) {
                    return Err(Failure::usage(format!(
                        "{}: there is no such file",
                        missing.display()
                    )));
                }
                let mut launch =
                    hosted(words.iter().enumerate().map(anchored).collect(), environment);
                let named = words.iter().map(|word| here.join(word)).filter(|path| path.is_file());
                launch.read.extend(named.chain([here.clone()]).chain(usual_toolchains()));
                launch
            }
        };
        Ok(Built { launch: Some(launch), ..Built::default() })
    }

    fn build_sources(&self, paths: &[PathBuf]) -> Result<Built> {
        let languages = || paths.iter().filter_map(|path| Language::of(path));
        let language =
            languages().find(|&language| language == Language::Cpp).or(languages().next());
        let language =
            language.ok_or(Failure::usage("none of the files is C, C++, Python or Java source"))?;
        let files = match gather::copy(self.folder, paths, language)? {
            Ok(files) => files,
            Err(refusal) => {
                return Ok(Built {
                    finding: Some(Finding::new(Rule::Builds, Verdict::Fail, refusal)),
                    ..Built::default()
                });
            }
        };
        let named = |name: &PathBuf| Path::new(".").join(name).into_os_string();
        let units: Vec<_> = files[..paths.len()]
            .iter()
            .filter(|(name, _)| Language::of(name).is_some())
            .map(|(name, _)| named(name))
            .collect();
        let (compiled, launch) = match language {
            Language::C | Language::Cpp => (
                self.compile_c(language, &units, &files)?,
                Launch {
                    environment: vec![("DOORPRIZE_FAKE_PID", "1".into())],
                    ..native(self.folder.join(".program"))
                },
            ),
            Language::Python => {
                // A version manager's wrapper would be started again for each of hundreds of runs.
                let script = "import sys\nfor name in sys.argv[1:]: compile(open(name, 'rb').read(), name, 'exec')\nprint(sys.executable)";
                let run = self.tool(
                    "python3",
                    ["-I", "-c", script].map(OsString::from).into_iter().chain(units.clone()),
                )?;
                let python = run.last().lines().last().unwrap_or("python3").into();
                (
                    run,
                    hosted(
                        vec![python, "-B".into(), self.folder.join(&units[0]).into()],
                        Vec::new(),
                    ),
                )
            }
            Language::Java => {
                let run = self.tool(
                    "javac",
                    ["-encoding", "UTF-8", "-nowarn", "-d", ".classes"]
                        .map(OsString::from)
                        .into_iter()
                        .chain(units.clone()),
                )?;
                let (name, text) = &files[0];
                let package = pattern!(r"(?m)^\s*package\s+([\w.]+)")
                    .captures(text)
                    .map_or(String::new(), |found| format!("{}.", &found[1]));
                let class = package + &name.file_stem().unwrap_or_default().to_string_lossy();
                let java = [
                    "java",
                    "-XX:TieredStopAtLevel=1",
                    "-XX:+UseSerialGC",
                    "-XX:-UsePerfData",
                    &class,
                ];
                (
                    run,
                    hosted(
                        java.map(OsString::from).into(),
                        vec![("CLASSPATH", self.folder.join(".classes").into())],
                    ),
                )
            }
        };
        let finding = match &compiled.end {
            End::Exited(0) => Finding::pass(Rule::Builds),
            End::Abandoned => Finding::new(
                Rule::Builds,
                Verdict::Unclear,
                "The compiler took too long. The machine may be too busy.",
            ),
            _ => Finding {
                transcript: Some(excerpt(&plain(compiled.last()))),
                ..Finding::new(
                    Rule::Builds,
                    Verdict::Fail,
                    "Your program does not compile. Start with the compiler's first message.",
                )
            },
        };
        let parse = |(name, text): (PathBuf, String)| {
            Source::parse(name.display().to_string(), language, text)
        };
        let sources = if matches!(language, Language::C | Language::Cpp) {
            files.into_iter().filter_map(parse).collect()
        } else {
            Vec::new()
        };
        Ok(Built {
            launch: (finding.verdict == Verdict::Pass).then_some(launch),
            finding: Some(finding),
            sources,
        })
    }

    /// Compiles as it stands, and if that fails as Visual Studio would.
    fn compile_c(
        &self,
        language: Language,
        units: &[OsString],
        files: &[(PathBuf, String)],
    ) -> Result<Transcript> {
        let windows = self.folder.join(".windows");
        fs::create_dir_all(&windows).map_err(unreadable(&windows))?;
        for (names, text) in HEADERS {
            names
                .iter()
                .try_for_each(|name| fs::write(windows.join(name), text))
                .map_err(unreadable(&windows))?;
        }
        let (compiler, dialect) = if language == Language::C {
            ("cc", ["-std=gnu17", "-xc"])
        } else {
            ("c++", ["-std=gnu++17", "-xc++"])
        };
        let compile = |more: &[&str]| {
            let flags = C_FLAGS.iter().chain(&dialect).chain(more).map(OsString::from);
            self.tool(
                compiler,
                flags
                    .chain(units.iter().cloned())
                    .chain(["-o", ".program", "-lm"].map(OsString::from)),
            )
        };
        let first = compile(&[])?;
        if !matches!(first.end, End::Exited(1..)) {
            return Ok(first);
        }
        for (name, text) in files {
            let standard = pattern!(r"\bvoid(\s+main\s*\()").replace(text, "int$1");
            fs::write(self.folder.join(name), &*standard).map_err(unreadable(name))?;
        }
        let newer = if language == Language::C { "-std=gnu17" } else { "-std=gnu++20" };
        let second = compile(&["-include", ".windows/stdafx.h", "-fpermissive", newer])?;
        Ok(if second.end == End::Exited(0) { second } else { first })
    }

    fn tool(&self, name: &str, arguments: impl Iterator<Item = OsString>) -> Result<Transcript> {
        let launch = Launch {
            words: [name.into()].into_iter().chain(arguments).collect(),
            environment: Vec::new(),
            read: toolchain(Path::new(name)),
            seconds: COMPILER_SECONDS,
        };
        let session = Session::start(&launch, self.folder, 0, self.sandbox, self.interrupted);
        let session = session.map_err(|error| {
            Failure::usage(format!(
                "marking this source needs {name}, which cannot be started: {error}"
            ))
        })?;
        Ok(session.transcript.clone())
    }
}
