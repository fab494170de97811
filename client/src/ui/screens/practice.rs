//! Practice, a drill or the lesson on the screen.

use std::task::{self, Poll, ready};

use minoduel_frontend::{
    input::{Key, KeyEvent},
    practice::{Command, Output, Practice, PracticeView, Prompt},
    view::{BoardView, Stat, Text, Tone},
    wording,
};
use minoduel_shared::Time;

use super::{help::Help, share::Share};
use crate::{
    analyst::Analyst,
    terminal::Focus,
    ui::{
        canvas::Canvas,
        context::Context,
        screen::{Next, Screen},
        widgets::{
            list::Cursor,
            page, prompt, side_panel,
            text_field::{self, TextField},
        },
    },
};

enum Dialog {
    Menu(Cursor),
    /// With why its answer was not taken.
    Prompt(Prompt, TextField, Option<String>),
}

/// Opens the duel that the lesson ends by offering.
pub type FirstDuel = fn(&Context) -> anyhow::Result<Box<dyn Screen>>;

pub struct PracticeScreen {
    practice: Practice,
    view: PracticeView,
    dialog: Option<Dialog>,
    analyst: Analyst,
    first_duel: Option<FirstDuel>,
}

impl PracticeScreen {
    pub fn new(practice: Practice, cx: &Context) -> Self {
        Self {
            view: practice.view(cx.frontend()),
            practice,
            dialog: None,
            analyst: Analyst::default(),
            first_duel: None,
        }
    }

    pub fn lesson(cx: &Context, first_duel: FirstDuel) -> Self {
        Self { first_duel: Some(first_duel), ..Self::new(Practice::lesson(cx.frontend()), cx) }
    }

    /// Does what it asks for, and takes its view.
    fn settle(&mut self, cx: &mut Context) -> Next {
        let view = self.practice.view(cx.frontend());
        let is_same = std::mem::replace(&mut self.view, view) == self.view;
        let mut next = if is_same { Next::Unchanged } else { Next::Stay };
        while let Some(output) = self.practice.poll_output() {
            match output {
                Output::Analyse(task) => self.analyst.start(task),
                Output::Ask(prompt, text) => {
                    // That is more than a fumen may have, so a longer one is refused and not cut short.
                    let field = TextField::new(&text, text_field::MAX_BYTES as i32).selected();
                    self.dialog = Some(Dialog::Prompt(prompt, field, None));
                }
                Output::Share(title, fumen) => next = Next::push(Share::new(title, &fumen, cx)),
                Output::ShowMenu => self.dialog = Some(Dialog::Menu(Cursor::default())),
                Output::ShowHelp => next = Next::push(Help::Game),
                Output::PlayBot => match self.first_duel.map(|open| open(cx)) {
                    Some(Ok(duel)) => next = Next::Replace(duel),
                    Some(Err(error)) => {
                        self.practice.warn(&wording::capitalised(&format!("{error:#}")))
                    }
                    None => {}
                },
                Output::Leave => next = Next::Pop,
            }
        }
        next
    }

    /// Each row's label, key and command. The first only closes it.
    fn menu(&self) -> Vec<((String, String), Option<Command>)> {
        let plain = |label: &str, command| ((label.to_owned(), String::new()), command);
        let offers = self.view.offers.iter().map(|offer| {
            (
                (offer.label.text.clone(), offer.key.map(Key::label).unwrap_or_default()),
                Some(offer.command),
            )
        });
        [plain("Resume", None), plain("Leave", Some(Command::Leave))]
            .into_iter()
            .chain(offers)
            .collect()
    }

