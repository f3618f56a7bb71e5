//! Tests that drive the real binary, as a user or a script would.

mod breakout;
mod language;
#[cfg(unix)]
mod pty;
mod support;
#[cfg(unix)]
mod terminal;
#[cfg(unix)]
mod typing;
#[cfg(unix)]
mod window;
