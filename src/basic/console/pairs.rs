//! Giving cells their attributes, by editing a row's 20 pairs.
//!
//! Any pairs are read as the display reads them. They are written back in order of position, each
//! position the start of its attribute, and padded with a position that never comes.

use super::layout::{Layout, ROW_CHARACTERS};
use crate::machine::{Memory, attributes};

const PAIRS: usize = 20;

/// A character and the attribute that it is shown with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub code: u8,
    pub attribute: u8,
}

impl Layout {
    pub(super) fn cell(self, memory: &Memory, column: u8, row: u8) -> Cell {
        let attribute = self.ink_at(memory, self.position(column), row);
        Cell { code: memory.byte(self.address(column, row)), attribute }
    }

    #[inline]
    pub(super) fn set_cell(self, memory: &mut Memory, column: u8, row: u8, cell: Cell) {
        memory.set_byte(self.address(column, row), cell.code);
        self.paint(memory, column, row, cell.attribute);
    }

    /// Gives a cell an attribute. As in the original, a row whose pairs have run out is left as it
    /// is, and then the answer is false.
    #[inline]
    pub(super) fn paint(self, memory: &mut Memory, column: u8, row: u8, attribute: u8) -> bool {
        let position = self.position(column);
        self.ink_at(memory, position, row) == attribute
            || self.repaint(memory, position, row, attribute)
    }

    fn repaint(self, memory: &mut Memory, start: u8, row: u8, attribute: u8) -> bool {
        let end = start + self.step;
        let pairs = read(memory, row);
        let changes = || attributes::changes(&pairs);
        let before = changes().filter(|&(at, byte)| at < start && self.is_ink(byte)).last();
        let after = self.ink_at(memory, end, row);
        let joins_left = before.is_some_and(|(_, byte)| byte == attribute);
        let joins_right = after == attribute || end >= ROW_CHARACTERS;
        let edited = changes()
            .take_while(|&(at, _)| at < start)
            .chain((!joins_left).then_some((start, attribute)))
            .chain((!joins_right).then_some((end, after)))
            .chain(changes().skip_while(|&(at, _)| at <= end));
        write(memory, row, edited)
    }

    /// The attribute in force at a position, leaving aside what earlier rows carry over.
    #[inline]
    fn ink_at(self, memory: &Memory, position: u8, row: u8) -> u8 {
        attributes::changes(&read(memory, row))
            .take_while(|&(at, _)| at <= position)
            .filter(|&(_, byte)| self.is_ink(byte))
            .last()
            .map_or(self.plain_attribute(), |(_, byte)| byte)
    }

    /// Gives a whole row one attribute, and no decoration.
    pub(super) fn paint_row(self, memory: &mut Memory, row: u8, attribute: u8) {
        if self.colour {
            write(memory, row, [(0, 0), (self.step, attribute)]);
        } else {
            write(memory, row, [(0, attribute)]);
        }
    }
}

/// Sets the attribute at position 0, which in colour mode decorates the whole row.
pub fn set_decoration(memory: &mut Memory, row: u8, decoration: u8) {
    let pairs = read(memory, row);
    let rest = attributes::changes(&pairs).filter(|&(at, _)| at > 0);
    write(memory, row, [(0, decoration)].into_iter().chain(rest));
}

#[inline]
fn read(memory: &Memory, row: u8) -> [u8; 2 * PAIRS] {
    let mut pairs = [0; 2 * PAIRS];
    pairs.copy_from_slice(memory.slice(pairs_address(row), 2 * PAIRS));
    pairs
}

/// Replaces a row's pairs, unless there are too many `changes`.
pub fn write(memory: &mut Memory, row: u8, changes: impl IntoIterator<Item = (u8, u8)>) -> bool {
    let mut changes = changes.into_iter();
    let mut pairs = [[0; 2]; PAIRS];
    let mut last = 0;
    for pair in &mut pairs {
        let (position, attribute) = changes.next().unwrap_or((ROW_CHARACTERS, last));
        *pair = [position, attribute];
        last = attribute;
    }
    let fits = changes.next().is_none();
    if fits {
        memory.write(pairs_address(row), pairs.as_flattened());
    }
    fits
}

#[inline]
fn pairs_address(row: u8) -> u16 {
    Layout::row_address(row) + u16::from(ROW_CHARACTERS)
}
