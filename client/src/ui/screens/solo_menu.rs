//! The solo modes, with the personal best of each.

use std::task::{self, Poll, ready};

use minoduel_frontend::{
    input::{Key, KeyEvent},
    solo::{goal, personal_best},
    wording,
};
use minoduel_shared::solo::Mode;
use strum::VariantArray;

use super::solo_game::{SoloOptions, SoloScreen};
use crate::{
    disk::Jobs,
    storage::Bests,
    ui::{
        canvas::Canvas,
        context::Context,
        screen::{Next, Screen},
        widgets::{list::Cursor, page},
    },
};

pub struct SoloMenu {
    cursor: Cursor,
    options: SoloOptions,
    bests: anyhow::Result<Bests>,
    loading: Jobs<Bests>,
}

impl SoloMenu {
    pub fn new(cx: &Context, options: SoloOptions) -> Self {
        let (bests, loading) = (Ok(Bests::default()), cx.disk.run(Bests::load).into());
        Self { cursor: Cursor::default(), options, bests, loading }
    }

    fn mode(&self) -> Mode {
        self.cursor.pick(Mode::VARIANTS).copied().unwrap_or_default()
    }
}

impl Screen for SoloMenu {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        match event {
            KeyEvent::Press { key: Key::Esc, .. } => return Next::Pop,
            KeyEvent::Press { key: Key::Enter, repeat: false } => {
                return Next::push(SoloScreen::new(cx, self.mode(), self.options));
            }
            KeyEvent::Press { key, .. } => drop(self.cursor.update(key, Mode::VARIANTS.len())),
            _ => {}
        }
        Next::Stay
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.loading.push(cx.disk.run(Bests::load));
        Next::Stay
    }

    fn poll(&mut self, task: &mut task::Context<'_>, _: &mut Context) -> Poll<Next> {
        self.bests = ready!(self.loading.poll(task));
        Poll::Ready(Next::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let mut body = page::frame(
            canvas,
            "Solo",
            "personal best",
            &[("↑↓", "choose"), ("Enter", "play"), ("Esc", "back")],
        );
        let best = |mode| {
            personal_best(mode, self.bests.as_ref().ok().and_then(|bests| bests.of(mode)).as_ref())
        };
        let rows: Vec<_> =
            Mode::VARIANTS.iter().map(|&mode| (wording::mode(mode), best(mode))).collect();
        let count = (rows.len() as i32).min(body.height - 3);
        self.cursor.draw(&mut body.part(0, 0, body.width, count), &rows);
        let mut foot = body.part(1, count + 1, body.width - 1, body.height);
        let y = foot.paragraph(0, goal(self.mode()), cx.theme.dim);
        if let Err(error) = &self.bests {
            foot.paragraph(y, &wording::capitalised(&format!("{error:#}")), cx.theme.bad);
        }
    }
}
