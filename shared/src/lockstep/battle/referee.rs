//! The server's side of a battle: it steps each seat as far as its inputs and its clock allow.

use std::time::Duration;

use crate::{
    Time,
    battle::{
        BattleFrame, BattleSeries, BattleSettings, BattleVerdict, Entrant, MAX_SEATS, SeatEvent,
        Side, Targeting,
    },
    engine::{Input, TICK, TICKS_PER_SECOND},
    lockstep::{
        PAUSE_AFTER,
        allowance::{Account, Allowances, MAX_OUTAGE, OUTAGE_GRACE},
        input_queue::{BeyondWindow, InputQueue},
        player::BATCH_TICKS,
        referee::round_seed,
    },
    protocol::{ConfirmedFrame, Halt, Inputs, RoundId, ServerMessage},
    replay::BattleRecording,
    timing::Timing,
    versus::{Duel, Reason},
};

/// The most time that a seat may lose in a round.
pub const BATTLE_ALLOWANCE: Duration = Duration::from_secs(20);
/// A frame takes this many of a seat's actions and finishes that tick, which bounds its size. It is
/// all that fits in the ticks of one frame, so no seat falls behind by it.
const MAX_FRAME_ACTIONS: usize = BATCH_TICKS as usize * Input::MAX_ACTIONS;
const FRAMES_PER_SECOND: u32 = TICKS_PER_SECOND / BATCH_TICKS;

#[derive(Clone, Copy, Debug)]
pub(super) enum Phase {
    Countdown {
        until: Time,
    },
    Running {
        since: Time,
    },
    /// Nobody has been heard. Once someone is, the rest have until `resume_at` to follow.
    Paused {
        call_off_at: Time,
        resume_at: Option<Time>,
    },
    BetweenRounds,
    Over(BattleVerdict),
}

/// What has come from a seat, and is not yet in a frame.
#[derive(Clone, Debug, Default)]
struct Unconfirmed {
    inputs: InputQueue,
    targeting: Option<Targeting>,
    departure: Option<SeatEvent>,
    /// When its inputs last came, unless that was before a pause.
    sent_at: Option<Time>,
}

#[derive(Debug)]
pub struct BattleReferee {
    pub(super) series: BattleSeries,
    room_seed: u64,
    pub(super) round: RoundId,
    countdown: Duration,
    allowance: Duration,
    pub(super) phase: Phase,
    /// The round clock when it last stood.
    pub(super) clock_before: Duration,
    frame_due: Option<Time>,
    seats: Vec<Unconfirmed>,
    pub(super) allowances: Allowances<Vec<Account>>,
    pub(super) recording: BattleRecording,
    outgoing: Vec<ServerMessage>,
}

impl BattleReferee {
    /// A battle in its first countdown, with a playable `lineup`. Everyone learns of each round
    /// from a snapshot.
    pub fn new(
        now: Time,
        settings: BattleSettings,
        (room_seed, round): (u64, RoundId),
        lineup: &[Entrant],
        allowance: Duration,
        timing: &Timing,
    ) -> Self {
        let mut referee = Self {
            series: BattleSeries::new(settings, round_seed(room_seed, round), lineup),
            room_seed,
            round,
            countdown: timing.countdown,
            allowance: allowance.min(BATTLE_ALLOWANCE),
            phase: Phase::BetweenRounds,
            clock_before: Duration::ZERO,
            frame_due: None,
            seats: Vec::new(),
            allowances: Allowances::new(Vec::new()),
            recording: BattleRecording::default(),
            outgoing: Vec::new(),
        };
        referee.begin_round(now, lineup);
        referee
    }

    /// It is for [between rounds](Self::is_between_rounds), with a playable `lineup`.
    pub fn next_round(&mut self, now: Time, lineup: &[Entrant]) {
        self.round = RoundId(self.round.0.wrapping_add(1));
        self.series.next_round(round_seed(self.room_seed, self.round), lineup);
        self.begin_round(now, lineup);
    }

