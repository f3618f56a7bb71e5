//! What the program prints, on its way to the editor's console.

use super::client::Client;
use crate::machine::charset;

/// A line longer than this is most likely a picture, drawn with `LOCATE`.
const LONGEST_LINE: usize = 255;

/// Text goes out a line at a time, or when the program stops.
pub struct Transcript {
    /// True beside a window, which shows pictures as they are meant to look.
    drops_pictures: bool,
    held: Vec<u8>,
    /// How many codes have been printed since the last line end.
    column: usize,
}

impl Transcript {
    pub fn new(drops_pictures: bool) -> Self {
        Self { drops_pictures, held: Vec::new(), column: 0 }
    }

    pub fn add(&mut self, codes: &[u8], client: &mut Client) {
        for &code in codes {
            self.column = if code == b'\n' { 0 } else { self.column + 1 };
            if self.drops_pictures && self.column > LONGEST_LINE {
                self.held.truncate(self.whole_lines());
            } else {
                self.held.push(code);
            }
        }
        let is_long = self.held.len() - self.whole_lines() > LONGEST_LINE;
        self.send(if is_long { self.held.len() } else { self.whole_lines() }, client);
    }

    pub fn flush(&mut self, client: &mut Client) {
        self.send(self.held.len(), client);
    }

    /// How much of what is held comes before the line that is still open.
    fn whole_lines(&self) -> usize {
        self.held.iter().rposition(|&code| code == b'\n').map_or(0, |end| end + 1)
    }

    fn send(&mut self, count: usize, client: &mut Client) {
        let text = charset::plain_text(self.held.drain(..count).as_slice());
        if !text.is_empty() {
            client.print("stdout", &text);
        }
    }
}
