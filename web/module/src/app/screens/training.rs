//! Practice and a review: their boards have a coach's panel beside them.

use minoduel_frontend::{
    input::{Key, Pointer, codes},
    practice::{Command, Practice},
    replay::ReviewView,
    view::{Offer, Text, Tone},
};

use super::Shown;
use crate::{
    app::{
        App,
        offers::{Action, Offers},
    },
    keys::stored_name,
    view::{Coach, GameMode, GameScreen, Pick},
};

/// Of a longer list, the part with the chosen mistake is shown.
const MAX_MISTAKES: usize = 30;

fn pick(offers: &mut Offers, place: &str, label: Text, aside: String, action: Action) -> Pick {
    Pick { id: offers.button(place, &label.text, action).id, label, aside }
}

fn chosen(text: String, is_chosen: bool) -> Text {
    Text { text, tone: Tone::Plain, highlighted: is_chosen }
}

impl App {
    fn tool<C>(
        &self,
        offers: &mut Offers,
        offer: Offer<C>,
        action: fn(C) -> Action,
        is_typed: bool,
    ) -> Pick {
        let keys = &self.settings.keys;
        let plays = |&key: &Key| {
            codes::code_of(key)
                .and_then(|code| keys.key(&code))
                .is_some_and(|it| keys.keymap.plays(it))
        };
        let key = offer
            .key
            .filter(|key| self.settings.pointer != Pointer::Touch && (is_typed || !plays(key)));
        pick(
            offers,
            "tool",
            offer.label,
            key.map(Key::label).unwrap_or_default(),
            action(offer.command),
        )
    }

    pub(super) fn practice_screen(&self, practice: &Practice, offers: &mut Offers) -> Shown {
        let (view, is_editing) =
            (practice.view(self.settings.context(self.now)), practice.is_editing());
        let coach = Coach {
            lines: view.lines,
            keys: self.hints(view.controls.iter().copied()),
            tools: view
                .offers
                .into_iter()
                .map(|it| self.tool(offers, it, Action::Practice, is_editing))
                .collect(),
            pads: view.controls.iter().map(|&(binding, _)| stored_name(binding)).collect(),
            is_editing,
            ..Coach::default()
        };
        let screen = GameScreen {
            mode: GameMode::Practice,
            coach: Some(coach),
            keys: if is_editing { Vec::new() } else { self.key_hints(&[]) },
            has_pads: !is_editing,
            ..GameScreen::default()
        };
        let header = vec![offers.button("header", "Leave", Action::Practice(Command::Leave))];
        Shown { header, ..Shown::game(view.title, screen) }
    }

    pub(super) fn review_screen(&self, view: ReviewView, offers: &mut Offers) -> Shown {
        let players = view.players.into_iter().map(|it| {
            pick(
                offers,
                "player",
                chosen(it.name, it.is_chosen),
                it.summary,
                Action::ReviewPlayer(it.number),
            )
        });
        let players = players.collect();
        let first = view.selected / MAX_MISTAKES * MAX_MISTAKES;
        let mistakes = view.mistakes.into_iter().enumerate().skip(first).take(MAX_MISTAKES).map(
            |(index, it)| {
                let label = chosen(it.label, index == view.selected);
                pick(offers, &index.to_string(), label, it.cost, Action::ReviewMistake(index))
            },
        );
        let coach = Coach {
            mistakes: mistakes.collect(),
            players,
            lines: view.lines,
            progress: view.progress,
            chart: view.chart,
            tools: view
                .offers
                .into_iter()
                .map(|it| self.tool(offers, it, Action::ReplayKey, true))
                .collect(),
            ..Coach::default()
        };
        let screen =
            GameScreen { mode: GameMode::Review, coach: Some(coach), ..GameScreen::default() };
        let header = vec![offers.button("header", "Close", Action::CloseReplay)];
        Shown { header, ..Shown::game("Review".to_owned(), screen) }
    }
}
