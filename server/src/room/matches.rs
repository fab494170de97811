//! A room's matches, from both being ready to the result.

use minoduel_shared::{
    Time,
    engine::Handicap,
    lockstep::Referee,
    protocol::{MatchId, RoundId, ServerMessage},
    versus::{MatchSettings, Seat},
};

use rand::RngExt;

use super::{ActiveMatch, MemberId, Output, Recorded, Room, RoomSettings};
use crate::{refusal::notice, store::PlayerId};

impl Room {
    pub(super) fn start_match(&mut self, now: Time) {
        let Some(players) = self.seating.ready_pair().filter(|_| !self.draining) else { return };
        let RoomSettings { rules, options, .. } = self.settings;
        let handicaps = players.map(|id| self.roster[id].handicap);
        let settings = MatchSettings { rules, handicaps, first_to: options.first_to };
        let seed = options.seed.unwrap_or_else(|| self.random.random());
        let round = RoundId(self.referee().map_or(0, |last| last.round().0).wrapping_add(1));
        let names = players.map(|id| self.roster[id].name.clone());
        self.outputs.push(Output::Started(names.clone()));
        self.active = Some(Box::new(ActiveMatch {
            id: MatchId(self.random.random()),
            referee: Referee::new(
                now,
                settings,
                seed,
                round,
                self.limits.lag_allowance,
                &self.limits.timing,
            ),
            players,
            names,
            rated: self.rated(players),
            is_decided: false,
            result: None,
        }));
        self.seating.begin_match();
        self.publish(now);
        self.announce_match();
    }

    /// A match is rated between two known people, by a preset, with no fixed seed or handicap.
    fn rated(&self, players: [MemberId; 2]) -> Option<[PlayerId; 2]> {
        let RoomSettings { rules, options, .. } = self.settings;
        let [one, two] = players.map(|id| {
            let member = &self.roster[id];
            member.player.filter(|_| !member.bot && member.handicap == Handicap::default())
        });
        let is_plain = rules == rules.nearest_preset().into() && options.seed.is_none();
        (is_plain && one != two).then_some([one?, two?])
    }

    pub(super) fn run_match(&mut self, now: Time) {
        let Some(active) = &mut self.active else { return };
        active.referee.advance(now);
        active.referee.take_messages().into_iter().for_each(|message| self.broadcast(message));
        let Some(active) = &mut self.active else { return };
        let Some(finished) = active.decide(&self.settings) else { return };
        let (players, beaten) =
            (active.players, Seat::BOTH.map(|seat| active.referee.is_beaten(seat)));
        if let Some(winner) = finished.verdict.winner {
            self.roster[players[winner]].wins += 1;
        }
        Seat::BOTH
            .into_iter()
            .filter(|&seat| beaten[seat])
            .for_each(|seat| self.seating.send_to_the_back(seat));
        self.audience = None;
        match finished.series.ticks() {
            0 => self.announce_result(Recorded::No(None)),
            _ => self.outputs.push(Output::Record(finished)),
        }
    }

    pub(super) fn announce_result(&mut self, recorded: Recorded) {
        let Some(active) = &mut self.active else { return };
        let Some(result) = active.conclude(matches!(recorded, Recorded::Yes(_))) else { return };
        let names = active.names.clone();
        self.broadcast(ServerMessage::Result(result));
        match recorded {
            Recorded::Yes(Some(ratings)) => {
                self.broadcast(ServerMessage::Rated { id: result.id, ratings: *ratings })
            }
            Recorded::No(Some(why)) => {
                self.broadcast(ServerMessage::Notice(notice(
                    "not_recorded",
                    &format!("not recorded: {why}"),
                )));
            }
            Recorded::Yes(None) | Recorded::No(None) => {}
        }
        // Last, since a server that is stopping takes it as leave to close every connection.
        self.outputs.push(Output::Ended(names, result));
        self.changed();
    }
}
