//! Shares out the server's bots. When all are taken, one that is not being played with moves on.

use std::time::Duration;

use minoduel_shared::{Time, protocol::Refusal};

use crate::{lobby::Lobby, outbox::ConnId, room::RoomHandle};

/// So that a room for duels cannot take all of the server's. A battle's go to whoever has none.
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
    Paused,
    /// Its room's maker has more than half of all the bots.
    Hoarded,
    /// Its battle goes on without it.
    InBattle,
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
        let is_for_battles = lobby.listed(new.room.id(), |it| it.summary.is_for_battles());
        if here >= MAX_PER_ROOM && is_for_battles != Some(true) {
            return Err(Refusal::RoomFullOfBots(MAX_PER_ROOM as u32));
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
        let listed = lobby.listed(old.room.id(), |it| (it.deserted, it.interest));
        let is_in_battle = lobby
            .listed(old.room.id(), |it| it.summary.is_for_battles() && it.interest.is_live)
            == Some(true);
        let maker = |placement: &Placement| lobby.maker(placement.room.id());
        let is_hoarded = || {
            let same = self.0.iter().filter(|other| maker(other) == maker(old));
            maker(old) != maker(new) && 2 * same.count() > self.0.len() + 1
        };
        let ((deserted, interest), has_stayed) =
            (listed.unwrap_or((Some(0), Default::default())), new.since >= old.since + MIN_STAY);
        match (deserted, interest.is_playing) {
            (Some(0), _) => Some(Spare::DesertedRoom),
            (Some(_), _) => Some(Spare::DesertedMatch),
            _ if is_in_battle && self.count_in(&old.room) > 1 => Some(Spare::InBattle),
            _ if self.count_in(&old.room) > 1 => Some(Spare::SecondInRoom),
            (_, false) if has_stayed => Some(Spare::NotPlaying),
            _ if has_stayed && !interest.is_live => Some(Spare::Paused),
            _ => is_hoarded().then_some(Spare::Hoarded),
        }
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;
    use minoduel_shared::protocol::{Hello, JoinRequest, Name, Role, RoomRequest, Token, Who};
    use rand::{SeedableRng, rngs::StdRng};

    use super::*;
    use crate::{
        identity::{Origin, Profile},
        lobby::{Client, RoomFinder},
        ops::settings::Settings,
        outbox::Outbox,
    };

    /// A room made from 192.0.2.`host`, with a match on if there are two `people`.
    fn room(lobby: &std::sync::Arc<Lobby>, number: u8, host: u8, people: u8) -> RoomHandle {
        let enter = |person: u8| {
            let (conn, token) =
                (ConnId((2 * number + person).into()), Token([2 * number + person; 16]));
            let hello = Hello::new(Who::Guest(Name::lossy("ann")), token);
            let origin = Origin::new([192, 0, 2, host].into(), [192, 0, 2, 200].into());
            let profile = Profile::unchecked(Time::ZERO, &hello, origin).into();
            let client = Client::new(conn, profile, Outbox::new(Default::default()));
            let mut finder = RoomFinder::new(lobby.clone(), client);
            let request = JoinRequest::new(Some(Name::lossy(&number.to_string())), Role::Play);
            finder.enter(Time::ZERO, request).unwrap();
            let room = finder.room().unwrap();
            room.request(Time::ZERO, conn, RoomRequest::Ready(Some(0))).unwrap();
            room.clone()
        };
        (0..people).map(enter).collect::<Vec<_>>().remove(0)
    }

    #[test]
    fn a_bot_in_play_is_taken_only_from_a_hoard_and_one_that_is_not_after_half_a_minute() {
        for (people, is_paused, host, seconds, is_recalled) in [
            (2, false, 1, 99, false),
            (2, false, 2, 0, true),
            (2, true, 1, 29, false),
            (2, true, 1, 30, true),
            (1, false, 1, 29, false),
            (1, false, 1, 30, true),
        ] {
            let (settings, tasks) =
                (Settings::parse_from(["test"]), tokio::sync::mpsc::unbounded_channel().0);
            let lobby = Lobby::new(
                &settings,
                Default::default(),
                Default::default(),
                tasks,
                Default::default(),
                StdRng::seed_from_u64(1),
            );
            let place = |room, seconds| Placement {
                room,
                conn: ConnId(99),
                since: Time::from_secs(seconds),
            };
            let mut pool = BotPool::default();
            for number in 0..3 {
                let room = room(&lobby, number, 1, people);
                room.wake(Time::from_secs(if is_paused { 9 } else { 0 }));
                assert!(pool.add(place(room, 0), 3, &lobby).unwrap().is_none());
            }
            let added = pool.add(place(room(&lobby, 3, host, 1), seconds), 3, &lobby);
            assert_eq!(
                added.is_ok(),
                is_recalled,
                "{people} people, from {host}, after {seconds} s"
            );
        }
    }
}
