//! Who is called, who is next, and what the person has to do.

use minoduel_session::TournamentInfo;
use minoduel_shared::{
    Time,
    engine::TICKS_PER_SECOND,
    protocol::{Call, CallPhase, EntrantStatus, MatchSlot, Part, Stage},
};

use super::wording::{match_line, slot_name};
use crate::{
    view::{Text, Tone},
    wording,
};

const MAX_LINES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Listing {
    pub title: &'static str,
    pub lines: Vec<Text>,
}

pub fn countdown(info: &TournamentInfo, call: &Call, now: Time) -> String {
    let seconds = wording::seconds_left(info.time_left(call, now).unwrap_or_default());
    wording::clock(seconds.saturating_mul(TICKS_PER_SECOND))
}

/// Who is called and who is next, or at the end the podium.
pub fn listings(info: &TournamentInfo, now: Time) -> Vec<Listing> {
    let called =
        info.state.calls.iter().filter(|call| call.phase != CallPhase::Playing).map(|call| {
            let [one, two] = [0, 1].map(|side| {
                format!(
                    "{}{}",
                    info.player(call.players[side]),
                    if call.ready[side] { " (ready)" } else { "" }
                )
            });
            match call.phase {
                CallPhase::Missed => Text::new(format!("{one} v {two}: neither came"), Tone::Bad),
                _ => Text::new(
                    format!("{} {one} v {two}", countdown(info, call, now)),
                    Tone::Warning,
                ),
            }
        });
    let is_next =
        |slots: &[MatchSlot; 2]| slots.iter().any(|slot| matches!(slot, MatchSlot::Player(_)));
    let next =
        info.pending().filter(|(_, it)| is_next(&it.slots) && info.call(it.number).is_none());
    let next = next.take(MAX_LINES).map(|(_, it)| Text::new(match_line(info, it), Tone::Plain));
    let podium = info
        .state
        .standings
        .iter()
        .filter(|it| (2..=3).contains(&it.place) && it.absence.is_none());
    let podium = podium
        .map(|it| Text::new(format!("{} {}", wording::ordinal(it.place), it.name), Tone::Plain));
    let mut listings = match info.state.summary.state {
        Stage::Running | Stage::Paused => {
            vec![listing("Called", called.collect()), listing("Next", next.collect())]
        }
        Stage::Finished => {
            vec![
                listing("Runners-up", podium.collect()),
                listing("Play-off", play_off_results(info)),
            ]
        }
        Stage::SignUp | Stage::Closed => Vec::new(),
    };
    listings.retain(|it| !it.lines.is_empty());
    listings
}

/// The latest first, since that has decided the title.
fn play_off_results(info: &TournamentInfo) -> Vec<Text> {
    let rounds = info.state.rounds.iter().rev().take_while(|it| it.part == Part::PlayOff);
    let matches = rounds.flat_map(|round| round.matches.iter().rev());
    matches.map(|it| Text::new(match_line(info, it), Tone::Plain)).collect()
}

/// How things stand for an entrant.
pub fn prompt(info: &TournamentInfo, now: Time) -> Option<Text> {
    let (summary, name) = (&info.state.summary, info.role.entrant.as_ref()?);
    let Some(standing) = info.my_standing() else {
        return (!summary.state.is_over())
            .then(|| Text::new("Waiting for the organiser to let you in", Tone::Strong));
    };
    let place = wording::ordinal(standing.place);
    let text = match (summary.state, standing.status, info.my_call()) {
        (Stage::Closed, ..) => return None,
        (Stage::SignUp, ..) => format!("You are in as {name}. Waiting for the start"),
        (Stage::Finished, ..) if summary.champion.as_ref() == Some(name) => {
            "You are the champion!".to_owned()
        }
        (Stage::Finished, ..) => format!("You came {place}"),
        (_, EntrantStatus::Withdrawn, _) => "You have withdrawn".to_owned(),
        (_, EntrantStatus::Out, _) => "You are out. Well played".to_owned(),
        (.., Some(call)) => {
            let opponent = info.player(call.players[usize::from(Some(call.players[0]) == info.me)]);
            let left =
                info.time_left(call, now).map(|_| format!(": {} left", countdown(info, call, now)));
            return Some(Text::highlighted(
                format!("You are called to play {opponent}{}", left.unwrap_or_default()),
                Tone::Warning,
            ));
        }
        (.., None) => {
            next_opponent(info).unwrap_or("Waiting for the other matches to end".to_owned())
        }
    };
    Some(Text::new(text, Tone::Strong))
}

fn next_opponent(info: &TournamentInfo) -> Option<String> {
    let (round, next) = info.pending().find(|(_, it)| info.is_mine(it))?;
    let slot = next.slots[usize::from(Some(next.slots[0]) == info.me.map(MatchSlot::Player))];
    let source = |which, number| {
        let [one, two] = info.players(info.numbered(number)?.1)?;
        Some(format!("the {which} of {one} v {two}"))
    };
    let opponent = match slot {
        MatchSlot::WinnerOf(number) => source("winner", number),
        MatchSlot::LoserOf(number) => source("loser", number),
        MatchSlot::Player(_) | MatchSlot::Nobody => None,
    };
    Some(format!(
        "Next: {} ({})",
        opponent.unwrap_or(slot_name(info, slot)),
        info.state.round_title(round)
    ))
}

/// What waits for the organiser's word.
pub fn questions(info: &TournamentInfo) -> Vec<String> {
    if !info.role.is_organiser || info.state.summary.state.is_over() {
        return Vec::new();
    }
    let missed =
        info.state.calls.iter().filter(|call| call.phase == CallPhase::Missed).map(|call| {
            let [one, two] = call.players.map(|row| info.player(row));
            format!("Neither {one} nor {two} came to match {}", call.number)
        });
    let applicants = info.state.applicants.iter().map(|name| format!("{name} asks to join"));
    missed.chain(applicants).collect()
}

fn listing(title: &'static str, mut lines: Vec<Text>) -> Listing {
    if lines.len() > MAX_LINES {
        let more = lines.split_off(MAX_LINES - 1).len();
        lines.push(Text::new(format!("and {more} more"), Tone::Dim));
    }
    Listing { title, lines }
}
