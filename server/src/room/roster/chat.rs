//! How often a room's members may speak.

use std::time::Duration;

use minoduel_shared::{Time, protocol::Refusal};

use crate::limits::RateLimiter;

const ROOM_BURST: u32 = 20;
/// Someone who has just come may be the same person with a fresh limit. For this long they share
/// only half of the room's burst, so that they cannot silence those who were there.
const NEWCOMER_TIME: Duration = Duration::from_secs(10);

/// A line goes to everyone, so a crowd that talks must not crowd out the frames.
#[derive(Debug)]
pub(super) struct RoomChat(RateLimiter);

#[derive(Debug)]
pub(super) struct MemberChat {
    limiter: RateLimiter,
    arrived_at: Time,
}

impl MemberChat {
    pub fn new(arrived_at: Time) -> Self {
        Self { limiter: RateLimiter::new(1, 5), arrived_at }
    }
}

impl Default for RoomChat {
    fn default() -> Self {
        Self(RateLimiter::new(5, ROOM_BURST))
    }
}

impl RoomChat {
    pub fn spend(&mut self, now: Time, member: &mut MemberChat) -> Result<(), Refusal> {
        if !member.limiter.spend(now) {
            return Err(Refusal::ChatTooFast);
        }
        let kept_back = if now < member.arrived_at + NEWCOMER_TIME { ROOM_BURST / 2 } else { 0 };
        if self.0.has(now, kept_back + 1) && self.0.spend(now) {
            Ok(())
        } else {
            Err(Refusal::RoomChatTooFast)
        }
    }
}
