//! A server on the screen. `minoduel_frontend::online` decides what happens there; this joins it to
//! a socket and the disk, and each module here draws one of its views.

mod connect;
mod dialog;
mod live_match;
mod lobby;
mod log;
mod records;
mod result;
mod room;
mod standings;
mod tournament;

use std::task::{self, Poll, ready};

use minoduel_frontend::{
    input::KeyEvent,
    online::{Command, Cue, Naming, Online, OnlineView, Output, PageView, Panel},
    view::{BoardView, Text},
};
use minoduel_shared::{Time, lockstep::Player, protocol::Name};

use self::{
    dialog::{Dialog, Outcome},
    lobby::LobbyList,
    records::RecordsList,
    tournament::TournamentPage,
};
use super::{
    help::Help,
    invitation::Invitation,
    name_code::NameCodeScreen,
    practice::PracticeScreen,
    replays::{Charts, Viewer},
    settings::Settings,
};
use crate::{
    disk::Jobs,
    host::Host,
    keyring::{ClientToken, Keyring, News},
    net::Link,
    storage::{Rename, remember_server, save_replay},
    terminal::Focus,
    ui::{
        canvas::Canvas,
        context::Context,
        naming::NameChange,
        screen::{Next, Screen},
        widgets::page,
    },
};

/// Whose the server is, and what this program holds on that account.
enum Ownership {
    Guest,
    /// The server outlives the screen.
    Host,
    /// The server ends with the screen.
    Private {
        _server: Box<Host>,
    },
}

pub struct OnlineScreen {
    online: Online,
    view: OnlineView,
    link: Link,
    keyring: Keyring,
    /// Who is connected, by their name on this device. The server may know them by another.
    player: Name,
    ownership: Ownership,
    lobby: LobbyList,
    records: RecordsList,
    tournament: TournamentPage,
    dialog: Option<Dialog>,
    /// A line that was not sent, for when the chat is next opened.
    draft: String,

    saving: Jobs<()>,
}

impl OnlineScreen {
    fn new(
        cx: &Context,
        online: Online,
        link: Link,
        client: ClientToken,
        ownership: Ownership,
    ) -> Self {
        Self {
            view: online.view(cx.frontend()),
            online,
            keyring: Keyring::new(link.address().clone(), client),
            link,
            player: cx.player_name(),
            ownership,
            lobby: LobbyList::default(),
            records: RecordsList::default(),
            tournament: TournamentPage::default(),
            dialog: None,
            draft: String::new(),

            saving: Jobs::default(),
        }
    }

    /// Lets all that follows from an event happen, and takes the view.
    fn settle(&mut self, cx: &mut Context) -> Next {
        self.online.advance(cx.frontend());
        self.link.flush(cx.now, self.online.session_mut());
        let mut next = Next::Unchanged;
        while let Some(output) = self.online.poll_output() {
            next = self.carry_out(output, cx).unwrap_or(next.redrawn());
        }
        let view = self.online.view(cx.frontend());
        if let PageView::Lobby(lobby) = &view.page {
            self.lobby.follow(lobby);
            (self.records, self.tournament) = Default::default();
        }
        if let PageView::Tournament(tournament) = &view.page {
            self.tournament.follow(tournament);
        }
        if std::mem::replace(&mut self.view, view) == self.view { next } else { next.redrawn() }
    }

