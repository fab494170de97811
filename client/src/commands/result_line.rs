//! A match's result as a line of output.

use minoduel_frontend::wording;
use minoduel_shared::{
    engine::Totals,
    lockstep::Report,
    protocol::{Name, PlayerResult, TournamentMatch, TournamentSummary},
};
use serde_json::{Map, json};

/// Fields are only ever added to this line.
pub fn json(report: &Report) -> String {
    let result = &report.result;
    let player = |(player, totals): (&PlayerResult, &Totals)| {
        let mut object = json!({
            "name": player.name,
            "pieces": totals.pieces,
            "lines": totals.lines,
            "sent": totals.sent,
            "received": totals.received,
        });
        if result.is_battle {
            object["place"] = json!(player.place);
            object["team"] = json!(player.team);
            object["knockouts"] = json!(player.knockouts);
        }
        object
    };
    let score: Map<_, _> =
        result.players.iter().map(|it| (it.name.to_string(), it.score.into())).collect();
    let line = json!({
        "event": "result",
        "winner": result.winner,
        "reason": result.reason,
        "score": score,
        "ticks": result.ticks,
        "checksum": format!("{:016x}", report.checksum),
        "desyncs": report.desyncs,
        "waited_ms": report.waited.as_millis() as u64,
        "players": result.players.iter().zip(&report.totals).map(player).collect::<Vec<_>>(),
    });
    format!("{line}\n")
}

pub fn text(report: &Report) -> String {
    format!("{}\n", wording::result(&report.result))
}

/// A tournament's match that has been decided, as JSON.
pub fn decided(each: &TournamentMatch, players: &[Name; 2]) -> String {
    let winner = each.result.and_then(|result| players.get(usize::from(result.winner?)));
    let score = each.result.map(|result| result.score);
    let event = json!({
        "event": "tournament_match",
        "number": each.number,
        "players": players,
        "winner": winner,
        "score": score,
        "decision": each.result.map(|result| result.code()),
        "counts": each.result.map(|result| result.counts),
    });
    format!("{event}\n")
}

/// A tournament that is over, as JSON.
pub fn tournament(summary: &TournamentSummary) -> String {
    format!(
        "{}\n",
        json!({ "event": "tournament", "name": summary.name, "state": summary.state, "champion": summary.champion })
    )
}
