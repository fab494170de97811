//! What the browser remembers, as JSON under `minoduel.1.*`. Where storage is refused, a value
//! lasts until the page closes.

use std::collections::BTreeMap;

use serde::{Serialize, de::DeserializeOwned};
use wasm_bindgen::prelude::*;

use crate::json::json;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = getItem)]
    fn get_local(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = setItem)]
    fn set_local(key: &str, value: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = localStorage, js_name = removeItem)]
    fn remove_local(key: &str) -> Result<(), JsValue>;
    #[wasm_bindgen(catch, js_namespace = sessionStorage, js_name = getItem)]
    fn get_session(key: &str) -> Result<Option<String>, JsValue>;
    #[wasm_bindgen(catch, js_namespace = sessionStorage, js_name = setItem)]
    fn set_session(key: &str, value: &str) -> Result<(), JsValue>;
}

pub const NOT_SAVED: &str =
    "this browser will not store it, so it lasts only until the page closes";

#[derive(Clone, Copy)]
pub enum Scope {
    /// All tabs share it, and it outlasts them.
    Browser,
    /// It outlasts a reload.
    Tab,
}

#[derive(Default)]
pub struct Storage {
    refused: BTreeMap<String, String>,
}

impl Storage {
    /// Gives nothing for a value that is missing or cannot be read.
    pub fn load<T: DeserializeOwned>(&self, scope: Scope, key: &str) -> Option<T> {
        serde_json::from_str(&self.get(scope, key)?).ok()
    }

    /// Returns whether it will outlast the page.
    pub fn save(&mut self, scope: Scope, key: &str, value: &impl Serialize) -> bool {
        self.set(scope, key, json(value))
    }

    /// Of [`Scope::Browser`].
    pub fn remove(&mut self, key: &str) {
        self.refused.remove(key);
        // Storage that is refused has nothing to remove.
        let _ = remove_local(&full_key(key));
    }

    fn get(&self, scope: Scope, key: &str) -> Option<String> {
        let get = match scope {
            Scope::Browser => get_local,
            Scope::Tab => get_session,
        };
        self.refused.get(key).cloned().or_else(|| get(&full_key(key)).ok()?)
    }

    fn set(&mut self, scope: Scope, key: &str, text: String) -> bool {
        let set = match scope {
            Scope::Browser => set_local,
            Scope::Tab => set_session,
        };
        let is_saved = set(&full_key(key), &text).is_ok();
        self.refused.remove(key);
        self.refused.extend((!is_saved).then(|| (key.to_owned(), text)));
        is_saved
    }
}

fn full_key(key: &str) -> String {
    format!("minoduel.1.{key}")
}
