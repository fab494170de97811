//! The host's powers, and who may come in at all.

mod access;
mod sanctions;

use std::sync::Arc;

use minoduel_shared::{
    Time,
    protocol::{HostAction, Name, Sanction, Sentence, ServerMessage},
};
use tracing::info;

pub use self::{access::Access, sanctions::Sanctions};
use crate::{
    lobby::Lobby,
    name_key::NameKey,
    people::People,
    profile::{Mark, Profile},
    refusal::{BAR_TIME, Refusal, notice},
    room::Command,
    store::Store,
};

/// Of those who are connected. The list then fits in an outbox.
const MAX_PEOPLE_LISTED: usize = 500;

pub struct Moderator {
    pub sanctions: Sanctions,
    people: Arc<People>,
    lobby: Arc<Lobby>,
}

impl Moderator {
    pub fn new(people: Arc<People>, lobby: Arc<Lobby>, store: Arc<Store>) -> Self {
        Self { sanctions: Sanctions::new(store), people, lobby }
    }

    /// For someone who has shown the host's key. `take_room` makes them the owner of their room.
    pub fn act(
        &self,
        now: Time,
        action: HostAction,
        take_room: impl FnOnce() -> Result<(), Refusal>,
    ) -> Result<ServerMessage, Refusal> {
        let done = match action {
            HostAction::ListPeople => return Ok(self.list(now)),
            HostAction::Impose(sanction, name) => self.impose(now, sanction, name)?,
            HostAction::Lift(sanction, name) => {
                self.sanctions.lift(now, sanction, &name)?;
                format!("{name} is no longer {}", sanction.participle())
            }
            HostAction::TakeRoom => take_room().map(|()| "the room is yours".to_owned())?,
            HostAction::CloseRoom(name) => {
                let room =
                    self.lobby.named(&name).ok_or_else(|| Refusal::NoSuchRoom(name.clone()))?;
                room.tell(now, Command::Close(Refusal::ClosedByHost));
                format!("room {name} is closed")
            }
            HostAction::Announce(line) => {
                let text = format!("the host says: {line}");
                self.people.tell_all(&ServerMessage::Notice(notice("announcement", &text)));
                format!("announced: {line}")
            }
        };
        info!("host: {done}");
        Ok(ServerMessage::Done(Sentence::lossy(&done)))
    }

    fn impose(&self, now: Time, sanction: Sanction, name: Name) -> Result<String, Refusal> {
        let (key, mut everyone) = (NameKey::of(&name), self.people.admitted());
        everyone.retain(|(profile, _)| profile.name.is_some());
        let (targets, others): (Vec<_>, Vec<_>) = everyone
            .into_iter()
            .partition(|(profile, _)| profile.is_called(&key) && !profile.is_host);
        if targets.is_empty() && sanction == Sanction::Kick {
            return Err(Refusal::NoSuchPerson(name));
        }
        // What they share with someone else, such as a school's address, must not hit that one too.
        let mut marks: Vec<_> = targets.iter().flat_map(|(profile, _)| profile.marks()).collect();
        for shared in others.iter().map(|(profile, _)| profile.marks()) {
            marks.retain(|mark| !shared.contains(mark));
        }
        marks.push(Mark::Name(key));
        let until = (sanction == Sanction::Kick).then_some(now + BAR_TIME);
        self.sanctions.impose(now, sanction, name.clone(), marks, until)?;
        for (profile, outbox) in &targets {
            match self.sanctions.check_entry(now, profile) {
                Err(why) => outbox.close(why),
                Ok(()) => outbox.send(&ServerMessage::Notice(Refusal::Muted.notice())),
            }
        }
        let caveat = if targets.is_empty() { "; they are not here, so only by name" } else { "" };
        Ok(format!("{name} is {}{caveat}", sanction.participle()))
    }

    fn list(&self, now: Time) -> ServerMessage {
        let named = |profile: &Profile| profile.name.clone().filter(|_| !profile.is_host);
        let mut here: Vec<_> =
            self.people.admitted().iter().filter_map(|(it, _)| named(it)).collect();
        here.sort();
        here.dedup();
        here.truncate(MAX_PEOPLE_LISTED);
        ServerMessage::People(self.sanctions.describe(now, here))
    }
}
