//! A page's comment. It is spelt as JavaScript's `escape` gives it, and packed four letters at a time.

use minoduel_shared::protocol::is_forbidden;

use super::{
    FumenError,
    digits::{Reader, Writer},
};

const LETTERS: usize = 96;
const MAX_LETTERS: usize = 4095;

/// Whatever could steer a terminal, or turn the text around it, becomes a space.
pub(super) fn read(reader: &mut Reader) -> Result<String, FumenError> {
    let (length, mut escaped) = (reader.number(2)?, String::new());
    while escaped.len() < length {
        let four = reader.number(5)?;
        escaped.extend(
            (0..4).map(|place| char::from(b' ' + (four / LETTERS.pow(place) % LETTERS) as u8)),
        );
    }
    let (mut rest, mut units) = (&escaped[..length], Vec::new());
    while let Some(first) = rest.bytes().next() {
        let coded = |prefix, digits| {
            let (code, after) = rest.strip_prefix(prefix)?.split_at_checked(digits)?;
            Some((u16::from_str_radix(code, 16).ok()?, after))
        };
        let (unit, after) = coded("%u", 4).or(coded("%", 2)).unwrap_or((first.into(), &rest[1..]));
        units.push(unit);
        rest = after;
    }
    Ok(String::from_utf16_lossy(&units).replace(is_forbidden, " "))
}

pub(super) fn write(text: &str, writer: &mut Writer) {
    let escape = |unit: u16| match u8::try_from(unit) {
        Ok(byte) if byte.is_ascii_alphanumeric() || b"@*_+-./".contains(&byte) => {
            char::from(byte).to_string()
        }
        Ok(byte) => format!("%{byte:02X}"),
        Err(_) => format!("%u{unit:04X}"),
    };
    let mut escaped: String = text.encode_utf16().map(escape).collect();
    escaped.truncate(MAX_LETTERS);
    writer.number(escaped.len(), 2);
    for four in escaped.as_bytes().chunks(4) {
        writer.number(
            four.iter().rfold(0, |sum, letter| sum * LETTERS + usize::from(letter - b' ')),
            5,
        );
    }
}
