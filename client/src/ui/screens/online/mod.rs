//! A server: a room, its match, a tournament, or the wait for one of those.

mod live_match;
mod log;

mod room;
mod standings;
mod tournament;
mod tv;
mod way_in;

use minoduel_frontend::{
    online::{OnlineView, PageView},
    view::Text,
};
use minoduel_words::say;

use super::context::Context;
use crate::ui::{
    canvas::{Area, Canvas},
    widgets::page,
};

/// Of a match, it gives the space between the boards.
pub fn draw(canvas: &mut Canvas, cx: &Context, view: &OnlineView) -> Option<Area> {
    match &view.page {
        PageView::Notice(paragraphs) => draw_notice(canvas, &view.server, paragraphs),
        PageView::Tournament(tournament) => {
            tournament::draw(canvas, &cx.controls.tournament, view, tournament)
        }
        PageView::Tv(tv) => tv::draw(canvas, view, tv),
        PageView::Room(room) => room::draw(canvas, cx, view, room),
        PageView::Match(live) => return live_match::draw(canvas, cx.effects, view, live),
        PageView::Lobby => {}
    }
    None
}

pub fn draw_notice(canvas: &mut Canvas, server: &str, paragraphs: &[Text]) {
    let mut body = page::frame(canvas, server, "", &[("Esc", say!(hint_back))]);
    let mut y = body.height / 3;
    for paragraph in paragraphs {
        y = body.centred_paragraph(y, &paragraph.text, body.theme.style(paragraph)) + 1;
    }
}
