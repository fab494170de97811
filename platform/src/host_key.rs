//! The host's key, in a server's data folder.

use std::{
    fs,
    io::{ErrorKind, Write},
    path::Path,
};

use anyhow::Context;
use minoduel_frontend::name_code::HostKey;
use minoduel_shared::protocol::Token;

const FILE: &str = "host-key";

pub fn read(folder: &Path) -> anyhow::Result<HostKey> {
    let path = folder.join(FILE);
    let bytes = fs::read(&path).with_context(|| {
        format!(
            "cannot read {}, which a server makes in its --data folder as it starts",
            path.display()
        )
    })?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    text.parse().with_context(|| {
        format!("{} is damaged; delete it, and start the server again", path.display())
    })
}

/// Makes one if there is none, in a file that only its owner can read.
pub fn read_or_create(folder: &Path) -> anyhow::Result<HostKey> {
    let create = || {
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        writeln!(file, "{}", HostKey(Token(rand::random())))?;
        file.as_file().sync_all()?;
        match file.persist_noclobber(folder.join(FILE)) {
            // Another server was quicker.
            Err(refused) if refused.error.kind() != ErrorKind::AlreadyExists => Err(refused.error),
            _ => Ok(()),
        }
    };
    if !folder.join(FILE).exists() {
        create().with_context(|| format!("cannot write the host's key in {}", folder.display()))?;
    }
    read(folder)
}
