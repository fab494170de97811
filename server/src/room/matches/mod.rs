//! A room's match: who plays it, how far it is on its way to the store, and its referee.

mod battle;
mod duel;
mod referee;
mod spectator_frames;

use std::time::Duration;

use bytes::Bytes;
use minoduel_shared::{
    Time,
    battle::Targeting,
    codec,
    protocol::{MatchEnd, MatchId, PlayerId, RoundId, ServerMessage, Snapshot},
};

use self::referee::Messages;
pub(super) use self::{
    battle::Battle,
    duel::Duel,
    referee::{Progress, Referee, Surroundings},
};
use super::{
    booking::Booking, finished::FinishedMatch, member_id::MemberId, roster::Roster, settings,
};
use crate::identity::Distance;

/// A shared snapshot's countdown is out by no more than this.
const SNAPSHOT_LIFETIME: Duration = Duration::from_millis(50);

/// What is fixed as a match begins.
#[derive(Debug)]
pub(super) struct Terms {
    pub id: MatchId,
    /// What its rounds' seeds are derived from.
    pub seed: u64,
    pub first_round: RoundId,
    pub is_unlisted: bool,
    pub booking: Option<Booking>,
}

#[derive(Debug)]
pub(super) enum Kind {
    Duel(Box<Duel>),
    Battle(Box<Battle>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    Playing,
    /// Its result is with the store.
    Decided,
    /// The store has answered or has taken too long, and everyone has been told.
    Over(MatchEnd),
}

#[derive(Debug)]
pub(super) struct Match {
    pub terms: Terms,
    pub kind: Kind,
    /// Those of the latest round. After a crash, those who had left are not known.
    pub seats: Vec<Option<MemberId>>,
    /// By seat, and then those who played only in earlier rounds.
    pub players: Vec<PlayerId>,
    stage: Stage,
    /// Whether the room has counted its wins and moved its losers.
    pub is_settled: bool,
    /// Its ticks when it came back after a restart, if it has.
    pub restored_at: Option<u32>,
    /// What every spectator is sent of it, and until when. Any news of it outdates that.
    shared_snapshot: Option<(Bytes, Time)>,
}

impl Match {
    pub fn new(
        terms: Terms,
        kind: Kind,
        seats: Vec<Option<MemberId>>,
        players: Vec<PlayerId>,
    ) -> Self {
        let (stage, is_settled, shared_snapshot) = (Stage::Playing, false, None);
        Self { terms, kind, seats, players, stage, is_settled, restored_at: None, shared_snapshot }
    }

    pub fn id(&self) -> MatchId {
        self.terms.id
    }

    pub fn referee(&self) -> &dyn Referee {
        match &self.kind {
            Kind::Duel(duel) => &**duel,
            Kind::Battle(battle) => &**battle,
        }
    }

    pub fn referee_mut(&mut self) -> &mut dyn Referee {
        match &mut self.kind {
            Kind::Duel(duel) => &mut **duel,
            Kind::Battle(battle) => &mut **battle,
        }
    }

    pub fn duel(&self) -> Option<&Duel> {
        if let Kind::Duel(duel) = &self.kind { Some(duel) } else { None }
    }

    pub fn battle(&self) -> Option<&Battle> {
        if let Kind::Battle(battle) = &self.kind { Some(battle) } else { None }
    }

    pub fn battle_mut(&mut self) -> Option<&mut Battle> {
        if let Kind::Battle(battle) = &mut self.kind { Some(battle) } else { None }
    }

    /// Its referee has begun another round, with these.
    pub fn reseat(&mut self, seats: Vec<Option<MemberId>>, players: Vec<PlayerId>) {
        (self.seats, self.players, self.shared_snapshot) = (seats, players, None);
    }

    /// Those of the latest round.
    pub fn members(&self) -> impl Iterator<Item = MemberId> {
        self.seats.iter().flatten().copied()
    }

    pub fn seat_of(&self, id: MemberId) -> Option<usize> {
        self.seats.iter().position(|&member| member == Some(id))
    }

