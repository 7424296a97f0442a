//! The `doorprize` program.

fn main() -> std::process::ExitCode {
    doorprize::main()
}
