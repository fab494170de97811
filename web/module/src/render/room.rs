//! A room with its match or its warm-up, the wait for one, and the TV.

use minoduel_frontend::{
    app::{App, view::Button},
    input::Binding,
    online::{
        BotPlace, Command, LogLines, MenuItem, Online, OnlineView, Overlay, PageView, RoomView,
        SeatView,
    },
    route::Route,
    view::{Text, Tone},
};
use minoduel_shared::protocol::Role;

use super::{
    frame::{Shown, hints, key_hints, pads},
    ids::Ids,
    view::{Card, GameMode, GameScreen, RoomPanel},
};

/// The room's buttons, by where they go.
#[derive(Default)]
struct Buttons {
    header: Vec<Button>,
    result: Vec<Button>,
    panel: Vec<Button>,
}

fn buttons(offers: Vec<MenuItem>, is_result: bool) -> Buttons {
    let mut buttons = Buttons::default();
    for item in offers {
        let place = match item.command {
            // The header has the settings, which have the player. Each seat has its own buttons.
            Command::ShowSettings
            | Command::ShowPlayerMenu
            | Command::AskForBot(BotPlace::InsteadOf(_))
            | Command::Export { .. } => continue,
            Command::Resign | Command::EndRound | Command::Leave | Command::CloseTournament => {
                &mut buttons.header
            }
            Command::Ready
            | Command::ShowReplay
            | Command::ShowReview
            | Command::ShowCharts
            | Command::SwitchView
                if is_result =>
            {
                &mut buttons.result
            }
            _ => &mut buttons.panel,
        };
        place.push(Button {
            is_primary: matches!(item.command, Command::Ready | Command::TakeRole(Role::Play)),
            ..item.into()
        });
    }
    buttons
}

fn overlay_card(overlay: Overlay) -> Card {
    match overlay {
        Overlay::Pause { title, caption, awaited } => {
            let awaited = awaited
                .into_iter()
                .map(|(name, left)| Text::new(format!("{name}, {left}"), Tone::Strong));
            let lines = [Text::new(caption, Tone::Dim)].into_iter().chain(awaited).collect();
            Card { lines, ..Card::new(Text::new(title, Tone::Warning)) }
        }
        Overlay::Result(result) => Card {
            score: Some(result.score).filter(|score| !score.is_empty()),
            lines: result
                .reason
                .map(|why| Text::new(why, Tone::Dim))
                .into_iter()
                .chain(result.next)
                .collect(),
            columns: result.columns,
            rows: result.rows,
            ..Card::new(result.headline)
        },
    }
}

fn waiting_card(app: &App, ids: &mut Ids, paragraphs: Vec<Text>) -> Card {
    let mut lines = paragraphs.into_iter();
    let headline = lines.next().unwrap_or(Text::new("Waiting for the next match…", Tone::Plain));
    Card {
        lines: lines.collect(),
        buttons: ids.buttons(app.waiting_buttons()),
        ..Card::new(headline)
    }
}

pub fn screen(app: &App, online: &Online, ids: &mut Ids, view: OnlineView) -> Shown {
    let (session, is_tv) = (online.session(), online.is_tv());
    let is_result = matches!(&view.page, PageView::Match(live) if matches!(live.overlay, Some(Overlay::Result(_))));
    let is_battle = matches!(&view.page, PageView::Match(live) if live.game.battle.is_some());
    let mut buttons = buttons(online.offers(), is_result);
    if is_result && session.has_failed() && !is_tv {
        buttons.result = app.waiting_buttons();
    }
    let (mode, card, has_own_board) = match view.page {
        PageView::Match(live) => {
            let card = live
                .overlay
                .map(|it| Card { buttons: ids.buttons(buttons.result), ..overlay_card(it) });
            (GameMode::Match, card, live.has_own_board)
        }
        PageView::Room(_) if !is_tv => (GameMode::Room, None, true),
        PageView::Notice(paragraphs) => {
            (GameMode::Waiting, Some(waiting_card(app, ids, paragraphs)), false)
        }
        _ => (GameMode::Waiting, Some(waiting_card(app, ids, Vec::new())), false),
    };
    let keys = match (is_battle, app.is_live()) {
        (true, false) if !is_tv && !is_result => hints(
            app,
            [(Binding::NextSeat, "Watch the next seat"), (Binding::Targeting, "Watch all")],
        ),
        (true, true) => key_hints(app, &[Binding::Targeting, Binding::NextSeat]),
        (false, _) if has_own_board => key_hints(app, &[Binding::Chat]),
        _ => Vec::new(),
    };
    let mut screen = GameScreen { mode, card, keys, is_battle, ..GameScreen::default() };
    if has_own_board {
        screen.pads = pads(app);
    }
    if is_tv {
        show_as_tv(app, online, &mut screen);
    }
    let mut place = view.server;
    if !session.has_failed()
        && let Some(room) = online.room_view(app.context())
    {
        place = format!("{} on {place}", room.title);
        let has_prompt = !is_tv && !app.is_live() && !is_result;
        let panel = panel(ids, room, view.log, buttons.panel, has_prompt);
        screen.room = Some(RoomPanel { has_chat: session.room().is_some(), ..panel });
    }
    Shown::game(place, screen).with_header(buttons.header)
}

/// Its link leads to the queue that is shown.
fn show_as_tv(app: &App, online: &Online, screen: &mut GameScreen) {
    let room = online.session().room().map(|room| room.name.clone());
    let route = match online.session().tournament() {
        Some(info) => Route::Tournament { name: info.name().clone(), signs_up: false },
        None => {
            let tonight = screen.tonight.insert(online.tournament_view(app.context()));
            tonight.live.retain(|duel| Some(&duel.room) != room.as_ref());
            if room.is_some() {
                Route::Room { name: room, role: Role::Play, password: None }
            } else {
                Route::Lobby
            }
        }
    };
    (screen.mode, screen.invitation) = (GameMode::Tv, online.public_link(&route));
}

fn panel(
    ids: &mut Ids,
    room: RoomView,
    log: LogLines,
    buttons: Vec<Button>,
    has_prompt: bool,
) -> RoomPanel {
    let own_buttons = |seat: &SeatView| {
        [
            ("Change", Command::AskForBot(BotPlace::InsteadOf(seat.id))),
            ("Remove", Command::Kick(seat.id)),
        ]
        .map(|(verb, command)| {
            Button::new(verb, command).described(format!("{verb} {}", seat.name))
        })
    };
    let is_crowded = room.occupancy.is_some();
    let seats = room.seats.into_iter().map(|mut seat| {
        // Otherwise each of a hundred pings would make a new page.
        if let Some(seat) =
            seat.as_mut().filter(|it| is_crowded && it.details.tone != Tone::Warning)
        {
            seat.details.text.clear();
        }
        let buttons = ids.buttons(seat.iter().filter(|it| it.is_changeable).flat_map(own_buttons));
        (seat, buttons)
    });
    RoomPanel {
        occupancy: room.occupancy,
        seats: seats.collect(),
        queue: room.queue,
        facts: room.facts.into_iter().chain(room.unrated).collect(),
        prompt: has_prompt.then_some(room.prompt),
        buttons: ids.buttons(buttons),
        has_chat: true,
        log,
    }
}
