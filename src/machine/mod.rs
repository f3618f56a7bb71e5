//! The PC-8001's hardware, as plain data.

mod clock;
mod memory;

pub use clock::{Clock, Time};
pub use memory::Memory;