    fn begin_round(&mut self, now: Time, lineup: &[Entrant]) {
        self.recording.round(round_seed(self.room_seed, self.round), lineup);
        self.allowances =
            Allowances::new(vec![Account::new(self.allowance, Some(now)); lineup.len()]);
        (self.seats, self.frame_due) = (vec![Unconfirmed::default(); lineup.len()], None);
        self.clock_before = Duration::ZERO;
        self.phase = Phase::Countdown { until: now + self.countdown };
    }

    /// Takes a seat's ticks, unless they are of another round or it is out.
    pub fn receive(&mut self, now: Time, seat: usize, inputs: &Inputs) -> Result<(), BeyondWindow> {
        if inputs.round != self.round || !self.is_playing(seat) {
            return Ok(());
        }
        let (confirmed, travel) = (self.confirmed(seat), self.series.settings().rules.travel());
        let news = self.news_from(now, seat);
        news.sent_at = Some(now);
        news.inputs.receive(inputs, confirmed, travel)
    }

    pub fn set_targeting(&mut self, now: Time, seat: usize, targeting: Targeting) {
        if matches!(targeting, Targeting::Seat(MAX_SEATS..)) {
            return;
        }

        if self.is_playing(seat) {
            self.news_from(now, seat).targeting = Some(targeting);
        }
    }

    /// A seat gives up or quits. It goes out at its confirmed tick.
    pub fn depart(&mut self, now: Time, seat: usize) {
        if self.is_playing(seat) {
            self.news_from(now, seat).departure = Some(SeatEvent::Left);
            self.resume_if_all_are_back(now);
        }
    }

    /// While the clock stands there are frames only for news.
    fn news_from(&mut self, now: Time, seat: usize) -> &mut Unconfirmed {
        self.frame_due.get_or_insert(now + TICK * BATCH_TICKS);
        &mut self.seats[seat]
    }

    /// Anything at all has come from a seat, or with `None` from someone else in the room. Only a
    /// witness shows that the way to the server is open.
    pub fn hear(&mut self, now: Time, from: Option<usize>, is_witness: bool) {
        if !self.is_in_round() {
            return;
        }
        let is_witness = is_witness && !from.is_some_and(|seat| self.is_idle(now, seat));
        if is_witness {
            if self.allowances.is_outage(now) {
                self.allowances.forgive(now);
            }
            self.allowances.hear(now, from);
            self.time_out_the_spent(now);
        }
        if let Phase::Paused { resume_at, .. } = &mut self.phase {
            *resume_at = resume_at.or(is_witness.then_some(now + OUTAGE_GRACE));
            self.resume_if_all_are_back(now);
        }
    }

    /// Whether a seat that is in sends no ticks, as a hidden page does not. If it were a witness, a
    /// round with only bots besides would neither wait for it nor ever charge it.
    fn is_idle(&self, now: Time, seat: usize) -> bool {
        let Unconfirmed { inputs, sent_at, .. } = &self.seats[seat];
        let is_silent = match self.phase {
            Phase::Running { since } => now > sent_at.unwrap_or(since).max(since) + PAUSE_AFTER,
            Phase::Paused { .. } => sent_at.is_none(),
            _ => false,
        };
        is_silent && inputs.ticks() == 0 && self.is_playing(seat)
    }

    fn time_out_the_spent(&mut self, now: Time) {
        for seat in self.series.battle().all_seats() {
            if self.allowances.left(seat).is_zero() && self.is_playing(seat) {
                self.news_from(now, seat).departure = Some(SeatEvent::TimedOut);
            }
        }
    }

    fn resume_if_all_are_back(&mut self, now: Time) {
        let is_awaited = |seat: usize| self.is_idle(now, seat);
        if matches!(self.phase, Phase::Paused { resume_at: Some(_), .. })
            && !self.series.battle().all_seats().any(is_awaited)
        {
            self.count_down(now);
        }
    }

    /// The server itself has stood still until now.
    pub fn forgive_outage(&mut self, now: Time) {
        self.allowances.forgive(now);
    }

    /// Ends the match with no winner.
    pub fn abort(&mut self) {
        self.end_early(BattleVerdict { winner: None, reason: Reason::Aborted });
    }

