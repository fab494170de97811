//! A client's copy of its room's match, of either kind.

use std::time::Duration;

use super::{BattleReport, ClientBattle, ClientMatch, MatchReport, Player};
use crate::{
    Time,
    protocol::{ClientMessage, MatchId, PlayerId, RoomRequest, RoundId},
};

#[derive(Clone, Debug)]
pub enum Game {
    Duel(Box<ClientMatch>),
    Battle(Box<ClientBattle>),
}

/// How a match went, by one's own copy of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Report {
    Duel(MatchReport),
    Battle(BattleReport),
}

impl Game {
    pub fn duel(&self) -> Option<&ClientMatch> {
        if let Self::Duel(duel) = self { Some(duel) } else { None }
    }

    pub fn battle(&self) -> Option<&ClientBattle> {
        if let Self::Battle(battle) = self { Some(battle) } else { None }
    }

    pub fn id(&self) -> MatchId {
        match self {
            Self::Duel(duel) => duel.confirmed.id(),
            Self::Battle(battle) => battle.id(),
        }
    }

    pub fn round(&self) -> RoundId {
        match self {
            Self::Duel(duel) => duel.confirmed.round(),
            Self::Battle(battle) => battle.round(),
        }
    }

    pub fn is_over(&self) -> bool {
        match self {
            Self::Duel(duel) => duel.is_over(),
            Self::Battle(battle) => battle.verdict().is_some(),
        }
    }

    /// Whether nothing more is played until people say ready.
    pub fn is_at_rest(&self) -> bool {
        self.is_over() || self.battle().is_some_and(ClientBattle::is_at_rest)
    }

    /// Whether the client has, or had, a seat in the duel or in the battle's latest round.
    pub fn has_seat(&self) -> bool {
        match self {
            Self::Duel(duel) => duel.player.is_some(),
            Self::Battle(battle) => battle.seat().is_some(),
        }
    }

    /// Whether it is over, and the server has stored it.
    pub fn is_recorded(&self) -> bool {
        match self {
            Self::Duel(duel) => duel.confirmed.result().is_some_and(|result| result.recorded),
            Self::Battle(battle) => battle.is_recorded(),
        }
    }

    /// In a battle there is one only while the client's seat is in.
    pub fn player(&self) -> Option<&Player> {
        match self {
            Self::Duel(duel) => duel.player.as_ref(),
            Self::Battle(battle) => battle.player.as_ref(),
        }
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        match self {
            Self::Duel(duel) => duel.player.as_mut(),
            Self::Battle(battle) => battle.player.as_mut(),
        }
    }

    /// Ends the player's ticks that are due.
    pub fn end_due_ticks(&mut self, now: Time) {
        match self {
            Self::Duel(duel) => {
                if let Some(player) = &mut duel.player {
                    player.poll(now, duel.confirmed.series().duel());
                }
            }
            Self::Battle(battle) => battle.end_due_ticks(now),
        }
    }

    /// What of the player's should go to the server now.
    pub fn take_messages(&mut self) -> impl Iterator<Item = ClientMessage> + use<> {
        let round = self.round();
        let target = if let Self::Battle(battle) = self { battle.take_target() } else { None };
        let inputs = self.player_mut().and_then(|player| player.take_inputs(round));
        target.into_iter().chain(inputs.map(ClientMessage::Inputs))
    }

    /// What gives up the duel, or the battle's round.
    pub fn resignation(&self) -> RoomRequest {
        RoomRequest::Resign(self.id(), self.battle().map(ClientBattle::round))
    }

    /// Everyone who has played in it: by seat, and in a battle then those of earlier rounds.
    pub fn players(&self) -> &[PlayerId] {
        match self {
            Self::Duel(duel) => duel.confirmed.players(),
            Self::Battle(battle) => battle.players(),
        }
    }

    /// Where someone is among its [players](Self::players).
    pub fn position_of(&self, player: PlayerId) -> Option<usize> {
        self.players().iter().position(|&it| it == player)
    }
}

impl Report {
    pub fn ticks(&self) -> u32 {
        match self {
            Self::Duel(report) => report.ticks,
            Self::Battle(report) => report.ticks,
        }
    }

    /// Its checksum, how often the copy went wrong, and how long the player waited.
    pub fn health(&self) -> (u64, u32, Duration) {
        match self {
            Self::Duel(report) => (report.checksum, report.desyncs, report.waited),
            Self::Battle(report) => (report.checksum, report.desyncs, report.waited),
        }
    }
}
