//! What every screen of the page is made with, and what it gives.

use minoduel_frontend::{
    app::{App, Command, view::Button},
    input::{Binding, Keymap, Pointer, Source},
    online::Offers,
    view::{Hint, Text},
};
use minoduel_words::say;

use super::view::{GameScreen, Screen};

/// The moves that a newcomer needs come first among the bindings.
const MAIN_MOVES: usize = 8;

/// What differs from screen to screen.
pub struct Shown {
    pub place: String,
    pub header: Vec<Button>,
    pub screen: Screen,
    pub status: Vec<Text>,
}

impl Shown {
    pub fn new(place: impl Into<String>, screen: Screen) -> Self {
        Self { place: place.into(), header: Vec::new(), screen, status: Vec::new() }
    }

    pub fn game(place: impl Into<String>, screen: GameScreen) -> Self {
        Self::new(place, Screen::Game(Box::new(screen)))
    }

    pub fn with_header(self, header: impl IntoIterator<Item = Button>) -> Self {
        Self { header: header.into_iter().collect(), ..self }
    }
}

/// It leads to the keys, and to what the game's terms mean.
pub fn help_button() -> Button {
    Button::new("?", Command::ShowHelp).described(say!(help))
}

/// The main one first, and More last.
pub fn offered(Offers { main, others, more, .. }: Offers) -> Vec<Button> {
    let main = main.map(|it| Button { is_primary: true, ..it.into() });
    main.into_iter().chain(others.into_iter().chain(more).map(Button::from)).collect()
}

/// The touch buttons that would do something.
pub fn pads(app: &App) -> Vec<&'static str> {
    Binding::all().filter(|&it| app.works(it)).map(Binding::name).collect()
}

/// The main moves and the `others`, where they work, each with what it does.
pub fn working(app: &App, others: &[Binding]) -> Vec<(Binding, &'static str)> {
    let bindings = Binding::all().take(MAIN_MOVES).chain(others.iter().copied());
    bindings.filter(|&it| app.works(it)).map(|it| (it, it.description())).collect()
}

/// The keys for the board, and for whichever of the `others` work.
pub fn key_hints(app: &App, others: &[Binding]) -> Vec<Hint> {
    hints(app, working(app, others))
}

/// A touch screen has its gestures, or only its buttons.
pub fn hints(app: &App, bindings: impl IntoIterator<Item = (Binding, &'static str)>) -> Vec<Hint> {
    if app.context().input.pointer != Pointer::Touch {
        return keys_of(&app.settings().keys, bindings.into_iter().collect());
    }
    let gesture =
        |(binding, action)| Some(Hint::new(app.settings().touch.gesture(binding)?, action));
    bindings.into_iter().filter_map(gesture).collect()
}

pub fn keys_of(keymap: &Keymap, bindings: Vec<(Binding, &'static str)>) -> Vec<Hint> {
    let hint = |(binding, action)| match keymap.labels(Source::Keyboard, binding) {
        keys if keys.is_empty() => Hint::new(say!(no_key), action),
        keys => Hint::new(keys, action),
    };
    bindings.into_iter().map(hint).collect()
}
