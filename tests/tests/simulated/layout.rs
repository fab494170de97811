//! The rules of the code's layout in `docs/architecture.md`.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
};

pub fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..")
}

/// Each Rust file under `folder`, by its path from there, without its tests and comments.
fn sources(folder: &str) -> BTreeMap<String, String> {
    let mut found = BTreeMap::new();
    for entry in std::fs::read_dir(root().join(folder)).unwrap() {
        let (name, path) =
            entry.map(|it| (it.file_name().into_string().unwrap(), it.path())).unwrap();
        if path.is_dir() && name != "tests" {
            let inner = sources(&format!("{folder}/{name}"));
            found.extend(inner.into_iter().map(|(file, code)| (format!("{name}/{file}"), code)));
        } else if name.ends_with(".rs") && name != "tests.rs" {
            let text = std::fs::read_to_string(path).unwrap();
            let lines = text.lines().take_while(|&line| line != "mod tests {");
            found.insert(name, lines.filter(|line| !line.trim_start().starts_with("//")).collect());
        }
    }
    found
}

fn files_naming(folder: &str, word: &str) -> Vec<String> {
    sources(folder)
        .into_iter()
        .filter(|(_, code)| code.contains(word))
        .map(|(file, _)| file)
        .collect()
}

/// The `a` and `b` of each `crate::a::…` and `crate::{a::…, b::…}`.
fn modules_named(code: &str) -> Vec<&str> {
    let mut starts = Vec::new();
    for path in code.split("crate::").skip(1) {
        starts.push(path);
        let mut depth = 0;
        for (at, sign) in path.char_indices() {
            depth += i32::from(sign == '{') - i32::from(sign == '}');
            match (depth, sign) {
                (0, _) => break,
                (1, '{' | ',') => starts.push(path[at + 1..].trim_start()),
                _ => {}
            }
        }
    }
    starts
        .into_iter()
        .filter_map(|path| path.split(|c: char| !c.is_alphanumeric() && c != '_').next())
        .collect()
}

#[test]
fn the_servers_top_folder_has_at_most_eight_files() {
    let files = sources("server/src").into_keys().filter(|file| !file.contains('/'));
    assert!((1..=8).contains(&files.count()));
}

#[test]
fn the_client_uses_the_server_only_to_host() {
    assert_eq!(files_naming("client/src", "minoduel_server"), ["host.rs"]);
}

#[test]
fn only_the_session_reads_the_servers_messages() {
    assert_eq!(files_naming("session/src", "ServerMessage"), ["receive.rs"]);
    assert!(files_naming("frontend/src", "ServerMessage").is_empty());
    for folder in ["client/src", "platform/src", "server/src/bots", "web/module/src"] {
        assert_eq!(files_naming(folder, "ServerMessage"), [""; 0], "in {folder}");
    }
}

#[test]
fn the_frozen_formats_hold_no_type_of_the_games() {
    let mut frozen = sources("shared/src/protocol/wire");
    frozen.insert("v1.rs".to_owned(), sources("shared/src/replay")["v1.rs"].clone());
    for (file, code) in frozen {
        // The hash is part of the format, and frozen itself.
        let code = code.replace("engine::Checksum", "");
        let named = modules_named(&code);
        assert!(!["engine", "versus", "solo"].iter().any(|it| named.contains(it)), "{file}");
    }
}

#[test]
fn every_file_on_the_map_exists() {
    let (manual, mut folder, mut checked) =
        (include_str!("../../../docs/architecture.md"), root(), 0);
    for line in manual.lines() {
        let quoted = line.split('`').skip(1).step_by(2);
        if line.starts_with('#') {
            folder = quoted.fold(root(), |folder, name| folder.join(name));
        } else {
            for path in quoted.filter(|text| text.ends_with(".rs") || text.ends_with('/')) {
                assert!(folder.join(path).exists() || root().join(path).exists(), "{path}");
                checked += 1;
            }
        }
    }
    assert!(checked > 40);
}
