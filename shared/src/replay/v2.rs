//! Format 2, which holds a battle. These types are its layout, so they never change.

use serde::{Deserialize, Serialize};

use super::v1::Reason;
use crate::{
    battle::{self, Moves, Team},
    engine::{FieldError, Handicap},
    fields::{Fields, HasFields},
    text::Name,
};

pub(super) const VERSION: u16 = 2;
/// A round's checksum is noted after every so many frames, ten seconds' worth, and after its last.
pub(super) const CHECK_INTERVAL: u32 = 200;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Body {
    pub ended: u64,
    pub id: u64,
    /// As in format 1.
    pub rules: Fields,
    pub options: Fields,
    /// The last round's lineup, and then those who played only earlier.
    pub names: Vec<Name>,
    pub verdict: Verdict,
    pub ticks: u32,
    /// Of the final state.
    pub checksum: u64,
    /// One encoded [`Entry`] after another.
    pub log: Vec<u8>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Entry {
    Round { seed: u64, lineup: Vec<Entrant> },
    Frame(Frame),
    Checksum(u64),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Entrant {
    name: Name,
    team: Option<u8>,
    handicap: Fields,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Frame {
    events: Vec<(u8, SeatEvent)>,
    moves: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum SeatEvent {
    Target(Targeting),
    Lost(u32),
    Left,
    TimedOut,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Targeting {
    Even,
    Random,
    Payback,
    Knockout,
    Seat(u8),
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Verdict {
    winner: Option<Side>,
    reason: Reason,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
enum Side {
    Seat(u8),
    Team(u8),
}

impl From<&battle::Entrant> for Entrant {
    fn from(battle::Entrant { name, team, handicap }: &battle::Entrant) -> Self {
        Self { name: name.clone(), team: team.map(|team| team as u8), handicap: handicap.changes() }
    }
}

impl Entrant {
    /// A team that there is not reads as none, which is not playable.
    pub fn read(&self) -> Result<battle::Entrant, FieldError> {
        Ok(battle::Entrant {
            name: self.name.clone(),
            team: self.team.and_then(Team::numbered),
            handicap: Handicap::from_fields(&self.handicap)?,
        })
    }
}

impl From<&battle::BattleFrame> for Frame {
    fn from(frame: &battle::BattleFrame) -> Self {
        let event = |event| match event {
            battle::SeatEvent::Target(targeting) => SeatEvent::Target(match targeting {
                battle::Targeting::Even => Targeting::Even,
                battle::Targeting::Random => Targeting::Random,
                battle::Targeting::Payback => Targeting::Payback,
                battle::Targeting::Knockout => Targeting::Knockout,
                battle::Targeting::Seat(seat) => Targeting::Seat(seat as u8),
            }),
            battle::SeatEvent::Lost(ticks) => SeatEvent::Lost(ticks),
            battle::SeatEvent::Left => SeatEvent::Left,
            battle::SeatEvent::TimedOut => SeatEvent::TimedOut,
        };
        let events = frame.events.iter().map(|&(seat, it)| (seat, event(it))).collect();
        Self { events, moves: frame.moves.0.clone() }
    }
}

impl From<Frame> for battle::BattleFrame {
    fn from(frame: Frame) -> Self {
        let event = |event| match event {
            SeatEvent::Target(targeting) => battle::SeatEvent::Target(match targeting {
                Targeting::Even => battle::Targeting::Even,
                Targeting::Random => battle::Targeting::Random,
                Targeting::Payback => battle::Targeting::Payback,
                Targeting::Knockout => battle::Targeting::Knockout,
                Targeting::Seat(seat) => battle::Targeting::Seat(seat.into()),
            }),
            SeatEvent::Lost(ticks) => battle::SeatEvent::Lost(ticks),
            SeatEvent::Left => battle::SeatEvent::Left,
            SeatEvent::TimedOut => battle::SeatEvent::TimedOut,
        };
        let events = frame.events.into_iter().map(|(seat, it)| (seat, event(it))).collect();
        Self { events, moves: Moves(frame.moves) }
    }
}

impl From<battle::BattleVerdict> for Verdict {
    fn from(battle::BattleVerdict { winner, reason }: battle::BattleVerdict) -> Self {
        let winner = winner.map(|side| match side {
            battle::Side::Seat(seat) => Side::Seat(seat as u8),
            battle::Side::Team(team) => Side::Team(team as u8),
        });
        Self { winner, reason: reason.into() }
    }
}

impl Verdict {
    /// `None` if it names a team that there is not.
    pub fn read(self) -> Option<battle::BattleVerdict> {
        let winner = match self.winner {
            None => None,
            Some(Side::Seat(seat)) => Some(battle::Side::Seat(seat.into())),
            Some(Side::Team(team)) => Some(battle::Side::Team(Team::numbered(team)?)),
        };
        Some(battle::BattleVerdict { winner, reason: self.reason.into() })
    }
}
