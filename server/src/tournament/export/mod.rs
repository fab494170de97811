//! A tournament or a season as a file, and the files that have been asked for lately.

mod csv;
mod figures;
mod html;
mod json;
mod rows;
mod season;
mod sheet;
mod svg;
mod text;
mod tournament;

use std::collections::VecDeque;

use bytes::Bytes;
use jiff::{Timestamp, tz::TimeZone};
use minoduel_shared::{
    Time,
    protocol::{ExportChunk, ExportRequest, FileFormat},
};
use minoduel_words::Language;

pub use self::figures::MatchFigures;
pub(super) use self::season::SeasonSource;
use self::sheet::Sheet;
use super::{model::Tournament, preview::digest, state};

/// Half of what an outbox holds.
const CHUNK_BYTES: usize = 32 * 1024;
/// The largest is 8 MB.
const MAX_FILES: usize = 16;

#[derive(Clone)]
pub struct File {
    pub bytes: Bytes,
    digest: u64,
}

impl File {
    pub fn chunk(&self, offset: u32) -> ExportChunk {
        let bytes = self.bytes.iter().skip(offset as usize).take(CHUNK_BYTES).copied().collect();
        ExportChunk { digest: self.digest, total: self.bytes.len() as u32, bytes }
    }
}

/// As `2027-01-31`, in the server's time zone.
fn date(unix_seconds: u64) -> String {
    let moment = i64::try_from(unix_seconds).ok().and_then(|it| Timestamp::from_second(it).ok());
    moment.unwrap_or_default().to_zoned_datetime(TimeZone::system()).date().to_string()
}

/// Programs read JSON and CSV, so those are in English.
fn write(
    request: (FileFormat, Language),
    json: impl FnOnce() -> anyhow::Result<Vec<u8>>,
    csv: impl FnOnce() -> anyhow::Result<Vec<u8>>,
    sheet: impl FnOnce() -> Sheet,
) -> Vec<u8> {
    let (format, language) = request;
    let write: fn(&Sheet) -> String = match format {
        FileFormat::Json => return json().expect("text can be written to memory"),
        FileFormat::Csv => return csv().expect("text can be written to memory"),
        FileFormat::Html => html::write,
        FileFormat::Svg => svg::write,
        FileFormat::Text => text::write,
    };
    language.catalog().during(|| write(&sheet())).into()
}

fn format_and_language(request: &ExportRequest) -> (FileFormat, Language) {
    (request.format, Language::preferred([&*request.language]))
}

/// A tournament's id, and a hash of all else that went into its file.
type Key = (u64, u64);

/// The latest first. A tournament's has a key until that changes.
#[derive(Default)]
pub(super) struct Exports(VecDeque<(Option<Key>, File)>);

impl Exports {
    pub fn of_tournament(
        &mut self,
        tournament: &Tournament,
        request: &ExportRequest,
        figures: &MatchFigures,
    ) -> File {
        self.of(tournament, format_and_language(request), figures)
    }

    pub fn json_of(&mut self, tournament: &Tournament) -> File {
        self.of(tournament, (FileFormat::Json, Language::ENGLISH), &MatchFigures::new())
    }

    fn of(
        &mut self,
        tournament: &Tournament,
        request: (FileFormat, Language),
        figures: &MatchFigures,
    ) -> File {
        let key = Some((tournament.id, digest(&(request.0, request.1.code(), figures))));
        if let Some((_, file)) = self.0.iter().find(|(known, _)| *known == key) {
            return file.clone();
        }
        let state = state::of(tournament, Time::ZERO, usize::MAX);
        let figures = figures::by_name(tournament, figures);
        let bytes = write(
            request,
            || json::write(&state, &tournament.terms.options),
            || csv::of_tournament(&state, &figures),
            || tournament::sheet(&state, &figures),
        );
        self.keep(key, bytes)
    }

    /// A file of several chunks is kept for whoever is fetching it, even with no key.
    pub fn keep(&mut self, key: Option<Key>, bytes: Vec<u8>) -> File {
        let file = File { digest: digest(&bytes), bytes: bytes.into() };
        if key.is_some()
            || file.bytes.len() > CHUNK_BYTES && self.with_digest(file.digest).is_none()
        {
            self.0.push_front((key, file.clone()));
            self.0.truncate(MAX_FILES);
        }
        file
    }

    /// A file as it was when its first chunk was sent.
    pub fn with_digest(&self, digest: u64) -> Option<&File> {
        self.0.iter().map(|(_, file)| file).find(|file| file.digest == digest)
    }

    /// The tournament has changed.
    pub fn outdate(&mut self, tournament: u64) {
        for (key, _) in &mut self.0 {
            key.take_if(|(id, _)| *id == tournament);
        }
        self.0.retain(|(key, file)| key.is_some() || file.bytes.len() > CHUNK_BYTES);
    }
}
