//! What a TV shows at one time. Whatever would be too small to read across a room is cut into several.

use minoduel_session::TournamentInfo;
use minoduel_shared::{
    Time,
    protocol::{Call, CallPhase, Name, SeasonState},
};

use minoduel_words::say;

use crate::{
    DeviceKind,
    online::head_to_heads::HeadToHeads,
    tournament::{self, BracketView, RoundView, Side, Table},
    view::{LiveDuelView, Text, Tone},
};

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(tag = "kind", content = "of", rename_all = "camelCase", rename_all_fields = "camelCase")
)]
pub enum Slide {
    Calls(Vec<CallView>),
    Duels(Vec<LiveDuelView>),
    Bracket(BracketView),
    Table(Table),
    Pools(Vec<Table>),
    Champion {
        /// The season's name, if it is a season's.
        season: Option<String>,
        name: Name,
        runners_up: Vec<Text>,
    },
    /// There is nothing to show but that.
    WayIn,
}

/// Two who have to come to their match.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct CallView {
    /// Whoever is ready is in a good tone.
    pub names: [Text; 2],
    /// How long they have left.
    pub time: String,
    /// Their record against each other, if they have met.
    pub head_to_head: Option<String>,
}

/// The most that one slide has.
#[derive(Clone, Copy)]
pub(super) struct Capacity {
    pub calls: usize,
    pub duels: usize,
    rounds: usize,
    cards: usize,
    rows: usize,
    /// Of pools, side by side.
    columns: usize,
}

impl Capacity {
    /// A page's is for text of 28 px at 1920×1080, and a terminal's for 80×24.
    pub fn of(device: DeviceKind) -> Self {
        match device {
            DeviceKind::Browser => {
                Self { calls: 3, duels: 3, rounds: 4, cards: 8, rows: 12, columns: 2 }
            }
            DeviceKind::Terminal => {
                Self { calls: 4, duels: 4, rounds: 2, cards: 4, rows: 12, columns: 1 }
            }
        }
    }
}

pub(super) fn record(head_to_heads: &HeadToHeads, pair: [&Name; 2]) -> Option<String> {
    head_to_heads.of(pair).map(|it| say!(head_to_head_short, wins = it.wins, losses = it.losses))
}

pub(super) fn calls(
    info: &TournamentInfo,
    now: Time,
    head_to_heads: &HeadToHeads,
) -> Vec<CallView> {
    let waiting = info.state.calls.iter().filter(|call| call.phase != CallPhase::Playing);
    let view = |call: &Call| CallView {
        names: [0, 1].map(|side| {
            Text::new(
                &**info.player(call.players[side]),
                if call.ready[side] { Tone::Good } else { Tone::Strong },
            )
        }),
        time: tournament::countdown(info, call, now),
        head_to_head: record(head_to_heads, call.players.map(|row| info.player(row))),
    };
    waiting.map(view).collect()
}

pub(super) fn in_parts<T: Clone>(
    all: &[T],
    most: usize,
    slide: impl Fn(Vec<T>) -> Slide,
) -> Vec<Slide> {
    // Parts of about the same size look better than a full one and a single straggler.
    let size = all.len().div_ceil(all.len().div_ceil(most).max(1)).max(1);
    all.chunks(size).map(|part| slide(part.to_vec())).collect()
}

pub(super) fn of_table(table: &Table, capacity: Capacity) -> Vec<Slide> {
    let Table { title, columns, rows, caption } = table;
    in_parts(rows, capacity.rows, |rows| {
        Slide::Table(Table {
            title: title.clone(),
            columns: columns.clone(),
            rows,
            caption: caption.clone(),
        })
    })
}

pub(super) fn of_champion(season: &SeasonState) -> Option<Slide> {
    let next = season.standings.iter().filter(|it| (2..=3).contains(&it.place));
    Some(Slide::Champion {
        season: Some(say!(season_named, name = season.summary.name)),
        name: season.summary.champion()?.clone(),
        runners_up: next.map(|it| tournament::placed(it.place, &it.name)).collect(),
    })
}

/// As many to a slide as fit, or else each in parts.
pub(super) fn of_pools(pools: &[Table], capacity: Capacity) -> Vec<Slide> {
    // Each has a heading, and a gap below it.
    let lines = 2 + pools.iter().map(|it| it.rows.len()).max().unwrap_or(0);
    match (capacity.rows + 4) / lines {
        0 => pools.iter().flat_map(|it| of_table(it, capacity)).collect(),
        above_each_other => {
            in_parts(pools, above_each_other.min(2) * capacity.columns, Slide::Pools)
        }
    }
}

/// Each side of an elimination from where it is being played, or else the present round.
pub(super) fn of_brackets(info: &TournamentInfo, now: Time, capacity: Capacity) -> Vec<Slide> {
    let main = if info.state.is_in_pools() { Side::Pools } else { Side::Main };
    let sides = [main, Side::Losers].map(|side| tournament::bracket(info, now, side));
    let slides = |side: &BracketView| {
        if side.is_tree { of_tree(side, capacity) } else { of_round(side, capacity) }
    };
    sides.iter().filter(|side| !side.rounds.is_empty()).flat_map(slides).collect()
}

fn of_tree(side: &BracketView, capacity: Capacity) -> Vec<Slide> {
    let (rounds, present) = (&side.rounds, side.focus.0);
    // Earlier rounds fill any columns that are left over, unless they are too tall.
    let earliest = rounds.iter().position(|it| it.cards.len() <= capacity.cards).unwrap_or(present);
    let first = present.min(rounds.len().saturating_sub(capacity.rounds).max(earliest));
    let parts = rounds[first].cards.len().div_ceil(capacity.cards);
    let slide = |part: usize| {
        let own = rounds[first..].iter().take(capacity.rounds).filter_map(|round| {
            let size = round.cards.len() / parts;
            let cards = round.cards[part * size..][..size].to_vec();
            (size > 0).then(|| RoundView {
                title: round.title.clone(),
                follows: round.follows,
                cards,
            })
        });
        Slide::Bracket(BracketView { rounds: own.collect(), is_tree: true, focus: (0, 0) })
    };
    (0..parts).map(slide).collect()
}

fn of_round(side: &BracketView, capacity: Capacity) -> Vec<Slide> {
    let round = &side.rounds[side.focus.0];
    let cards: Vec<_> = round.cards.iter().filter(|it| it.is_some()).cloned().collect();
    let column = |cards: &[_]| RoundView {
        title: round.title.clone(),
        follows: false,
        cards: cards.to_vec(),
    };
    let columns: Vec<_> = cards.chunks(capacity.cards).map(column).collect();
    in_parts(&columns, capacity.rounds, |rounds| {
        Slide::Bracket(BracketView { rounds, is_tree: false, focus: (0, 0) })
    })
}
