//! The debugger's two faces: a line console for scripts, and a full screen for people.

mod console;
mod full_screen;

pub use console::console;
pub use full_screen::{Desk, full_screen, visit};

use super::{Ending, Reason};
use crate::debug;

/// What the outputs say about a machine that is at rest for `reason`.
fn ending(reason: debug::Reason) -> Ending {
    use debug::Ending::{Failed, Finished, Halted};
    match reason {
        debug::Reason::Fault(fault) | debug::Reason::Ended(Failed(fault)) => {
            Ending { error: Some(fault.to_string()), ..Ending::new(Reason::Error) }
        }
        debug::Reason::Ended(Finished | Halted) => Ending::new(Reason::End),
        debug::Reason::TimeLimit => Ending::new(Reason::Time),
        debug::Reason::Input => Ending::new(Reason::Input),
        _ => Ending::new(Reason::Break),
    }
}
