//! Writes a battle down as it is played, and plays it again.

use minoduel_words::say;

use super::{
    Replay, ReplayError, file,
    v2::{self, Body, CHECK_INTERVAL, Entry},
};
use crate::{
    battle::{Battle, BattleFrame, BattleSeries, BattleSettings, BattleVerdict, Entrant},
    codec,
    engine::Well,
    versus::Reason,
};

/// A battle that outgrows a file is given up, with room to spare for the rest of the file.
const MAX_LOG_BYTES: usize = Replay::MAX_BYTES / 8 * 7;

#[derive(Clone, Debug, Default)]
#[doc(hidden)]
pub struct BattleRecording {
    log: Vec<u8>,
    is_given_up: bool,
}

#[doc(hidden)]
impl BattleRecording {
    pub fn from_log(log: Vec<u8>) -> Self {
        Self { log, is_given_up: false }
    }

    pub fn log(&self) -> &[u8] {
        &self.log
    }

    pub fn round(&mut self, seed: u64, lineup: &[Entrant]) {
        self.add(&Entry::Round { seed, lineup: lineup.iter().map(Into::into).collect() });
    }

    /// Adds a frame, which has led to `battle`.
    pub fn frame(&mut self, frame: &BattleFrame, battle: &Battle) {
        self.add(&Entry::Frame(frame.into()));
        if battle.frames().is_multiple_of(CHECK_INTERVAL) || battle.outcome().is_some() {
            self.add(&Entry::Checksum(battle.checksum()));
        }
    }

    fn add(&mut self, entry: &Entry) {
        if self.is_given_up || self.log.len() > MAX_LOG_BYTES {
            return *self = Self { log: Vec::new(), is_given_up: true };
        }
        self.log.extend(codec::encode(entry));
    }

    /// The state that it leads to.
    pub fn play(&self, settings: BattleSettings) -> Result<BattleSeries, ReplayError> {
        play(settings, &self.log)
    }

    /// The file of a battle that has ended, unless it would be too large.
    pub fn into_file(
        self,
        ended: u64,
        id: u64,
        series: &BattleSeries,
        verdict: BattleVerdict,
    ) -> Option<Vec<u8>> {
        let body = Body {
            ended,
            id,
            rules: series.settings().rules.recorded_fields(),
            options: series.settings().options(),
            names: series.players().map(|player| series.entrant(player).name.clone()).collect(),
            verdict: verdict.into(),
            ticks: series.ticks(),
            checksum: series.battle().checksum(),
            log: self.log,
        };
        (!self.is_given_up).then(|| file::write(v2::VERSION, &body))
    }
}

fn read(log: &[u8], at: usize) -> Result<(Entry, usize), ReplayError> {
    let (entry, rest) =
        codec::decode_front(&log[at..]).map_err(|error| ReplayError::Damaged(error.to_string()))?;
    Ok((entry, log.len() - rest.len()))
}

fn playable(
    settings: &BattleSettings,
    lineup: &[v2::Entrant],
) -> Result<Vec<Entrant>, ReplayError> {
    let lineup = lineup.iter().map(v2::Entrant::read).collect::<Result<Vec<_>, _>>()?;
    let is_playable = BattleSeries::is_playable(settings.teams, &lineup);
    is_playable.then_some(lineup).ok_or(ReplayError::Damaged(say!(replay_wrong_players).to_owned()))
}

/// The battle before its first frame, and the place in the `log` after that.
pub(super) fn start(
    settings: BattleSettings,
    log: &[u8],
) -> Result<(BattleSeries, usize), ReplayError> {
    let (Entry::Round { seed, lineup }, next) = read(log, 0)? else {
        return Err(ReplayError::Damaged(say!(replay_wrong_rounds).to_owned()));
    };
    Ok((BattleSeries::new(settings, seed, &playable(&settings, &lineup)?), next))
}

/// Plays the entry `at` this place, and gives the next place.
pub(super) fn step(
    series: &mut BattleSeries,
    log: &[u8],
    at: usize,
    on_lock: impl FnMut(usize, &Well, u32),
) -> Result<usize, ReplayError> {
    let (entry, next) = read(log, at)?;
    match entry {
        Entry::Round { seed, lineup } => {
            let may_follow = series.battle().outcome().is_some() && series.verdict().is_none();
            require(series, may_follow, say!(replay_wrong_rounds))?;
            series.next_round(seed, &playable(series.settings(), &lineup)?);
        }
        Entry::Frame(frame) => {
            let played = series.play_watched(&frame.into(), |_, _, _| {}, on_lock);
            require(series, played.is_some(), say!(replay_wrong_inputs))?;
        }
        Entry::Checksum(checksum) => {
            require(series, checksum == series.battle().checksum(), say!(replay_wrong_state))?;
        }
    }
    Ok(next)
}

fn play(settings: BattleSettings, log: &[u8]) -> Result<BattleSeries, ReplayError> {
    let (mut series, mut at) = start(settings, log)?;
    while at < log.len() {
        at = step(&mut series, log, at, |_, _, _| {})?;
    }
    Ok(series)
}

/// Plays to the end, and checks all that `body` says of it.
pub(super) fn verify(body: &Body) -> Result<BattleSeries, ReplayError> {
    let series = play(BattleSettings::from_fields(&body.rules, &body.options)?, &body.log)?;
    require(&series, series.battle().checksum() == body.checksum, say!(replay_wrong_state))?;
    let verdict = body.verdict.read().and_then(|verdict| series.check_verdict(verdict));
    let is_sound = verdict.is_some_and(|verdict| match series.verdict() {
        Some(reached) => reached == verdict,
        None => !matches!(verdict.reason, Reason::TopOut | Reason::Draw),
    });
    let names = series.players().map(|player| &series.entrant(player).name);
    let agrees = is_sound && series.ticks() == body.ticks && names.eq(&body.names);
    require(&series, agrees, say!(replay_wrong_result))?;
    Ok(series)
}

fn require(series: &BattleSeries, holds: bool, what: &str) -> Result<(), ReplayError> {
    let place =
        || say!(replay_place, what, round = series.round(), tick = series.battle().frames());
    holds.then_some(()).ok_or_else(|| ReplayError::Mismatch(place()))
}
