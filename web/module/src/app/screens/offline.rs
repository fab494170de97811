//! The screens that need no room: a solo game and a replay.

use minoduel_frontend::{
    input::{Binding, Key},
    online::ResultRow,
    replay::ReplayPlayer,
    view::{Text, Tone},
    wording,
};
use minoduel_shared::fields::Choice;

use super::Shown;
use crate::{
    app::{
        App,
        actions::{Action, Offers},
        solo::SoloRun,
    },
    view::{Button, Card, GameMode, GameScreen, Transport},
};

impl App {
    pub(super) fn solo_screen(&self, solo: &SoloRun, offers: &mut Offers) -> Shown {
        let view = solo.game.view(self.settings.context(self.now));
        let card = (!solo.game.is_running()).then(|| {
            let mut items: Vec<_> =
                view.menu.iter().map(|&(command, label)| (label, Action::Solo(command))).collect();
            if solo.game.is_over() && self.last_replay.is_some() {
                items.splice(
                    1..1,
                    [
                        ("Watch the replay", Action::WatchSolo),
                        ("See the charts", Action::ChartSolo),
                    ],
                );
            }
            let buttons = items.into_iter().enumerate().map(|(place, (label, action))| Button {
                is_primary: place == 0,
                ..offers.button("card", label, action)
            });
            let rows = view.stats.iter().map(|stat| ResultRow {
                label: Text::new(stat.label, Tone::Dim),
                values: vec![stat.value.clone()],
            });
            Card {
                rows: rows.collect(),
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
                .or(goal.map(|goal| Text::new(goal.text, Tone::Plain))),
            ..Shown::game(wording::label(solo.mode.name()), screen)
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

pub(super) fn replay(player: &ReplayPlayer, has_link: bool, offers: &mut Offers) -> Shown {
    let view = player.view();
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
    let seats = [("Next seat", 'w'), ("All seats", 'e')].into_iter().filter(|_| player.is_battle());
    buttons.extend(
        seats.map(|(label, key)| offers.button("replay", label, Action::ReplayKey(Key::Char(key)))),
    );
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
