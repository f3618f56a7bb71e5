//! The character generator: 256 glyphs of 8x8 dots, read from `roms/font.txt` at compile time.
//!
//! The drawing is this project's own, so shapes differ in detail from NEC's.

/// Glyphs stand side by side in the file, this many to a band of eight lines.
const BAND: usize = 8;

static GLYPHS: [[u8; 8]; 256] = parse(include_bytes!("../../roms/font.txt"));

/// The dots of `code`, a byte to a line from the top, with bit 7 leftmost.
pub fn glyph(code: u8) -> [u8; 8] {
    GLYPHS[usize::from(code)]
}

/// A slip in the drawing fails the build, with one of the messages here.
const fn parse(mut text: &[u8]) -> [[u8; 8]; 256] {
    let mut glyphs = [[0; 8]; 256];
    let (mut line, mut dots, mut in_comment) = (0, 0, false);
    while let [byte, rest @ ..] = text {
        match *byte {
            b'\n' => {
                assert!(dots == 0 || dots == BAND * 8, "font.txt: a line needs 64 dots");
                line += (dots > 0) as usize;
                (dots, in_comment) = (0, false);
            }
            b';' => in_comment = true,
            b' ' | b'\r' => {}
            _ if in_comment => {}
            b'.' => dots += 1,
            b'#' => {
                glyphs[line / 8 * BAND + dots / 8][line % 8] |= 0x80 >> (dots % 8);
                dots += 1;
            }
            _ => panic!("font.txt: a dot is `#` or `.`"),
        }
        text = rest;
    }
    assert!(line == 256 / BAND * 8, "font.txt: there must be 32 bands of 8 lines");
    glyphs
}
