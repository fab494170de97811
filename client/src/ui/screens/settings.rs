//! The settings, beside a board to try them on. Each change is saved at once.

use std::{
    sync::Arc,
    task::{self, Poll, ready},
};

use anyhow::Context as _;
use minoduel_frontend::{
    form::{Control, Row},
    input::{Binding, Handling, Key, KeyEvent},
    view::BoardView,
    warm_up::WarmUp,
    wording,
};
use minoduel_shared::{Time, engine::Rules, fields::HasFields, protocol::Name};
use parking_lot::Mutex;

use crate::{
    config::Config,
    disk::Jobs,
    terminal::Focus,
    ui::{
        canvas::Canvas,
        context::Context,
        naming::NameChange,
        screen::{Next, Screen},
        size::Size,
        widgets::{
            form::{Form, Outcome},
            page, player_panel,
        },
    },
};

/// For each row that is neither a key nor handling, by its label.
const HELP: [(&str, &str); 6] = [
    ("Name", "Renames you on every server. You keep your rating and your places."),
    (SWITCH, "Play as someone else, who has their own name and rating."),
    ("Theme", "Auto goes by what the terminal says it can show."),
    ("Effects", "Flashes, trails and sparks on the boards."),
    ("Bell", "Ring when your turn comes."),
    (RESET, "Handling, look and keys go back to how they came."),
];
const SWITCH: &str = "Switch player";
const RESET: &str = "Restore the defaults";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    Form,
    Board,
    /// The next key is added to this binding.
    Capture(Binding),
}

pub struct Settings {
    form: Form,
    /// What the file is known to hold. Only work on the disk uses it.
    saved: Arc<Mutex<Config>>,
    saving: Jobs<()>,
    mode: Mode,
    warm_up: WarmUp,
}

/// What the two rows for names hold, until it has been acted on.
struct Names {
    own: String,
    other: String,
}

impl Names {
    fn new(cx: &Context) -> Self {
        Self { own: cx.player_name().to_string(), other: String::new() }
    }

    /// What has been typed into them. An empty name of one's own means the login name.
    fn change(&self, from: Name) -> Option<NameChange> {
        if let Ok(other) = self.other.parse() {
            return Some(NameChange::Switch(other));
        }
        let to = self.own.parse().unwrap_or_else(|_| Config::default().player_name());
        if to == from { None } else { Some(NameChange::rename(from, to)) }
    }
}

fn rows<'a>(names: &'a mut Names, config: &'a mut Config) -> Vec<Row<'a>> {
    let name = |text| Control::Text { text, max_columns: 16, placeholder: "" };
    let mut rows =
        vec![Row::new("Name", name(&mut names.own)), Row::new(SWITCH, name(&mut names.other))];
    rows.extend(Row::fields(&mut config.handling));
    rows.extend(Row::fields(&mut config.look));
    rows.extend(Binding::all().map(|binding| {
        let keys = Some(config.keys.labels(binding)).filter(|keys| !keys.is_empty());
        Row::new(binding.description(), Control::Button(keys.unwrap_or("none".to_owned())))
    }));
    rows.push(Row::button(RESET));
    rows
}

impl Settings {
    pub fn new(cx: &Context) -> Self {
        Self {
            form: Form::replacing_text(),
            saved: Arc::new(Mutex::new(cx.config.clone())),
            saving: Jobs::default(),
            mode: Mode::Form,
            warm_up: WarmUp::new(cx.frontend(), Rules::default()),
        }
    }

    fn form_key(&mut self, key: Key, cx: &mut Context) -> Next {
        let mut names = Names::new(cx);
        let mut rows = rows(&mut names, &mut cx.config);
        match self.form.update(key, &mut rows) {
            Outcome::Back => return Next::Pop,
            Outcome::Nothing => return Next::Stay,
            Outcome::Changed => {}
            Outcome::Button(index, key) => {
                match (
                    Binding::all().find(|binding| binding.description() == rows[index].label),
                    key,
                ) {
                    (Some(binding), Key::Enter) => self.mode = Mode::Capture(binding),
                    (Some(binding), Key::Backspace | Key::Delete) => cx.config.keys.clear(binding),
                    (None, Key::Enter) => {
                        cx.config = Config { name: cx.config.name.take(), ..Config::default() }
                    }
                    _ => {}
                }
            }
        }
        if let Some(change) = names.change(cx.player_name()) {
            cx.change_name(change);
        }
        self.apply(cx);
        Next::Stay
    }

    fn apply(&mut self, cx: &mut Context) {
        cx.choose_theme();
        let (config, saved) = (cx.config.clone(), self.saved.clone());
        self.saving.push(cx.disk.run(move |folders| {
            let mut saved = saved.lock();
            if config != *saved {
                config.save(&saved, &Config::path(folders)).context("not saved")?;
                *saved = config;
            }
            Ok(())
        }));
    }
}

