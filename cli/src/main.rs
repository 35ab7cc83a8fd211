//! The `strafix` binary.

fn main() -> std::process::ExitCode {
    strafix_cli::main()
}
