//! The app's view, and the further views for a front end that has more space or a pointer.

use minoduel_shared::protocol::{JoinRequest, Role};

use super::{
    App,
    command::{Command, ListId},
    list,
    screen::Screen,
    view::{Button, ListView, LobbyView, ScreenView, View},
};
use crate::{online::PageView, replay::Command as Replay, route::Route};

impl App {
    pub fn view(&self) -> View {
        View {
            screen: self.screen_view(),
            dialog: self.dialogs.view(&self.model, self.online()),
            notice: self.model.notice.clone(),
        }
    }

    pub fn screen_view(&self) -> ScreenView {
        let (cx, online) = (self.model.context(), self.online());
        let list = |id, status| {
            ScreenView::List(Box::new(ListView { status, ..list::view(id, &self.model, online) }))
        };
        match (self.top(), online) {
            (&Screen::List(id), _) => list(id, online.and_then(|it| it.view(cx).status)),
            (Screen::Server, Some(online)) => match online.view(cx) {
                view if view.page == PageView::Lobby => list(ListId::Lobby, view.status),
                view => ScreenView::Server(view),
            },
            (Screen::Server, None) => ScreenView::Waiting("Connecting…"),
            (Screen::Solo(game, cursor), _) => {
                let view = game.view(cx);
                let selected = cursor.index(view.menu.len());
                ScreenView::Solo(Box::new(view), selected)
            }
            (Screen::Practice(practice, _), _) => ScreenView::Practice(Box::new(practice.view(cx))),
            (Screen::Loading(_), _) => ScreenView::Waiting("Loading the replay…"),
            (Screen::Replay(player, _), _) => ScreenView::Replay(Box::new(player.view())),
        }
    }

    /// The lobby with all laid out at once, if that is where the person is or is about to be.
    pub fn wide_lobby(&self) -> Option<LobbyView> {
        let online = self
            .online()
            .filter(|it| matches!(self.top(), Screen::Server) && !it.is_at_tournament())?;
        let session = online.session();
        let is_on_its_way = session.join_request().is_none() && !session.has_failed();
        (online.is_in_lobby() || is_on_its_way).then(|| list::wide_lobby(&self.model, online))
    }

    /// What can be done while the server has nothing to show, or has gone.
    pub fn waiting_buttons(&self) -> Vec<Button> {
        let Some(online) = self.online() else { return Vec::new() };
        let (session, mut buttons) = (online.session(), Vec::new());
        if session.has_failed() {
            buttons.push(Button::primary("Connect again", Command::Reconnect));
        } else if let Some(JoinRequest { room, role: Role::Watch, password, .. }) =
            session.join_request().cloned()
            && !online.is_tv()
        {
            let label = if room.is_some() { "Play here" } else { "Play now" };
            buttons.push(Button::primary(
                label,
                Command::Go(Route::Room { name: room, role: Role::Play, password }),
            ));
        }
        if !online.is_tv() {
            buttons.push(Button::new("Back to the lobby", Command::Go(Route::Lobby)));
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
        let mut buttons = vec![
            Button::primary(
                if player.is_playing() { "Pause" } else { "Play" },
                Command::Replay(Replay::TogglePlay),
            ),
            button("−5 s", Replay::Jump { forward: false }).described("−5 s: back"),
            button("+5 s", Replay::Jump { forward: true }).described("+5 s: forward"),
            button("‹", Replay::StepPiece { forward: false }).described("Previous piece"),
            button("›", Replay::StepPiece { forward: true }).described("Next piece"),
            button("Slower", Replay::Slower),
            button("Faster", Replay::Faster),
            button("Review", Replay::ToggleReview),
            button("Play from here", Replay::Practise),
        ];
        let next_player = Replay::StepPlayer { forward: true };
        if player.is_battle() {
            buttons.extend([
                button("Next seat", next_player),
                button("All seats", Replay::Follow(None)),
            ]);
        } else if player.replay().players().len() > 1 {
            buttons.push(button("Swap sides", next_player));
        }
        buttons.push(Button::new("Charts", Command::ShowCharts));
        if self.can_share_replay() {
            buttons.push(Button::new("Share this moment", Command::ShareReplay));
        }
        buttons.push(Button::new("Save the file", Command::SaveReplay));
        buttons
    }
}
