//! What a browser does by itself: moving among a view's rows with the keys, and typing into its fields.

mod chat;
mod dialog;
mod list;
mod tournament;

use minoduel_frontend::{
    app::{
        Command,
        view::{DialogView, Input, ScreenView, View},
    },
    input::Key,
    online::{PageView, TournamentView},
};

pub use self::{
    chat::Chat,
    dialog::{DialogCursor, FormRow},
    list::ListCursors,
    tournament::TournamentCursor,
};

#[derive(Default)]
pub struct Controls {
    pub lists: ListCursors,
    pub tournament: TournamentCursor,
    pub dialog: DialogCursor,
    pub chat: Chat,
}

fn tournament(screen: &ScreenView) -> Option<&TournamentView> {
    let ScreenView::Server(view) = screen else { return None };
    if let PageView::Tournament(tournament) = &view.page { Some(tournament) } else { None }
}

impl Controls {
    /// Keeps up with a new view. Gives any command that follows from where the cursor is.
    pub fn follow(&mut self, view: &View) -> Option<Command> {
        if let Some(dialog) = &view.dialog {
            self.dialog.follow(dialog);
        }
        if let Some(tournament) = tournament(&view.screen) {
            self.tournament.follow(tournament);
        }
        let ScreenView::List(list) = &view.screen else { return None };
        self.tournament = TournamentCursor::default();
        self.lists.follow(list)
    }

    /// Gives the commands that a key stands for, or `None` if the key is the app's own.
    pub fn press(&mut self, view: &View, key: Key, repeat: bool) -> Option<Vec<Command>> {
        match (&view.dialog, &view.screen) {
            (Some(dialog), _) => self.dialog.press(dialog, key, repeat),
            _ if self.chat.field.is_some() => Some(Vec::from_iter(self.chat.press(key))),
            (None, ScreenView::List(list)) => self.lists.press(list, key),
            (None, screen) => self.tournament.press(tournament(screen)?, key),
        }
    }

    /// Gives the commands that follow. A field has one line, so a paste of several is taken at once.
    pub fn paste(&mut self, view: &View, text: &str) -> Vec<Command> {
        let lines =
            view.dialog.iter().flat_map(DialogView::fields).find(|it| it.input == Input::Lines);
        if let Some((field, typed)) = lines.zip(self.dialog.typing.as_ref())
            && text.contains(['\n', '\r', '\t'])
        {
            let whole = if typed.text().is_empty() {
                text.to_owned()
            } else {
                format!("{}\n{text}", typed.text())
            };
            return vec![Command::Edit(field.field, whole), Command::Submit];
        }
        let field = match (&view.dialog, &view.screen) {
            (Some(_), _) => self.dialog.typing.as_mut(),
            (None, ScreenView::List(list)) if list.field.is_some() => Some(&mut self.lists.typed),
            (None, _) => self.chat.field.as_mut(),
        };
        if let Some(field) = field {
            let lines = text.split(char::is_control).filter(|line| !line.is_empty());
            field.insert(&Vec::from_iter(lines).join(" "));
        }
        Vec::new()
    }

    pub fn is_typing(&self, view: &View) -> bool {
        match (&view.dialog, &view.screen) {
            (Some(_), _) => self.dialog.typing.is_some(),
            (None, ScreenView::List(list)) => list.field.is_some(),
            (None, _) => self.chat.field.is_some(),
        }
    }
}
