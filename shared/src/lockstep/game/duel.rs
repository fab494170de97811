//! A client's copy of a confirmed duel.

use crate::{
    Time,
    engine::Input,
    lockstep::{Player, Report, playout::Playout},
    protocol::{Frame, Frames, Name},
    versus::{Duel, Series, Verdict},
};

#[derive(Clone, Debug)]
pub struct ClientDuel {
    names: [Name; 2],
    series: Series,
    playout: Playout,
    verdict: Option<Verdict>,
}

impl ClientDuel {
    pub(super) fn new(names: [Name; 2], series: Series) -> Self {
        Self { names, playout: Playout::new(series.duel()), series, verdict: None }
    }

    /// Returns whether all came out as on the server, and as the `player` had it.
    pub(super) fn play(
        &mut self,
        now: Time,
        frames: &Frames,
        mut player: Option<&mut Player>,
    ) -> bool {
        self.playout.begin_batch(frames.frames.len());
        frames.first_tick == self.series.duel().tick()
            && frames.frames.iter().all(|frame| {
                let agrees = self.step(now, frame);
                player.as_mut().is_none_or(|player| player.confirm(self.series.duel())) && agrees
            })
    }

    fn step(&mut self, now: Time, frame: &Frame) -> bool {
        let was_over = self.series.duel().outcome().is_some();
        let inputs = frame.inputs.each_ref().map(Input::from);
        let relayed = self.series.step(&inputs).relayed;
        self.playout.push(now, inputs);
        let duel = self.series.duel();
        if duel.outcome().is_some() {
            self.playout.finish();
        }
        !was_over
            && relayed == frame.relayed.unwrap_or_default()
            && frame.checksum.is_none_or(|checksum| checksum == duel.checksum())
    }

    pub(super) fn next_round(&mut self, seed: u64) {
        self.series.next_round(seed);
        self.playout = Playout::new(self.series.duel());
    }

    pub(super) fn finish(&mut self, verdict: Verdict) -> Report {
        self.verdict = Some(verdict);
        self.playout.finish();
        Report::of_duel(&self.names, &self.series, verdict)
    }

    pub(super) fn animate(&mut self, now: Time) {
        self.playout.poll(now);
    }

    /// When [`ClientDuel::shown`] next changes.
    pub fn next_animation(&self) -> Option<Time> {
        self.playout.deadline()
    }

    /// The duel a few ticks ago, moving smoothly.
    pub fn shown(&self) -> &Duel {
        self.playout.duel()
    }

    pub fn names(&self) -> &[Name; 2] {
        &self.names
    }

    pub fn series(&self) -> &Series {
        &self.series
    }

    pub fn verdict(&self) -> Option<Verdict> {
        self.verdict
    }
}
