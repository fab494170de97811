//! The moments that undo and redo go between.

use std::{collections::VecDeque, rc::Rc};

use minoduel_shared::{
    engine::{Controls, Pcg32, Position, TICKS_PER_SECOND},
    sandbox::Sandbox,
};

use super::fumen::{self, Page};
use crate::finesse::Finesse;

/// With the present one, as many as a fumen has pages.
const MAX_MOMENTS: usize = fumen::MAX_PAGES - 1;

const TICKS_PER_MINUTE: u32 = 60 * TICKS_PER_SECOND;

/// Practice garbage comes in attacks of up to this many lines.
const MAX_ATTACK: u32 = 4;

/// The position that was last opened or set by hand, which starting again goes back to.
#[derive(Debug, Default)]
pub(super) struct Origin {
    /// With none, it is an empty board with new pieces each time.
    pub sandbox: Option<Sandbox>,
    /// Those of a fumen's only page.
    pub comment: String,
    pub target: Option<Position>,
}

/// All that an undo takes back.
#[derive(Clone, Debug)]
pub(super) struct Moment {
    pub sandbox: Sandbox,
    pub finesse: Finesse,
    pub origin: Rc<Origin>,
    /// The lines a minute of every tick since the last attack, added up.
    garbage_due: u32,
    attack_sizes: Pcg32,
}

impl Moment {
    pub fn new(sandbox: Sandbox, seed: u64) -> Self {
        let mut finesse = Finesse::default();
        finesse.restart_piece(sandbox.well());
        Self {
            sandbox,
            finesse,
            origin: Rc::default(),
            garbage_due: 0,
            attack_sizes: Pcg32::new(seed, 0),
        }
    }

    /// Makes itself the origin.
    pub fn settle(&mut self, comment: String, target: Option<Position>) {
        self.origin = Rc::new(Origin { sandbox: Some(self.sandbox.clone()), comment, target });
    }

    /// The origin's, until a piece has been placed.
    pub fn target(&self) -> Option<Position> {
        let pieces = |sandbox: &Sandbox| sandbox.well().totals().pieces;
        if self.origin.sandbox.as_ref().map(pieces) == Some(pieces(&self.sandbox)) {
            self.origin.target
        } else {
            None
        }
    }

    /// Lets one tick's share of garbage gather, and sends the next attack once there is enough.
    pub fn gather_garbage(&mut self, lines_a_minute: u32) {
        self.garbage_due += lines_a_minute;
        let mut sizes = self.attack_sizes.clone();
        let lines = 1 + sizes.below(MAX_ATTACK);
        if let Some(rest) = self.garbage_due.checked_sub(lines * TICKS_PER_MINUTE) {
            (self.garbage_due, self.attack_sizes) = (rest, sizes);
            self.sandbox.receive(lines);
        }
    }
}

/// A moment at which a piece had just appeared, and where that went unless an edit came first.
type Entry = (Moment, Option<Position>);

#[derive(Clone, Debug)]
pub(super) struct History {
    past: VecDeque<Entry>,
    present: Entry,
    future: Vec<Entry>,
}

impl History {
    pub fn new(start: Moment) -> Self {
        Self { past: VecDeque::new(), present: (start, None), future: Vec::new() }
    }

    /// When the piece in play appeared.
    pub fn present(&self) -> &Moment {
        &self.present.0
    }

    /// A lock where it is `placed`, or an edit, has led to `next`.
    pub fn add(&mut self, placed: Option<Position>, next: Moment) {
        let (before, _) = std::mem::replace(&mut self.present, (next, None));
        self.past.drain(..(self.past.len() + 1).saturating_sub(MAX_MOMENTS));
        self.past.push_back((before, placed));
        self.future.clear();
    }

    pub fn replace_present(&mut self, moment: Moment) {
        self.present.0 = moment;
    }

    pub fn undo(&mut self) {
        if let Some(entry) = self.past.pop_back() {
            self.future.push(std::mem::replace(&mut self.present, entry));
        }
    }

    pub fn redo(&mut self) {
        if let Some(entry) = self.future.pop() {
            self.past.push_back(std::mem::replace(&mut self.present, entry));
        }
    }

    /// A page for each piece since the last edit or new start, as far back as they fit, and one for
    /// the board that they leave.
    pub fn fumen(&self) -> Option<String> {
        let page = |moment: &Moment, piece| Page {
            rows: moment.sandbox.setup().rows,
            piece,
            comment: None,
        };
        let since =
            self.past.iter().rposition(|entry| entry.1.is_none()).map_or(0, |edit| edit + 1);
        let moves = self.past.range(since..).map(|entry| page(&entry.0, entry.1));
        let pages: Vec<_> = moves.chain([page(self.present(), None)]).collect();
        let counts =
            std::iter::successors(Some(pages.len()), |&count| (count > 1).then_some(count * 3 / 4));
        counts
            .filter_map(|count| fumen::write(&pages[pages.len() - count..]))
            .find(|it| fumen::link(it).len() <= fumen::MAX_CHARS)
    }
}
