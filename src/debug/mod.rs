//! The debugger: history, breakpoints, watches and their commands, with no I/O.
