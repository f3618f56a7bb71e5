//! Measures the two tones in a recording, sixteen times a bit.
//!
//! The samples are averaged into ticks, and the last bit's worth of ticks is correlated with both
//! tones. That takes energies only, so level, offset and phase do not matter, and channels add up
//! even when one is inverted. The length of a tick follows the pitch of whichever tone is sounding,
//! which takes out the tape's speed error before any bit is timed.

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

#[derive(Clone, Default)]
struct Channel {
    /// The samples of the tick in progress, each weighted by how much of the tick it covers.
    sum: f32,
    previous_sum: f32,
    /// The filtered ticks, by their count modulo a bit.
    window: [f32; TICKS_PER_BIT],
    /// The correlation with each tone, indexed in the same way.
    history: [[(f32, f32); 2]; TICKS_PER_BIT],
}

pub struct Tones {
    channels: Vec<Channel>,
    /// The ticks in a sample at the true speed.
    step: f32,
    speed: f32,
    /// How much of the tick in progress has passed.
    phase: f32,
    count: usize,
}

impl Tones {
    pub fn new(sample_rate: u32, channels: usize) -> Self {
        Self {
            channels: vec![Channel::default(); channels],
            step: (BAUD as usize * TICKS_PER_BIT) as f32 / sample_rate as f32,
            speed: 1.0,
            phase: 0.0,
            count: 0,
        }
    }

    /// Takes one sample of each channel, and gives `emit` the ticks that it completes.
    pub fn feed(&mut self, frame: &[f32], mut emit: impl FnMut(Tick)) {
        let mut left = self.step * self.speed;
        loop {
            let share = left.min(1.0 - self.phase);
            for (channel, sample) in self.channels.iter_mut().zip(frame) {
                channel.sum += sample * share;
            }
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
        let last = self.count;
        self.count = (last + 1) % TICKS_PER_BIT;
        let mut energies = [0.0; 2];
        let mut total = 0.0;
        // How each correlation has turned in one cycle of its tone, as cosine and sine.
        let mut turns = [(0.0, 0.0); 2];
        for channel in &mut self.channels {
            let filtered = HUM_POLE * (channel.window[last] + channel.sum - channel.previous_sum);
            // In silence it would decay into subnormal numbers, which are very slow.
            channel.window[self.count] = if filtered.abs() < 1e-6 { 0.0 } else { filtered };
            channel.previous_sum = std::mem::take(&mut channel.sum);
            total += channel.window.iter().map(|level| level * level).sum::<f32>();
            channel.history[self.count] = correlate(&channel.window);
            for (tone, &(x, y)) in channel.history[self.count].iter().enumerate() {
                let cycle_ago = (self.count + TICKS_PER_BIT - PERIODS[tone]) % TICKS_PER_BIT;
                let (old_x, old_y) = channel.history[cycle_ago][tone];

                energies[tone] += (x * x + y * y) * 2.0 / TICKS_PER_BIT as f32;
                turns[tone].0 += x * old_x + y * old_y;
                turns[tone].1 += y * old_x - x * old_y;
            }
        }
        let tick = Tick { space: energies[0], mark: energies[1], total };
        if tick.purity() > 0.3 && tick.strength() > 8.0 * tick.space.min(tick.mark) {
            let (cosine, sine) = turns[usize::from(tick.is_mark())];
            let error = sine.atan2(cosine) / TAU;
            self.speed = (self.speed * (1.0 + SPEED_GAIN * error)).clamp(SLOWEST, FASTEST);
        }
        tick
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
