//! Takes over the handling and the keys of a TETR.IO settings file.

use minoduel_words::say;

use super::{ControlSet, Settings};
use crate::{
    DeviceKind,
    input::{
        Binding, Key, Source,
        tetrio::{Import, ImportError},
    },
};

impl Settings {
    /// Gives a line for each thing that has changed, has been left out, or needs the person's attention.
    pub fn import(&mut self, json: &str, device: DeviceKind) -> Result<Vec<String>, ImportError> {
        let is_terminal = device == DeviceKind::Terminal;
        let reported = |key: Key| if is_terminal { key.in_terminal() } else { Some(key) };
        let (import, before) = (Import::read(json, self.handling, reported)?, self.keys.clone());
        self.handling = import.handling;
        for (binding, keys) in &import.keys {
            // A file with only keys leaves the gamepad alone, and the other way round.
            self.keys.remove(|each, old| {
                each == *binding && keys.iter().any(|new| new.source() == old.source())
            });
            keys.iter().for_each(|&key| _ = self.keys.add(*binding, key));
        }
        let mut notes = Vec::new();
        for binding in Binding::all() {
            let is_imported = import.keys.iter().any(|(each, _)| *each == binding);
            let needs_own = self.key_trouble(device, ControlSet::Own, binding).is_some();
            for &key in before.keys(binding) {
                match self.keys.lookup(key) {
                    None if needs_own && is_terminal => _ = self.keys.add(binding, key),
                    Some(other) if other != binding && !is_imported => notes.push(say!(
                        key_taken,
                        key = self.keys.name_of(key),
                        action = binding.description(),
                        is_bare = false
                    )),
                    _ => {}
                }
            }
            notes.extend(self.key_trouble(device, ControlSet::Own, binding));
        }
        let labels = |binding| {
            let lists = [Source::Keyboard, Source::Gamepad].map(|it| self.keys.labels(it, binding));
            lists.join(", ").trim_matches([',', ' ']).to_owned()
        };
        Ok([import.report(labels), notes].concat())
    }
}

#[cfg(test)]
mod tests {
    use minoduel_shared::engine::Action;

    use super::*;

    const HOLD: Binding = Binding::Act(Action::Hold);

    fn imported(custom: &str, device: DeviceKind) -> (Settings, String) {
        let mut settings = Settings::defaults(device);
        let json = format!(r#"{{"controls": {{"style": "custom", "custom": {custom}}}}}"#);
        let lines = settings.import(&json, device).unwrap();
        (settings, lines.join("\n"))
    }

    #[test]
    fn a_terminal_keeps_a_key_that_it_can_send_or_is_told_that_it_has_none() {
        let (settings, told) = imported(r#"{"hold": ["SHIFTLEFT"]}"#, DeviceKind::Terminal);
        assert_eq!(settings.keys.keys(HOLD), [Key::LeftShift, Key::Char('c')]);
        assert!(!told.contains("terminals"), "{told}");

        let stranded = r#"{"hold": ["SHIFTLEFT"], "rotateCCW": ["KEYC"]}"#;
        let warning = "Hold has only Left Shift, which most terminals cannot send. Add another key";
        assert!(imported(stranded, DeviceKind::Terminal).1.contains(warning));
        assert!(!imported(stranded, DeviceKind::Browser).1.contains(warning));
    }

    #[test]
    fn a_key_that_is_taken_from_another_action_is_named() {
        let (_, told) =
            imported(r#"{"moveRight": ["KEYD"], "hold": ["KEYP"]}"#, DeviceKind::Terminal);
        assert!(told.contains("D was taken from To left wall"), "{told}");
        assert!(told.contains("Pause has no key now"), "{told}");
    }

    #[test]
    fn a_stick_is_imported_and_leaves_the_keys_alone() {
        let (settings, _) =
            imported(r#"{"hold": ["AXIS_2_NEG", "AXIS_3_POS"]}"#, DeviceKind::Browser);
        let expected = ["KeyC", "ShiftLeft", "Axis2-", "Axis3+"].map(Key::of_code);
        assert_eq!(settings.keys.keys(HOLD), expected);
    }
}
