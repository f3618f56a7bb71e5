//! `READ` and `RESTORE`.

use super::item::{self, Source};
use crate::basic::compiler::Compiler;
use crate::basic::vm::{Context, Exit};
use crate::basic::{Error, Result, cost, token, work_area};

pub fn read(compiler: &mut Compiler) -> Result<()> {
    compiler.each(|compiler| {
        let target = compiler.target()?;
        compiler.perform("READ", move |context| {
            let start = next_item(context)?;
            let Some(end) = item::assign(context, context.get(target)?, start, Source::Text)?
            else {
                return Err(Exit::ErrorIn(Error::SYNTAX, context.layout.place(start).line));
            };
            context.machine.memory.set_word(work_area::DATA_POINTER, end);
            Ok(())
        });
        compiler.release_operands();
        Ok(())
    })
}

/// The address of the item after the comma at the data pointer, or else of the first item of the
/// next statement that is `DATA`.
fn next_item(context: &mut Context) -> Result<u16> {
    let text = context.text();
    let start = match context.machine.memory.word(work_area::DATA_POINTER) {
        0 => context.layout.lines.first().ok_or(Error::OUT_OF_DATA)?.body(),
        pointer if text.byte(pointer) == b',' => return Ok(pointer + 1),
        pointer => pointer,
    };
    let mut at = text.skip_spaces(start);
    while text.byte(at) != token::DATA {
        let end = text.statement_end(at);
        at = text.skip_spaces(match text.byte(end) {
            0 => text.following_line(end).ok_or(Error::OUT_OF_DATA)?,
            _ => end + 1,
        });
    }
    context.machine.clock.spend(cost::SKIPPED_BYTE * u32::from(at - start));
    Ok(at + 1)
}

pub fn restore(compiler: &mut Compiler) -> Result<()> {
    let pointer = compiler.optional_line()?.unwrap_or(0);
    compiler.perform("RESTORE", move |context| {
        context.machine.memory.set_word(work_area::DATA_POINTER, pointer);
        Ok(())
    });
    Ok(())
}
