//! What the end of a battle's round shows.

use minoduel_shared::{
    battle::{BattleOutcome, BattleSeries, BattleVerdict, Side},
    lockstep::ClientBattle,
    versus::Reason,
};

use super::{CurrentMatch, ResultRow, ResultView};
use crate::{
    Context,
    session::{RoomInfo, Session},
    view::{Text, Tone, stats, team_text},
    wording,
};

impl CurrentMatch {
    pub(super) fn standings(
        &self,
        cx: Context,
        session: &Session,
        room: &RoomInfo,
        game: &ClientBattle,
    ) -> ResultView {
        let (series, verdict) = (game.series(), game.verdict());
        let own = game.seat().or_else(|| game.players().iter().position(|&it| it == room.me.id));
        let (winner, text) = match (verdict, series.battle().outcome()) {
            (Some(BattleVerdict { winner: Some(side), .. }), _) => {
                (Some(side), format!("{} wins", series.name(side)))
            }
            (Some(BattleVerdict { reason: Reason::Draw, .. }), _) => (None, "A draw".to_owned()),
            (None, Some(BattleOutcome::Won(side))) => {
                (Some(side), format!("{} takes round {}", series.name(side), series.round()))
            }
            (None, _) => (None, format!("Round {} is drawn", series.round())),
            (Some(_), _) => (None, "Called off".to_owned()),
        };
        let tone = match winner {
            Some(Side::Team(team)) => team_text(team).tone,
            Some(side) if own.is_some_and(|own| series.side(own) != side) => Tone::Bad,
            Some(_) => Tone::Good,
            None => Tone::Warning,
        };
        let places = match verdict {
            Some(verdict) => series.places(verdict.winner),
            None => series.battle().places(),
        };
        let mut order: Vec<_> = places.into_iter().enumerate().collect();
        order.sort_by_key(|&(_, place)| place);
        let counts_wins =
            series.settings().first_to > 1 && series.settings().teams.all().is_empty();
        let columns = ["wins", "KOs", "PPS", "APM"].into_iter().skip(usize::from(!counts_wins));
        let row = |(player, place)| {
            let mut row = row(series, player, place);
            row.values.drain(..usize::from(!counts_wins));
            row.label.highlighted = Some(player) == own;
            row
        };
        ResultView {
            score: team_score(series),
            reason: match verdict {
                Some(verdict) => wording::battle_reason(verdict.reason).map(str::to_owned),
                None => Some(format!("first to {}", series.settings().first_to)),
            },
            columns: columns.map(str::to_owned).collect(),
            rows: order.into_iter().map(row).collect(),
            ..self.bare_result(cx, session, room, Text::new(text, tone))
        }
    }
}

fn team_score(series: &BattleSeries) -> String {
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
