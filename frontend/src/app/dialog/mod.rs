//! What can be open over a screen, one at a time.

mod form;
mod help;
mod mistakes;
mod prompt;
mod settings;

use minoduel_shared::protocol::Line;
use minoduel_words::say;

use self::form::FormDialog;
use super::{
    command::Command,
    view::{Button, Charts, DialogView, Layout},
};
use crate::{
    form::Form,
    online::{Menu, SharedLink},
    replay::Timeline,
    view::{Text, Tone},
};

pub(super) use self::{
    help::{game_keys, keys_of_two, replay_keys},
    mistakes::Change,
    prompt::Prompt,
    settings::SettingsDialog,
};
pub(super) struct Dialog {
    pub content: Content,
    pub scope: Scope,
    /// What has gone wrong with what it is for.
    pub trouble: Option<String>,
    /// A line of chat that waits for its answer.
    pub unsent: Option<Line>,
}

pub(super) enum Content {
    /// Nothing in it changes.
    Fixed(Box<DialogView>),
    Form(Box<FormDialog>),
    Settings(Box<SettingsDialog>),
}

/// What a dialog is about, and so what else closes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scope {
    /// It closes when the person's turn comes.
    Aside,
    /// Only the person, or the start of a match, closes it.
    Typing,
    /// It closes when the room or the connection goes.
    Room,
    /// It closes when the person's match ends, or they play on.
    Match,
    /// It closes when it is no longer the person's turn.
    Call,
    /// It closes when quitting would cost nothing.
    Quit,
    /// It closes if the terminal turns out to report releases after all.
    NoReleases,
    /// A link may have opened it, so it waits while the server asks what it needs to let the person in.
    Link,
}

fn plain(line: impl Into<String>) -> Text {
    Text::new(line, Tone::Plain)
}

impl Dialog {
    fn new(content: Content, scope: Scope) -> Self {
        Self { content, scope, trouble: None, unsent: None }
    }

    pub fn within(self, scope: Scope) -> Self {
        Self { scope, ..self }
    }

    pub fn menu(title: &str, lines: Vec<String>, buttons: Vec<Button>) -> Self {
        let view = DialogView {
            title: title.to_owned(),
            lines: lines.into_iter().map(plain).collect(),
            buttons,
            ..DialogView::default()
        };
        Self::new(Content::Fixed(Box::new(view)), Scope::Room)
    }

    pub fn server_menu(Menu { title, lines, items }: Menu) -> Self {
        Self::menu(&title, lines, items.into_iter().map(Button::from).collect())
    }

    /// Enter says no.
    pub fn question(title: &str, text: &str, [no, yes]: [&str; 2], command: Command) -> Self {
        let buttons = vec![
            Button::primary(no, Command::CloseDialog),
            Button::new(yes, Command::Confirmed(Box::new(command))),
        ];
        Self::menu(title, vec![text.to_owned()], buttons)
    }

    /// `view` has what there is to read, and any further buttons.
    pub fn info(title: &str, lines: Vec<String>, view: DialogView) -> Self {
        let buttons =
            [vec![Button::primary(say!(close), Command::CloseDialog)], view.buttons.clone()]
                .concat();
        let view = DialogView {
            layout: Layout::Info,
            title: title.to_owned(),
            lines: lines.into_iter().map(plain).collect(),
            buttons,
            ..view
        };
        Self::new(Content::Fixed(Box::new(view)), Scope::Aside)
    }

    pub fn link(SharedLink { title, text, link, code }: SharedLink) -> Self {
        let code = code.map(|code| code.to_string());
        Self::info(&title, vec![text], DialogView { link, code, ..DialogView::default() })
    }

    pub fn charts(timeline: &Timeline) -> Self {
        Self::info(
            say!(charts),
            Vec::new(),
            DialogView { charts: Some(Charts::of(timeline)), ..DialogView::default() },
        )
    }

    /// A line on each of the game's terms.
    pub fn terms() -> Self {
        let view = DialogView {
            layout: Layout::Form,
            title: say!(terms_title).to_owned(),
            sections: vec![help::terms()],
            buttons: vec![Button::primary(say!(close), Command::CloseDialog)],
            ..DialogView::default()
        };
        Self::new(Content::Fixed(Box::new(view)), Scope::Aside)
    }

    pub fn form<C: Into<Command> + 'static>(form: Box<dyn Form<Command = C>>) -> Self {
        let form = FormDialog::new(form);
        let scope = if form.view().layout == Layout::Prompt { Scope::Typing } else { Scope::Room };
        Self::new(Content::Form(Box::new(form)), scope)
    }

    pub fn settings(dialog: SettingsDialog) -> Self {
        Self::new(Content::Settings(Box::new(dialog)), Scope::Aside)
    }

    /// Whether this is one of its buttons, and closes it.
    pub fn is_answered_by(&self, command: &Command) -> bool {
        matches!(&self.content, Content::Fixed(view) if view.buttons.iter().any(|it| it.command == *command))
    }
}
