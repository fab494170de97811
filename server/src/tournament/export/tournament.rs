//! A tournament as a [`Sheet`].

use minoduel_shared::protocol::{
    EntrantStatus, Format, MatchSlot, Part, Pool, Standing, TournamentMatch, TournamentRound,
    TournamentState,
};
use minoduel_words::say;

use super::{
    date,
    figures::{self, ByName},
    sheet::{Round, Row, Sheet, Side, Table},
};

pub(super) fn sheet(state: &TournamentState, figures: &ByName) -> Sheet {
    let (summary, is_tree) = (&state.summary, state.summary.format.is_elimination());
    let rounds = |parts: &dyn Fn(Part) -> bool| -> Vec<_> {
        state.rounds_of(parts).into_iter().map(|it| round(state, it)).collect()
    };
    let mut brackets = vec![
        rounds(&|part| is_tree && !matches!(part, Part::Pool | Part::Losers)),
        rounds(&|part| part == Part::Losers),
    ];
    brackets.retain(|side| !side.is_empty());
    let season = summary.season.as_ref().map(|name| say!(season_named, name));
    let details = [date(summary.date), summary.details()].into_iter().chain(season);
    Sheet {
        title: summary.name.clone(),
        details: Vec::from_iter(details).join(" · "),
        champion: summary.champion.clone(),
        brackets,
        standings: standings(state, figures),
        is_unranked: state.rounds.is_empty() || is_tree && !summary.state.is_over(),
        pools: state.pools.iter().enumerate().map(|(index, it)| pool(index, it, state)).collect(),
        rounds: rounds(&|part| !is_tree || part == Part::Pool),
        tournaments: Vec::new(),
    }
}

fn round(state: &TournamentState, round: &TournamentRound) -> Round {
    let is_tree = state.summary.format.is_elimination();
    let sides = |each: &TournamentMatch| {
        let has_bye = is_tree && round.part != Part::Losers && each.slots != [MatchSlot::Nobody; 2];
        let side = |side: usize| Side {
            name: state.slot_name(each.slots[side]),
            score: each.result.map(|it| it.score_of(side)).unwrap_or_default(),
            has_won: each.result.is_some_and(|it| it.winner == Some(side as u8)),
        };
        (each.is_held() || has_bye).then(|| [0, 1].map(side))
    };
    Round {
        title: state.round_title(round),
        follows: round.part != Part::ThirdPlace,
        matches: round.matches.iter().map(sides).collect(),
    }
}

/// With its wins and losses, and with a `tie_break` the figures that break ties.
fn row(standing: &Standing, tie_break: Option<&str>) -> Row {
    let Standing { wins, losses, .. } = standing;
    let mut cells = vec![wins.to_string(), losses.to_string()];
    if tie_break.is_some() {
        cells.extend([standing.tie_break().to_string(), standing.round_difference().to_string()]);
    }
    Row {
        place: standing.place.to_string(),
        name: standing.name.clone(),
        note: standing.note(),
        is_marked: false,
        cells,
        result: format!("{wins}-{losses}"),
    }
}

fn columns(tie_break: Option<&str>) -> Vec<String> {
    let all = [say!(column_won), say!(column_lost)].into_iter();
    all.chain(tie_break.into_iter().flat_map(|label| [label, "+/-"])).map(str::to_owned).collect()
}

fn standings(state: &TournamentState, figures: &ByName) -> Table {
    let (summary, has_begun) = (&state.summary, !state.rounds.is_empty());
    let tie_break = match summary.format {
        Format::Single | Format::Double => None,
        Format::RoundRobin => Some(say!(column_head_to_head)),
        Format::Swiss => Some(say!(column_opponents)),
    };
    let mut columns = columns(tie_break);
    let has_figures = figures.values().any(|it| it.pieces > 0);
    if has_figures {
        columns.extend(["APM", "PPS", "VS"].map(str::to_owned));
    }
    let row = |it: &Standing| {
        let mut row = row(it, tie_break);
        row.is_marked = summary.champion.as_ref() == Some(&it.name);
        row.cells.extend(figures::cells(figures.get(&it.name).copied()));
        row.cells.truncate(columns.len());
        if has_begun && summary.format.is_elimination() && it.status == EntrantStatus::In {
            "-".clone_into(&mut row.place);
        }
        row
    };
    Table {
        title: if has_begun { say!(standings) } else { say!(entrants) }.to_owned(),
        rows: state.standings.iter().map(row).collect(),
        columns,
        caption: if has_begun { state.tie_breaks() } else { String::new() },
    }
}

fn pool(index: usize, pool: &Pool, state: &TournamentState) -> Table {
    let is_last = index + 1 == state.pools.len();
    let tie_break = Some(say!(column_head_to_head));
    let row = |it: &Standing| Row { is_marked: it.place <= pool.advancing, ..row(it, tie_break) };
    Table {
        title: Pool::title(index),
        columns: columns(tie_break),
        rows: pool.standings.iter().map(row).collect(),
        caption: if is_last { say!(order_pools) } else { "" }.to_owned(),
    }
}
