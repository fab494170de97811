//! The lesson for someone who has never played.

use minoduel_shared::{
    engine::{Action::*, Cell, Piece},
    sandbox::Setup,
};

use super::drill::{KeyHints, Step, covering};
use crate::input::Binding::Act;

pub const LESSON_TITLE: &str = "Learn to play";
pub const LESSON_SUMMARY: &str =
    "New here? A lesson of two minutes, from moving a piece to a T-spin.";

pub(super) const CLOSING_WORDS: &str = "That is the game: keep your stack low and free of holes, and \
                                        send garbage until the other stack reaches the top.";

/// Each step's board with its target in letters, the pieces before that one, the garbage that
/// waits, its words and its keys.
const STEPS: [(&str, &str, u32, &str, KeyHints); 7] = [
    (
        "##........ ######iiii",
        "",
        0,
        "Move the piece over the marked place, and drop it. A full row clears.",
        &[(Act(Left), "move left"), (Act(Right), "move right"), (Act(HardDrop), "hard drop")],
    ),
    (
        ".s.....### #ss####### ##s#######",
        "",
        0,
        "Rotate the piece to fit. Its ghost below shows where it would land.",
        &[(Act(Clockwise), "rotate"), (Act(Anticlockwise), "rotate back")],
    ),
    (
        "#......... ######oo## ######oo##",
        "Z",
        0,
        "This piece does not fit. Hold it for later, and play the next one.",
        &[(Act(Hold), "hold")],
    ),
    (
        "##........ oo..###### oo..######",
        "",
        0,
        "Move over the gap, soft drop to its floor, slide left under the roof, and only then hard drop.",
        &[(Act(Down), "soft drop"), (Act(Floor), "to the floor"), (Act(Left), "move left")],
    ),
    (
        "##........ #########i #########i #########i #########i",
        "",
        0,
        "Clears send garbage to your opponent. One row sends none, but four at once send four.",
        &[(Act(Clockwise), "rotate"), (Act(Right), "move right")],
    ),
    (
        "#......... #######ll# ########l# ########l#",
        "",
        2,
        "The red bar is garbage for you. It rises after a piece that clears nothing. Clear rows to cancel it.",
        &[(Act(Anticlockwise), "rotate back"), (Act(Right), "move right")],
    ),
    (
        "###....... ##ttt##### ###t######",
        "",
        0,
        "A T-spin sends four for two rows. Rotate once, move left once, soft drop to the floor, \
         rotate again, and hard drop.",
        &[(Act(Clockwise), "rotate"), (Act(Down), "soft drop"), (Act(Floor), "to the floor")],
    ),
];

pub(super) fn steps() -> Vec<Step> {
    let step = |(picture, before, incoming, text, controls): (&str, &str, _, &str, _)| {
        let (mut rows, mut cells) = (Vec::new(), Vec::new());
        for (y, row) in (0..).zip(picture.rsplit(' ')) {
            rows.push(std::array::from_fn(|x| {
                (row.as_bytes()[x] == b'#').then_some(Cell::Garbage)
            }));
            cells.extend(
                (0..).zip(row.chars()).filter(|it| it.1.is_alphabetic()).map(|it| (it.0, y)),
            );
        }
        let piece = picture.chars().find_map(Piece::from_letter);
        let queue = before.chars().filter_map(Piece::from_letter).chain(piece).collect();
        let target = piece.and_then(|piece| covering(piece, cells));
        Step {
            setup: Setup { rows, hold: None, queue },
            text: text.to_owned(),
            target,
            incoming,
            controls,
        }
    };
    STEPS.into_iter().map(step).collect()
}
