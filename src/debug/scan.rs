//! Replays stretches of history step by step, for a search to look at.
//!
//! A *stretch* runs from one checkpoint to the next, so each can be replayed without the others.

use super::history::{History, Playhead};
use super::position::Point;
use crate::basic::Emulator;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::{iter, panic, thread};

/// Enough to even out stretches of different lengths. A search is given up only between batches.
const STRETCHES_PER_CORE: usize = 8;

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

/// Has `find` search a batch of the stretches before the cycle `end`, on all of the host's cores.
/// Gives the latest find, and moves `end` back to where the batch starts.
pub fn find_in_parallel<T: Send>(
    history: &History,
    end: &mut u64,
    find: impl Fn(&mut Playhead, u64) -> Option<T> + Sync,
) -> Option<T> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let bounds = iter::successors(Some(*end), |&end| history.checkpoint_before(end));
    let mut ends: Vec<_> = bounds.take(cores * STRETCHES_PER_CORE + 1).collect();
    *end = ends.pop()?;
    let taken = AtomicUsize::new(0);
    let search = || {
        let mut scout = Playhead::new(Emulator::from(history.first_computer().clone()));
        let mut mine = iter::from_fn(|| ends.get(taken.fetch_add(1, Relaxed)));
        let found = mine.find_map(|&end| Some((end, find(&mut scout, end)?)));
        // Stretches are taken latest first, so those that are left no longer matter.
        taken.store(ends.len(), Relaxed);
        found
    };
    let latest = thread::scope(|scope| {
        let searches: Vec<_> = (0..cores).map(|_| scope.spawn(search)).collect();
        let finds = searches.into_iter().map(|search| search.join());
        let finds = finds.filter_map(|found| found.unwrap_or_else(|e| panic::resume_unwind(e)));
        finds.max_by_key(|&(end, _)| end)
    });
    latest.map(|(_, found)| found)
}
