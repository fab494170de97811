//! Gathers a duel's frames for its spectators. Nearly all of a server's work is sending, and that
//! costs the same for a few ticks as for a dozen. Players get each frame at once.
//!
//! No timer is needed: the players' next inputs bring the frames out.

use minoduel_shared::{
    Time,
    engine::TICK,
    lockstep::{BATCH_TICKS, Referee},
    protocol::{Frames, ServerMessage},
};

use super::referee::Surroundings;
use crate::room::interface::Audience;

/// A released client shows batches of up to this size smoothly.
const SPECTATOR_TICKS: u32 = 2 * BATCH_TICKS;
const CROWD: usize = 100;
const CROWD_TICKS: u32 = 4 * BATCH_TICKS;

/// Frames that have not been sent yet, and since when.
#[derive(Debug, Default)]
pub(super) struct SpectatorFrames(Option<(Frames, Time)>);

impl SpectatorFrames {
    pub fn add(&mut self, now: Time, around: &Surroundings, later: &Frames) {
        let Surroundings { roster, seating } = around;
        if roster.connected() > seating.seated().filter_map(|id| roster[id].conn).count() {
            match &mut self.0 {
                Some((frames, _)) => frames.frames.extend_from_slice(&later.frames),
                None => self.0 = Some((later.clone(), now)),
            }
        }
    }

    pub fn take(&mut self, referee: &Referee) -> Option<(Audience, ServerMessage)> {
        let (frames, _) = self.0.take()?;
        let frames = Frames { clock: referee.clock().into(), ..frames };
        Some((Audience::Spectators, ServerMessage::Frames(frames)))
    }

    pub fn take_if_due(
        &mut self,
        now: Time,
        referee: &Referee,
        around: &Surroundings,
    ) -> Option<(Audience, ServerMessage)> {
        let (frames, since) = self.0.as_ref()?;
        let ticks = if around.roster.connected() >= CROWD { CROWD_TICKS } else { SPECTATOR_TICKS };
        let is_due = !referee.is_running()
            || frames.frames.len() >= ticks as usize
            || now >= *since + TICK * ticks;
        if is_due { self.take(referee) } else { None }
    }
}
