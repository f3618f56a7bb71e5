//! An emulator that remembers its past and can return to any point of it.
//!
//! At the *frontier*, the furthest point reached, the machine is live: it takes events and speaks
//! to the host. Behind the frontier it replays the log, and only its sound is heard again. An event
//! applied there takes over: the recorded future is dropped, and the machine is live again.

use super::history::{Entry, History, Limits, Playhead};
use crate::basic::{self, Computer, Emulator, Event, Stop};
use crate::machine::{Clock, Outbox, Time};
use std::collections::VecDeque;

/// Bounds on the emulated time of one run between looks at the work done.
const SHORTEST_STRIDE: Time = Time(16);
const LONGEST_STRIDE: Time = Time::from_millis(100_000);

/// In cycles: a few thousand statements.
const NEAR: u64 = 16_000_000;

/// An emulator with a past. Every interactive front end drives one.
pub struct Timeline {
    playhead: Playhead,
    history: History,
    /// The clock at the frontier. While the machine is live this lags behind its own.
    frontier: Clock,
    /// Scheduled events that are yet to come, in order of time.
    script: VecDeque<(Time, Event)>,
    output: Outbox,
    /// Whether what the emulator has said since it was last asked was said before.
    is_echo: bool,
    /// The work at which to look for a checkpoint again.
    next_checkpoint: u64,
    stride: Time,
}

impl Timeline {
    /// Starts history at the emulator's present.
    pub fn new(emulator: Emulator) -> Self {
        Self::with_limits(emulator, Limits::default())
    }

    pub(super) fn with_limits(mut emulator: Emulator, limits: Limits) -> Self {
        let output = emulator.take_output();
        let playhead = Playhead::new(emulator);
        Self {
            history: History::new(&playhead, limits),
            frontier: playhead.computer().machine.clock.clone(),
            script: VecDeque::new(),
            output,
            is_echo: false,
            next_checkpoint: playhead.work() + limits.spacing,
            stride: Time::from_millis(10),
            playhead,
        }
    }

    #[inline]
    pub fn computer(&self) -> &Computer {
        self.playhead.computer()
    }

    pub fn now(&self) -> Time {
        self.computer().machine.clock.now()
    }

    /// Whether the machine is behind the frontier.
    #[inline]
    pub fn is_replaying(&self) -> bool {
        self.cycle() < self.frontier.cycles()
    }

    /// The times of the earliest and of the latest point in history.
    pub fn span(&self) -> (Time, Time) {
        (self.history.first_computer().machine.clock.now(), self.frontier.now().max(self.now()))
    }

    /// Has each event of `script` applied once the live machine reaches its time.
    pub fn with_script(mut self, script: Vec<(Time, Event)>) -> Self {
        self.script.extend(script);
        self.script.make_contiguous().sort_by_key(|(time, _)| *time);
        self.settle();
        self
    }

    /// Applies `event` now, taking over from any recorded future. One that the machine refuses
    /// changes nothing.
    pub fn apply(&mut self, event: Event) -> basic::Result<()> {
        let cycle = self.cycle();
        self.collect_output();
        self.playhead.emulator.apply(&event)?;
        if cycle < self.frontier.cycles() {
            self.cut(cycle);
        }
        self.history.record(&mut self.playhead, Entry { cycle, event, scheduled: None });
        Ok(())
    }

    /// Drops the recorded future. What a script did in it is still to come.
    fn cut(&mut self, cycle: u64) {
        for entry in self.history.cut(cycle).into_iter().rev() {
            if let Some(time) = entry.scheduled {
                self.script.push_front((time, entry.event));
            }
        }
        self.script.make_contiguous().sort_by_key(|(time, _)| *time);
        self.frontier = self.computer().machine.clock.clone();
        self.is_echo = false;
    }

    /// Runs at full speed until the time `until`, or until the machine has something to report.
    pub fn run(&mut self, until: Time) -> Stop {
        loop {
            let cycle = self.cycle();
            let stop = self.run_briefly(until);
            if !matches!(stop, Stop::Time) || self.now() >= until || self.cycle() == cycle {
                return stop;
            }
        }
    }

    /// As [`Self::run`], but also stops after about one checkpoint's worth of work.
    pub(super) fn run_briefly(&mut self, until: Time) -> Stop {
        self.run_stride(until, u64::MAX)
    }

    /// The emulator cannot stop by work done, so it is run in strides of time that adapt to it.
    fn run_stride(&mut self, until: Time, last_cycle: u64) -> Stop {
        let (stride_end, work) = (self.now() + self.stride, self.playhead.work());
        let until = until.min(stride_end);
        let stop = if self.is_replaying() {
            self.playhead.emulator.run_within(until, last_cycle.min(self.next_cue()))
        } else {
            let due = self.script.front().map_or(Time::NEVER, |(time, _)| *time);
            self.playhead.emulator.run(until.min(due))
        };
        let (done, wanted) = (self.playhead.work() - work, self.history.spacing() / 4);
        if done > wanted * 2 {
            self.stride = Time(self.stride.0 / (done / wanted.max(1))).max(SHORTEST_STRIDE);
        } else if done < wanted && self.now() >= stride_end {
            self.stride = (self.stride + self.stride).min(LONGEST_STRIDE);
        }
        self.settle();
        stop
    }

