//! Every screen, at every size and in every language. `audit.js` has what each is held to.
//! With `MINODUEL_PICTURES=FOLDER` a picture of each is saved there.

use std::{cell::RefCell, collections::BTreeMap, path::Path};

use minoduel_tests::{
    games::{TETRIO_MATCH, progress_of},
    real::{Browser, Machine, Process, WebPage, eventually, skip},
};
use minoduel_words::{Language, say};
use serde_json::json;

use super::{has_begun, lose};
use crate::{
    look, machine_with_rules, printed,
    tournaments::{has_entrants, organise},
    training::DUEL,
};

/// Those under 900 wide are touch screens.
const SIZES: [(u32, u32); 6] =
    [(320, 568), (568, 320), (390, 720), (844, 340), (1920, 1080), (1280, 800)];
const ME: &str = "가나다라마바사아자차카타파하가나";
const RIVAL: &str = "Wolfgang_Amadeus";
/// All that people have typed, or that is the same in every language.
const NAMES: [&str; 17] = [
    ME, RIVAL, "Attic", "cup", "ghost", "hal", "kitt", "room", "minoduel", "English", "Space",
    "Shift", "Enter", "Select", "bot", "Lv3", "guest",
];

struct Tour<'a> {
    browser: &'a Browser,
    language: Language,
    machine: Machine,
    address: String,
    /// With the sizes at which each shows.
    faults: &'a RefCell<BTreeMap<String, Vec<String>>>,
}

