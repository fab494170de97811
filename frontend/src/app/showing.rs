//! The app's view, and the further views for a front end that has more space or a pointer.

use minoduel_shared::protocol::{JoinRequest, Name, Role};
use minoduel_words::say;

use super::{
    App,
    command::{Command, ListId},
    list,
    screen::Screen,
    view::{Button, ListView, ScreenView, View},
};
use crate::{
    online::{Online, PageView, profiles_item},
    replay::Command as Replay,
    route::Route,
};

impl App {
    pub fn view(&self) -> View {
        View {
            screen: self.screen_view(),
            dialog: self.dialogs.view(&self.model, self.online()),
            notice: self.model.notice.as_ref().map(|(text, _)| text.clone()),
        }
    }

    pub fn screen_view(&self) -> ScreenView {
        let (cx, online) = (self.model.context(), self.online());
        let list = |id, status| {
            ScreenView::List(Box::new(ListView { status, ..list::view(id, &self.model, online) }))
        };
        match (self.top(), online) {
            (Screen::List(id), _) => list(id.clone(), online.and_then(|it| it.view(cx).status)),
            (Screen::Server, Some(online)) => match online.view(cx) {
                view if view.page == PageView::Lobby || self.awaits_lobby(online) => {
                    list(ListId::Lobby, view.status)
                }
                view => ScreenView::Server(view),
            },
            (Screen::Server, None) => ScreenView::Waiting(say!(connecting)),
            (Screen::Solo(game, cursor), _) => {
                let view = game.view(cx);
                let selected = cursor.index(view.menu.len());
                ScreenView::Solo(Box::new(view), selected)
            }
            (Screen::Duel(duel), _) => ScreenView::Duel(Box::new(duel.view(cx))),
            (Screen::Practice(practice), _) => ScreenView::Practice(Box::new(practice.view(cx))),
            (Screen::Loading(_), _) => ScreenView::Waiting(say!(loading_replay)),
            (Screen::Replay(player, _), _) => ScreenView::Replay(Box::new(player.view())),
        }
    }

    /// The page shows its lobby at once, since solo play does not wait for the server.
    fn awaits_lobby(&self, online: &Online) -> bool {
        let session = online.session();
        self.model.device.is_browser()
            && !online.is_at_tournament()
            && session.join_request().is_none()
            && !session.has_failed()
    }

    /// What can be done while the server has nothing to show, or has gone.
    pub fn waiting_buttons(&self) -> Vec<Button> {
        let Some(online) = self.online() else { return Vec::new() };
        let (session, mut buttons) = (online.session(), Vec::new());
        if session.has_failed() {
            buttons.push(Button::primary(say!(connect_again), Command::Reconnect));
        } else if let Some(JoinRequest { room, role: Role::Watch, password, .. }) =
            session.join_request().cloned()
            && !online.is_tv()
        {
            let label = if room.is_some() { say!(play_here) } else { say!(play_now) };
            buttons.push(Button::primary(
                label,
                Command::Go(Route::Room { name: room, role: Role::Play, password }),
            ));
        }
        if !online.is_tv() {
            buttons.push(Button::new(say!(back_to_lobby), Command::Go(Route::Lobby)));
        }
        buttons
    }

    pub(super) fn can_share_replay(&self) -> bool {
        matches!(self.top(), Screen::Replay(_, Some(_)))
            && self.online().is_some_and(|it| it.link(&Route::Lobby).is_some())
    }

    /// The controls of the replay in view.
    pub fn replay_buttons(&self) -> Vec<Button> {
        let Screen::Replay(player, _) = self.top() else { return Vec::new() };
        let button = |label, command| Button::new(label, Command::Replay(command));
        let toggle = if player.is_playing() { say!(pause) } else { say!(play_replay) };
        vec![
            button("‹", Replay::StepPiece { forward: false }).described(say!(previous_piece)),
            Button::primary(toggle, Command::Replay(Replay::TogglePlay)),
            button("›", Replay::StepPiece { forward: true }).described(say!(next_piece)),
            button(say!(review), Replay::ToggleReview),
            Button::new(say!(more), Command::ShowReplayMenu),
        ]
    }

    /// The primary one is the present one.
    pub fn replay_speeds(&self) -> Vec<Button> {
        let Screen::Replay(player, _) = self.top() else { return Vec::new() };
        let button = |(speed, (label, is_primary)): (_, (String, _))| Button {
            is_primary,
            ..Button::new(&label, Command::Replay(Replay::SetSpeed(speed)))
        };
        player.speeds().enumerate().map(button).collect()
    }

    pub(super) fn replay_menu(&self) -> Vec<Button> {
        let Screen::Replay(player, _) = self.top() else { return Vec::new() };
        let button = |label, command| Button::new(label, Command::Replay(command));
        let next_player = Replay::StepPlayer { forward: true };
        let mut buttons = vec![button(say!(play_from_here), Replay::Practise)];
        if player.is_battle() {
            buttons.extend([
                button(say!(next_player), next_player),
                button(say!(all_players), Replay::Follow(None)),
            ]);
        } else if player.replay().players().len() > 1 {
            buttons.push(button(say!(swap_sides), next_player));
        }
        buttons.push(Button::new(say!(charts), Command::ShowCharts));
        if matches!(self.top(), Screen::Replay(_, Some(_))) {
            let names = player.replay().players().into_iter().map(Name::lossy);
            buttons.extend(profiles_item(names).map(Button::from));
        }
        if self.can_share_replay() {
            buttons.push(Button::new(say!(share_moment), Command::ShareReplay));
        }
        buttons.extend([
            Button::new(say!(save_file), Command::SaveReplay),
            Button::new(say!(help), Command::ShowHelp),
        ]);
        buttons
    }
}
