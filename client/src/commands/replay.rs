//! `minoduel replay --verify`.

use std::time::Instant;

use anyhow::Context;
use minoduel_frontend::wording;
use minoduel_shared::{
    engine::{Controls, TICK},
    fields::Choice,
    lockstep::Report,
    protocol::Name,
    replay::{Replay, State},
};
use minoduel_words::say;
use serde_json::json;

use super::{print, result_line};

pub fn verify(replay: &Replay, json: bool) -> anyhow::Result<()> {
    let began = Instant::now();
    let state = replay.final_state()?;
    let speed = (TICK * replay.ticks()).div_duration_f64(began.elapsed());

    let names = replay.players();
    let no_verdict = || say!(replay_no_result);
    let of_match = |report: Report| (result_line::json(&report), wording::result(&report.result));
    let (line, words) = match state {
        State::Duel(series) => {
            let names = [0, 1].map(|seat| Name::lossy(names[seat]));
            of_match(Report::of_duel(&names, &series, replay.verdict().with_context(no_verdict)?))
        }
        State::Battle(series) => {
            let verdict = replay.battle_verdict(&series).with_context(no_verdict)?;
            of_match(Report::of_battle(&series, verdict))
        }
        State::Solo(solo) => {
            let (mode, well) = (solo.mode().name(), solo.well());
            let line = json!({
                "event": "solo_result",
                "name": names[0],
                "mode": mode,
                "finished": solo.ending() == Some(minoduel_shared::solo::Ending::Finished),
                "score": solo.score(),
                "ticks": well.tick(),
                "checksum": format!("{:016x}", well.checksum()),
                "pieces": well.totals().pieces,
                "lines": well.totals().lines,
            });
            (format!("{line}\n"), say!(solo_scored, name = names[0], score = solo.score(), mode))
        }
    };
    let length = wording::stopwatch(replay.ticks());
    print(&if json {
        line
    } else {
        say!(replay_verified, result = words, length, speed = speed.round()) + "\n"
    })
}
