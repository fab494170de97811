//! What the keys do in each view.

use std::time::Duration;

use crossterm::event::KeyCode;
use minoduel_shared::{
    bot::Level,
    protocol::{ClientMessage, JoinRequest, Role, RoomSummary},
    replay::Replay,
};

use super::{
    Online, Venue, View,
    dialog::{Choice, Dialog, Outcome},
    records::Records,
    room_form::RoomForm,
    room_list::Pick,
};
use crate::{
    config::{Binding, Keys},
    ui::{
        screen::{Context, Event, Next},
        screens::{
            help::Help,
            invitation::Invitation,
            replays::{Charts, Viewer},
            settings::Settings,
        },
    },
};

/// Keys meant for the last piece must not answer the result.
pub(super) const DEAF_FOR: Duration = Duration::from_secs(1);

impl Online {
    pub(super) fn key(&mut self, code: KeyCode, repeat: bool, cx: &mut Context) -> Next {
        let view = self.view();
        if view == View::Duel && self.is_deaf(cx)
            || repeat && matches!(code, KeyCode::Enter | KeyCode::Esc)
        {
            return Next::Stay;
        }
        if let Some(dialog) = &mut self.dialog {
            let outcome = dialog.update(code);
            return self.conclude(outcome, cx);
        }
        let binding = cx.config.keys.lookup(code);
        let choice = match (view, code) {
            (_, KeyCode::Esc | KeyCode::Enter) if self.failure.is_some() => return Next::Pop,
            (View::RoomList, KeyCode::Esc) => return Next::Pop,
            (View::Waiting, KeyCode::Esc)
                if self.trouble.is_some() || self.session().welcome().is_none() =>
            {
                return Next::Pop;
            }
            (View::Waiting, KeyCode::Esc) => Choice::Leave,
            (View::Failure | View::Waiting, _) => return Next::Stay,
            _ if self.failure.is_some() && !matches!(Keys::place_of(code), Some('r' | 's')) => {
                return Next::Stay;
            }
            _ if binding == Some(Binding::Help) => return Next::push(Help),
            (View::Records, _) => {
                self.records.take_if(|_| code == KeyCode::Esc);
                if let Some(id) = self.records.as_mut().and_then(|records| records.update(code)) {
                    self.wanted_replay = Some(id);
                    self.link.session.fetch_replay(id);
                }
                return Next::Stay;
            }
            (View::RoomList, _) => {
                match self.rooms.update(code) {
                    Some(Pick::Enter(entry)) => self.request(ClientMessage::Enter(entry)),
                    Some(Pick::Records(book)) => self.records = Some(Records::new(book)),
                    Some(Pick::Create) => {
                        self.dialog =
                            Some(Dialog::Form(Box::new(RoomForm::for_new_room(cx.player_name()))))
                    }
                    None => {}
                }
                return Next::Stay;
            }
            (_, KeyCode::Esc) => return self.open(Dialog::menu(self.menu()), cx),
            (_, KeyCode::Enter) => Choice::Ready,
            (_, KeyCode::Tab) => Choice::SwitchView,
            _ if binding == Some(Binding::Chat) && self.own_match().is_none() => {
                return self.open(Dialog::chat(), cx);
            }
            _ if binding == Some(Binding::Chat) => {
                self.log.announce(cx.now, "players chat between matches".to_owned());
                return Next::Stay;
            }
            _ => match Keys::place_of(code).filter(|&letter| {
                cx.config.keys.is_free(letter) && !repeat && self.own_match().is_none()
            }) {
                Some('i') => {
                    return self
                        .page_url(cx)
                        .map_or(Next::Stay, |url| Next::push(Invitation::new(url)));
                }
                Some('r') => Choice::Replay,
                Some('s') => Choice::Charts,
                Some('q')
                    if self.session().room().is_some_and(|room| room.my_role() == Role::Watch) =>
                {
                    Choice::Role(Role::Play)
                }
                Some('q') if self.offer().is_some() => Choice::TakeOffer,
                Some('b') if self.session().room().is_some_and(|room| room.is_mine()) => {
                    Choice::AddBot(Level::EASY)
                }
                Some('o') => Choice::Options,
                _ => {
                    self.play(&Event::Key { code, repeat }, cx);
                    return Next::Stay;
                }
            },
        };
        self.choose(choice, cx)
    }

    pub(super) fn is_deaf(&self, cx: &Context) -> bool {
        self.showing.and_then(|showing| showing.ended_at).is_some_and(|at| cx.now < at + DEAF_FOR)
    }

    /// The full room that was offered, for as long as nobody has come to this one.
    pub(super) fn offer(&self) -> Option<&RoomSummary> {
        let alone = self.session().room().is_some_and(|room| room.state.seats.contains(&None));
        self.offer.as_ref().filter(|_| alone)
    }

