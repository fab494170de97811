//! Numbers with a range and a unit, read from the ways that people write them.

use minoduel_words::say;

const MILLION: u128 = 1_000_000;

/// What a number counts. A value may carry any suffix that converts to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    Count,
    Percent,
    Times,
    Millis,
    Seconds,
    Ticks,
    /// Written as a decimal fraction and held in millionths, so the engine needs no floats.
    Millionths,
}

impl Unit {
    /// Stored units for each one written with `suffix`, as a fraction.
    fn scale(self, suffix: &str) -> Option<(u128, u128)> {
        Some(match (self, suffix) {
            (Self::Millionths, "") => (MILLION, 1),
            (_, "")
            | (Self::Percent, "%")
            | (Self::Times, "x" | "×")
            | (Self::Millis, "ms")
            | (Self::Seconds, "s")
            | (Self::Ticks, "tick" | "ticks" | "f" | "frame" | "frames") => (1, 1),
            (Self::Millis, "s") => (1000, 1),
            (Self::Millis, "f" | "frame" | "frames") => (1000, 60),
            (Self::Seconds, "ms") => (1, 1000),
            (Self::Ticks, "s") => (60, 1),
            (Self::Ticks, "ms") => (60, 1000),
            _ => return None,
        })
    }

    fn suffix(self) -> &'static str {
        match self {
            Self::Count | Self::Millionths => "",
            Self::Percent => "%",
            Self::Times => "x",
            Self::Millis => " ms",
            Self::Seconds => " s",
            Self::Ticks => "F",
        }
    }
}

/// The values that a number may take.
#[derive(Clone, Copy, Debug)]
pub struct Range {
    pub min: u32,
    pub max: u32,
    unit: Unit,
    step: u32,
    pub beyond: Option<&'static str>,
    wraps: bool,
}

impl Range {
    /// The stored value of the word given to [`Range::or`].
    pub const UNLIMITED: u32 = u32::MAX;

    pub const fn new(min: u32, max: u32, unit: Unit) -> Self {
        Self { min, max, unit, step: 1, beyond: None, wraps: false }
    }

    /// Also takes `word`, such as "instant", as a value above all others.
    pub const fn or(self, word: &'static str) -> Self {
        Self { beyond: Some(word), ..self }
    }

    /// For a word that is no greater than the numbers: in menus the lowest comes after it.
    pub const fn wrapping(self) -> Self {
        Self { wraps: true, ..self }
    }

    /// Moves by `step` in menus.
    pub const fn by(self, step: u32) -> Self {
        Self { step, ..self }
    }

    pub(super) fn format(self, value: u32) -> String {
        match (self.beyond, self.unit) {
            (Some(word), _) if value == Self::UNLIMITED => word.to_owned(),
            (_, Unit::Millionths) => {
                let text = format!("{}.{:06}", value / 1_000_000, value % 1_000_000);
                text.trim_end_matches('0').trim_end_matches('.').to_owned()
            }
            _ => value.to_string(),
        }
    }

    pub(super) fn label(self, value: u32) -> String {
        self.format(value) + if value == Self::UNLIMITED { "" } else { self.unit.suffix() }
    }

    /// A time in frames of a sixtieth of a second, as players give it.
    pub fn in_frames(self, value: u32) -> Option<String> {
        let tenths = (u64::from(value) * 6 + 5) / 10;
        let text = format!("{}.{}F", tenths / 10, tenths % 10).replace(".0", "");
        (self.unit == Unit::Millis).then_some(text)
    }

    pub(super) fn next(self, value: u32, up: bool) -> u32 {
        match up {
            true if self.wraps && value == Self::UNLIMITED => self.min,
            false if self.wraps && value == self.min => Self::UNLIMITED,
            true if value >= self.max && self.beyond.is_some() => Self::UNLIMITED,
            true => value.saturating_add(self.step).min(self.max),
            false => value.saturating_sub(self.step).clamp(self.min, self.max),
        }
    }

