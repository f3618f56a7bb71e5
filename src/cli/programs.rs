//! `nbasic programs`: the built-in programs and their keys.

use crate::media::programs::{BUILT_IN, BuiltIn};
use anyhow::Result;
use std::io::{self, Write};
use std::process::ExitCode;

pub fn execute() -> Result<ExitCode> {
    let mut output = io::stdout().lock();
    let width = BUILT_IN.iter().map(|program| program.name.len()).max().unwrap_or(0);
    for BuiltIn { name, summary, keys, .. } in BUILT_IN {
        writeln!(output, "{name:width$}  {summary}\n{:width$}  Keys: {keys}", "")?;
    }
    Ok(ExitCode::SUCCESS)
}
