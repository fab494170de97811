//! Key presses and releases in, actions out: auto-repeat, soft drop and the guards.

mod settings;

use std::time::Duration;

use minoduel_shared::{
    Time,
    engine::{Action, Controls, TICK, Well},
    fields::Range,
};

pub use settings::{Feel, Handling, Initial};

/// Where releases are not reported, presses closer together than this are a held key
/// repeating. The slowest common repeat is 90 ms, and nobody places ten pieces a second.
pub const REPEAT_GAP: Duration = Duration::from_millis(100);
/// Soft drop multiplies gravity, but no less than this, in millionths of a row a tick.
const MIN_GRAVITY: u32 = 20_000;
const MIN_GRAVITY_IN_TETRIO: u32 = 50_000;
/// What can act on a piece as it spawns, in the order in which it does.
const INITIAL_ACTIONS: [&[Action]; 2] = [&[Action::Hold], &ROTATIONS];
const ROTATIONS: [Action; 3] = [Action::Clockwise, Action::Anticlockwise, Action::HalfTurn];

fn millis(value: u32) -> Duration {
    Duration::from_millis(value.into())
}

#[derive(Clone, Debug)]
struct HeldKey<Key> {
    key: Key,
    action: Action,
    repeat_at: Time,
    /// It is due but cannot move the piece. It is tried again at every poll, and needs no timer.
    blocked: bool,
}

/// Call [`Handler::poll`] after every tick and at [`Handler::deadline`].
#[derive(Clone, Debug)]
pub struct Handler<Key> {
    /// Oldest first.
    held: Vec<HeldKey<Key>>,
    /// The locks so far and whether hold is free: a change means a new piece.
    piece: (u32, bool),
    guard_until: Time,
    last_tap: Option<(Action, Time)>,
    /// Whether the piece has yet to get its initial hold and rotation.
    is_piece_fresh: bool,
    /// The latest hold and the latest rotation that were pressed in the countdown.
    early: [Option<Action>; 2],
}

impl<Key> Default for Handler<Key> {
    fn default() -> Self {
        Self {
            held: Vec::new(),
            piece: (0, true),
            guard_until: Time::ZERO,
            last_tap: None,
            is_piece_fresh: false,
            early: [None; 2],
        }
    }
}

impl<Key: PartialEq> Handler<Key> {
    /// A key goes down, and its release will be reported.
    pub fn press(
        &mut self,
        now: Time,
        settings: &Handling,
        well: &mut dyn Controls,
        key: Key,
        action: Action,
    ) {
        if self.held.iter().any(|held| held.key == key) {
            return;
        }
        self.poll(now, settings, well);
        // The releases may turn out to be invented, and then what follows is taps.
        self.last_tap = Some((action, now));
        self.act(now, settings, well, action);
        let delay = match action {
            Action::Down => row_time(settings, well.well()),
            _ => millis(settings.das),
        };
        self.held.push(HeldKey { key, action, repeat_at: now + delay, blocked: false });
        self.poll(now, settings, well);
    }

    /// A key goes down or repeats, in a terminal that does not tell which and reports no release.
    pub fn tap(&mut self, now: Time, settings: &Handling, well: &mut dyn Controls, action: Action) {
        self.poll(now, settings, well);
        let before = self.last_tap.replace((action, now));
        let repeats = before.is_some_and(|(same, at)| same == action && now < at + REPEAT_GAP);
        if !(repeats && action == Action::HardDrop) {
            self.act(now, settings, well, action);
        }
    }

