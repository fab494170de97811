//! A match on a server.

use minoduel_frontend::online::{LiveMatchView, OnlineView, Overlay};
use minoduel_shared::protocol::Name;

use super::{log, result};
use crate::ui::{
    canvas::{Area, Canvas},
    widgets::{match_layout, page},
};

/// Returns the space between the boards.
pub fn draw(canvas: &mut Canvas, view: &OnlineView, live: &LiveMatchView) -> Option<Area> {
    let (theme, spaces) = (canvas.theme, match_layout::draw(canvas, &live.game)?);
    let mut middle = canvas.within(spaces.middle);
    match &live.overlay {
        Some(Overlay::Pause { title, caption, awaited }) => {
            pause(&mut middle, title, caption, awaited)
        }
        Some(Overlay::Result(ended)) => result::draw(&mut middle, ended),
        None => {}
    }
    // The floor row between the boards is always free.
    let mut floor = middle.part((middle.width - 17) / 2, middle.height - 1, 17, 1);
    match (&view.status, &live.place) {
        (Some(status), _) => {
            page::toast(&mut canvas.within(spaces.status), &status.text, theme.style(status))
        }
        (None, Some(place)) => floor.centred(0, place, theme.accent),
        (None, None) => page::hints(&mut floor, &page::pairs(&live.spectator_hints)),
    }
    if let Some(panel) = spaces.side_panel {
        side_panel(&mut canvas.within(panel), view, live);
    }
    Some(spaces.middle)
}

fn side_panel(canvas: &mut Canvas, view: &OnlineView, live: &LiveMatchView) {
    let (theme, mut y) = (canvas.theme, 1);
    canvas.text(0, 0, &live.room, theme.accent.bold());
    if !live.queue.is_empty() {
        y = canvas.paragraph(y + 1, "Next to play", theme.dim);
        for (place, name) in (1..).zip(&live.queue).take(canvas.height as usize / 3) {
            y = canvas.paragraph(y, &format!("{place}. {}", name.text), theme.style(name));
        }
    }
    canvas.rule(y, '─', theme.wall);
    log::draw(&mut canvas.part(0, y + 1, canvas.width, canvas.height - y - 2), &view.log);
    page::hints(
        &mut canvas.part(0, canvas.height - 1, canvas.width, 1),
        &page::pairs(&live.chat_hints),
    );
}

fn pause(middle: &mut Canvas, title: &str, caption: &str, awaited: &[(Name, String)]) {
    let theme = middle.theme;
    middle.clear();
    let mut panel = middle.centre(middle.width, 5 + 2 * awaited.len() as i32);
    panel.centred(1, &format!(" {title} "), theme.warn.reversed());
    panel.centred(3, caption, theme.dim);
    for (index, (name, left)) in (0..).zip(awaited) {
        panel.centred(4 + 2 * index, name, theme.strong);
        panel.centred(5 + 2 * index, left, theme.warn);
    }
}
