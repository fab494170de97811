//! The replays saved on this machine.

use std::{
    path::{Path, PathBuf},
    task::{self, Poll, ready},
};

use minoduel_frontend::{
    input::{Key, KeyEvent},
    wording,
};
use minoduel_shared::replay::Replay;

use super::viewer::Viewer;
use crate::{
    disk::Jobs,
    storage::{list_replays, read_replay},
    ui::{
        canvas::Canvas,
        context::Context,
        screen::{Next, Screen},
        widgets::{list::Cursor, page},
    },
};

/// What work on the disk has come to.
enum Loaded {
    List(Vec<PathBuf>),
    Replay(Box<Replay>),
}

pub struct ReplayList {
    files: Vec<PathBuf>,
    /// Made from the files' names, so that a long list opens at once.
    rows: Vec<(String, String)>,
    cursor: Cursor,
    error: Option<String>,
    loading: Jobs<Loaded>,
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
        let loading = cx.disk.run(|folders| Ok(Loaded::List(list_replays(folders)))).into();
        Self {
            files: Vec::new(),
            rows: Vec::new(),
            cursor: Cursor::default(),
            error: None,
            loading,
        }
    }
}

impl Screen for ReplayList {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        let KeyEvent::Press { key, .. } = event else { return Next::Stay };
        self.error = None;
        match (key, self.cursor.pick(&self.files)) {
            (Key::Esc, _) => return Next::Pop,
            (Key::Enter, Some(path)) if self.loading.is_empty() => {
                let path = path.clone();
                self.loading
                    .push(cx.disk.run(move |_| Ok(Loaded::Replay(Box::new(read_replay(&path)?)))));
            }
            _ => drop(self.cursor.update(key, self.files.len())),
        }
        Next::Stay
    }

    fn poll(&mut self, task: &mut task::Context<'_>, cx: &mut Context) -> Poll<Next> {
        match ready!(self.loading.poll(task)) {
            Ok(Loaded::List(files)) => {
                (self.rows, self.files) = (files.iter().map(|path| row(path)).collect(), files)
            }
            Ok(Loaded::Replay(replay)) => {
                return Poll::Ready(Next::push(Viewer::new(*replay, Some(cx.player_name()), cx)));
            }
            Err(error) => self.error = Some(wording::capitalised(&error.root_cause().to_string())),
        }
        Poll::Ready(Next::Stay)
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let hints = [("↑↓", "choose"), ("Enter", "play"), ("Esc", "back")];
        let mut body = page::frame(
            canvas,
            "Replays",
            &wording::count(self.files.len() as u64, "game", "games"),
            &hints,
        );
        let foot = body.height - 2;
        self.cursor.draw(&mut body.part(0, 0, body.width, foot), &self.rows);
        if self.files.is_empty() && self.loading.is_empty() {
            body.centred_paragraph(
                foot / 3,
                "The games that you play or watch are kept here.",
                cx.theme.dim,
            );
        }
        body.paragraph(foot, self.error.as_deref().unwrap_or_default(), cx.theme.bad);
    }
}
