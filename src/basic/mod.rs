//! The firmware: N-BASIC, its screen editor, the monitor and the ROM's entry points.

pub mod console;
pub mod cost;
mod error;
mod line;
pub mod number;
pub mod tape;
pub mod token;
pub mod work_area;

pub use error::{Error, Result};
pub use line::{Line, Program};
