//! From the host's keys to the machine's.

pub mod holds;
