//! The screens that need no room: a solo game and a replay.

use minoduel_frontend::{
    input::{Binding, Key},
    replay::{ReplayPlayer, ReplayView},
    view::{ResultRow, Text, Tone},
    wording,
};

use super::Shown;
use crate::{
    app::{
        App,
        offers::{Action, Offers},
        solo::SoloRun,
    },
    view::{Button, Card, GameMode, GameScreen, Transport},
};

impl App {
    pub(super) fn solo_screen(&self, solo: &SoloRun, offers: &mut Offers) -> Shown {
        let view = solo.game.view(self.settings.context(self.now));
        let card = (!solo.game.is_running()).then(|| {
            let buttons = view.menu.iter().enumerate().map(|(place, &(command, label))| Button {
                is_primary: place == 0,
                ..offers.button("card", label, Action::Solo(command))
            });
            let stats = view.result.as_ref().map_or(&view.stats, |result| &result.stats);
            let stats = stats.iter().map(|stat| (stat.label.to_owned(), &stat.value));
            let splits = view.result.iter().flat_map(|result| &result.splits);
            let rows = stats.chain(splits.map(|(lines, time)| (format!("At {lines} lines"), time)));
            let row = |(label, value): (_, &String)| ResultRow {
                label: Text::new(label, Tone::Dim),
                values: vec![value.clone()],
            };
            Card {
                rows: rows.map(row).collect(),
                chart: view.result.as_ref().map(|result| result.chart.clone()),
                buttons: buttons.collect(),
                ..Card::new(view.headline.clone())
            }
        });
        let keys = self.key_hints(&[Binding::Pause, Binding::Retry]);
        let screen = GameScreen {
            mode: GameMode::Solo,
            card,
            keys,
            has_pads: true,
            ..GameScreen::default()
        };
        let goal = view.board.countdown.map(|_| view.headline);
        Shown {
            header: solo
                .game
                .is_running()
                .then(|| offers.button("header", "Pause", Action::PauseSolo))
                .into_iter()
                .collect(),
            warning: view
                .warning
                .map(|text| Text::new(text, Tone::Warning))
                .or(view.finesse)
                .or(goal.map(|goal| Text::new(goal.text, Tone::Plain))),
            ..Shown::game(wording::mode(solo.mode), screen)
        }
    }
}

pub(super) fn loading(offers: &mut Offers) -> Shown {
    let card = Card {
        buttons: vec![offers.button("card", "Cancel", Action::CloseReplay)],
        ..Card::new(Text::new("Loading the replay…", Tone::Plain))
    };
    Shown::game("Replay".to_owned(), GameScreen { card: Some(card), ..GameScreen::default() })
}

pub(super) fn replay(
    player: &ReplayPlayer,
    view: ReplayView,
    has_link: bool,
    offers: &mut Offers,
) -> Shown {
    let mut buttons = vec![offers.primary(
        "replay",
        if player.is_playing() { "Pause" } else { "Play" },
        Action::ReplayKey(Key::Char(' ')),
    )];
    let keys = [
        ("−5 s", "−5 s: back", Key::Left),
        ("+5 s", "+5 s: forward", Key::Right),
        ("‹", "Previous piece", Key::Char('[')),
        ("›", "Next piece", Key::Char(']')),
        ("Slower", "Slower", Key::Down),
        ("Faster", "Faster", Key::Up),
    ];
    buttons.extend(keys.map(|(label, description, key)| {
        offers.described(label, description.to_owned(), Action::ReplayKey(key))
    }));
    let seats: &[_] = match player.replay().players().len() {
        _ if player.is_battle() => &[("Next seat", 'w'), ("All seats", 'e')],
        1 => &[],
        _ => &[("Swap sides", 'w')],
    };
    let seats = [("Review", 'm'), ("Play from here", 'p')].iter().chain(seats);
    buttons
        .extend(seats.map(|&(label, key)| {
            offers.button("replay", label, Action::ReplayKey(Key::Char(key)))
        }));
    buttons.push(offers.button("replay", "Charts", Action::ChartReplay));
    buttons.extend(
        has_link.then(|| offers.button("replay", "Share this moment", Action::ShareReplay)),
    );
    buttons.push(offers.button("replay", "Save the file", Action::SaveReplay));

    let transport = Transport {
        position: view.position,
        ticks: view.ticks,
        clock: view.clock,
        speed: view.speed,
        buttons,
    };
    let screen =
        GameScreen { mode: GameMode::Replay, transport: Some(transport), ..GameScreen::default() };
    Shown {
        header: vec![offers.button("header", "Close", Action::CloseReplay)],
        ..Shown::game("Replay".to_owned(), screen)
    }
}
