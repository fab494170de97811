//! The settings: the name, handling, look and keys. Each change is saved at once.

use minoduel_shared::{Time, engine::Rules, protocol::Name};

use super::mistakes::{Change, Mistakes};
use crate::{
    app::{
        command::{Command, FileKind},
        effect::Effect,
        model::Model,
        view::{Button, DialogView, Field, Input, Layout, Section, TrialBoard},
    },
    form::{FieldId, Row},
    input::{Binding, Handling, Key, KeyEvent, Source},
    online::{self, Online, Prompt, SWITCH_PLAYER},
    route::Route,
    settings::{HANDLING, LOOK},
    view::{Text, Tone},
    warm_up::WarmUp,
    wording,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Keys {
    /// The front end moves among the fields with them.
    InForm,
    OnBoard,
    /// The next one is added to this binding.
    Binding(Source, Binding),
}

pub(in crate::app) struct SettingsDialog {
    mistakes: Mistakes,
    keys: Keys,
    message: Option<String>,
    /// Then the server's answer is shown, which the dialog would otherwise cover.
    has_renamed: bool,
    trial: WarmUp,
}

/// Why a key cannot be bound.
fn refusal(key: Key) -> Option<String> {
    match key {
        _ if matches!(key, Key::Enter | Key::Tab) || key.is_start() => {
            Some(format!("{} is needed for the menus", key.label()))
        }
        Key::Code(code) if code.starts_with("Meta") || code.starts_with("OS") => {
            Some("the system keeps the Windows or Command key for itself".to_owned())
        }
        _ if key.name().is_none() => Some("that key cannot be bound".to_owned()),
        _ => None,
    }
}

fn help(model: &Model, name: &str) -> Option<&'static str> {
    match name {
        "das" | "arr" | "das_cut" if !model.device.reports_releases => {
            Some("No key releases here, so no effect. Try `minoduel web`.")
        }
        "theme" if !model.device.is_browser() => {
            Some("Auto goes by what the terminal says it can show.")
        }
        "effects" => Some("Flashes, trails and sparks on the boards."),
        "bell" => Some("Ring when your turn comes."),
        _ => Handling::help(name),
    }
}

impl SettingsDialog {
    pub fn new(model: &Model) -> Self {
        Self {
            mistakes: Mistakes::default(),
            keys: Keys::InForm,
            message: None,
            has_renamed: false,
            trial: WarmUp::new(model.context(), Rules::default()),
        }
    }

    /// Gives any new name that has been typed.
    pub fn change(&mut self, model: &mut Model, id: FieldId, change: Change) -> Option<Name> {
        (self.message, self.has_renamed) = (None, id == FieldId::Name);
        let FieldId::Named(wanted) = id else {
            let name = match &change {
                Change::Typed(text) if model.settings.name.is_some() || !text.trim().is_empty() => {
                    wording::typed_name(text).map(Some)
                }
                _ => Ok(None),
            };
            self.mistakes.note(id, "Name", change, name.clone().map(drop));
            return name.ok()?.filter(|name| model.settings.name.as_ref() != Some(name));
        };
        let device = model.device.kind;
        let outcome = model.change_settings(|settings| {
            let slot = settings.slots(device).into_iter().find(|(_, name, _)| *name == wanted);
            slot.map_or(Ok(()), |(_, name, slot)| change.apply(&mut Row::named(name, slot)))
        });
        self.mistakes.note(id, &wording::label(wanted), change, outcome);
        if wanted == "volume" {
            model.emit(Effect::SampleSound);
        }
        None
    }

    pub fn submit(&self) -> Result<Command, String> {
        self.mistakes.check().map(|()| Command::CloseDialog)
    }

    /// Asked a second time, it stops listening.
    pub fn listen(&mut self, source: Source, binding: Binding) {
        let wanted = Keys::Binding(source, binding);
        (self.keys, self.message) = (if self.keys == wanted { Keys::InForm } else { wanted }, None);
    }

    pub fn takes_keys(&self) -> bool {
        self.keys != Keys::InForm
    }

    pub fn has_board_keys(&self) -> bool {
        self.keys == Keys::OnBoard
    }

    /// With no `event`, the board catches up with now.
    pub fn update(&mut self, model: &mut Model, event: Option<KeyEvent>) {
        match (self.keys, event) {
            (Keys::InForm, Some(KeyEvent::Press { key: Key::Tab, .. })) => {
                self.keys = Keys::OnBoard
            }
            (Keys::OnBoard, Some(KeyEvent::Press { key: Key::Tab | Key::Esc, .. })) => {
                self.keys = Keys::InForm;
                self.trial.update(model.context(), Some(KeyEvent::FocusLost));
            }
            (Keys::OnBoard, _) => self.trial.update(model.context(), event),
            (Keys::Binding(..), Some(KeyEvent::Press { key: Key::Esc, .. })) => {
                (self.keys, self.message) = (Keys::InForm, None)
            }
            (Keys::Binding(source, binding), Some(KeyEvent::Press { key, repeat: false }))
                if key.source() == source =>
            {
                self.bind(model, binding, key)
            }
            _ => {}
        }
    }

