//! Every rule that can vary, as one value.

use strum::{IntoStaticStr, VariantArray};

use super::{Board, FieldError, HEIGHT, Piece, Position, TICKS_PER_SECOND, VISIBLE_ROWS};
use crate::fields::{Fields, HasFields, Range, Slot, Unit};

/// One row, in the millionths that gravity is counted in.
pub(crate) const ROW: u32 = 1_000_000;
pub(super) const MAX_PREVIEWS: usize = 5;
/// At this gravity a piece crosses the visible well in a tick, so more would change nothing.
const MAX_GRAVITY: u32 = 20 * ROW;

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Rotation {
    Srs,
    #[strum(serialize = "srs+")]
    SrsPlus,
    Plain,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum HalfTurn {
    Short,
    Long,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Pieces {
    Bag,
    Uniform,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Spins {
    T,
    AllMini,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Combo {
    Table,
    Multiplier,
    None,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Locking {
    /// After resting for the lock delay.
    Delay,
    /// When a step of gravity is blocked.
    Step,
}

/// How often attacks grow, once they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub(crate) enum Growth {
    Second,
    Tick,
}

/// A named set of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// Modelled on guideline games and Jstris.
    #[default]
    Standard,
    /// Modelled loosely on TETR.IO League.
    League,
    /// Modelled on the early console games.
    Classic,
    /// [`Preset::League`] with TETR.IO League's own spawn and attack.
    League2,
}

/// The rules of a game. A value is always playable: fields change only through [`Rules::set`].
///
/// ```
/// use minoduel_shared::engine::{Preset, Rules};
///
/// let mut rules = Rules::from(Preset::League);
/// rules.set("travel", "45")?;
/// assert_eq!(rules.travel(), 45);
/// assert!(rules.set("travel", "500").is_err());
/// # Ok::<(), minoduel_shared::engine::FieldError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    pub(crate) rotation: Rotation,
    pub(crate) half_turn: HalfTurn,
    pub(crate) pieces: Pieces,
    pub(crate) previews: u32,
    pub(crate) hold: bool,
    pub(crate) ghost: bool,
    pub(crate) spins: Spins,
    pub(crate) attack_plain: [u32; 4],
    pub(crate) attack_mini: [u32; 4],
    pub(crate) attack_spin: [u32; 3],
    pub(crate) combo: Combo,
    pub(crate) combo_table: [u32; 13],
    pub(crate) back_to_back: u32,
    pub(crate) surge: bool,
    pub(crate) all_clear: u32,
    pub(crate) all_clear_difficult: bool,
    pub(crate) travel: u32,
    pub(crate) garbage_cap: u32,
    pub(crate) messiness: u32,
    pub(crate) lock: Locking,
    pub(crate) lock_delay: u32,
    pub(crate) lock_resets: u32,
    pub(crate) lock_out: bool,
    pub(crate) gravity: u32,
    pub(crate) gravity_rise: u32,
    pub(crate) gravity_rise_after: u32,
    pub(crate) attack_rise: u32,
    pub(crate) attack_rise_after: u32,
    pub(crate) attack_rise_every: Growth,
    pub(crate) spawn_row: u32,
    pub(crate) clutch: bool,
    pub(crate) round_last: bool,
    pub(crate) garbage_bonus: u32,
    pub(crate) surge_grows_whole: bool,
    pub(crate) all_clear_separate: bool,
    pub(crate) opener: u32,
}

impl Rules {
    /// Whether a piece can be rotated by 180 degrees.
    pub fn has_half_turn(&self) -> bool {
        self.half_turn != HalfTurn::None
    }

    pub(crate) const MAX_TRAVEL: u32 = 120;

    /// So many of the first fields are in every replay.
    const ALWAYS_RECORDED: usize = 28;

    /// Sets one field by the name and in the form that a rules file uses.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), FieldError> {
        self.set_field(name, value)
    }

    /// How many ticks garbage is in flight.
    pub fn travel(&self) -> u32 {
        self.travel
    }

    /// Whether a piece can be held.
    pub fn has_hold(&self) -> bool {
        self.hold
    }

    /// The preset that these rules are closest to. They equal it if they are unchanged.
    pub fn nearest_preset(&self) -> Preset {
        let distance = |&preset: &Preset| self.changes_from(&preset.into()).len();
        Preset::VARIANTS.iter().copied().min_by_key(distance).unwrap_or_default()
    }

    /// Millionths of a row that a piece falls in this tick.
    pub(crate) fn gravity_at(&self, tick: u32) -> u32 {
        let seconds = (tick / TICKS_PER_SECOND).saturating_sub(self.gravity_rise_after);
        self.gravity.saturating_add(self.gravity_rise.saturating_mul(seconds)).min(MAX_GRAVITY)
    }

    /// The fields as a replay lists them. A later one is left out while it changes nothing, so that
    /// earlier releases still read the file.
    pub(crate) fn recorded_fields(&self) -> Fields {
        let pairs = self.fields().into_iter().zip(Self::default().fields()).enumerate();
        let kept = pairs.filter(|(at, (own, usual))| *at < Self::ALWAYS_RECORDED || own != usual);
        kept.map(|(_, (own, _))| own).collect()
    }

    /// Where `piece` is after spawning and its first drop, unless the spawn is blocked. With
    /// `risen` rows of garbage under `board`, it is that much nearer. `has_cleared` is of the last lock.
    #[inline]
    pub(crate) fn spawn(
        &self,
        board: &Board,
        piece: Piece,
        has_cleared: bool,
        risen: u32,
    ) -> Option<Position> {
        let spawn = Position { y: self.spawn_row as i8 - risen as i8, ..Position::spawn(piece) };
        let lifted = || (spawn.y..HEIGHT as i8).map(|y| Position { y, ..spawn });
        let is_clutch = self.clutch && has_cleared;
        board.enter(spawn).or_else(|| is_clutch.then(lifted)?.find(|&at| board.fits(at)))
    }
}

impl Default for Rules {
    /// The `standard` preset. A field that a message leaves out has this value, so these never
    /// change, and the default of a new field must keep the game as it was.
    fn default() -> Self {
        Self {
            rotation: Rotation::Srs,
            half_turn: HalfTurn::Short,
            pieces: Pieces::Bag,
            previews: 5,
            hold: true,
            ghost: true,
            spins: Spins::T,
            attack_plain: [0, 1, 2, 4],
            attack_mini: [0, 1, 2, 4],
            attack_spin: [2, 4, 6],
            combo: Combo::Table,
            combo_table: [0, 0, 1, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5],
            back_to_back: 1,
            surge: false,
            all_clear: 10,
            all_clear_difficult: false,
            travel: 30,
            garbage_cap: 8,
            messiness: 0,
            lock: Locking::Delay,
            lock_delay: 30,
            lock_resets: 15,
            lock_out: true,
            gravity: 20_000,
            gravity_rise: 3_500,
            gravity_rise_after: 120,
            attack_rise: 8_000,
            attack_rise_after: 180,
            attack_rise_every: Growth::Second,
            spawn_row: VISIBLE_ROWS as u32,
            clutch: false,
            round_last: false,
            garbage_bonus: 0,
            surge_grows_whole: false,
            all_clear_separate: false,
            opener: 0,
        }
    }
}

impl From<Preset> for Rules {
    fn from(preset: Preset) -> Self {
        let standard = Self::default();
        match preset {
            Preset::Standard => standard,
            Preset::League => Self {
                rotation: Rotation::SrsPlus,
                half_turn: HalfTurn::Long,
                spins: Spins::AllMini,
                combo: Combo::Multiplier,
                surge: true,
                all_clear: 5,
                all_clear_difficult: true,
                travel: 20,
                lock_out: false,
                ..standard
            },
            Preset::League2 => Self {
                attack_rise_every: Growth::Tick,
                spawn_row: VISIBLE_ROWS as u32 + 1,
                clutch: true,
                round_last: true,
                garbage_bonus: 1,
                surge_grows_whole: true,
                all_clear_separate: true,
                opener: 14,
                ..Preset::League.into()
            },
            Preset::Classic => Self {
                rotation: Rotation::Plain,
                half_turn: HalfTurn::None,
                pieces: Pieces::Uniform,
                previews: 1,
                hold: false,
                ghost: false,
                spins: Spins::None,
                combo: Combo::None,
                back_to_back: 0,
                all_clear: 0,
                garbage_cap: Range::UNLIMITED,
                lock: Locking::Step,
                ..standard
            },
        }
    }
}

impl HasFields for Rules {
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)> {
        use {Slot::*, Unit::*};
        let range = Range::new;
        let (lines, seconds) = (range(0, 40, Count), range(0, 1800, Seconds).by(10));
        let rise = range(0, ROW, Millionths).by(500);
        vec![
            ("rotation", Choice(&mut self.rotation)),
            ("half_turn", Choice(&mut self.half_turn)),
            ("pieces", Choice(&mut self.pieces)),
            ("previews", Number(&mut self.previews, range(0, MAX_PREVIEWS as u32, Count))),
            ("hold", Flag(&mut self.hold)),
            ("ghost", Flag(&mut self.ghost)),
            ("spins", Choice(&mut self.spins)),
            ("attack_plain", List(&mut self.attack_plain, lines)),
            ("attack_mini", List(&mut self.attack_mini, lines)),
            ("attack_spin", List(&mut self.attack_spin, lines)),
            ("combo", Choice(&mut self.combo)),
            ("combo_table", List(&mut self.combo_table, lines)),
            ("back_to_back", Number(&mut self.back_to_back, lines)),
            ("surge", Flag(&mut self.surge)),
            ("all_clear", Number(&mut self.all_clear, lines)),
            ("all_clear_difficult", Flag(&mut self.all_clear_difficult)),
            ("travel", Number(&mut self.travel, range(12, Self::MAX_TRAVEL, Ticks))),
            ("garbage_cap", Number(&mut self.garbage_cap, range(1, 40, Count).or("all"))),
            ("messiness", Number(&mut self.messiness, range(0, 100, Percent).by(5))),
            ("lock", Choice(&mut self.lock)),
            ("lock_delay", Number(&mut self.lock_delay, range(1, 600, Ticks))),
            ("lock_resets", Number(&mut self.lock_resets, range(1, 100, Count))),
            ("lock_out", Flag(&mut self.lock_out)),
            ("gravity", Number(&mut self.gravity, range(0, MAX_GRAVITY, Millionths).by(10_000))),
            ("gravity_rise", Number(&mut self.gravity_rise, rise)),
            ("gravity_rise_after", Number(&mut self.gravity_rise_after, seconds)),
            ("attack_rise", Number(&mut self.attack_rise, rise)),
            ("attack_rise_after", Number(&mut self.attack_rise_after, seconds)),
            ("attack_rise_every", Choice(&mut self.attack_rise_every)),
            ("spawn_row", Number(&mut self.spawn_row, range(20, 21, Count))),
            ("clutch", Flag(&mut self.clutch)),
            ("round_last", Flag(&mut self.round_last)),
            ("garbage_bonus", Number(&mut self.garbage_bonus, lines)),
            ("surge_grows_whole", Flag(&mut self.surge_grows_whole)),
            ("all_clear_separate", Flag(&mut self.all_clear_separate)),
            ("opener", Number(&mut self.opener, range(0, 100, Count))),
        ]
    }
}
