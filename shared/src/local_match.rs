//! A match whose two seats are in one program, so that it needs no referee.

use crate::{
    replay::{Recording, Replay},
    text::Name,
    versus::{MatchSettings, OpenTick, Seat, Series, Verdict},
};

#[derive(Clone, Debug)]
pub struct LocalMatch {
    series: Series,
    recording: Recording,
    open: [OpenTick; 2],
}

fn open_ticks(series: &Series) -> [OpenTick; 2] {
    Seat::BOTH.map(|seat| OpenTick::new(series.duel(), seat))
}

impl LocalMatch {
    pub fn new(settings: MatchSettings, seed: u64) -> Self {
        let series = Series::new(settings, seed);
        Self { open: open_ticks(&series), series, recording: Recording::new(seed) }
    }

    /// Goes on from the end of the replay of a duel that was not played out.
    pub fn resume(replay: &Replay) -> Option<Self> {
        let (series, recording) = Recording::resume(replay)?;
        series.verdict().is_none().then(|| Self { open: open_ticks(&series), series, recording })
    }

    /// As it was when the last tick ended.
    pub fn series(&self) -> &Series {
        &self.series
    }

    pub fn seat(&self, seat: Seat) -> &OpenTick {
        &self.open[seat]
    }

    pub fn seat_mut(&mut self, seat: Seat) -> &mut OpenTick {
        &mut self.open[seat]
    }

    pub fn is_round_over(&self) -> bool {
        self.series.duel().outcome().is_some()
    }

    /// Does nothing once the round is over.
    pub fn end_tick(&mut self) {
        if self.is_round_over() {
            return;
        }
        let inputs = self.open.each_mut().map(|open| std::mem::take(&mut open.input));
        self.series.step(&inputs);
        self.recording.tick(&inputs, || self.series.duel().checksum());
        self.open = open_ticks(&self.series);
    }

    pub fn next_round(&mut self, seed: u64) {
        self.recording.next_round(self.series.duel().checksum(), seed);
        self.series.next_round(seed);
        self.open = open_ticks(&self.series);
    }

    /// Its replay's file, unless that would be too large. `ended` is in seconds since 1970.
    pub fn to_file(&self, ended: u64, names: [Name; 2], verdict: Verdict) -> Option<Vec<u8>> {
        let id = self.series.duel().checksum();
        self.recording.clone().into_duel(ended, id, names, &self.series, verdict)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        bot::{Level, MoveExecutor, Searcher},
        engine::{Controls, Handicap, Rules, TICK},
    };

    fn file(game: &LocalMatch) -> Vec<u8> {
        let verdict = game.series.verdict().unwrap_or(Verdict::ABORTED);
        game.to_file(0, ["ann", "bo"].map(Name::lossy), verdict).unwrap()
    }

    /// Two bots play. Every so many ticks the match is put away as a file, and taken up again.
    fn played(interval: u32) -> LocalMatch {
        let handicaps = [Handicap { attack: 200, garbage_rows: 0 }, Handicap::default()];
        let settings = MatchSettings { rules: Rules::default(), handicaps, first_to: 2 };
        let mut game = LocalMatch::new(settings, 1);
        let mut bots = [(Level::DEFAULT, 4), (Level::EASY, 7)]
            .map(|(level, ticks)| (Searcher::new(level, 1), MoveExecutor::new(TICK * ticks)));
        while game.series.verdict().is_none() {
            if game.is_round_over() {
                game.next_round(game.series.round().into());
                bots.iter_mut().for_each(|bot| bot.1.rest());
            }
            let now = TICK * game.series.ticks();
            for (seat, (searcher, executor)) in Seat::BOTH.into_iter().zip(&mut bots) {
                while let Some(input) = executor.poll(now, game.seat_mut(seat), 0) {
                    executor.follow(now, searcher.answer(&input, u32::MAX).plan);
                }
            }
            let mut shown = Seat::BOTH.map(|seat| game.seat(seat).well().clone());
            game.end_tick();
            for (seat, well) in Seat::BOTH.into_iter().zip(&mut shown) {
                well.end_tick();
                assert_eq!(well.checksum(), game.series.duel().well(seat).checksum());
            }
            if game.series.verdict().is_none() && game.series.ticks().is_multiple_of(interval) {
                game = LocalMatch::resume(&Replay::from_bytes(&file(&game)).unwrap()).unwrap();
            }
        }
        game
    }

    #[test]
    fn what_the_players_see_is_what_is_recorded_however_often_it_is_resumed() {
        let game = played(u32::MAX);
        assert!(game.series.totals(Seat::Two).received > 10);
        let replay = Replay::from_bytes(&file(&game)).unwrap();
        assert_eq!((replay.verify(), replay.score()), (Ok(()), Some([2, 0])));
        assert!(LocalMatch::resume(&replay).is_none());
        for interval in [7, 60] {
            assert_eq!(file(&played(interval)), file(&game));
        }
    }
}
