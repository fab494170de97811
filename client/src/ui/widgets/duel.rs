//! Two halves under a header.

use minoduel_shared::protocol::Millis;

use super::{Size, half::PlayerPanel, page};
use crate::ui::{
    canvas::{Area, Canvas, width_of},
    words,
};

/// A side panel needs this many columns to be worth having.
const MIN_PANEL: i32 = 26;
const MAX_PANEL: i32 = 44;

pub struct Side<'a> {
    pub name: &'a str,
    pub ping: Option<Millis>,
    pub score: u32,
    pub half: PlayerPanel<'a>,
}

pub struct Duel<'a> {
    /// The left one first.
    pub sides: [Side<'a>; 2],
    pub first_to: u32,
    pub ticks: u32,
    pub viewers: u32,
}

/// Where else there is room to draw.
pub struct Spaces {
    /// Between the wells, over the panels there.
    pub middle: Area,
    /// The row of the floor, or the one below it.
    pub status: Area,
    pub side_panel: Option<Area>,
}

impl Duel<'_> {
    /// Gives `None` if the terminal is too small, having said so.
    pub fn draw(&self, canvas: &mut Canvas) -> Option<Spaces> {
        let Some(size) = Size::fitting(canvas, 2, 0) else {
            page::too_small(canvas, Size::min(canvas.theme).needs(2));
            return None;
        };
        let (width, height) = size.needs(2);
        let panel = Some((canvas.width - width).min(MAX_PANEL)).filter(|&spare| spare >= MIN_PANEL);
        let x = (canvas.width - width - panel.unwrap_or(0)) / 2;
        let y = (canvas.height - height - 1).max(0) / 2;
        let half = size.half_width();
        for (index, side) in (0..).zip(&self.sides) {
            side.half.draw(&mut canvas.part(x + index * half, y + 1, half, height - 1), size);
        }
        self.header(&mut canvas.part(x, y, width, 1), size);
        Some(Spaces {
            middle: Area {
                x: x + half - size.margin(),
                y: y + 1,
                width: 2 * size.margin(),
                height: height - 1,
            },
            status: Area { x, y: (y + height).min(canvas.height - 1), width, height: 1 },
            side_panel: panel.map(|panel| Area {
                x: x + width + 2,
                y: y + 1,
                width: panel - 3,
                height: height - 1,
            }),
        })
    }

    fn header(&self, canvas: &mut Canvas, size: Size) {
        let theme = canvas.theme;
        // Over a small well, the names also take the corners.
        let spill = if size == Size::Small { size.margin() } else { 0 };
        let room = size.well_width() + spill;
        for (x, side) in
            [size.margin() - spill, size.half_width() + size.margin()].into_iter().zip(&self.sides)
        {
            let ping = side.ping.map(|ping| format!(" {}ms", ping.0.min(999))).unwrap_or_default();
            let mut over = canvas.part(x, 0, room, 1);
            let after = over.text(
                ((room - width_of(side.name) - width_of(&ping)) / 2).max(0),
                0,
                side.name,
                theme.strong,
            );
            over.text(after, 0, &ping, theme.dim);
        }
        let [left, right] = self.sides.each_ref().map(|side| side.score);
        let mut middle = canvas.part(size.half_width() - 8, 0, 16, 1);
        middle.centred(0, &words::clock(self.ticks), theme.text);
        middle.text(0, 0, &format!(" {left} "), theme.accent.reversed());
        middle.right(0, &format!(" {right} "), theme.accent.reversed());
        if size != Size::Small {
            let is_short = width_of(self.sides[0].name) <= 10;
            let length = format!("{}{}", if is_short { "first to " } else { "FT" }, self.first_to);
            canvas.text(0, 0, &length, theme.dim);
            if self.viewers > 0 {
                let viewers = words::count(self.viewers, "viewer", "viewers");
                canvas.right(
                    0,
                    &if viewers.len() > 9 { format!("{} view", self.viewers) } else { viewers },
                    theme.dim,
                );
            }
        }
    }
}