    /// The seat in which this member is playing now.
    pub fn playing_seat(&self, id: MemberId) -> Option<usize> {
        self.seat_of(id).filter(|&seat| self.referee().is_playing(seat))
    }

    pub fn set_targeting(&mut self, now: Time, id: MemberId, targeting: Targeting) {
        if let (Some(seat), Some(battle)) = (self.seat_of(id), self.battle_mut()) {
            battle.referee.set_targeting(now, seat, targeting);
        }
    }

    pub fn advance(&mut self, now: Time, around: &Surroundings) -> Messages {
        let mut messages = Messages::new();
        if self.referee_mut().advance(now, around, &mut messages) {
            self.shared_snapshot = None;
        }
        messages
    }

    /// The match as this member, or a spectator, may know it.
    pub fn snapshot(&mut self, now: Time, member: Option<MemberId>) -> Bytes {
        let seat = member.and_then(|id| self.seat_of(id));
        if let (None, Some((shared, until))) = (seat, &self.shared_snapshot)
            && now < *until
        {
            return shared.clone();
        }
        let referee = self.referee();
        let (state, halt) = referee.state(now);
        let snapshot = Snapshot {
            id: self.id(),
            players: self.players.clone(),
            round: referee.round(),
            state,
            halt,
            end: if let Stage::Over(end) = self.stage { Some(end) } else { None },
            seat: seat.map(|seat| (seat as u8, referee.unconfirmed(seat))),
        };
        let bytes = Bytes::from(codec::encode(&ServerMessage::Snapshot(Box::new(snapshot))));
        if seat.is_none() {
            self.shared_snapshot = Some((bytes.clone(), now + SNAPSHOT_LIFETIME));
        }
        bytes
    }

    pub fn is_decided(&self) -> bool {
        self.stage != Stage::Playing
    }

    /// Whether its result has been told.
    pub fn is_over(&self) -> bool {
        matches!(self.stage, Stage::Over(_))
    }

    /// What there is to store, the first time that this is called after the referee has decided.
    pub fn decide(&mut self, roster: &Roster) -> Option<Box<FinishedMatch>> {
        if self.is_decided() {
            return None;
        }
        let (result, order) = self.referee().result()?;
        self.stage = Stage::Decided;
        let seats = self.seats.clone();
        let distance =
            |seat: usize| seats[seat].map_or(Distance::Network, |id| roster.distance(id));
        Some(Box::new(FinishedMatch {
            id: self.id(),
            result,
            players: order.into_iter().map(|player| self.players[player]).collect(),
            rules: settings::label(self.referee().rules()),
            is_rated: self.referee_mut().rate(&distance),
            is_unlisted: self.terms.is_unlisted,
            booking: self.terms.booking.clone(),
            replay: self.referee().replay(self.id()),
            figures: self.referee().figures(),
        }))
    }

    /// What everyone is to be told, the first time that this is called after the referee has decided.
    pub fn end(&mut self, recorded: bool) -> Option<MatchEnd> {
        if self.is_over() {
            return None;
        }
        let (verdict, checksum) = self.referee().verdict()?;
        let end = MatchEnd { id: self.id(), verdict, checksum, recorded };
        (self.stage, self.shared_snapshot) = (Stage::Over(end), None);
        Some(end)
    }

    /// The store has it after all.
    pub fn note_recorded(&mut self) {
        if let Stage::Over(end) = &mut self.stage {
            (end.recorded, self.shared_snapshot) = (true, None);
        }
    }

    /// How it ended, for the log.
    pub fn summary(&self) -> String {
        let Some((result, _)) = self.referee().result() else { return self.referee().title() };
        let title = match &result.players[..] {
            [one, two] if !result.is_battle => {
                format!("{} {}-{} {}", one.name, one.score, two.score, two.name)
            }
            players => format!("a battle of {}", players.len()),
        };
        format!("{title}, won by {}", result.winner.as_deref().unwrap_or("nobody"))
    }
}
