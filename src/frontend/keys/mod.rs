//! From what the user does to events for the machine.
//!
//! Keys reach the machine in the order in which they were pressed. A running program may look at
//! the matrix only once a frame, so each press, and each gap between two presses of one key, is made
//! to last long enough to be seen. Where the machine is reading a line, nothing needs to last.

pub mod holds;
mod mapping;

pub use mapping::Mapping;

use super::input::{HostKey, Input, Key, Motion};
use crate::basic::{Activity, Computer, Event};
use crate::machine::{Stroke, Time};
use crate::media::listing::Encoded;
use holds::{Change, Holds};
use std::collections::VecDeque;
use std::time::Instant;

/// The least that a running program sees of a press or a gap: three frames.
const SHORTEST: Time = Time::from_millis(50);

/// In bytes. A listing that fills the machine's memory is well under this.
const LONGEST_PASTE: usize = 256 << 10;

const RETURN: u8 = 13;

/// The host's keyboard, attached to the machine.
pub struct Keys {
    pub mapping: Mapping,
    holds: Holds,
    queue: VecDeque<Event>,
    /// The strokes that went down or came up lately, and when.
    recent: Vec<(Stroke, Time)>,
    /// Whether the last paste ended in CR, whose LF may start the next.
    after_return: bool,
}

impl Keys {
    pub fn new(keypad_twins: bool) -> Self {
        Self {
            mapping: Mapping { keypad_twins, graphics: false },
            holds: Holds::new(),
            queue: VecDeque::new(),
            recent: Vec::new(),
            after_return: false,
        }
    }

    /// Takes one input. If not all of it can be typed, the answer says so.
    pub fn input(&mut self, input: &Input, computer: &Computer) -> Option<String> {
        match *input {
            Input::Key(HostKey { key: Key::Char(character), .. }, motion)
                if !character.is_ascii() && motion != Motion::Up =>
            {
                return self.paste(&character.to_string());
            }
            Input::Key(key, motion) => self.key(key, motion, computer),
            Input::Paste(ref text) => return self.paste(text),
            Input::FocusLost => self.release_all(),
            Input::Click(_) | Input::Scroll(..) | Input::Closed => {}
        }
        None
    }

    /// Lets go of every key, as when the user turns to something else.
    pub fn release_all(&mut self) {
        self.holds.clear();
        self.recent.clear();
        self.queue.retain(|event| matches!(event, Event::Type(_)));
        self.queue.push_back(Event::ReleaseAll);
    }

    /// The events that are due. Call it before each frame is run.
    pub fn events(&mut self, computer: &Computer) -> Vec<Event> {
        let expired = self.holds.expire(Instant::now());
        self.enqueue(expired);
        let (now, typing) = (computer.machine.clock.now(), is_typing(computer));
        self.recent.retain(|&(_, at)| at <= now && now - at < SHORTEST);

        let (mut due, mut waiting) = (Vec::new(), VecDeque::new());
        for event in self.queue.drain(..) {
            let stroke = match event {
                Event::Press(stroke) | Event::Release(stroke) => Some(stroke),
                _ => None,
            };
            let too_soon = !typing && self.recent.iter().any(|&(seen, _)| Some(seen) == stroke);
            if too_soon || waiting.iter().any(|earlier| holds_up(earlier, &event)) {
                waiting.push_back(event);
                continue;
            }
            self.recent.extend(stroke.map(|stroke| (stroke, now)));
            due.push(event);
        }
        self.queue = waiting;
        due
    }

    fn key(&mut self, key: HostKey, motion: Motion, computer: &Computer) {
        if motion == Motion::Pulse && is_typing(computer) {
            // As text it keeps its place among pasted text, and needs no guess at its release.
            match self.mapping.code(key, &computer.machine.keyboard) {
                Some(code) => self.queue.push_back(Event::Type(vec![code])),
                None => self.enqueue(vec![Change::Down(key), Change::Up(key)]),
            }
            return;
        }
        let changes = self.holds.input(key, motion, Instant::now());
        self.enqueue(changes);
    }

