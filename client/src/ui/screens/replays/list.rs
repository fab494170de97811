//! The replays saved on this machine.

use std::path::{Path, PathBuf};

use crossterm::event::KeyCode;

use super::Viewer;
use crate::{
    saved::{list_replays, read_replay},
    ui::{
        canvas::Canvas,
        screen::{Context, Event, Next, Screen},
        widgets::{list::Cursor, page},
        words,
    },
};

pub struct ReplayList {
    files: Vec<PathBuf>,
    /// Made from the files' names, so that a long list opens at once.
    rows: Vec<(String, String)>,
    cursor: Cursor,
    error: Option<String>,
}

fn row(path: &Path) -> (String, String) {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    match name.split('_').collect::<Vec<_>>()[..] {
        [day, time, ref what @ .., _] if time.len() == 6 && time.is_ascii() && !what.is_empty() => {
            (what.join(" "), format!("{day} {}:{}", &time[..2], &time[2..4]))
        }
        _ => (name.into_owned(), String::new()),
    }
}

impl ReplayList {
    pub fn new(cx: &Context) -> Self {
        let files = list_replays(&cx.home);
        Self {
            rows: files.iter().map(|path| row(path)).collect(),
            files,
            cursor: Cursor::default(),
            error: None,
        }
    }
}

impl Screen for ReplayList {
    fn update(&mut self, event: Event, cx: &mut Context) -> Next {
        let Event::Key { code, .. } = event else { return Next::Stay };
        self.error = None;
        match (code, self.cursor.pick(&self.files)) {
            (KeyCode::Esc, _) => return Next::Pop,
            (KeyCode::Enter, Some(path)) => match read_replay(path) {
                Ok(replay) => return Next::push(Viewer::new(replay, cx)),
                Err(error) => {
                    self.error = Some(words::capitalised(&error.root_cause().to_string()))
                }
            },
            _ => _ = self.cursor.update(code, self.files.len()),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let hints = [("↑↓", "choose"), ("Enter", "play"), ("Esc", "back")];
        let mut body = page::frame(
            canvas,
            "Replays",
            &words::count(self.files.len() as u64, "game", "games"),
            &hints,
        );
        let foot = body.height - 2;
        self.cursor.draw(&mut body.part(0, 0, body.width, foot), &self.rows);
        if self.files.is_empty() {
            body.centred_paragraph(
                foot / 3,
                "The games that you play or watch are kept here.",
                cx.theme.dim,
            );
        }
        body.paragraph(foot, self.error.as_deref().unwrap_or_default(), cx.theme.bad);
    }
}
