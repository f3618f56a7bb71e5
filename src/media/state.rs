//! Saved states: the emulated computer as a file, with none of the emulator's caches.
//!
//! | bytes | holds |
//! | --- | --- |
//! | 13 | [`MAGIC`] |
//! | 4 | the CRC-32 of the rest, little-endian |
//! | 2 | the format's version, little-endian |
//! | rest | a [`State`] as CBOR, with named fields |
//!
//! The checksum covers the version, so damage there is not taken for a newer format.

use crate::basic::Computer;
use crate::machine::{Stroke, Time};
use anyhow::{Context, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};

/// How every saved state starts.
pub const MAGIC: &[u8] = b"NBASIC STATE\x1a";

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
    let mut body = VERSION.to_le_bytes().to_vec();
    ciborium::into_writer(state, &mut body)?;
    Ok(seal(&body))
}

fn seal(body: &[u8]) -> Vec<u8> {
    [MAGIC, &crc32fast::hash(body).to_le_bytes(), body].concat()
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
    let state: State = ciborium::from_reader(contents).map_err(|error| match error {
        ciborium::de::Error::Semantic(_, cause) => anyhow!("the saved state is damaged: {cause}"),
        _ => anyhow!("the saved state is damaged: its contents are not well-formed"),
    })?;
    let machine = &state.computer.machine;
    ensure!(
        machine.keeps_possible_time() && state.time <= machine.clock.now(),
        "the saved state is damaged: no machine could have its clock"
    );
    Ok(state)
}
