//! Every screen at 80×24 in every language.

use minoduel_frontend::{
    app::{Command, Event, view::ScreenView},
    online::{self, PageView, TournamentTab},
    practice::Topic,
    route::Route,
};
use minoduel_session::Login;
use minoduel_shared::{
    protocol::{HostAction, OrganiserAction, Request, TvChoice, Who},
    solo::Mode,
};
use minoduel_tests::sim::{Hall, cup};
use minoduel_words::{Language, say};
use strum::VariantArray;

use super::{TestApp, test_app::LANGUAGE, training::with_progress, viewing, written};
use crate::terminal::Input;

const FORMATS: [&str; 4] = ["single", "double", "round-robin", "swiss"];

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
            self.look_down("menu", &mut app, 6);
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

    fn local_duels(&mut self) {
        let mut app = TestApp::with(Event::Command(Command::Open(Route::Bot)));
        self.look("bot", &mut app).press("o").choose(say!(handicaps));
        self.look_down("bot options", &mut app, 9);

        let mut app = TestApp::with(Event::Command(Command::Open(Route::Versus)));
        self.look("versus warning", &mut app).press("\n");
        self.look("versus", &mut app).press("\n").wait(3.1).press("w^");
        self.look("versus round", &mut app).press("p");
        self.look("versus pause", &mut app).press("?");
        self.look("versus help", &mut app).press("~~");
        self.look("versus menu", &mut app).choose(&say!(controls_of, number = 2));
        self.look_down("versus keys", &mut app, 17);
        self.look("versus question", app.press("~~").choose(say!(end_match)));
        self.look("versus result", app.press("v\n").wait(1.1));
    }

    fn coaching(&mut self) {
        let mut app = TestApp::new();
        self.look_down("drills", app.press("\t").choose(say!(course)), 17);
        for &topic in Topic::VARIANTS {
            let mut app = TestApp::with(Event::Command(Command::Open(Route::Drill(topic))));
            self.look("drill", &mut app).press("]]]");
            self.look("drill, later", &mut app).press("fxxx ");
            self.look("drill, missed", &mut app);
        }
        let mut app = with_progress();
        self.look_down("progress", &mut app, 5);
        self.look("graphs", app.press("\n")).press("\t");
        self.look_down("runs", &mut app, 3);
        self.look_down("mistakes", app.press("~\t"), 4);
        self.look("puzzles", app.press("~\t").choose(say!(puzzles))).press("\n");
        self.look("puzzle", &mut app).press("h");
        self.look("puzzle, shown", &mut app);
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

    /// Every tab, with the menu that Enter opens there.
    fn tournament_tabs(&mut self, screen: &str, app: &mut TestApp) {
        while let Some(PageView::Tournament(view)) = page(app) {
            self.look(screen, app);
            if view.tab != TournamentTab::Now {
                self.look(screen, app.press("\n"));
                app.shell.handle(Event::Command(Command::CloseDialog));
            }
            app.press("\t");
            if view.tab == TournamentTab::Standings {
                return;
            }
        }
    }

    /// As an organiser who plays, from the form to the champion.
    fn tournament(&mut self, format: &str) {
        let mut app =
            TestApp::in_hall(cup::signed_up(4, &[("format", format), ("no_show", "600")]));
        app.press("\t\t").choose(say!(new_tournament));
        self.look_down("new tournament", &mut app, 12);
        self.look("lobby with a tournament", app.press("~"));
        app.choose(&say!(tournament_named, name = "cup", is_in = false)).wait(1.0);
        self.tournament_tabs("sign-up", &mut app);
        cup::organise(app.hall(), OrganiserAction::HandOver(cup::name("ann")));
        self.look("invitation to a tournament", app.wait(1.0).press("i")).press("~~");
        self.look("organiser's menu", &mut app).choose(say!(add_player));
        self.look("adding a player", &mut app).press("~").wait(1.0).press("\n");
        // Otherwise one match might follow another, with no wait on the tournament's page.
        organise(&mut app, OrganiserAction::Pause);
        let mut seen = [false; 3];
        while cup::info(app.hall()).state.summary.champion.is_none() {
            self.look("tournament", app.wait(0.7));
            match page(&app) {
                Some(PageView::Tournament(_)) => {
                    self.tournament_tabs("tournament", &mut app);
                    organise(&mut app, OrganiserAction::Resume);
                    seen[0] = true;
                }
                Some(PageView::Room(_)) => {
                    app.press("\n").wait(1.0);
                    seen[1] = true;
                }
                _ => {
                    app.press("    ");
                    seen[2] = true;
                }
            }
        }
        assert_eq!(seen, [true; 3], "the tournament's page, the call and the match");
        let text = app.wait(10.0).text(80, 24);
        assert!(text.contains(&say!(champion).to_uppercase()), "{text}");
        self.tournament_tabs("champion", &mut app);
    }

    /// Through an evening, and then with each choice of the host's.
    fn tv(&mut self, format: &str) {
        let mut hall = cup::signed_up(5, &[("format", format), ("no_show", "600")]);
        hall.visitors[1].shows_up = false;
        let mut app = TestApp::in_hall(hall);
        let mut seen = String::new();
        let mut watch = |app: &mut TestApp, seconds| {
            (0..seconds).for_each(|_| seen += &self.look("TV", app.wait(1.0)).text(80, 24));
        };
        watch(app.press("\t\t\t").choose(say!(tv_mode)), 2);
        cup::organise(app.hall(), OrganiserAction::Start);
        watch(&mut app, 40);
        app.hall().visitors[1].shows_up = true;
        while cup::info(app.hall()).state.summary.champion.is_none() {
            watch(&mut app, 1);
        }
        watch(&mut app, 60);
        let host =
            app.hall().arrive_with(Login { host_key: Some(Hall::HOST_KEY), ..Login::new(Who::Tv) });
        for &choice in TvChoice::VARIANTS {
            app.hall().ask(host, Request::Host(HostAction::SetTv(choice))).unwrap();
            watch(&mut app, 2);
        }
        for sign in [say!(called), &say!(champion).to_uppercase(), say!(come_and_play), "▀"] {
            assert!(seen.contains(sign), "the TV never showed {sign}");
        }
    }
}

fn organise(app: &mut TestApp, action: OrganiserAction) {
    app.shell.handle(Event::Command(Command::Online(online::Command::Organise(action, None))));
}

fn page(app: &TestApp) -> Option<PageView> {
    let ScreenView::Server(online) = app.shell.app.view().screen else { return None };
    Some(online.page)
}

fn check_in_every_language(look: impl Fn(&mut Faults)) {
    let mut faults = Faults::default();
    for language in Language::all() {
        LANGUAGE.set(language);
        language.catalog().install();
        look(&mut faults);
    }
    assert!(faults.0.is_empty(), "{}", faults.0.join("\n"));
}

#[test]
fn no_text_is_cut_off_or_drawn_over_in_any_language() {
    check_in_every_language(|faults| {
        faults.menus();
        faults.training();
        faults.local_duels();
        faults.coaching();
        faults.rooms();
    });
}

#[test]
fn nor_is_any_in_a_tournament_of_any_format() {
    check_in_every_language(|faults| FORMATS.iter().for_each(|format| faults.tournament(format)));
}

#[test]
fn nor_is_any_on_the_tv() {
    check_in_every_language(|faults| FORMATS.iter().for_each(|format| faults.tv(format)));
}
