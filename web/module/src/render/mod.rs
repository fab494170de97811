//! Lays the app's views out for the page, whose scripts draw them.

mod frame;
mod ids;
mod offline;
mod room;
mod scene;
mod tournament;
mod training;
pub mod view;

use minoduel_frontend::{
    app::{
        App, Command,
        view::{Button, ScreenView},
    },
    online::PageView,
    replay::GameView,
};

use self::{
    frame::Shown,
    view::{GameMode, Page, Screen},
};
pub use self::{ids::Ids, scene::scene_change};

fn screen(app: &App, ids: &mut Ids, view: ScreenView) -> Shown {
    let status = match &view {
        ScreenView::List(list) => list.status.clone(),
        ScreenView::Server(view) => view.status.clone(),
        ScreenView::Solo(view, selected) => return offline::solo(app, ids, view, *selected),
        ScreenView::Practice(view) => return training::practice(app, ids, view),
        _ => None,
    };
    let shown = match (view, app.online()) {
        _ if let Some(mut lobby) = app.wide_lobby() => {
            ids.mark_lobby(&mut lobby);
            Shown::new(lobby.server.clone(), Screen::Lobby(Box::new(lobby)))
        }
        (ScreenView::List(mut list), _) => {
            let header = std::mem::take(&mut list.buttons);
            ids.mark_list(&mut list);
            Shown::new(list.title.clone(), Screen::List(list)).with_header(header)
        }
        (ScreenView::Server(view), Some(online)) => match view.page {
            PageView::Tournament(page) if online.session().tournament().is_some() => {
                tournament::screen(online, ids, &view.server, *page)
            }
            _ => room::screen(app, online, ids, view),
        },
        (ScreenView::Replay(view), _) => match view.game {
            GameView::Review(review, _) => training::review(app, ids, *review),
            _ => offline::replay(app, ids, *view),
        },
        (ScreenView::Waiting(text), _) => offline::waiting(ids, text),
        _ => offline::waiting(ids, "Connecting…"),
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
    let mut shown = screen(app, ids, view.screen);
    if !is_tv {
        shown.header.push(Button::new("Settings", Command::ShowSettings));
    }
    view.dialog.iter_mut().for_each(|dialog| ids.mark_dialog(dialog));
    let call = match app.session() {
        Some(it)
            if it.room().is_some_and(|room| room.is_my_turn())
                || it.way_to_match().is_some() && !is_tv =>
        {
            "Your turn! · "
        }
        Some(it) if it.own_match().is_some() && it.is_away() => "Your match is waiting! · ",
        _ => "",
    };
    let dismiss = Button::new("×", Command::DismissNotice).described("Dismiss");
    let keeps_awake = match &shown.screen {
        Screen::Game(game) => {
            matches!(game.mode, GameMode::Room | GameMode::Match | GameMode::Tv | GameMode::Replay)
                || app.is_live()
        }
        Screen::Tournament(_) => true,
        Screen::Lobby(_) | Screen::List(_) => false,
    };
    Page {
        title: format!("{call}{} · minoduel", shown.place),
        place: shown.place,
        header: ids.buttons(shown.header),
        notice: view
            .notice
            .map(|text| (text, Button { id: ids.of(Command::DismissNotice), ..dismiss })),
        status: shown.status,
        screen: shown.screen,
        dialog: view.dialog,
        look: app.settings().look,
        keeps_awake,
        is_live: app.is_live(),
    }
}