    /// Between rounds, only this side of the last one is left to play.
    pub fn award(&mut self, winner: Side) {
        self.end_early(BattleVerdict { winner: Some(winner), reason: Reason::Forfeit });
    }

    fn end_early(&mut self, verdict: BattleVerdict) {
        if self.verdict().is_none() {
            (self.phase, self.frame_due) = (Phase::Over(verdict), None);
        }
    }

    /// Does what is due by `now`. Call it before anything else that takes the time.
    pub fn advance(&mut self, now: Time) {
        match self.phase {
            Phase::Countdown { until } if now >= until => {
                (self.phase, self.frame_due) = (Phase::Running { since: until }, Some(until));
            }
            Phase::Paused { resume_at: Some(at), .. } if now >= at => self.count_down(now),
            Phase::Paused { resume_at: None, call_off_at } if now >= call_off_at => self.abort(),
            _ => {}
        }
        if self.frame_due.take_if(|due| *due <= now).is_none() {
            return;
        }
        self.confirm(now);
        if !matches!(self.phase, Phase::Running { .. }) {
            return;
        }
        let clock = self.clock(now);
        if self.allowances.is_outage(now) {
            self.clock_before = clock;
            self.pause(now);
            self.outgoing.extend(self.halt(now).map(ServerMessage::Halt));
        } else {
            // A tick after each batch of inputs leaves its client, so that on a LAN it is just in.
            let batches = whole_ticks(clock).div_ceil(BATCH_TICKS);
            self.frame_due = Some(now + (TICK * (batches * BATCH_TICKS + 1) - clock));
        }
    }

    pub(super) fn pause(&mut self, now: Time) {
        self.seats.iter_mut().for_each(|seat| seat.sent_at = None);
        self.phase = Phase::Paused { call_off_at: now + MAX_OUTAGE, resume_at: None };
    }

    fn count_down(&mut self, now: Time) {
        self.phase = Phase::Countdown { until: now + self.countdown };
        self.outgoing.extend(self.halt(now).map(ServerMessage::Halt));
    }

    /// Plays one frame, and tells of it unless nothing happened.
    fn confirm(&mut self, now: Time) {
        let (clock, mut frame) = (self.clock(now), BattleFrame::default());
        for seat in self.series.battle().all_seats() {
            let Unconfirmed { targeting, departure, .. } = &mut self.seats[seat];
            for event in targeting.take().map(SeatEvent::Target).into_iter().chain(departure.take())
            {
                self.add_event(&mut frame, seat, event);
            }
            if let Some(ticks) = self.lost_ticks(seat, whole_ticks(clock)) {
                self.allowances.owe(seat, now.saturating_sub(TICK * ticks), now);
                self.add_event(&mut frame, seat, SeatEvent::Lost(ticks));
            }
        }
        for seat in self.series.battle().all_seats() {
            let (own_clock, mut actions) = (self.own_clock(seat, whole_ticks(clock)), 0);
            frame.moves.add_seat(std::iter::from_fn(|| {
                let may_step = self.series.is_playing(seat) && self.confirmed(seat) < own_clock;
                let input = (may_step && actions < MAX_FRAME_ACTIONS)
                    .then(|| self.seats[seat].inputs.pop())??;
                actions += input.len();
                self.series.step(seat, &input);
                Some(input)
            }));
        }
        frame.moves.trim();
        if frame != BattleFrame::default() {
            self.end_frame(clock, frame);
        }
    }

    fn add_event(&mut self, frame: &mut BattleFrame, seat: usize, event: SeatEvent) {
        if self.series.is_playing(seat) {
            self.series.apply(seat, event);
            frame.events.push((seat as u8, event));
        }
    }

    /// By how much a seat is more than `travel` behind its clock, with all that it has sent.
    fn lost_ticks(&self, seat: usize, clock: u32) -> Option<u32> {
        let reach = self.confirmed(seat) + self.seats[seat].inputs.ticks();
        let behind = self.own_clock(seat, clock).saturating_sub(reach);
        let lost = behind.saturating_sub(self.series.settings().rules.travel());
        (lost > 0 && self.series.is_playing(seat)).then_some(lost)
    }

