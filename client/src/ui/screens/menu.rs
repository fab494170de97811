//! The first screen.

use minoduel_frontend::{
    bot_level,
    input::{Binding, Key, KeyEvent},
    practice::{LESSON_SUMMARY, LESSON_TITLE, PRACTICE_SUMMARY, Practice, Start},
    wording,
};
use minoduel_shared::{
    bot::Level,
    engine::Piece,
    protocol::{JoinRequest, Role},
};

use super::{
    help::Help, invitation::Invitation, online::OnlineScreen, practice::PracticeScreen,
    replays::ReplayList, servers::Servers, settings::Settings, solo_game::SoloOptions,
    solo_menu::SoloMenu,
};
use crate::{
    host::Host,
    ui::{
        canvas::Canvas,
        context::Context,
        screen::{Next, Screen},
        widgets::{
            letters,
            list::{Cursor, adjustable},
            page,
        },
    },
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Item {
    Bot,
    Battle,
    Host,
    Join,
    Watch,
    Solo,
    Practice,
    Lesson,
    Browser,
    Replays,
    Settings,
    Quit,
}

const ITEMS: [(Item, &str, &str); 12] = [
    (Item::Bot, "Play a bot", "A duel on this machine, right now."),
    (Item::Battle, "Battle against bots", "Eight seats, and the last one standing wins."),
    (Item::Host, "Host a game", "Start a server that your network can join."),
    (Item::Join, "Join a game", "Find a server, and take a seat or a place in the queue."),
    (Item::Watch, "Watch", "Follow whichever match is on."),
    (Item::Solo, "Solo", "Marathon, sprint, dig and more, with personal bests."),
    (Item::Practice, "Practice", PRACTICE_SUMMARY),
    (Item::Lesson, LESSON_TITLE, LESSON_SUMMARY),
    (
        Item::Browser,
        "Play in a browser",
        "Bots and solo on this machine, with sound and a gamepad.",
    ),
    (Item::Replays, "Replays", "Watch a game again, and review its mistakes."),
    (Item::Settings, "Settings", "Your name, keys, handling and theme."),
    (Item::Quit, "Quit", ""),
];

pub struct Menu {
    cursor: Cursor,
    level: Level,
    error: Option<String>,
}

impl Default for Menu {
    fn default() -> Self {
        Self { cursor: Cursor::default(), level: Level::EASY, error: None }
    }
}

impl Menu {
    fn open(&self, item: Item, cx: &mut Context) -> anyhow::Result<Next> {
        Ok(match item {
            Item::Bot | Item::Battle => {
                Next::push(OnlineScreen::against_bots(cx, self.level, item == Item::Battle)?)
            }
            Item::Host => Next::push(OnlineScreen::hosted(cx, JoinRequest::new(None, Role::Play))?),
            Item::Join => Next::push(Servers::new(cx, Role::Play)),
            Item::Watch => Next::push(Servers::new(cx, Role::Watch)),
            Item::Solo => Next::push(SoloMenu::new(cx, SoloOptions::default())),
            Item::Practice => {
                Next::push(PracticeScreen::new(Practice::new(cx.frontend(), Start::default()), cx))
            }
            Item::Lesson => Next::push(PracticeScreen::lesson(cx, OnlineScreen::first_duel)),
            Item::Browser => {
                let host = cx.web.take().map_or_else(|| Host::for_browser(None), Ok)?;
                Next::push(Invitation::for_this_machine(cx.web.insert(host).open_browser()))
            }
            Item::Replays => Next::push(ReplayList::new(cx)),
            Item::Settings => Next::push(Settings::new(cx)),
            Item::Quit => Next::Quit,
        })
    }
}

impl Screen for Menu {
    fn key(&mut self, event: KeyEvent, cx: &mut Context) -> Next {
        let KeyEvent::Press { key, repeat } = event else { return Next::Stay };
        let item = ITEMS[self.cursor.index(ITEMS.len())].0;
        self.error = None;
        match key {
            Key::Enter if !repeat => match self.open(item, cx) {
                Ok(next) => return next,
                Err(error) => self.error = Some(wording::capitalised(&format!("{error:#}"))),
            },
            Key::Left | Key::Right if matches!(item, Item::Bot | Item::Battle) => {
                self.level = self.level.step(key == Key::Right)
            }
            Key::Esc => self.cursor.select(ITEMS.len() - 1),
            _ if cx.config.keys.lookup(key) == Some(Binding::Help) => {
                return Next::push(Help::Game);
            }
            _ if key.us_char() == Some('q') => return Next::Quit,
            _ => drop(self.cursor.update(key, ITEMS.len())),
        }
        Next::Stay
    }

    fn draw(&self, canvas: &mut Canvas, cx: &Context) {
        const TITLE: &str = "MINODUEL";
        let (theme, count) = (&cx.theme, ITEMS.len() as i32);
        let large = canvas.width >= letters::width(TITLE) + 2 && canvas.height >= 24;
        let head = if large { letters::HEIGHT + 3 } else { 2 };
        let mut canvas = canvas.centre(76, head + count + 6);
        if large {
            letters::draw(&mut canvas, TITLE, |place| theme.piece(Piece::ALL[(place * 3 + 4) % 7]));
            canvas.centred(
                letters::HEIGHT + 1,
                "a falling-block duel that anyone can host",
                theme.dim,
            );
        } else {
            canvas.centred(0, "M I N O D U E L", theme.accent.bold());
        }
        let value = |item| match item {
            Item::Bot | Item::Battle => adjustable(&format!("level {}", self.level)),
            Item::Host if cx.host.is_some() => "running".to_owned(),
            Item::Browser if cx.web.is_some() => "running".to_owned(),
            Item::Lesson => "new here?".to_owned(),
            Item::Settings => cx.player_name().to_string(),
            _ => String::new(),
        };
        let rows = ITEMS.map(|(item, label, _)| (label.to_owned(), value(item)));
        // In a low terminal the list scrolls, and keeps clear of the words below it.
        let count = count.min(canvas.height - head - 4);
        self.cursor.draw(&mut canvas.part((canvas.width - 36) / 2, head, 36, count), &rows);
        let (item, _, help) = ITEMS[self.cursor.index(ITEMS.len())];
        let y = match &self.error {
            Some(error) => canvas.centred_paragraph(head + count + 1, error, theme.bad),
            None => canvas.centred_paragraph(head + count + 1, help, theme.dim),
        };
        if matches!(item, Item::Bot | Item::Battle) && self.error.is_none() {
            canvas.centred(y, &bot_level::describe(self.level), theme.text);
        }
        let help = cx.config.keys.label(Binding::Help);
        let hints = [("↑↓", "choose"), ("Enter", "go"), (&help, "keys"), ("Q", "quit")];
        page::hints(&mut canvas.part((canvas.width - 35) / 2, canvas.height - 1, 37, 1), &hints);
    }
}
