//! One player's board, and all that is shown around it.

use minoduel_shared::{
    engine::{
        Action, Board, Cell, HEIGHT, Lock, Piece, Position, TICKS_PER_SECOND, VISIBLE_ROWS, WIDTH,
        Well,
    },
    picture::is_in_danger,
};
use minoduel_words::say;

use super::{Hint, Stat, Text, callout::callout, stats};
use crate::input::{Binding, Key, Keymap};

/// The visible rows, and the two above them that pieces spawn in.
pub const BOARD_ROWS: usize = VISIBLE_ROWS + 2;
/// How often the rates of a live board move. Any oftener, and they could not be read.
const RATES_TICKS: u32 = TICKS_PER_SECOND / 2;

const HINTED: [Binding; 7] = {
    use {Action::*, Binding::Act};
    [
        Act(Left),
        Act(Right),
        Act(Clockwise),
        Act(Anticlockwise),
        Act(HardDrop),
        Act(Hold),
        Binding::Help,
    ]
};

/// Columns from the left and rows from the bottom.
pub type Cells = [(i8, i8); 4];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct FallingView {
    pub piece: Piece,
    pub cells: Cells,
    pub ghost: Option<Cells>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct HoldView {
    pub piece: Option<Piece>,
    pub is_usable: bool,
}

/// A cell that is pointed out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Mark {
    pub x: i8,
    pub y: i8,
    /// The piece that is to go there. With none it is a cursor.
    pub piece: Option<Piece>,
    /// Whether another piece goes first.
    pub is_later: bool,
}

impl Mark {
    /// Each piece where it is on the board now, before the rows between its cells have cleared.
    pub(crate) fn of(board: &Board, places: &[Position]) -> Vec<Self> {
        let (mut board, mut marks) = (*board, Vec::new());
        let mut rows: Vec<_> = (0..HEIGHT as i8).collect();
        for (index, &place) in places.iter().enumerate() {
            let (piece, is_later) = (Some(place.piece), index > 0);
            let mark =
                |(x, y): (i8, i8)| Some(Self { x, y: *rows.get(y as usize)?, piece, is_later });
            marks.extend(place.cells().into_iter().filter_map(mark));
            let (cleared, mut heights) = (board.place(place), 0..);
            rows.retain(|_| heights.next().is_some_and(|y| cleared >> y & 1 == 0));
        }
        marks
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct BoardView {
    /// From the bottom to the top of the stack, and no more than [`BOARD_ROWS`].
    #[cfg_attr(feature = "page", serde(serialize_with = "as_letters"), tsify(type = "string[]"))]
    pub rows: Vec<[Option<Cell>; WIDTH]>,
    pub falling: Option<FallingView>,
    pub marks: Vec<Mark>,
    /// Unless the rules have no hold.
    pub hold: Option<HoldView>,
    pub next: Vec<Piece>,
    /// Lines of garbage that have arrived, and lines still on their way.
    pub pending: u32,
    pub in_flight: u32,
    pub has_lost: bool,
    pub is_in_danger: bool,
    /// How many pieces have locked, and the last of them. [Cues](super::cues) come from these.
    #[cfg_attr(feature = "page", serde(skip))]
    pub(crate) pieces: u32,
    #[cfg_attr(feature = "page", serde(skip))]
    pub(crate) last_lock: Option<Lock>,
    pub callout: Vec<Text>,
    pub rates: [Stat; 3],
    pub sent: Stat,
    /// Whether those two are shown.
    pub shows_stats: bool,
    /// The share of its attack that it sends, unless that is all of it.
    pub handicap: Option<Stat>,
    pub banner: Option<Text>,
    pub countdown: Option<u32>,
    /// For one's own board, the keys that a newcomer needs.
    #[cfg_attr(feature = "page", serde(skip))]
    pub(crate) hint_keys: Option<[Option<Key>; HINTED.len()]>,
}

/// Each row as a piece's letter, `#` for garbage or `.` for each cell.
#[cfg(feature = "page")]
pub(super) fn as_letters<S: serde::Serializer>(
    rows: &[[Option<Cell>; WIDTH]],
    out: S,
) -> Result<S::Ok, S::Error> {
    out.collect_seq(
        rows.iter().map(|row| {
            row.iter().copied().map(minoduel_shared::picture::letter).collect::<String>()
        }),
    )
}

/// A piece's cells as hold and the previews show it.
pub fn preview_cells(piece: Piece) -> Cells {
    Position { x: 0, y: 0, ..Position::spawn(piece) }.cells()
}

impl BoardView {
    /// Call-outs show only while time is passing in it, which is `live`, or they would freeze.
    pub fn new(well: &Well, in_flight: u32, live: bool) -> Self {
        let (height, tick, totals) = (well.board().height(), well.tick(), well.totals());
        let row = |y| std::array::from_fn(|x| well.cell(x, y));
        let (ghost, percent) = (well.ghost().map(Position::cells), well.attack_percent());
        let hold = HoldView { piece: well.held(), is_usable: well.can_hold() };
        Self {
            rows: (0..BOARD_ROWS.min(height as usize)).map(row).collect(),
            falling: well.falling().map(|at| FallingView {
                piece: at.piece,
                cells: at.cells(),
                ghost,
            }),
            marks: Vec::new(),
            hold: well.rules().has_hold().then_some(hold),
            next: well.previews().to_vec(),
            pending: well.pending(),
            in_flight,
            has_lost: well.loss().is_some(),
            is_in_danger: is_in_danger(well, well.pending().saturating_add(in_flight)),
            pieces: totals.pieces,
            last_lock: well.last_lock().copied(),
            callout: callout(well, live),
            rates: stats::rates(totals, tick - if live { tick % RATES_TICKS } else { 0 }),
            sent: Stat::new(say!(stat_sent_box), totals.sent.min(999)),
            shows_stats: true,
            handicap: (percent != 100)
                .then(|| Stat::new(say!(stat_handicap), format!("{percent}%"))),
            banner: None,
            countdown: None,
            hint_keys: None,
        }
    }

    /// As the board of the person who has these keys.
    pub fn with_hints(self, keymap: &Keymap) -> Self {
        Self { hint_keys: Some(HINTED.map(|binding| keymap.main_key(binding))), ..self }
    }

    /// Whether someone plays it on this device.
    pub fn is_played_here(&self) -> bool {
        self.hint_keys.is_some()
    }

    /// Any for help is the last, and leads to the rest. They are put in words only when drawn, and not on every tick.
    pub fn hints(&self) -> Vec<Hint> {
        let Some(keys) = self.hint_keys else { return Vec::new() };
        let [left, right, clockwise, anticlockwise, drop, hold, help] =
            keys.map(Key::label_or_dash);
        let hints = [
            Some(Hint::new(left + &right, say!(hint_move))),
            Some(Hint::new(clockwise + &anticlockwise, say!(hint_rotate))),
            Some(Hint::new(drop.replace("Space", "Spc"), say!(hint_drop))),
            self.hold.map(|_| Hint::new(hold, say!(hint_hold))),
            keys[HINTED.len() - 1].map(|_| Hint::new(help, say!(hint_help))),
        ];
        hints.into_iter().flatten().collect()
    }
}
