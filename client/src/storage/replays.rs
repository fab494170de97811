//! The replays on this machine.

use std::{
    fs::{self, File},
    io::Read,
    path::{Path, PathBuf},
};

use anyhow::Context;
use minoduel_frontend::{replay::read_verified, wording};
use minoduel_platform::folders::Folders;
use minoduel_shared::{
    fields::Choice,
    replay::{Replay, ReplayError},
};

use super::write_atomically;
use crate::date::local_date;

fn replays_folder(folders: &Folders) -> PathBuf {
    folders.data.join("replays")
}

/// Reads a file and plays it through, so that whatever is returned is whole.
pub fn read_replay(path: &Path) -> anyhow::Result<Replay> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        anyhow::ensure!(file.metadata()?.len() <= Replay::MAX_BYTES as u64, ReplayError::TooLarge);
        file.take(Replay::MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(read_verified(&bytes)?)
    };
    read().with_context(|| format!("cannot play {}", path.display()))
}

/// Saves a game under its date and players. The same game again takes the same file.
pub fn save_replay(folders: &Folders, bytes: &[u8]) -> anyhow::Result<PathBuf> {
    let replay = Replay::from_bytes(bytes).context(wording::REPLAY_NOT_SAVED)?;
    let plain = |name: &str| {
        let name = name.replace([' ', '_'], "-");
        name.chars().filter(|c| c.is_alphanumeric() || *c == '-').take(16).collect::<String>()
    };
    let who: Vec<_> = replay.players().into_iter().map(plain).collect();
    let what = match replay.mode() {
        _ if replay.is_battle() => format!("battle_of_{}", who.len()),
        Some(mode) => format!("{}_{}", mode.name(), who.concat()),
        None => who.join("_v_"),
    };
    // The file ends in a hash of itself.
    let mark: String = bytes.iter().rev().take(2).map(|byte| format!("{byte:02x}")).collect();
    let path = replays_folder(folders)
        .join(format!("{}_{what}_{mark}.mdr", local_date(replay.ended(), "%F_%H%M%S")));
    write_atomically(&path, bytes)
        .with_context(|| format!("cannot write in {}", replays_folder(folders).display()))
        .context(wording::REPLAY_NOT_SAVED)?;
    Ok(path)
}

/// The latest first.
pub fn list_replays(folders: &Folders) -> Vec<PathBuf> {
    let files = fs::read_dir(replays_folder(folders))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let mut files: Vec<_> = files
        .filter(|path| path.extension().is_some_and(|end| end.eq_ignore_ascii_case("mdr")))
        .collect();
    files.sort_unstable_by(|one, other| other.cmp(one));
    files
}
