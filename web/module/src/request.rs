//! What the scripts are asked to do.

use serde::Serialize;
use tsify::Tsify;

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Request {
    ShowAddress {
        hash: String,
        push: bool,
    },
    /// Fetch its words, and give them to `useWords`.
    LoadLanguage {
        code: &'static str,
    },
    FocusChat,
    /// Take the keys from the chat. What has been typed stays there.
    LeaveChat,
    /// Put a line that was not sent back in its field.
    RestoreChat {
        text: String,
    },
    /// Give the task to the worker with this number, in place of any that it has unless the task
    /// `waits_its_turn`. Answer with `analysed` or `analysisFailed`.
    Analyse {
        worker: usize,
        waits_its_turn: bool,
        task: Option<Vec<u8>>,
    },
    /// Keep it in the browser's database, under the local time at which it `ended` and its `stem`.
    SaveReplay {
        ended: u64,
        stem: String,
        bytes: Vec<u8>,
    },
    /// Answer with `replaysListed`.
    ListReplays,
    /// Answer with `openReplay` or `replayFailed`.
    LoadReplay {
        name: String,
    },
    /// Answer with `replayPeeked`.
    PeekReplay {
        name: String,
    },
    ChooseFile,
    Download {
        name: String,
        bytes: Vec<u8>,
    },
    /// Get the person's attention, wherever it is.
    Alert,
    /// Play something at the volume that has just been set.
    SampleSound,
    Reload,
    /// For the console.
    Log {
        text: String,
    },
}
