//! How many of a duel's frames go out together. Nearly all of a server's work is sending, and that costs the
//! same for a few ticks as for a dozen.
//!
//! No timer is needed: while anyone waits for frames, the inputs that they send bring them out.

use std::time::Duration;

use minoduel_shared::{
    Time,
    engine::TICK,
    lockstep::{BATCH_TICKS, Referee, smooth_round_trip},
    protocol::{Frames, ServerMessage},
};

use super::{Audience, Room};

/// A released client shows batches of up to this size smoothly.
const SPECTATOR_TICKS: u32 = 2 * BATCH_TICKS;
const CROWD: u32 = 100;
const CROWD_TICKS: u32 = 4 * BATCH_TICKS;
/// The most that a busy server sends a player at a time.
const MAX_PLAYER_TICKS: u32 = 3 * BATCH_TICKS;
/// Of the time that the links leave spare, holding frames back takes one part in this many. The
/// rest stays for hiccups.
const SPARE_TIME_SHARE: u32 = 3;

/// Frames that have not been sent yet, and since when.
#[derive(Debug, Default)]
pub(super) struct FrameBatch(Option<(Frames, Time)>);

impl FrameBatch {
    fn add(&mut self, now: Time, later: Frames) {
        match &mut self.0 {
            Some((frames, _)) => frames.frames.extend(later.frames),
            None => self.0 = Some((later, now)),
        }
    }

    fn has_reached(&self, now: Time, ticks: u32) -> bool {
        self.0.as_ref().is_some_and(|(frames, since)| {
            frames.frames.len() >= ticks as usize || now >= *since + TICK * ticks
        })
    }
}

impl Room {
    pub(super) fn add_frames(&mut self, now: Time, frames: Frames) {
        if self.roster.connected() > self.seat_conns().count() {
            self.spectator_frames.add(now, frames.clone());
        }
        self.seat_frames.add(now, frames);
    }

    pub(super) fn send_due_frames(&mut self, now: Time) {
        let Some(referee) = self.referee().filter(|referee| referee.is_running()) else {
            return self.send_all_frames();
        };
        if self.seat_frames.0.is_some()
            && self.seat_frames.has_reached(now, self.player_ticks(referee))
        {
            self.send_frames(Audience::Seats);
        }
        let is_crowd = self.roster.connected() >= CROWD as usize;
        if self
            .spectator_frames
            .has_reached(now, if is_crowd { CROWD_TICKS } else { SPECTATOR_TICKS })
        {
            self.send_frames(Audience::Spectators);
        }
    }

    /// Whatever else is said must come after the frames before it.
    pub(super) fn send_all_frames(&mut self) {
        self.send_frames(Audience::Seats);
        self.send_frames(Audience::Spectators);
    }

    fn send_frames(&mut self, audience: Audience) {
        let batch = if audience == Audience::Seats {
            &mut self.seat_frames
        } else {
            &mut self.spectator_frames
        };
        if let Some((frames, _)) = batch.0.take()
            && let Some(referee) = self.referee()
        {
            let frames = Frames { clock: referee.clock().into(), ..frames };
            self.post(audience, &ServerMessage::Frames(frames));
        }
    }

    /// How many ticks may gather before the players get them.
    fn player_ticks(&self, referee: &Referee) -> u32 {
        if self.context.matches_running.get() <= i64::from(self.context.busy_matches) {
            return 0;
        }
        let rules = &referee.series().settings().rules;
        let told = self.seat_frames.0.as_ref().map_or(0, |(frames, _)| frames.first_tick);
        if referee.ticks_sent().saturating_sub(told) >= rules.travel() / 2 {
            return 0;
        }
        let round_trip = |id| self.roster[id].round_trip.map_or(Duration::MAX, Into::into);
        let slowest = self.seating.seated().map(round_trip).max().unwrap_or(Duration::MAX);
        let delay = smooth_round_trip(rules).saturating_sub(slowest) / SPARE_TIME_SHARE;
        match (delay.as_micros() / (TICK * BATCH_TICKS).as_micros()) as u32 {
            0 => 0,
            batches => MAX_PLAYER_TICKS.min((1 + batches) * BATCH_TICKS),
        }
    }
}
