//! Values as JSON text.

use serde::Serialize;

pub fn json(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("every key is text")
}
