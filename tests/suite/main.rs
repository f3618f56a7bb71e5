//! Tests that drive the real binary, as a user or a script would.

#[cfg(unix)]
mod pty;
mod support;
