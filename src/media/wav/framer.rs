//! Finds the bytes in the measured tones, timing each afresh from its own start bit.

use super::tones::{TICKS_PER_BIT, Tick};
use crate::machine::Deck;
use std::collections::VecDeque;

/// The bits examined for a byte: the mark before it, its start, its data and its first stop.
const BITS: usize = 11;
/// How far from the edge of the start bit the best timing is sought, each way.
const SLACK: usize = 4;
/// The ticks kept. The first is the earliest at which the mark before a byte may end.
const KEPT: usize = (BITS - 1) * TICKS_PER_BIT + 2 * SLACK + 1;
/// Where among them a start bit overtakes that mark, half a bit after it begins.
const EDGE: usize = SLACK + TICKS_PER_BIT / 2;
/// Below this a stretch is hiss and not a tone.
const LEAST_PURITY: f32 = 0.42;

/// What a recording held.
#[derive(Debug, Default)]
pub struct Recording {
    pub bytes: Vec<u8>,
    /// The offsets of bytes that came after something other than an idle line. That is usual
    /// between files, and means a loss inside one.
    pub breaks: Vec<usize>,
    /// About one for each clean byte, and next to nothing for one that is mostly noise.
    pub clarity: f32,
}

#[derive(Default)]
pub struct Framer {
    ticks: VecDeque<Tick>,
    /// The ticks of the last byte that have still to pass the edge.
    busy: usize,
    /// The ticks since the last byte that were not a clear mark.
    unclear: usize,
    recording: Recording,
}

impl Framer {
    pub fn feed(&mut self, tick: Tick) {
        if self.ticks.len() == KEPT {
            self.ticks.pop_front();
        }
        self.ticks.push_back(tick);
        if self.ticks.len() < KEPT {
            return;
        }
        if self.busy > 0 {
            self.busy -= 1;
            return;
        }
        let (before, at) = (self.ticks[EDGE - 1], self.ticks[EDGE]);
        let byte = if before.is_mark() && !at.is_mark() { self.byte() } else { None };
        match byte {
            Some((byte, purity)) if self.recording.bytes.len() < Deck::CAPACITY => {
                if std::mem::take(&mut self.unclear) > 2 * TICKS_PER_BIT {
                    self.recording.breaks.push(self.recording.bytes.len());
                }
                self.recording.bytes.push(byte);
                self.recording.clarity += purity.powi(4);
                self.busy = (BITS - 2) * TICKS_PER_BIT + TICKS_PER_BIT / 2;
            }
            _ => self.unclear += usize::from(!at.is_mark() || at.purity() < LEAST_PURITY / 2.0),
        }
    }

    pub fn finish(mut self) -> Recording {
        // A recording may stop at the last stop bit, before that byte has reached the edge.
        (0..TICKS_PER_BIT).for_each(|_| self.feed(Tick::default()));
        self.recording
    }

    /// The byte whose start bit is at the edge, and its purity, unless it is only a leader or hiss.
    fn byte(&self) -> Option<(u8, f32)> {
        let bits_from = |first: usize| -> [Tick; BITS] {
            std::array::from_fn(|bit| self.ticks[first + bit * TICKS_PER_BIT])
        };
        let contrast = |bits: &[Tick; BITS]| -> f32 {
            bits.iter().map(|bit| (bit.mark.sqrt() - bit.space.sqrt()).abs()).sum()
        };
        let bits =
            (0..=2 * SLACK).map(bits_from).max_by(|a, b| contrast(a).total_cmp(&contrast(b)))?;
        let [idle, start, data @ .., stop] = bits;
        let purity = bits.iter().map(|bit| bit.purity()).sum::<f32>() / BITS as f32;
        // A tone that starts out of hiss can have hiss for a start bit, but not hiss as loud as it.
        let framed = idle.is_mark() && !start.is_mark() && stop.is_mark();
        let steady = idle.mark.min(start.space) > stop.mark / 8.0;
        let byte = data.iter().rev().fold(0, |byte, bit| byte << 1 | u8::from(bit.is_mark()));
        (framed && steady && purity > LEAST_PURITY).then_some((byte, purity))
    }
}
