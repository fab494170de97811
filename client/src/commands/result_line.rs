//! A match's result as a line of output.

use minoduel_frontend::wording;
use minoduel_shared::{lockstep::MatchReport, protocol::v1, versus::Seat};
use serde_json::{Map, json};

/// Fields are only ever added to this line.
pub fn json(report: &MatchReport) -> String {
    let names = &report.names;
    let score: Map<_, _> = Seat::BOTH
        .iter()
        .map(|&seat| (names[seat].to_string(), report.score[seat].into()))
        .collect();
    let players = Seat::BOTH.map(|seat| {
        let totals = report.totals[seat];
        json!({
            "name": names[seat],
            "pieces": totals.pieces,
            "lines": totals.lines,
            "sent": totals.sent,
            "received": totals.received,
        })
    });
    let line = json!({
        "event": "result",
        "winner": report.verdict.winner.map(|seat| &names[seat]),
        "reason": v1::Reason::from(report.verdict.reason),
        "score": score,
        "ticks": report.ticks,
        "checksum": format!("{:016x}", report.checksum),
        "desyncs": report.desyncs,
        "waited_ms": report.waited.as_millis() as u64,
        "players": players,
    });
    format!("{line}\n")
}

pub fn text(report: &MatchReport) -> String {
    format!("{}\n", wording::result(&report.names, report.verdict, report.score))
}
