//! A bracket, or the rounds of a round robin or a Swiss, as columns of cards.

use minoduel_session::TournamentInfo;
use minoduel_shared::{
    Time,
    protocol::{CallPhase, MatchSlot, Part, TournamentMatch, TournamentRound},
};
use minoduel_words::say;

use super::{schedule::countdown, wording::match_line};
use crate::view::{Text, Tone};

/// A round with more matches than this is too tall for an overview.
const MAX_OVERVIEW_MATCHES: usize = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct BracketView {
    /// Spread evenly down its column, each card is level with those that lead to it.
    pub rounds: Vec<RoundView>,
    /// Whether each round's winners go on to the next.
    pub is_tree: bool,
    /// The round and the card to show first: the person's own match, or else the earliest to come.
    pub focus: (usize, usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct RoundView {
    pub title: String,
    /// Whether its players come from the round before it here.
    pub follows: bool,
    /// `None` keeps the place of a match that nobody plays.
    pub cards: Vec<Option<MatchCard>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct MatchCard {
    pub number: u32,
    /// For a screen reader.
    pub description: String,
    pub lines: [CardLine; 2],
    /// That it is called or on, or that its result does not count.
    pub note: Option<Text>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct CardLine {
    /// The person's own is highlighted.
    pub name: Text,
    pub score: String,
}

/// The rounds that are drawn together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Pools,
    Losers,
    /// All the rest.
    Main,
}

pub fn bracket(info: &TournamentInfo, now: Time, side: Side) -> BracketView {
    let (is_tree, is_losers) =
        (info.options.format.is_elimination() && side != Side::Pools, side == Side::Losers);
    let rounds = info.state.rounds_of(|part| {
        side == match part {
            Part::Pool => Side::Pools,
            Part::Losers => Side::Losers,
            _ => Side::Main,
        }
    });
    let find = |wanted: &dyn Fn(&TournamentMatch) -> bool| {
        let place = |(at, round): (usize, &&TournamentRound)| {
            Some((at, round.matches.iter().position(|it| it.is_held() && wanted(it))?))
        };
        rounds.iter().enumerate().find_map(place)
    };
    let own = find(&|it| it.result.is_none() && info.is_mine(it));
    let focus = own
        .or_else(|| find(&|it| it.result.is_none()))
        .unwrap_or((rounds.len().saturating_sub(1), 0));
    let view = |round: &&TournamentRound| {
        let has_card = |it: &&TournamentMatch| {
            it.is_held() || (!is_losers && it.slots != [MatchSlot::Nobody; 2])
        };
        RoundView {
            title: info.state.round_title(round),
            follows: is_tree && round.part != Part::ThirdPlace,
            cards: round
                .matches
                .iter()
                .map(|it| Some(it).filter(has_card).map(|it| card(info, now, it)))
                .collect(),
        }
    };
    BracketView { rounds: rounds.iter().map(view).collect(), is_tree, focus }
}

/// Each side of an elimination from where it is being played, if that is small enough to take in.
pub fn overview(info: &TournamentInfo, now: Time) -> Vec<BracketView> {
    let mut sides = vec![bracket(info, now, Side::Main), bracket(info, now, Side::Losers)];
    sides.retain(|side| side.is_tree && !side.rounds.is_empty());
    for side in &mut sides {
        let first = side.rounds.iter().position(|round| round.cards.len() <= MAX_OVERVIEW_MATCHES);
        let Some(focus) = first.and_then(|first| side.focus.0.checked_sub(first)) else {
            return Vec::new();
        };
        side.rounds.drain(..side.focus.0 - focus);
        side.focus.0 = focus;
    }
    sides
}

fn card(info: &TournamentInfo, now: Time, each: &TournamentMatch) -> MatchCard {
    let line = |side: usize| {
        let (slot, has_won) =
            (each.slots[side], each.result.map(|it| it.winner == Some(side as u8)));
        let tone = match (slot, has_won) {
            (_, Some(true)) => Tone::Good,
            (MatchSlot::Player(_), None) => Tone::Plain,
            _ => Tone::Dim,
        };
        let score = each.result.map(|it| it.score_of(side)).unwrap_or_default();
        let highlighted = info.me.is_some_and(|me| slot == MatchSlot::Player(me));
        CardLine {
            name: Text { highlighted, ..Text::new(info.state.slot_name(slot), tone) },
            score,
        }
    };
    let note = info.call(each.number).map(|call| match call.phase {
        CallPhase::Playing => Text::new(say!(card_live), Tone::Accent),
        CallPhase::Missed => Text::new(say!(card_absent), Tone::Bad),
        CallPhase::Called(_) => Text::new(countdown(info, call, now), Tone::Warning),
    });
    let void =
        each.result.filter(|it| !it.counts).map(|_| Text::new(say!(card_void), Tone::Warning));
    let description = say!(match_numbered, number = each.number, what = match_line(info, each));
    MatchCard { number: each.number, description, lines: [line(0), line(1)], note: note.or(void) }
}
