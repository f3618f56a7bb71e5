//! `nbasic run`, which is also what `nbasic` does with no command.

use crate::frontend::{Launch, Options, debugger, headless, player};
use anyhow::Result;
use std::io::{self, IsTerminal};
use std::process::ExitCode;

pub fn execute(options: Options) -> Result<ExitCode> {
    let interactive = options.window || options.terminal;
    let is_headless = options.headless || !interactive && !io::stdout().is_terminal();
    let launch = Launch::new(options)?;
    if is_headless {
        headless::run(launch)
    } else {
        player::play(launch, &mut debugger::Desk::default())
    }
}
