//! The languages that there are: one for each folder in `locales/`.

use std::str::FromStr;

use crate::{messages::LANGUAGES, say};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Language(usize);

impl Language {
    pub const ENGLISH: Self = Self(0);

    pub fn all() -> impl Iterator<Item = Self> {
        (0..LANGUAGES.len()).map(Self)
    }

    /// Such as `ko`.
    pub fn code(self) -> &'static str {
        LANGUAGES[self.0].0
    }

    /// Those of all the languages, as a list to show.
    pub fn codes() -> String {
        Self::all().map(Self::code).collect::<Vec<_>>().join(", ")
    }

    /// What it calls itself.
    pub fn name(self) -> &'static str {
        LANGUAGES[self.0].1
    }

    /// The first that there is of a person's languages, or else English.
    pub fn preferred(tags: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        tags.into_iter().find_map(|tag| Self::of_tag(tag.as_ref())).unwrap_or(Self::ENGLISH)
    }

    /// From a browser's `ko-KR` or a system's `ko_KR.UTF-8`.
    fn of_tag(tag: &str) -> Option<Self> {
        let tag = tag.trim().split('.').next()?.replace('_', "-");
        let called = |code: &str| Self::all().find(|it| it.code().eq_ignore_ascii_case(code));
        called(&tag).or_else(|| called(tag.split('-').next()?))
    }

    #[cfg(not(target_family = "wasm"))]
    pub const fn catalog(self) -> crate::Catalog {
        crate::Catalog(crate::messages::CATALOGS[self.0])
    }
}

impl FromStr for Language {
    type Err = String;

    fn from_str(tag: &str) -> Result<Self, String> {
        Self::of_tag(tag).ok_or_else(|| say!(no_such_language, codes = Self::codes()))
    }
}
