//! One frame of the screen, and how it differs from another.
//!
//! Most frames are drawn and compared whole, so a cell is a small value with no string in it.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use super::style::Style;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    pub letter: char,
    pub style: Style,
    /// Whether `letter` only starts a cluster, such as a flag or a letter with an accent.
    starts_cluster: bool,
}

impl Cell {
    pub fn new(letter: char, style: Style) -> Self {
        Self { letter, style, starts_cluster: false }
    }
}

/// A wide character is followed by a blank cell, which is not shown.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    columns: u16,
    rows: u16,
    cells: Vec<Cell>,
    /// By the index of their cells, the latest last.
    clusters: Vec<(usize, String)>,
    /// Where boards were drawn, in that order.
    pub boards: Vec<BoardPlace>,
}

/// Of a board's cells, without its walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardPlace {
    pub x: u16,
    pub y: u16,
    pub width: u16,
}

/// New cells for some places of a grid. Neither they nor those that they replace are wide.
pub type Patch = Vec<((u16, u16), Cell)>;

impl Grid {
    pub fn new(columns: u16, rows: u16) -> Self {
        let cells = vec![Cell::new(' ', Style::PLAIN); usize::from(columns) * usize::from(rows)];
        Self { columns, rows, cells, clusters: Vec::new(), boards: Vec::new() }
    }

    pub fn size(&self) -> (u16, u16) {
        (self.columns, self.rows)
    }

    pub fn fill(&mut self, cell: Cell) {
        self.cells.fill(cell);
        self.clusters.clear();
        self.boards.clear();
    }

    pub fn apply(&mut self, patch: &Patch) {
        for &((x, y), new) in patch {
            if let Some(cell) = self.cell_mut(x, y) {
                *cell = new;
            }
        }
    }

    fn index(&self, x: u16, y: u16) -> usize {
        usize::from(y) * usize::from(self.columns) + usize::from(x)
    }

    pub fn cell_mut(&mut self, x: u16, y: u16) -> Option<&mut Cell> {
        let index = self.index(x, y);
        if x < self.columns { self.cells.get_mut(index) } else { None }
    }

    /// Gives a cell the whole cluster that its letter starts.
    pub fn set_cluster(&mut self, x: u16, y: u16, cluster: &str) {
        if let Some(cell) = self.cell_mut(x, y) {
            cell.starts_cluster = true;
            self.clusters.push((self.index(x, y), cluster.to_owned()));
        }
    }

    fn cluster(&self, index: usize) -> Option<&str> {
        let latest = || self.clusters.iter().rfind(|cluster| cluster.0 == index);
        self.cells[index].starts_cluster.then(latest)?.map(|cluster| &*cluster.1)
    }

    /// A cell inside the grid.
    pub fn cell(&self, x: u16, y: u16) -> Cell {
        self.cells[self.index(x, y)]
    }

    /// Adds what a cell inside the grid shows to `text`.
    pub fn push_text(&self, x: u16, y: u16, text: &mut String) {
        match self.cluster(self.index(x, y)) {
            Some(cluster) => text.push_str(cluster),
            None => text.push(self.cell(x, y).letter),
        }
    }

    pub fn is_wide(&self, x: u16, y: u16) -> bool {
        if x >= self.columns || y >= self.rows {
            return false;
        }
        match self.cluster(self.index(x, y)) {
            Some(cluster) => cluster.width() > 1,
            None => self.cell(x, y).letter.width() > Some(1),
        }
    }

    /// The cells to write, in order, to a screen of the same size that shows `shown`.
    pub fn changes_from(&self, shown: &Self) -> Vec<(u16, u16)> {
        let mut changes = Vec::new();
        let width = self.columns.max(1).into();
        let rows = (0..).zip(self.cells.chunks(width).zip(shown.cells.chunks(width)));
        let has_same_clusters = self.clusters == shown.clusters;
        for (y, _) in rows.filter(|(_, (row, old))| !has_same_clusters || row != old) {
            // Writing over half of a wide character erases the other half too.
            let mut erased_to = 0;
            for x in 0..self.columns {
                let index = self.index(x, y);
                let is_same = self.cells[index] == shown.cells[index]
                    && self.cluster(index) == shown.cluster(index);
                if is_same && x >= erased_to {
                    continue;
                }
                erased_to = x + 1 + u16::from(shown.is_wide(x, y));
                if x > 0 && self.is_wide(x - 1, y) {
                    continue;
                }
                // Terminals disagree on how wide some emoji are, so the cell after one is blanked first.
                if self.is_wide(x, y) && x + 1 < self.columns {
                    changes.push((x + 1, y));
                }
                changes.push((x, y));
            }
        }
        changes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// `_` is the blank after a wide character.
    fn row(cells: &str) -> Grid {
        let mut grid = Grid::new(5, 1);
        for (x, cell) in (0..).zip(cells.split(' ')) {
            let letter = cell.replace('_', " ").chars().next().unwrap();
            *grid.cell_mut(x, 0).unwrap() = Cell::new(letter, Style::PLAIN);
            if cell.chars().count() > 1 {
                grid.set_cluster(x, 0, cell);
            }
        }
        grid
    }

    #[test]
    fn only_what_differs_is_written_and_no_half_of_a_wide_character_is_left() {
        for (shown, next, expected) in [
            ("a 김 _ e\u{301}", "a 김 _ e\u{301}", ""),
            ("a b c", "a x c", "1x"),
            ("e\u{301}", "e\u{302}", "0e\u{302}"),
            ("김 _ c", "a _ c", "0a,1 "),
            ("a b c", "김 _ c", "1 ,0김"),
            ("a 김 _ d", "늘 _ _ d", "1 ,0늘,2 "),
            ("김 _ c", "김 x c", ""),
        ] {
            let (grid, mut changes) = (row(next), String::new());
            for (x, y) in grid.changes_from(&row(shown)) {
                changes += &format!(",{x}");
                grid.push_text(x, y, &mut changes);
            }
            assert_eq!(changes.trim_start_matches(','), expected, "{shown} to {next}");
        }
    }
}
