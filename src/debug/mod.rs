//! The debugger: history, breakpoints, watches and their commands, with no I/O.

mod history;
mod timeline;

pub use timeline::Timeline;
