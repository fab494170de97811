//! A room with its match or its warm-up, and the wait for one.

use minoduel_frontend::{
    app::{App, view::Button},
    input::Binding,
    online::{
        BotPlace, Command, LogLines, Online, OnlineView, Overlay, PageView, RoomView, SeatView,
    },
    view::{Text, Tone},
};
use minoduel_words::say;

use super::{
    frame::{Shown, help_button, hints, key_hints, offered, pads},
    ids::Ids,
    view::{Card, GameMode, GameScreen, RoomPanel},
};

fn overlay_card(overlay: Overlay) -> Card {
    match overlay {
        Overlay::Pause { title, caption, awaited } => {
            let awaited = awaited
                .into_iter()
                .map(|(name, left)| Text::new(format!("{name}, {left}"), Tone::Strong));
            let lines = [Text::new(caption, Tone::Dim)].into_iter().chain(awaited).collect();
            Card { lines, ..Card::new(Text::new(title, Tone::Warning)) }
        }
        Overlay::Result(result) => result.into(),
    }
}

fn waiting_card(app: &App, ids: &mut Ids, paragraphs: Vec<Text>) -> Card {
    let mut lines = paragraphs.into_iter();
    let headline = lines.next().unwrap_or(Text::new(say!(waiting_for_match), Tone::Plain));
    Card {
        lines: lines.collect(),
        buttons: ids.buttons(app.waiting_buttons()),
        ..Card::new(headline)
    }
}

pub fn screen(app: &App, online: &Online, ids: &mut Ids, view: OnlineView) -> Shown {
    let session = online.session();
    let is_result = matches!(&view.page, PageView::Match(live) if matches!(live.overlay, Some(Overlay::Result(_))));
    let is_battle = matches!(&view.page, PageView::Match(live) if live.game.battle.is_some());
    let mut offers = online.offers();
    let mut header = Vec::from_iter(offers.way_out.take().map(Button::from));
    if !header.is_empty() && !app.is_live() {
        header.insert(0, help_button());
    }
    // They are on the result if there is one, and else in the panel.
    let mut buttons = if session.has_failed() { app.waiting_buttons() } else { offered(offers) };
    let (mode, card, has_own_board) = match view.page {
        PageView::Match(live) => {
            let own = if is_result { std::mem::take(&mut buttons) } else { Vec::new() };
            let card =
                live.overlay.map(|it| Card { buttons: ids.buttons(own), ..overlay_card(it) });
            (GameMode::Match, card, live.has_own_board)
        }
        PageView::Room(_) => (GameMode::Room, None, true),
        PageView::Notice(paragraphs) => {
            (GameMode::Waiting, Some(waiting_card(app, ids, paragraphs)), false)
        }
        _ => (GameMode::Waiting, Some(waiting_card(app, ids, Vec::new())), false),
    };
    let keys = match (is_battle, app.is_live()) {
        (true, false) if !is_result => hints(
            app,
            [(Binding::NextSeat, say!(next_player)), (Binding::Targeting, say!(all_players))],
        ),
        (true, true) => key_hints(app, &[Binding::Targeting, Binding::NextSeat]),
        (false, _) if has_own_board => key_hints(app, &[Binding::Chat]),
        _ => Vec::new(),
    };
    let mut screen = GameScreen { mode, card, keys, is_battle, ..GameScreen::default() };
    if has_own_board {
        screen.pads = pads(app);
    }
    let mut place = view.server;
    if !session.has_failed()
        && let Some(room) = online.room_view(app.context())
    {
        place.clone_from(&room.title);
        let panel = panel(ids, room, view.log, buttons, !app.is_live() && !is_result);
        screen.room = Some(RoomPanel { has_chat: session.room().is_some(), ..panel });
    }
    Shown::game(place, screen).with_header(header)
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
            (say!(change), Command::AskForBot(BotPlace::InsteadOf(seat.id))),
            (say!(remove), Command::Kick(seat.id)),
        ]
        .map(|(verb, command)| {
            Button::new(verb, command).described(say!(labelled, label = verb, value = seat.name))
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
        let profile = seat.as_ref().map(|it| ids.of(Command::ShowProfile(it.name.clone()).into()));
        (seat, profile, buttons)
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