    fn press_in_dialog(&mut self, dialog: Dialog, key: Key, cx: &Context) -> Option<Dialog> {
        match (dialog, key) {
            (_, Key::Esc) => None,
            (Dialog::Menu(cursor), Key::Enter) => {
                self.practice.command(cx.frontend(), cursor.pick(&self.menu())?.1?);
                None
            }
            (Dialog::Menu(mut cursor), _) => {
                cursor.update(key, self.menu().len());
                Some(Dialog::Menu(cursor))
            }
            (Dialog::Prompt(prompt, field, _), Key::Enter) => {
                let why = self.practice.answer(cx.frontend(), prompt, &field.text()).err()?;
                Some(Dialog::Prompt(prompt, field.selected(), Some(wording::capitalised(&why))))
            }
            (Dialog::Prompt(prompt, mut field, _), _) => {
                field.update(key);
                Some(Dialog::Prompt(prompt, field, None))
            }
        }
    }

    fn panel(&self, canvas: &mut Canvas, cx: &Context) {
        let (theme, view, gap) = (canvas.theme, &self.view, i32::from(canvas.height >= 20));
        canvas.text(0, 0, &view.title, theme.accent.bold());
        let stats: Vec<_> =
            view.stats.iter().map(|Stat { label, value }| format!("{label} {value}")).collect();
        canvas.text(0, 1, &stats.join("  "), theme.dim);
        let foot = canvas.height - 1;
        let offers_top = foot - gap * (view.offers.len() as i32 / 2 + 2);
        let top = if stats.is_empty() { 1 + gap } else { 2 + gap };
        let mut y =
            side_panel::lines(&mut canvas.part(0, 0, canvas.width, offers_top), top, &view.lines)
                + gap;
        for &(binding, action) in view.controls {
            let after = canvas.text(0, y, &cx.config.keys.labels(binding), theme.accent.bold());
            canvas.text(after.max(7) + 1, y, action, theme.text);
            y += 1;
        }
        let offers_top = if gap > 0 { offers_top } else { y };
        side_panel::offers(&mut canvas.part(0, 0, canvas.width, foot), offers_top, &view.offers);
        let esc = if self.practice.is_editing() { "done" } else { "menu" };
        page::hints(&mut canvas.part(0, foot, canvas.width, 1), &[("Esc", esc)]);
    }
}

impl Screen for PracticeScreen {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        match event {
            KeyEvent::Press { key: Key::Enter | Key::Esc, repeat: true } => {}
            KeyEvent::Press { key, .. } if let Some(dialog) = self.dialog.take() => {
                self.dialog = self.press_in_dialog(dialog, key, cx);
            }
            _ => self.practice.update(cx.frontend(), Some(event)),
        }
        self.settle(cx).redrawn()
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.practice.update(cx.frontend(), None);
        self.settle(cx)
    }

    fn poll(&mut self, task: &mut task::Context<'_>, cx: &mut Context) -> Poll<Next> {
        self.practice.hear(ready!(self.analyst.poll(task)));
        Poll::Ready(self.settle(cx))
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        if let Some(mut panel) = side_panel::beside(canvas, &cx.effects, &self.view.board) {
            self.panel(&mut panel, cx);
        }
        match &self.dialog {
            Some(Dialog::Menu(cursor)) => {
                let rows: Vec<_> = self.menu().into_iter().map(|(row, _)| row).collect();
                cursor.draw(&mut page::popup(canvas, "Menu", 26, rows.len() as i32), &rows);
            }
            Some(Dialog::Prompt(asked, field, error)) => {
                let [title, label, help] = asked.words();
                prompt::draw(
                    canvas,
                    [title, label, "done"],
                    &Text::new(help, Tone::Dim),
                    field,
                    error.as_deref(),
                );
            }
            None => {}
        }
    }

    fn focus(&self) -> Focus {
        match self.dialog {
            Some(Dialog::Prompt(..)) => Focus::Text,
            None if !self.practice.is_editing() => Focus::Board,
            _ => Focus::Menu,
        }
    }

    fn boards(&self) -> Vec<BoardView> {
        vec![self.view.board.clone()]
    }

    fn deadline(&self) -> Option<Time> {
        self.practice.deadline()
    }
}
