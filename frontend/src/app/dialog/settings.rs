//! The settings: the name, handling, look and keys, or only those of one of two players. Each change is saved at once.

use minoduel_shared::{Time, engine::Rules, protocol::Name};
use minoduel_words::say;

use super::mistakes::{Change, Mistakes};
use crate::{
    app::{
        command::{Command, FileKind},
        effect::Effect,
        model::Model,
        view::{Button, DialogView, Field, Input, Layout, Section, TrialBoard},
    },
    form::{FieldId, Row},
    input::{Binding, Key, KeyEvent, Pointer, Source},
    online::{self, Online, Prompt},
    route::Route,
    settings::{BUTTON_SIZES, ControlSet, LOOK, TOUCH},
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
    pub set: ControlSet,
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
            Some(say!(key_reserved, key = key.label()))
        }
        Key::Code(code) if code.starts_with("Meta") || code.starts_with("OS") => {
            Some(say!(key_of_system).to_owned())
        }
        _ if key.name().is_none() => Some(say!(key_unbindable).to_owned()),
        _ => None,
    }
}

/// The handling that most players change. The rest is folded away.
const USUAL_HANDLING: [&str; 3] = ["das", "arr", "soft_drop"];

fn player_buttons(online: Option<&Online>) -> Vec<Button> {
    let switch = || vec![Button::new(say!(switch_player), online::Command::ListPlayers)];
    let mut buttons =
        online.map_or_else(switch, |it| it.player_items().into_iter().map(Button::from).collect());
    // The name has a field of its own.
    buttons.retain(|it| it.command != online::Command::Ask(Prompt::Rename).into());
    buttons
}

impl SettingsDialog {
    pub fn new(model: &Model, set: ControlSet) -> Self {
        Self {
            set,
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
            self.mistakes.note(id, say!(name), change, name.clone().map(drop));
            return name.ok()?.filter(|name| model.settings.name.as_ref() != Some(name));
        };
        let device = model.device.kind;
        let outcome = model.change_settings(|settings| {
            let sections = [self.set.handling_section(), LOOK, TOUCH];
            let mut slots = settings.slots(device).into_iter();
            let slot =
                slots.find(|(section, name, _)| *name == wanted && sections.contains(section));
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
                self.trial
                    .update(model.context().with_controls(self.set), Some(KeyEvent::FocusLost));
            }
            (Keys::OnBoard, _) => self.trial.update(model.context().with_controls(self.set), event),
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
            self.message = Some(say!(press_another, why));
            return;
        }
        let (set, device, is_key) = (self.set, model.device.kind, key.source() == Source::Keyboard);
        let holder = |set| Some((set, model.settings.keymap(set).lookup(key)?));
        let before = holder(set).or(set.neighbour().filter(|_| is_key).and_then(holder));
        model.change_settings(|it| it.change_keys(set, |keys| _ = keys.add(binding, key)));
        let taken = before.filter(|&other| other != (set, binding)).map(|(holder, other)| {
            let keys = model.settings.keymap(holder);
            let is_bare = keys.keys_on(key.source(), other).next().is_none();
            let action = match holder {
                ControlSet::Player(seat) if holder != set => {
                    say!(action_of, number = seat as usize + 1, action = other.description())
                }
                _ => other.description().to_owned(),
            };
            say!(key_taken, key = keys.name_of(key), action, is_bare)
        });
        let trouble = if is_key { model.settings.key_trouble(device, set, binding) } else { None };
        (self.keys, self.message) = (Keys::InForm, taken.or(trouble));
    }

    pub fn deadline(&self) -> Option<Time> {
        self.trial.deadline()
    }

    pub fn view(&self, model: &Model, online: Option<&Online>) -> DialogView {
        let (title, sections) = match self.set {
            ControlSet::Own => (say!(settings).to_owned(), self.own_sections(model, online)),
            ControlSet::Player(seat) => {
                (say!(controls_of, number = seat as usize + 1), self.players_sections(model))
            }
        };
        // The page's dialog covers its canvas.
        let board = (!model.device.is_browser()).then(|| {
            let (view, has_keys) = (self.trial.view(), self.has_board_keys());
            let view =
                if has_keys { view.with_hints(model.settings.keymap(self.set)) } else { view };
            Box::new(TrialBoard { board: view, has_keys })
        });
        let message = match self.message.clone().or(self.mistakes.check().err()) {
            Some(text) => Some(Text::new(wording::capitalised(&text), Tone::Warning)),
            None if self.has_renamed => online.and_then(Online::news).cloned(),
            None => None,
        };
        DialogView {
            layout: Layout::Form,
            title,
            sections,
            board,
            message,
            buttons: vec![Button::primary(say!(done), Command::Submit)],
            takes_keys: self.takes_keys(),
            ..DialogView::default()
        }
    }

