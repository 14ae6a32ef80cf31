//! The `ufosim` program.

fn main() -> std::process::ExitCode {
    ufosim::cli::main()
}
