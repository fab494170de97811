//! A room with its match or its warm-up, the wait for one, and the TV.

use minoduel_frontend::{
    input::Binding,
    online::{Command, LogLines, MenuItem, OnlineView, Overlay, PageView, RoomView, SeatView},
    view::{Text, Tone},
};
use minoduel_shared::protocol::{JoinRequest, Role};

use super::Shown;
use crate::{
    address::Address,
    app::{
        App,
        offers::{Action, Offers},
    },
    view::{Button, Card, GameMode, GameScreen, RoomPanel},
};

/// Where on the screen a command's button goes.
#[derive(Clone, Copy, PartialEq)]
enum Spot {
    Header,
    /// With the result, if that is in view.
    Result,
    Panel,
}

fn spot(command: &Command) -> Option<Spot> {
    Some(match command {
        Command::ShowSettings | Command::ShowInvitation | Command::ShowPlayerMenu => return None,
        Command::Resign | Command::EndRound | Command::Leave | Command::CloseTournament => {
            Spot::Header
        }
        Command::Ready
        | Command::ShowReplay
        | Command::ShowReview
        | Command::ShowCharts
        | Command::SwitchView => Spot::Result,
        _ => Spot::Panel,
    })
}

fn button(item: &MenuItem, offers: &mut Offers) -> Button {
    let is_primary = matches!(item.command, Command::Ready | Command::TakeRole(Role::Play));
    Button {
        is_primary,
        ..offers.button("room", &item.label, Action::Online(item.command.clone()))
    }
}

fn reconnect(offers: &mut Offers) -> Button {
    offers.primary("card", "Connect again", Action::Reconnect)
}

