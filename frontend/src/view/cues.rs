//! What has just happened on a board, for sounds and effects. It is read from two of its views, so
//! a match, a solo game and a replay all give the same.

use minoduel_shared::engine::{Lock, Piece, Spin};

use super::{BOARD_ROWS, BoardView, Cells, FallingView, Tone};

/// More pieces than this between two views is a jump, as in a replay, and gives no cues.
const MAX_NEW_PIECES: u32 = 3;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")
)]
pub enum BoardCue {
    Move,
    Rotate,
    Hold,
    /// A piece has locked here, after a hard drop of so many rows.
    Lock {
        piece: Piece,
        cells: Cells,
        dropped: u8,
    },
    Spin {
        piece: Piece,
        cells: Cells,
    },
    /// The rows are counted as they were before it.
    Clear {
        rows: Vec<u8>,
        combo: u32,
        is_difficult: bool,
        is_all_clear: bool,
    },
    Attack {
        lines: u32,
    },
    /// More garbage is on its way here.
    Incoming {
        lines: u32,
    },
    Garbage {
        rows: u32,
    },
    Danger,
    Countdown,
    Go,
    TopOut,
    Win,
    /// It has knocked someone out of a battle. No board shows that, so [`between`] does not give it.
    Knockout,
}

/// The cues that lead from one view of a board to the next.
pub fn between(before: &BoardView, after: &BoardView) -> Vec<BoardCue> {
    let mut cues = Vec::new();
    match (after.pieces.checked_sub(before.pieces), before.falling.zip(after.falling)) {
        (Some(0), _) if before.hold != after.hold => cues.push(BoardCue::Hold),
        (Some(0), Some((from, to))) => cues.extend(movement(from, to)),
        (Some(1..=MAX_NEW_PIECES), _) => {
            cues.extend(after.last_lock.iter().flat_map(|lock| locked(before, lock)))
        }
        (Some(0), None) => {}
        _ => return after.countdown.map(|_| BoardCue::Countdown).into_iter().collect(),
    }
    let threat = |board: &BoardView| board.pending.saturating_add(board.in_flight);
    let lines = threat(after).saturating_sub(threat(before));
    let has_begun = |holds: fn(&BoardView) -> bool| holds(after) && !holds(before);
    let others = [
        (lines > 0, BoardCue::Incoming { lines }),
        (has_begun(|board| board.is_in_danger), BoardCue::Danger),
        (after.countdown.is_some() && after.countdown != before.countdown, BoardCue::Countdown),
        (after.countdown.is_none() && before.countdown == Some(1), BoardCue::Go),
        (has_begun(|board| board.has_lost), BoardCue::TopOut),
        (
            has_begun(|board| board.banner.as_ref().is_some_and(|it| it.tone == Tone::Good)),
            BoardCue::Win,
        ),
    ];
    cues.extend(others.into_iter().filter_map(|(holds, cue)| holds.then_some(cue)));
    cues
}

/// The leftmost column and the lowest row.
fn corner(cells: Cells) -> (i8, i8) {
    cells.into_iter().fold((i8::MAX, i8::MAX), |(left, low), (x, y)| (left.min(x), low.min(y)))
}

fn movement(from: FallingView, to: FallingView) -> Option<BoardCue> {
    let shape = |cells: Cells| cells.map(|(x, y)| (x - corner(cells).0, y - corner(cells).1));
    if from.piece != to.piece {
        None
    } else if shape(from.cells) != shape(to.cells) {
        Some(BoardCue::Rotate)
    } else {
        (corner(from.cells).0 != corner(to.cells).0).then_some(BoardCue::Move)
    }
}

fn locked(before: &BoardView, lock: &Lock) -> impl Iterator<Item = BoardCue> + use<> {
    let (piece, cells) = (lock.position.piece, lock.position.cells());
    let fell = before.falling.map_or(0, |from| corner(from.cells).1 - corner(cells).1);
    let cues = [
        Some(BoardCue::Lock { piece, cells, dropped: fell.max(0).unsigned_abs() }),
        (lock.spin != Spin::None).then_some(BoardCue::Spin { piece, cells }),
        lock.clear.map(|clear| BoardCue::Clear {
            rows: (0..BOARD_ROWS as u8).filter(|y| lock.rows >> y & 1 == 1).collect(),
            combo: clear.combo,
            is_difficult: clear.back_to_back.is_some(),
            is_all_clear: clear.all_clear,
        }),
        (lock.sent > 0).then_some(BoardCue::Attack { lines: lock.sent }),
        (lock.received > 0).then_some(BoardCue::Garbage { rows: lock.received }),
    ];
    cues.into_iter().flatten()
}

#[cfg(test)]
mod tests {
    use minoduel_shared::engine::{Action, Rules, Well};

    use super::*;

    fn cues_of(well: &mut Well, change: impl FnOnce(&mut Well)) -> Vec<BoardCue> {
        let before = BoardView::new(well, 0, true);
        change(well);
        between(&before, &BoardView::new(well, 0, true))
    }

    #[test]
    fn each_action_has_its_cue_and_falling_or_a_jump_has_none() {
        let starts_with_t = |well: &Well| well.falling().unwrap().piece == Piece::T;
        let mut well =
            (0..).map(|seed| Well::new(Rules::default(), seed)).find(starts_with_t).unwrap();
        let mut check = |actions: &[Action], expected: &[BoardCue]| {
            let cues =
                cues_of(&mut well, |well| actions.iter().for_each(|&action| _ = well.act(action)));
            assert_eq!(cues, expected, "{actions:?}");
        };
        check(&[Action::Left], &[BoardCue::Move]);
        check(&[Action::Down], &[]);
        check(&[Action::Clockwise], &[BoardCue::Rotate]);
        check(&[Action::Hold], &[BoardCue::Hold]);
        check(&[Action::HardDrop; 4], &[]);

        assert_eq!(cues_of(&mut well, |well| well.receive(2)), [BoardCue::Incoming { lines: 2 }]);
        let (from, to) = (well.falling().unwrap(), well.ghost().unwrap());
        let lock =
            BoardCue::Lock { piece: to.piece, cells: to.cells(), dropped: from.y.abs_diff(to.y) };
        assert_eq!(
            cues_of(&mut well, |well| _ = well.act(Action::HardDrop)),
            [lock, BoardCue::Garbage { rows: 2 }]
        );
    }
}