    fn carry_out(&mut self, output: Output, cx: &mut Context) -> Option<Next> {
        match output {
            Output::Open(panel) => return self.open(panel, cx),
            Output::CloseDialog => self.interrupt_dialog(cx.now),
            Output::Cue(cue) => {
                cx.bell |= cue == Cue::YourTurn;
                return Some(Next::Raise);
            }
            Output::Called(command) => {
                self.online.command(cx.frontend(), command);
                self.link.flush(cx.now, self.online.session_mut());
                return Some(Next::Raise);
            }
            Output::LoadSecrets(query) => self.keyring.load(&cx.disk, query),
            Output::SaveSecrets(accepted) => self.keyring.save(&cx.disk, accepted),
            // A name from `--name` goes on leading to this player, as the command may be run again.
            Output::Named(name, Naming::Renamed) if cx.name.is_none() && name != self.player => {
                cx.change_name(NameChange::rename(self.player.clone(), name));
            }
            Output::Named(name, Naming::Switched) => {
                self.player = name.clone();
                if name != cx.player_name() {
                    cx.change_name(NameChange::Switch(name));
                }
            }
            Output::SaveReplay(bytes) => {
                self.saving
                    .push(cx.disk.run(move |folders| save_replay(folders, &bytes).map(drop)));
            }
            Output::ChatUnsent(line) => {
                self.draft = format!("{line} {}", self.draft).trim_end().to_owned()
            }
            Output::Named(..)
            | Output::Report(_)
            | Output::ReplayFetched { .. }
            | Output::Exported { .. } => {}
            Output::RememberServer => {
                let address = self.link.address().clone();
                self.saving.push(cx.disk.run(move |folders| remember_server(folders, &address)));
            }
            Output::Back => return Some(Next::Pop),
            Output::Finished => return Some(Next::QuitAnyway),
        }
        None
    }

    /// Closes the dialog, though the person has not finished with it.
    fn interrupt_dialog(&mut self, now: Time) {
        if let Some(Dialog::Chat(field)) = self.dialog.take()
            && !field.text().is_empty()
        {
            self.draft = format!("{} {}", self.draft, field.text()).trim_start().to_owned();
            self.online.warn(now, "your line is kept for when you next chat");
        }
    }

    fn open(&mut self, panel: Panel, cx: &Context) -> Option<Next> {
        self.interrupt_dialog(cx.now);
        self.dialog = Some(match panel {
            Panel::Menu(menu) => Dialog::menu(menu),
            Panel::Chat => Dialog::chat(&std::mem::take(&mut self.draft)),
            Panel::Prompt(prompt) => Dialog::prompt(prompt),
            Panel::Form(form) => Dialog::form(form),
            Panel::Invitation(url) => return Some(Next::push(Invitation::new(url))),
            Panel::Code(view) => return Some(Next::push(NameCodeScreen::new(view))),
            Panel::Replay(replay, followed) => {
                return Some(Next::push(Viewer::new(*replay, followed, cx)));
            }
            Panel::Review(replay, followed) => {
                return Some(Next::push(Viewer::review(*replay, followed, cx)));
            }
            Panel::Lesson => return Some(Next::push(PracticeScreen::lesson(cx, Self::first_duel))),
            Panel::Charts(timeline) => return Some(Next::push(Charts(*timeline))),
            Panel::Settings => return Some(Next::push(Settings::new(cx))),
            Panel::Help => return Some(Next::push(Help::Game)),
        });
        None
    }

    /// Takes the next news from the disk.
    fn poll_disk(&mut self, task: &mut task::Context<'_>, cx: &mut Context) -> Poll<()> {
        let news = match self.keyring.poll(task, self.online.session_mut()) {
            Poll::Ready(news) => news,
            Poll::Pending => {
                ready!(self.saving.poll(task)).map_or_else(News::Trouble, |()| News::None)
            }
        };
        match news {
            News::Trouble(error) => self.online.warn(cx.now, &format!("{error:#}")),
            News::Renamed(to) if cx.name.is_none() && self.player == cx.player_name() => {
                let rename = Rename { from: self.player.clone(), to, is_for_servers: false };
                cx.change_name(NameChange::Rename(rename));
            }
            News::Renamed(_) | News::None => {}
        }
        Poll::Ready(())
    }
}

