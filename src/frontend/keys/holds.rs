//! Works out which keys are down, even where the host never says that one came up.
//!
//! Most terminals send a *pulse* when a key goes down, nothing for the repeat delay, and then a
//! quick run of pulses for the newest key alone. So a tap looks like the start of a hold, and a key
//! that is still held looks released as soon as another is pressed. These rules guess:
//!
//! - A pulse holds its key for [`TAP`]. That is a nudge or a short hop, and it outlasts the gap
//!   between repeats, so a held key moves smoothly and stops as soon as the repeats do.
//! - A key that was repeating when another was pressed is *carried* for [`CARRY`], the length of a
//!   jump, and for as long as the other repeats. So is the first of two steering keys pressed
//!   together. The opposite arrow ends that at once.
//! - A key pressed beside a carried one, or an arrow pressed with Shift, is held through the repeat
//!   delay, which is learnt from the pulses.
//! - A second tap is a second press, however soon it comes. Left and right just run on instead.
//!
//! What cannot be helped: a lone key that is held pauses between its nudge and its first repeat.
//!
//! Nothing here reads a clock; the caller says when each thing happened.

use crate::frontend::input::{HostKey, Key, Motion};
use std::time::{Duration, Instant};

/// How long one pulse holds a key. The slowest common repeat is one in 90 ms.
const TAP: Duration = Duration::from_millis(120);
const CARRY: Duration = Duration::from_millis(1000);
/// The repeat delay that is assumed until one has been seen.
const USUAL_DELAY: Duration = Duration::from_millis(500);
/// No keyboard is set to wait longer than this before it repeats.
const LONGEST_DELAY: Duration = Duration::from_millis(1000);

/// A key going down or coming up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Change {
    Down(HostKey),
    Up(HostKey),
}

/// The keys that are down.
pub struct Holds {
    held: Vec<Held>,
    newest: Option<Run>,
    repeat_delay: Duration,
    always_long: bool,
}

struct Held {
    key: HostKey,
    /// When it is taken to come up. None if the host will say.
    until: Option<Instant>,
    carried: bool,
}

/// The pulses of the newest key.
#[derive(Clone, Copy)]
struct Run {
    key: Key,
    last: Instant,
    /// The time from the pulse before the last, if it could have been the repeat delay.
    gap: Option<Duration>,
    repeating: bool,
}

impl Holds {
    pub fn new() -> Self {
        Self { held: Vec::new(), newest: None, repeat_delay: USUAL_DELAY, always_long: false }
    }

    /// For keys that are only ever held: every pulse lasts through the repeat delay.
    pub fn long() -> Self {
        Self { always_long: true, ..Self::new() }
    }

    pub fn is_down(&self, key: Key) -> bool {
        self.held.iter().any(|held| same_key(held.key.key, key))
    }

    pub fn input(&mut self, key: HostKey, motion: Motion, now: Instant) -> Vec<Change> {
        let mut changes = self.expire(now);
        match motion {
            Motion::Pulse => self.pulse(key, now, &mut changes),
            Motion::Down | Motion::Repeat => self.hold(key, None, &mut changes),
            Motion::Up => {
                // A key that went down as `!` comes up as `1` if Shift was let go first.
                let stray = matches!(key.key, Key::Char(_)) && !self.is_down(key.key);
                let is_sign = |key| matches!(key, Key::Char(c) if !c.is_alphabetic() && c != ' ');
                changes.extend(self.release(|held| {
                    same_key(held.key.key, key.key) || stray && is_sign(held.key.key)
                }));
            }
        }
        changes
    }

    /// Lets go of the keys whose time is up.
    pub fn expire(&mut self, now: Instant) -> Vec<Change> {
        self.release(|held| held.until.is_some_and(|until| until <= now))
    }

    /// Forgets every key, but not the repeat delay.
    pub fn clear(&mut self) {
        self.held.clear();
        self.newest = None;
    }

    fn pulse(&mut self, key: HostKey, now: Instant, changes: &mut Vec<Change>) {
        let before = self.newest;
        let same = before.filter(|run| run.key == key.key);
        let gap = same.map(|run| now - run.last).filter(|&gap| gap <= LONGEST_DELAY);
        // Only a third pulse can be known for a repeat: the second may be a second tap.
        let earlier_gap = same.and_then(|run| run.gap);
        let repeating = earlier_gap.is_some() && gap.is_some_and(|gap| gap < TAP);
        self.newest = Some(Run { key: key.key, last: now, gap, repeating });

        if repeating {
            self.repeat_delay = earlier_gap.filter(|&gap| gap > TAP).unwrap_or(self.repeat_delay);
            for held in self.held.iter_mut().filter(|held| held.carried) {
                held.until = held.until.max(Some(now + TAP));
            }
            return self.hold(key, Some(now + TAP), changes);
        }

        let was_carried = self.held.iter().any(|held| held.carried && held.key.key == key.key);
        let always_long = self.always_long;
        let interrupted = before.filter(|run| run.repeating).map(|run| run.key);
        changes.extend(self.release(|held| {
            let old = held.key.key;
            if old == key.key {
                return !always_long && !is_sideways(old);
            }
            let stays = held.carried || interrupted == Some(old) || steers(old) && steers(key.key);
            held.until.is_some() && (!stays || gives_way(old, key.key, interrupted))
        }));

        let mut in_company = false;
        for held in self.held.iter_mut().filter(|held| held.until.is_some()) {
            if held.key.key != key.key {
                (held.until, held.carried, in_company) = (Some(now + CARRY), true, true);
            }
        }
        let long = always_long || in_company || was_carried || key.shift && key.key.is_arrow();
        let length = if long { self.repeat_delay + TAP } else { TAP };
        self.hold(key, Some(now + length), changes);
    }

    fn hold(&mut self, key: HostKey, until: Option<Instant>, changes: &mut Vec<Change>) {
        match self.held.iter_mut().find(|held| same_key(held.key.key, key.key)) {
            Some(held) => (held.until, held.carried) = (until, false),
            None => {
                self.held.push(Held { key, until, carried: false });
                changes.push(Change::Down(key));
            }
        }
    }

    fn release(&mut self, which: impl Fn(&Held) -> bool) -> Vec<Change> {
        self.held.extract_if(.., |held| which(held)).map(|held| Change::Up(held.key)).collect()
    }
}

fn same_key(one: Key, other: Key) -> bool {
    match (one, other) {
        (Key::Char(one), Key::Char(other)) => one.eq_ignore_ascii_case(&other),
        _ => one == other,
    }
}

fn is_sideways(key: Key) -> bool {
    matches!(key, Key::Left | Key::Right)
}

/// Keys that players press together. Letters and digits that overlap are more likely typing.
fn steers(key: Key) -> bool {
    key.is_arrow() || key == Key::Char(' ')
}

/// Whether pressing `new` means that `old` was let go: a reversal, or a turn in a maze.
fn gives_way(old: Key, new: Key, interrupted: Option<Key>) -> bool {
    let direction = |key| match key {
        Key::Left | Key::Char('4') => Some((-1, 0)),
        Key::Right | Key::Char('6') => Some((1, 0)),
        Key::Up | Key::Char('8') => Some((0, -1)),
        Key::Down | Key::Char('2') => Some((0, 1)),
        _ => None,
    };
    let is_digit = |key| matches!(key, Key::Char('0'..='9'));
    match (direction(old), direction(new)) {
        (Some((x, y)), Some(to)) => {
            to == (-x, -y) || to.1 == 1 || y != 0 && interrupted == Some(old)
        }
        _ => is_digit(old) && is_digit(new),
    }
}

#[cfg(test)]
mod tests;
