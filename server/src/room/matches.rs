//! A room's matches, from both being ready to the result.

use minoduel_shared::{
    Time,
    lockstep::Referee,
    protocol::{MatchId, Rating, RoundId, ServerMessage, Unrated},
    versus::{MatchSettings, Seat},
};

use rand::RngExt;

use super::{
    ActiveMatch, FinishedMatch, MemberId, Output, Recorded, Room, RoomContext, RoomSettings,
    rating::NotRated,
};
use crate::store::PlayerId;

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
        let RoomContext { lag_allowance, timing, rated_players, .. } = &*self.context;
        let referee = Referee::new(now, settings, seed, round, *lag_allowance, timing);
        let stake = self.rated(players).map(|ids| rated_players.stake(ids)).transpose();
        let busy =
            stake.as_ref().err().map(|&seat| NotRated::PlayingElsewhere(names[seat].clone()));
        let active = ActiveMatch::new(MatchId(self.random.random()), referee, seed, players, names);
        self.active = Some(Box::new(ActiveMatch { stake: stake.unwrap_or_default(), ..active }));
        self.saved = Default::default();
        self.seating.begin_match();
        self.publish(now);
        self.announce_match(now);
        self.announce_not_rated(busy);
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
        pair.into_iter().for_each(|id| self.notify(id, "unrated", &format!("unrated: {why}")));
    }

    fn announce_not_rated(&mut self, why: Option<NotRated>) {
        if let Some(why) = why {
            self.notify_all("not_rated", &format!("unrated: {why}"));
        }
    }

    /// Something has come from a member. The server's own bots say nothing about the network, and nor
    /// does a spectator who is closer to the server than a player is.
    pub(super) fn hear(&mut self, now: Time, id: MemberId) {
        let Some(active) = &mut self.active else { return };
        let (member, seat) = (&self.roster[id], active.seat_of(id));
        let is_further = |&player: &MemberId| self.roster.distance(player) > member.distance;
        if member.bot_level.is_none() && (seat.is_some() || !active.players.iter().any(is_further))
        {
            active.referee.hear(now, seat);
        }
    }

    /// Ends the match of a room that cannot go on, and gives it unless it has been handed out already.
    pub fn call_off(&mut self, now: Time) -> Option<Box<FinishedMatch>> {
        let active = self.active.as_mut()?;
        active.referee.abort(now);
        let decided = active.decide(&self.settings, |id| self.roster.distance(id));
        let waiting = self.outputs.drain(..).find_map(|output| match output {
            Output::Record(finished) => Some(finished),
            _ => None,
        });
        decided.or(waiting).filter(|finished| finished.series.ticks() > 0)
    }

    pub(super) fn run_match(&mut self, now: Time) {
        let Some(active) = &mut self.active else { return };
        active.referee.advance(now);
        let messages = active.referee.take_messages();
        active.shared_snapshot.take_if(|_| !messages.is_empty());
        for message in messages {
            match message {
                ServerMessage::Frames(frames) => self.add_frames(now, frames),
                other => {
                    self.listing_changed();
                    self.broadcast(&other);
                }
            }
        }
        self.send_due_frames(now);
        let Some(active) = &mut self.active else { return };
        let distance = |id| self.roster.distance(id);
        let Some(finished) = active.decide(&self.settings, distance) else { return };
        let (players, beaten) =
            (active.players, Seat::BOTH.map(|seat| active.referee.is_beaten(seat)));
        self.count_win(finished.verdict.winner.map(|seat| players[seat]));
        let is_anyone_waiting = self.is_anyone_waiting();
        Seat::BOTH
            .into_iter()
            .filter(|&seat| beaten[seat] && is_anyone_waiting)
            .for_each(|seat| self.seating.send_to_the_back(seat));
        match finished.series.ticks() {
            0 => self.announce_result(Recorded::No),
            _ => self.outputs.push(Output::Record(finished)),
        }
    }

    pub(super) fn count_win(&mut self, winner: Option<MemberId>) {
        if let Some(winner) = winner.filter(|&id| self.roster.contains(id)) {
            self.roster[winner].wins += 1;
        }
    }

    pub(super) fn note_recorded(&mut self, id: MatchId, recorded: Recorded) {
        let active = self.active.as_mut().filter(|active| active.id == id);
        match (active.map(|active| &mut active.result), recorded) {
            (Some(None), Recorded::Soon) => self
                .notify_all("storing", "the match is over, and the server is storing the result"),
            (Some(None), recorded) => self.announce_result(recorded),
            (announced, Recorded::Yes(ratings)) => {
                if let Some(Some(result)) = announced {
                    result.recorded = true;
                }
                self.notify_all("recorded", "the result that was waiting is now recorded");
                self.announce_ratings(id, ratings);
            }
            _ => {}
        }
    }

    fn announce_ratings(&mut self, id: MatchId, ratings: Option<Box<[[Rating; 2]; 2]>>) {
        if let Some(ratings) = ratings {
            self.broadcast(&ServerMessage::Rated { id, ratings: *ratings });
        }
    }

    fn announce_result(&mut self, recorded: Recorded) {
        let Some(active) = &mut self.active else { return };
        let Some(result) = active.conclude(matches!(recorded, Recorded::Yes(_))) else { return };
        let (names, not_rated) = (active.names.clone(), active.not_rated.take());
        self.broadcast(&ServerMessage::Result(result));
        match recorded {
            Recorded::Yes(ratings) => self.announce_ratings(result.id, ratings),
            Recorded::NotYet(why) => self.notify_all(
                "not_recorded",
                &format!("not recorded yet ({why}); the server keeps trying"),
            ),
            Recorded::Soon | Recorded::No => {}
        }
        self.announce_not_rated(not_rated);
        // Last, since a server that is stopping takes it as leave to close every connection.
        self.outputs.push(Output::Ended(names, result));
        self.changed();
    }
}
