//! The language files, and what the build makes of them.

#[path = "../build/compile.rs"]
mod compile;
#[path = "../src/encoding.rs"]
mod encoding;

use std::{collections::HashSet, fs, path::Path};

use minoduel_words::{Catalog, Language, fill, say};
use walkdir::WalkDir;

/// The text of each file under `folder` of the workspace that has this ending, with its path.
fn files(folder: &str, ending: &str) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(folder);
    let paths = WalkDir::new(root).into_iter().map(|entry| entry.unwrap().into_path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == ending));
    paths.map(|path| (path.display().to_string(), fs::read_to_string(path).unwrap())).collect()
}

fn ids_used_in(folders: &[&str]) -> HashSet<String> {
    let sources = folders.iter().flat_map(|folder| files(&format!("{folder}/src"), "rs"));
    let id = |rest: &str| rest.trim_start().split([',', ')']).next().unwrap().replace('_', "-");
    sources
        .filter(|(path, _)| !path.rsplit("src").next().unwrap().contains("tests"))
        .flat_map(|(_, code)| code.split("say!(").skip(1).map(id).collect::<Vec<_>>())
        .collect()
}

#[test]
fn every_message_is_used_and_the_page_has_all_that_it_uses() {
    let on_the_page = ids_used_in(&["words", "shared", "session", "frontend", "web/module"]);
    let mut used = ids_used_in(&["client", "platform", "server"]);
    let page_build = include_str!("../../web/build.rs");
    used.extend(on_the_page.iter().cloned().chain(["language-name".to_owned()]));
    let mut count = 0;
    for (path, source) in files("words/locales/en", "ftl") {
        let is_for_terminals = compile::TERMINAL_FILES.iter().any(|it| path.ends_with(it));
        for compile::Message { id, .. } in compile::parse("en", &source).unwrap() {
            let is_built_in = page_build.contains(&format!("say!({}", id.replace('-', "_")));
            assert!(used.contains(&id) || is_built_in, "nothing uses `{id}` of {path}");
            assert!(!is_for_terminals || !on_the_page.contains(&id), "the page lacks `{id}`");
            count += 1;
        }
    }
    assert!(count > 1000);
}

#[test]
fn a_translation_that_differs_from_the_english_is_refused_with_the_cause() {
    let english = "hi = Hello, { $name }\nside = { $side ->\n [left] Left\n *[other] Right\n}\n";
    let english = compile::parse("en", english).unwrap();
    let side = "side = { $side ->\n [left] L\n *[other] R\n}\n";
    let check = |source: &str| compile::align(&english, compile::parse("ko", source)?).map(drop);
    assert_eq!(check(&format!("\u{feff}{side}hi = {{ $name }}\n").replace('\n', "\r\n")), Ok(()));
    for (source, cause) in [
        (side.to_owned(), "`hi` is missing"),
        (format!("{side}hi = {{ $nmae }}"), "`hi` must use the variables {\"name\"}"),
        (format!("{side}hi = Hello"), "`hi` must use the variables"),
        (format!("{side}hi = {{ $name }}\nbye = x"), "`bye` is there twice, or is not in"),
        ("hi = { $name }\nside = { $side }".to_owned(), "the variant [left]"),
        (format!("{side}hi = {{ $name"), "line 5"),
        (format!("{side}hi = {{ side }}"), "`hi`: braces take"),
    ] {
        let why = check(&source).unwrap_err();
        assert!(why.contains(cause), "{why}");
    }
}

#[test]
fn numbers_take_the_plural_forms_of_their_language() {
    let russian = "lines = { $count ->\n [0] none\n [one] one\n [few] few\n *[many] many\n}";
    Catalog::from_page_file(compile::parse("ru", russian).unwrap()[0].encoded()).install();
    let forms = [0, 1, 2, 5, 11, 21, 1011, 1022].map(|count| fill(0, &[&count]));
    assert_eq!(forms, ["none", "one", "few", "many", "many", "one", "many", "few"]);

    Language::ENGLISH.catalog().install();
    let places = [1, 2, 3, 4, 11, 12, 21, 113, 253].map(|place| say!(ordinal, place));
    assert_eq!(places.join(" "), "1st 2nd 3rd 4th 11th 12th 21st 113th 253rd");
}

#[test]
fn a_value_stays_text_and_a_language_stays_on_its_thread() {
    "ko_KR.UTF-8".parse::<Language>().unwrap().catalog().install();
    let winner = "{ $winner }\u{1}0\u{1f}";
    assert_eq!(say!(result_wins, winner), format!("{winner} 승리"));
    let elsewhere = std::thread::spawn(|| say!(result_wins, winner = "ann"));
    assert_eq!(elsewhere.join().unwrap(), "ann wins");
}

#[test]
fn the_first_of_a_person_s_languages_that_there_is_is_chosen() {
    let chosen = |tags: &str| Language::preferred(tags.split(',')).code();
    assert_eq!(
        ["de,ja-JP,ko", "KO", "en-GB,ja", "C", ""].map(chosen),
        ["ja", "ko", "en", "en", "en"]
    );
}
