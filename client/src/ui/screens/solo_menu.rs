//! The solo modes, with the personal best of each.

use crossterm::event::KeyCode;
use minoduel_shared::{
    fields::Choice,
    solo::{Measure, Mode},
};
use strum::VariantArray;

use super::SoloGame;
use crate::{
    saved::Bests,
    ui::{
        canvas::Canvas,
        screen::{Context, Event, Next, Screen},
        widgets::{list::Cursor, page},
        words,
    },
};

pub struct SoloMenu {
    cursor: Cursor,
    seed: Option<u64>,
    bests: anyhow::Result<Bests>,
}

pub(super) fn goal(mode: Mode) -> &'static str {
    match mode {
        Mode::Marathon => "Score what you can in 150 lines. It gets faster every ten.",
        Mode::Sprint => "Clear 40 lines as fast as you can.",
        Mode::Ultra => "Score what you can in two minutes.",
        Mode::Dig => "Dig through ten rows of garbage as fast as you can.",
        Mode::Classic => "No hold, no ghost, no kicks. Last as long as you can.",
        Mode::Quota => "Be above 100 points for each minute played, or it ends.",
    }
}

/// A personal best, or a result to set beside one.
pub(super) fn achievement(mode: Mode, value: Option<u32>) -> String {
    match (value, mode.measure()) {
        (None, _) => "-".to_owned(),
        (Some(ticks), Measure::Ticks) => words::stopwatch(ticks),
        (Some(score), Measure::Score) => score.to_string(),
    }
}

impl SoloMenu {
    pub fn new(cx: &Context, seed: Option<u64>) -> Self {
        Self { cursor: Cursor::default(), seed, bests: Bests::load(&cx.home) }
    }

    fn mode(&self) -> Mode {
        self.cursor.pick(Mode::VARIANTS).copied().unwrap_or_default()
    }
}

impl Screen for SoloMenu {
    fn update(&mut self, event: Event, cx: &mut Context) -> Next {
        match event {
            Event::Tick => self.bests = Bests::load(&cx.home),
            Event::Key { code: KeyCode::Esc, .. } => return Next::Pop,
            Event::Key { code: KeyCode::Enter, repeat: false } => {
                return Next::push(SoloGame::new(cx, self.mode(), self.seed));
            }
            Event::Key { code, .. } => drop(self.cursor.update(code, Mode::VARIANTS.len())),
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let mut body = page::frame(
            canvas,
            "Solo",
            "personal best",
            &[("↑↓", "choose"), ("Enter", "play"), ("Esc", "back")],
        );
        let best =
            |mode| achievement(mode, self.bests.as_ref().ok().and_then(|bests| bests.of(mode)));
        let rows: Vec<_> =
            Mode::VARIANTS.iter().map(|&mode| (words::label(mode.name()), best(mode))).collect();
        let count = rows.len() as i32;
        self.cursor.draw(&mut body.part(0, 0, body.width, count), &rows);
        let mut foot = body.part(1, count + 1, body.width - 1, body.height);
        let y = foot.paragraph(0, goal(self.mode()), cx.theme.dim);
        if let Err(error) = &self.bests {
            foot.paragraph(y, &words::capitalised(&format!("{error:#}")), cx.theme.bad);
        }
    }
}
