//! Everything that touches the host: window, terminal, sound and files.

pub mod audio;
pub mod cells;
pub mod files;
pub mod input;
pub mod keys;
pub mod pacer;
pub mod signals;
pub mod tty;
pub mod window;
