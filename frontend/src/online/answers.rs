//! What follows from the answer to each request, or from the lack of one.

use minoduel_shared::{
    Time,
    protocol::{Done, Line, Refusal, Reply, Request, RoomRequest, TournamentRequest},
};

use super::{
    BotRequest, Intent, Online, Output, Panel, RecordsTab, host_menus::people_menu,
    tournament::preview_menu,
};
use crate::{Context, wording};

impl Online {
    pub(super) fn replied(&mut self, cx: Context, request: Request, reply: Reply) {
        match reply {
            Reply::Done(done, unstored) | Reply::DoneWithExport(done, unstored, _) => {
                self.log.confirm(cx.now, &wording::done(&done, unstored.as_ref()));
                match done {
                    Done::Created { name, .. } => self.open_tournament(Some(name), Intent::Look),
                    Done::Deleted(_) => self.leave_deleted_tournament(),
                    _ => {}
                }
            }
            Reply::Preview(preview) => {
                if let Request::Tournament(TournamentRequest::Organise { action, .. }) = request {
                    self.open(cx, Panel::Menu(preview_menu(action, &preview)));
                }
            }
            Reply::Rooms(page) => {
                if let Request::ListRooms { offset } = request
                    && let Some(next) = self.lobby.receive(offset, page)
                {
                    self.session.request(next);
                }
            }
            Reply::Players(page) => {
                self.records[RecordsTab::Leaderboard as usize].receive_players(&page)
            }
            Reply::Matches(page) => {
                self.records[RecordsTab::History as usize].receive_matches(&page)
            }
            Reply::Tournaments(page) => {
                self.records[RecordsTab::Tournaments as usize].receive_tournaments(&page);
                self.tournaments_listed(&page);
            }
            Reply::Wins(wins) => self.tournament.wins = wins,
            Reply::People(people) => self.open(cx, Panel::Menu(people_menu(&people))),
            Reply::RecoveryCode(name, token) => self.show_recovery_code(cx, name, token),
            // The session puts files together.
            Reply::Ok | Reply::Replay(_) | Reply::Export(_) => {}
        }
    }

    pub(super) fn refused(&mut self, now: Time, request: Request, why: &Refusal) {
        match request {
            Request::Room(RoomRequest::Chat(line)) => self.keep_unsent(line),
            Request::Room(RoomRequest::Kick(_)) => {
                self.bot_request.take_if(|it| matches!(it, BotRequest::Replace(..)));
            }
            _ => {}
        }
        self.log.warn(now, &why.to_string());
    }

    pub(super) fn unanswered(&mut self, now: Time, request: Request) {
        match request {
            Request::Room(RoomRequest::Chat(line)) => {
                self.log.warn(
                    now,
                    "the connection was lost, so your last words may not have been sent",
                );
                self.keep_unsent(line);
            }
            Request::Host(_)
            | Request::Tournament(
                TournamentRequest::Create { .. }
                | TournamentRequest::Withdraw(_)
                | TournamentRequest::Organise { .. },
            ) => self.log.warn(now, "the connection was lost, so that may not have been done"),
            _ => {}
        }
    }

    /// Each line goes in front of the draft, so of those that come together the last is given first.
    pub(super) fn keep_unsent(&mut self, line: Line) {
        let first = self.outputs.iter().position(|it| matches!(it, Output::ChatUnsent(_)));
        self.outputs.insert(first.unwrap_or(self.outputs.len()), Output::ChatUnsent(line));
    }
}
