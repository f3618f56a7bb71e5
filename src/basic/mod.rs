//! The firmware: N-BASIC, its screen editor, the monitor and the ROM's entry points.

pub mod console;
pub mod cost;
mod error;
pub mod number;
pub mod work_area;

pub use error::{Error, Result};
