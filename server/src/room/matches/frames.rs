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

use super::referee::{Messages, Surroundings};
use crate::room::interface::Audience;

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
struct FrameBatch(Option<(Frames, Time)>);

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

    fn take(&mut self, referee: &Referee) -> Option<ServerMessage> {
        let (frames, _) = self.0.take()?;
        Some(ServerMessage::Frames(Frames { clock: referee.clock().into(), ..frames }))
    }
}

#[derive(Debug, Default)]
pub(super) struct HeldFrames {
    seats: FrameBatch,
    spectators: FrameBatch,
}

impl HeldFrames {
    pub fn add(&mut self, now: Time, around: &Surroundings, frames: Frames) {
        let Surroundings { roster, seating, .. } = around;
        if roster.connected() > seating.seated().filter_map(|id| roster[id].conn).count() {
            self.spectators.add(now, frames.clone());
        }
        self.seats.add(now, frames);
    }

    pub fn take_all(&mut self, referee: &Referee, messages: &mut Messages) {
        messages.extend(self.seats.take(referee).map(|it| (Audience::Seats, it)));
        messages.extend(self.spectators.take(referee).map(|it| (Audience::Spectators, it)));
    }

    pub fn take_due(
        &mut self,
        now: Time,
        referee: &Referee,
        around: &Surroundings,
        messages: &mut Messages,
    ) {
        if !referee.is_running() {
            return self.take_all(referee, messages);
        }
        if let Some((frames, _)) = &self.seats.0
            && self.seats.has_reached(now, player_ticks(referee, around, frames.first_tick))
        {
            messages.extend(self.seats.take(referee).map(|it| (Audience::Seats, it)));
        }
        let is_crowd = around.roster.connected() >= CROWD as usize;
        if self.spectators.has_reached(now, if is_crowd { CROWD_TICKS } else { SPECTATOR_TICKS }) {
            messages.extend(self.spectators.take(referee).map(|it| (Audience::Spectators, it)));
        }
    }
}

/// How many ticks may gather before the players get them, once they have been `told` so many.
fn player_ticks(referee: &Referee, around: &Surroundings, told: u32) -> u32 {
    let Surroundings { roster, seating, context } = around;
    if context.matches_running.get() <= i64::from(context.busy_matches) {
        return 0;
    }
    let rules = &referee.series().settings().rules;
    if referee.ticks_sent().saturating_sub(told) >= rules.travel() / 2 {
        return 0;
    }
    let round_trip = |id| roster[id].round_trip.map_or(Duration::MAX, Into::into);
    let slowest = seating.seated().map(round_trip).max().unwrap_or(Duration::MAX);
    let delay = smooth_round_trip(rules).saturating_sub(slowest) / SPARE_TIME_SHARE;
    match (delay.as_micros() / (TICK * BATCH_TICKS).as_micros()) as u32 {
        0 => 0,
        batches => MAX_PLAYER_TICKS.min((1 + batches) * BATCH_TICKS),
    }
}
