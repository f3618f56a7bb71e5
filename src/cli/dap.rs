//! `nbasic dap`.

use crate::frontend::dap;
use anyhow::Result;
use std::process::ExitCode;

pub fn execute() -> Result<ExitCode> {
    dap::serve().map(|()| ExitCode::SUCCESS)
}
