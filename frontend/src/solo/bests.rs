//! Personal bests, as a terminal and a browser both store them.

use minoduel_shared::{
    fields::Choice,
    solo::{Measure, Mode},
};
use serde_json::{Map, Value, json};

use super::run::Best;

/// By each mode's name. What this version does not know is kept.
#[derive(Clone, Debug, Default)]
pub struct Bests(pub Map<String, Value>);

fn member(mode: Mode) -> &'static str {
    match mode.measure() {
        Measure::Ticks => "ticks",
        Measure::Score => "score",
    }
}

impl Bests {
    pub fn of(&self, mode: Mode) -> Option<Best> {
        let (stored, number) =
            (self.0.get(mode.name())?, |value: &Value| value.as_u64()?.try_into().ok());
        let splits = stored["splits"].as_array().into_iter().flatten().filter_map(number).collect();
        Some(Best { value: number(&stored[member(mode)])?, splits })
    }

    /// Keeps `achieved` if it beats the best so far.
    pub fn record(&mut self, mode: Mode, achieved: &Best) {
        if self.of(mode).is_none_or(|old| mode.measure().is_better(achieved.value, old.value)) {
            self.0.insert(
                mode.name().to_owned(),
                json!({ member(mode): achieved.value, "splits": achieved.splits }),
            );
        }
    }
}
