//! A room's match, of either kind.

use bytes::Bytes;
use minoduel_shared::{
    Time,
    lockstep::BeyondWindow,
    protocol::{Inputs, MatchId, RoundId},
};

use super::{MemberId, active_battle::ActiveBattle, active_duel::ActiveDuel};

#[derive(Debug)]
pub(super) enum ActiveMatch {
    Duel(Box<ActiveDuel>),
    Battle(Box<ActiveBattle>),
}

impl ActiveMatch {
    pub fn duel(&self) -> Option<&ActiveDuel> {
        if let Self::Duel(duel) = self { Some(duel) } else { None }
    }

    pub fn battle(&self) -> Option<&ActiveBattle> {
        if let Self::Battle(battle) = self { Some(battle) } else { None }
    }

    pub fn id(&self) -> MatchId {
        match self {
            Self::Duel(duel) => duel.id,
            Self::Battle(battle) => battle.id,
        }
    }

    pub fn round(&self) -> RoundId {
        match self {
            Self::Duel(duel) => duel.referee.round(),
            Self::Battle(battle) => battle.referee.round(),
        }
    }

    pub fn ticks(&self) -> u32 {
        match self {
            Self::Duel(duel) => duel.referee.series().ticks(),
            Self::Battle(battle) => battle.referee.series().ticks(),
        }
    }

    /// Who plays, for the log.
    pub fn title(&self) -> String {
        match self {
            Self::Duel(duel) => format!("{} against {}", duel.names[0], duel.names[1]),
            Self::Battle(battle) => format!("a battle of {}", battle.players.len()),
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        match self {
            Self::Duel(duel) => duel.referee.deadline(),
            Self::Battle(battle) => battle.referee.deadline(),
        }
    }

    /// Whether its result has been told.
    pub fn is_over(&self) -> bool {
        match self {
            Self::Duel(duel) => duel.result.is_some(),
            Self::Battle(battle) => battle.result.is_some(),
        }
    }

    pub fn is_paused(&self) -> bool {
        match self {
            Self::Duel(duel) => duel.referee.is_paused(),
            Self::Battle(battle) => battle.referee.is_paused(),
        }
    }

    /// Those of the duel, or of the battle's latest round.
    pub fn players(&self) -> impl Iterator<Item = MemberId> {
        let duel = self.duel().into_iter().flat_map(|duel| duel.players);
        duel.chain(self.battle().into_iter().flat_map(|it| it.players.iter().flatten().copied()))
    }

    /// Whether this member has something to lose by leaving now.
    pub fn is_in_play(&self, id: MemberId) -> bool {
        match self {
            Self::Duel(duel) => duel.playing_seat(id).is_some(),
            Self::Battle(battle) => {
                battle.seat_of(id).is_some_and(|it| battle.referee.is_playing(it))
            }
        }
    }

    pub fn receive(&mut self, now: Time, id: MemberId, inputs: Inputs) -> Result<(), BeyondWindow> {
        match self {
            Self::Duel(duel) => {
                duel.playing_seat(id).map(|it| duel.referee.receive(now, it, inputs))
            }
            Self::Battle(battle) => {
                battle.seat_of(id).map(|it| battle.referee.receive(now, it, &inputs))
            }
        }
        .unwrap_or(Ok(()))
    }

    /// A member loses the duel, or goes out of the battle's round.
    pub fn forfeit(&mut self, now: Time, id: MemberId) {
        match self {
            Self::Duel(duel) => duel.playing_seat(id).map(|seat| duel.referee.forfeit(now, seat)),
            Self::Battle(battle) => battle.seat_of(id).map(|seat| battle.referee.depart(now, seat)),
        };
    }

    pub fn abort(&mut self, now: Time) {
        match self {
            Self::Duel(duel) => duel.referee.abort(now),
            Self::Battle(battle) => battle.referee.abort(),
        }
    }

    pub fn forgive_outage(&mut self, now: Time) {
        match self {
            Self::Duel(duel) => duel.referee.forgive_outage(now),
            Self::Battle(battle) => battle.referee.forgive_outage(now),
        }
    }

    /// The store has it after all.
    pub fn note_recorded(&mut self) {
        let recorded = match self {
            Self::Duel(duel) => duel.result.as_mut().map(|result| &mut result.recorded),
            Self::Battle(battle) => battle.result.as_mut().map(|result| &mut result.recorded),
        };
        if let Some(recorded) = recorded {
            *recorded = true;
        }
    }

    /// The match as this member, or a spectator, may know it.
    pub fn snapshot(&self, now: Time, id: Option<MemberId>) -> Bytes {
        let message = match self {
            Self::Duel(duel) => duel.snapshot(id.and_then(|id| duel.seat_of(id))),
            Self::Battle(battle) => battle.snapshot(now, id.and_then(|id| battle.seat_of(id))),
        };
        minoduel_shared::codec::encode(&message).into()
    }
}
