//! Which keys do what.

use anyhow::{anyhow, bail};
use crossterm::event::{
    KeyCode::{self, *},
    ModifierKeyCode::{LeftAlt, LeftShift, RightAlt, RightShift},
};
use minoduel_shared::{
    engine::{Action, FieldError},
    fields,
};

use super::layouts::us_key;

/// Something that a key can be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Binding {
    Act(Action),
    Pause,
    Retry,
    Chat,
    Help,
}

/// Each binding's name in the file, what it does, and its default keys.
const BINDINGS: [(Binding, &str, &str, &[KeyCode]); 15] = [
    (Binding::Act(Action::Left), "left", "Move left", &[Left]),
    (Binding::Act(Action::Right), "right", "Move right", &[Right]),
    (Binding::Act(Action::Down), "soft_drop", "Soft drop", &[Down]),
    (Binding::Act(Action::HardDrop), "hard_drop", "Hard drop", &[Char(' ')]),
    (Binding::Act(Action::Clockwise), "turn_right", "Turn right", &[Up, Char('x')]),
    (Binding::Act(Action::Anticlockwise), "turn_left", "Turn left", &[Char('z')]),
    (Binding::Act(Action::HalfTurn), "half_turn", "Half turn", &[Char('a')]),
    (Binding::Act(Action::Hold), "hold", "Hold", &[Char('c')]),
    (Binding::Act(Action::LeftWall), "left_wall", "To left wall", &[Char('d'), Home]),
    (Binding::Act(Action::RightWall), "right_wall", "To right wall", &[Char('f'), End]),
    (Binding::Act(Action::Floor), "floor", "To the floor", &[Char('v'), PageDown]),
    (Binding::Pause, "pause", "Pause (solo)", &[Char('p')]),
    (Binding::Retry, "retry", "Retry (solo)", &[Char('r')]),
    (Binding::Chat, "chat", "Chat", &[Char('t')]),
    // A terminal that reports releases gives Shift+/ as the key, not as the question mark.
    (Binding::Help, "help", "Help", &[Char('?'), Char('/'), F(1)]),
];

/// Keys other than characters and F keys: the name in the file, and on the screen.
/// Esc, Enter and Tab are missing because every screen needs them.
const NAMED_KEYS: [(KeyCode, &str, &str); 16] = [
    (Left, "left", "←"),
    (Right, "right", "→"),
    (Up, "up", "↑"),
    (Down, "down", "↓"),
    (Char(' '), "space", "Space"),
    (Home, "home", "Home"),
    (End, "end", "End"),
    (PageUp, "page_up", "PgUp"),
    (PageDown, "page_down", "PgDn"),
    (Insert, "insert", "Ins"),
    (Delete, "delete", "Del"),
    (Backspace, "backspace", "Bksp"),
    (Modifier(LeftShift), "left_shift", "LShift"),
    (Modifier(RightShift), "right_shift", "RShift"),
    (Modifier(LeftAlt), "left_alt", "LAlt"),
    (Modifier(RightAlt), "right_alt", "RAlt"),
];

impl Binding {
    pub fn all() -> impl Iterator<Item = Self> {
        BINDINGS.iter().map(|row| row.0)
    }

    pub fn description(self) -> &'static str {
        BINDINGS.iter().find(|row| row.0 == self).map_or("", |row| row.2)
    }
}

/// The same code whatever Shift and Caps Lock do to a letter.
pub fn normalise(code: KeyCode) -> KeyCode {
    match code {
        Char(letter) => Char(letter.to_lowercase().next().unwrap_or(letter)),
        other => other,
    }
}

/// A key's name in the file, if it can be bound.
fn key_name(code: KeyCode) -> Option<String> {
    match (NAMED_KEYS.iter().find(|row| row.0 == code), code) {
        (Some(row), _) => Some(row.1.to_owned()),
        (None, Char(letter)) if !letter.is_control() => Some(letter.to_string()),
        (None, F(number @ 1..=24)) => Some(format!("f{number}")),
        _ => None,
    }
}

pub fn key_label(code: KeyCode) -> String {
    let fields = NAMED_KEYS.iter().find(|row| row.0 == code).map(|row| row.2.to_owned());
    fields.unwrap_or_else(|| key_name(code).unwrap_or_default().to_uppercase())
}

