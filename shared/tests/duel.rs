//! Properties of whole duels between bots.

use minoduel_shared::{
    bot::BotInput,
    engine::{Handicap, Input, Preset},
    protocol::SeriesState,
    versus::{MatchSettings, Seat, Series},
};

fn series(preset: Preset) -> Series {
    Series::new(
        MatchSettings { rules: preset.into(), handicaps: [Handicap::default(); 2], first_to: 1 },
        9,
    )
}

/// A minute of two bots, or less if one loses.
fn script(preset: Preset) -> Vec<[Input; 2]> {
    let (mut series, mut ticks) = (series(preset), Vec::new());
    while series.verdict().is_none() && ticks.len() < 3600 {
        let inputs = Seat::BOTH.map(|seat| {
            let (well, mut input) = (series.duel().well(seat), Input::default());
            if ticks.len() % [13, 17][seat] == 0 {
                let actions = BotInput::new(well, 0).unwrap().search(300).actions(well).unwrap();
                input = actions.try_into().unwrap();
            }
            input
        });
        series.step(&inputs);
        ticks.push(inputs);
    }
    assert!(
        Seat::BOTH.iter().all(|&seat| series.totals(seat).received > 0),
        "{preset:?} relayed no garbage"
    );
    ticks
}

const PRESETS: [Preset; 4] = [Preset::Standard, Preset::League, Preset::League2, Preset::Classic];

#[test]
fn a_tick_allocates_nothing() {
    for preset in PRESETS {
        let (script, new) = (script(preset), series(preset));
        for mut series in [new.clone(), new] {
            let allocations = allocation_counter::measure(|| {
                script.iter().for_each(|inputs| _ = series.step(inputs))
            });
            assert_eq!(allocations.count_total, 0);
        }
    }
}

#[test]
fn a_duel_restored_from_a_snapshot_on_every_tick_plays_the_same() {
    for preset in PRESETS {
        let (mut straight, mut restored) = (series(preset), series(preset));
        for inputs in script(preset) {
            restored = Series::try_from(&SeriesState::from(&restored)).unwrap();
            assert_eq!(restored.step(&inputs), straight.step(&inputs));
            assert_eq!(restored.duel().checksum(), straight.duel().checksum());
        }
        assert_eq!(SeriesState::from(&restored), SeriesState::from(&straight));
    }
}
