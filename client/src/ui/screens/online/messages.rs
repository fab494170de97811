//! What the screen makes of the link's events, beyond what the session does with them.

use anyhow::Context as _;
use minoduel_shared::protocol::{
    ClientMessage, Identity, MatchId, Name, Notice, Role, ServerId, ServerMessage,
};
use ratatui::style::Style;

use super::{Online, Venue, dialog::Dialog};
use crate::{
    net::LinkEvent,
    saved::{checked, name_token, remember_server, save_replay},
    ui::{
        screen::{Context, Event, Next},
        screens::Viewer,
        words,
    },
};

impl Online {
    pub(super) fn link_event(&mut self, event: LinkEvent, cx: &mut Context) -> Next {
        let (was_playing, was_timed) = (self.own_match().is_some(), self.is_being_timed());
        let (was_welcomed, place) = (self.session().welcome().is_some(), self.place());
        if let LinkEvent::Message(ServerMessage::Welcome(welcome)) = &event {
            welcome.id.into_iter().for_each(|server| self.claim_name(server, cx));
        }
        if let Err(error) = self.link.apply(cx.now, &event) {
            self.fail(error.to_string());
        }
        match event {
            LinkEvent::Up(_) => {}
            LinkEvent::Down(error) if error.is_final() || !was_welcomed => {
                self.fail(error.to_string())
            }
            LinkEvent::Down(error) => self.trouble = Some(error),
            LinkEvent::Message(ServerMessage::Welcome(_)) if !was_welcomed => self.welcomed(cx),
            LinkEvent::Message(message) => self.hear(message, cx),
        }
        if was_playing && self.session().game().is_none() && self.session().room().is_some() {
            self.log.warn(cx.now, "the match is gone from the server".to_owned());
        }
        if let Some(now) = self.place().filter(|&now| Some(now) != place) {
            self.log.announce(
                cx.now,
                format!("the seats are taken; you are number {now} in the queue"),
            );
        }
        self.play(&Event::Tick, cx);
        if self.is_being_timed() && !was_timed {
            cx.bell = true;
            return Next::Raise;
        }
        self.link
            .session
            .take_replay()
            .map_or(Next::Stay, |(id, bytes)| self.replay_came(id, bytes, cx))
    }

    /// Plays a replay that was asked for from the history, and saves any other.
    fn replay_came(&mut self, id: MatchId, bytes: Option<Vec<u8>>, cx: &Context) -> Next {
        let replay = bytes
            .as_deref()
            .context("the server no longer has it")
            .and_then(|bytes| Ok(checked(bytes)?));
        let was_asked_for = self.wanted_replay.take_if(|wanted| *wanted == id).is_some();
        let saved = match replay {
            Ok(replay) if was_asked_for => {
                return if self.records.is_some() {
                    Next::push(Viewer::new(replay, cx))
                } else {
                    Next::Stay
                };
            }
            Ok(replay) => {
                self.replay = Some((id, replay));
                save_replay(&cx.home, &bytes.unwrap_or_default()).map(drop)
            }
            Err(error) => Err(error),
        };
        if let Err(error) = saved {
            let what =
                if was_asked_for { "it cannot be played" } else { "the replay is not saved" };
            self.log.warn(cx.now, format!("{what}: {error:#}"));
        }
        Next::Stay
    }

    /// A name is not claimed unless its token is kept, since it would be lost for good.
    fn claim_name(&mut self, server: ServerId, cx: &Context) {
        let token = name_token(&cx.home, server, self.session().name());
        if let Err(error) = &token {
            self.tell_guest(format!("you play as a guest: {error:#}"), cx);
        }
        self.link.session.claim_with(token.ok());
    }

    /// Being a guest matters little to someone who only watches.
    fn tell_guest(&mut self, why: String, cx: &Context) {
        match self.session().entry().map(|entry| entry.role) {
            Some(Role::Watch) => self.log.note(why),
            _ => self.log.warn(cx.now, why),
        }
    }

    fn place(&self) -> Option<usize> {
        self.session().room()?.my_place()
    }

    /// Whether the person's turn has come, and others are waiting for them to say ready.
    pub(super) fn is_being_timed(&self) -> bool {
        let seat = self.session().room().and_then(|room| room.my_seat());
        seat.is_some_and(|(_, seat)| seat.ready_within.is_some())
    }

    /// Gives up on the link.
    fn fail(&mut self, why: String) {
        self.link.close();
        self.failure.get_or_insert(why);
        self.dialog = None;
    }

    fn welcomed(&mut self, cx: &Context) {
        if let Some(greeting) = self.greeting() {
            self.log.note(greeting.to_owned());
        }
        if matches!(self.venue, Venue::Remote)
            && let Err(error) = remember_server(&cx.home, &self.address)
        {
            self.log.warn(cx.now, format!("{error:#}"));
        }
    }

    fn hear(&mut self, message: ServerMessage, cx: &Context) {
        match message {
            ServerMessage::Welcome(_) => self.trouble = None,
            ServerMessage::Rooms(page) => {
                self.rooms.receive(page).into_iter().for_each(|more| self.request(more))
            }
            ServerMessage::Entered { .. } => {
                self.offer = None;
                if let Venue::Private { bot, .. } = &mut self.venue
                    && let Some(level) = bot.take()
                {
                    self.request(ClientMessage::AddBot { level: level.number() });
                }
            }
            ServerMessage::Identity(Identity { guest: Some(why), .. }) => {
                self.tell_guest(why.text.to_string(), cx)
            }
            ServerMessage::Rated { id, ratings } => self.ratings = Some((id, ratings)),
            ServerMessage::Players(_) | ServerMessage::Matches(_) => {
                self.records.iter_mut().for_each(|records| records.receive(&message))
            }
            ServerMessage::QueueOffer(room) => self.offer = Some(room),
            ServerMessage::Chat { from, text } => self.log.chat(cx.now, &from, &text),
            ServerMessage::Notice(notice) => self.log.warn(cx.now, notice.text.to_string()),
            ServerMessage::Left(why) => {
                self.dialog = None;
                self.log.warn(cx.now, why.text.to_string());
            }
            ServerMessage::Refused(why) => self.refused(&why, cx),
            _ => {}
        }
    }

    fn refused(&mut self, why: &Notice, cx: &Context) {
        if let Some(entry) = self.session().refused_entry(why).cloned() {
            self.request(ClientMessage::Leave);
            if &*why.code == "password" {
                self.dialog = Some(Dialog::password(entry));
                return;
            }
        }
        self.log.warn(cx.now, why.text.to_string());
    }

    /// The one line of news that matters most now.
    pub(super) fn status(&self, cx: &Context) -> Option<(String, Style)> {
        let theme = &cx.theme;
        let hint = self.keys.layout_hint(cx.now).or(self.warm_up.keys.layout_hint(cx.now));
        match (&self.failure, &self.trouble, hint, self.log.toast(cx.now)) {
            (Some(failure), ..) => Some((words::capitalised(failure), theme.bad)),
            (_, Some(_), ..) => Some(("Connection lost. Reconnecting…".to_owned(), theme.bad)),
            (.., Some(hint), _) => Some((hint, theme.warn)),
            (.., Some(line)) => Some((line.text.clone(), line.style(theme))),
            _ => self.absent_player().map(|name| (format!("{name} is disconnected"), theme.warn)),
        }
    }

    /// The server knows of a closed connection well before it declares a pause.
    fn absent_player(&self) -> Option<&Name> {
        let room = self.session().room().filter(|room| room.state.playing)?;
        room.state.seats.iter().flatten().find(|seat| !seat.connected).map(|seat| &seat.name)
    }
}
