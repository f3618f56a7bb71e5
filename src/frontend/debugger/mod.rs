//! The debugger's two faces: a line console for scripts, and a full screen for people.

mod console;
mod full_screen;

pub use console::console;
pub use full_screen::{Desk, full_screen};
