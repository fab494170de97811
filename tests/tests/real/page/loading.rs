//! Getting the page: its size, its cache, an upgrade, and `minoduel web`.

use std::os::unix::fs::PermissionsExt;

use minoduel_tests::real::{Browser, Machine, Signal, WebPage, eventually, http_get};
use minoduel_words::Language;
use serde_json::json;

use super::{Venue, has_begun, visit_as_cy};

page_test!(the_first_load_is_at_most_742_kb_and_a_second_fetches_no_file_again: shell);
fn the_first_load_is_at_most_742_kb_and_a_second_fetches_no_file_again(browser: &Browser) {
    let venue = Venue::start();
    let files = "performance.getEntries().filter((it) => 'transferSize' in it && !it.name.endsWith('/about'))";
    browser.visit(&venue.address, "").sees("Play now");
    let first = browser
        .evaluate(&format!("{files}.reduce((sum, it) => sum + it.transferSize, 0)"))
        .as_u64()
        .unwrap();
    let words = |language: Language| {
        minoduel_web::asset(&format!("words/{}.txt", language.code())).unwrap().gzipped.len() as u64
    };
    let largest = first - words(Language::ENGLISH) + Language::all().map(words).max().unwrap();
    println!("the first load has {first} bytes in English, and at most {largest}");
    assert!((100_000..=742_000).contains(&largest));

    // The HTML is asked about, which a browser counts as 300 bytes of headers.
    browser.replace_tab().visit(&venue.address, "").sees("Play now");
    let fetched = browser.evaluate(&format!(
        "{files}.filter((it) => it.transferSize).map((it) => [it.entryType, it.transferSize])"
    ));
    assert_eq!(fetched, json!([["navigation", 300]]));
}

page_test!(an_upgrade_reloads_the_page_once_and_waits_for_a_solo_game: shell);
fn an_upgrade_reloads_the_page_once_and_waits_for_a_solo_game(browser: &Browser) {
    let Venue { machine, mut server, address } = Venue::start();
    let mut upgrade = |version: &str| {
        browser.evaluate(&format!(
            "void (window.isOld = true, window.fetch = ((real) => async (...all) => {{
                const about = await (await real(...all)).json();
                window.hasAsked = true;
                return Response.json({{...about, version: '{version}'}});
            }})(fetch))"
        ));
        server.signal(Signal::TERM);
        server.status();
        server = machine.server(&format!("--listen {address}")).0;
    };
    visit_as_cy(browser, &address, "#room=den&play").sees("Cy (you)");
    upgrade("2");
    browser
        .until("!window.isOld")
        .is_at("#room=den")
        .sees("Cy (you)")
        .sees("The server was restarted");
    // As if a cache on the way had kept the old page.
    upgrade("2");
    browser.sees("another version of this page").until("isOld").reload().press("Leave");

    has_begun(browser.press("Train").press("Solo games").press("Sprint")).tap("p");
    upgrade("3");
    browser
        .until("window.hasAsked")
        .sees("Paused")
        .until("isOld")
        .press("Leave")
        .press("Back")
        .until("!window.isOld")
        .sees("Play now");
}

page_test!(a_browser_without_webassembly_or_older_than_chromium_85_is_told_so: shell);
fn a_browser_without_webassembly_or_older_than_chromium_85_is_told_so(browser: &Browser) {
    let venue = Venue::start();
    browser
        .prepare("delete window.WebAssembly")
        .visit(&venue.address, "")
        .sees("This browser has WebAssembly switched off");
    browser.prepare("delete String.prototype.replaceAll").reload().sees("This browser is too old");
}

#[test]
fn the_page_has_a_strict_policy_and_a_whole_module_and_no_socket_of_its_own() {
    let venue = Venue::start();
    let get = |path: &str| http_get(&venue.address, path, &[]);
    let page = get("/");
    assert!(page.contains(
        "content-security-policy: default-src 'none'; script-src 'self' 'wasm-unsafe-eval';"
    ));
    let folder = page.split('"').find_map(|path| path.strip_suffix("main.js")).unwrap();
    let module = get(&format!("/{folder}generated/module_bg.wasm"));
    assert!(module.contains("application/wasm") && module.contains("\r\n\r\n\0asm"));
    for path in ["/page-socket", "/page/0/main.js", &format!("/{folder}../../Cargo.toml")] {
        assert!(get(path).starts_with("HTTP/1.1 404"), "{path}");
    }
}

#[test]
fn the_web_command_and_its_menu_entry_serve_this_machine_and_open_a_browser() {
    let machine = Machine::default();
    let (script, opened) = (machine.home().join("browse"), machine.home().join("opened"));
    std::fs::write(&script, "#!/bin/sh\necho \"$1\" > opening && mv opening opened").unwrap();
    std::fs::set_permissions(&script, std::fs::Permissions::from_mode(0o755)).unwrap();
    let opened_address = || {
        let url = eventually(|| std::fs::read_to_string(&opened).map_err(|why| why.to_string()));
        std::fs::remove_file(&opened).unwrap();
        let address = url.trim().trim_start_matches("http://").trim_end_matches('/').to_owned();
        assert!(
            address.starts_with("127.0.0.1:")
                && http_get(&address, "/", &[]).contains("<title>minoduel")
        );
        address
    };
    let mut web = machine.run(&format!("BROWSER={} minoduel web", script.display()));
    let address = opened_address();
    web.line_with(&address);
    let port = address.rsplit(':').next().unwrap();
    assert!(
        machine.run(&format!("minoduel web --port {port}")).failure().contains("another --port")
    );
    web.signal(Signal::TERM);
    assert_eq!(web.status(), Some(0));

    let menu = machine.terminal(&format!("BROWSER={} minoduel", script.display()));
    menu.choose("More").choose("Play in a browser");
    menu.sees(&opened_address());
}
