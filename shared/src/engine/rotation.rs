//! Turns, their kicks, and which of them are spins.

use serde::{Deserialize, Serialize};

use super::{
    Board, Facing, Piece, Position, Rules, Spins,
    rules::{HalfTurn, Rotation},
};

/// A way to turn a piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// A quarter turn to the right.
    Clockwise,
    /// A half turn.
    Half,
    /// A quarter turn to the left.
    Anticlockwise,
}

impl Turn {
    pub(crate) const ALL: [Self; 3] = [Self::Clockwise, Self::Half, Self::Anticlockwise];
}

/// How a piece came to its place.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Spin {
    /// By no spin.
    #[default]
    None,
    /// By a mini spin.
    Mini,
    /// By a full T-spin.
    Full,
}

type Offset = (i8, i8);
/// Kicks by the facing turned from: clockwise, then anticlockwise. (0, 0) is tried before them.
type QuarterKicks = [[[Offset; 4]; 2]; 4];

const JLSTZ: QuarterKicks = [
    [[(-1, 0), (-1, 1), (0, -2), (-1, -2)], [(1, 0), (1, 1), (0, -2), (1, -2)]],
    [[(1, 0), (1, -1), (0, 2), (1, 2)], [(1, 0), (1, -1), (0, 2), (1, 2)]],
    [[(1, 0), (1, 1), (0, -2), (1, -2)], [(-1, 0), (-1, 1), (0, -2), (-1, -2)]],
    [[(-1, 0), (-1, -1), (0, 2), (-1, 2)], [(-1, 0), (-1, -1), (0, 2), (-1, 2)]],
];
const I_SRS: QuarterKicks = [
    [[(-2, 0), (1, 0), (-2, -1), (1, 2)], [(-1, 0), (2, 0), (-1, 2), (2, -1)]],
    [[(-1, 0), (2, 0), (-1, 2), (2, -1)], [(2, 0), (-1, 0), (2, 1), (-1, -2)]],
    [[(2, 0), (-1, 0), (2, 1), (-1, -2)], [(1, 0), (-2, 0), (1, -2), (-2, 1)]],
    [[(1, 0), (-2, 0), (1, -2), (-2, 1)], [(-2, 0), (1, 0), (-2, -1), (1, 2)]],
];
const I_SRS_PLUS: QuarterKicks = [
    [[(1, 0), (-2, 0), (-2, -1), (1, 2)], [(-1, 0), (2, 0), (2, -1), (-1, 2)]],
    [I_SRS[1][0], [(-1, 0), (2, 0), (-1, -2), (2, 1)]],
    [I_SRS[2][0], [(-2, 0), (1, 0), (-2, 1), (1, -2)]],
    [I_SRS[3][0], [(1, 0), (-2, 0), (1, 2), (-2, -1)]],
];
/// The long half turn's kicks by the facing turned from. The short one has only the first.
const HALF: [[Offset; 5]; 4] = [
    [(0, 1), (1, 1), (-1, 1), (1, 0), (-1, 0)],
    [(1, 0), (1, 2), (1, 1), (0, 2), (0, 1)],
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0)],
    [(-1, 0), (-1, 2), (-1, 1), (0, 2), (0, 1)],
];

/// One place that a turn tries.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Kick {
    pub dx: i8,
    pub dy: i8,
    /// A quarter turn's last kick, which makes any T-spin a full one.
    pub last: bool,
}

impl Rules {
    /// Turns a piece on `board`. Returns where it lands and the spin that it would lock with
    /// there, or `None` if no kick fits. An O turns into itself.
    ///
    /// ```
    /// use minoduel_shared::engine::{Board, Facing, Piece, Position, Rules, Spin, Turn};
    ///
    /// let board: Board = "
    ///     XXX.......
    ///     XX...XXXXX
    ///     XXX.XXXXXX
    /// ".parse()?;
    /// let t = Position { piece: Piece::T, facing: Facing::East, x: 3, y: 0 };
    /// let (turned, spin) = Rules::default().turn(&board, t, Turn::Clockwise).unwrap();
    /// assert_eq!((turned.facing, turned.x, spin), (Facing::South, 2, Spin::Full));
    /// # Ok::<(), minoduel_shared::engine::BoardError>(())
    /// ```
    pub fn turn(&self, board: &Board, from: Position, turn: Turn) -> Option<(Position, Spin)> {
        if from.piece == Piece::O {
            return Some((from, Spin::None));
        }
        let (facing, mut kicks) = self.kicks(from.piece, from.facing, turn)?;
        kicks.find_map(|kick| {
            let to = Position { facing, ..from }.moved(kick.dx, kick.dy);
            board.fits(to).then(|| (to, spin_at(self.spins, board, to, kick.last)))
        })
    }

    /// The facing after a turn and the moves of the position to try, if the rules allow the turn.
    pub(crate) fn kicks(
        &self,
        piece: Piece,
        from: Facing,
        turn: Turn,
    ) -> Option<(Facing, impl Iterator<Item = Kick> + use<>)> {
        let to = Facing::ALL[(from as usize + turn as usize + 1) % 4];
        let quarter = |table: &'static QuarterKicks| {
            &table[from as usize][usize::from(turn == Turn::Anticlockwise)][..]
        };
        let offsets: &'static [Offset] = match (turn, self.half_turn, self.rotation, piece) {
            (Turn::Half, HalfTurn::None, ..) => return None,
            (_, _, Rotation::Plain, _) => &[],
            (Turn::Half, HalfTurn::Short, ..) | (Turn::Half, _, _, Piece::I) => {
                &HALF[from as usize][..1]
            }
            (Turn::Half, ..) => &HALF[from as usize],
            (_, _, Rotation::Srs, Piece::I) => quarter(&I_SRS),
            (_, _, Rotation::SrsPlus, Piece::I) => quarter(&I_SRS_PLUS),
            _ => quarter(&JLSTZ),
        };
        let (before, after) = (piece.shape(from).corner, piece.shape(to).corner);
        let kicks = [(0, 0)].iter().chain(offsets).enumerate().map(move |(index, (dx, dy))| Kick {
            dx: dx + after.0 - before.0,
            dy: dy + after.1 - before.1,
            last: index == 4 && turn != Turn::Half,
        });
        Some((to, kicks))
    }
}

/// The spin of a piece that has just turned into `at`.
pub(crate) fn spin_at(spins: Spins, board: &Board, at: Position, last_kick: bool) -> Spin {
    if at.piece == Piece::T && spins != Spins::None {
        let corner = at.piece.shape(at.facing).corner;
        let (x, y) = (at.x - corner.0 + 1, at.y - corner.1 + 1);
        // Clockwise from the upper left, so a facing points between its own index and the next.
        let corners = [(-1, 1), (1, 1), (1, -1), (-1, -1)];
        let filled = corners.map(|(dx, dy)| board.is_solid(x + dx, y + dy));
        if filled.iter().filter(|&&filled| filled).count() >= 3 {
            let front = filled[at.facing as usize] && filled[(at.facing as usize + 1) % 4];
            return if front || last_kick { Spin::Full } else { Spin::Mini };
        }
    }
    let moves = [(-1, 0), (1, 0), (0, 1), (0, -1)];
    let stuck = || moves.iter().all(|&(dx, dy)| !board.fits(at.moved(dx, dy)));
    if spins == Spins::AllMini && stuck() { Spin::Mini } else { Spin::None }
}
