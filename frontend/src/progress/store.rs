//! Keeps the log and its summary, wherever a front end has room for two texts.

use minoduel_words::say;

use super::{Entry, Summary, log::Log};
use crate::solo::Bests;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Document {
    Log,
    /// It can be made again from the log.
    Summary,
}

/// Each error is a cause for people to read.
pub trait Store {
    fn read(&self, document: Document) -> Result<Option<String>, String>;

    /// Replaces all of it, or else leaves it as it was.
    fn write(&mut self, document: Document, text: &str) -> Result<(), String>;
}

#[derive(Debug)]
pub enum Request {
    Load,
    Add(Vec<Entry>),
    /// With the entries that could not be saved.
    Export(Vec<Entry>, Bests),
    /// A file's name and its text.
    Import(String, String),
}

#[derive(Debug)]
pub enum Reply {
    Loaded(Result<Summary, String>),
    /// The entries are given back, to be added with the next. The summary has them, if there is one.
    Unsaved {
        entries: Vec<Entry>,
        summary: Option<Summary>,
        why: String,
    },
    Exported(String),
    /// With how many runs are new. The bests are for the caller to keep.
    Imported {
        summary: Summary,
        runs: u32,
        bests: Bests,
    },
    Failed(String),
}

impl Request {
    /// Nothing else may use the store meanwhile.
    pub fn answer(self, store: &mut dyn Store) -> Reply {
        let unreadable = |why: String| say!(progress_unreadable, why);
        match self {
            Self::Load => Reply::Loaded(load(store).map_err(unreadable)),
            Self::Add(entries) => add(store, entries),
            Self::Export(unsaved, bests) => {
                read_log(store).map_err(unreadable).map_or_else(Reply::Failed, |mut log| {
                    log.add(Log::of(&unsaved));
                    Reply::Exported(log.for_another_device().to_text(Some(&bests)))
                })
            }
            Self::Import(name, text) => import(store, &text)
                .unwrap_or_else(|why| Reply::Failed(say!(cannot_import, name, why))),
        }
    }
}

fn read_log(store: &dyn Store) -> Result<Log, String> {
    match store.read(Document::Log)? {
        Some(text) if !text.trim().is_empty() => Ok(Log::read(&text)?.0),
        _ => Ok(Log::default()),
    }
}

fn load(store: &mut dyn Store) -> Result<Summary, String> {
    let stored = store.read(Document::Summary).ok().flatten();
    if let Some(summary) = stored.and_then(|text| serde_json::from_str(&text).ok()) {
        return Ok(summary);
    }
    let summary = Summary::of(read_log(store)?.entries());
    if summary != Summary::default() {
        keep_summary(store, &summary);
    }
    Ok(summary)
}

/// Without it, progress only takes longer to open.
fn keep_summary(store: &mut dyn Store, summary: &Summary) {
    let _ = store.write(Document::Summary, &serde_json::to_string(summary).unwrap_or_default());
}

/// The summary goes first, so that it is never older than the log, and leaves its room to that.
fn save(store: &mut dyn Store, log: &Log, summary: &Summary) -> Result<(), String> {
    store.write(Document::Summary, "")?;
    store.write(Document::Log, &log.to_text(None))?;
    keep_summary(store, summary);
    Ok(())
}

fn add(store: &mut dyn Store, entries: Vec<Entry>) -> Reply {
    let mut log = match read_log(store) {
        Ok(log) => log,
        Err(why) => return Reply::Unsaved { entries, summary: None, why },
    };
    let has_grown = log.add(Log::of(&entries));
    let summary = Summary::of(log.entries());
    let saved = if has_grown { save(store, &log, &summary) } else { Ok(()) };
    match saved {
        Ok(()) => Reply::Loaded(Ok(summary)),
        Err(why) => Reply::Unsaved { entries, summary: Some(summary), why },
    }
}

fn import(store: &mut dyn Store, text: &str) -> Result<Reply, String> {
    let ((theirs, bests), runs_before) = (Log::read_export(text)?, load(store)?.runs());
    let mut log = read_log(store)?;
    log.add(theirs);
    let summary = Summary::of(log.entries());
    save(store, &log, &summary)?;
    Ok(Reply::Imported { runs: summary.runs().saturating_sub(runs_before), summary, bests })
}
