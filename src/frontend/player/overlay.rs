//! What the host shows beside the machine's screen: the status line and the dialogs.
//!
//! It is drawn as text cells, which a terminal shows as they are and the window in the machine's
//! font, so both look alike and neither draws a menu of its own.

use super::commands::{Command, HELP, MENU};
use super::dialog::{Dialog, Purpose};
use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::{Color, Style};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Paragraph, Widget, Wrap};

const PLAIN: Style = Style::new().fg(Color::Indexed(253)).bg(Color::Indexed(236));
const KEY: Style = PLAIN.fg(Color::Indexed(117));
const NOTICE: Style = PLAIN.fg(Color::Indexed(221));
const CHOSEN: Style = Style::new().fg(Color::Indexed(16)).bg(Color::Indexed(117));

const HINTS: [(&str, &str); 4] =
    [("F9 or Ctrl-]", "menu"), ("F6", "rewind"), ("F8", "debugger"), ("Ctrl-Q", "quit")];
/// This stays when a notice takes the place of the hints.
const SHORT_HINT: (&str, &str) = ("F9", "menu");
const MOST_NOTICE_ROWS: u16 = 4;
/// The room for a file's name. A longer one shows its end.
const NAME_WIDTH: usize = 56;

#[derive(Clone, Debug, PartialEq)]
pub struct Overlay {
    pub notice: Option<String>,
    /// A word for each thing that is not as usual, such as the speed.
    pub flags: Vec<String>,
    pub dialog: Option<Dialog>,
    /// The menu's switches and how each is set.
    pub switches: Vec<(Command, bool)>,
}

impl Overlay {
    /// The part of `area` that the status line leaves for the screen.
    pub fn screen_area(&self, area: Rect) -> Rect {
        Rect { height: area.height.saturating_sub(self.status_height(area)), ..area }
    }

    pub fn draw(&self, buffer: &mut Buffer) {
        let above = self.screen_area(buffer.area);
        let status = Rect { y: above.bottom(), height: buffer.area.height - above.height, ..above };
        Clear.render(status, buffer);
        buffer.set_style(status, PLAIN);
        let corner = self.corner();
        let [left, right] = split(status, &corner);
        match &self.notice {
            Some(notice) => wrapped(notice).render(left, buffer),
            None => hints(left.width).render(left, buffer),
        }
        corner.render(right, buffer);
        if let Some(dialog) = &self.dialog {
            self.draw_dialog(dialog, above, buffer);
        }
    }

    fn status_height(&self, area: Rect) -> u16 {
        let Some(notice) = &self.notice else { return 1 };
        let [left, _] = split(area, &self.corner());
        let mut trial = Buffer::empty(Rect::new(0, 0, left.width, MOST_NOTICE_ROWS));
        wrapped(notice).render(trial.area, &mut trial);
        let inked = trial.area.positions().filter(|&place| trial[place].symbol() != " ");
        inked.last().map_or(1, |place| place.y + 1)
    }

