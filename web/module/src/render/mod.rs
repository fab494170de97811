//! Lays the app's views out for the page, whose scripts draw them.

mod frame;
mod ids;
mod local_duel;
mod offline;
mod room;
mod scene;
mod tournament;
mod training;
mod tv;
pub mod view;

use minoduel_frontend::{
    app::{
        App, Command,
        view::{Button, ScreenView},
    },
    online::PageView,
    replay::GameView,
};
use minoduel_words::say;

use self::{
    frame::Shown,
    view::{GameMode, Page, Screen},
};

pub use self::{ids::Ids, scene::scene_change};

fn screen(app: &App, ids: &mut Ids, view: ScreenView) -> Shown {
    if let ScreenView::Duel(view) = view {
        return local_duel::screen(app, ids, *view);
    }
    let status = match &view {
        ScreenView::List(list) => list.status.clone(),
        ScreenView::Server(view) => view.status.clone(),
        ScreenView::Solo(view, selected) => return offline::solo(app, ids, view, *selected),
        ScreenView::Practice(view) => return training::practice(app, ids, view),
        _ => None,
    };
    let shown = match (view, app.online()) {
        (ScreenView::List(mut list), _) => {
            let header = std::mem::take(&mut list.buttons);
            ids.mark_list(&mut list);
            Shown::new(list.title.clone(), Screen::List(list)).with_header(header)
        }
        (ScreenView::Server(view), Some(online)) => match view.page {
            PageView::Tournament(page) => tournament::screen(online, ids, *page),
            _ if online.is_tv() => tv::screen(app, online, view),
            _ => room::screen(app, online, ids, view),
        },
        (ScreenView::Replay(view), _) => match view.game {
            GameView::Review(review, _) => training::review(ids, *review),
            _ => offline::replay(app, ids, *view),
        },
        (ScreenView::Waiting(text), _) => offline::waiting(ids, text),
        _ => offline::waiting(ids, say!(connecting)),
    };
    let news = app
        .online()
        .and_then(|it| it.news())
        .filter(|&news| Some(news) != status.as_ref())
        .cloned();
    Shown { status: status.into_iter().chain(news).collect(), ..shown }
}

pub fn page(app: &App, ids: &mut Ids) -> Page {
    ids.start_page();
    let (mut view, is_tv) = (app.view(), app.online().is_some_and(|it| it.is_tv()));
    let shown = screen(app, ids, view.screen);

    view.dialog.iter_mut().for_each(|dialog| ids.mark_dialog(dialog));
    let call = match app.session() {
        Some(it)
            if it.room().is_some_and(|room| room.is_my_turn())
                || it.way_to_match().is_some() && !is_tv =>
        {
            Some(say!(your_turn))
        }
        Some(it) if it.own_match().is_some() && it.is_away() => Some(say!(match_is_waiting)),
        _ => None,
    };
    let dismiss = Button::new("×", Command::DismissNotice).described(say!(dismiss));
    let keeps_awake = match &shown.screen {
        Screen::Game(game) => {
            matches!(game.mode, GameMode::Room | GameMode::Match | GameMode::Tv | GameMode::Replay)
                || app.is_live()
        }
        Screen::Tournament(_) => true,
        Screen::List(_) => false,
    };
    Page {
        title: call.into_iter().chain([&*shown.place, "minoduel"]).collect::<Vec<_>>().join(" · "),
        place: shown.place,
        header: ids.buttons(shown.header),
        notice: view
            .notice
            .map(|text| (text, Button { id: ids.of(Command::DismissNotice), ..dismiss })),
        status: shown.status,
        screen: shown.screen,
        dialog: view.dialog,
        look: app.settings().look,
        touch: app.settings().touch,
        keeps_awake,
        is_live: app.is_live(),
    }
}
