//! What the firmware's work costs, in CPU cycles.

// The screen.

/// Printing a character, or drawing one for `LINE`.
pub const CHARACTER: u32 = 1000;
/// Moving one row in a scroll.
pub const SCROLLED_ROW: u32 = 3000;
/// Clearing one row.
pub const CLEARED_ROW: u32 = 2800;
/// Setting or clearing a dot.
pub const DOT: u32 = 2500;
/// Testing a dot.
pub const DOT_TEST: u32 = 1200;
/// Copying a cell for `GET@` or `PUT@`.
pub const BLOCK_CELL: u32 = 800;
/// Obeying a key in the editor.
pub const EDITOR_KEY: u32 = 1000;