    /// Reads lower-case `text`, or says what was expected.
    pub(super) fn parse(self, text: &str) -> Result<u32, String> {
        if self.beyond == Some(text) {
            return Ok(Self::UNLIMITED);
        }
        let span = || {
            let (min, max) = (self.format(self.min), self.label(self.max));
            self.beyond.map_or(say!(range, min, max), |word| say!(range_or_word, min, max, word))
        };
        let expected = || say!(expected_range, range = span());
        let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
        let digits = unsigned.find(|c: char| !c.is_ascii_digit() && c != '.');
        let (number, suffix) = unsigned.split_at(digits.unwrap_or(unsigned.len()));
        let (times, per) = self.unit.scale(suffix.trim()).ok_or_else(expected)?;
        let (written, one) = decimal(number).ok_or_else(expected)?;
        let (scaled, divisor) = (written * times, one * per);

        let negative = text.starts_with('-') && written > 0;
        let rounded = if negative { 0 } else { (scaled + divisor / 2) / divisor };
        let nearest = rounded.clamp(self.min.into(), self.max.into()) as u32;
        // Milliseconds are seldom whole ticks, or frames whole milliseconds, so those are rounded.
        let is_rounded = matches!(self.unit, Unit::Ticks | Unit::Millis) && per > 1;
        let whole = scaled % divisor == 0 || is_rounded;
        if whole && !negative && u128::from(nearest) == rounded {
            Ok(nearest)
        } else {
            let (range, nearest) = (span(), self.format(nearest));
            Err(match self.unit {
                _ if whole => say!(expected_in_range, range, nearest),
                Unit::Millionths => say!(expected_six_decimals, range, nearest),
                _ => say!(expected_whole_number, range, nearest),
            })
        }
    }
}

/// Reads digits with an optional point as a numerator and a power of ten.
fn decimal(text: &str) -> Option<(u128, u128)> {
    let (whole, fraction) = text.split_once('.').unwrap_or((text, ""));
    let numerator: u64 = format!("{whole}{fraction}").parse().ok()?;
    Some((numerator.into(), 10u64.checked_pow(fraction.len().try_into().ok()?)?.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    const DAS: Range = Range::new(0, 500, Unit::Millis);

    #[test]
    fn every_spelling_of_a_time_reads_the_same() {
        for text in ["120", "120.0", "120ms", "120 ms", "0.12s", "+120", "120.000"] {
            assert_eq!(DAS.parse(text), Ok(120), "{text}");
        }
        assert_eq!(Range::new(1, 99, Unit::Ticks).parse("510ms"), Ok(31));
    }

    #[test]
    fn every_tenth_of_a_frame_is_shown_as_it_was_given() {
        assert_eq!(["6f", "1.6f", "2 frames"].map(|text| DAS.parse(text)), [100, 27, 33].map(Ok));
        for tenths in 0..=300 {
            let text = format!("{}F", f64::from(tenths) / 10.0);
            assert_eq!(DAS.in_frames(DAS.parse(&text.to_lowercase()).unwrap()), Some(text));
        }
    }

    #[test]
    fn a_wrong_value_names_the_nearest_right_one() {
        for (text, nearest) in [("900", 500), ("-5", 0)] {
            let expected = format!("it takes 0 to 500 ms; the nearest is {nearest}");
            assert_eq!(DAS.parse(text), Err(expected));
        }
        let expected = "it takes whole numbers, from 0 to 500 ms; the nearest is 121";
        assert_eq!(DAS.parse("120.6"), Err(expected.to_owned()));
        for text in ["", ".", "fast", "1.2.3", "12%", "1e3", "99999999999999999999999"] {
            assert_eq!(DAS.parse(text), Err("it takes 0 to 500 ms".to_owned()), "{text}");
        }
    }

    #[test]
    fn fractions_and_words_survive_a_round_trip() {
        let range = Range::new(0, 20_000_000, Unit::Millionths).or("all");
        for (value, text) in [(0, "0"), (3500, "0.0035"), (20_000_000, "20"), (u32::MAX, "all")] {
            assert_eq!((range.format(value).as_str(), range.parse(text)), (text, Ok(value)));
        }
    }
}
