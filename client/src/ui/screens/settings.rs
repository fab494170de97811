//! The settings, beside a well to try them in. Each change is saved at once.

use crossterm::event::KeyCode;
use minoduel_shared::{Time, engine::Rules};

use crate::{
    config::{Binding, Config, key_label},
    ui::{
        canvas::Canvas,
        game_keys::Practice,
        screen::{Context, Event, Next, Screen},
        theme::Theme,
        widgets::{
            Size,
            form::{Control, Form, Outcome, Row},
            half::PlayerPanel,
            page,
        },
        words,
    },
};

/// For each row that is not a key, by its label.
const HELP: [(&str, &str); 9] = [
    ("Name", "What others see. Empty means your login name."),
    ("DAS", "How long a direction is held before it repeats."),
    ("ARR", "The time between repeats. At 0 the piece goes straight to the wall."),
    ("Soft drop speed", "How many times faster than gravity. Past 80 it is instant."),
    ("DAS cut", "How long a new piece waits before a held direction moves it."),
    ("Drop guard", "How long hard drop is ignored after a piece locks by itself."),
    ("Theme", "Auto goes by what the terminal says it can show."),
    ("Bell", "Ring when your turn comes."),
    (RESET, "Handling, look and keys go back to how they came."),
];
const RESET: &str = "Restore the defaults";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Focus {
    Form,
    Well,
    /// The next key is added to this binding.
    Capture(Binding),
}

pub struct Settings {
    form: Form,
    name: String,
    /// What the file is known to hold.
    saved: Config,
    focus: Focus,
    practice: Practice,
}

fn rows<'a>(name: &'a mut String, config: &'a mut Config) -> Vec<Row<'a>> {
    let label = |name: &str| match name {
        "soft_drop" => "Soft drop speed".to_owned(),
        _ => words::label(name).replace("Das", "DAS").replace("Arr", "ARR"),
    };
    let mut rows = vec![Row::new("Name", Control::Text(name, 16, "your login name"))];
    rows.extend(Row::fields(&mut config.handling, label));
    rows.extend(Row::fields(&mut config.look, label));
    rows.extend(Binding::all().map(|binding| {
        let keys: Vec<_> = config.keys.of(binding).iter().map(|&code| key_label(code)).collect();
        Row::new(
            binding.description(),
            Control::Button(if keys.is_empty() { "none".into() } else { keys.join(" ") }),
        )
    }));
    rows.push(Row::new(RESET, Control::Button(String::new())));
    rows
}

impl Settings {
    pub fn new(cx: &Context) -> Self {
        Self {
            form: Form::default(),
            name: cx.config.name.as_deref().unwrap_or_default().to_owned(),
            saved: cx.config.clone(),
            focus: Focus::Form,
            practice: Practice::new(Rules::default(), cx),
        }
    }

    fn form_key(&mut self, code: KeyCode, cx: &mut Context) -> Next {
        let mut rows = rows(&mut self.name, &mut cx.config);
        match self.form.update(code, &mut rows) {
            Outcome::Back => return Next::Pop,
            Outcome::Nothing => return Next::Stay,
            Outcome::Changed => {}
            Outcome::Button(index, code) => {
                match (
                    Binding::all().find(|binding| binding.description() == rows[index].label),
                    code,
                ) {
                    (Some(binding), KeyCode::Enter) => self.focus = Focus::Capture(binding),
                    (Some(binding), KeyCode::Backspace | KeyCode::Delete) => {
                        cx.config.keys.clear(binding)
                    }
                    (None, KeyCode::Enter) => {
                        cx.config = Config { name: cx.config.name.take(), ..Config::default() }
                    }
                    _ => {}
                }
            }
        }
        self.apply(cx);
        Next::Stay
    }

    fn apply(&mut self, cx: &mut Context) {
        let name = self.name.parse().ok();
        if name != cx.config.name {
            (cx.config.name, cx.name) = (name, None);
        }
        cx.theme = Theme::new(cx.config.look.theme, cx.capabilities);
        if cx.config != self.saved {
            match cx.config.save(&self.saved, &Config::path(&cx.home)) {
                Ok(()) => self.saved = cx.config.clone(),
                Err(error) => self.form.error = Some(format!("not saved: {error:#}")),
            }
        }
    }
}

impl Screen for Settings {
    fn update(&mut self, event: Event, cx: &mut Context) -> Next {
        match (self.focus, &event) {
            (Focus::Well, Event::Key { code: KeyCode::Tab | KeyCode::Esc, .. }) => {
                self.focus = Focus::Form;
                self.practice.update(&Event::FocusLost, cx);
            }
            (Focus::Well, _) => self.practice.update(&event, cx),
            (Focus::Form, Event::Key { code: KeyCode::Tab, .. }) if !self.form.is_typing() => {
                self.focus = Focus::Well
            }
            (Focus::Form, &Event::Key { code, .. }) => return self.form_key(code, cx),
            (Focus::Capture(binding), &Event::Key { code, repeat: false }) => {
                self.focus = Focus::Form;
                let robbed = cx.config.keys.lookup(code).filter(|&other| other != binding);
                let is_bound = cx.config.keys.add(binding, code);
                self.form.error = match robbed.filter(|&other| cx.config.keys.of(other).is_empty())
                {
                    Some(other) => Some(format!(
                        "that was the only key for \"{}\"; give it another",
                        other.description()
                    )),
                    None => (!is_bound && code != KeyCode::Esc)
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
        let (well_width, height) = size.map_or((0, canvas.height), |size| size.needs(1));
        let width = (canvas.width - well_width).min(48);
        let mut canvas = canvas.centre(width + well_width, height.max(canvas.height.min(24)));
        if let Some(size) = size {
            let mut well = canvas.part(width, 0, well_width, height);
            let playing = self.focus == Focus::Well;
            well.centred(
                0,
                if playing { "Tab goes back" } else { "Tab to try it here" },
                theme.accent,
            );
            let half = PlayerPanel {
                keys: playing.then_some(&cx.config.keys),
                ..PlayerPanel::new(&self.practice.well, playing)
            };
            half.draw(&mut well.part(0, 1, well_width, height - 1), size);
        }

        let mut canvas = canvas.part(0, 0, width - 1, canvas.height);
        canvas.text(1, 0, "Settings", theme.accent.bold());
        let (mut name, mut config) = (self.name.clone(), cx.config.clone());
        let rows = rows(&mut name, &mut config);
        let label = self.form.cursor.pick(&rows).map_or("", |row| row.label.as_str());
        let about = HELP.iter().find(|help| help.0 == label).map(|help| help.1);
        let needs_releases = !cx.releases && ["DAS", "ARR", "DAS cut"].contains(&label);
        let help = match (self.focus, about) {
            (Focus::Capture(_), _) => "Press the key to add, or Esc.",
            _ if needs_releases => "This has no effect here: the terminal reports no key releases.",
            (_, about) => about.unwrap_or("Enter adds a key. Backspace removes them all."),
        };
        self.form.draw(&mut canvas.part(0, 1, width, canvas.height - 2), &rows, help);
        let hints = [("←→", "change"), ("Enter", "type"), ("Esc", "back")];
        let shown = if self.focus == Focus::Form { &hints[..] } else { &hints[2..] };
        page::hints(&mut canvas.part(1, canvas.height - 1, width, 1), shown);
    }

    fn deadline(&self, _: &Context) -> Option<Time> {
        self.practice.deadline()
    }

    fn takes_text(&self) -> bool {
        self.form.is_typing()
    }
}