fn back_to_lobby(offers: &mut Offers) -> Button {
    offers.button("card", "Back to the lobby", Action::Go(Address::Lobby))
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

impl App {
    pub(super) fn room_screen(&self, view: OnlineView, offers: &mut Offers) -> Shown {
        let online = &self.connection.online;
        let items =
            if self.is_tv || self.connection.has_failed() { Vec::new() } else { online.offers() };
        let is_result = matches!(&view.page, PageView::Match(live) if matches!(live.overlay, Some(Overlay::Result(_))));
        let mut buttons_at = |wanted: Spot| -> Vec<_> {
            let spot = |item: &MenuItem| {
                spot(&item.command)
                    .map(|spot| if spot == Spot::Result && !is_result { Spot::Panel } else { spot })
            };
            items
                .iter()
                .filter(|item| spot(item) == Some(wanted))
                .map(|item| button(item, offers))
                .collect()
        };
        let [header, mut with_result, in_panel] =
            [Spot::Header, Spot::Result, Spot::Panel].map(&mut buttons_at);
        if is_result && self.connection.has_failed() && !self.is_tv {
            with_result = vec![reconnect(offers), back_to_lobby(offers)];
        }

        let is_battle = matches!(&view.page, PageView::Match(live) if live.game.battle.is_some());
        let (mode, card, has_own_board) = match view.page {
            PageView::Match(live) => {
                let card = live
                    .overlay
                    .map(|overlay| Card { buttons: with_result, ..overlay_card(overlay) });
                (GameMode::Match, card, live.has_own_board)
            }
            PageView::Room(_) if !self.is_tv => (GameMode::Room, None, true),
            PageView::Notice(paragraphs) => {
                (GameMode::Waiting, Some(self.waiting_card(paragraphs, offers)), false)
            }
            _ => (GameMode::Waiting, Some(self.waiting_card(Vec::new(), offers)), false),
        };
        let room = online
            .room_view(self.settings.context(self.now))
            .filter(|_| !self.connection.has_failed());
        let place = room
            .as_ref()
            .map_or(view.server.clone(), |room| format!("{} on {}", room.title, view.server));
        let screen = GameScreen {
            mode: if self.is_tv { GameMode::Tv } else { mode },
            card,
            room: room.map(|room| self.panel(room, view.log, in_panel, is_result, offers)),
            transport: None,
            coach: None,
            invitation: self.is_tv.then(|| self.tv_link()),
            tonight: (self.is_tv && online.session().tournament().is_none()).then(|| {
                let mut tonight = online.tournament_view(self.settings.context(self.now));
                tonight.live.retain(|duel| {
                    online.session().room().is_none_or(|room| room.name != duel.room)
                });
                tonight
            }),
            keys: match (is_battle, self.is_live()) {
                (true, true) => self.key_hints(&[Binding::Targeting, Binding::NextSeat]),
                (true, false) if !self.is_tv && !is_result => self.hints([
                    (Binding::NextSeat, "Watch the next seat"),
                    (Binding::Targeting, "Watch all"),
                ]),
                (false, _) if has_own_board => self.key_hints(&[Binding::Chat]),
                _ => Vec::new(),
            },
            has_pads: has_own_board,
            is_battle,
        };
        Shown { header, ..Shown::game(place, screen) }
    }

    /// It leads to the queue that is shown.
    fn tv_link(&self) -> String {
        let session = self.connection.session();
        if let Some(info) = session.tournament() {
            return self
                .public_link(&Address::Tournament { name: info.name().clone(), signs_up: false });
        }
        let name = session.room().map(|room| room.name.clone());
        self.public_link(&name.map_or(Address::Lobby, |name| Address::Room {
            name: Some(name),
            role: Role::Play,
            password: None,
        }))
    }

    fn waiting_card(&self, paragraphs: Vec<Text>, offers: &mut Offers) -> Card {
        let mut lines = paragraphs.into_iter();
        let headline =
            lines.next().unwrap_or(Text::new("Waiting for the next match…", Tone::Plain));
        let (session, mut buttons) = (self.connection.session(), Vec::new());
        if self.connection.has_failed() {
            buttons.push(reconnect(offers));
        } else if let Some(JoinRequest { room, role: Role::Watch, password, .. }) =
            session.join_request().cloned()
            && !self.is_tv
        {
            let label = if room.is_some() { "Play here" } else { "Play now" };
            buttons.push(offers.primary(
                "card",
                label,
                Action::Go(Address::Room { name: room, role: Role::Play, password }),
            ));
        }
        if !self.is_tv {
            buttons.push(back_to_lobby(offers));
        }
        Card { lines: lines.collect(), buttons, ..Card::new(headline) }
    }

    fn panel(
        &self,
        room: RoomView,
        log: LogLines,
        mut buttons: Vec<Button>,
        is_result: bool,
        offers: &mut Offers,
    ) -> RoomPanel {
        let session = self.connection.session();
        let may_change = session.room().is_some_and(|info| {
            info.is_mine() && !info.state.playing && !info.options.is_for_battles()
        });
        let mut seat_buttons = |seat: &SeatView| {
            let (name, level) = (&seat.name, self.settings.bot_level);
            [("Change", Command::ChangeBot(seat.id, level)), ("Remove", Command::Kick(seat.id))]
                .map(|(verb, command)| {
                    offers.described(verb, format!("{verb} {name}"), Action::Online(command))
                })
                .into()
        };
        let seats = room.seats.into_iter().map(|seat| {
            let buttons =
                seat.as_ref().filter(|seat| seat.is_bot && may_change).map(&mut seat_buttons);
            (seat, buttons.unwrap_or_default())
        });
        let seats = seats.collect();
        let is_playing = session.own_match().is_some();
        buttons.extend(
            (!self.is_tv && !is_playing).then(|| offers.button("room", "Invite", Action::Invite)),
        );
        RoomPanel {
            occupancy: room.occupancy,
            seats,
            queue: room.queue,
            facts: room.facts.into_iter().chain(room.unrated).collect(),
            prompt: (!self.is_tv && !is_playing && !is_result).then_some(room.prompt),
            buttons,
            has_chat: session.room().is_some(),
            log,
        }
    }
}
