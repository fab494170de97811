//! A client's copy of a confirmed battle, and whom its player wants to attack.

use crate::{
    battle::{BattleSeries, BattleVerdict, Targeting},
    lockstep::{Player, Report},
    protocol::{ConfirmedFrame, ProtocolError, wire},
};

#[derive(Clone, Debug)]
pub struct ClientBattle {
    series: BattleSeries,
    verdict: Option<BattleVerdict>,
    /// As the player wants it, which the referee may not have confirmed.
    targeting: Targeting,
    is_targeting_sent: bool,
}

impl ClientBattle {
    pub(super) fn new(series: BattleSeries, seat: Option<usize>) -> Self {
        let targeting = seat.map(|seat| series.battle().targeting(seat)).unwrap_or_default();
        Self { series, verdict: None, targeting, is_targeting_sent: true }
    }

    /// A mode outlasts a round, but a seat does not, since another round has other seats.
    pub(super) fn keep_targeting(&mut self, before: &Self, is_same_round: bool) {
        let is_other_mode =
            before.targeting != self.targeting && !matches!(before.targeting, Targeting::Seat(_));
        // In the same round the referee may hold an earlier choice, which is in no snapshot.
        if is_same_round || is_other_mode {
            self.set_targeting(before.targeting);
        }
    }

    /// Returns whether all came out as on the server, and as the `player` had it.
    pub(super) fn play(&mut self, sent: &ConfirmedFrame, mut player: Option<&mut Player>) -> bool {
        if sent.number != self.series.battle().frames() {
            return false;
        }
        let mut agrees = true;
        let played = self.series.play(&sent.frame, |seat, battle, _| {
            if let Some(player) = player.as_mut().filter(|player| player.seat() == seat) {
                agrees &= player.confirm(battle);
            }
        });
        agrees
            && played.is_some()
            && sent.checksum.is_none_or(|it| it == self.series.battle().checksum())
    }

    pub(super) fn finish(&mut self, verdict: wire::Verdict) -> Result<Report, ProtocolError> {
        let verdict = self.series.read_verdict(verdict).ok_or(ProtocolError::Snapshot("winner"))?;
        self.verdict = Some(verdict);
        Ok(Report::of_battle(&self.series, verdict))
    }

    pub(super) fn set_targeting(&mut self, targeting: Targeting) {
        (self.targeting, self.is_targeting_sent) = (targeting, false);
    }

    pub(super) fn take_unsent_targeting(&mut self) -> Option<Targeting> {
        if std::mem::replace(&mut self.is_targeting_sent, true) {
            None
        } else {
            Some(self.targeting)
        }
    }

    pub fn series(&self) -> &BattleSeries {
        &self.series
    }

    pub fn verdict(&self) -> Option<BattleVerdict> {
        self.verdict
    }

    pub fn targeting(&self) -> Targeting {
        self.targeting
    }
}