impl Screen for Settings {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        match (self.mode, event) {
            (Mode::Board, KeyEvent::Press { key: Key::Tab | Key::Esc, .. }) => {
                self.mode = Mode::Form;
                self.warm_up.update(cx.frontend(), Some(KeyEvent::FocusLost));
            }
            (Mode::Board, _) => self.warm_up.update(cx.frontend(), Some(event)),
            (Mode::Form, KeyEvent::Press { key: Key::Tab, .. }) if !self.form.is_typing() => {
                self.mode = Mode::Board
            }
            (Mode::Form, KeyEvent::Press { key, .. }) => return self.form_key(key, cx),
            (Mode::Capture(binding), KeyEvent::Press { key, repeat: false }) => {
                self.mode = Mode::Form;
                let previous = cx.config.keys.lookup(key).filter(|&other| other != binding);
                let is_bound = cx.config.keys.add(binding, key);
                self.form.error =
                    match previous.filter(|&other| cx.config.keys.keys(other).is_empty()) {
                        Some(other) => Some(format!(
                            "that was the only key for \"{}\"; give it another",
                            other.description()
                        )),
                        None => (!is_bound && key != Key::Esc)
                            .then(|| "that key cannot be bound".to_owned()),
                    };
                self.apply(cx);
            }
            _ => {}
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        let (theme, size) = (&cx.theme, Size::fitting(canvas, 1, 30));
        let (board_width, height) = size.map_or((0, canvas.height), |size| size.needs(1));
        let width = (canvas.width - board_width).min(48);
        let mut canvas = canvas.centre(width + board_width, height.max(canvas.height.min(24)));
        if let Some(size) = size {
            let mut board = canvas.part(width, 0, board_width, height);
            let playing = self.mode == Mode::Board;
            board.centred(
                0,
                if playing { "Tab goes back" } else { "Tab to try it here" },
                theme.accent,
            );
            let view = self.warm_up.view();
            let view = if playing { view.with_hints(&cx.config.keys) } else { view };
            player_panel::draw(
                &mut board.part(0, 1, board_width, height - 1),
                &cx.effects,
                size,
                &view,
            );
        }

        let mut canvas = canvas.part(0, 0, width - 1, canvas.height);
        canvas.text(1, 0, "Settings", theme.accent.bold());
        let (mut names, mut config) = (Names::new(cx), cx.config.clone());
        let rows = rows(&mut names, &mut config);
        let label = self.form.cursor.pick(&rows).map_or("", |row| row.label.as_str());
        let field = Handling::default()
            .fields()
            .into_iter()
            .find(|(name, _)| wording::label(name) == label);
        let field = field.as_ref().map_or("", |(name, _)| name);
        let about =
            Handling::help(field).or(HELP.iter().find(|help| help.0 == label).map(|help| help.1));
        let needs_releases = !cx.reports_releases && ["das", "arr", "das_cut"].contains(&field);
        let help = match (self.mode, about) {
            (Mode::Capture(_), _) => "Press the key to add, or Esc.",
            _ if needs_releases => "No key releases here, so no effect. Try `minoduel web`.",
            (_, about) => about.unwrap_or("Enter adds a key. Backspace removes them all."),
        };
        self.form.draw(&mut canvas.part(0, 1, width, canvas.height - 2), &rows, help);
        let hints = [("←→", "change"), ("Enter", "type"), ("Esc", "back")];
        let shown = if self.mode == Mode::Form { &hints[..] } else { &hints[2..] };
        page::hints(&mut canvas.part(1, canvas.height - 1, width, 1), shown);
    }

    fn tick(&mut self, cx: &mut Context) -> Next {
        self.warm_up.update(cx.frontend(), None);
        Next::Stay
    }

    fn poll(&mut self, task: &mut task::Context<'_>, _: &mut Context) -> Poll<Next> {
        if let Err(error) = ready!(self.saving.poll(task)) {
            self.form.error = Some(format!("{error:#}"));
        }
        Poll::Ready(Next::Stay)
    }

    fn name_changed(&mut self, outcome: &anyhow::Result<NameChange>, _: &mut Context) -> Next {
        if let Err(error) = outcome {
            self.form.error = Some(format!("not saved: {error:#}"));
        }
        Next::Stay
    }

    fn deadline(&self) -> Option<Time> {
        self.warm_up.deadline()
    }

    fn focus(&self) -> Focus {
        match self.mode {
            _ if self.form.is_typing() => Focus::Text,
            Mode::Board => Focus::Board,
            Mode::Form | Mode::Capture(_) => Focus::Menu,
        }
    }

    fn boards(&self) -> Vec<BoardView> {
        vec![self.warm_up.view()]
    }
}
