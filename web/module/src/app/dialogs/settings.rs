//! The settings dialog: the name, sound and look, handling, keys and gamepad.

use minoduel_frontend::{
    form::Row,
    input::{Binding, Handling},
    online::{Command, MenuItem, Prompt},
    view::{Text, Tone},
    wording,
};
use minoduel_shared::fields::HasFields;

use super::{
    Dialog,
    fields::{self, Mistakes},
};
use crate::{
    app::{
        App,
        offers::{Action, Offers},
    },
    keys::Device,
    settings::Settings,
    view::{DialogView, Field, Input, Request, Section},
};

const NAME: &str = "Name";
const VOLUME: &str = "Volume";

#[derive(Default)]
pub struct SettingsDialog {
    pub mistakes: Mistakes,
    /// What the next key or button is for.
    listening: Option<(Binding, Device)>,
    message: Option<String>,
    /// Then the server's answer is shown, which the dialog would otherwise cover.
    has_renamed: bool,
}

impl App {
    pub(in crate::app) fn open_settings(&mut self) {
        // A match must not begin behind the dialog.
        if self
            .connection
            .session()
            .room()
            .and_then(|room| room.my_seat())
            .is_some_and(|seat| seat.ready)
        {
            self.command(Command::Ready);
        }
        self.settings = Settings::load(&self.storage, self.settings.pointer);
        self.open(Dialog::Settings(SettingsDialog::default()));
    }

    fn settings_dialog(&mut self) -> Option<&mut SettingsDialog> {
        if let Some(Dialog::Settings(dialog)) = &mut self.dialog { Some(dialog) } else { None }
    }

    pub(super) fn edit_setting(&mut self, id: &str, text: &str) {
        let outcome = match id {
            NAME if self.settings.name.is_none() && text.trim().is_empty() => Ok(None),
            NAME => fields::name(text).map(|name| self.rename(name)).map(|()| None),
            _ => {
                let Settings { handling, look, .. } = &mut self.settings;
                let mut rows: Vec<_> = Row::fields(handling).chain(Row::fields(look)).collect();
                self.requests.extend((id == VOLUME).then_some(Request::SampleSound));
                fields::edit(&mut rows, id, text)
                    .map(|()| self.settings.save(&mut self.storage).err())
            }
        };
        if let Some(dialog) = self.settings_dialog() {
            dialog.has_renamed = id == NAME;
            dialog.message = outcome.clone().ok().flatten();
            dialog.mistakes.note(id, text, outcome.map(drop));
        }
    }

    fn say_in_settings(&mut self, message: Option<String>) {
        if let Some(dialog) = self.settings_dialog() {
            dialog.message = message;
        }
    }

    pub(in crate::app) fn listen(&mut self, wanted: Option<(Binding, Device)>) {
        if let Some(dialog) = self.settings_dialog() {
            (dialog.listening, dialog.message) =
                (wanted.filter(|_| dialog.listening != wanted), None);
        }
    }

    /// Returns whether a binding was waiting for a key.
    pub(in crate::app) fn bind_key(&mut self, code: &str, repeat: bool) -> bool {
        let Some((binding, device)) = self.settings_dialog().and_then(|dialog| dialog.listening)
        else {
            return false;
        };
        if code == "Escape" {
            self.listen(None);
        } else if !repeat && Device::of(code) == device {
            let outcome = self.settings.keys.bind(&mut self.storage, binding, code);
            if outcome.is_ok() {
                self.listen(None);
            }
            self.say_in_settings(outcome.unwrap_or_else(Some));
        }
        true
    }

    pub(super) fn settings_view(&self, dialog: &SettingsDialog, offers: &mut Offers) -> DialogView {
        let (mut handling, mut look) = (self.settings.handling, self.settings.look);
        let name = self.settings.name.as_deref().unwrap_or_default();
        let name = Field {
            help: Some("A new name keeps your rating and your places."),
            ..Field::new(NAME, NAME, name, Input::Text { placeholder: "none yet" })
        };
        let looks =
            Row::fields(&mut look).filter_map(|row| fields::field(&row)).map(|field| match &*field
                .id
            {
                VOLUME => Field {
                    value: field.value.replace('%', ""),
                    input: Input::Slider { max: 100 },
                    ..field
                },
                _ => field,
            });
        let helps = handling.fields().into_iter().map(|(name, _)| Handling::help(&name));
        let handlings = Row::fields(&mut handling)
            .zip(helps)
            .filter_map(|(row, help)| Some(Field { help, ..fields::field(&row)? }));
        let section = |title, fields: Vec<Field>| Section {
            title,
            fields: fields.into_iter().map(|field| dialog.mistakes.show(field)).collect(),
            ..Section::default()
        };
        let mut items = self.connection.online.player_items();
        items.retain(|item| item.command != Command::Ask(Prompt::Rename));
        let button =
            |item: MenuItem| offers.button("name", &item.label, Action::Online(item.command));
        let buttons = items.into_iter().map(button).collect();
        let message = match dialog.message.clone().or(dialog.mistakes.first()) {
            Some(text) => Some(Text::new(wording::capitalised(&text), Tone::Warning)),
            None if dialog.has_renamed => self.connection.online.news().cloned(),
            None => None,
        };
        DialogView {
            title: "Settings".to_owned(),
            sections: vec![
                Section { buttons, ..section("You", vec![name]) },
                section("Sound and look", looks.collect()),
                Section {
                    help: "A time can be typed in frames too, as 6F.",
                    buttons: vec![offers.button(
                        "handling",
                        "Import from TETR.IO",
                        Action::ChooseFile,
                    )],
                    ..section("Handling", handlings.collect())
                },
                self.bindings_section(dialog, Device::Keyboard, offers),
                self.bindings_section(dialog, Device::Gamepad, offers),
            ],
            message,
            buttons: vec![offers.primary("dialog", "Done", Action::Submit)],
            is_listening: dialog.listening.is_some(),
            ..DialogView::default()
        }
    }

    fn bindings_section(
        &self,
        dialog: &SettingsDialog,
        device: Device,
        offers: &mut Offers,
    ) -> Section {
        let (title, thing, help) = match device {
            Device::Keyboard => {
                ("Keys", "key", "Choose an action, then press a key to add to it. Esc cancels.")
            }
            Device::Gamepad => (
                "Gamepad",
                "button",
                "Choose an action, then press a button to add to it. Start says ready, and pauses.",
            ),
        };
        let field = |binding: Binding| {
            let (labels, action) =
                (self.settings.keys.labels(binding, device), binding.description());
            let value = match &labels[..] {
                _ if dialog.listening == Some((binding, device)) => format!("Press a {thing}"),
                [] => "none".to_owned(),
                labels => labels.join(", "),
            };
            let input = Input::Binding {
                add: offers.described(
                    &value,
                    format!("{action}: {value}. Add a {thing}"),
                    Action::Listen(binding, device),
                ),
                clear: offers.described(
                    "×",
                    format!("Clear the {thing}s of {action}"),
                    Action::ClearBinding(binding, device),
                ),
                is_missing: labels.is_empty() && device == Device::Keyboard,
            };
            Field::new(&format!("{thing} {}", binding.name()), action, &value, input)
        };
        Section {
            title,
            is_folded: device == Device::Gamepad,
            help,
            fields: Binding::all().map(field).collect(),
            buttons: vec![offers.button(
                title,
                &format!("Default {thing}s"),
                Action::ResetBindings(device),
            )],
        }
    }
}
