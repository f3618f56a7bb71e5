//! Standard input as key codes, read only when the machine asks for one.

use crate::frontend::{signals, tell};
use crate::media::listing::Encoded;
use std::collections::VecDeque;
use std::io::{self, BufRead, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

const RETURN: u8 = 13;

/// Input with no line ends is taken in pieces of this many bytes.
const LONGEST_PIECE: u64 = 4096;

/// How soon a signal is noticed while nothing is typed.
const SIGNAL_CHECK: Duration = Duration::from_millis(50);

#[derive(Default)]
pub struct Input {
    pieces: Option<Receiver<String>>,
    codes: VecDeque<u8>,
    after_return: bool,
    /// Whether codes have been given since the last Return.
    line_open: bool,
    has_warned: bool,
}

impl Input {
    /// Whether [`Self::next`] may have to wait.
    pub fn is_drained(&self) -> bool {
        self.codes.is_empty()
    }

    /// The next code, or `None` at the end of input or on a signal. If a whole line is wanted, a
    /// last one that has no line end is given its Return.
    pub fn next(&mut self, wants_line: bool) -> Option<u8> {
        while self.codes.is_empty() && !signals::told_to_end() {
            match self.pieces.get_or_insert_with(read_in_background).recv_timeout(SIGNAL_CHECK) {
                Ok(piece) => self.take(&piece),
                Err(RecvTimeoutError::Timeout) => {}
                Err(_) if wants_line && self.line_open => self.codes.push_back(RETURN),
                Err(_) => break,
            }
        }
        self.codes.pop_front().inspect(|&code| self.line_open = code != RETURN)
    }

    fn take(&mut self, text: &str) {
        let encoded = Encoded::new(text);
        if let Some((_, lacking)) = encoded.lacking.first().filter(|_| !self.has_warned) {
            tell([format!("standard input: the PC-8001 has no {lacking:?}, so ? is typed for it")]);
            self.has_warned = true;
        }
        for code in encoded.codes {
            match code {
                b'\n' if self.after_return => {}
                b'\n' => self.codes.push_back(RETURN),
                // The editor's tab would move the cursor over what is already on the screen.
                b'\t' => self.codes.push_back(b' '),
                _ => self.codes.push_back(code),
            }
            self.after_return = code == RETURN;
        }
    }
}

/// A read cannot be interrupted, so a thread does it. Input that cannot be read has ended.
fn read_in_background() -> Receiver<String> {
    let (sender, pieces) = mpsc::sync_channel(16);
    std::thread::spawn(move || {
        let (mut input, mut decoder) = (io::stdin().lock(), encoding_rs::UTF_8.new_decoder());
        loop {
            let mut bytes = Vec::new();
            let read = (&mut input).take(LONGEST_PIECE).read_until(b'\n', &mut bytes);
            let ended = read.unwrap_or(0) == 0;
            let room = decoder.max_utf8_buffer_length(bytes.len()).unwrap_or_default();
            let mut piece = String::with_capacity(room);
            let _ = decoder.decode_to_string(&bytes, &mut piece, ended);
            if sender.send(piece).is_err() || ended {
                break;
            }
        }
    });
    pieces
}
