//! The `nbasic` command.

fn main() -> std::process::ExitCode {
    nbasic::main()
}
