//! The seats and the queue for them. Winners stay.

use std::{collections::VecDeque, time::Duration};

use minoduel_shared::{Time, protocol::Refusal};

use super::member_id::MemberId;

/// How long someone may keep others waiting before they say ready.
const READY_TIMEOUT: Duration = Duration::from_secs(30);
/// New terms give time to read them, but not again and again.
const MAX_READY_TIMEOUT: Duration = Duration::from_secs(60);
/// The whole queue is sent to everyone in the room, so it has to be short.
const MAX_QUEUED: usize = 64;

#[derive(Clone, Copy, Debug)]
pub(super) struct Seated {
    pub id: MemberId,
    pub ready: bool,
    /// When they lose the seat if they are not ready. Taking ready back does not put it off.
    pub ready_by: Option<Time>,
    /// Since when others have waited for them.
    awaited_since: Time,
    /// They waited for this seat, and may have looked away since.
    called: bool,
}

#[derive(Clone, Copy, Debug)]
struct Queued {
    id: MemberId,
    waited: bool,
}

#[derive(Debug)]
pub(super) struct Seating {
    seats: Vec<Option<Seated>>,
    queue: VecDeque<Queued>,
    /// The seats are kept for those who have them, and nobody queues.
    pub is_reserved: bool,
}

impl Seating {
    pub fn new(seats: usize) -> Self {
        Self::restore(&vec![None; seats], &[])
    }

    pub fn restore(seats: &[Option<MemberId>], queue: &[MemberId]) -> Self {
        let seated = |id| Seated {
            id,
            ready: false,
            ready_by: None,
            awaited_since: Time::ZERO,
            called: false,
        };
        let queue = queue.iter().map(|&id| Queued { id, waited: true }).collect();
        Self {
            seats: seats.iter().map(|seat| seat.map(seated)).collect(),
            queue,
            is_reserved: false,
        }
    }

    /// Those for whom there is no longer a seat go to the front of the queue, from the last seat on.
    pub fn resize(&mut self, seats: usize) {
        if seats < self.seats.len() {
            self.seats.retain(Option::is_some);
        }
        let unseated = self.seats.drain(seats.min(self.seats.len())..).flatten();
        unseated
            .rev()
            .for_each(|Seated { id, .. }| self.queue.push_front(Queued { id, waited: true }));
        self.seats.resize(seats, None);
    }

    /// Adds someone to the queue, unless they have a place already.
    pub fn enqueue(&mut self, id: MemberId) -> Result<(), Refusal> {
        if !self.has_place(id) {
            if self.is_reserved {
                return Err(Refusal::SeatsKept);
            }
            if self.queue.len() >= MAX_QUEUED {
                return Err(Refusal::QueueFull(MAX_QUEUED as u32));
            }
            self.queue.push_back(Queued { id, waited: self.free() == 0 });
        }
        Ok(())
    }

    pub fn remove(&mut self, id: MemberId) {
        self.queue.retain(|queued| queued.id != id);
        for seat in &mut self.seats {
            seat.take_if(|seated| seated.id == id);
        }
    }

    /// The loser gives way.
    pub fn send_to_the_back(&mut self, loser: MemberId) {
        if self.is_seated(loser) {
            self.remove(loser);
            self.queue.push_back(Queued { id: loser, waited: true });
        }
    }

    /// Gives a free seat to the first in the queue who is `present`. The absent keep their place.
    pub fn call_next(&mut self, now: Time, present: impl Fn(MemberId) -> bool) -> Option<MemberId> {
        let seat = self.seats.iter_mut().find(|seat| seat.is_none())?;
        let place = self.queue.iter().position(|queued| present(queued.id))?;
        let Queued { id, waited } = self.queue.remove(place)?;
        let ready_by = waited.then_some(now + READY_TIMEOUT);
        *seat = Some(Seated { id, ready: false, ready_by, awaited_since: now, called: waited });
        Some(id)
    }

