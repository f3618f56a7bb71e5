//! The program's lines in RAM: a link to the next line, the line's number, its tokens and a zero.

use super::{Bounds, Text};
use crate::basic::{Error, Line, Program, Result, work_area};
use crate::machine::Memory;

/// The bytes of a line before its tokens.
pub const HEADER: u16 = Line::HEADER_SIZE as u16;

/// A line in RAM.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StoredLine {
    pub number: u16,
    /// The address of its link.
    pub address: u16,
}

impl StoredLine {
    /// The address of its first token.
    pub fn body(self) -> u16 {
        self.address + HEADER
    }

    pub fn read(self, text: Text) -> Line {
        let tokens = (self.body()..text.line_end(self.body())).map(|at| text.byte(at)).collect();
        Line { number: self.number, tokens }
    }
}

/// The lines, found by their links. A link that does not lead forward ends the walk.
pub fn walk(memory: &Memory, bounds: Bounds) -> impl Iterator<Item = StoredLine> {
    let line_at = move |address: u16| {
        let whole = bounds.in_text(address) && bounds.in_text(address + HEADER);
        (whole && memory.word(address) != 0)
            .then(|| StoredLine { number: memory.word(address + 2), address })
    };
    std::iter::successors(line_at(bounds.text), move |line| {
        Some(memory.word(line.address)).filter(|&next| next > line.body()).and_then(line_at)
    })
}

/// A copy of the program.
pub fn read(memory: &Memory) -> Program {
    let bounds = Bounds::read(memory);
    let text = Text::new(memory, bounds);
    walk(memory, bounds).map(|line| line.read(text)).collect()
}

/// Replaces the program, unless the new one does not fit. The caller must clear the variables,
/// which it may have overwritten.
pub fn write(memory: &mut Memory, program: &Program) -> Result<()> {
    let bounds = Bounds::read(memory);
    let end = usize::from(bounds.text) + program.size_with_tail();
    if end + usize::from(Bounds::RESERVE) > usize::from(bounds.stack_base) {
        return Err(Error::OUT_OF_MEMORY);
    }
    memory.write(bounds.text, &[&program.image(bounds.text)[..], &program.tail].concat());
    memory.set_word(work_area::VARIABLES_START, end as u16);
    Ok(())
}
