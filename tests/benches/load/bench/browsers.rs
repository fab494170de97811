//! Spectators who use the page beside as many who use the terminal client, each before a server of
//! their own, at the same time.

use std::time::Duration;

use minoduel_tests::real::{Browser, Engine, Machine, Process, WebPage, eventually, http_get};

use super::{cpu_time, resident_kib};

const SPECTATORS: usize = 200;
const WINDOW: Duration = Duration::from_secs(60);

/// One tab runs the page's own module and link for all of them, and draws none.
const WATCH: &str = "(async (count) => {
    const base = document.querySelector('script').src;
    const [{App, constants}, {Link}] = await Promise.all(['generated/module.js', 'link.js'].map((path) => import(new URL(path, base))));
    for (let number = 0; number < count; number++) {
        const app = new App(performance.now(), Date.now(), '', '#room=den', base.split('/').at(-2), false);
        const link = new Link(JSON.parse(constants()).subprotocol, (work) => (app.setClock(performance.now(), Date.now()), work(app)));
        setTimeout(() => setInterval(() => {
            app.setClock(performance.now(), Date.now());
            const update = app.update();
            for (let frame; (frame = app.nextFrame()); ) link.send(frame);
            if (update) link.keep(JSON.parse(update).socket);
        }, 200), number * 51);
    }
})";

/// Fetches all of the page's files afresh, once for each spectator.
const LOAD: &str = "(async (count) => {
    const urls = performance.getEntries().map(({name}) => name).filter((name) => /^http/.test(name) && !name.endsWith('/about'));
    for (let number = 0; number < count; number++) await Promise.all(urls.map(async (url) => (await fetch(url, {cache: 'no-store'})).blob()));
})";

fn venue() -> (Machine, Process, String) {
    let machine = Machine::with_real_waits();
    let (server, address) = machine.server("--log warn");
    (machine, server, address)
}

fn has_people(address: &str, count: usize) {
    eventually(|| {
        Some(http_get(address, "/api/rooms", &[]))
            .filter(|rooms| rooms.contains(&format!(r#""people":{count},"#)))
            .ok_or(format!("{count} never came"))
    });
}

pub fn compare() {
    let Some(browser) = Browser::start(Engine::Chromium) else { return };
    let venues = [venue(), venue()];
    let [(_, web_server, web), (machine, _, terminal)] = &venues;
    browser.visit(web, "#solo=sprint").sees("SPRINT").tap("p");
    let before = cpu_time(web_server.id());
    browser.evaluate(&format!("{LOAD}(20)"));
    println!(
        "\nA first load of the page costs the server {:.1?}",
        (cpu_time(web_server.id()) - before) / 20
    );

    let bots = |level| {
        venues.each_ref().map(|(machine, _, address)| {
            machine.run(&format!(
                "minoduel bot {address} --room den --first-to 25 --seed 1 --level {level}"
            ))
        })
    };
    let _first = bots(4);
    browser.evaluate(&format!("{WATCH}({SPECTATORS})"));
    let _watchers: Vec<_> = (0..SPECTATORS)
        .map(|_| machine.run(&format!("minoduel watch {terminal} --room den --json")))
        .collect();
    [web, terminal].into_iter().for_each(|address| has_people(address, SPECTATORS + 1));
    let _second = bots(5);

    let cpu = || venues.each_ref().map(|(_, server, _)| cpu_time(server.id()));
    let before = cpu();
    std::thread::sleep(WINDOW);
    let used: Vec<_> = cpu()
        .into_iter()
        .zip(before)
        .map(|(after, before)| (after - before).div_duration_f64(WINDOW))
        .collect();
    for (((_, server, address), kind), used) in
        venues.iter().zip(["browsers", "terminals"]).zip(&used)
    {
        has_people(address, SPECTATORS + 2);
        println!(
            "{SPECTATORS} {kind}: {:.1}% of a core, {:.0} KiB resident",
            100.0 * used,
            resident_kib(server.id())
        );
    }
    println!("browsers cost {:.2} times as much", used[0] / used[1]);
}
