//! Why a run stopped.

use crate::basic::Stop;
use crate::debug::{self, Fault};
use crate::machine::{Stroke, Time};
use serde::Serialize;
use std::process::ExitCode;

/// The dump's `stop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    End,
    Error,
    Break,
    Time,
    Input,
}

/// What the outputs say about the stop.
#[derive(Clone, Debug, PartialEq)]
pub struct Ending {
    pub reason: Reason,
    /// The latest error that nothing trapped, as the screen shows it.
    pub error: Option<String>,
    /// The ends of the script's key taps that the stop cut in two.
    pub releases: Vec<(Time, Stroke)>,
}

impl Ending {
    pub fn new(reason: Reason) -> Self {
        Self { reason, error: None, releases: Vec::new() }
    }

    fn failed(fault: Fault) -> Self {
        Self { error: Some(fault.to_string()), ..Self::new(Reason::Error) }
    }

    pub fn exit_code(&self) -> ExitCode {
        ExitCode::from(u8::from(self.error.is_some()))
    }

    /// What the outputs say about a machine that is at rest for `reason`.
    pub fn at_rest(reason: debug::Reason) -> Self {
        use debug::Ending::{Failed, Finished, Halted};
        match reason {
            debug::Reason::Fault(fault) | debug::Reason::Ended(Failed(fault)) => {
                Self::failed(fault)
            }
            debug::Reason::Ended(Finished | Halted) => Self::new(Reason::End),
            debug::Reason::TimeLimit => Self::new(Reason::Time),
            debug::Reason::Input => Self::new(Reason::Input),
            _ => Self::new(Reason::Break),
        }
    }

    /// What `stop` amounts to, if the run goes no further.
    pub fn at(stop: &Stop) -> Self {
        match *stop {
            Stop::Time => Self::new(Reason::Time),
            Stop::Input => Self::new(Reason::Input),
            Stop::Ended | Stop::Halted => Self::new(Reason::End),
            Stop::Break { .. } => Self::new(Reason::Break),
            Stop::Error { error, line } => Self::failed(Fault::Error { error, line }),
            Stop::MissingRoutine { address, caller, line } => {
                Self::failed(Fault::MissingRoutine { address, caller, line })
            }
        }
    }
}