    pub fn release(&mut self, now: Time, settings: &Handling, well: &mut dyn Controls, key: &Key) {
        self.poll(now, settings, well);
        self.held.retain(|held| held.key != *key);
        // A key that was overruled goes on from now, without the repeats that it missed.
        self.held.iter_mut().for_each(|held| held.repeat_at = held.repeat_at.max(now));
        self.poll(now, settings, well);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Makes the repeats that are due.
    pub fn poll(&mut self, now: Time, settings: &Handling, well: &mut dyn Controls) {
        if well.well().totals().pieces > self.piece.0 {
            self.guard_until = now + millis(settings.drop_guard);
        }
        self.notice_new_piece(now, settings, well.well());
        self.act_on_fresh_piece(now, settings, well);
        let intervals = [millis(settings.arr), row_time(settings, well.well())];
        // Sliding can open the way down, and falling the way to the side.
        let mut moved = true;
        while std::mem::take(&mut moved) {
            for (index, interval) in self.repeating().into_iter().zip(intervals) {
                moved |= index.is_some_and(|index| self.held[index].repeat(now, interval, well));
            }
        }
    }

    pub fn deadline(&self) -> Option<Time> {
        let repeating = self.repeating().into_iter().flatten().map(|index| &self.held[index]);
        repeating.filter(|held| !held.blocked).map(|held| held.repeat_at).min()
    }

    /// The latest direction that is held, and the latest soft drop.
    fn repeating(&self) -> [Option<usize>; 2] {
        [&[Action::Left, Action::Right][..], &[Action::Down]]
            .map(|actions| self.held.iter().rposition(|held| actions.contains(&held.action)))
    }

    fn act(&mut self, now: Time, settings: &Handling, well: &mut dyn Controls, action: Action) {
        if is_counting_down(well)
            && let Some(kind) = INITIAL_ACTIONS.iter().position(|kind| kind.contains(&action))
        {
            self.early[kind] = Some(action);
        }
        let has_acted = match action {
            Action::HardDrop if now < self.guard_until => false,
            Action::Down if settings.soft_drop == Range::UNLIMITED => well.act(Action::Floor),
            _ => well.act(action),
        };
        if has_acted && settings.feel == Feel::Tetrio && ROTATIONS.contains(&action) {
            self.cut_das(now, settings);
        }
        self.notice_new_piece(now, settings, well.well());
    }

    fn act_on_fresh_piece(&mut self, now: Time, settings: &Handling, well: &mut dyn Controls) {
        self.is_piece_fresh |= is_counting_down(well);
        if !self.is_piece_fresh || !well.takes_keys() {
            return;
        }
        let kinds = INITIAL_ACTIONS.into_iter().zip([settings.ihs, settings.irs]);
        for ((kind, setting), early) in kinds.zip(std::mem::take(&mut self.early)) {
            let held = self.held.iter().map(|held| held.action).rfind(|it| kind.contains(it));
            let action = match setting {
                Initial::Off => None,
                Initial::Tap => early,
                Initial::Hold => held,
            };
            if let Some(action) = action {
                self.act(now, settings, well, action);
            }
        }
        self.is_piece_fresh = false;
    }

    fn notice_new_piece(&mut self, now: Time, settings: &Handling, well: &Well) {
        let piece = (well.totals().pieces, well.can_hold());
        if std::mem::replace(&mut self.piece, piece) != piece {
            self.is_piece_fresh = true;
            self.cut_das(now, settings);
        }
    }

    /// Makes a held direction wait before it repeats again.
    fn cut_das(&mut self, now: Time, settings: &Handling) {
        let is_at_wall = self.repeating()[0].is_some_and(|index| self.held[index].blocked);
        if settings.feel == Feel::Tetrio && !is_at_wall {
            return;
        }
        for held in self.held.iter_mut().filter(|held| held.action != Action::Down) {
            held.repeat_at = held.repeat_at.max(now + millis(settings.das_cut));
            held.blocked = false;
        }
    }
}

impl<Key> HeldKey<Key> {
    /// Makes one repeat if it is due. Returns whether the piece moved.
    fn repeat(&mut self, now: Time, interval: Duration, well: &mut dyn Controls) -> bool {
        if now < self.repeat_at {
            return false;
        }
        let action = match (self.action, interval.is_zero()) {
            (Action::Left, true) => Action::LeftWall,
            (Action::Right, true) => Action::RightWall,
            (Action::Down, true) => Action::Floor,
            (action, _) => action,
        };
        let from = if self.blocked { now } else { self.repeat_at };
        // A game may take an action now and apply it later; that must not keep us repeating.
        let before = well.well().falling();
        self.blocked = !well.act(action) || well.well().falling() == before;
        self.repeat_at = if self.blocked { now } else { from + interval };
        !self.blocked
    }
}

fn is_counting_down(well: &dyn Controls) -> bool {
    !well.takes_keys() && well.well().tick() == 0
}

/// The time that a soft drop takes for each row.
fn row_time(settings: &Handling, well: &Well) -> Duration {
    let least = match settings.feel {
        Feel::Standard => MIN_GRAVITY,
        Feel::Tetrio => MIN_GRAVITY_IN_TETRIO,
    };
    match settings.soft_drop {
        Range::UNLIMITED => Duration::ZERO,
        factor => TICK * 1_000_000 / well.gravity().max(least) / factor.max(1),
    }
}

#[cfg(test)]
mod tests;
