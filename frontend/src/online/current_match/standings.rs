//! What the end of a battle's round shows.

use minoduel_shared::{
    battle::{BattleOutcome, BattleSeries, Side},
    lockstep::ClientBattle,
    sorting::sort_by_key,
};
use minoduel_words::say;

use crate::{
    view::{ResultRow, Text, Tone, places_shown, stats, team_text},
    wording,
};

/// The headline between rounds, and the line under it.
pub(super) fn round_result(battle: &ClientBattle) -> (String, Option<String>) {
    let (series, round) = (battle.series(), battle.series().round());
    let headline = match series.battle().outcome() {
        Some(BattleOutcome::Won(Side::Team(team))) => {
            say!(round_won_by, winner = team_text(team).text, round)
        }
        Some(BattleOutcome::Won(side)) => say!(round_won_by, winner = series.name(side), round),
        _ => say!(round_drawn, round),
    };
    (headline, Some(say!(round_places, rounds = series.settings().first_to)))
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
    sort_by_key(&mut order, |&(_, place)| place);
    let counts_wins = series.settings().first_to > 1 && series.settings().teams.all().is_empty();
    let columns = [say!(stat_rounds_won), say!(stat_knockouts), "PPS", "APM"]
        .into_iter()
        .skip(usize::from(!counts_wins));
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
    let scores = teams.map(|&team| {
        say!(
            labelled,
            label = team_text(team).text,
            value = say!(wins, count = series.wins(Side::Team(team)))
        )
    });
    wording::list(scores)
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