impl Tour<'_> {
    fn look(&self, screen: &str) -> &Browser {
        let (browser, code) = (self.browser, self.language.code());
        for (width, height) in SIZES {
            browser.resize(width, height, width < 900);
            let found = browser.evaluate(&format!("audit({})", json!(NAMES)));
            for fault in serde_json::from_value::<Vec<String>>(found).unwrap() {
                let mut faults = self.faults.borrow_mut();
                let sizes = faults.entry(format!("{screen}: {fault}")).or_default();
                sizes.push(format!("{code} {width}×{height}"));
            }
            if let Some(folder) = std::env::var_os("MINODUEL_PICTURES") {
                let file = Path::new(&folder).join(format!("{screen}.{code}.{width}.png"));
                std::fs::write(file, browser.picture()).unwrap();
            }
        }
        browser
    }

    fn go(&self, hash: &str) -> &Browser {
        self.browser.visit(&self.address, hash)
    }

    fn bot(&self, flags: &str) -> Process {
        self.machine.run(&format!("minoduel bot {} --level 1 --pps 0.1 {flags}", self.address))
    }

    fn organise(&self, line: &str) {
        organise(&self.machine, &self.address, line);
    }

    fn first_visit(&self) {
        let browser = self.go("").sees(say!(play_now));
        assert_eq!(browser.evaluate("document.documentElement.lang"), self.language.code());
        self.look("lobby").press(say!(more));
        self.look("more-ways").press(say!(back)).press(say!(play_friend));
        self.look("name").fill(say!(name), ME).press(say!(continue_on)).sees(say!(create_room));
        self.look("new-room").press(say!(cancel)).press(say!(settings));
        browser.evaluate("document.querySelectorAll('details').forEach((it) => it.open = true)");
        self.look("settings").press(say!(done)).press(say!(place_train));
        self.look("train").press(say!(solo));
        self.look("solo-games").press(say!(back));
    }

    fn training(&self) {
        self.browser.press(say!(course));
        let browser = self.look("drills").press(say!(learn_to_play));
        for _ in 0..6 {
            browser.press(say!(next_step));
        }
        browser.sees(say!(lesson_t_spin)).tap(" ").sees(say!(step_missed));
        self.look("lesson").press(say!(help));
        self.look("help").press(say!(close)).press(say!(leave)).press(say!(course_dt));
        self.look("drill").press(say!(leave)).press(say!(back)).press(say!(practice));
        self.look("practice").press(say!(more));
        self.look("practice-menu").press(say!(edit_board));
        self.look("editor").press(say!(done)).press(say!(leave));

        has_begun(self.go("#solo=marathon"));
        self.look("solo").tap("p").sees(say!(paused));
        has_begun(self.look("pause").press(say!(resume)));
        eventually(|| {
            let text = browser.tap("     ").text();
            text.contains(say!(new_best)).then_some(()).ok_or(text)
        });
        self.look("solo-result").more(say!(charts));
        self.look("charts").press(say!(close)).press(say!(leave)).press(say!(replays));
        self.look("replays").drop_file("duel.mdr", DUEL).press(say!(pause));
        self.look("replay").press(say!(review)).sees(say!(move_better));
        self.look("review").press(say!(close)).press(say!(close));

        browser.drop_file("match.ttrm", TETRIO_MATCH).press(say!(review)).press(say!(this_is_me));
        browser.sees(say!(this_is_not_me));
        self.go("#puzzles").sees(say!(start_puzzles));
        self.look("puzzles").press(say!(start_puzzles)).press(say!(give_up_puzzle));
        self.look("puzzle").press(say!(leave));
        browser.drop_file("runs.jsonl", progress_of(300).as_bytes()).sees("300");
        self.go("#progress").sees(say!(activity_battles));
        self.look("progress").press(say!(progress_mistakes));
        self.look("progress-mistakes").press(say!(progress_results)).press(say!(activity_battles));
        self.look("progress-graphs").press(say!(latest_runs));
        self.look("progress-runs").press(say!(back)).press(say!(back));
    }

    fn local_duels(&self) {
        let browser = self.go("#versus").sees(&say!(controls_of, number = 2));
        self.look("versus").press(say!(rules_and_options));
        self.look("versus-options").press(say!(cancel)).press(&say!(controls_of, number = 1));
        has_begun(self.look("versus-keys").press(say!(done)).press(say!(start_match)));
        self.look("versus-round").press(say!(pause));
        self.look("versus-pause").press(say!(end_match));
        browser.sees(say!(end_match_question)).press(say!(end_match)).sees(say!(rematch));
        self.look("versus-result").press(say!(leave));
        browser.resize(390, 720, true).press(say!(settings));
        browser.choose(&say!(field_label, name = "touch_controls"), "swipes").press(say!(done));
        self.go("#lesson=7").sees(say!(lesson_t_spin));
        self.look("lesson-swipes").press(say!(leave));
        browser.resize(390, 720, true).press(say!(settings));
        browser.choose(&say!(field_label, name = "touch_controls"), "buttons").press(say!(done));
    }

    /// Its result has the most figures.
    fn rated_match(&self) {
        let browser = self.go("#room=pit&play").sees(say!(free_seat));
        let line = format!("minoduel join {} --name kitt --room pit", self.address);
        let rival = self.machine.terminal(&line);
        rival.sees("Press Enter").send("\r");
        browser.sees(say!(seat_ready)).press(say!(ready));
        look::round_has_begun(&rival);
        lose(&rival);
        browser.sees(say!(stat_rating_change));
        self.look("rated-result").press(say!(leave));
    }

    fn rooms(&self) {
        let browser = self.go("#room=room&play").sees(say!(free_seat));
        self.look("room").press(say!(invite));
        self.look("invitation").press(say!(close)).press(say!(more));
        self.look("room-menu").press(say!(resume));
        let _rival = self.bot(&format!("--name {RIVAL} --room room"));
        browser.sees(say!(seat_ready)).evaluate("document.body.classList.remove('panel-open')");
        has_begun(self.look("warm-up").press(say!(ready))).tap(" ");
        self.look("duel").press(say!(resign));
        self.look("question").press(say!(resign_yes)).sees(say!(rematch));
        self.look("result").press(say!(leave)).press(say!(place_club));
        self.look("club").press(say!(match_history)).sees(RIVAL);
        self.look("history").press(say!(search));
        self.look("search")
            .press(say!(cancel))
            .press(say!(back))
            .press(say!(leaderboard))
            .sees("kitt");
        self.look("leaderboard").press(say!(my_profile)).sees(say!(stat_titles));
        self.look("profile").press(say!(opponents)).sees(RIVAL);
        self.look("opponents").press(say!(back)).press(say!(back)).press(say!(place_play));

        has_begun(browser.more(say!(battle_bots)));
        self.look("battle").press(say!(resign)).press(say!(resign_yes)).press(say!(end_round));
        browser.sees(say!(play_again));
        self.look("battle-result").press(say!(leave));

        let _other = self.bot("--name hal --room room");
        browser.press(say!(place_watch)).sees("hal");
        self.look("watch").press(say!(watch_match)).sees("hal");
        self.look("watching").press(say!(leave));
        self.go("#tv").sees("hal");
        self.look("tv-match");
    }

    fn tournament(&self) {
        let tv = |choice| {
            printed(&self.machine, &format!("minoduel admin tv {choice} --server {}", self.address))
        };
        tv("way-in");
        self.browser.sees(say!(come_and_play));
        self.look("tv-way-in");
        self.go("#").press(say!(place_club)).press(say!(new_tournament));
        self.look("new-tournament").press(say!(cancel));

        self.organise("create cup --rules still.toml --seeding hand --no-show 600");
        let browser = self.go("#tournament=cup&join").sees(&say!(signed_up, name = ME));
        let names = (1..=3).map(|it| format!("hal{it}")).chain([RIVAL.to_owned()]);
        let _bots: Vec<_> =
            names.map(|it| self.bot(&format!("--name {it} --tournament cup"))).collect();
        has_entrants(&self.address, 5);
        (1..=3).for_each(|number| self.organise(&format!("add cup ghost{number}")));
        self.look("sign-up");
        self.organise(&format!("seed cup {ME} hal1 hal2 ghost1 ghost2 hal3 {RIVAL} ghost3"));
        self.organise("start cup");
        browser.sees(say!(ready));
        self.look("call").press(say!(tournament)).sees(say!(called));
        self.look("tournament").press(say!(tab_bracket));
        self.look("bracket").press(say!(standings));
        self.look("standings");

        self.go("#tv");
        for (choice, part) in [
            ("matches", "duels"),
            ("bracket", "bracket"),
            ("standings", "standings"),
            ("auto", "calls"),
        ] {
            tv(choice);
            browser.until(&format!("document.querySelector('.slide .{part}')"));
            self.look(&format!("tv-{part}")).resize(1920, 1080, false);
            // With so few players there is room for far more than the least size.
            let size = "getComputedStyle(document.querySelector('.slide :is(.calls, .match, .duels span, table)')).fontSize";
            browser
                .until(&format!("parseFloat({size}) >= {}", if part == "calls" { 80 } else { 36 }));
        }
        let winners = [ME, "ghost1", "hal1", "hal2", ME, "hal1", ME];
        for (number, winner) in (1..).zip(winners) {
            self.organise(&format!("award cup {number} {winner} --yes"));
        }
        browser.sees(say!(champion));
        self.look("tv-champion");
    }

    fn season(&self) {
        let run = |line: &str| {
            printed(&self.machine, &format!("minoduel {line} --server {}", self.address))
        };
        run("season create Attic");
        run("season add Attic cup");
        run("admin tv standings");
        let browser = self.browser.sees(say!(column_points));
        self.look("tv-season");
        self.go("#season=Attic").sees(RIVAL);
        self.look("season").more(say!(export)).press(say!(export_text)).sees(say!(copy));
        self.look("chat-lines").press(say!(close));
        self.go("#").press(say!(place_club)).press(say!(past_tournaments)).press(say!(new_season));
        self.look("new-season").press(say!(cancel));

        let ghosts: String = (1..=14).map(|number| format!("ghost{number} ")).collect();
        for line in [
            "create cup --like cup --pools 4",
            &format!("add cup {ghosts} {RIVAL} {ME}"),
            "start",
            "pause",
        ] {
            self.organise(line);
        }
        self.go("#tournament=cup").press(say!(tab_pools)).sees("ghost14");
        self.look("pools");
        self.go("#tv");
        browser.until("document.querySelector('.slide .tables')");
        self.look("tv-pools");
    }
}

