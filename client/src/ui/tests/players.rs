//! Renaming, switching player, a name's code, and a server whose key has changed.

use minoduel_session::{Accepted, SecretsQuery, name_code::NameCode};
use minoduel_shared::protocol::{Line, Name, ServerId, ServerKey, Token, Who};

use super::{TestApp, check, test_app::SERVER_ADDRESS, test_server::SERVER_KEY};
use crate::{
    config,
    storage::{load_secrets, save_secrets},
};

fn saved_name(app: &TestApp) -> String {
    config::player_name(&config::load(&config::path(&app.folders())).unwrap()).to_string()
}

fn token_of(app: &TestApp, name: &str) -> Token {
    let query =
        SecretsQuery { key: SERVER_KEY, id: Some(ServerId(1)), owner: Some(Name::lossy(name)) };
    load_secrets(&app.folders(), &SERVER_ADDRESS.parse().unwrap(), &query).token
}

/// Its name is from the settings, and not from `--name`.
fn at_home() -> TestApp {
    TestApp::online_after(|cx| cx.settings.name = cx.name.take())
}

#[test]
fn a_rename_in_settings_keeps_the_player_and_shows_in_the_room() {
    let mut app = at_home();
    let token = app.hello().unwrap().token;
    app.choose("Play now").press("~").choose("Settings").choose("Name").press("jo\n~");
    assert!(app.text(80, 24).contains("jo (you)"), "{}", app.text(80, 24));
    assert_eq!(app.hello().unwrap().who, Who::Person(Name::lossy("jo")));
    assert_eq!((saved_name(&app).as_str(), token_of(&app, "jo")), ("jo", token));
    assert_ne!(token_of(&app, "ann"), token);
}

#[test]
fn a_rename_on_a_server_reaches_the_settings() {
    let mut app = at_home();
    let token = app.hello().unwrap().token;
    check("player_menu", app.press("\t\t").choose("Your name"));
    app.choose("Rename").press("jo\n");
    assert_eq!((saved_name(&app).as_str(), token_of(&app, "jo")), ("jo", token));
    assert_ne!(token_of(&app, "ann"), token);
}

#[test]
fn a_player_who_is_here_for_one_run_renames_without_taking_over_the_settings() {
    let mut app = TestApp::online_after(|cx| cx.settings.name = Some(Name::lossy("owner")));
    let token = app.hello().unwrap().token;
    app.press("\t\t").choose("Your name").choose("Rename").press("jo\n");
    assert_eq!([token_of(&app, "ann"), token_of(&app, "jo")], [token; 2]);
    app.press("\t\t")
        .choose("Play now")
        .press("~")
        .choose("Settings")
        .choose("Name")
        .press("joe\n~");
    assert_eq!(token_of(&app, "joe"), token);
    assert!(!config::path(&app.folders()).exists());
}

#[test]
fn a_rename_on_another_device_is_followed_unless_the_name_came_from_the_flag() {
    let mut app = at_home();
    let token = app.hello().unwrap().token;
    app.rename_elsewhere("zed");
    assert_eq!((saved_name(&app).as_str(), token_of(&app, "zed")), ("zed", token));

    let mut app = TestApp::online();
    let token = app.hello().unwrap().token;
    app.rename_elsewhere("zed");
    assert!(!config::path(&app.folders()).exists());
    assert_eq!([token_of(&app, "ann"), token_of(&app, "zed")], [token; 2]);
}

#[test]
fn switching_player_leaves_each_their_own_name() {
    let mut app = TestApp::online();
    let token = app.hello().unwrap().token;
    app.press("~s").choose("Other players").choose("Switch player").press("jo\n");
    assert_eq!((saved_name(&app).as_str(), token_of(&app, "ann")), ("jo", token));
    assert_ne!(token_of(&app, "jo"), token);

    let text = app.press("s").choose("Name").press("ann\n").text(80, 24);
    assert!(text.contains("not saved: another player"), "{text}");
    assert_eq!(saved_name(&app), "jo");
}

#[test]
fn a_names_code_is_shown_whole() {
    let mut app = TestApp::online();
    let code = NameCode { name: Name::lossy("ann"), token: app.hello().unwrap().token };
    app.press("\t\t").choose("Your name").choose("Use this name on another device");
    for (columns, rows) in [(40, 13), (80, 24), (128, 46)] {
        let text = app.text(columns, rows);
        assert!(text.lines().any(|line| line.trim() == code.to_string()), "{text}");
        assert_eq!(text.contains('█'), columns >= 80, "{text}");
    }
}

#[test]
fn a_changed_key_gets_no_password_without_the_question() {
    let meet = |password: Option<&str>, accepts_new_key| {
        TestApp::online_after(|cx| {
            let earlier = Accepted {
                key: ServerKey([9; 32]),
                is_trusted: true,
                player: None,
                former_name: None,
                password: None,
                host_key: None,
            };
            let address = SERVER_ADDRESS.parse().unwrap();
            save_secrets(&cx.folders, &address, &earlier).unwrap();
            (cx.access.password, cx.access.accepts_new_key) =
                (password.map(Line::lossy), accepts_new_key);
        })
    };
    let mut asked = meet(Some("sesame"), false);
    assert_eq!(asked.hello(), None);
    check("changed_key", &mut asked);
    assert!(meet(None, false).hello().is_some());
    assert!(meet(Some("sesame"), true).hello().unwrap().password.is_some());
}
