//! The invariants of every match, checked on every tick against a copy of the referee's duel.

use std::{
    collections::{BTreeMap, HashMap},
    time::Duration,
};

use minoduel_server::room::{Room, RoomId};
use minoduel_shared::{
    lockstep::ClientMatch,
    protocol::{Frames, HaltCause, MatchId, MatchResult, Name, RoundId, ServerMessage},
    versus::{Seat, Series},
};

use super::LAG_ALLOWANCE;

/// What a player's own board came to after a tick, and whose word that is.
struct Claim {
    person: usize,
    checksum: u64,
    /// The process has died since, so its successor may play the tick otherwise.
    orphaned: bool,
}

/// For each seat in each round, by tick.
type Claims = HashMap<(MatchId, RoundId, Seat), BTreeMap<u32, Claim>>;

/// One match, as its room told it.
#[derive(Debug)]
pub struct AuditedMatch {
    pub id: MatchId,
    pub room: RoomId,
    pub names: [Name; 2],
    pub series: Series,
    pub result: Option<MatchResult>,
    /// The lag that each seat has been charged.
    pub charged: [Duration; 2],
    /// Lines that were cancelled between the boards.
    pub crossed: u32,
    pub pauses: u32,
    crossed_this_round: u32,
}

#[derive(Default)]
pub(super) struct Audit {
    claims: Claims,
    /// In the order in which they began.
    pub matches: Vec<AuditedMatch>,
}

impl Audit {
    pub fn player_has(&mut self, person: usize, game: &ClientMatch) {
        let Some(player) = &game.player else { return };
        let claims = self
            .claims
            .entry((game.confirmed.id(), game.confirmed.round(), player.seat()))
            .or_default();
        for (tick, checksum) in player.unconfirmed() {
            let claim = Claim { person, checksum, orphaned: false };
            let before = claims.insert(tick, claim);
            let is_kept =
                before.is_none_or(|before| before.orphaned || before.checksum == checksum);
            assert!(is_kept, "tick {tick} of player {person} was rolled back");
        }
    }

    pub fn restarted(&mut self, person: usize) {
        self.claims
            .values_mut()
            .flat_map(BTreeMap::values_mut)
            .for_each(|claim| claim.orphaned |= claim.person == person);
    }

    pub fn room_said(&mut self, room: RoomId, message: &ServerMessage) {
        match (message, self.matches.iter_mut().rfind(|each| each.room == room)) {
            (ServerMessage::Snapshot(first), last) => {
                assert!(last.is_none_or(|last| last.result.is_some()), "a match has no result");
                self.matches.push(AuditedMatch {
                    id: first.id,
                    room,
                    names: first.names.clone(),
                    series: (&first.series).try_into().unwrap(),
                    result: None,
                    charged: [Duration::ZERO; 2],
                    crossed: 0,
                    pauses: 0,
                    crossed_this_round: 0,
                });
            }
            (&ServerMessage::NextRound { seed, .. }, Some(played)) => {
                played.series.next_round(seed);
                played.crossed_this_round = 0;
            }
            (ServerMessage::Frames(frames), Some(played)) => played.confirm(frames, &self.claims),
            (ServerMessage::Halt(halt), Some(played)) => {
                played.pauses += u32::from(matches!(halt.cause, HaltCause::Pause(_)));
            }
            (&ServerMessage::Result(result), Some(played)) => {
                assert!(played.result.replace(result).is_none(), "a second result");
            }
            _ => {}
        }
    }

    /// The referee's duel must be the one that the room has told of.
    pub fn compare(&mut self, id: RoomId, room: &Room) {
        let played = self.matches.iter_mut().rfind(|each| each.room == id);
        let checksum = |series: &Series| series.duel().checksum();
        assert_eq!(
            played.as_ref().map(|played| checksum(&played.series)),
            room.referee().map(|referee| checksum(referee.series()))
        );
        if let Some((played, referee)) = played.zip(room.referee()) {
            played.charged = Seat::BOTH.map(|seat| LAG_ALLOWANCE - referee.allowance(seat));
        }
    }
}

impl AuditedMatch {
    fn confirm(&mut self, frames: &Frames, claims: &Claims) {
        for (tick, frame) in (frames.first_tick..).zip(&frames.frames) {
            let crossed = self.series.step(&frame.inputs.each_ref().map(Into::into)).cancelled;
            (self.crossed, self.crossed_this_round) =
                (self.crossed + crossed, self.crossed_this_round + crossed);

            let (duel, mut attacked, mut accounted) =
                (self.series.duel(), 0, 2 * self.crossed_this_round);
            for seat in Seat::BOTH {
                let (well, claim) =
                    (duel.well(seat), &claims[&(self.id, frames.round, seat)][&tick]);
                assert_eq!(
                    claim.checksum,
                    well.checksum(),
                    "{seat:?}'s own board is not the referee's at tick {tick}"
                );
                attacked += well.totals().sent;
                accounted += 2 * well.totals().cancelled
                    + well.totals().received
                    + well.pending()
                    + duel.in_flight(seat);
            }
            assert_eq!(attacked, accounted, "lines were made or lost at tick {tick}");
            assert!(
                duel.in_flight(Seat::One) == 0 || duel.in_flight(Seat::Two) == 0,
                "attacks passed each other"
            );
        }
    }
}
