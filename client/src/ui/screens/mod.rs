//! Draws the app's view. Nothing here decides anything.

mod context;
mod dialog;
mod list;
mod local_duel;
mod online;
mod practice;
mod replay;
mod review;
mod solo;

use minoduel_frontend::{
    app::view::{DialogView, ScreenView, View},
    online::PageView,
    replay::GameView,
    view::{BoardView, MatchView, Text, Tone},
};
use minoduel_words::say;

use super::{canvas::Canvas, size::Size, widgets::page};

pub use self::context::Context;
/// Menus need this much. A duel needs more, and says so itself.
const MIN_SIZE: (i32, i32) = (40, 13);

pub fn draw(canvas: &mut Canvas, cx: &Context, view: &View) {
    if canvas.width < MIN_SIZE.0 || canvas.height < MIN_SIZE.1 {
        return page::too_small(canvas, Size::min(canvas.theme).needs(2));
    }
    let mut between_boards = None;
    match &view.screen {
        _ if view.dialog.as_ref().is_some_and(dialog::fills_screen) => {}
        ScreenView::List(view) => list::draw(canvas, cx, view),
        ScreenView::Server(view) => between_boards = online::draw(canvas, cx, view),
        ScreenView::Solo(view, selected) => solo::draw(canvas, cx, view, *selected),
        ScreenView::Duel(view) => between_boards = local_duel::draw(canvas, cx, view),
        ScreenView::Practice(view) => practice::draw(canvas, cx, view),
        ScreenView::Waiting(text) => {
            online::draw_notice(canvas, "", &[Text::new(*text, Tone::Plain)])
        }
        ScreenView::Replay(view) => replay::draw(canvas, cx, view),
    }
    let (width, last) = (canvas.width, canvas.height - 1);
    match (&view.dialog, &cx.controls.chat.field) {
        (Some(view), _) => dialog::draw(canvas, cx, view, between_boards),
        (None, Some(field)) => field.draw(&mut canvas.part(0, last, width, 1), say!(chat_prompt)),
        (None, None) => {}
    }
    if let Some(notice) = &view.notice {
        canvas.over_foot(notice, canvas.theme.warn);
    }
}

/// The boards that are drawn, from the left.
pub fn boards(view: &mut View) -> Vec<&mut BoardView> {
    fn of_match(game: &mut MatchView) -> Vec<&mut BoardView> {
        game.players.iter_mut().map(|it| &mut it.board).collect()
    }
    match (&mut view.dialog, &mut view.screen) {
        (Some(DialogView { board: Some(trial), .. }), _) => vec![&mut trial.board],
        (_, ScreenView::Server(view)) => match &mut view.page {
            PageView::Room(room) => vec![&mut room.warm_up],
            PageView::Match(live) => of_match(&mut live.game),
            _ => Vec::new(),
        },
        (_, ScreenView::Solo(view, _)) => vec![&mut view.board],
        (_, ScreenView::Duel(view)) => of_match(&mut view.game),
        (_, ScreenView::Practice(view)) => vec![&mut view.board],
        (_, ScreenView::Replay(view)) => match &mut view.game {
            GameView::Match(game) => of_match(game),
            GameView::Solo { board, .. } => vec![board],
            GameView::Review(..) => Vec::new(),
        },
        (_, ScreenView::List(_) | ScreenView::Waiting(_)) => Vec::new(),
    }
}