    /// The right-hand end of the status line.
    fn corner(&self) -> Line<'static> {
        let flags = self.flags.iter().map(|flag| Span::styled(format!(" {flag} "), NOTICE));
        flags.chain(self.notice.iter().flat_map(|_| hint(SHORT_HINT))).collect()
    }

    fn draw_dialog(&self, dialog: &Dialog, area: Rect, buffer: &mut Buffer) {
        let (title, lines, footer) = self.contents(dialog);
        let widths = lines.iter().chain([&footer]).map(Line::width);
        let width = widths.fold(title.len(), usize::max) as u16 + 4;
        let height = lines.len() as u16 + 4;
        let frame = area.centered(Constraint::Length(width), Constraint::Length(height));
        Clear.render(frame, buffer);
        buffer.set_style(frame, PLAIN);

        // The blank rows round the body are the first to go where there is little room.
        let (inside, spacing) = (frame.inner(Margin::new(2, 0)), u16::from(frame.height == height));
        let parts = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [top, body, bottom] = Layout::vertical(parts).spacing(spacing).areas(inside);
        let selected = if let Dialog::Menu { selected } = *dialog { selected as u16 } else { 0 };
        let scrolled = (selected + 1).saturating_sub(body.height);
        Span::styled(title, NOTICE).render(top, buffer);
        Paragraph::new(lines).scroll((scrolled, 0)).render(body, buffer);
        footer.render(bottom, buffer);
    }

    /// A dialog's title, its body, and the keys that answer it.
    fn contents(&self, dialog: &Dialog) -> (&'static str, Vec<Line<'static>>, Line<'static>) {
        let answers = |keys: &[(&str, &str)]| keys.iter().copied().flat_map(hint).collect();
        match dialog {
            Dialog::Menu { selected } => (
                "Paused",
                self.menu(*selected),
                answers(&[("Enter", "choose"), ("Esc", "play on")]),
            ),
            Dialog::Help => {
                let row = |(key, what)| Span::styled(format!("{key:>18}  "), KEY) + Span::raw(what);
                ("The PC-8001's keys", HELP.map(row).into(), answers(&[("Esc", "play on")]))
            }
            Dialog::FileName { purpose, name } => {
                let title = match purpose {
                    Purpose::Listing | Purpose::ListingThenQuit => "Save the program as",
                    Purpose::SaveState => "Save the machine's state as",
                    Purpose::LoadState => "Load the state in",
                    Purpose::Tape => "Put in the tape",
                };
                let name =
                    Span::styled(end_of(&name.text), if name.suggested { CHOSEN } else { PLAIN });
                let room = Span::raw(" ".repeat(NAME_WIDTH.saturating_sub(name.width())));
                let field = name + Span::styled("_", KEY) + room;
                (title, vec![field], answers(&[("Enter", "go ahead"), ("Esc", "cancel")]))
            }
            Dialog::Replace { path, .. } => (
                "Replace this file?",
                vec![end_of(&path.to_string_lossy()).into()],
                answers(&[("y", "replace it"), ("n", "keep it")]),
            ),
            Dialog::Unsaved => (
                "Quit without saving?",
                vec!["The program has unsaved changes.".into()],
                answers(&[("s", "save and quit"), ("y", "quit anyway"), ("n", "go back")]),
            ),
        }
    }

    fn menu(&self, selected: usize) -> Vec<Line<'static>> {
        let rows = MENU.iter().enumerate().map(|(index, entry)| {
            let switch = self.switches.iter().find(|(command, _)| *command == entry.command);
            let setting = switch.map_or("", |&(_, on)| if on { ": on" } else { ": off" });
            let (key, text) = if index == selected { (CHOSEN, CHOSEN) } else { (KEY, PLAIN) };
            Span::styled(format!(" {}  ", entry.letter), key)
                + Span::styled(format!("{:36}", format!("{}{setting}", entry.label)), text)
                + Span::styled(format!("{:9}", entry.shortcut_name()), key)
        });
        rows.collect()
    }
}

fn split(status: Rect, corner: &Line) -> [Rect; 2] {
    let parts = [Constraint::Fill(1), Constraint::Length(corner.width() as u16)];
    Layout::horizontal(parts).areas(status)
}

fn wrapped(notice: &str) -> Paragraph<'_> {
    Paragraph::new(notice).style(NOTICE).wrap(Wrap { trim: true })
}

/// As many whole hints as fit in `width`, and always the first.
fn hints(width: u16) -> Line<'static> {
    let line = |count: usize| HINTS[..count].iter().copied().flat_map(hint).collect::<Line>();
    let fitting = (2..=HINTS.len()).map(line).rfind(|line| line.width() <= usize::from(width));
    fitting.unwrap_or_else(|| line(1))
}

fn hint((key, meaning): (&str, &str)) -> [Span<'static>; 2] {
    [Span::styled(format!(" {key} "), KEY), Span::raw(format!("{meaning} "))]
}

fn end_of(name: &str) -> String {
    name.chars().skip(name.chars().count().saturating_sub(NAME_WIDTH)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(notice: Option<&str>, dialog: Option<Dialog>, width: u16, height: u16) -> Vec<String> {
        let overlay = Overlay {
            notice: notice.map(str::to_owned),
            flags: vec!["x2".into()],
            dialog,
            switches: vec![(Command::Mute, false)],
        };
        let mut buffer = Buffer::empty(Rect::new(0, 0, width, height));
        overlay.draw(&mut buffer);
        let row = |y| (0..width).map(|x| buffer[(x, y)].symbol()).collect();
        (0..height).map(row).collect()
    }

    #[test]
    fn the_whole_menu_fits_80_by_24() {
        let text = drawn(None, Some(Dialog::Menu { selected: 0 }), 80, 24).join("\n");
        for entry in MENU {
            assert!(text.contains(&format!(" {}  {}", entry.letter, entry.label)), "{text}");
        }
        assert!(text.contains("Sound: off") && text.contains("hold F6"), "{text}");
    }

    #[test]
    fn a_long_notice_takes_more_rows_and_leaves_the_way_to_the_menu() {
        let rows = drawn(Some("one two three four five"), None, 27, 3);
        assert_eq!(rows[1], "one two three  x2  F9 menu ");
        assert_eq!(rows[2].trim_end(), "four five");
    }

    #[test]
    fn a_small_menu_scrolls_to_its_selection() {
        let dialog = Dialog::Menu { selected: MENU.len() - 1 };
        assert!(drawn(None, Some(dialog.clone()), 40, 8).concat().contains("q  Quit"));
        for (width, height) in [(0, 0), (1, 1), (3, 9), (30, 2)] {
            drawn(Some("a notice"), Some(dialog.clone()), width, height);
        }
    }
}
