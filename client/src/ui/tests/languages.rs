//! Every screen at 80×24 in every language. Tournaments need a whole server, and so are in the real tests.

use minoduel_frontend::{
    app::{Command, Event},
    route::Route,
};
use minoduel_shared::solo::Mode;
use minoduel_words::{Language, say};

use super::{TestApp, test_app::LANGUAGE, viewing, written};
use crate::terminal::Input;

#[derive(Default)]
struct Faults(Vec<String>);

impl Faults {
    /// Every name here is short, so nothing may be cut off, drawn over or shortened.
    fn look<'a>(&mut self, screen: &str, app: &'a mut TestApp) -> &'a mut TestApp {
        let mut found = written::damaged(|| app.grid(80, 24));
        let text = app.text(80, 24);
        let waits =
            [say!(ready_needs_opponent), say!(waiting_for_match), say!(looking_for_servers)];
        let rest = waits.iter().fold(text.clone(), |text, wait| text.replace(wait, ""));
        found.extend(rest.split_whitespace().filter(|it| it.contains('…')).map(str::to_owned));
        if !found.is_empty() {
            self.0.push(format!("{screen} in {}: {found:?}\n{text}", LANGUAGE.get().code()));
        }
        app
    }

    /// Looks at each row's help too.
    fn look_down(&mut self, screen: &str, app: &mut TestApp, rows: usize) {
        let before = self.0.len();
        for _ in 0..rows {
            self.look(screen, app).press("v");
        }
        self.0.truncate(before + 2);
    }

    fn menus(&mut self) {
        let mut app = TestApp::new();
        for _ in 0..4 {
            self.look_down("menu", &mut app, 5);
            app.press("\t");
        }
        self.look("keys", app.press("?")).press("\t");
        self.look_down("terms", &mut app, 24);
        let mut app = TestApp::new();
        self.look_down("solo games", app.press("\t").choose(say!(solo)), 10);
        app.press("~s").choose(say!(more_handling));
        self.look_down("settings", app.choose(say!(keys)), 60);
    }

    fn training(&mut self) {
        let mut app = TestApp::with(Event::Command(Command::Open(Route::Lesson(0))));
        for _ in 0..8 {
            self.look("lesson", &mut app).press("]");
        }
        let mut app = TestApp::new();
        self.look("practice", app.press("\t").choose(say!(practice))).press("b");
        self.look("editor", &mut app).press("\n~");
        self.look("practice menu", &mut app);

        let mut app = TestApp::solo(Mode::Marathon);
        self.look("solo", app.wait(1.3).press("d f c")).press("p");
        self.look("pause", &mut app).press("p").wait(1.3).press(&" ".repeat(14)).wait(1.0);
        self.look("solo result", &mut app);

        let mut app = viewing(include_bytes!("../../../../shared/src/replay/fixtures/classic.mdr"));
        self.look("replay", app.press(" 5")).press("?");
        self.look("replay keys", &mut app).press("~\t");
        self.look("charts", &mut app).press("~m").wait_for(say!(move_better));
        self.look_down("review", &mut app, 12);
    }

    fn rooms(&mut self) {
        let mut app = TestApp::online();
        for _ in 0..4 {
            self.look_down("lobby", &mut app, 6);
            app.press("\t");
        }
        app.choose(say!(play_friend)).choose(say!(all_rules));
        self.look_down("new room", &mut app, 60);
        self.look("room", app.press("~").choose(say!(play_now)));
        self.look("invitation", app.input(Input::ReportsReleases(true)).press("i")).press("~~");
        self.look("room menu", &mut app).press("~\n").wait(3.0).press("d f cx< z>> ").wait(2.0);
        self.look("duel", &mut app).freeze_bot(true).wait(4.0);
        self.look("paused duel", &mut app).freeze_bot(false).press("~").choose(say!(resign));
        self.look("question", &mut app).choose(say!(resign_yes)).wait(1.5);
        self.look("result", &mut app);

        let mut app = TestApp::before_battle(4, "2");
        self.look("battle room", app.choose(say!(play_now)).wait(0.5)).press("\n").wait(5.0);
        self.look("battle", &mut app);
        let mut app = TestApp::before_battle(3, "none");
        app.choose(say!(play_now)).wait(0.5).press("\n").wait(4.0);
        self.look("battle result", app.resign_bot(1).resign_bot(2).wait(2.0));
    }
}

#[test]
fn no_text_is_cut_off_or_drawn_over_in_any_language() {
    let mut faults = Faults::default();
    for language in Language::all() {
        LANGUAGE.set(language);
        language.catalog().install();
        faults.menus();
        faults.training();
        faults.rooms();
    }
    assert!(faults.0.is_empty(), "{}", faults.0.join("\n"));
}
