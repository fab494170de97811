//! One player's half of the screen: hold, call-outs, figures, meter, well and previews.

use minoduel_shared::{
    commentary,
    engine::{Action, Position, Well},
};
use ratatui::style::Style;

use super::{Size, callout, letters, well};
use crate::{
    config::{Binding, Keys},
    ui::{canvas::Canvas, theme::Tile},
};

const PANEL: i32 = 8;

pub struct PlayerPanel<'a> {
    pub well: &'a Well,
    pub in_flight: u32,
    /// Whether time is passing in the well.
    pub live: bool,
    /// Shown over the spawn rows.
    pub banner: Option<(&'a str, Style)>,
    pub countdown: Option<u32>,
    /// The keys to hint at, for one's own well.
    pub keys: Option<&'a Keys>,
}

/// Differs whenever a well is drawn differently.
#[derive(Debug, PartialEq)]
pub struct Looks(Option<Position>, [u32; 4], [bool; 3], Option<bool>);

impl<'a> PlayerPanel<'a> {
    pub fn looks(&self) -> Looks {
        let well = self.well;
        let counts = [
            well.totals().pieces,
            well.pending(),
            self.in_flight,
            well.tick() / commentary::RATES_TICKS,
        ];
        let states = [self.live, well.can_hold(), commentary::fresh_lock(well).is_some()];
        Looks(well.falling(), counts, states, commentary::callout(well).map(|callout| callout.loud))
    }

    pub fn new(well: &'a Well, live: bool) -> Self {
        Self { well, in_flight: 0, live, banner: None, countdown: None, keys: None }
    }

    pub fn draw(&self, canvas: &mut Canvas, size: Size) {
        let (margin, width, height) = (size.margin(), size.well_width(), size.well_height());
        let top = size.rows(2) - 1;
        self.left_panel(&mut canvas.part((margin - PANEL) / 3, top, PANEL, height - top), size);
        let meter = (margin - PANEL + 1) / 2;
        well::meter(
            &mut canvas.part(margin - meter, 0, meter, height),
            size,
            self.well.pending(),
            self.in_flight,
        );
        self.right_panel(
            &mut canvas.part(margin + width + meter - 1, top, PANEL, height - top),
            size,
        );

        let mut canvas = canvas.part(margin, 0, width, height);
        well::well(&mut canvas, size, self.well, self.in_flight, self.live);
        if let Some((text, style)) = self.banner {
            canvas.centred(0, &format!(" {text} "), style.reversed());
        }
        if let Some(seconds) = self.countdown {
            let (text, style) = (seconds.to_string(), canvas.theme.warn);
            let mut over = canvas.part(1, size.rows(6), width - 2, letters::HEIGHT);
            match size {
                Size::Small => over.centred(0, &format!(" {text} "), style.reversed()),
                _ => letters::draw(&mut over, &text, |_| style),
            }
        }
    }

    fn left_panel(&self, canvas: &mut Canvas, size: Size) {
        let (theme, well) = (canvas.theme, self.well);
        if well.rules().has_hold() {
            canvas.centred(0, "HOLD", theme.dim);
        }
        let small = size == Size::Small;
        if let Some(piece) = well.held() {
            let tile = if well.can_hold() { Tile::Locked(piece) } else { Tile::Spent };
            well::piece(&mut canvas.part(0, 1, PANEL, 2), size, piece, tile);
        }
        let mut figures = commentary::steady_rates(well, self.live).to_vec();
        if !small {
            figures.push(("SENT", well.totals().sent.min(999).to_string()));
        }
        let first = if small { canvas.height - 1 - figures.len() as i32 } else { 12 };
        self.key_hints(canvas, size);
        for (y, (label, value)) in (first..).zip(figures) {
            canvas.text(0, y, label, theme.dim);
            canvas.right(y, &value, theme.text);
        }
        let below_hold = if small { 3 } else { 4 };
        callout::draw(
            &mut canvas.part(0, below_hold, PANEL, first - below_hold - i32::from(!small)),
            well,
            self.live,
        );
    }

    fn right_panel(&self, canvas: &mut Canvas, size: Size) {
        let (theme, previews) = (canvas.theme, self.well.previews());
        if !previews.is_empty() {
            canvas.centred(0, "NEXT", theme.dim);
        }
        let step = if size == Size::Small { 2 } else { 3 };
        for (index, &piece) in (0..).zip(previews) {
            well::piece(
                &mut canvas.part(0, 1 + index * step, PANEL, 2),
                size,
                piece,
                Tile::Locked(piece),
            );
        }
        if let Some((label, value)) = commentary::handicap(self.well) {
            let y = (1 + 5 * step).min(canvas.height - 1);
            canvas.text(0, y, label, theme.dim);
            canvas.right(y, &value, theme.warn);
        }
    }

    /// Against the bottom of the left panel, or for a small well the one that matters.
    fn key_hints(&self, canvas: &mut Canvas, size: Size) {
        let Some(keys) = self.keys else { return };
        let theme = canvas.theme;
        let key = |action| keys.label(Binding::Act(action));
        let hints = [
            (key(Action::Left) + &key(Action::Right), "move"),
            (key(Action::Clockwise) + &key(Action::Anticlockwise), "turn"),
            (key(Action::HardDrop).replace("Space", "Spc"), "drop"),
            (key(Action::Hold), "hold"),
            (keys.label(Binding::Help), "help"),
        ];
        let applies = |hint: &&(String, &str)| {
            hint.1 == "help"
                || size != Size::Small && (hint.1 != "hold" || self.well.rules().has_hold())
        };
        let shown: Vec<_> = hints.iter().filter(applies).collect();
        let first = canvas.height - shown.len() as i32;
        for (y, (key, what)) in (first..).zip(shown) {
            canvas.part(0, y, 3, 1).text(0, 0, key, theme.accent);
            canvas.text(4, y, what, theme.dim);
        }
    }
}
