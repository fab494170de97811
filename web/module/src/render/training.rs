//! Practice and a review: their boards have a coach's panel beside them.

use minoduel_frontend::{
    app::{App, Command, view::Button},
    input::Pointer,
    practice::PracticeView,
    replay::{self, ReviewView},
    view::{Offer, Text, Tone},
};

use super::{
    frame::{Shown, hints, key_hints, pads},
    ids::Ids,
    view::{Coach, GameMode, GameScreen, Pick},
};

/// Of a longer list, the part with the chosen mistake is shown.
const MAX_MISTAKES: usize = 30;

fn tools<C: Copy>(
    app: &App,
    ids: &mut Ids,
    offers: &[Offer<C>],
    command: fn(C) -> Command,
) -> Vec<Pick> {
    let has_keys = app.context().input.pointer != Pointer::Touch;
    let tool = |offer: &Offer<C>| {
        let aside = match offer.key {
            Some(key) if has_keys => key.label(),
            _ => String::new(),
        };
        Pick { id: ids.of(command(offer.command)), label: offer.label.clone(), aside }
    };
    offers.iter().map(tool).collect()
}

pub fn practice(app: &App, ids: &mut Ids, view: &PracticeView) -> Shown {
    let coach = Coach {
        lines: view.lines.clone(),
        keys: hints(app, view.controls.iter().copied()),
        tools: tools(app, ids, &view.offers, Command::Practice),
        pads: view.controls.iter().map(|(binding, _)| binding.name()).collect(),
        is_editing: view.is_editing,
        ..Coach::default()
    };
    let mut screen =
        GameScreen { mode: GameMode::Practice, coach: Some(coach), ..GameScreen::default() };
    if !view.is_editing {
        (screen.keys, screen.pads) = (key_hints(app, &[]), pads(app));
    }
    Shown::game(&view.title, screen).with_header([Button::new("Leave", Command::Back)])
}

pub fn review(app: &App, ids: &mut Ids, view: ReviewView) -> Shown {
    let mut pick = |text, highlighted, aside, command| Pick {
        id: ids.of(Command::Replay(command)),
        label: Text { text, tone: Tone::Plain, highlighted },
        aside,
    };
    let players = view
        .players
        .into_iter()
        .map(|it| pick(it.name, it.is_chosen, it.summary, replay::Command::SelectPlayer(it.number)))
        .collect();
    let shown = view
        .mistakes
        .into_iter()
        .enumerate()
        .skip(view.selected / MAX_MISTAKES * MAX_MISTAKES)
        .take(MAX_MISTAKES);
    let mistakes = shown
        .map(|(index, it)| {
            pick(it.label, index == view.selected, it.cost, replay::Command::SelectMistake(index))
        })
        .collect();
    let tools = tools(app, ids, &view.offers, Command::Replay);
    let coach = Some(Coach {
        players,
        mistakes,
        tools,
        lines: view.lines,
        progress: view.progress,
        chart: view.chart,
        ..Coach::default()
    });
    Shown::game("Review", GameScreen { mode: GameMode::Review, coach, ..GameScreen::default() })
        .with_header([Button::new("Close", Command::Back)])
}
