//! The NEC PC-8001 and its N-BASIC, with no NEC ROM.

mod basic;
mod cli;
mod debug;
mod frontend;
mod machine;
mod media;
#[cfg(test)]
mod testing;

#[doc(hidden)]
pub use cli::main;
