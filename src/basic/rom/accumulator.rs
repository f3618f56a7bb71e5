//! The accumulator: where `USR` and the ROM's arithmetic keep a value for machine code.

use crate::basic::number::Number;
use crate::basic::value::{Type, Value};
use crate::basic::work_area::{ACCUMULATOR, ACCUMULATOR_TYPE};
use crate::basic::{Error, Result};
use crate::machine::Memory;

/// A double's first four bytes lie below the single that its last four are.
const DOUBLE: u16 = ACCUMULATOR - 4;

pub fn store(memory: &mut Memory, number: Number) {
    memory.set_byte(ACCUMULATOR_TYPE, Type::of(number).code());
    match number {
        Number::Integer(value) => memory.write(ACCUMULATOR, &value.to_le_bytes()),
        Number::Single(value) => memory.write(ACCUMULATOR, &value.to_bytes()),
        Number::Double(value) => memory.write(DOUBLE, &value.to_bytes()),
    }
}

/// For a string, the accumulator holds the address of its descriptor.
pub fn store_string(memory: &mut Memory, descriptor: u16) {
    memory.set_byte(ACCUMULATOR_TYPE, Type::String.code());
    memory.set_word(ACCUMULATOR, descriptor);
}

pub fn kind(memory: &Memory) -> Result<Type> {
    Type::from_code(memory.byte(ACCUMULATOR_TYPE)).ok_or(Error::TYPE_MISMATCH)
}

pub fn number(memory: &Memory) -> Result<Number> {
    let kind = kind(memory)?;
    match Value::read(memory, if kind == Type::Double { DOUBLE } else { ACCUMULATOR }, kind) {
        Value::Number(number) => Ok(number),
        Value::String(_) => Err(Error::TYPE_MISMATCH),
    }
}
