//! A name with the token that proves it, as text to carry to another address or program.

use std::{fmt, str::FromStr};

use data_encoding::BASE32_NOPAD_VISUAL;
use minoduel_shared::protocol::{Name, Token};

const GROUP: usize = 5;

/// Written as `ann:ABCDE-FGHIJ-KLMNO-PQRST-UVWXY-Z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameCode {
    pub name: Name,
    pub token: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("that is not a name's code, which is the name, a colon, and 26 letters and digits")]
pub struct NameCodeError;

impl NameCode {
    /// What follows the `#` in the address of a page that is to take this name.
    pub fn fragment(&self) -> String {
        form_urlencoded::Serializer::new(String::new())
            .append_pair("name", &self.to_string())
            .finish()
    }

    /// What to say if the server does not take it.
    pub fn refusal(&self) -> String {
        format!("that code does not prove the name {} on this server", self.name)
    }
}

impl fmt::Display for NameCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.name)?;
        for (index, letter) in BASE32_NOPAD_VISUAL.encode(&self.token.0).chars().enumerate() {
            let gap = if index == 0 {
                ":"
            } else if index % GROUP == 0 {
                "-"
            } else {
                ""
            };
            write!(f, "{gap}{letter}")?;
        }
        Ok(())
    }
}

impl FromStr for NameCode {
    type Err = NameCodeError;

    /// Takes any case and spacing, and also a whole link that has a code in it.
    fn from_str(text: &str) -> Result<Self, NameCodeError> {
        let fragment = text.trim().split_once('#').filter(|(url, _)| url.contains("://"));
        let linked = fragment.and_then(|(_, fragment)| {
            form_urlencoded::parse(fragment.as_bytes()).find(|(key, _)| key == "name")
        });
        let text = linked.map_or(text.trim().into(), |(_, code)| code);
        let (name, letters) = text.rsplit_once(':').ok_or(NameCodeError)?;
        let letters = letters.replace(['-', ' '], "").to_uppercase();
        let token = BASE32_NOPAD_VISUAL
            .decode(letters.as_bytes())
            .ok()
            .and_then(|bytes| bytes.try_into().ok());
        let (name, token) = name.parse().ok().zip(token).ok_or(NameCodeError)?;
        Ok(Self { name, token: Token(token) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_however_it_is_copied() {
        let code = NameCode { name: Name::lossy("a:b #é&"), token: Token(*b"sixteen bytes ok") };
        let text = code.to_string();
        assert_eq!(text, "a:b #é&:ONUXQ-5DFMV-XCAYT-ZORSX-GIDPN-M");
        let by_hand = " a:b #é&: 0nuxq5dfmv xcayt-z0rsx-g1dpn-m\n".to_owned();
        for text in [text, by_hand, format!("http://example.org/#{}", code.fragment())] {
            assert_eq!(text.parse().as_ref(), Ok(&code), "{text}");
        }
        for text in
            ["", "ann", "ann:ONUXQ", ":ONUXQ-5DFMV-XCAYT-ZORSX-GIDPN-M", "http://example.org/#tv"]
        {
            assert_eq!(text.parse::<NameCode>(), Err(NameCodeError), "{text}");
        }
    }
}
