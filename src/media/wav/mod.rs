//! Recordings of tapes: 600 baud, a 0 as two cycles of 1200 Hz and a 1 as four of 2400 Hz.
//!
//! Both directions are streamed, so the length of a recording costs no memory.

mod framer;
mod header;
#[cfg(test)]
mod tests;
mod tones;

pub use framer::Recording;

use super::carrier::{self, BAUD, Stretch};
use anyhow::{Context, Result, ensure};
use framer::Framer;
use hound::{Sample, SampleFormat, WavReader, WavSpec, WavWriter};
use std::f32::consts::TAU;
use std::io::{Read, Seek, Write};
use tones::Tones;

/// The rate written, at which a bit is a whole number of samples.
const RATE: u32 = 48_000;
const SAMPLES_PER_BIT: usize = (RATE / BAUD) as usize;
const LONGEST_HOURS: u64 = 6;
const MOST_CHANNELS: u16 = 8;

/// Decodes a recording, telling `progress` from time to time what fraction is done.
pub fn read(mut input: impl Read, progress: impl FnMut(f32)) -> Result<Recording> {
    let header = header::tidy(&mut input).ok().context("this WAV ends before its sound begins")?;
    let reader = WavReader::new(header.as_slice().chain(input))
        .context("cannot read this WAV; save it as plain PCM")?;
    let WavSpec { channels, sample_rate, sample_format, bits_per_sample } = reader.spec();
    ensure!(sample_rate >= 8000, "a rate of {sample_rate} Hz is too low; record at 8000 or more");
    ensure!(channels <= MOST_CHANNELS, "a recording may have {MOST_CHANNELS} channels");
    ensure!(bits_per_sample <= 32, "a recording may have 32 bits a sample");
    match sample_format {
        SampleFormat::Int => demodulate(reader, |sample: i32| sample as f32, progress),
        SampleFormat::Float => {
            // One NaN or infinity would stay in the filters for ever.
            let level = |sample: f32| if sample.abs() < 1e6 { sample * 32768.0 } else { 0.0 };
            demodulate(reader, level, progress)
        }
    }
}

fn demodulate<S: Sample>(
    mut reader: WavReader<impl Read>,
    level: impl Fn(S) -> f32,
    mut progress: impl FnMut(f32),
) -> Result<Recording> {
    let (spec, length) = (reader.spec(), reader.duration());
    let listener = |_| (Tones::new(spec.sample_rate), Framer::default());
    let mut channels: Vec<_> = (0..spec.channels).map(listener).collect();
    let mut samples = reader.samples::<S>();
    'frames: for index in 0..length {
        for (tones, framer) in &mut channels {
            match samples.next() {
                Some(Ok(sample)) => tones.feed(level(sample), |tick| framer.feed(tick)),
                // A recorder that was stopped short leaves a header that promises too much.
                Some(Err(hound::Error::IoError(_))) | None => break 'frames,
                Some(Err(error)) => return Err(error).context("cannot read this WAV's samples"),
            }
        }
        if index.is_multiple_of(1 << 18) {
            progress(index as f32 / length as f32);
        }
    }
    // Another channel may hold nothing, a faint copy, or music.
    let recordings = channels.into_iter().map(|(_, framer)| framer.finish());
    Ok(recordings.max_by(|a, b| a.clarity.total_cmp(&b.clarity)).unwrap_or_default())
}

/// Records `tape` as 16-bit mono.
pub fn write(tape: &[u8], output: impl Write + Seek) -> Result<()> {
    let stretches = carrier::stretches(tape);
    let seconds = stretches.iter().map(|stretch| stretch.bits()).sum::<u64>() / u64::from(BAUD);
    ensure!(seconds < LONGEST_HOURS * 3600, "too long: a WAV may last {LONGEST_HOURS} hours");
    let spec = WavSpec {
        channels: 1,
        sample_rate: RATE,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let waves: [[i16; SAMPLES_PER_BIT]; 2] = [2.0, 4.0].map(|cycles| {
        let phase = |index| TAU * cycles * (index as f32 + 0.5) / SAMPLES_PER_BIT as f32;
        std::array::from_fn(|index| (phase(index).sin() * 26_000.0) as i16)
    });
    let mut writer = WavWriter::new(output, spec)?;
    let mut send = |bit: bool| {
        let mut samples = writer.get_i16_writer(SAMPLES_PER_BIT as u32);
        waves[usize::from(bit)].iter().for_each(|&sample| samples.write_sample(sample));
        samples.flush()
    };
    for stretch in stretches {
        match stretch {
            Stretch::Space(bits) => (0..bits).try_for_each(|_| send(false))?,
            Stretch::Mark(bits) => (0..bits).try_for_each(|_| send(true))?,
            Stretch::Bytes(bytes) => {
                for &byte in bytes {
                    let frame = 0b11 << 9 | u16::from(byte) << 1;
                    (0..carrier::BITS_PER_BYTE).try_for_each(|bit| send(frame >> bit & 1 == 1))?;
                }
            }
        }
    }
    Ok(writer.finalize()?)
}
