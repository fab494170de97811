//! A battle as one client has it: the confirmed copy, and for a player their own well.

use std::time::Duration;

use super::BattleReport;
use crate::{
    Time,
    battle::{BattleOutcome, BattleSeries, BattleVerdict, Targeting},
    engine::{Input, TICK},
    lockstep::{client_match::Desync, player::Player},
    protocol::{
        BattleSnapshot, ClientMessage, ConfirmedFrame, Halt, MatchId, MatchResult, PlayerId,
        ProtocolError, RoundId,
    },
};

/// What a battle is doing, as a screen shows it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BattlePhase {
    Countdown { left: Duration },
    Playing,
    Paused,
    RoundOver(BattleOutcome),
    Over(BattleVerdict),
}

#[derive(Clone, Copy, Debug)]
enum Clock {
    RunsFrom(Time),
    Paused,
}

#[derive(Clone, Debug)]
pub struct ClientBattle {
    id: MatchId,
    players: Vec<PlayerId>,
    round: RoundId,
    series: BattleSeries,
    clock: Clock,
    /// With whether the server has stored it.
    verdict: Option<(BattleVerdict, bool)>,
    seat: Option<usize>,
    /// While that seat is in.
    pub(in crate::lockstep) player: Option<Player>,
    /// As the player wants it, which the referee may not have confirmed.
    targeting: Targeting,
    is_targeting_sent: bool,
    desyncs: u32,
    waited_earlier: Duration,
}