    fn bind(&mut self, model: &mut Model, binding: Binding, key: Key) {
        if let Some(why) = refusal(key) {
            self.message = Some(format!("{why}; press another"));
            return;
        }
        let before = model.settings.keys.lookup(key).filter(|&other| other != binding);
        model.change_settings(|settings| settings.keys.add(binding, key));
        let (keys, device) = (&model.settings.keys, model.device.kind);
        let taken = before.map(|other| {
            let is_bare = keys.keys_on(key.source(), other).next().is_none();
            let rest = if is_bare { ", which now has nothing; give it another" } else { "" };
            format!("{} was taken from {}{rest}", keys.name_of(key), other.description())
        });
        let trouble = if key.source() == Source::Keyboard {
            model.settings.key_trouble(device, binding)
        } else {
            None
        };
        (self.keys, self.message) = (Keys::InForm, taken.or(trouble));
    }

    pub fn deadline(&self) -> Option<Time> {
        self.trial.deadline()
    }

    pub fn view(&self, model: &Model, online: Option<&Online>) -> DialogView {
        let mut handling = Section {
            help: "A time can be typed in frames too, as 6F.",
            ..self.fields(model, "Handling", HANDLING)
        };
        handling
            .buttons
            .push(Button::new("Import from TETR.IO", Command::ChooseFile(FileKind::Settings)));
        let is_browser = model.device.is_browser();
        let mut sections = vec![
            self.player(model, online),
            self.fields(model, "Sound and look", LOOK),
            self.bindings(model, Source::Keyboard),
        ];
        let mut board = None;
        if is_browser {
            // The page's dialog covers its canvas.
            handling.buttons.push(Button::new(
                "Try it in practice",
                Command::Open(Route::Practice(Default::default())),
            ));
            sections.push(self.bindings(model, Source::Gamepad));
        } else {
            let (view, has_keys) = (self.trial.view(), self.has_board_keys());
            let view = if has_keys { view.with_hints(&model.settings.keys) } else { view };
            board = Some(Box::new(TrialBoard { board: view, has_keys }));
        }
        sections.insert(1, handling);
        let reset = Button::new("Restore the defaults", Command::ResetSettings);
        sections.push(Section { buttons: vec![reset], ..Section::default() });
        let message = match self.message.clone().or(self.mistakes.check().err()) {
            Some(text) => Some(Text::new(wording::capitalised(&text), Tone::Warning)),
            None if self.has_renamed => online.and_then(Online::news).cloned(),
            None => None,
        };
        DialogView {
            layout: Layout::Form,
            title: "Settings".to_owned(),
            sections,
            board,
            message,
            buttons: vec![Button::primary("Done", Command::Submit)],
            takes_keys: self.takes_keys(),
            ..DialogView::default()
        }
    }

    fn player(&self, model: &Model, online: Option<&Online>) -> Section {
        let name = model.settings.name.as_deref().unwrap_or_default();
        let help = Some("A new name keeps your rating and your places.".to_owned());
        let field = Field {
            help,
            ..Field::new(FieldId::Name, "Name", name, Input::Text { placeholder: "none yet" })
        };
        let mut buttons: Vec<_> = match online {
            Some(online) => online.player_items().into_iter().map(Button::from).collect(),
            None => vec![Button::new(SWITCH_PLAYER, online::Command::Ask(Prompt::SwitchPlayer))],
        };
        buttons.retain(|it| it.command != online::Command::Ask(Prompt::Rename).into());
        Section {
            title: "You",
            fields: vec![self.mistakes.show(field)],
            buttons,
            ..Section::default()
        }
    }

    fn fields(&self, model: &Model, title: &'static str, section: &str) -> Section {
        let mut settings = model.settings.clone();
        let slots =
            settings.slots(model.device.kind).into_iter().filter(|(its, ..)| *its == section);
        let fields = slots.map(|(_, name, slot)| {
            let mut field = Field {
                help: help(model, name).map(str::to_owned),
                ..Field::of(&Row::named(name, slot))
            };
            match (name, &mut field.input) {
                ("volume", _) => {
                    (field.value, field.input) =
                        (field.value.replace('%', ""), Input::Slider { max: 100 })
                }
                // The others are for what a terminal can show.
                ("theme", Input::Choice { options }) if model.device.is_browser() => {
                    options.retain(|(value, _)| ["auto", "colour_blind"].contains(&&**value))
                }
                _ => {}
            }
            self.mistakes.show(field)
        });
        Section { title, fields: fields.collect(), ..Section::default() }
    }

    fn bindings(&self, model: &Model, source: Source) -> Section {
        let (title, thing, help) = match source {
            Source::Keyboard => {
                ("Keys", "key", "Choose an action, then press a key to add to it. Esc cancels.")
            }
            Source::Gamepad => (
                "Gamepad",
                "button",
                "Choose an action, then press a button to add to it. Start says ready, and pauses.",
            ),
        };
        let field = |binding: Binding| {
            let (labels, action) =
                (model.settings.keys.labels(source, binding), binding.description());
            let value = match &*labels {
                _ if self.keys == Keys::Binding(source, binding) => &format!("Press a {thing}"),
                "" => "none",
                labels => labels,
            };
            let input = Input::Binding {
                add: Box::new(
                    Button::new(value, Command::Listen(source, binding))
                        .described(format!("{action}: {value}. Add a {thing}")),
                ),
                clear: Box::new(
                    Button::new("×", Command::ClearKeys(source, binding))
                        .described(format!("Clear the {thing}s of {action}")),
                ),
                is_missing: labels.is_empty() && source == Source::Keyboard,
            };
            Field::new(FieldId::Keys(source, binding), action, value, input)
        };
        let buttons = vec![Button::new(&format!("Default {thing}s"), Command::ResetKeys(source))];
        Section {
            title,
            is_folded: source == Source::Gamepad,
            help,
            fields: Binding::all().map(field).collect(),
            buttons,
        }
    }
}
