//! Saved states: the emulated computer as a file, with none of the emulator's caches.
//!
//! | bytes | holds |
//! | --- | --- |
//! | 13 | [`MAGIC`] |
//! | 4 | the CRC-32 of the rest, little-endian |
//! | 2 | the format's version, little-endian |
//! | rest | a [`State`] as CBOR with named fields, compressed with DEFLATE |
//!
//! The checksum covers the version, so damage there is not taken for a newer format.
//!
//! The names of the fields and variants of every type inside [`State`] are the format. So are the
//! layout of RAM and the order of a stopped statement's operands. A change to any of them needs a
//! new version and a conversion here, and the files in `tests/states/` must still resume.

#[cfg(test)]
mod tests;

use crate::basic::Computer;
use crate::machine::{Deck, Stroke, Time};
use anyhow::{Context, Result, anyhow, ensure};
use flate2::Compression;
use flate2::read::{DeflateDecoder, DeflateEncoder};
use serde::{Deserialize, Serialize};
use std::io::{BufReader, Read};

/// How every saved state starts.
pub const MAGIC: &[u8] = b"NBASIC STATE\x1a";

/// The most bytes in a state, compressed or not: a full tape, and ample room for the rest.
pub const LARGEST: usize = 4 * Deck::CAPACITY;

const VERSION: u16 = 1;

/// A run, stopped between two steps.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    pub computer: Computer,
    /// When the run was to stop. The step under way then has taken the clock a little further,
    /// but the next run counts from here, so that two runs add up to exactly one long one.
    pub time: Time,
    /// The ends of the key taps that the stop cut in two.
    pub releases: Vec<(Time, Stroke)>,
}

impl From<Computer> for State {
    fn from(computer: Computer) -> Self {
        Self { time: computer.machine.clock.now(), computer, releases: Vec::new() }
    }
}

pub fn write(state: &State) -> Result<Vec<u8>> {
    let mut contents = Vec::new();
    ciborium::into_writer(state, &mut contents)?;
    ensure!(contents.len() <= LARGEST, "too much typed text is waiting to save the state");
    seal(VERSION, &contents)
}

fn seal(version: u16, contents: &[u8]) -> Result<Vec<u8>> {
    let mut body = version.to_le_bytes().to_vec();
    DeflateEncoder::new(contents, Compression::fast()).read_to_end(&mut body)?;
    Ok([MAGIC, &crc32fast::hash(&body).to_le_bytes(), &body].concat())
}

pub fn read(file: &[u8]) -> Result<State> {
    const CUT_SHORT: &str = "the saved state is damaged: it is cut short";
    let rest = file.strip_prefix(MAGIC).context("this is not a saved state")?;
    let (&checksum, body) = rest.split_first_chunk().context(CUT_SHORT)?;
    let (&version, contents) = body.split_first_chunk().context(CUT_SHORT)?;
    ensure!(
        crc32fast::hash(body) == u32::from_le_bytes(checksum),
        "the saved state is damaged: its checksum is wrong"
    );
    let version = u16::from_le_bytes(version);
    ensure!(
        version <= VERSION,
        "the saved state is of version {version}, newer than this nbasic's {VERSION}; \
         upgrade nbasic to open it"
    );
    let contents = BufReader::new(DeflateDecoder::new(contents).take(LARGEST as u64));
    let state: State = ciborium::from_reader(contents).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, cause) => anyhow!("the saved state is damaged: {cause}"),
        _ => anyhow!("the saved state is damaged: its contents are not well-formed"),
    })?;
    // Any other field may hold anything, but a run with a wrong clock might never reach its end.
    let clock = &state.computer.machine.clock;
    ensure!(
        clock.is_possible() && state.time <= clock.now(),
        "the saved state is damaged: no machine could have its clock"
    );
    Ok(state)
}
