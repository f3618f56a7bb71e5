//! The row that says where in time the machine is, and the row of keys or of the command line.

use super::{Scene, theme};
use crate::debug::{Ending, Engine, Reason};
use crate::frontend::debugger::full_screen::view::{Focus, Target, View};
use crate::machine::Time;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::Widget;

type Hints = &'static [(&'static str, &'static str)];

const LIVE_HINTS: Hints = &[("F8 or Ctrl-C", "pauses; the program has the other keys")];
const REPLAY_HINTS: Hints = &[("F8", "pauses the replay"), ("Tab", "takes over")];
const SEARCH_HINTS: Hints = &[("F8", "gives up")];
const CELL_HINTS: Hints =
    &[("Enter", "why"), ("Space", "watch"), ("g", "go there"), ("m", "map"), ("a", "array")];
const VARIABLE_HINTS: Hints = &[("Enter", "why"), ("Space", "watch"), ("g", "go there")];
const LISTING_HINTS: Hints = &[
    ("s", "step"),
    ("b", "back"),
    ("c", "continue"),
    ("w", "why"),
    ("m", "map"),
    (":", "command"),
    ("n", "next"),
    ("f", "finish"),
    ("r", "reverse"),
    ("Space", "breakpoint"),
    ("[ ]", "a second"),
    ("Tab", "pane"),
];

fn state(engine: &Engine) -> (&'static str, Style) {
    let is_past = engine.timeline().is_replaying();
    match engine.reason() {
        _ if engine.is_running() && is_past => ("REPLAY", theme::PAST),
        _ if engine.is_running() => ("RUNNING", theme::LIVE),
        _ if engine.is_busy() => ("SEARCH", theme::PAST),
        Reason::Fault(_) | Reason::Ended(Ending::Failed(_)) => ("ERROR", theme::FAILED),
        Reason::Ended(Ending::Finished | Ending::Halted) => ("ENDED", theme::FOCUS),
        _ if is_past => ("PAST", theme::PAST),
        _ => ("STOPPED", theme::CURRENT),
    }
}

/// The state, the time, and a bar for the whole of history with the machine's place on it.
pub fn status(scene: &Scene, view: &mut View, area: Rect, buffer: &mut Buffer) {
    let (timeline, (word, style)) = (scene.engine.timeline(), state(scene.engine));
    let ((start, end), now) = (timeline.span(), timeline.now());
    let time = format!(" {:.2} s ", now.seconds());
    let ahead = match timeline.is_replaying() {
        true => format!(" +{:.2} s", (end - now).seconds()),
        false => " now".to_owned(),
    };
    let mut spans = vec![Span::styled(format!(" {word:^7} "), style), Span::raw(time)];
    let left = spans.iter().map(Span::width).sum::<usize>() as u16;
    let width = area.width.saturating_sub(left + ahead.len() as u16);
    if width >= 2 {
        let step = (end - start).seconds() / f64::from(width - 1);
        let passed = if step > 0.0 { ((now - start).seconds() / step).round() as u16 } else { 0 };
        let passed = passed.min(width - 1);
        spans.push(Span::styled("━".repeat(passed.into()), theme::TITLE));
        spans.push(Span::styled("●", theme::BRIGHT));
        spans.push(Span::styled("─".repeat((width - 1 - passed).into()), theme::FAINT));
        view.targets.extend((0..width).map(|cell| {
            let time = start + Time::from_seconds(step * f64::from(cell));
            (Rect { x: area.x + left + cell, width: 1, ..area }, Target::Time(time))
        }));
    }
    spans.push(Span::styled(ahead, theme::FAINT));
    Line::from(spans).render(area, buffer);
}

/// Gives the place of the terminal's cursor, if the command line is open.
pub fn footer(
    scene: &Scene,
    view: &View,
    at_cursor: &str,
    area: Rect,
    buffer: &mut Buffer,
) -> Option<Position> {
    if let Some(input) = &view.command_line.input {
        let hidden = input.visual_scroll(area.width.saturating_sub(2).into());
        let text: String = input.value().chars().skip(hidden).collect();
        Line::styled(format!(":{text}"), theme::BAR.patch(theme::BRIGHT)).render(area, buffer);
        let column = 1 + input.visual_cursor().saturating_sub(hidden) as u16;
        return Some(Position::new(area.x + column, area.y));
    }
    let engine = scene.engine;
    let (lead, hints) = match view.focus {
        _ if engine.is_running() && engine.timeline().is_replaying() => ("", REPLAY_HINTS),
        _ if engine.is_running() => ("", LIVE_HINTS),
        _ if engine.is_busy() => ("Searching the past.", SEARCH_HINTS),
        Focus::Listing => ("", &[][..]),
        Focus::Screen => (at_cursor, CELL_HINTS),
        Focus::Variables => ("", VARIABLE_HINTS),
    };
    let hint = |&(key, meaning): &(&str, &str)| {
        [Span::styled(format!(" {key}"), theme::KEY), Span::raw(format!(" {meaning} "))]
    };
    let (mut hints, mut last) = (hints.to_vec(), Line::default());
    if !engine.is_busy() {
        if view.is_zoomed || view.is_screen_cut {
            hints.push(("z", if view.is_zoomed { "panes" } else { "whole screen" }));
        }
        hints.extend(LISTING_HINTS.iter().filter(|it| !hints.contains(it)).collect::<Vec<_>>());
        let leave = ("q", if scene.is_visit { "play on" } else { "quit" });
        last.extend([("?", "help"), leave].iter().flat_map(hint));
    }
    let mut line = Line::default().style(theme::BAR);
    line.extend((!lead.is_empty()).then(|| Span::styled(format!(" {lead} "), theme::BRIGHT)));
    for spans in hints.iter().map(hint) {
        if line.width() + spans[0].width() + spans[1].width() + last.width() > area.width.into() {
            break;
        }
        line.extend(spans);
    }
    line.extend(last);
    line.render(area, buffer);
    None
}

/// The last row of the window in which the program is shown.
pub fn caption(engine: &Engine, buffer: &mut Buffer) {
    let hint = if engine.is_busy() { "F8 pauses" } else { "the debugger is in the terminal" };
    let ((word, style), last_row) = (state(engine), buffer.area.rows().next_back());
    let spans = vec![Span::styled(format!(" {word} "), style), Span::raw(format!(" {hint}"))];
    Line::from(spans).style(theme::BAR).render(last_row.unwrap_or_default(), buffer);
}
