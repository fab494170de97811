//! A client's copy of its room's match: what is confirmed, and for a player their own well.

mod battle;
mod duel;
mod format;

use std::time::Duration;

pub use self::{battle::ClientBattle, duel::ClientDuel, format::Format};
use super::{Player, Report};
use crate::{
    Time,
    battle::Targeting,
    engine::{Input, TICK},
    protocol::{
        ClientMessage, ConfirmedFrame, Frames, Halt, MatchEnd, MatchId, MatchResult, PlayerId,
        ProtocolError, RoomRequest, RoundId, Snapshot,
    },
};

/// What a match is doing, as a screen shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Countdown { left: Duration },
    Playing,
    Paused,
    RoundOver,
    Over,
}

/// This copy no longer follows the server's, and needs a snapshot.
pub struct Desync;

#[derive(Clone, Debug)]
pub struct Game {
    id: MatchId,
    players: Vec<PlayerId>,
    round: RoundId,
    format: Format,
    seat: Option<usize>,
    player: Option<Player>,
    /// The latest halt, and about when the server sent it.
    halt: Option<(Halt, Time)>,
    /// With whether the server has stored it.
    result: Option<(MatchResult, bool)>,
    desyncs: u32,
    waited_earlier: Duration,
}

impl Game {
    /// The match after a snapshot that took about `delay` to come. What the player did on `before`
    /// is kept if that is the same round.
    pub fn restore(
        now: Time,
        delay: Duration,
        snapshot: &Snapshot,
        before: Option<Self>,
    ) -> Result<Self, ProtocolError> {
        let seat = snapshot.seat.as_ref().map(|&(seat, _)| usize::from(seat));
        let mut game = Self {
            id: snapshot.id,
            players: snapshot.players.clone(),
            round: snapshot.round,
            format: Format::restore(&snapshot.state, snapshot.players.len(), seat)?,
            seat,
            player: None,
            halt: None,
            result: None,
            desyncs: 0,
            waited_earlier: Duration::ZERO,
        };
        let played = before.and_then(|before| game.take_over(before));
        if let Some((seat, (_, held))) = seat.zip(snapshot.seat.as_ref())
            && game.format.has_own_well(seat)
        {
            let is_over = game.format.is_round_over();
            let held: Vec<_> =
                if is_over { Vec::new() } else { held.iter().map(Input::from).collect() };
            let player =
                game.player.insert(Player::restore(now, seat, &game.format, &held, played)?);
            if is_over { player.stop(now) } else { player.resume(now) }
        } else if let Some(played) = played {
            game.waited_earlier += played.waited();
        }
        if let Some(halt) = &snapshot.halt {
            game.halt(now, delay, halt);
        }
        Ok(game)
    }

    /// Keeps what outlasts a snapshot, and gives the player if they are in the same round.
    fn take_over(&mut self, before: Self) -> Option<Player> {
        let is_same_round = (before.id, before.round) == (self.id, self.round);
        if let (Format::Battle(battle), Some(earlier)) = (&mut self.format, before.battle()) {
            battle.keep_targeting(earlier, is_same_round);
        }
        if before.id == self.id {
            self.desyncs = before.desyncs;
            self.waited_earlier =
                if is_same_round { before.waited_earlier } else { before.waited() };
        }
        if is_same_round { before.player } else { None }
    }

    /// Plays a duel's frames.
    pub fn frames(&mut self, now: Time, delay: Duration, frames: &Frames) -> Result<(), Desync> {
        match &mut self.format {
            Format::Duel(duel) if frames.round == self.round => {
                let agrees = duel.play(now, frames, self.player.as_mut());
                self.follow(now, agrees, Duration::from(frames.clock) + delay)
            }
            _ => Ok(()),
        }
    }

    /// Plays a battle's frame.
    pub fn battle_frame(
        &mut self,
        now: Time,
        delay: Duration,
        frame: &ConfirmedFrame,
    ) -> Result<(), Desync> {
        match &mut self.format {
            Format::Battle(battle) if frame.round == self.round => {
                let agrees = battle.play(frame, self.player.as_mut());
                let lost = self.seat.map_or(0, |seat| battle.series().battle().lost_ticks(seat));
                let clock = (Duration::from(frame.clock) + delay).saturating_sub(TICK * lost);
                self.follow(now, agrees, clock)
            }
            _ => Ok(()),
        }
    }

    /// Keeps the player level with the server's `clock`, if the copy still `agrees` with the server's.
    fn follow(&mut self, now: Time, agrees: bool, clock: Duration) -> Result<(), Desync> {
        let format = &self.format;
        match &mut self.player {
            Some(player) if !agrees => player.stop(now),
            Some(player) if !format.is_round_over() && format.has_own_well(player.seat()) => {
                player.steer(now, format, clock);
            }
            _ => self.stop_player(now),
        }
        self.desyncs += u32::from(!agrees);
        if agrees { Ok(()) } else { Err(Desync) }
    }

    fn stop_player(&mut self, now: Time) {
        if let Some(player) = &mut self.player {
            player.stop(now);
            if !self.format.has_own_well(player.seat()) {
                self.waited_earlier += player.waited();
                self.player = None;
            }
        }
    }

