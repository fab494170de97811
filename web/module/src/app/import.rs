//! Takes the handling and the keys from a TETR.IO settings file.

use minoduel_frontend::{
    input::tetrio::Import,
    view::{Text, Tone},
};
use wasm_bindgen::prelude::*;

use super::{App, dialogs::Dialog};
use crate::{
    keys::{Device, START},
    settings::Settings,
    view::DialogView,
};

#[wasm_bindgen]
impl App {
    #[wasm_bindgen(js_name = importSettings)]
    pub fn import_settings(&mut self, name: &str, json: &str) {
        if self.connection.session().own_match().is_some() {
            return self.import_failed(name, "your match is on");
        }
        self.settings = Settings::load(&self.storage, self.settings.pointer);
        let bindable = |code: &str| (code != START).then(|| code.to_owned());
        let import = match Import::read(json, self.settings.handling, bindable) {
            Ok(import) => import,
            Err(why) => return self.import_failed(name, &why.to_string()),
        };
        self.settings.handling = import.handling;
        self.settings.keys.replace(&mut self.storage, &import.keys);
        self.notice = None;
        let lines = import.report(|binding| {
            Device::ALL.map(|device| self.settings.keys.labels(binding, device)).concat().join(", ")
        });
        self.open(Dialog::Info(Box::new(DialogView {
            title: "Imported from TETR.IO".to_owned(),
            lines: lines.into_iter().map(|line| Text::new(line, Tone::Plain)).collect(),
            ..DialogView::default()
        })));
        self.refusal = self.settings.save(&mut self.storage).err();
    }

    #[wasm_bindgen(js_name = importFailed)]
    pub fn import_failed(&mut self, name: &str, why: &str) {
        self.close_dialog();
        self.tell(&format!("cannot import {name}: {why}"));
    }
}
