//! The settings dialog: the name, sound and look, handling, keys and gamepad.

use minoduel_frontend::{
    form::Row,
    input::{Binding, Handling},
    name_code::NameCode,
    online::Command,
    view::{Text, Tone},
    wording,
};
use minoduel_shared::fields::HasFields;

use super::{
    Dialog,
    fields::{self, Mistakes},
};
use crate::{
    address::Address,
    app::{
        App,
        actions::{Action, Offers},
    },
    keys::Device,
    settings::Settings,
    view::{DialogView, Field, Input, Request, Section},
};

const NAME: &str = "Name";
const CODE: &str = "Code from elsewhere";
const VOLUME: &str = "Volume";

#[derive(Default)]
pub struct SettingsDialog {
    pub mistakes: Mistakes,
    /// What the next key or button is for.
    listening: Option<(Binding, Device)>,
    message: Option<String>,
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
            NAME => self.rename(text),
            CODE => self.enter_code(text),
            _ => {
                let Settings { handling, look, .. } = &mut self.settings;
                let mut rows: Vec<_> = Row::fields(handling).chain(Row::fields(look)).collect();
                self.requests.extend((id == VOLUME).then_some(Request::SampleSound));
                fields::edit(&mut rows, id, text)
                    .map(|()| self.settings.save(&mut self.storage).err())
            }
        };
        if let Some(dialog) = self.settings_dialog() {
            dialog.message = outcome.clone().ok().flatten();
            dialog.mistakes.note(id, text, outcome.map(drop));
        }
    }

    fn rename(&mut self, text: &str) -> Result<Option<String>, String> {
        if self.settings.name.is_some() || !text.trim().is_empty() {
            self.settings.set_name(&mut self.storage, fields::name(text)?);
        }
        let waits = "you keep your place here under the old name, and the new one starts when you leave the room";
        if self.settle_identity() {
            return Ok(None);
        }
        // Done closes the dialog before its message can be read.
        self.tell(waits);
        Ok(Some(waits.to_owned()))
    }

    fn enter_code(&mut self, text: &str) -> Result<Option<String>, String> {
        match text.parse::<NameCode>() {
            _ if text.trim().is_empty() => {}
            Ok(_) if self.connection.has_place() => {
                return Err(
                    "leave the room first, as a new name would cost you your place".to_owned()
                );
            }
            Ok(code) => self.ask_to_take_name(code),
            Err(why) => return Err(why.to_string()),
        }
        Ok(None)
    }

    pub(in crate::app) fn show_name_code(&mut self) {
        let Some(name) = self.settings.name.clone() else { return };
        match Settings::name_token(&mut self.storage, &name) {
            Ok(token) => {
                let lines = [
                    format!(
                        "Whoever has this link or code can play as {name} here. Keep it for another browser, or for when this server has a new address."
                    ),
                    NameCode { name: name.clone(), token }.to_string(),
                    "In a terminal, give it to: minoduel name --code".to_owned(),
                ];
                let link = self.about.link(&Address::Name(NameCode { name, token }));
                self.open(Dialog::link("Your name's code", lines.into(), link));
            }
            Err(why) => self.say_in_settings(Some(why)),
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
        let names = [
            Field::new(
                NAME,
                NAME,
                self.settings.name.as_deref().unwrap_or_default(),
                Input::Text { placeholder: "none yet" },
            ),
            Field::new(CODE, CODE, "", Input::Text { placeholder: "name:CODE" }),
        ];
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
        let code = self
            .settings
            .name
            .as_ref()
            .map(|_| offers.button("name", "Carry this name elsewhere", Action::ShowNameCode));
        DialogView {
            title: "Settings".to_owned(),
            sections: vec![
                Section { buttons: code.into_iter().collect(), ..section("You", names.into()) },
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
            message: dialog
                .message
                .clone()
                .or(dialog.mistakes.first())
                .map(|text| Text::new(wording::capitalised(&text), Tone::Warning)),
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
