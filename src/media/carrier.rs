//! How a tape's bytes are laid out in time, for the formats that keep time.
//!
//! Each file gets the tones that the machine records around it: the deck and the loader need them
//! to settle.

use crate::basic::tape;

pub const BAUD: u32 = 600;
/// A start bit, eight of data and two stop bits.
pub const BITS_PER_BYTE: u32 = 11;

/// A stretch of tape. Tones are measured in bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stretch<'a> {
    /// 1200 Hz, the tone of a 0.
    Space(u32),
    /// 2400 Hz, the tone of a 1 and of an idle line.
    Mark(u32),
    Bytes(&'a [u8]),
}

impl Stretch<'_> {
    pub fn bits(self) -> u64 {
        match self {
            Self::Space(bits) | Self::Mark(bits) => bits.into(),
            Self::Bytes(bytes) => bytes.len() as u64 * u64::from(BITS_PER_BYTE),
        }
    }
}

/// Lays out every byte of `tape`. Those outside any file go with the file before them.
pub fn stretches(tape: &[u8]) -> Vec<Stretch<'_>> {
    let lead_in = [Stretch::Space(BAUD), Stretch::Mark(BAUD * 5 / 2)];
    let lead_out = [Stretch::Mark(BAUD * 13 / 10), Stretch::Space(BAUD * 5 / 2)];
    let mut stretches = lead_in.to_vec();
    let mut position = 0;
    for file in tape::files(tape, 0) {
        if file.offset > 0 {
            stretches.push(Stretch::Bytes(&tape[position..file.offset]));
            stretches.push(lead_out[0]);
            stretches.extend(lead_in);
            position = file.offset;
        }
        if file.name().is_some() && file.end > file.start {
            // The loader needs this pause to show the name.
            stretches.push(Stretch::Bytes(&tape[position..file.start]));
            stretches.push(Stretch::Mark(BAUD * 14 / 100));
            position = file.start;
        }
    }
    stretches.push(Stretch::Bytes(&tape[position..]));
    stretches.extend(lead_out);
    stretches
}
