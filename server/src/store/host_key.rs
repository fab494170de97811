//! The host's key. It has a file of its own, which a host can read, and deletes to get a new key.

use std::{fs, path::Path};

use anyhow::Context;
use minoduel_session::name_code::HostKey;
use minoduel_shared::protocol::Token;
use minoduel_words::say;

use super::files;

pub(super) const FILE: &str = "host-key";

pub fn read(folder: &Path) -> anyhow::Result<HostKey> {
    let path = folder.join(FILE);
    let bytes =
        fs::read(&path).with_context(|| say!(host_key_unreadable, file = path.display()))?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    text.parse().with_context(|| say!(host_key_damaged, file = path.display()))
}

pub(super) fn exists(folder: &Path) -> bool {
    folder.join(FILE).exists()
}

pub(super) fn write(folder: &Path, key: Token) -> anyhow::Result<()> {
    files::write(folder, FILE, format!("{}\n", HostKey(key)).as_bytes())
        .with_context(|| say!(host_key_not_written, folder = folder.display()))
}

pub(crate) fn read_or_create(folder: &Path) -> anyhow::Result<HostKey> {
    if !exists(folder) {
        write(folder, Token(rand::random()))?;
    }
    read(folder)
}
