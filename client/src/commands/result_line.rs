//! A match's result as a line of output.

use minoduel_frontend::wording;
use minoduel_shared::{
    engine::Totals,
    lockstep::Report,
    protocol::{Name, TournamentMatch, TournamentSummary, wire},
    versus::Seat,
};
use serde_json::{Map, Value, json};

fn player(name: &Name, totals: &Totals) -> Value {
    json!({
        "name": name,
        "pieces": totals.pieces,
        "lines": totals.lines,
        "sent": totals.sent,
        "received": totals.received,
    })
}

/// Fields are only ever added to this line.
pub fn json(report: &Report) -> String {
    let (winner, reason, players): (_, _, Vec<_>) = match report {
        Report::Duel(duel) => {
            let seat = |seat: Seat| {
                (&duel.names[seat], duel.score[seat], player(&duel.names[seat], &duel.totals[seat]))
            };
            (
                duel.verdict.winner.map(|seat| &duel.names[seat]),
                duel.verdict.reason,
                Seat::BOTH.map(seat).into(),
            )
        }
        Report::Battle(battle) => {
            let players = battle.players.iter().map(|(row, totals)| {
                let mut player = player(&row.name, totals);
                player["place"] = json!(row.place);
                player["team"] = json!(row.team);
                player["knockouts"] = json!(row.knockouts);
                (&row.name, row.score, player)
            });
            (battle.winner.as_ref(), battle.reason, players.collect())
        }
    };
    let score: Map<_, _> =
        players.iter().map(|&(name, score, _)| (name.to_string(), score.into())).collect();
    let (checksum, desyncs, waited) = report.health();
    let line = json!({
        "event": "result",
        "winner": winner,
        "reason": wire::Reason::from(reason),
        "score": score,
        "ticks": report.ticks(),
        "checksum": format!("{checksum:016x}"),
        "desyncs": desyncs,
        "waited_ms": waited.as_millis() as u64,
        "players": players.into_iter().map(|(.., player)| player).collect::<Vec<_>>(),
    });
    format!("{line}\n")
}

pub fn text(report: &Report) -> String {
    format!("{}\n", wording::report(report))
}

/// A tournament's match that has been decided, as JSON.
pub fn decided(each: &TournamentMatch, players: &[Name; 2]) -> String {
    let winner = each.result.map(|result| &players[usize::from(!result.has_first_won)]);
    let score = each.result.map(|result| result.score);
    format!(
        "{}\n",
        json!({ "event": "tournament_match", "number": each.number, "players": players, "winner": winner, "score": score })
    )
}

/// A tournament that is over, as JSON.
pub fn tournament(summary: &TournamentSummary) -> String {
    format!(
        "{}\n",
        json!({ "event": "tournament", "name": summary.name, "state": summary.state, "champion": summary.champion })
    )
}
