//! Replays stretches of history step by step, for a search to look at.
//!
//! A *stretch* runs from one checkpoint to the next, so each can be replayed without the others.

use super::history::{History, Playhead};
use super::position::Point;
use crate::basic::Emulator;
use std::{iter, panic, thread};

/// What [`scan`] shows its visitor.
#[derive(Clone, Copy)]
pub enum Moment {
    /// The stretch begins.
    Start,
    /// A step is about to be taken from this point.
    Before(Point),
    /// The step that began at this cycle has been taken.
    After(u64),
    /// Events have been applied.
    Events,
}

/// Replays the stretch that ends at the cycle `end`, and gives its start. There is none before the
/// start of history.
#[inline]
pub fn scan(
    scout: &mut Playhead,
    history: &History,
    end: u64,
    mut visit: impl FnMut(Moment, &mut Playhead),
) -> Option<u64> {
    let start = history.checkpoint_before(end)?;
    scout.restore(history, start);
    visit(Moment::Start, scout);
    while scout.cycle() < end {
        let cycle = scout.cycle();
        if let Some(point) = Point::of(scout.computer()) {
            visit(Moment::Before(point), scout);
        }
        scout.step(history, end);
        visit(Moment::After(cycle), scout);
        if scout.next_event(history) <= scout.cycle() {
            scout.catch_up(history);
            visit(Moment::Events, scout);
        }
    }
    scout.emulator.take_output();
    Some(start)
}

/// Has `find` search as many stretches before the cycle `end` as the host has cores, all at once.
/// Gives the latest find, and moves `end` back to where the earliest stretch starts.
pub fn find_in_parallel<T: Send>(
    history: &History,
    end: &mut u64,
    find: impl Fn(&mut Playhead, u64) -> Option<T> + Sync,
) -> Option<T> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let bounds = iter::successors(Some(*end), |&end| history.checkpoint_before(end));
    let mut ends: Vec<_> = bounds.take(cores + 1).collect();
    *end = ends.pop()?;
    let search =
        |end| find(&mut Playhead::new(Emulator::from(history.first_computer().clone())), end);
    thread::scope(|scope| {
        let searches: Vec<_> = ends.iter().map(|&end| scope.spawn(move || search(end))).collect();
        let mut finds = searches.into_iter().map(|search| search.join());
        finds.find_map(|found| found.unwrap_or_else(|panic| panic::resume_unwind(panic)))
    })
}
