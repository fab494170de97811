//! Boards to go through in turn, each perhaps with a place that its piece must take.

use minoduel_shared::{
    engine::{Action, Cell, Facing, Piece, Position},
    sandbox::{Row, Setup},
};

use super::{Queue, fumen::Page};

/// With the piece in play, they fill the previews.
const PIECES_AHEAD: usize = 6;

#[derive(Clone, Debug, Default)]
pub struct Step {
    pub setup: Setup,
    pub text: String,
    pub(super) target: Option<Position>,
    /// Lines of garbage that wait.
    pub(super) incoming: u32,
    /// Whose keys to point out.
    pub(super) controls: &'static [Action],
}

#[derive(Clone, Debug)]
pub(super) struct Drill {
    pub steps: Vec<Step>,
    pub at: usize,
    pub misses: u32,
    pub is_lesson: bool,
    /// Whether the last step's piece has been placed.
    pub is_past_the_end: bool,
}

impl Drill {
    pub fn new(steps: Vec<Step>, at: usize, is_lesson: bool) -> Self {
        Self { steps, at, misses: 0, is_lesson, is_past_the_end: false }
    }

    pub fn step(&self) -> &Step {
        &self.steps[self.at]
    }

    pub fn is_on_last(&self) -> bool {
        self.at + 1 == self.steps.len()
    }

    pub fn target(&self) -> Option<Position> {
        if !self.is_past_the_end { self.step().target } else { None }
    }

    pub fn is_done(&self) -> bool {
        self.is_on_last() && self.target().is_none()
    }
}

/// The piece that covers exactly these cells.
pub(super) fn covering(piece: Piece, cells: Vec<(i8, i8)>) -> Option<Position> {
    let cells = cells.try_into().ok()?;
    Facing::ALL.into_iter().find_map(|facing| Position::covering(piece, facing, cells))
}

fn cell(rows: &[Row], (x, y): (i8, i8)) -> Option<Cell> {
    *rows.get(usize::try_from(y).ok()?)?.get(x as usize)?
}

/// Many fumens have no pieces, and paint each on the next page.
fn painted(rows: &[Row], next: &[Row]) -> Option<Position> {
    let all = (0..next.len() as i8).flat_map(|y| (0..10).map(move |x| (x, y)));
    let added: Vec<_> =
        all.filter(|&at| cell(rows, at).is_none() && cell(next, at).is_some()).collect();
    let Cell::Piece(piece) = cell(next, *added.first()?)? else { return None };
    covering(piece, added)
}

/// Whether a piece could lock there. Full rows go before play begins, and would move the place.
fn rests(rows: &[Row], at: Position) -> bool {
    let is_free = |at: Position| at.cells().iter().all(|&it| it.1 >= 0 && cell(rows, it).is_none());
    is_free(at) && !is_free(at.moved(0, -1)) && rows.iter().all(|row| row.contains(&None))
}

/// A step for each page. The queue is the quiz's while that fits, or else the pieces of the pages.
pub(super) fn steps_of(pages: Vec<Page>) -> Vec<Step> {
    let piece_of = |(index, page): (usize, &Page)| {
        page.piece.or_else(|| painted(&page.rows, &pages.get(index + 1)?.rows))
    };
    let pieces: Vec<_> = pages.iter().enumerate().map(piece_of).collect();
    let (mut quiz, mut text, mut steps) = (None, String::new(), Vec::new());
    for (index, page) in pages.into_iter().enumerate() {
        if let Some((queue, words)) = page.comment.as_deref().map(Queue::from_comment) {
            (quiz, text) = (queue, words.to_owned());
        }
        // A chained quiz goes on with its next part once it has no pieces left.
        while quiz.as_ref().is_some_and(|it: &Queue| it.hold.is_none() && it.pieces.is_empty())
            && let (Some(queue), words) = Queue::from_comment(&text)
        {
            (quiz, text) = (Some(queue), words.to_owned());
        }
        let next = quiz.as_ref().and_then(|quiz: &Queue| {
            pieces[index].map_or(Some(quiz.clone()), |at| quiz.after(at.piece))
        });
        let coming = pieces[index..].iter().flatten().map(|at| at.piece).take(PIECES_AHEAD);
        let queue = match quiz {
            Some(quiz) if next.is_some() => quiz,
            _ => Queue { hold: None, pieces: coming.collect() },
        };
        steps.push(Step {
            target: pieces[index].filter(|&at| rests(&page.rows, at)).map(Position::canonical),
            setup: Setup { rows: page.rows, hold: queue.hold, queue: queue.pieces },
            text: Queue::words_of(&text).to_owned(),
            ..Step::default()
        });
        quiz = next;
    }
    steps
}
