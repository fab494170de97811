//! Sends requests, and takes each answer to the request that it is for.

use std::time::Duration;

use minoduel_shared::{
    Time,
    protocol::{
        ClientMessage, JoinRequest, Name, Refusal, Reply, Request, RequestId, Role, RoomRequest,
        TournamentRequest,
    },
};

use super::{Event, Place, Session};

/// The server's limits are by the second.
const REENTRY_DELAY: Duration = Duration::from_secs(1);

#[derive(Debug, Default)]
pub(super) struct Requests {
    last_id: u32,
    /// Those of this connection that have no answer yet.
    pending: Vec<(RequestId, Request)>,
    /// The one among them that leads to the place that the client wants.
    pub entering: Option<RequestId>,
    /// When to ask again for the room that the client is on its way back to.
    pub reenter_at: Option<Time>,
    /// Whether the place that it waits for is with its next opponent.
    seeks_opponent: bool,
    /// A resignation that has not been seen to take effect.
    pub resignation: Option<Request>,
    /// A room that may still keep a place for the client, and the request that has told it not to.
    abandoned: Option<(Name, Option<RequestId>)>,
}

impl Session {
    /// Sends a request, if there is a connection. Entering, leaving and resigning outlast it.
    pub fn request(&mut self, request: impl Into<Request>) -> Option<RequestId> {
        self.remember_and_send(request.into())
    }

    fn remember_and_send(&mut self, request: Request) -> Option<RequestId> {
        let place = match &request {
            Request::Enter(join) => Place::Joining(join.clone()),
            Request::NextOpponent => Place::Joining(JoinRequest::new(None, Role::Play)),
            Request::Leave => Place::Lobby,
            Request::Room(RoomRequest::Resign(..)) => {
                self.requests.resignation = Some(request.clone());
                return self.send(request);
            }
            _ => return self.send(request),
        };
        let given_up = match self.room() {
            // Its tournament keeps a booked seat, whatever its holder does.
            Some(room) if room.my_role() == Role::Play && !room.is_booked() => {
                Some(room.name.clone())
            }
            _ => None,
        };
        self.move_to(place);
        self.requests.seeks_opponent = matches!(request, Request::NextOpponent);
        let id = self.send(request);
        if let Some(room) = given_up {
            self.requests.abandoned = Some((room, id));
        }
        id
    }

    /// Another session has this one's place, so this one asks for something else without leaving it.
    pub fn hand_over(&mut self, request: JoinRequest) {
        self.move_to(Place::Joining(request));
        (self.requests.abandoned, self.requests.seeks_opponent) = (None, false);
    }

    fn move_to(&mut self, place: Place) {
        let requests = &mut self.requests;
        (self.place, self.rank_before) = (place, None);
        (requests.entering, requests.reenter_at, requests.resignation) = (None, None, None);
    }

    pub(super) fn send(&mut self, request: Request) -> Option<RequestId> {
        if !self.is_ready() {
            return None;
        }
        if self.would_leak(&request) {
            self.ask_about_key();
            return None;
        }
        let requests = &mut self.requests;
        requests.last_id = requests.last_id.wrapping_add(1);
        let id = RequestId(requests.last_id);
        if matches!(request, Request::Enter(_) | Request::NextOpponent) {
            requests.entering = Some(id);
        }
        requests.pending.push((id, request.clone()));
        self.outgoing.push(ClientMessage::Request(id, request));
        Some(id)
    }

    /// Asks a server that has just said welcome for all that is still wanted.
    pub(super) fn resume(&mut self) {
        if let Some((room, _)) = self.requests.abandoned.take() {
            let id = self.send(Request::GiveUpPlace(room.clone()));
            self.requests.abandoned = Some((room, id));
        }
        self.enter_again();
        self.attend_again();
    }

    pub(super) fn enter_again(&mut self) {
        self.requests.reenter_at = None;
        let Some(join) = self.place.renew_request() else { return };
        let is_seeking = self.requests.seeks_opponent && self.place.membership().is_none();
        self.send(if is_seeking { Request::NextOpponent } else { Request::Enter(join) });
        if let Some(resignation) = self.requests.resignation.clone() {
            self.send(resignation);
        }
    }

    pub(super) fn answered(&mut self, now: Time, id: RequestId, answer: Result<Reply, Refusal>) {
        let requests = &mut self.requests;
        let Some(index) = requests.pending.iter().position(|it| it.0 == id) else { return };
        let (_, request) = requests.pending.remove(index);
        if !matches!(answer, Err(Refusal::TooManyRequests(_))) {
            requests.abandoned.take_if(|(_, told)| *told == Some(id));
        }
        if requests.entering.take_if(|entering| *entering == id).is_some() {
            if let Err(why) = answer {
                self.entry_refused(now, why);
            }
            return;
        }
        if self.downloads.asked == Some(id) {
            return self.events.extend(self.downloads.receive(answer));
        }
        match &request {
            Request::Rename(name) => {
                if self.account.new_name.as_ref() == Some(name) {
                    self.account.rename_answered(answer.is_ok(), &mut self.events);
                }
                if answer.is_ok() {
                    return;
                }
            }
            Request::Tournament(TournamentRequest::SignUp(_)) if answer.is_err() => {
                self.attendance.forget_sign_up();
            }
            _ if is_internal(&request) => return,
            _ => {}
        }
        self.events.push_back(Event::Answer { id, request: Box::new(request), answer });
    }

    /// To give up on the way back to a room could forfeit a match, so a passing refusal is waited out.
    fn entry_refused(&mut self, now: Time, why: Refusal) {
        let is_passing = why.is_passing() || matches!(why, Refusal::TooManyRequests(_));
        if is_passing && self.place.pending_request().is_some() && self.room().is_some() {
            self.requests.reenter_at = Some(now + REENTRY_DELAY);
        } else if let Some(request) = self.join_request().cloned() {
            self.request(Request::Leave);
            self.events.push_back(Event::EntryRefused { request, why });
        }
    }

    /// The connection has gone, and no answer will come.
    pub(super) fn drop_requests(&mut self) {
        for (id, request) in self.requests.pending.drain(..) {
            if !is_internal(&request) && self.downloads.asked != Some(id) {
                self.events.push_back(Event::Unanswered { id, request: Box::new(request) });
            }
        }
        (self.requests.entering, self.requests.reenter_at) = (None, None);
        self.downloads.asked = None;
    }
}

/// Whether it is about where the client is, which the session sees to by itself.
fn is_internal(request: &Request) -> bool {
    use Request::*;
    matches!(request, Enter(_) | NextOpponent | Leave | GiveUpPlace(_) | Resync)
}
