//! A name with the token that proves it, and the host's key, as text to carry to another program.

use std::{borrow::Cow, fmt, str::FromStr};

use data_encoding::BASE32_NOPAD_VISUAL;
use minoduel_shared::protocol::{Line, Name, Token};
use minoduel_words::say;

/// In a link to the page, the server's password.
pub const PASSWORD_PARAMETER: &str = "server";
const GROUP: usize = 5;

/// Written as `ann:ABCDE-FGHIJ-KLMNO-PQRST-UVWXY-Z`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct NameCode {
    pub name: Name,
    pub token: Token,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", say!(not_a_code))]
pub struct NameCodeError;

impl NameCode {
    /// What follows the `#` in the address of a page that is to take this name.
    pub fn fragment(&self) -> String {
        form_urlencoded::Serializer::new(String::new())
            .append_pair("name", &self.to_string())
            .finish()
    }
}

impl fmt::Display for NameCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.name, letters(self.token))
    }
}

impl FromStr for NameCode {
    type Err = NameCodeError;

    /// Takes any case and spacing, and also a whole link that has a code in it.
    fn from_str(text: &str) -> Result<Self, NameCodeError> {
        let text = unlinked(text, "name");
        let (name, letters) = text.rsplit_once(':').ok_or(NameCodeError)?;
        let (name, token) = name.parse().ok().zip(token(letters)).ok_or(NameCodeError)?;
        Ok(Self { name, token })
    }
}

/// Written as a name's code is after its colon.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HostKey(pub Token);

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", say!(not_a_host_key))]
pub struct HostKeyError;

impl HostKey {
    /// The address that gives it to a browser. What follows a `#` is sent to no server or proxy.
    pub fn link(self, page_url: &str) -> String {
        format!("{page_url}#host={self}")
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&letters(self.0))
    }
}

impl FromStr for HostKey {
    type Err = HostKeyError;

    fn from_str(text: &str) -> Result<Self, HostKeyError> {
        token(&unlinked(text, "host")).map(Self).ok_or(HostKeyError)
    }
}

fn letters(token: Token) -> String {
    let letters: Vec<_> = BASE32_NOPAD_VISUAL.encode(&token.0).chars().collect();
    letters.chunks(GROUP).map(String::from_iter).collect::<Vec<_>>().join("-")
}

fn token(letters: &str) -> Option<Token> {
    let letters = letters.replace(['-', ' '], "").to_uppercase();
    Some(Token(BASE32_NOPAD_VISUAL.decode(letters.as_bytes()).ok()?.try_into().ok()?))
}

/// The server's password, if the text is a link that has it.
pub fn linked_password(text: &str) -> Option<Line> {
    linked(text, PASSWORD_PARAMETER)?.parse().ok()
}

fn linked<'a>(text: &'a str, key: &str) -> Option<Cow<'a, str>> {
    let (_, fragment) = text.trim().split_once('#').filter(|(url, _)| url.contains("://"))?;
    Some(form_urlencoded::parse(fragment.as_bytes()).find(|(each, _)| each == key)?.1)
}

/// The value of `key` if the text is a link that has one, or else the text.
fn unlinked<'a>(text: &'a str, key: &str) -> Cow<'a, str> {
    linked(text, key).unwrap_or(text.trim().into())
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
