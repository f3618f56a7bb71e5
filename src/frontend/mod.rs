//! Everything that touches the host: window, terminal, sound and files.

pub mod audio;