    fn enqueue(&mut self, changes: Vec<Change>) {
        for change in changes {
            match change {
                Change::Down(key) => self.queue.extend(self.mapping.strokes(key).map(Event::Press)),
                Change::Up(key) => self.queue.extend(self.mapping.strokes(key).map(Event::Release)),
            }
        }
    }

    fn paste(&mut self, text: &str) -> Option<String> {
        if text.len() > LONGEST_PASTE {
            return Some(format!("Nothing was pasted: the limit is {} KiB.", LONGEST_PASTE >> 10));
        }
        let rest = text.strip_prefix('\n').filter(|_| self.after_return).unwrap_or(text);
        self.after_return = text.ends_with('\r');
        let encoded = Encoded::new(&rest.replace("\r\n", "\r").replace('\t', " "));
        let codes = encoded.codes.iter().map(|&code| if code == b'\n' { RETURN } else { code });
        self.queue.push_back(Event::Type(codes.collect()));
        let &(_, lacking) = encoded.lacking.first()?;
        Some(format!("The PC-8001 has no {lacking:?}, so a ? was typed in its place."))
    }
}

/// Whether an event that is waiting must go before a later one. Releases need not keep their order.
fn holds_up(earlier: &Event, later: &Event) -> bool {
    match (earlier, later) {
        (Event::Press(one) | Event::Release(one), Event::Release(other)) => one == other,
        (_, Event::Release(_)) => false,
        (Event::Release(one), Event::Press(other)) => one == other,
        _ => true,
    }
}

/// Whether the machine is reading keys as text, not playing with them.
fn is_typing(computer: &Computer) -> bool {
    computer.awaits_key() || matches!(computer.activity(), Activity::Prompt)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::basic::{Emulator, Stop};

    /// An emulator that has been given `text` at the prompt and a second to act on it.
    fn after(text: &str) -> Emulator {
        let mut emulator = Emulator::new();
        emulator.apply(&Event::Type(text.into())).unwrap();
        while !matches!(emulator.run(Time::SECOND), Stop::Time) {}
        emulator
    }

    fn typed(events: Vec<Event>) -> Vec<u8> {
        let codes =
            |event| if let Event::Type(codes) = event { codes } else { panic!("{event:?}") };
        events.into_iter().flat_map(codes).collect()
    }

    #[test]
    fn a_running_program_has_time_to_see_each_tap_and_the_gap_between() {
        let (mut emulator, mut keys) = (after("1 goto 1\rrun\r"), Keys::new(true));
        for motion in [Motion::Down, Motion::Up].repeat(2) {
            keys.input(&Input::Key(HostKey::plain(Key::Char(' ')), motion), emulator.computer());
        }
        for pressed in [true, false, true, false] {
            let events = keys.events(emulator.computer());
            assert!(events.len() == 1 && matches!(events[0], Event::Press(_)) == pressed);
            assert!(keys.events(emulator.computer()).is_empty());
            emulator.run(emulator.computer().machine.clock.now() + SHORTEST);
        }
    }

    #[test]
    fn keys_and_pastes_keep_their_order_and_any_line_end_is_one_return() {
        let (emulator, mut keys) = (after(""), Keys::new(true));
        let up = Input::Key(HostKey::plain(Key::Up), Motion::Pulse);
        for input in [up, Input::Paste("a\r\nb\nc\r".into()), Input::Paste("\nガ".into())] {
            assert_eq!(keys.input(&input, emulator.computer()), None);
        }
        assert_eq!(typed(keys.events(emulator.computer())), b"\x1ea\rb\rc\r\xB6\xDE");
    }

    #[test]
    fn what_cannot_be_pasted_is_named() {
        let (emulator, mut keys) = (after(""), Keys::new(true));
        let mut paste =
            |text: String| keys.input(&Input::Paste(text), emulator.computer()).unwrap();
        assert!(paste("x".repeat(LONGEST_PASTE + 1)).contains("256 KiB"));
        assert!(paste("café".into()).contains("'é'"));
        assert_eq!(typed(keys.events(emulator.computer())), b"caf?");
    }
}