    /// The replay of the match that has just ended here, once it has come.
    pub(super) fn last_replay(&self) -> Option<&Replay> {
        let (id, replay) = self.replay.as_ref()?;
        (self.showing?.id == *id).then_some(replay)
    }

    fn open(&mut self, dialog: Dialog, cx: &Context) -> Next {
        self.release_keys(cx);
        self.dialog = Some(dialog);
        Next::Stay
    }

    fn conclude(&mut self, outcome: Outcome, cx: &mut Context) -> Next {
        match outcome {
            Outcome::Open => return Next::Stay,
            Outcome::Send(messages) => {
                messages.into_iter().for_each(|message| self.request(message))
            }
            Outcome::Chosen(choice) => {
                self.dialog = None;
                return self.choose(choice, cx);
            }
        }
        self.dialog = None;
        Next::Stay
    }

    fn menu(&self) -> Vec<Choice> {
        let Some(room) = self.session().room() else { return vec![Choice::Resume] };
        if self.own_match().is_some() {
            return vec![Choice::Resume, Choice::Resign, Choice::Leave];
        }
        let other_role = if room.my_role() == Role::Play { Role::Watch } else { Role::Play };
        let owners = [Choice::AddBot(Level::EASY), Choice::RemoveSomeone]
            .into_iter()
            .filter(|_| room.is_mine());
        let mut menu = vec![Choice::Resume, Choice::Role(other_role), Choice::Options];
        menu.extend(
            [Choice::Replay, Choice::Charts].into_iter().filter(|_| self.last_replay().is_some()),
        );
        menu.extend(owners.chain([Choice::Settings, Choice::Leave]));
        menu
    }

    fn choose(&mut self, choice: Choice, cx: &mut Context) -> Next {
        let (room, own_match) =
            (self.session().room(), self.own_match().map(|game| game.confirmed.id()));
        let request = match choice {
            Choice::Resume => None,
            Choice::Ready => self.ready(),
            Choice::SwitchView => {
                self.showing
                    .iter_mut()
                    .for_each(|showing| showing.set_aside ^= own_match.is_none());
                None
            }
            Choice::Resign => own_match.map(ClientMessage::Resign),
            Choice::Leave if matches!(self.venue, Venue::Private { .. }) => return Next::Pop,
            Choice::Leave => Some(ClientMessage::Leave),
            Choice::Role(role) => Some(ClientMessage::TakeRole(role)),
            Choice::TakeOffer => self.offer().map(|room| {
                ClientMessage::Enter(JoinRequest::new(Some(room.name.clone()), Role::Play))
            }),
            Choice::AddBot(level) => Some(ClientMessage::AddBot { level: level.number() }),
            Choice::Remove(name) => Some(ClientMessage::Remove(name)),
            Choice::Replay => {
                return self
                    .last_replay()
                    .map_or(Next::Stay, |replay| Next::push(Viewer::new(replay.clone(), cx)));
            }
            Choice::Charts => {
                return self
                    .last_replay()
                    .map_or(Next::Stay, |replay| Next::push(Charts::of(replay)));
            }
            Choice::Settings => return Next::push(Settings::new(cx)),
            Choice::Options => match room {
                Some(room) => {
                    return self.open(Dialog::Form(Box::new(RoomForm::for_room(room))), cx);
                }
                None => None,
            },
            Choice::RemoveSomeone => {
                let others = room.into_iter().flat_map(|room| {
                    let seated = room.state.seats.iter().flatten().map(|seat| &seat.name);
                    seated
                        .chain(&room.state.queue)
                        .chain(&room.state.watchers)
                        .filter(|&name| *name != room.me)
                });
                let menu = [Choice::Resume]
                    .into_iter()
                    .chain(others.cloned().map(Choice::Remove))
                    .collect();
                return self.open(Dialog::menu(menu), cx);
            }
        };
        request.into_iter().for_each(|request| self.request(request));
        Next::Stay
    }

    /// Whether Enter on a result can say ready: the person has played by these very terms.
    pub(super) fn offers_rematch(&self) -> bool {
        let played = self.session().player().is_some();
        self.session().room().is_some_and(|room| {
            let same_terms =
                self.showing.is_some_and(|showing| showing.revision == Some(room.state.revision));
            played && same_terms && room.my_seat().is_some() && !room.state.seats.contains(&None)
        })
    }

    fn ready(&mut self) -> Option<ClientMessage> {
        if self.view() == View::Duel && !self.offers_rematch() {
            let over = self.showing.as_mut().filter(|showing| showing.ended_at.is_some());
            over.into_iter().for_each(|showing| showing.set_aside = true);
            return None;
        }
        let room = self.session().room().filter(|_| self.own_match().is_none())?;
        let (_, seat) = room.my_seat()?;
        Some(ClientMessage::Ready((!seat.ready).then_some(room.state.revision)))
    }
}
