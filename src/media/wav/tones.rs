//! Measures the two tones in a recording, sixteen times a bit.
//!
//! The samples are averaged into ticks, and the last bit's worth of ticks is correlated with both
//! tones. That takes energies only, so level, offset and phase do not matter. The length of a tick
//! follows the pitch of whichever tone is sounding, which takes out the tape's speed error before any
//! bit is timed.

use crate::media::carrier::BAUD;
use std::f32::consts::{FRAC_1_SQRT_2, TAU};

pub const TICKS_PER_BIT: usize = 16;
/// The ticks in one cycle of the space tone and of the mark tone.
const PERIODS: [usize; 2] = [8, 4];
/// The speeds that are followed, as fractions of the true one.
const SLOWEST: f32 = 0.8;
const FASTEST: f32 = 1.25;
/// The share of the measured speed error that is corrected at each tick.
const SPEED_GAIN: f32 = 1.0 / 300.0;
/// The pole of the filter that takes out offset and hum, which puts its corner near 300 Hz.
const HUM_POLE: f32 = 0.82;

/// The energies in the bit's length that ends at one tick. A pure tone has all of the total.
#[derive(Clone, Copy, Default)]
pub struct Tick {
    pub space: f32,
    pub mark: f32,
    pub total: f32,
}

impl Tick {
    pub fn is_mark(self) -> bool {
        self.mark > self.space
    }

    /// The energy of the stronger tone.
    pub fn strength(self) -> f32 {
        self.mark.max(self.space)
    }

    /// Near 1 for a clean bit, and near 0.2 for hiss.
    pub fn purity(self) -> f32 {
        self.strength() / self.total.max(f32::MIN_POSITIVE)
    }
}

#[derive(Default)]
pub struct Tones {
    /// The samples of the tick in progress, each weighted by how much of the tick it covers.
    sum: f32,
    previous_sum: f32,
    /// The filtered ticks, by their count modulo a bit.
    window: [f32; TICKS_PER_BIT],
    /// The correlation with each tone, indexed in the same way.
    history: [[(f32, f32); 2]; TICKS_PER_BIT],
    /// The ticks in a sample at the true speed.
    step: f32,
    speed: f32,
    /// How much of the tick in progress has passed.
    phase: f32,
    count: usize,
}

impl Tones {
    pub fn new(sample_rate: u32) -> Self {
        let step = (BAUD as usize * TICKS_PER_BIT) as f32 / sample_rate as f32;
        Self { step, speed: 1.0, ..Self::default() }
    }

    /// Takes one sample, and gives `emit` the ticks that it completes.
    pub fn feed(&mut self, sample: f32, mut emit: impl FnMut(Tick)) {
        let mut left = self.step * self.speed;
        loop {
            let share = left.min(1.0 - self.phase);
            self.sum += sample * share;
            if share == left {
                self.phase += share;
                return;
            }
            left -= share;
            self.phase = 0.0;
            emit(self.tick());
        }
    }

    fn tick(&mut self) -> Tick {
        let filtered = HUM_POLE * (self.window[self.count] + self.sum - self.previous_sum);
        self.previous_sum = std::mem::take(&mut self.sum);
        self.count = (self.count + 1) % TICKS_PER_BIT;
        // In silence it would decay into subnormal numbers, which are very slow.
        self.window[self.count] = if filtered.abs() < 1e-6 { 0.0 } else { filtered };
        self.history[self.count] = correlate(&self.window);
        let energy = |(x, y): (f32, f32)| (x * x + y * y) * 2.0 / TICKS_PER_BIT as f32;
        let [space, mark] = self.history[self.count].map(energy);
        let tick = Tick { space, mark, total: self.window.iter().map(|level| level * level).sum() };
        if tick.purity() > 0.3 && tick.strength() > 8.0 * space.min(mark) {
            self.follow(usize::from(tick.is_mark()));
        }
        tick
    }

    /// Corrects the speed by how far the correlation with `tone` has turned in one of its cycles.
    fn follow(&mut self, tone: usize) {
        let cycle_ago = (self.count + TICKS_PER_BIT - PERIODS[tone]) % TICKS_PER_BIT;
        let [(x, y), (old_x, old_y)] = [self.count, cycle_ago].map(|at| self.history[at][tone]);
        let error = (y * old_x - x * old_y).atan2(x * old_x + y * old_y) / TAU;
        self.speed = (self.speed * (1.0 + SPEED_GAIN * error)).clamp(SLOWEST, FASTEST);
    }
}

/// Bins 2 and 4 of the window's Fourier transform, which are the space tone and the mark tone.
fn correlate(window: &[f32; TICKS_PER_BIT]) -> [(f32, f32); 2] {
    // Ticks half a cycle apart have opposite signs in the space tone and equal ones in the mark.
    let fold = |tick: usize| {
        let (first, second) =
            (window[tick] + window[tick + 8], window[tick + 4] + window[tick + 12]);
        (first - second, first + second)
    };
    let [(s0, m0), (s1, m1), (s2, m2), (s3, m3)] = [fold(0), fold(1), fold(2), fold(3)];
    [(s0 + FRAC_1_SQRT_2 * (s1 - s3), -s2 - FRAC_1_SQRT_2 * (s1 + s3)), (m0 - m2, m3 - m1)]
}
