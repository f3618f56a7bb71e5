//! Keeps track of whether the program holds typing that is saved nowhere.

use crate::basic::{Computer, Program, tape};
use crate::frontend::host::files;
use crate::media::listing;
use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct Work {
    /// The program as it was loaded or last saved.
    saved: Program,
    /// Whether anything has been typed at the prompt. A game that rewrites itself is not work.
    typed: bool,
    /// Unsaved work as it was before the machine went back in time.
    set_aside: Option<Program>,
}

impl Work {
    pub fn new(computer: &Computer) -> Self {
        Self { saved: computer.program(), typed: false, set_aside: None }
    }

    pub fn note_typing(&mut self, computer: &Computer) {
        self.typed |= computer.is_at_prompt();
    }

    pub fn is_unsaved(&self, computer: &Computer) -> bool {
        let program = computer.program();
        let is_this = |file: tape::File| matches!(file.contents, tape::Contents::Basic { program: on_tape, .. } if on_tape == program);
        let on_tape = || tape::files(computer.machine.deck.bytes(), 0).any(is_this);
        self.typed && !program.lines.is_empty() && program != self.saved && !on_tape()
    }

    pub fn save(&mut self, computer: &Computer, path: &Path) -> Result<()> {
        let program = computer.program();
        files::write_atomically(path, listing::write(&program).as_bytes())?;
        self.saved = program;
        Ok(())
    }

    /// Call before the machine goes back in time, perhaps to before the typing.
    pub fn set_aside(&mut self, computer: &Computer) {
        if self.set_aside.is_none() && self.is_unsaved(computer) {
            self.set_aside = Some(computer.program());
        }
    }

    /// Writes what was set aside to a recovery file, if the machine has lost a line of it.
    pub fn recover_set_aside(&mut self, computer: &Computer) -> Result<Option<PathBuf>> {
        let is_lost = |earlier: &Program| {
            let present = computer.program();
            earlier.lines.iter().any(|line| !present.lines.contains(line))
        };
        self.set_aside.take().filter(is_lost).as_ref().map(write_recovery_file).transpose()
    }

    /// Writes unsaved work to a recovery file, and names that.
    pub fn recover(&mut self, computer: &Computer) -> Result<Option<PathBuf>> {
        if !self.is_unsaved(computer) {
            return Ok(None);
        }
        let program = computer.program();
        let path = write_recovery_file(&program)?;
        self.saved = program;
        Ok(Some(path))
    }
}

/// It goes in the current folder, or else among the temporary files.
fn write_recovery_file(program: &Program) -> Result<PathBuf> {
    let text = listing::write(program);
    (std::env::current_dir().and_then(|here| write_new_file(&here, &text)))
        .or_else(|_| write_new_file(&std::env::temp_dir(), &text))
        .context("cannot write a recovery file for the unsaved program")
}

/// An earlier recovery file is never replaced.
fn write_new_file(folder: &Path, text: &str) -> std::io::Result<PathBuf> {
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(text.as_bytes())?;
    let mut path = folder.join("nbasic-recovery.bas");
    for number in 2.. {
        if path.symlink_metadata().is_err() {
            break;
        }
        path = folder.join(format!("nbasic-recovery-{number}.bas"));
    }
    draft.persist_noclobber(&path)?;
    Ok(path)
}
