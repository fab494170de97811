//! Practice and a review: their boards have a coach's panel beside them.

use minoduel_frontend::{
    app::{App, Command, view::Button},
    practice::{self, Edit, PracticeView},
    replay::{self, ReviewView},
    view::{Offer, Prominence, Text, Tone},
};
use minoduel_words::say;

use super::{
    frame::{Shown, help_button, hints, key_hints, pads},
    ids::Ids,
    view::{Coach, GameMode, GameScreen, Pick},
};

/// Those that have a button in view.
fn tools<'a, C: Copy + 'a>(
    offers: impl Iterator<Item = &'a Offer<C>>,
    command: fn(C) -> Command,
) -> Vec<Button> {
    let tool = |offer: &Offer<C>| Button {
        is_primary: offer.prominence == Prominence::Main,
        key: offer.key,
        ..Button::new(&offer.label.text, command(offer.command))
    };
    offers.filter(|it| it.prominence != Prominence::Folded).map(tool).collect()
}

pub fn practice(app: &App, ids: &mut Ids, view: &PracticeView) -> Shown {
    let (brushes, others): (Vec<_>, Vec<_>) = view
        .offers
        .iter()
        .partition(|it| matches!(it.command, practice::Command::Edit(Edit::Brush(_))));
    let brush = |offer: &Offer<_>| Pick {
        id: ids.of(Command::Practice(offer.command)),
        label: offer.label.clone(),
        aside: String::new(),
    };
    let brushes = brushes.into_iter().map(brush).collect();
    let mut tools = tools(others.into_iter(), Command::Practice);
    tools.push(Button::new(say!(more), Command::Practice(practice::Command::ShowMenu)));
    let coach = Coach {
        lines: view.lines.clone(),
        keys: hints(app, view.controls.iter().map(|&it| (it, it.description()))),
        tools: ids.buttons(tools),
        brushes,
        pads: view.controls.iter().map(|binding| binding.name()).collect(),
        is_editing: view.is_editing,
        ..Coach::default()
    };
    let mut screen =
        GameScreen { mode: GameMode::Practice, coach: Some(coach), ..GameScreen::default() };
    if !view.is_editing {
        (screen.keys, screen.pads) = (key_hints(app, &[]), pads(app));
    }
    Shown::game(&view.title, screen)
        .with_header([help_button(), Button::new(say!(leave), Command::Back)])
}

pub fn review(ids: &mut Ids, view: ReviewView) -> Shown {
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
    let mistakes = view
        .mistakes
        .into_iter()
        .enumerate()
        .map(|(index, it)| {
            pick(
                it.label,
                Some(index) == view.selected,
                it.cost,
                replay::Command::SelectMistake(index),
            )
        })
        .collect();
    let tools = ids.buttons(tools(view.offers.iter(), Command::Replay));
    let coach = Some(Coach {
        players,
        mistakes,
        tools,
        lines: view.lines,
        progress: view.progress,
        chart: view.chart,
        ..Coach::default()
    });
    Shown::game(say!(review), GameScreen { mode: GameMode::Review, coach, ..GameScreen::default() })
        .with_header([help_button(), Button::new(say!(close), Command::Back)])
}
