//! The ROM's routines for the cursor, the screen's settings and the beeper.

use super::call::{Call, Flow};
use crate::basic::console::{self, Layout};
use crate::basic::{Error, Result, number, token};

pub fn beep(call: &mut Call) -> Result<Flow> {
    console::beep(call.machine);
    Ok(Flow::Return)
}

pub fn locate(call: &mut Call) -> Result<Flow> {
    let [column, row] = place(call);
    console::locate(call.machine, column, row);
    Ok(Flow::Return)
}

pub fn video_address(call: &mut Call) -> Result<Flow> {
    let [column, row] = place(call);
    call.registers.hl = Layout::of(&call.machine.memory).address(column, row);
    Ok(Flow::Return)
}

pub fn clear_row(call: &mut Call) -> Result<Flow> {
    let [_, row] = place(call);
    console::clear_row(call.machine, row);
    Ok(Flow::Return)
}

pub fn clear(call: &mut Call) -> Result<Flow> {
    console::put(call.machine, console::code::CLEAR);
    Ok(Flow::Return)
}

pub fn width(call: &mut Call) -> Result<Flow> {
    let [columns, rows] = arguments(call)?;
    console::set_size(call.machine, columns, rows)?;
    Ok(Flow::Return)
}

pub fn console(call: &mut Call) -> Result<Flow> {
    let arguments = arguments(call)?;
    console::configure(call.machine, arguments)?;
    Ok(Flow::Return)
}

/// B shows the function keys, and C selects colour.
pub fn set_modes(call: &mut Call) -> Result<Flow> {
    let [keys_shown, colour] = call.registers.bc.to_be_bytes().map(|flag| Some(flag != 0));
    console::set_modes(call.machine, keys_shown, colour);
    Ok(Flow::Return)
}

/// B columns by C rows.
pub fn set_size(call: &mut Call) -> Result<Flow> {
    let [columns, rows] = call.registers.bc.to_be_bytes().map(Some);
    console::set_size(call.machine, columns, rows)?;
    Ok(Flow::Return)
}

pub fn switch_cursor(call: &mut Call, on: bool) -> Result<Flow> {
    console::switch_cursor(call.machine, on);
    Ok(Flow::Return)
}

/// Column H and row L, which count from 1.
fn place(call: &Call) -> [u8; 2] {
    call.registers.hl.to_be_bytes().map(|from_one| from_one.saturating_sub(1))
}

/// Reads the numbers at HL, between commas, as digits or as tokens, and leaves HL past them.
fn arguments<const N: usize>(call: &mut Call) -> Result<[Option<u8>; N]> {
    let text = call.machine.memory.slice(call.registers.hl, 255);
    let mut rest = text;
    let mut values = [None; N];
    for value in &mut values {
        rest = rest.trim_ascii_start();
        if !matches!(rest.first(), None | Some(0 | b',' | b':')) {
            let (number, length) = token::constant(rest).map_or_else(|| number::parse(rest), Ok)?;
            let byte = u8::try_from(number.to_i16()?).map_err(|_| Error::ILLEGAL_FUNCTION_CALL)?;
            *value = Some(byte);
            rest = rest[length..].trim_ascii_start();
        }
        let Some(next) = rest.strip_prefix(b",") else { break };
        rest = next;
    }
    call.registers.hl = call.registers.hl.wrapping_add((text.len() - rest.len()) as u16);
    Ok(values)
}
