//! What duels and battles have in common: how a match begins, and how its result gets out.

use minoduel_shared::{
    Time,
    protocol::{MatchId, Notice, Rating, RoundId, ServerMessage},
};
use rand::RngExt;

use super::{ActiveMatch, FinishedMatch, MemberId, Output, Recorded, Room};

impl Room {
    /// What the next match's seeds are derived from, and its first round.
    pub(super) fn next_seeds(&mut self) -> (u64, RoundId) {
        let seed = self.settings.options.seed.unwrap_or_else(|| self.random.random());
        (seed, RoundId(self.active.as_ref().map_or(0, |last| last.round().0).wrapping_add(1)))
    }

    pub(super) fn begin_match(&mut self, active: ActiveMatch) {
        self.outputs.push(Output::Started(active.title()));
        (self.active, self.saved) = (Some(active), Default::default());
    }

    /// Something has come from a member. The server's own bots say nothing about the network, and nor
    /// does a spectator who is closer to the server than a player is.
    pub(super) fn hear(&mut self, now: Time, id: MemberId) {
        let Some(active) = &mut self.active else { return };
        let member = &self.roster[id];
        let is_further =
            |player| self.roster.distance(player) > member.distance && active.is_in_play(player);
        let is_witness = member.bot_level.is_none()
            && (active.players().any(|player| player == id) || !active.players().any(is_further));
        match active {
            ActiveMatch::Duel(duel) if is_witness => duel.referee.hear(now, duel.seat_of(id)),
            ActiveMatch::Duel(_) => {}
            ActiveMatch::Battle(battle) => battle.referee.hear(now, battle.seat_of(id), is_witness),
        }
    }

    /// Ends the match of a room that cannot go on, and gives it unless it has been handed out already.
    pub fn call_off(&mut self, now: Time) -> Option<Box<FinishedMatch>> {
        let active = self.active.as_mut()?;
        active.abort(now);
        let is_unlisted = self.password.is_some();
        let decided = match active {
            ActiveMatch::Duel(duel) => {
                duel.decide(&self.settings, is_unlisted, |id| self.roster.distance(id))
            }
            ActiveMatch::Battle(battle) => battle.decide(&self.settings, is_unlisted),
        };
        let waiting = self.outputs.drain(..).find_map(|output| match output {
            Output::Record(finished) => Some(finished),
            _ => None,
        });
        decided.or(waiting).filter(|finished| finished.ticks() > 0)
    }

    pub(super) fn run_match(&mut self, now: Time) {
        match self.active {
            Some(ActiveMatch::Duel(_)) => self.run_duel(now),
            Some(ActiveMatch::Battle(_)) => self.run_battle(now),
            None => {}
        }
    }

    pub(super) fn store(&mut self, mut finished: Box<FinishedMatch>) {
        finished.booking = self.booking.clone();
        match finished.ticks() {
            0 => self.announce_result(Recorded::No),
            _ => self.outputs.push(Output::Record(finished)),
        }
    }

    pub(super) fn count_win(&mut self, winner: MemberId) {
        if self.roster.contains(winner) {
            self.roster[winner].wins += 1;
        }
    }

    pub(super) fn note_recorded(&mut self, id: MatchId, recorded: Recorded) {
        let active = self.active.as_mut().filter(|active| active.id() == id);
        match (active.as_ref().is_some_and(|active| !active.is_over()), recorded) {
            (true, Recorded::Soon) => self.notify_all(Notice::Storing),
            (true, recorded) => self.announce_result(recorded),
            (false, Recorded::Yes(ratings)) => {
                if let Some(active) = active {
                    active.note_recorded();
                }
                self.notify_all(Notice::Recorded);
                self.announce_ratings(id, ratings);
            }
            (false, _) => {}
        }
    }

    fn announce_ratings(&mut self, id: MatchId, ratings: Option<Box<[[Rating; 2]; 2]>>) {
        if let Some(ratings) = ratings {
            self.broadcast(&ServerMessage::Rated { id, ratings: *ratings });
        }
    }

    fn announce_result(&mut self, recorded: Recorded) {
        let is_recorded = matches!(recorded, Recorded::Yes(_));
        let concluded = match &mut self.active {
            Some(ActiveMatch::Duel(duel)) => duel
                .conclude(is_recorded)
                .map(|result| (result, duel.summary(), duel.not_rated.take())),
            Some(ActiveMatch::Battle(battle)) => {
                battle.conclude(is_recorded).map(|result| (result, battle.summary(), None))
            }
            None => None,
        };
        let Some((result, summary, not_rated)) = concluded else { return };
        self.shared_snapshot = None;
        self.broadcast(&ServerMessage::Result(result));
        match recorded {
            Recorded::Yes(ratings) => self.announce_ratings(result.id, ratings),
            Recorded::NotYet(why) => self.notify_all(Notice::NotRecorded(why)),
            Recorded::Soon | Recorded::No => {}
        }
        self.announce_not_rated(not_rated);
        // Last, since a server that is stopping takes it as leave to close every connection.
        self.outputs.push(Output::Ended { summary, reason: result.verdict.reason });
        self.changed();
    }
}