page_test!(every_screen_can_be_read_and_used_at_every_size_in_every_language: shell);
fn every_screen_can_be_read_and_used_at_every_size_in_every_language(browser: &Browser) {
    let axe = Path::new(env!("CARGO_MANIFEST_DIR")).join("../node_modules/axe-core/axe.min.js");
    let read = std::fs::read_to_string(axe).ok();
    let Some(axe) = read.or_else(|| skip("it needs axe-core, which `npm ci` installs")) else {
        return;
    };
    browser.prepare(&axe).prepare(include_str!("audit.js"));
    let faults = RefCell::default();
    // Each takes over a minute, so outside CI one has to do, unless MINODUEL_LANGUAGES names others.
    let all = Language::all().map(Language::code).collect::<Vec<_>>().join(",");
    let usual = if minoduel_tests::is_ci() { all } else { "ja".to_owned() };
    for code in std::env::var("MINODUEL_LANGUAGES").unwrap_or(usual).split(',') {
        let (language, machine): (Language, _) = (code.parse().unwrap(), machine_with_rules());
        language.catalog().install();
        let (_server, address) = machine.server("--name Attic");
        let agent = json!({"userAgent": "", "acceptLanguage": format!("{code}-XX,fr")});
        browser.devtools("Emulation.setUserAgentOverride", agent);

        // Sparks are no part of a screen, and pass over its text.
        browser
            .remember(&address, json!({"settings": {"version": 1, "look": {"effects": "false"}}}));
        let tour = Tour { browser, language, machine, address, faults: &faults };
        tour.first_visit();
        tour.training();
        tour.local_duels();
        tour.rated_match();
        tour.rooms();
        tour.tournament();
        tour.season();
    }
    let faults =
        faults.take().into_iter().map(|(fault, at)| format!("{fault} ({})", at.join(", ")));
    let faults: Vec<_> = faults.collect();
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