    fn own_sections(&self, model: &Model, online: Option<&Online>) -> Vec<Section> {
        // A page with no server can never join one.
        let has_ratings = online.is_some() || !model.device.is_browser();
        let mut own = self.fields(model, LOOK, |name| name == "language");
        own.insert(0, self.name(model, has_ratings));
        let import = Button::new(say!(import_from_tetrio), Command::ChooseFile(FileKind::Settings));
        let [mut handling, more_handling] = self.handling(model, import);
        if model.device.is_browser() {
            let practice = Command::Open(Route::Practice(Default::default()));
            handling.buttons.push(Button::new(say!(try_in_practice), practice));
        }
        let titled = |title, fields| Section { title, fields, ..Section::default() };
        let mut sections = vec![titled("", own)];
        if model.device.pointer == Pointer::Touch {
            sections.push(titled(say!(touch_screen), self.fields(model, TOUCH, |_| true)));
        }
        let look = self.fields(model, LOOK, |name| name != "language");
        sections.extend([handling, titled(say!(sound_and_look), look)]);
        sections.extend(self.all_bindings(model));
        sections.push(more_handling);
        if has_ratings {
            sections.push(Section {
                is_folded: true,
                buttons: player_buttons(online),
                ..titled(say!(players_and_devices), Vec::new())
            });
        }
        let reset = Button::new(say!(restore_defaults), Command::ResetSettings);
        sections.push(Section { buttons: vec![reset], ..Section::default() });
        sections
    }

    fn players_sections(&self, model: &Model) -> Vec<Section> {
        let copy = Button::new(say!(copy_handling), Command::CopyHandling);
        let [handling, more_handling] = self.handling(model, copy);
        let mut sections = self.all_bindings(model);
        sections[0].is_folded = false;
        sections.insert(1, handling);
        sections.push(more_handling);
        sections
    }

    /// The usual part with this button, and the rest.
    fn handling(&self, model: &Model, button: Button) -> [Section; 2] {
        let fields = |is_usual| {
            let wanted = |name: &str| USUAL_HANDLING.contains(&name) == is_usual;
            self.fields(model, self.set.handling_section(), wanted)
        };
        let usual = Section {
            title: say!(handling),
            help: say!(handling_help),
            fields: fields(true),
            buttons: vec![button],
            ..Section::default()
        };
        let title = say!(more_handling);
        [usual, Section { title, is_folded: true, fields: fields(false), ..Section::default() }]
    }

    /// The keyboard's, and in a browser the gamepad's.
    fn all_bindings(&self, model: &Model) -> Vec<Section> {
        let gamepad = model.device.is_browser().then_some(Source::Gamepad);
        [Source::Keyboard].into_iter().chain(gamepad).map(|it| self.bindings(model, it)).collect()
    }

    fn name(&self, model: &Model, has_ratings: bool) -> Field {
        let name = model.settings.name.as_deref().unwrap_or_default();
        let field = Field::new(FieldId::Name, say!(name), name, Input::Text { placeholder: "" });
        let help = has_ratings.then(|| say!(rename_help).to_owned());
        self.mistakes.show(Field { help, ..field })
    }

    /// Those of a section of the settings that are `wanted`.
    fn fields(&self, model: &Model, section: &str, wanted: impl Fn(&str) -> bool) -> Vec<Field> {
        let mut settings = model.settings.clone();
        let slots = settings.slots(model.device.kind).into_iter();
        let fields = slots.filter(|&(its, name, _)| its == section && wanted(name)).map(
            |(_, name, slot)| {
                let mut field = Field::of(&Row::named(name, slot));
                match (name, &mut field.input) {
                    ("volume", _) => {
                        (field.value, field.input) =
                            (field.value.replace('%', ""), Input::Slider { max: 100 })
                    }
                    // Nobody wants to type on a phone.
                    ("button_size", _) => {
                        let option = |size: u32| (size.to_string(), format!("{size}%"));
                        let options = BUTTON_SIZES.step_by(10).map(option).collect();
                        (field.value, field.input) =
                            (field.value.replace('%', ""), Input::Choice { options })
                    }
                    // The others are for what a terminal can show.
                    ("theme", Input::Choice { options }) if model.device.is_browser() => {
                        options.retain(|(value, _)| ["auto", "colour_blind"].contains(&&**value))
                    }
                    ("das" | "arr" | "das_cut", _) if !model.device.reports_releases => {
                        field.help = Some(say!(handling_needs_releases).to_owned())
                    }
                    _ => {}
                }
                self.mistakes.show(field)
            },
        );
        fields.collect()
    }

    fn bindings(&self, model: &Model, source: Source) -> Section {
        let (title, help, asking, reset) = match source {
            Source::Keyboard => {
                (say!(keys), say!(keys_help), say!(press_a_key), say!(default_keys))
            }
            Source::Gamepad => {
                (say!(gamepad), say!(gamepad_help), say!(press_a_button), say!(default_buttons))
            }
        };
        let field = |binding: Binding| {
            let (labels, action) =
                (model.settings.keymap(self.set).labels(source, binding), binding.description());
            let value = match &*labels {
                _ if self.keys == Keys::Binding(source, binding) => asking,
                "" => say!(none),
                labels => labels,
            };
            let input = Input::Binding {
                add: Box::new(
                    Button::new(value, Command::Listen(source, binding)).described(say!(
                        binding_add,
                        action,
                        keys = value
                    )),
                ),
                clear: Box::new(
                    Button::new("×", Command::ClearKeys(source, binding))
                        .described(say!(binding_clear, action)),
                ),
                is_missing: labels.is_empty() && source == Source::Keyboard,
            };
            Field::new(FieldId::Keys(source, binding), action, value, input)
        };
        let buttons = vec![Button::new(reset, Command::ResetKeys(source))];
        Section {
            title,
            is_folded: true,
            help,
            fields: self.set.bindings().map(field).collect(),
            buttons,
        }
    }
}
