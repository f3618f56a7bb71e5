//! Keeps track of whether the program holds typing that is saved nowhere.

use crate::basic::{Activity, Computer, Program, tape};
use crate::frontend::files;
use crate::media::listing;
use anyhow::{Context, Result};
use std::io::Write;
use std::path::{Path, PathBuf};

pub struct Work {
    /// The program as it was loaded or last saved.
    saved: Program,
    /// Whether anything has been typed at the prompt. A game that rewrites itself is not work.
    typed: bool,
}

impl Work {
    pub fn new(computer: &Computer) -> Self {
        Self { saved: computer.program(), typed: false }
    }

    pub fn note_typing(&mut self, computer: &Computer) {
        self.typed |= matches!(computer.activity(), Activity::Prompt);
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

    /// Writes unsaved work to a new file, here or else among the temporary files, and names it.
    pub fn recover(&mut self, computer: &Computer) -> Result<Option<PathBuf>> {
        if !self.is_unsaved(computer) {
            return Ok(None);
        }
        let program = computer.program();
        let text = listing::write(&program);
        let path = (std::env::current_dir().and_then(|here| write_new_file(&here, &text)))
            .or_else(|_| write_new_file(&std::env::temp_dir(), &text))
            .context("cannot write a recovery file for the unsaved program")?;
        self.saved = program;
        Ok(Some(path))
    }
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
