//! The `monty` game alone, which `question1.sh` builds.

fn main() -> std::process::ExitCode {
    doorprize::question1()
}
