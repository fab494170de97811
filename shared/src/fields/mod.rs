//! Values made of named fields that are read and written as text.
//!
//! Rules, room options and settings all go through here, whether they come from a file, the wire
//! or a menu, so each field's name and range is declared once.

mod number;

use minoduel_words::say;
pub use number::{Range, Unit};
use strum::VariantArray;

/// Field names with their values as text.
pub type Fields = Vec<(String, String)>;

/// Why a field could not be set.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FieldError {
    /// No field has this name.
    #[error("{}", say!(field_unknown, name = format!("{name:?}"), nearest))]
    Unknown {
        /// The name that was given.
        name: String,
        /// The known name most like it.
        nearest: &'static str,
    },
    /// The field does not take this value.
    #[error("{}", say!(invalid_value, name, value = format!("{value:?}"), expected))]
    Invalid {
        /// The field.
        name: &'static str,
        /// The value that was given.
        value: String,
        /// What the field takes, and the nearest such value where there is one.
        expected: String,
    },
}

/// An enum whose variants have names.
pub trait Choice {
    fn names(&self) -> Vec<&'static str>;
    fn name(&self) -> &'static str;
    fn choose(&mut self, index: usize);
}

impl<T: VariantArray + Copy + Into<&'static str>> Choice for T {
    fn names(&self) -> Vec<&'static str> {
        T::VARIANTS.iter().map(|&variant| variant.into()).collect()
    }

    fn name(&self) -> &'static str {
        (*self).into()
    }

    fn choose(&mut self, index: usize) {
        *self = T::VARIANTS[index];
    }
}

/// One field, borrowed, with what it may hold.
pub enum Slot<'a> {
    Number(&'a mut u32, Range),
    List(&'a mut [u32], Range),
    Flag(&'a mut bool),
    Choice(&'a mut dyn Choice),
    Seed(&'a mut Option<u64>),
}

impl PartialEq for Slot<'_> {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Number(ours, _), Self::Number(theirs, _)) => ours == theirs,
            (Self::List(ours, _), Self::List(theirs, _)) => ours == theirs,
            (Self::Flag(ours), Self::Flag(theirs)) => ours == theirs,
            (Self::Choice(ours), Self::Choice(theirs)) => ours.name() == theirs.name(),
            (Self::Seed(ours), Self::Seed(theirs)) => ours == theirs,
            _ => false,
        }
    }
}

impl Slot<'_> {
    /// The value in the form that [`Slot::parse`] reads.
    pub fn text(&self) -> String {
        match self {
            Self::Number(value, range) => range.format(**value),
            Self::List(values, _) => {
                values.iter().map(u32::to_string).collect::<Vec<_>>().join(" ")
            }
            Self::Flag(value) => value.to_string(),
            Self::Choice(value) => value.name().to_owned(),
            Self::Seed(value) => value.map_or("random".to_owned(), |seed| seed.to_string()),
        }
    }

    /// The same with its unit.
    pub fn label(&self) -> String {
        if let Self::Number(value, range) = self { range.label(**value) } else { self.text() }
    }

    /// The value in frames, if it is a time in milliseconds.
    pub fn in_frames(&self) -> Option<String> {
        if let Self::Number(value, range) = self { range.in_frames(**value) } else { None }
    }

    /// Sets the value, or says what was expected and leaves it alone.
    pub fn parse(&mut self, text: &str) -> Result<(), String> {
        let text = text.trim().to_lowercase();
        match self {
            Self::Number(value, range) => **value = range.parse(&text)?,
            Self::List(values, range) => {
                let items = text.split([' ', ',']).filter(|item| !item.is_empty());
                let parsed = items.map(|item| range.parse(item)).collect::<Result<Vec<_>, _>>()?;
                if parsed.len() != values.len() {
                    return Err(say!(expected_list, count = values.len()));
                }
                values.copy_from_slice(&parsed);
            }
            Self::Flag(value) => **value = flag(&text)?,
            Self::Choice(value) => {
                let names = value.names();
                let index = find(&text, &names)
                    .map_err(|nearest| say!(expected_choice, names = names.join(", "), nearest))?;
                value.choose(index);
            }
            Self::Seed(value) if text == "random" => **value = None,
            Self::Seed(value) => {
                **value = Some(text.parse().map_err(|_| say!(expected_seed))?);
            }
        }
        Ok(())
    }

    /// Moves to the next or the previous value, as the arrow keys do in a menu.
    pub fn step(&mut self, up: bool) {
        match self {
            Self::Number(value, range) => **value = range.next(**value, up),
            Self::Flag(value) => **value = !**value,
            Self::Choice(value) => {
                let names = value.names();
                let at = names.iter().position(|&name| name == value.name()).unwrap_or(0);
                value.choose((at + if up { 1 } else { names.len() - 1 }) % names.len());
            }
            Self::List(..) | Self::Seed(_) => {}
        }
    }
}

