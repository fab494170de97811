//! A battle in a room.

use std::collections::HashMap;

use minoduel_shared::{
    Time,
    battle::{Entrant, Side},
    engine::Rules,
    lockstep::{BattleReferee, BeyondWindow, Report},
    protocol::{Halt, Inputs, MatchId, MatchResult, MatchState, PlayerId, RoundId, Unrated, wire},
};

use super::referee::{Messages, Progress, Referee, Surroundings};
use crate::room::{finished::ReplayWriter, interface::Audience};

#[derive(Debug)]
pub(in crate::room) struct Battle {
    pub referee: BattleReferee,
    /// Once the owner has kicked a player, nobody wins by being the last one there.
    pub has_kicked: bool,
    /// How much of its recording has been saved.
    saved_bytes: usize,
}

impl Battle {
    pub fn new(referee: BattleReferee) -> Self {
        Self { referee, has_kicked: false, saved_bytes: 0 }
    }

    /// Starts a round of this `lineup`, given the match's players `so_far`. Gives them as they are then.
    ///
    /// A series knows its players by name. So each keeps the name of their first round, and a
    /// newcomer gets none that another has had.
    pub fn next_round(
        &mut self,
        now: Time,
        so_far: &[PlayerId],
        lineup: Vec<(PlayerId, Entrant)>,
    ) -> Vec<PlayerId> {
        let series = self.referee.series();
        let mut ids: HashMap<_, _> =
            series.players().map(|at| (series.entrant(at).name.clone(), so_far[at])).collect();
        let named = |(id, entrant): (PlayerId, Entrant)| {
            let name = match so_far.iter().position(|&it| it == id) {
                Some(at) => series.entrant(at).name.clone(),
                None => entrant.name.first_variant(|name| !ids.contains_key(name)),
            };
            ids.insert(name.clone(), id);
            Entrant { name, ..entrant }
        };
        let lineup: Vec<_> = lineup.into_iter().map(named).collect();
        self.referee.next_round(now, &lineup);
        let series = self.referee.series();
        series.players().map(|at| ids[&series.entrant(at).name]).collect()
    }

    /// Puts all who are in out of the round, but for the side with the lowest stack. Returns whether
    /// there were any.
    pub fn cut_round_short(&mut self, now: Time) -> bool {
        let state = self.referee.series().battle();
        let seats: Vec<_> = state.all_seats().filter(|&seat| self.is_playing(seat)).collect();
        let lowest = seats.iter().min_by_key(|&&seat| state.wells()[seat].board().height());
        let best = lowest.map(|&seat| state.side(seat));
        let losers: Vec<_> =
            seats.into_iter().filter(|&seat| Some(state.side(seat)) != best).collect();
        losers.iter().for_each(|&seat| self.referee.depart(now, seat));
        !losers.is_empty()
    }

    fn winner(&self) -> Option<Side> {
        self.referee.verdict()?.winner
    }
}

impl Referee for Battle {
    fn rules(&self) -> &Rules {
        &self.referee.series().settings().rules
    }

    fn title(&self) -> String {
        format!("a battle of {}", self.referee.series().battle().wells().len())
    }

    fn round(&self) -> RoundId {
        self.referee.round()
    }

    fn ticks(&self) -> u32 {
        self.referee.series().ticks()
    }

    fn is_playing(&self, seat: usize) -> bool {
        self.referee.is_playing(seat)
    }

    fn is_paused(&self) -> bool {
        self.referee.is_paused()
    }

    fn is_between_rounds(&self) -> bool {
        self.referee.is_between_rounds()
    }

    fn receive(&mut self, now: Time, seat: usize, inputs: Inputs) -> Result<(), BeyondWindow> {
        self.referee.receive(now, seat, &inputs)
    }

    fn hear(&mut self, now: Time, seat: Option<usize>, is_witness: bool) {
        self.referee.hear(now, seat, is_witness);
    }

    fn forfeit(&mut self, now: Time, seat: usize) {
        self.referee.depart(now, seat);
    }

    fn abort(&mut self, _: Time) {
        self.referee.abort();
    }

    fn forgive_outage(&mut self, now: Time) {
        self.referee.forgive_outage(now);
    }

    fn deadline(&self) -> Option<Time> {
        self.referee.deadline()
    }

    fn advance(&mut self, now: Time, _: &Surroundings, messages: &mut Messages) -> bool {
        self.referee.advance(now);
        let news = self.referee.take_messages();
        let has_news = !news.is_empty();
        messages.extend(news.into_iter().map(|message| (Audience::Everyone, message)));
        has_news
    }

    fn state(&self, now: Time) -> (MatchState, Option<Halt>) {
        (MatchState::Battle(self.referee.series().into()), self.referee.halt(now))
    }

    fn unconfirmed(&self, seat: usize) -> Vec<wire::Input> {
        self.referee.held(seat).iter().map(Into::into).collect()
    }

    fn take_progress(&mut self, whole: bool) -> Option<Progress> {
        if whole {
            self.saved_bytes = 0;
        }
        self.referee.progress(&mut self.saved_bytes).map(Progress::Battle)
    }

    fn verdict(&self) -> Option<(wire::Verdict, u64)> {
        Some((self.referee.verdict()?.into(), self.referee.series().battle().checksum()))
    }

    fn result(&self) -> Option<(MatchResult, Vec<usize>)> {
        let series = self.referee.series();
        let result = Report::of_battle(series, self.referee.verdict()?).result;
        let order = result.players.iter().filter_map(|it| series.player_named(&it.name)).collect();
        Some((result, order))
    }

    fn winners(&self) -> Vec<usize> {
        let series = self.referee.series();
        series.players().filter(|&player| Some(series.side(player)) == self.winner()).collect()
    }

    fn losers(&self) -> Vec<usize> {
        let (series, Some(winner)) = (self.referee.series(), self.winner()) else {
            return Vec::new();
        };
        let places = series.places(Some(winner));
        let mut lost: Vec<_> =
            series.battle().all_seats().filter(|&seat| series.side(seat) != winner).collect();
        lost.sort_by_key(|&seat| places[seat]);
        lost
    }

    fn replay(&self, id: MatchId) -> ReplayWriter {
        let (recording, series) = (self.referee.recording().clone(), self.referee.series().clone());
        let verdict = self.referee.verdict();
        Box::new(move |ended| recording.into_file(ended, id.0, &series, verdict?))
    }

    fn release(&mut self) -> Option<Unrated> {
        self.referee.discard_recording();
        None
    }
}