    /// Runs a timer for each seat of a duel that someone is waiting on. Returns whether any changed.
    pub fn update_timers(&mut self, now: Time, is_anyone_waiting: bool) -> bool {
        let full = self.pair().is_some();
        let mut changed = false;
        for seated in self.seats.iter_mut().flatten() {
            let timed = full && (is_anyone_waiting || seated.called);
            changed |= timed != seated.ready_by.is_some();
            if seated.ready_by.is_none() {
                seated.awaited_since = now;
            }
            seated.ready_by = timed.then(|| seated.ready_by.unwrap_or(now + READY_TIMEOUT));
        }
        changed
    }

    /// Someone whose time to get ready has run out.
    pub fn late(&self, now: Time) -> Option<MemberId> {
        self.unready_seats()
            .find(|seated| seated.ready_by.is_some_and(|by| by <= now))
            .map(|s| s.id)
    }

    pub fn deadline(&self) -> Option<Time> {
        self.unready_seats().filter_map(|seated| seated.ready_by).min()
    }

    pub fn ready(&self) -> impl Iterator<Item = MemberId> {
        self.seats.iter().flatten().filter(|seated| seated.ready).map(|seated| seated.id)
    }

    pub fn unready(&self) -> impl Iterator<Item = MemberId> {
        self.unready_seats().map(|seated| seated.id)
    }

    fn unready_seats(&self) -> impl Iterator<Item = &Seated> {
        self.seats.iter().flatten().filter(|seated| !seated.ready)
    }

    pub fn set_ready(&mut self, id: MemberId, ready: bool) {
        let seated = self.seats.iter_mut().flatten().filter(|seated| seated.id == id);
        seated.for_each(|seated| seated.ready = ready);
    }

    /// New terms need a new ready. Whoever changed them gets no more time for it.
    pub fn revise(&mut self, now: Time, by: Option<MemberId>) {
        for seated in self.seats.iter_mut().flatten() {
            seated.ready = false;
            let later = (now + READY_TIMEOUT).min(seated.awaited_since + MAX_READY_TIMEOUT);
            if Some(seated.id) != by {
                seated.ready_by = seated.ready_by.map(|due| due.max(later));
            }
        }
    }

    /// Shows both seats a deadline that is kept elsewhere.
    pub fn set_deadline(&mut self, ready_by: Option<Time>) {
        self.seats.iter_mut().flatten().for_each(|seated| seated.ready_by = ready_by);
    }

    /// Nobody is late before `time`. Returns whether that puts anyone's time off.
    pub fn wait_until(&mut self, time: Time) -> bool {
        let dues = self.seats.iter_mut().flatten().filter_map(|seated| seated.ready_by.as_mut());
        dues.filter(|due| **due < time).map(|due| *due = time).count() > 0
    }

    /// The two of a duel.
    pub fn pair(&self) -> Option<[MemberId; 2]> {
        let [one, two] = self.seats[..] else { return None };
        Some([one?.id, two?.id])
    }

    pub fn ready_pair(&self) -> Option<[MemberId; 2]> {
        if self.unready().next().is_none() { self.pair() } else { None }
    }

    pub fn begin_round(&mut self) {
        for seated in self.seats.iter_mut().flatten() {
            (seated.ready, seated.ready_by, seated.called) = (false, None, false);
        }
    }

    pub fn seats(&self) -> &[Option<Seated>] {
        &self.seats
    }

    pub fn seated(&self) -> impl Iterator<Item = MemberId> + Clone {
        self.seats.iter().flatten().map(|seated| seated.id)
    }

    pub fn queue(&self) -> impl Iterator<Item = MemberId> {
        self.queue.iter().map(|queued| queued.id)
    }

    pub fn is_seated(&self, id: MemberId) -> bool {
        self.seated().any(|seated| seated == id)
    }

    pub fn is_kept_for(&self, id: MemberId) -> bool {
        self.is_reserved && self.is_seated(id)
    }

    /// Those with a seat, and then the queue.
    pub fn placed(&self) -> impl Iterator<Item = MemberId> {
        self.seated().chain(self.queue())
    }

    pub fn has_place(&self, id: MemberId) -> bool {
        self.placed().any(|placed| placed == id)
    }

    pub fn free(&self) -> usize {
        self.seats.len() - self.taken()
    }

    pub fn taken(&self) -> usize {
        self.seated().count()
    }
}
