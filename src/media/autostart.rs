//! How to load and start what is on a tape, as its owner would have done by hand.
//!
//! A tape does not say which of its files belong together, nor where its machine code starts.

use super::Cassette;
use crate::basic::console::address::KEY_TYPING;
use crate::basic::storage::Bounds;
use crate::basic::tape::{Contents, File};
use crate::basic::{Event, Program};
use crate::machine::{Memory, Tape};
use std::ops::Range;

/// What the user has asked for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Wishes {
    /// The position of the program among the files, or of whichever file was named.
    pub chosen: Option<usize>,
    /// Whether that file was named, and is not just the default.
    pub named: bool,
    pub entry: Option<u16>,
    pub no_run: bool,
}

/// What to do to a machine that is at the prompt, and what to tell the user about it.
#[derive(Debug, Default)]
pub struct Autostart {
    pub events: Vec<Event>,
    pub notices: Vec<String>,
}

/// A sound machine-code file.
#[derive(Clone, Copy)]
struct Code<'a> {
    index: usize,
    address: u16,
    bytes: &'a [u8],
}

impl<'a> Code<'a> {
    fn of((index, file): (usize, &'a File)) -> Option<Self> {
        let Contents::Code { address, ref bytes } = file.contents else { return None };
        file.damage.is_none().then_some(Self { index, address, bytes })
    }

    fn span(self) -> Range<usize> {
        span(self.address, self.bytes.len())
    }

    fn overlaps(self, other: &Range<usize>) -> bool {
        self.span().start < other.end && other.start < self.span().end
    }

    /// Whether it sets the flag that has function-key text typed.
    fn types_keys(self) -> bool {
        let flag =
            KEY_TYPING.checked_sub(self.address).and_then(|at| self.bytes.get(usize::from(at)));
        flag.is_some_and(|&flag| flag != 0)
    }
}

fn span(address: u16, length: usize) -> Range<usize> {
    usize::from(address)..usize::from(address) + length
}

impl Autostart {
    pub fn plan(cassette: &Cassette, wishes: Wishes) -> Self {
        let mut plan = Self::default();
        plan.events
            .push(Event::InsertTape(Tape { bytes: cassette.bytes.clone(), writable: false }));
        let files = || cassette.files.iter().enumerate();
        let leading: Vec<_> = files().map_while(Code::of).collect();
        let typist = leading.iter().position(|code| code.types_keys());
        let chosen = wishes.chosen.map(|index| (index, &cassette.files[index]));
        let last_read = match (typist, chosen) {
            (Some(last), _) if !wishes.named && !wishes.no_run && wishes.entry.is_none() => {
                plan.events.push(Event::Monitor(None));
                leading[..=last].iter().for_each(|&code| plan.load(cassette, code));
                Some(last)
            }
            (_, Some((index, File { contents: Contents::Basic { program, .. }, .. }))) => {
                plan.program(cassette, index, program, wishes);
                Some(index)
            }
            (_, Some(file)) => plan.code_alone(cassette, Code::of(file).into_iter(), wishes),
            (_, None) => {
                let code = files().filter_map(Code::of).filter(|code| !code.types_keys());
                plan.code_alone(cassette, code, wishes)
            }
        };
        // Someone who stays at the prompt may want to load the tape by hand.
        let last_read = last_read.filter(|_| !wishes.no_run);
        plan.events.extend(last_read.map(|index| Event::WindTape(cassette.files[index].end)));
        plan
    }

    /// A program, with the code on either side of it as far as the neighbouring programs.
    fn program(&mut self, cassette: &Cassette, index: usize, program: &Program, wishes: Wishes) {
        self.events.push(Event::Load(program.clone()));
        if !wishes.no_run {
            self.events.push(wishes.entry.map_or(Event::Run, |entry| Event::Monitor(Some(entry))));
        }
        let is_program = |file: &File| file.program().is_some();
        let files = &cassette.files;
        let start = files[..index].iter().rposition(is_program).map_or(0, |before| before + 1);
        let end = (index + 1..files.len()).find(|&after| is_program(&files[after]));

        let mut needed = Bounds::POINTERS.map(|pointer| span(pointer, 2)).to_vec();
        needed.push(span(Program::BASE, program.size()));
        let mut loaded = Vec::new();
        let neighbours = (start..end.unwrap_or(files.len())).map(|at| (at, &files[at]));
        for code in neighbours.filter_map(Code::of) {
            let covers = |spans: &[Range<usize>]| spans.iter().any(|span| code.overlaps(span));
            // Later code for the same place is a further stage, which the program will read.
            if covers(&needed) || code.types_keys() || (code.index > index && covers(&loaded)) {
                let label = cassette.label(code.index);
                self.notices.push(format!("{label} is not loaded, since its place is in use"));
            } else {
                loaded.push(code.span());
                self.load(cassette, code);
            }
        }
    }

    /// Gives the position of the last file that it loads.
    fn code_alone<'a>(
        &mut self,
        cassette: &Cassette,
        files: impl Iterator<Item = Code<'a>>,
        wishes: Wishes,
    ) -> Option<usize> {
        let files: Vec<_> = files.collect();
        let Some(first) = files.first() else {
            self.notices.push("there is nothing to run; the tape is in the deck".to_owned());
            return None;
        };
        if !wishes.no_run {
            let entry = wishes.entry.unwrap_or(first.address);
            self.events.push(Event::Monitor(Some(entry)));
            self.notices.push(match wishes.entry {
                Some(_) => format!("starting the machine code at {entry:04X}"),
                None => format!(
                    "starting the machine code at its first address, {entry:04X}; \
                     --entry ADDRESS starts it elsewhere"
                ),
            });
        }
        files.iter().for_each(|&code| self.load(cassette, code));
        files.last().map(|code| code.index)
    }

    fn load(&mut self, cassette: &Cassette, Code { index, address, bytes }: Code) {
        if address < Memory::RAM_START {
            let label = cassette.label(index);
            self.notices.push(format!("{label} is for {address:04X}, where this machine has ROM"));
        }
        self.events.push(Event::LoadCode { address, bytes: bytes.to_vec() });
    }
}
