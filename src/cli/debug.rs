//! `nbasic debug`.

use crate::frontend::{Launch, Options, debugger};
use anyhow::{Result, ensure};
use std::process::ExitCode;

pub fn execute(mut options: Options) -> Result<ExitCode> {
    ensure!(options.program.is_some(), "name a program to debug, as in `nbasic debug block3`");
    // Here the seconds bound each run forward, not the whole.
    let time_limit = options.seconds.take();
    debugger::console(Launch::new(options)?, time_limit)?;
    Ok(ExitCode::SUCCESS)
}
