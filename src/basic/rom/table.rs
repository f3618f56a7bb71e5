//! Every ROM address that machine code may enter.
//!
//! A routine changes only the registers that carry its results. The original spoilt more of them,
//! which no working program can depend on.

use super::call::{Call, Flow, Routine};
use super::{Exit, arithmetic, cassette, input, monitor, output, screen, system};
use crate::basic::Error;

/// The return address that `USR` pushes (ours).
pub const USR_RETURN: u16 = 0x5FFF;
pub const MONITOR: u16 = 0x5C66;
pub const ILLEGAL_CALL: u16 = 0x44A5;
pub const DISK_FEATURE: u16 = 0x1875;

/// In order of address.
pub const ENTRY_POINTS: &[(u16, &str, Routine)] = &[
    (0x0000, "cold start", |_| leave(Exit::ColdStart)),
    (0x0008, "warm start", |_| leave(Exit::WarmStart)),
    (0x0010, "next character", system::next_character),
    (0x0018, "send A", output::send),
    (0x0020, "RST 20 vector", system::restart),
    (0x0028, "RST 28 vector", system::restart),
    (0x0030, "RST 30 vector", system::restart),
    (0x0038, "RST 38 vector", system::restart),
    (0x006A, "warm start", |_| leave(Exit::WarmStart)),
    (0x0081, "BASIC prompt", |_| leave(Exit::Prompt)),
    (0x0257, "print A", output::print),
    (0x0350, "beep", screen::beep),
    (0x03A9, "move cursor", screen::locate),
    (0x03F3, "video address", screen::video_address),
    (0x0451, "clear row", screen::clear_row),
    (0x045A, "clear screen", screen::clear),
    (0x0843, "WIDTH", screen::width),
    (0x0884, "CONSOLE", screen::console),
    (0x08F7, "set modes", screen::set_modes),
    (0x093A, "set size", screen::set_size),
    (0x0BD2, "cursor off", |call| screen::switch_cursor(call, false)),
    (0x0BE2, "cursor on", |call| screen::switch_cursor(call, true)),
    (0x0BF3, "start reading tape", |call| cassette::switch_motor(call, true)),
    (0x0C2E, "stop tape", |call| cassette::switch_motor(call, false)),
    (0x0C46, "start writing tape", |call| cassette::switch_motor(call, true)),
    (0x0C88, "read tape", cassette::read),
    (0x0CDA, "write tape", cassette::write),
    (0x0CF1, "test STOP", input::test_stop),
    (0x0D43, "beep", screen::beep),
    (0x0F75, "wait for key", input::wait_for_key),
    (0x0F7B, "poll key", input::poll_key),
    (0x0FAC, "scan keys", input::poll_key),
    (0x1602, "read clock", system::read_clock),
    (0x1663, "set clock", system::set_clock),
    (DISK_FEATURE, "error 26", |_| Err(Error::DISK_BASIC_FEATURE)),
    (0x1B7E, "read line", input::read_line),
    (0x1B8A, "read reply", input::read_reply),
    (0x277F, "accumulator to HL", arithmetic::to_integer),
    (0x279C, "HL to accumulator", arithmetic::from_integer),
    (0x28FD, "multiply", arithmetic::multiply),
    (0x2950, "divide", arithmetic::divide),
    (0x29B2, "MOD", arithmetic::remainder),
    (0x2BBE, "text to accumulator", arithmetic::parse),
    (0x2D13, "print HL", output::decimal),
    (0x2D22, "accumulator to text", arithmetic::format),
    (0x309F, "accumulator to digits", arithmetic::digits),
    (0x3BDF, "error 2", |_| Err(Error::SYNTAX)),
    (0x3BF9, "error E", raise),
    (0x3C82, "BASIC prompt", |_| leave(Exit::Prompt)),
    (0x3D76, "relink", system::relink),
    (0x3DE0, "NEW", system::new),
    (0x3DF4, "RUN", |_| leave(Exit::Run)),
    (0x40A6, "send A", output::send),
    (ILLEGAL_CALL, "error 5", |_| Err(Error::ILLEGAL_FUNCTION_CALL)),
    (0x52ED, "print text", output::text),
    (MONITOR, "monitor", monitor::converse),
    (0x5E21, "read hex", input::read_hex),
    (0x5E83, "A to hex", arithmetic::to_hex),
    (0x5EA0, "hex to A", arithmetic::from_hex),
    (0x5EBD, "print (HL) in hex", output::hex_at),
    (0x5EC0, "print HL in hex", output::hex_word),
    (0x5EC5, "print A in hex", output::hex_byte),
    (0x5ED3, "compare HL with DE", arithmetic::compare),
    (0x5F3A, "load code", cassette::load),
    (0x5F9E, "read tape", cassette::read),
    (0x5FB0, "print A", output::print),
    (0x5FC1, "upper case", arithmetic::upper_case),
    (0x5FCA, "new line", output::new_line),
    (0x5FD4, "space", output::space),
    (USR_RETURN, "return to BASIC", |_| leave(Exit::Returned)),
];

/// The name and the routine of the entry point at `address`.
pub fn find(address: u16) -> Option<(&'static str, Routine)> {
    let index = ENTRY_POINTS.binary_search_by_key(&address, |entry| entry.0).ok()?;
    let (_, name, routine) = ENTRY_POINTS[index];
    Some((name, routine))
}

fn leave(exit: Exit) -> Result<Flow, Error> {
    Ok(Flow::Leave(exit))
}

/// There is no error 0.
fn raise(call: &mut Call) -> Result<Flow, Error> {
    Err(match call.registers.de as u8 {
        0 => Error::UNPRINTABLE,
        number => Error(number),
    })
}