    fn own_clock(&self, seat: usize, clock: u32) -> u32 {
        clock.saturating_sub(self.series.battle().lost_ticks(seat)).min(Duel::MAX_TICKS)
    }

    fn end_frame(&mut self, clock: Duration, frame: BattleFrame) {
        let number = self.series.battle().frames();
        self.series.end_frame();
        let battle = self.series.battle();
        let is_checked = battle.outcome().is_some() || number.is_multiple_of(FRAMES_PER_SECOND);
        let checksum = is_checked.then(|| battle.checksum());
        self.recording.frame(&frame, battle);
        self.follow_outcome();
        let (round, clock) = (self.round, clock.into());
        let confirmed = ConfirmedFrame { round, number, clock, frame, checksum };
        self.outgoing.push(ServerMessage::BattleFrame(confirmed));
    }

    pub(super) fn follow_outcome(&mut self) {
        if self.series.battle().outcome().is_some() {
            self.phase = self.series.verdict().map_or(Phase::BetweenRounds, Phase::Over);
        }
    }

    fn confirmed(&self, seat: usize) -> u32 {
        self.series.battle().wells()[seat].tick()
    }

    fn clock(&self, now: Time) -> Duration {
        match self.phase {
            Phase::Running { since } => self.clock_before + now.saturating_sub(since),
            _ => self.clock_before,
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        let phase_ends = match self.phase {
            Phase::Countdown { until } => Some(until),
            Phase::Paused { call_off_at, resume_at } => Some(resume_at.unwrap_or(call_off_at)),
            Phase::Running { .. } | Phase::BetweenRounds | Phase::Over(_) => None,
        };
        phase_ends.into_iter().chain(self.frame_due).min()
    }

    /// What has to be told to everyone in the room, in order.
    pub fn take_messages(&mut self) -> Vec<ServerMessage> {
        std::mem::take(&mut self.outgoing)
    }

    pub fn halt(&self, now: Time) -> Option<Halt> {
        let countdown = match self.phase {
            Phase::Countdown { until } => Some(until.saturating_sub(now).into()),
            Phase::Paused { .. } => None,
            _ => return None,
        };
        Some(Halt { round: self.round, countdown, awaited: Vec::new() })
    }

    /// Whether a seat is in, and is not about to go out.
    pub fn is_playing(&self, seat: usize) -> bool {
        self.is_in_round() && self.series.is_playing(seat) && self.seats[seat].departure.is_none()
    }

    pub fn is_in_round(&self) -> bool {
        !matches!(self.phase, Phase::BetweenRounds | Phase::Over(_))
    }

    pub fn is_between_rounds(&self) -> bool {
        matches!(self.phase, Phase::BetweenRounds)
    }

    pub fn is_paused(&self) -> bool {
        matches!(self.phase, Phase::Paused { .. })
    }

    pub fn verdict(&self) -> Option<BattleVerdict> {
        if let Phase::Over(verdict) = self.phase { Some(verdict) } else { None }
    }

    pub fn series(&self) -> &BattleSeries {
        &self.series
    }

    pub fn round(&self) -> RoundId {
        self.round
    }

    pub fn recording(&self) -> &BattleRecording {
        &self.recording
    }

    /// Frees the frames, once they are no longer needed.
    pub fn discard_recording(&mut self) {
        self.recording = BattleRecording::default();
    }

    /// What a seat has been charged in this round.
    pub fn charged(&self, seat: usize) -> Duration {
        self.allowance.saturating_sub(self.allowances.left(seat))
    }

    /// A seat's inputs that are not yet confirmed. They are for that seat's eyes only.
    pub fn held(&self, seat: usize) -> Vec<Input> {
        self.seats[seat].inputs.to_vec()
    }
}

fn whole_ticks(time: Duration) -> u32 {
    (time.as_nanos() / TICK.as_nanos()) as u32
}
