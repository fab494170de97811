//! A TV: a slide, or the match in its room. Nothing is put over the boards.

use minoduel_frontend::{
    app::App,
    online::{Online, OnlineView, Overlay, PageView},
};

use super::{
    frame::Shown,
    view::{GameMode, GameScreen},
};

pub fn screen(app: &App, online: &Online, view: OnlineView) -> Shown {
    let mut tv = online.tv_view(app.context());
    let is_battle = matches!(&view.page, PageView::Match(live) if live.game.battle.is_some());
    let overlay = match view.page {
        PageView::Match(live) => live.overlay,
        PageView::Notice(paragraphs) => {
            tv.details = paragraphs.into_iter().next().map(|it| it.text).unwrap_or_default();
            None
        }
        _ => None,
    };
    match overlay {
        Some(Overlay::Result(result)) => {
            tv.details = format!("{}  {}", result.headline.text, result.score)
        }
        Some(Overlay::Pause { title, .. }) => title.clone_into(&mut tv.details),
        None => {}
    }
    Shown::game(
        tv.title.clone(),
        GameScreen { mode: GameMode::Tv, tv: Some(tv), is_battle, ..GameScreen::default() },
    )
}
