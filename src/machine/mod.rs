//! The PC-8001's hardware, as plain data.

pub mod charset;
mod clock;
pub mod font;
mod memory;

pub use clock::{Clock, Time};
pub use memory::Memory;