    /// A duel goes on to its next round. A battle's begins with a snapshot.
    pub fn next_round(&mut self, now: Time, round: RoundId, seed: u64) {
        let waited = self.waited();
        let Format::Duel(duel) = &mut self.format else { return };
        duel.next_round(seed);
        (self.round, self.waited_earlier) = (round, waited);
        if let Some(player) = &mut self.player {
            *player = Player::new(now, player.seat(), &self.format);
            player.stop(now);
        }
    }

    pub fn halt(&mut self, now: Time, delay: Duration, halt: &Halt) {
        if halt.round != self.round || self.format.is_round_over() {
            return;
        }
        let sent_at = now.saturating_sub(delay);
        self.halt = Some((halt.clone(), sent_at));
        match (&mut self.player, halt.countdown) {
            (Some(player), None) => player.pause(now, &self.format),
            (Some(player), Some(length)) => {
                player.count_down(now, now.max(sent_at + length.into()))
            }
            (None, _) => {}
        }
    }

    pub fn finish(&mut self, now: Time, end: MatchEnd) -> Result<Report, ProtocolError> {
        let own = self.format.finish(end.verdict)?;
        self.result = Some((own.result.clone(), end.recorded));
        self.stop_player(now);
        let desyncs = self.desyncs + u32::from(own.checksum != end.checksum);
        Ok(Report { desyncs, waited: self.waited(), ..own })
    }

    /// Ends the player's ticks that are due.
    pub fn end_due_ticks(&mut self, now: Time) {
        if let Some(player) = &mut self.player {
            player.poll(now, &self.format);
        }
    }

    /// Brings [`ClientDuel::shown`] up to `now`. Only something that draws needs this.
    pub fn animate(&mut self, now: Time) {
        if let Format::Duel(duel) = &mut self.format {
            duel.animate(now);
        }
    }

    /// Whom the player attacks in a battle.
    pub fn set_targeting(&mut self, targeting: Targeting) {
        if let Format::Battle(battle) = &mut self.format {
            battle.set_targeting(targeting);
        }
    }

    /// What of the player's should go to the server now.
    pub fn take_messages(&mut self) -> impl Iterator<Item = ClientMessage> + use<> {
        let target = match (&mut self.format, &self.player) {
            (Format::Battle(battle), Some(_)) => battle.take_unsent_targeting(),
            _ => None,
        };
        let inputs = self.player.as_mut().and_then(|player| player.take_inputs(self.round));
        target.map(ClientMessage::Target).into_iter().chain(inputs.map(ClientMessage::Inputs))
    }

    /// What gives up the duel, or the battle's round.
    pub fn resignation(&self) -> RoomRequest {
        RoomRequest::Resign(self.id, self.battle().map(|_| self.round))
    }

    pub fn phase(&self, now: Time) -> Phase {
        match &self.halt {
            _ if self.is_over() => Phase::Over,
            _ if self.format.is_round_over() => Phase::RoundOver,
            Some((Halt { countdown: None, .. }, _)) => Phase::Paused,
            &Some((Halt { countdown: Some(length), .. }, at)) if now < at + length.into() => {
                Phase::Countdown { left: at + length.into() - now }
            }
            _ => Phase::Playing,
        }
    }

    /// How much longer a pause waits for this seat, if it does.
    pub fn time_to_return(&self, now: Time, seat: usize) -> Option<Duration> {
        let (halt, sent_at) = self.halt.as_ref()?;
        let &(_, left) = halt.awaited.iter().find(|&&(it, _)| usize::from(it) == seat)?;
        Some((*sent_at + left.into()).saturating_sub(now))
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    pub fn round(&self) -> RoundId {
        self.round
    }

    pub fn format(&self) -> &Format {
        &self.format
    }

    pub fn duel(&self) -> Option<&ClientDuel> {
        if let Format::Duel(duel) = &self.format { Some(duel) } else { None }
    }

    pub fn battle(&self) -> Option<&ClientBattle> {
        if let Format::Battle(battle) = &self.format { Some(battle) } else { None }
    }

    pub fn result(&self) -> Option<&MatchResult> {
        self.result.as_ref().map(|(result, _)| result)
    }

    pub fn is_over(&self) -> bool {
        self.result.is_some()
    }

    /// Whether it is over, and the server has stored it.
    pub fn is_recorded(&self) -> bool {
        matches!(self.result, Some((_, true)))
    }

    /// Whether nothing more is played until people say ready.
    pub fn is_at_rest(&self) -> bool {
        self.is_over() || (self.battle().is_some() && self.format.is_round_over())
    }

    /// The client's seat in the latest round, even once it is out.
    pub fn seat(&self) -> Option<usize> {
        self.seat
    }

    pub fn has_seat(&self) -> bool {
        self.seat.is_some()
    }

    /// In a battle there is one only while the client's seat is in.
    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    pub fn player_mut(&mut self) -> Option<&mut Player> {
        self.player.as_mut()
    }

    /// Everyone who has played in it: by seat, and then those of earlier rounds.
    pub fn players(&self) -> &[PlayerId] {
        &self.players
    }

    /// Where someone is among its [players](Self::players).
    pub fn position_of(&self, player: PlayerId) -> Option<usize> {
        self.players.iter().position(|&it| it == player)
    }

    fn waited(&self) -> Duration {
        self.waited_earlier + self.player.as_ref().map_or(Duration::ZERO, Player::waited)
    }
}
