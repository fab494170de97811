//! What the end of a battle's round shows.

use minoduel_shared::{
    battle::{BattleOutcome, BattleSeries, Side},
    lockstep::ClientBattle,
};

use crate::view::{ResultRow, Text, Tone, places_shown, stats, team_text};

/// The headline between rounds, and the line under it.
pub(super) fn round_result(battle: &ClientBattle) -> (String, Option<String>) {
    let (series, round) = (battle.series(), battle.series().round());
    let headline = match series.battle().outcome() {
        Some(BattleOutcome::Won(side)) => format!("{} takes round {round}", series.name(side)),
        _ => format!("Round {round} is drawn"),
    };
    (headline, Some(format!("this round's places; first to {}", series.settings().first_to)))
}

/// Of the headline, for this player or for a spectator.
pub(super) fn tone(battle: &ClientBattle, own: Option<usize>) -> Tone {
    let series = battle.series();
    let winner = match (battle.verdict(), series.battle().outcome()) {
        (Some(verdict), _) => verdict.winner,
        (None, Some(BattleOutcome::Won(side))) => Some(side),
        (None, _) => None,
    };
    match winner {
        Some(Side::Team(team)) => team_text(team).tone,
        Some(side) if own.is_some_and(|own| series.side(own) != side) => Tone::Bad,
        Some(_) => Tone::Good,
        None => Tone::Warning,
    }
}

/// Its columns and rows.
pub(super) fn table(battle: &ClientBattle, own: Option<usize>) -> (Vec<String>, Vec<ResultRow>) {
    let series = battle.series();
    let mut order: Vec<_> =
        places_shown(series, battle.verdict()).into_iter().enumerate().collect();
    order.sort_by_key(|&(_, place)| place);
    let counts_wins = series.settings().first_to > 1 && series.settings().teams.all().is_empty();
    let columns = ["wins", "KOs", "PPS", "APM"].into_iter().skip(usize::from(!counts_wins));
    let row = |(player, place)| {
        let mut row = row(series, player, place);
        row.values.drain(..usize::from(!counts_wins));
        row.label.highlighted = Some(player) == own;
        row
    };
    (columns.map(str::to_owned).collect(), order.into_iter().map(row).collect())
}

pub(super) fn team_score(series: &BattleSeries) -> String {
    let teams = series.settings().teams.all().iter();
    let scores =
        teams.map(|&team| format!("{} {}", team_text(team).text, series.wins(Side::Team(team))));
    scores.collect::<Vec<_>>().join(" - ")
}

/// The counts are of the whole match.
fn row(series: &BattleSeries, player: usize, place: u32) -> ResultRow {
    let standing = series.standing(player);
    let [pps, apm, _] = stats::rates(&standing.totals, standing.ticks);
    let team = standing.entrant.team.map(team_text);
    let prefix = team.as_ref().map(|team| format!("{}: ", team.text)).unwrap_or_default();
    ResultRow {
        label: Text::new(
            format!("{place}. {prefix}{}", standing.entrant.name),
            team.map_or(Tone::Plain, |team| team.tone),
        ),
        values: vec![
            standing.wins.to_string(),
            standing.knockouts.to_string(),
            pps.value,
            apm.value,
        ],
    }
}
