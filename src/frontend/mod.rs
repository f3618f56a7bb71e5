//! Everything that touches the host: window, terminal, sound and files.

pub mod audio;
mod capture;
pub mod cells;
pub mod dap;
pub mod debugger;
pub mod dump;
mod ending;
pub mod files;
pub mod findings;
pub mod headless;
pub mod input;
pub mod keys;
mod launch;
mod messages;
mod options;
mod outputs;
pub mod pacer;
pub mod player;
mod script;
pub mod session;
pub mod signals;
mod stdin;
pub mod tty;
pub mod window;

pub use ending::{Ending, Reason};
pub use launch::Launch;
pub use messages::{tell, tell_at};
pub use options::Options;
pub use outputs::Outputs;
