//! A duel as one client has it: the confirmed copy, and for a player their own well.

use std::time::Duration;

use super::{ConfirmedMatch, Player};
use crate::{
    Time,
    engine::{Input, Totals},
    protocol::{Frames, Halt, MatchResult, Name, ProtocolError, RoundId, Snapshot},
    versus::{Seat, Series, Verdict},
};

/// How a match went, by one's own copy of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MatchReport {
    pub names: [Name; 2],
    pub verdict: Verdict,
    pub score: [u32; 2],
    pub ticks: u32,
    pub checksum: u64,
    pub totals: [Totals; 2],
    pub desyncs: u32,
    pub waited: Duration,
}

impl MatchReport {
    pub fn new(names: [Name; 2], series: &Series, verdict: Verdict) -> Self {
        Self {
            names,
            verdict,
            score: series.score(),
            ticks: series.ticks(),
            checksum: series.duel().checksum(),
            totals: Seat::BOTH.map(|seat| series.totals(seat)),
            desyncs: 0,
            waited: Duration::ZERO,
        }
    }
}

/// This copy no longer follows the server's, and needs a snapshot.
pub struct Desync;

#[derive(Clone, Debug)]
pub struct ClientMatch {
    pub confirmed: ConfirmedMatch,
    pub player: Option<Player>,
    desyncs: u32,
    waited_earlier: Duration,
}

impl ClientMatch {
    /// The game after a snapshot that took about `delay` to come. What the player did on
    /// `before`, if that is the same match, is kept.
    pub fn restore(
        now: Time,
        delay: Duration,
        snapshot: &Snapshot,
        before: Option<Self>,
    ) -> Result<Self, ProtocolError> {
        let confirmed = ConfirmedMatch::new(snapshot)?;
        let mut game = Self { confirmed, player: None, desyncs: 0, waited_earlier: Duration::ZERO };
        let mut played = None;
        if let Some(before) = before.filter(|before| before.confirmed.id() == snapshot.id) {
            game.desyncs = before.desyncs;
            if before.confirmed.round() == snapshot.round {
                (game.waited_earlier, played) = (before.waited_earlier, before.player);
            } else {
                game.waited_earlier = before.waited();
            }
        }
        let duel = game.confirmed.series().duel();
        if let Some((seat, held)) = &snapshot.seat {
            let held = held.iter().filter(|_| duel.outcome().is_none());
            let held: Vec<Input> = held.map(Input::from).collect();
            let player = Player::restore(now, *seat as usize, duel, &held, played)?;
            let player = game.player.insert(player);
            if duel.outcome().is_some() { player.stop(now) } else { player.resume(now) }
        }
        if let Some(halt) = &snapshot.halt {
            game.halt(now, delay, halt);
        }
        Ok(game)
    }

    pub fn frames(&mut self, now: Time, delay: Duration, frames: &Frames) -> Result<(), Desync> {
        if frames.round != self.confirmed.round() {
            return Ok(());
        }
        self.confirmed.begin_batch(frames.frames.len());
        let follows = frames.first_tick == self.confirmed.series().duel().tick();
        let agrees = follows
            && frames.frames.iter().all(|frame| {
                let agrees = self.confirmed.step(now, frame);
                let duel = self.confirmed.series().duel();
                self.player.as_mut().is_none_or(|player| player.confirm(duel)) && agrees
            });
        let duel = self.confirmed.series().duel();
        match &mut self.player {
            Some(player) if !agrees || duel.outcome().is_some() => player.stop(now),
            Some(player) => player.steer(now, duel, Duration::from(frames.clock) + delay),
            None => {}
        }
        self.desyncs += u32::from(!agrees);
        agrees.then_some(()).ok_or(Desync)
    }

    pub fn next_round(&mut self, now: Time, round: RoundId, seed: u64) {
        self.waited_earlier = self.waited();
        self.confirmed.next_round(round, seed);
        if let Some(player) = &mut self.player {
            *player = Player::new(now, player.seat(), self.confirmed.series().duel());
            player.stop(now);
        }
    }

    pub fn halt(&mut self, now: Time, delay: Duration, halt: &Halt) {
        let over = self.confirmed.series().duel().outcome().is_some();
        if halt.round != self.confirmed.round() || over {
            return;
        }
        let sent_at = now.saturating_sub(delay);
        self.confirmed.halt(halt.clone(), sent_at);
        match (&mut self.player, halt.countdown) {
            (Some(player), None) => player.pause(now, self.confirmed.series().duel()),
            (Some(player), Some(length)) => {
                player.count_down(now, now.max(sent_at + length.into()));
            }
            (None, _) => {}
        }
    }

    pub fn finish(&mut self, now: Time, result: MatchResult) -> MatchReport {
        self.confirmed.finish(result);
        if let Some(player) = &mut self.player {
            player.stop(now);
        }
        let own = MatchReport::new(
            self.confirmed.names().clone(),
            self.confirmed.series(),
            result.verdict.into(),
        );
        let differs = own.checksum != result.checksum;
        MatchReport { desyncs: self.desyncs + u32::from(differs), waited: self.waited(), ..own }
    }

    pub fn seat(&self) -> Option<Seat> {
        self.player.as_ref().map(|player| Seat::BOTH[player.seat()])
    }

    pub fn is_over(&self) -> bool {
        self.confirmed.result().is_some()
    }

    fn waited(&self) -> Duration {
        self.waited_earlier + self.player.as_ref().map_or(Duration::ZERO, Player::waited)
    }
}
