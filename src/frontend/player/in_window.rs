//! Playing in a window.

use super::{Host, View};
use crate::frontend::debugger;
use crate::frontend::input::Input;
use crate::frontend::session::Session;
use crate::frontend::tty::Tty;
use crate::frontend::window::Window;
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal};
use std::time::Duration;

pub struct InWindow(Window);

impl InWindow {
    pub fn open(title: &str) -> Result<Self> {
        Window::open(title).map(Self)
    }
}

impl Host for InWindow {
    fn wait(&mut self, timeout: Duration) -> Vec<Input> {
        std::thread::sleep(timeout);
        self.0.read()
    }

    fn show(&mut self, view: View) -> Result<()> {
        self.0.show(view.screen, |buffer| view.overlay.draw(buffer))
    }

    fn debug(&mut self, session: &mut Session) -> Result<bool> {
        ensure!(
            io::stdin().is_terminal() && io::stdout().is_terminal(),
            "The debugger needs a terminal: start nbasic from one."
        );
        debugger::visit(session, &mut Tty::open()?, Some(&mut self.0))
    }
}