fn parse_key(name: &str) -> anyhow::Result<KeyCode> {
    let (mut letters, folded) = (name.chars(), fields::fold(name));
    let code = match (letters.next(), letters.next(), folded.strip_prefix('f').map(str::parse)) {
        (Some(letter), None, _) => Ok(normalise(Char(letter))),
        (.., Some(Ok(number))) => Ok(F(number)),
        _ => fields::find(name, &NAMED_KEYS.map(|row| row.1)).map(|index| NAMED_KEYS[index].0),
    };
    let name = fields::excerpt(name);
    match code {
        Ok(code) if key_name(code).is_some() => Ok(code),
        Err(_) if name.contains(',') => bail!(r#"several keys go in a list, such as ["c", "v"]"#),
        Err(nearest) if fields::is_close(&name, nearest) => {
            bail!("there is no key {name:?}; the nearest is `{nearest}`")
        }
        _ => bail!(
            "{name:?} cannot be bound; a key is a character, f1 to f24, {}",
            NAMED_KEYS.map(|row| row.1).join(", ")
        ),
    }
}

/// The keys of each binding, in the order of [`BINDINGS`]. No key is in two lists.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Keys([Option<Vec<KeyCode>>; BINDINGS.len()]);

impl Default for Keys {
    fn default() -> Self {
        Self(BINDINGS.map(|row| Some(row.3.to_vec())))
    }
}

impl Keys {
    /// With no binding mentioned yet.
    pub(super) fn none() -> Self {
        Self(Default::default())
    }

    pub(super) fn assign(&mut self, name: &str, keys: &[String]) -> anyhow::Result<()> {
        let index = fields::find(name, &BINDINGS.map(|row| row.1))
            .map_err(|nearest| FieldError::Unknown { name: fields::excerpt(name), nearest })?;
        let codes = keys.iter().map(|key| parse_key(key)).collect::<Result<Vec<_>, _>>()?;
        let mut others = BINDINGS.iter().zip(&self.0).filter(|(row, _)| row.0 != BINDINGS[index].0);
        if let Some(clash) = others.find_map(|(row, theirs)| {
            let shared =
                codes.iter().find(|code| theirs.iter().flatten().any(|each| each == *code))?;
            Some(anyhow!("{} is already bound to `{}`; remove one", key_label(*shared), row.1))
        }) {
            return Err(clash);
        }
        self.0[index] = Some(codes);
        Ok(())
    }

    /// Takes the bindings that `others` mentions. Their keys leave whatever had them.
    pub(super) fn rebind_all(&mut self, others: &Self) {
        for (row, codes) in BINDINGS.iter().zip(&others.0) {
            if let Some(codes) = codes {
                self.clear(row.0);
                for &code in codes {
                    self.add(row.0, code);
                }
            }
        }
    }

    /// Adds a key to a binding, and takes it from any other. Returns whether it can be bound.
    pub fn add(&mut self, binding: Binding, code: KeyCode) -> bool {
        let code = normalise(code);
        let bindable = key_name(code).is_some();
        for (row, codes) in BINDINGS.iter().zip(&mut self.0).filter(|_| bindable) {
            let codes = codes.get_or_insert_default();
            codes.retain(|&each| each != code);
            codes.extend((row.0 == binding).then_some(code));
        }
        bindable
    }

    pub fn clear(&mut self, binding: Binding) {
        let lists = BINDINGS.iter().zip(&mut self.0).filter(|(row, _)| row.0 == binding);
        lists.for_each(|(_, codes)| *codes = Some(Vec::new()));
    }

    pub fn of(&self, binding: Binding) -> &[KeyCode] {
        let found = BINDINGS.iter().zip(&self.0).find(|(row, _)| row.0 == binding);
        found.and_then(|(_, codes)| codes.as_deref()).unwrap_or_default()
    }

    /// The names in the file of the bindings that no key is left for.
    pub fn unbound(&self) -> impl Iterator<Item = &'static str> {
        BINDINGS.iter().filter(|row| self.of(row.0).is_empty()).map(|row| row.1)
    }

    /// The first key of a binding, as hints show it.
    pub fn label(&self, binding: Binding) -> String {
        self.of(binding).first().map_or("-".to_owned(), |&code| key_label(code))
    }

    /// What a key does: by its own letter, or else by its place on the keyboard.
    pub fn lookup(&self, code: KeyCode) -> Option<Binding> {
        let find = |code| Binding::all().find(|&binding| self.of(binding).contains(&code));
        find(normalise(code)).or_else(|| find(Char(Self::place_of(code)?)))
    }

    /// Whether a letter is left for a screen's own use, because it neither plays nor opens anything.
    pub fn is_free(&self, letter: char) -> bool {
        matches!(self.lookup(Char(letter)), None | Some(Binding::Pause | Binding::Retry))
    }

    /// The US character of the key that gives `code`, if that can be told.
    pub fn place_of(code: KeyCode) -> Option<char> {
        let letter = normalise(code).as_char()?;
        if letter.is_ascii() { Some(letter) } else { us_key(letter) }
    }

    pub(super) fn names(&self) -> impl Iterator<Item = (&'static str, Vec<String>)> {
        let names = |binding| self.of(binding).iter().filter_map(|&code| key_name(code)).collect();
        BINDINGS.iter().map(move |row| (row.1, names(row.0)))
    }
}
