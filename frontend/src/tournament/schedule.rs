//! Who is called, who is next, and what the person has to do.

use minoduel_session::TournamentInfo;
use minoduel_shared::{
    Time,
    engine::TICKS_PER_SECOND,
    protocol::{Call, CallPhase, EntrantStatus, MatchSlot, Name, Part, Stage, TournamentMatch},
};
use minoduel_words::say;

use super::wording::match_line;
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
                say!(
                    called_player,
                    name = info.player(call.players[side]),
                    is_ready = call.ready[side]
                )
            });
            match call.phase {
                CallPhase::Missed => Text::new(say!(neither_came, one, two), Tone::Bad),
                _ => Text::new(
                    format!("{} {}", countdown(info, call, now), say!(versus, one, two)),
                    Tone::Warning,
                ),
            }
        });
    let is_next =
        |slots: &[MatchSlot; 2]| slots.iter().any(|slot| matches!(slot, MatchSlot::Player(_)));
    let next =
        info.pending().filter(|(_, it)| is_next(&it.slots) && info.call(it.number).is_none());
    let next = next.take(MAX_LINES).map(|(_, it)| Text::new(match_line(info, it), Tone::Plain));
    let mut listings = match info.state.summary.state {
        Stage::Running | Stage::Paused => {
            vec![
                listing(say!(called), called.collect()),
                listing(say!(listing_next), next.collect()),
            ]
        }
        Stage::Finished => {
            let placed = runners_up(info);
            vec![
                listing(if placed.len() == 1 { say!(runner_up) } else { say!(runners_up) }, placed),
                listing(say!(round_play_off), play_off_results(info)),
            ]
        }
        Stage::SignUp | Stage::Closed => Vec::new(),
    };
    listings.retain(|it| !it.lines.is_empty());
    listings
}

pub fn runners_up(info: &TournamentInfo) -> Vec<Text> {
    let podium = info
        .state
        .standings
        .iter()
        .filter(|it| (2..=3).contains(&it.place) && it.absence.is_none());
    podium.map(|it| placed(it.place, &it.name)).collect()
}

pub fn placed(place: u32, name: &Name) -> Text {
    Text::new(format!("{} {name}", say!(ordinal, place)), Tone::Plain)
}

/// The person's latest match that has a result.
pub fn last_own_match(info: &TournamentInfo) -> Option<&TournamentMatch> {
    info.matches()
        .map(|(_, it)| it)
        .filter(|it| it.result.is_some() && it.is_held() && info.is_mine(it))
        .last()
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
            .then(|| Text::new(say!(waiting_for_organiser), Tone::Strong));
    };
    let place = say!(ordinal, place = standing.place);
    let text = match (summary.state, standing.status, info.my_call()) {
        (Stage::Closed, ..) => return None,
        (Stage::SignUp, ..) if standing.must_check_in => {
            return Some(Text::highlighted(say!(check_in_now), Tone::Warning));
        }
        (Stage::SignUp, ..) => say!(signed_up, name),
        (Stage::Finished, ..) if summary.champion.as_ref() == Some(name) => {
            say!(you_are_champion).to_owned()
        }
        (Stage::Finished, ..) => say!(you_came, place),
        (_, EntrantStatus::Withdrawn, _) => say!(you_withdrew).to_owned(),
        (_, EntrantStatus::Out, _) => say!(you_are_out).to_owned(),
        (.., Some(call)) => {
            let opponent = info.player(call.players[usize::from(Some(call.players[0]) == info.me)]);
            let text = match info.time_left(call, now) {
                Some(_) => say!(called_with_time, opponent, time = countdown(info, call, now)),
                None => say!(called_to_play, opponent),
            };
            return Some(Text::highlighted(text, Tone::Warning));
        }
        (.., None) => next_opponent(info).unwrap_or(say!(waiting_for_others).to_owned()),
    };
    Some(Text::new(text, Tone::Strong))
}

fn next_opponent(info: &TournamentInfo) -> Option<String> {
    let (round, next) = info.pending().find(|(_, it)| info.is_mine(it))?;
    let slot = next.slots[usize::from(Some(next.slots[0]) == info.me.map(MatchSlot::Player))];
    let source = |is_winner, number| {
        let [one, two] = info.players(info.numbered(number)?.1)?;
        Some(say!(outcome_of, is_winner, one, two))
    };
    let opponent = match slot {
        MatchSlot::WinnerOf(number) => source(true, number),
        MatchSlot::LoserOf(number) => source(false, number),
        MatchSlot::Player(_) | MatchSlot::Nobody => None,
    };
    Some(say!(
        next_opponent_is,
        opponent = opponent.unwrap_or(info.state.slot_name(slot)),
        round = info.state.round_title(round)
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
            say!(neither_came_to, one, two, number = call.number)
        });
    let applicants = info.state.applicants.iter().map(|name| say!(asks_to_join, name));
    missed.chain(applicants).collect()
}

fn listing(title: &'static str, mut lines: Vec<Text>) -> Listing {
    if lines.len() > MAX_LINES {
        let more = lines.split_off(MAX_LINES - 1).len();
        lines.push(Text::new(say!(and_more, more), Tone::Dim));
    }
    Listing { title, lines }
}
