//! Shares out the server's bots. When all are taken, one that is not being played with moves on.

use std::time::Duration;

use minoduel_shared::Time;

use crate::{lobby::Lobby, outbox::ConnId, refusal::Refusal, room::RoomHandle};

/// So that one room cannot take all of the server's.
const MAX_PER_ROOM: usize = 2;
/// Time enough to say ready to a bot that has just come.
const MIN_STAY: Duration = Duration::from_secs(30);

pub struct Placement {
    pub room: RoomHandle,
    pub conn: ConnId,
    pub since: Time,
}

/// Why a bot can be taken from its room, the best reason first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Spare {
    DesertedRoom,
    DesertedMatch,
    SecondInRoom,
    NotPlaying,
    /// Its room's maker has more than half of all the bots.
    Hoarded,
}

#[derive(Default)]
pub struct BotPool(Vec<Placement>);

impl BotPool {
    /// Takes a bot for `new`. Gives the one that has to be recalled for it, if any.
    pub fn add(
        &mut self,
        new: Placement,
        max: u32,
        lobby: &Lobby,
    ) -> Result<Option<Placement>, Refusal> {
        let here = self.count_in(&new.room);
        if here >= MAX_PER_ROOM {
            return Err(Refusal::RoomFullOfBots(MAX_PER_ROOM));
        }
        let mut recalled = None;
        if self.0.len() >= max as usize {
            let spare = |(index, old)| Some((self.why_spare(old, &new, lobby)?, index));
            let best = self.0.iter().enumerate().filter_map(spare).min();
            // A second bot for one room is a luxury, for which only a deserted room gives way.
            let (_, index) = best
                .filter(|&(why, _)| here == 0 || why <= Spare::DesertedMatch)
                .ok_or(Refusal::TooManyBots(max))?;
            recalled = Some(self.0.remove(index));
        }
        self.0.push(new);
        Ok(recalled)
    }

    pub fn remove(&mut self, conn: ConnId) {
        self.0.retain(|placement| placement.conn != conn);
    }

    fn count_in(&self, room: &RoomHandle) -> usize {
        self.0.iter().filter(|placement| placement.room.id() == room.id()).count()
    }

    fn why_spare(&self, old: &Placement, new: &Placement, lobby: &Lobby) -> Option<Spare> {
        let listed =
            lobby.listed(old.room.id(), |it| (it.deserted.is_some(), it.interest.is_playing));
        let maker = |placement: &Placement| lobby.maker(placement.room.id());
        let is_hoarded = || {
            let same = self.0.iter().filter(|other| maker(other) == maker(old));
            maker(old) != maker(new) && 2 * same.count() > self.0.len() + 1
        };
        match listed.unwrap_or((true, false)) {
            (true, false) => Some(Spare::DesertedRoom),
            (true, true) => Some(Spare::DesertedMatch),
            _ if self.count_in(&old.room) > 1 => Some(Spare::SecondInRoom),
            (_, false) if new.since >= old.since + MIN_STAY => Some(Spare::NotPlaying),
            _ => is_hoarded().then_some(Spare::Hoarded),
        }
    }
}