    /// Takes one step, which idles no further than the cycle `limit`.
    #[inline]
    pub(super) fn step(&mut self, limit: u64) -> Stop {
        let stop = self.playhead.emulator.step(limit.min(self.next_cue()));
        self.settle();
        stop
    }

    /// The cycle at which something next enters the machine, or a replay ends.
    #[inline]
    fn next_cue(&self) -> u64 {
        if self.is_replaying() {
            return self.playhead.next_event(&self.history).min(self.frontier.cycles());
        }
        let clock = &self.computer().machine.clock;
        self.script.front().map_or(u64::MAX, |(time, _)| clock.cycle_at(*time))
    }

    /// Does what is due between two steps: events, the end of a replay, a checkpoint.
    #[inline]
    fn settle(&mut self) {
        self.playhead.catch_up(&self.history);
        if !self.is_replaying() && (self.is_echo || !self.script.is_empty()) {
            self.go_live();
        }
        if self.playhead.work() >= self.next_checkpoint {
            self.collect_output();
            self.history.remember(&self.playhead);
            self.next_checkpoint = self.playhead.work() + self.history.spacing();
        }
    }

    fn go_live(&mut self) {
        if self.is_echo {
            self.collect_output();
            self.is_echo = false;
        }
        while self.script.front().is_some_and(|(time, _)| *time <= self.now())
            && let Some((time, event)) = self.script.pop_front()
        {
            let cycle = self.cycle();
            if self.playhead.emulator.apply(&event).is_ok() {
                let entry = Entry { cycle, event, scheduled: Some(time) };
                self.history.record(&mut self.playhead, entry);
            }
        }
    }

    /// What the machine has said to the host since the last call. A replay repeats only sound.
    pub fn take_output(&mut self) -> Outbox {
        self.collect_output();
        std::mem::take(&mut self.output)
    }

    fn collect_output(&mut self) {
        let said = self.playhead.emulator.take_output();
        if self.is_echo {
            self.output.sound.extend(said.sound);
        } else {
            self.output.append(said);
        }
    }

    /// Goes back by the time `by`, or to the start of history.
    pub fn rewind(&mut self, by: Time) {
        let (time, here) = (self.now() - by, self.cycle());
        self.travel(self.history.checkpoint_at_time(time).min(here), time, here);
    }

    /// Goes to the point `cycle` of history, silently, leaving fresh checkpoints on the way.
    pub(super) fn seek(&mut self, cycle: u64) {
        self.travel(cycle, Time::NEVER, cycle);
    }

    /// Goes to the first point of history at or after `time`, or else to the last.
    pub(super) fn seek_time(&mut self, time: Time) {
        self.travel(self.history.checkpoint_at_time(time), time, self.frontier());
    }

    /// Has `scout` leave a checkpoint shortly before the present, unless there is one. Most searches
    /// end there, and need not step through a whole stretch and then replay it again.
    pub(super) fn keep_checkpoint_near(&mut self, scout: &mut Playhead) {
        let cycle = self.cycle();
        if self.history.checkpoint_before(cycle).is_some_and(|start| cycle - start > 2 * NEAR) {
            scout.seek(&self.history, cycle - NEAR);
            if scout.cycle() < cycle {
                self.history.keep(scout);
            }
        }
    }

    /// Restores the checkpoint for the cycle `from`, and replays to the time `until` or the cycle
    /// `last_cycle`, whichever is first.
    fn travel(&mut self, from: u64, until: Time, last_cycle: u64) {
        self.collect_output();
        if !self.is_replaying() {
            self.frontier = self.computer().machine.clock.clone();
        }
        let sounds = self.output.sound.len();
        self.is_echo = true;
        self.playhead.restore(&self.history, from);
        self.next_checkpoint = self.playhead.work() + self.history.spacing();
        while self.is_replaying() && self.cycle() < last_cycle && self.now() < until {
            self.run_stride(until, last_cycle);
        }
        self.settle();
        self.collect_output();
        self.output.sound.truncate(sounds);
    }

    /// The point of history that the machine is at.
    #[inline]
    pub(super) fn cycle(&self) -> u64 {
        self.playhead.cycle()
    }

    /// The latest point of history.
    pub(super) fn frontier(&self) -> u64 {
        self.frontier.cycles().max(self.cycle())
    }

    /// Whether a recording or a script has yet to give the machine an event.
    pub(super) fn has_events_ahead(&self) -> bool {
        !self.script.is_empty() || self.playhead.next_event(&self.history) != u64::MAX
    }

    pub(super) fn history(&self) -> &History {
        &self.history
    }

    /// The emulator, for questions that change nothing but its caches.
    #[inline]
    pub(super) fn emulator(&mut self) -> &mut Emulator {
        &mut self.playhead.emulator
    }
}
