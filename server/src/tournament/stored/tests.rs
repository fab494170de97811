//! The files in `fixtures` are never made again. `1.txt` has tournaments of release 8948b01, each as
//! its document and then as the JSON that it served. `2.txt` has documents of version 2.

use minoduel_shared::protocol::{Name, Stage};
use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use serde_json::Value;

use super::*;
use crate::tournament::{archive::Archive, bracket::Bracket, export::Exports};

const VERSION_1: &str = include_str!("fixtures/1.txt");
const VERSION_2: &str = include_str!("fixtures/2.txt");

fn open(json: &str) -> anyhow::Result<Tournament> {
    let (mut tournament, upgrade) = read(&key(1), json)?.unwrap();
    if let Some(upgrade) = upgrade {
        upgrade.finish(&mut tournament, &[]);
    }
    Ok(tournament)
}

fn document(tournament: &Tournament) -> String {
    serde_json::to_string(&Document::of(tournament)).unwrap()
}

fn export(tournament: &Tournament) -> Value {
    serde_json::from_slice(&Exports::default().json_of(tournament).bytes).unwrap()
}

/// Each after it has been stored again, with the JSON that the release served.
fn released() -> impl Iterator<Item = (Tournament, Value)> {
    let lines: Vec<_> = VERSION_1.lines().collect();
    let pairs = lines.as_chunks().0.to_vec();
    pairs.into_iter().map(|[stored, served]| {
        (open(&document(&open(stored).unwrap())).unwrap(), serde_json::from_str(served).unwrap())
    })
}

fn released_bracket(name: &str) -> Bracket {
    let (found, _) = released().find(|(it, _)| &*it.terms.name == name).unwrap();
    found.bracket().unwrap().clone()
}

/// Without the members that `old` does not have.
fn cut_to(new: &Value, old: &Value) -> Value {
    match (new, old) {
        (Value::Object(new), Value::Object(old)) => {
            old.iter().map(|(name, old)| (name.clone(), cut_to(&new[name], old))).collect()
        }
        (Value::Array(new), Value::Array(old)) if new.len() == old.len() => {
            new.iter().zip(old).map(|(new, old)| cut_to(new, old)).collect()
        }
        _ => new.clone(),
    }
}

#[test]
fn a_tournament_that_ended_under_the_release_is_served_as_it_was() {
    let ended: Vec<_> = released().filter(|(_, old)| old["state"] != "running").collect();
    assert_eq!(ended.len(), 17);
    for (tournament, mut old) in ended {
        // That is a sentence for people, whose words may change.
        old.as_object_mut().unwrap().remove("tie_breaks");
        assert_eq!(cut_to(&export(&tournament), &old), old);
    }
}

#[test]
fn the_places_that_the_release_served_are_in_its_players_profiles() {
    let (mut archive, mut due) = (Archive::default(), Vec::new());
    for ((mut tournament, old), id) in released().zip(1..) {
        tournament.id = id;
        archive.file(&tournament);
        if old["state"] == "finished" {
            due.extend(
                old["standings"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|it| (old["name"].clone(), it.clone())),
            );
        }
    }
    assert!(due.len() > 50, "{}", due.len());
    for (tournament, row) in due {
        let places = archive.places_of(&Name::lossy(row["name"].as_str().unwrap()), None);
        assert!(
            places.iter().any(|it| *it.name == tournament && it.place == row["place"]),
            "{row}"
        );
    }
}

#[test]
fn one_that_was_running_keeps_its_matches_and_goes_on_under_the_present_rules() {
    let running: Vec<_> = released().filter(|(_, old)| old["state"] == "running").collect();
    assert_eq!(running.len(), 4);
    for (tournament, old) in running {
        assert!(tournament.state() == Stage::Running);
        assert!(!tournament.bracket().unwrap().draw().has_old_ranking);
        let new = export(&tournament);
        let kept =
            old["matches"].as_array().unwrap().iter().filter(|it| it["decision"] != "walkover");
        for old in kept {
            let mut matches = new["matches"].as_array().unwrap().iter();
            assert_eq!(
                cut_to(matches.find(|it| it["number"] == old["number"]).unwrap(), old),
                *old
            );
        }
    }
}

#[test]
fn the_old_ranking_outlasts_a_correction_but_not_more_play() {
    let level = released_bracket("level");
    let decided = level.matches().iter().find(|it| it.outcome().is_some()).unwrap();
    let (number, outcome) = (decided.number, decided.outcome().unwrap());
    assert_eq!(level.corrected(number, Some(outcome)).standings(), level.standings());

    let mut replayed = level.corrected(number, None);
    replayed.report(outcome);
    assert_eq!((replayed.is_over(), replayed.standings().champion), (false, None));
    assert!(!released_bracket("walkover").was_ended_by_withdrawal());
}

#[test]
fn a_document_of_version_2_is_read_and_written_as_it_is_pinned() {
    let mut ends = Vec::new();
    for line in VERSION_2.lines() {
        let tournament = open(line).unwrap();
        assert_eq!(document(&tournament), line);
        let export = export(&tournament);
        ends.push(format!("{} {} {}", export["name"], export["state"], export["champion"]));
    }
    assert_eq!(
        ends,
        [
            r#""level" "finished" "bo""#,
            r#""grown" "paused" null"#,
            r#""alone" "finished" "cy""#,
            r#""empty" "closed" null"#,
        ]
    );
}

#[test]
fn a_damaged_document_is_refused_or_shown() {
    let stored = VERSION_1.lines().step_by(2).chain(VERSION_2.lines());
    let (documents, mut random) = (Vec::from_iter(stored), StdRng::seed_from_u64(1));
    let mut shown = 0;
    for _ in 0..3000 {
        let mut json = documents.choose(&mut random).unwrap().to_string();
        let bracket = json.find("seeds").unwrap_or(0).saturating_sub(40);
        let digits: Vec<_> = json
            .match_indices(char::is_numeric)
            .map(|(at, _)| at)
            .filter(|&at| at > bracket)
            .collect();
        for _ in 0..random.random_range(1..4) {
            let at = *digits.choose(&mut random).unwrap();
            json.replace_range(at..=at, &random.random_range(0..10).to_string());
        }
        shown += usize::from(open(&json).is_ok_and(|it| export(&it)["standings"].is_array()));
    }
    assert!(shown > 500, "{shown}");
}
