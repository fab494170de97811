//! A room's matches, from both being ready to the result.

use minoduel_shared::{
    Time,
    lockstep::Referee,
    protocol::{MatchId, RoundId, ServerMessage, Unrated},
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

    fn unrated(&self, players: [MemberId; 2]) -> Option<Unrated> {
        let (RoomSettings { rules, options, .. }, members) =
            (&self.settings, players.map(|id| &self.roster[id]));
        let has_bot = members.iter().any(|member| member.bot);
        Unrated::find(rules, options, members.map(|member| member.handicap), has_bot)
    }

    fn rated(&self, players: [MemberId; 2]) -> Option<[PlayerId; 2]> {
        let [one, two] = players.map(|id| self.roster[id].player);
        (self.unrated(players).is_none() && one != two).then_some([one?, two?])
    }

    /// Tells a pair once if their match is unrated for the reason that the room's state leaves out.
    pub(super) fn warn_of_a_guest(&mut self) {
        let pair = self.seating.pair().filter(|&pair| self.unrated(pair).is_none());
        if std::mem::replace(&mut self.warned, pair) == pair {
            return;
        }
        let Some(pair) = pair.filter(|&pair| self.rated(pair).is_none()) else { return };
        let guest = pair.iter().map(|&id| &self.roster[id]).find(|member| member.player.is_none());
        let why = guest.map_or("one name has both seats".to_owned(), |guest| {
            format!("{} is a guest", guest.name)
        });
        let warning = ServerMessage::Notice(notice("unrated", &format!("unrated: {why}")));
        pair.into_iter().for_each(|id| self.send_to(id, warning.clone()));
    }

    pub(super) fn run_match(&mut self, now: Time) {
        let Some(active) = &mut self.active else { return };
        active.referee.advance(now);
        for message in active.referee.take_messages() {
            if matches!(message, ServerMessage::Halt(_)) {
                self.listing_changed();
            }
            self.broadcast(message);
        }
        let Some(active) = &mut self.active else { return };
        let Some(finished) = active.decide(&self.settings) else { return };
        let (players, beaten) =
            (active.players, Seat::BOTH.map(|seat| active.referee.is_beaten(seat)));
        if let Some(winner) = finished.verdict.winner {
            self.roster[players[winner]].wins += 1;
        }
        let is_anyone_waiting = self.is_anyone_waiting();
        Seat::BOTH
            .into_iter()
            .filter(|&seat| beaten[seat] && is_anyone_waiting)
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