impl Screen for OnlineScreen {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        let frontend = cx.frontend();
        let command = match (event, &mut self.dialog) {
            (KeyEvent::Press { key, repeat }, _) if self.online.ignores(frontend, key, repeat) => {
                None
            }
            (KeyEvent::Press { key, .. }, Some(dialog)) => match dialog.update(key) {
                Outcome::Open => None,
                Outcome::Closed(command) => {
                    self.dialog = None;
                    command
                }
            },
            _ => self.online.key(frontend, event).and_then(|key| match &self.view.page {
                PageView::Lobby(lobby) => self.lobby.update(key, lobby),
                PageView::Records(records) => self.records.update(key, records),
                PageView::Tournament(tournament) => self.tournament.update(key, tournament),
                _ => None,
            }),
        };
        if let Some(command) = command {
            self.online.command(frontend, command);
        }
        self.settle(cx).redrawn()
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.settle(cx)
    }

    fn poll(&mut self, task: &mut task::Context<'_>, cx: &mut Context) -> Poll<Next> {
        if self.poll_disk(task, cx).is_pending() {
            ready!(self.link.poll(task, cx.now, self.online.session_mut()));
            // The next tick is only a moment away, and shows whatever has come.
            if self.online.session().player().is_some_and(Player::is_ticking) {
                return Poll::Ready(Next::Unchanged);
            }
        }
        Poll::Ready(self.settle(cx))
    }

    fn name_changed(&mut self, outcome: &anyhow::Result<NameChange>, cx: &mut Context) -> Next {
        match outcome {
            Ok(NameChange::Rename(Rename { from, to, .. })) if *from == self.player => {
                self.player = to.clone();
                self.keyring.rename_seat(&cx.disk, to.clone());
                if self.online.name() != Some(to) {
                    self.online.command(cx.frontend(), Command::Rename(to.clone()));
                }
            }
            Ok(NameChange::Switch(name)) if *name != self.player => {
                self.online.command(cx.frontend(), Command::SwitchPlayer(name.clone()));
            }
            Ok(_) => {}
            Err(error) => {
                self.online.warn(cx.now, &format!("the name in Settings stays: {error:#}"))
            }
        }
        self.settle(cx).redrawn()
    }

    fn close(&mut self, on_purpose: bool, cx: &mut Context) {
        // Otherwise the seat is kept for them to come back to.
        if on_purpose {
            self.online.give_up_place();
            self.keyring.discard_seat(&cx.disk);
        }
        self.link.flush(cx.now, self.online.session_mut());
        cx.closing_sockets.retain(|task| !task.is_finished());
        cx.closing_sockets.extend(self.link.close());
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (view, mut between_boards) = (&self.view, None);
        match &view.page {
            PageView::Notice(paragraphs) => draw_notice(canvas, &view.server, paragraphs),
            PageView::Lobby(lobby) => self.lobby.draw(canvas, view, lobby),
            PageView::Records(records) => self.records.draw(canvas, view, records),
            PageView::Tournament(tournament) => self.tournament.draw(canvas, view, tournament),
            PageView::Room(room) => room::draw(canvas, cx, view, room),
            PageView::Match(live) => {
                between_boards = live_match::draw(canvas, &cx.effects, view, live)
            }
        }
        if let Some(dialog) = &self.dialog {
            dialog.draw(canvas, between_boards, view.reminder);
        }
    }

    fn deadline(&self) -> Option<Time> {
        self.online.deadline()
    }

    fn focus(&self) -> Focus {
        match &self.dialog {
            Some(dialog) if dialog.takes_text() => Focus::Text,
            None if self.online.has_board() => Focus::Board,
            _ => Focus::Menu,
        }
    }

    fn boards(&self) -> Vec<BoardView> {
        match &self.view.page {
            PageView::Room(room) => vec![room.warm_up.clone()],
            PageView::Match(live) => live.game.players.iter().map(|it| it.board.clone()).collect(),
            _ => Vec::new(),
        }
    }

    fn is_in_match(&self) -> bool {
        self.online.session().own_match().is_some()
    }

    fn is_hosts_own_client(&self) -> bool {
        matches!(self.ownership, Ownership::Host)
    }
}

fn draw_notice(canvas: &mut Canvas, server: &str, paragraphs: &[Text]) {
    let mut body = page::frame(canvas, server, "", &[("Esc", "back")]);
    let mut y = body.height / 3;
    for paragraph in paragraphs {
        y = body.centred_paragraph(y, &paragraph.text, body.theme.style(paragraph)) + 1;
    }
}
