//! The servers that were last joined.

use std::path::PathBuf;

use minoduel_platform::folders::Folders;
use serde_json::Value;

use super::file::{self, Record};
use crate::address::Address;

const KEPT: usize = 5;

fn path(folders: &Folders) -> PathBuf {
    folders.data.join("servers.json")
}

fn addresses(record: &Record) -> Vec<Address> {
    let list = record.get("recent").and_then(Value::as_array).into_iter().flatten();
    list.filter_map(|address| address.as_str()?.parse().ok()).take(KEPT).collect()
}

/// The latest first.
pub fn recent_servers(folders: &Folders) -> anyhow::Result<Vec<Address>> {
    Ok(addresses(&file::load(&path(folders))?))
}

pub fn remember_server(folders: &Folders, address: &Address) -> anyhow::Result<()> {
    let to_the_front = |record: &mut Record| {
        let others = addresses(record).into_iter().filter(|other| other != address);
        let list = [address.clone()].into_iter().chain(others).take(KEPT);
        record.insert("recent".to_owned(), list.map(|each| each.to_string()).collect());
    };
    file::update(&path(folders), to_the_front).map(drop)
}