/// Reads the usual words for yes and no.
pub fn flag(text: &str) -> Result<bool, String> {
    const WORDS: [&str; 8] = ["false", "true", "off", "on", "no", "yes", "0", "1"];
    find(text, &WORDS).map(|index| index % 2 == 1).map_err(|nearest| say!(expected_flag, nearest))
}

/// A name without its case and separators, as names are compared.
pub fn fold(name: &str) -> String {
    // No name is this long, and finding the nearest costs time in proportion to the length.
    const MAX_CHARS: usize = 64;
    let letters = name.trim().chars().take(MAX_CHARS).filter(|c| !matches!(c, '-' | '_' | ' '));
    letters.flat_map(char::to_lowercase).collect()
}

/// Finds `word` among `names`, or else gives the nearest name.
pub fn find(word: &str, names: &[&'static str]) -> Result<usize, &'static str> {
    let word = fold(word);
    names.iter().position(|name| fold(name) == word).ok_or_else(|| {
        let likeness = |name: &str| {
            strsim::jaro_winkler(&word, &fold(name)) + f64::from(is_close(&word, name))
        };
        names.iter().copied().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or("")
    })
}

/// Whether `word` may be a slip for `name`, or a part of it.
pub fn is_close(word: &str, name: &str) -> bool {
    let (word, name) = (fold(word), fold(name));
    let slips = strsim::damerau_levenshtein(&word, &name);
    slips <= 1 + name.len() / 6 || word.len() > 3 && name.contains(&word)
}

/// A value with named fields. A field that is not mentioned keeps its default.
pub trait HasFields: Clone + Default {
    /// Every field, in the order in which they are shown.
    fn slots(&mut self) -> Vec<(&'static str, Slot<'_>)>;

    fn set_field(&mut self, name: &str, value: &str) -> Result<(), FieldError> {
        let mut slots = self.slots();
        let names: Vec<_> = slots.iter().map(|&(name, _)| name).collect();
        let index = find(name, &names)
            .map_err(|nearest| FieldError::Unknown { name: excerpt(name), nearest })?;
        let (name, slot) = &mut slots[index];
        slot.parse(value).map_err(|expected| FieldError::Invalid {
            name,
            value: excerpt(value),
            expected,
        })
    }

    fn from_fields(fields: &Fields) -> Result<Self, FieldError> {
        let mut value = Self::default();
        fields.iter().try_for_each(|(name, text)| value.set_field(name, text))?;
        Ok(value)
    }

    fn fields(&self) -> Fields {
        self.clone().slots().iter().map(|(name, slot)| ((*name).to_owned(), slot.text())).collect()
    }

    fn changes_from(&self, base: &Self) -> Fields {
        let (mut ours, mut base) = (self.clone(), base.clone());
        let pairs = ours.slots().into_iter().zip(base.slots());
        let changed = pairs.filter(|(ours, theirs)| ours != theirs);
        changed.map(|((name, slot), _)| (name.to_owned(), slot.text())).collect()
    }

    /// The fields that differ from the default. Only these go on the wire, so that an older peer
    /// is turned away by a newer field only when that field is in use.
    fn changes(&self) -> Fields {
        self.changes_from(&Self::default())
    }
}

/// The start of `text`, short enough to quote in an error.
pub fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
