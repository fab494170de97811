//! Reads a page's view as a person would read what the scripts draw of it.

use serde_json::Value;

/// The members that are not shown as words.
const UNSHOWN: [&str; 10] =
    ["description", "key", "kind", "tone", "mode", "look", "input", "value", "pads", "tab"];

pub fn text(view: &Value) -> String {
    let lines = |values: &mut dyn Iterator<Item = &Value>| {
        values.map(text).filter(|it| !it.is_empty()).collect::<Vec<_>>().join("\n")
    };
    match view {
        Value::String(words) => words.clone(),
        Value::Array(values) => lines(&mut values.iter()),
        Value::Object(_) if view["from"].is_string() => {
            format!("{}: {}", text(&view["from"]), text(&view["text"]))
        }
        Value::Object(members) => {
            let own = if view["isMe"] == true {
                format!("{} (you)\n", text(&view["name"]))
            } else {
                String::new()
            };
            own + &lines(
                &mut members.iter().filter(|(name, _)| !UNSHOWN.contains(&&***name)).map(|it| it.1),
            )
        }
        _ => String::new(),
    }
}

/// Every button and field.
pub fn controls(view: &Value) -> Vec<&Value> {
    match view {
        Value::Array(values) => values.iter().flat_map(controls).collect(),
        Value::Object(members) => members
            .get("id")
            .map(|_| view)
            .into_iter()
            .chain(members.values().flat_map(controls))
            .collect(),
        _ => Vec::new(),
    }
}

/// The one that shows this label or is described so, in the dialog if one is open.
pub fn control<'a>(page: &'a Value, label: &str) -> Option<&'a Value> {
    let within = if page["dialog"].is_null() { page } else { &page["dialog"] };
    let mut rows = within["screen"]["rows"].as_array().into_iter().flatten();
    // Such a row's own label is drawn on its first button.
    let link = rows.find(|row| row["isLink"] == true && row["label"] == label);
    controls(within)
        .into_iter()
        .find(|it| text(&it["label"]) == label || it["description"] == label)
        .or(link.map(|row| &row["buttons"][0]))
}
