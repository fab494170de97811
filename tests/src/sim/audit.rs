//! The invariants, checked on every tick against a copy of the referee's duel.

use std::collections::HashMap;

use minoduel_shared::{
    lockstep::{ClientMatch, Referee},
    protocol::{Frames, HaltCause, RoundId, ServerMessage},
    versus::{Seat, Series},
};

/// What a player's own well came to after a tick, and whose word that is.
struct Claim {
    person: usize,
    checksum: u64,
    /// The process has died since, so its successor may play the tick otherwise.
    orphaned: bool,
}

#[derive(Default)]
pub(super) struct Audit {
    series: Option<Series>,
    claims: HashMap<(RoundId, Seat, u32), Claim>,
    crossed_this_round: u32,
    pub crossed: u32,
    pub pauses: u32,
}

impl Audit {
    pub fn player_has(&mut self, person: usize, game: &ClientMatch) {
        let Some(player) = &game.player else { return };
        for (tick, checksum) in player.unconfirmed() {
            let claim = Claim { person, checksum, orphaned: false };
            let before = self.claims.insert((game.confirmed.round(), player.seat(), tick), claim);
            let is_kept =
                before.is_none_or(|before| before.orphaned || before.checksum == checksum);
            assert!(is_kept, "tick {tick} of player {person} was rolled back");
        }
    }

    pub fn restarted(&mut self, person: usize) {
        self.claims.values_mut().for_each(|claim| claim.orphaned |= claim.person == person);
    }

    pub fn server_said(&mut self, message: &ServerMessage) {
        match (message, &mut self.series) {
            (ServerMessage::Snapshot(first), None) => {
                self.series = Some((&first.series).try_into().unwrap())
            }
            (&ServerMessage::NextRound { seed, .. }, Some(series)) => {
                series.next_round(seed);
                self.crossed_this_round = 0;
            }
            (ServerMessage::Frames(frames), _) => self.confirm(frames),
            (ServerMessage::Halt(halt), _) => {
                self.pauses += u32::from(matches!(halt.cause, HaltCause::Pause(_)))
            }
            _ => {}
        }
    }

    fn confirm(&mut self, frames: &Frames) {
        let series = self.series.as_mut().unwrap();
        for (tick, frame) in (frames.first_tick..).zip(&frames.frames) {
            let crossed = series.step(&frame.inputs.each_ref().map(Into::into)).cancelled;
            (self.crossed, self.crossed_this_round) =
                (self.crossed + crossed, self.crossed_this_round + crossed);

            let (duel, mut attacked, mut accounted) =
                (series.duel(), 0, 2 * self.crossed_this_round);
            for seat in Seat::BOTH {
                let (well, claim) = (duel.well(seat), &self.claims[&(frames.round, seat, tick)]);
                assert_eq!(
                    claim.checksum,
                    well.checksum(),
                    "{seat:?}'s own well is not the referee's at tick {tick}"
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

    pub fn agrees_with(&self, referee: &Referee) {
        assert_eq!(
            self.series.as_ref().map(|series| series.duel().checksum()),
            Some(referee.series().duel().checksum())
        );
    }
}