impl ClientBattle {
    /// The battle after a snapshot that took about `delay` to come. What the player did on `before`
    /// is kept if that is the same round, and their targeting mode in any case.
    pub fn restore(
        now: Time,
        delay: Duration,
        snapshot: &BattleSnapshot,
        before: Option<Self>,
    ) -> Result<Self, ProtocolError> {
        let series = BattleSeries::try_from(&snapshot.series)?;
        let seat = snapshot.seat.as_ref().map(|&(seat, _)| usize::from(seat));
        if seat.is_some_and(|seat| !series.battle().all_seats().contains(&seat)) {
            return Err(ProtocolError::Snapshot("seat"));
        }
        if snapshot.players.len() != series.players().len() {
            return Err(ProtocolError::Snapshot("number of players"));
        }
        let confirmed = seat.map(|seat| series.battle().targeting(seat)).unwrap_or_default();
        let mut game = Self {
            id: snapshot.id,
            players: snapshot.players.clone(),
            round: snapshot.round,
            series,
            clock: Clock::RunsFrom(Time::ZERO),
            verdict: None,
            seat,
            player: None,
            targeting: confirmed,
            is_targeting_sent: true,
            desyncs: 0,
            waited_earlier: Duration::ZERO,
        };
        let played = before.and_then(|before| game.take_over(before));
        game.is_targeting_sent = game.targeting == confirmed && played.is_none();
        if let Some((seat, (_, held))) = seat.zip(snapshot.seat.as_ref())
            && game.series.is_playing(seat)
        {
            let held: Vec<Input> = held.iter().map(Input::from).collect();
            let player = Player::restore(now, seat, game.series.battle(), &held, played)?;
            game.player.insert(player).resume(now);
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
        // Another round has other seats.
        if is_same_round || !matches!(before.targeting, Targeting::Seat(_)) {
            self.targeting = before.targeting;
        }
        if before.id == self.id {
            self.desyncs = before.desyncs;
            self.waited_earlier =
                if is_same_round { before.waited_earlier } else { before.waited() };
        }
        before.player.filter(|_| is_same_round)
    }

    pub fn frame(
        &mut self,
        now: Time,
        delay: Duration,
        sent: &ConfirmedFrame,
    ) -> Result<(), Desync> {
        if sent.round != self.round {
            return Ok(());
        }
        let mut agrees = sent.number == self.series.battle().frames();
        let played = agrees.then(|| {
            self.series.play(&sent.frame, |seat, battle, _| {
                if let Some(player) = self.player.as_mut().filter(|player| player.seat() == seat) {
                    agrees &= player.confirm(battle);
                }
            })
        });
        let battle = self.series.battle();
        agrees &=
            played.flatten().is_some() && sent.checksum.is_none_or(|it| it == battle.checksum());
        match &mut self.player {
            Some(player) if !agrees => player.stop(now),
            Some(player) if self.series.is_playing(player.seat()) => {
                let lost = TICK * battle.lost_ticks(player.seat());
                player.steer(
                    now,
                    battle,
                    (Duration::from(sent.clock) + delay).saturating_sub(lost),
                );
            }
            _ => self.retire_player(now),
        }
        self.desyncs += u32::from(!agrees);
        agrees.then_some(()).ok_or(Desync)
    }

    fn retire_player(&mut self, now: Time) {
        if let Some(mut player) = self.player.take() {
            player.stop(now);
            self.waited_earlier += player.waited();
        }
    }

    pub fn halt(&mut self, now: Time, delay: Duration, halt: &Halt) {
        if halt.round != self.round {
            return;
        }
        let until = halt.countdown.map(|length| now.saturating_sub(delay) + length.into());
        self.clock = until.map_or(Clock::Paused, Clock::RunsFrom);
        match (&mut self.player, until) {
            (Some(player), Some(until)) => player.count_down(now, now.max(until)),
            (Some(player), None) => player.pause(now, self.series.battle()),
            (None, _) => {}
        }
    }

    pub fn finish(
        &mut self,
        now: Time,
        result: MatchResult,
    ) -> Result<BattleReport, ProtocolError> {
        let verdict = self.series.read_verdict(result.verdict);
        let verdict = verdict.ok_or(ProtocolError::Snapshot("winner"))?;
        self.verdict = Some((verdict, result.recorded));
        self.retire_player(now);
        let own = BattleReport::new(&self.series, verdict);
        let desyncs = self.desyncs + u32::from(own.checksum != result.checksum);
        Ok(BattleReport { desyncs, waited: self.waited(), ..own })
    }

    pub(in crate::lockstep) fn end_due_ticks(&mut self, now: Time) {
        if let Some(player) = &mut self.player {
            player.poll(now, self.series.battle());
        }
    }

    pub fn set_targeting(&mut self, targeting: Targeting) {
        (self.targeting, self.is_targeting_sent) = (targeting, false);
    }

    pub(in crate::lockstep) fn take_target(&mut self) -> Option<ClientMessage> {
        let is_news =
            self.player.is_some() && !std::mem::replace(&mut self.is_targeting_sent, true);
        is_news.then(|| ClientMessage::Target(self.targeting))
    }

    pub fn phase(&self, now: Time) -> BattlePhase {
        match (self.verdict(), self.series.battle().outcome(), self.clock) {
            (Some(verdict), ..) => BattlePhase::Over(verdict),
            (_, Some(outcome), _) => BattlePhase::RoundOver(outcome),
            (.., Clock::Paused) => BattlePhase::Paused,
            (.., Clock::RunsFrom(at)) if now < at => BattlePhase::Countdown { left: at - now },
            (.., Clock::RunsFrom(_)) => BattlePhase::Playing,
        }
    }

    pub fn id(&self) -> MatchId {
        self.id
    }

    pub fn round(&self) -> RoundId {
        self.round
    }

    pub fn series(&self) -> &BattleSeries {
        &self.series
    }

    pub fn verdict(&self) -> Option<BattleVerdict> {
        self.verdict.map(|(verdict, _)| verdict)
    }

    /// Whether the round is over, or the whole match.
    pub fn is_at_rest(&self) -> bool {
        self.verdict.is_some() || self.series.battle().outcome().is_some()
    }

    pub fn is_recorded(&self) -> bool {
        self.verdict.is_some_and(|(_, is_recorded)| is_recorded)
    }

    /// The client's seat in this round, even once it is out.
    pub fn seat(&self) -> Option<usize> {
        self.seat
    }

    pub fn player(&self) -> Option<&Player> {
        self.player.as_ref()
    }

    /// In the order of the series' players.
    pub fn players(&self) -> &[PlayerId] {
        &self.players
    }

    pub fn targeting(&self) -> Targeting {
        self.targeting
    }

    fn waited(&self) -> Duration {
        self.waited_earlier + self.player.as_ref().map_or(Duration::ZERO, Player::waited)
    }
}
