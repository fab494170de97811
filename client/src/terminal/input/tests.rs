//! Bytes as terminals send them, and the inputs that they give.

use std::time::Duration;

use minoduel_frontend::input::{Binding, Key, KeyEvent, Keymap};
use minoduel_shared::{Time, engine::Action};
use proptest::{prelude::*, test_runner::RngSeed};

use super::{Focus, Input, Listener, Tracker, decoder::Decoder};

/// A release with no press, which makes a terminal trusted.
const ENTER_UP: &str = "\x1b[13;1:3u";

struct TestTerminal {
    decoder: Decoder,
    tracker: Tracker,
    focus: Focus,
    keymap: Keymap,
    now: Time,
    heard: Vec<String>,
}

/// `+` is a press, `=` a repeat and `-` a release.
fn word(input: Input) -> String {
    let name = |key| match key {
        Key::Char(' ') => "Space".to_owned(),
        Key::Char(letter) => letter.to_string(),
        other => format!("{other:?}"),
    };
    match input {
        Input::Key(KeyEvent::Press { key, repeat }) => {
            format!("{}{}", ["+", "="][usize::from(repeat)], name(key))
        }
        Input::Key(KeyEvent::Release(key)) => format!("-{}", name(key)),
        Input::Key(KeyEvent::FocusLost) => "blur".to_owned(),
        Input::Paste(text) => format!("«{text}»"),
        Input::ReportsReleases(trusts) => ["distrust", "trust"][usize::from(trusts)].to_owned(),
        Input::Background { is_light } => ["dark", "light"][usize::from(is_light)].to_owned(),
        other => format!("{other:?}"),
    }
}

impl TestTerminal {
    fn new(focus: Focus) -> Self {
        let (decoder, keymap, now, heard) = Default::default();
        Self { decoder, tracker: Tracker::new(false), focus, keymap, now, heard }
    }

    fn trusted(focus: Focus) -> Self {
        let mut terminal = Self::new(focus);
        assert_eq!(terminal.run(ENTER_UP), "-Enter trust");
        terminal
    }

    fn read(&mut self, bytes: &[u8]) -> &mut Self {
        self.tracker.push(self.now, self.decoder.feed(bytes));
        self.listen()
    }

    fn wait(&mut self, millis: u64) -> &mut Self {
        let time = Duration::from_millis(millis);
        self.now += time;
        if self.decoder.timeout().is_some_and(|timeout| timeout <= time) {
            self.tracker.push(self.now, self.decoder.give_up());
        }
        self.listen()
    }

    fn listen(&mut self) -> &mut Self {
        let listener = Listener { focus: self.focus, keymaps: [&self.keymap; 2] };
        self.heard.extend(std::iter::from_fn(|| self.tracker.pop(listener)).map(word));
        self
    }

    fn take(&mut self) -> String {
        std::mem::take(&mut self.heard).join(" ")
    }

    /// A `|` parts two reads by 30 ms.
    fn run(&mut self, reads: &str) -> String {
        reads.split('|').for_each(|bytes| _ = self.read(bytes.as_bytes()).wait(30));
        self.take()
    }
}

/// One key or answer each, and what a board hears of it.
const SPELLINGS: &[(&str, &[(&str, &str)])] = &[
    (
        "xterm and VTE",
        &[
            ("z", "+z"),
            ("Z", "+Z"),
            (" ", "+Space"),
            ("\r", "+Enter"),
            ("\t", "+Tab"),
            ("\x7f", "+Backspace"),
            ("\x08", "+Backspace"),
            ("я", "+я"),
            ("\x1b[D", "+Left"),
            ("\x1bOA", "+Up"),
            ("\x1b[H", "+Home"),
            ("\x1bOF", "+End"),
            ("\x1b[3~", "+Delete"),
            ("\x1b[6;5~", "+PageDown"),
            ("\x1bOP", "+F(1)"),
            ("\x1b[1;2S", "+F(4)"),
            ("\x1b[24~", "+F(12)"),
            ("\x1b[Z", "+Tab"),
            ("\x1bOM", "+Enter"),
            ("\x1b[1;2D", "+Left"),
            ("\x1b[1;3D", "+Left"),
            ("\x1b[1;5C", "+Right"),
            ("\x1bx", "+x"),
            ("\x18", "+x"),
            ("\x1a", "+z"),
            ("\0", "+Space"),
            ("\x03", "Interrupt"),
            ("\x02", ""),
            ("\x1b[27;5;120~", "+x"),
            ("\x1b[O", "blur"),
            ("\x1b[I", ""),
        ],
    ),
    (
        "macOS Terminal and iTerm2",
        &[("\x1b\x1b[D", "+Left"), ("\x1b\x1bOC", "+Right"), ("\x1b[1;9D", "")],
    ),
    (
        "rxvt",
        &[
            ("\x1b[7~", "+Home"),
            ("\x1b[8^", "+End"),
            ("\x1b[3$", "+Delete"),
            ("\x1b[d", "+Left"),
            ("\x1bOc", "+Right"),
            ("\x1b[11~", "+F(1)"),
        ],
    ),
    (
        "the Linux console, tmux and PuTTY",
        &[("\x1b[[A", "+F(1)"), ("\x1b[1~", "+Home"), ("\x1b[4~", "+End")],
    ),
    (
        "the kitty protocol",
        &[
            ("\x1b[122u", "+z"),
            ("\x1b[122:90;2u", "+z"),
            ("\x1b[122;193u", "+z"),
            ("\x1b[47:63;2u", "+/"),
            ("\x1b[32;1:2u", "=Space"),
            ("\x1b[1;1:1D", "+Left"),
            ("\x1b[1;5:3D", "-Left trust"),
            ("\x1b[27u", "+Esc"),
            ("\x1b[13u", "+Enter"),
            ("\x1b[127u", "+Backspace"),
            ("\x1b[P", "+F(1)"),
            ("\x1b[13~", "+F(3)"),
            ("\x1b[57376u", "+F(13)"),
            ("\x1b[57403;129u", "+4"),
            ("\x1b[57414u", "+Enter"),
            ("\x1b[57417u", "+Left"),
            ("\x1b[57426u", "+Delete"),
            ("\x1b[57441;2u", "+LeftShift"),
            ("\x1b[57442;5u", "+LeftCtrl"),
            ("\x1b[57448;5u", "+RightCtrl"),
            ("\x1b[57358;65u", "+Other"),
            ("\x1b[122;5u", "+z"),
            ("\x1b[99;5u", "Interrupt"),
            ("\x1b[1089::99;5u", "Interrupt"),
            ("\x1b[1574::122u", "+z"),
            ("\x1b[246::59u", "+ö"),
            ("\x1b[122::121u", "+z"),
            ("\x1b[223:63:45;2u", "+?"),
            ("\x1b[114;9u", ""),
        ],
    ),
    (
        "what nobody pressed",
        &[
            ("\x1b]11;rgb:1717/1414/2121\x07", "dark"),
            ("\x1b]11;rgb:ff/ff/dd\x1b\\", "light"),
            ("\x1b]11;rgba:eeee/eeee/eeee/0000\x07", "light"),
            ("\x1b]10;rgb:d0d0/cfcf/cccc\x07", ""),
            ("\x1b[?62;22c", ""),
            ("\x1b[>1;4000;29c", ""),
            ("\x1b[?15u", ""),
            ("\x1b[12;40R", ""),
            ("\x1b[1;1R", ""),
            ("\x1b[?2026;2$y", ""),
            ("\x1b[8;24;80t", ""),
            ("\x1bP>|kitty(0.26.5)\x1b\\", ""),
            ("\x1b_Gi=1;OK\x1b\\", ""),
            ("\x1b[<0;10;5M", ""),
            ("\x1b[M bb", ""),
            ("\x1b[65;30;97;1;0;1_", ""),
            ("\x1b[200~b\r\x1b[D \x1b[201~", ""),
            ("\x1b[99999999999u", ""),
            ("\x1b[55296u", ""),
        ],
    ),
];

#[test]
fn every_spelling_gives_its_key_at_once_wherever_a_read_ends() {
    for (terminal, rows) in SPELLINGS {
        for (bytes, expected) in *rows {
            for cut in 0..bytes.len() {
                let (first, rest) = bytes.as_bytes().split_at(cut);
                let mut test = TestTerminal::new(Focus::Board);
                let heard = test.read(first).wait(5).read(rest).take();
                assert_eq!(heard, *expected, "{terminal}: {bytes:?} cut at {cut}");
                assert_eq!(test.read(b"f").take(), "+f", "{terminal}: after {bytes:?}");
            }
        }
    }
}

#[test]
fn esc_is_the_key_once_nothing_follows_and_a_broken_sequence_is_nothing() {
    for (first, wait, rest, expected) in [
        (&b"\x1b"[..], 50, &b""[..], "+Esc"),
        (b"\x1b\x1b", 50, b"", "+Esc +Esc"),
        (b"\x1b", 50, b"[", "+Esc +["),
        (b"\x1b", 300, b"[D", "+Esc +Left"),
        (b"\x1b", 300, b"]11;rgb:0b/0b/0b\x07", "+Esc dark"),
        (b"\x1b]11;rgb:0b", 900, b"/0b/0b\x07", "dark"),
        (b"\x1b[1;", 1000, b"x", "+x"),
        (b"\x1b[1;", 0, b"\x03", "Interrupt"),
        (b"\x1b]11;r", 0, b"\x1b[C", "+Right"),
        (b"\xff\xd1", 0, b"x", "+x"),
    ] {
        let heard = TestTerminal::new(Focus::Menu).read(first).wait(wait).read(rest).take();
        assert_eq!(heard, expected, "{first:?} {rest:?}");
    }
}

#[test]
fn a_field_gets_what_is_typed_and_a_paste_as_one_line() {
    for (bytes, expected) in [
        ("Zoë\r", "+Z +o +ë +Enter"),
        ("\x1b[104:72;2u\x1b[105;65u\x1b[105:73;66u\x1b[49:33;2u", "+H +I +i +!"),
        ("\x1b[1092::97u", "+ф"),
        ("\x1b[D|\x1b[D", "+Left +Left"),
        ("\x02\x18", ""),
        ("\x1a", "Suspend"),
        ("\x1b[200~hi all\rback\tin 5\r\n\x1b[201~", "«hi all\rback\tin 5\r\n»"),
        ("\x1b[200~a\x1b[2J\x03b\x1b[201~", "«a\x1b[2J\x03b»"),
        ("hi all\rback in 5\r", "«hi all\nback in 5\n»"),
    ] {
        assert_eq!(TestTerminal::trusted(Focus::Text).run(bytes), expected);
    }
}

#[test]
fn a_paste_of_any_length_ends_where_it_says_it_does() {
    let mut terminal = TestTerminal::new(Focus::Text);
    terminal.read(b"\x1b[200~");
    (0..1000).for_each(|_| _ = terminal.read(&[b'b'; 1000]).wait(4000));
    let heard = terminal.read(b"\x1b[20").read(b"1~x").take();
    assert_eq!(heard, format!("«{}» +x", "b".repeat(32_762)));
}

#[test]
fn the_windows_console_has_its_pastes_found_and_its_repeats_known_in_a_field() {
    let console = |focus| TestTerminal { tracker: Tracker::new(true), ..TestTerminal::new(focus) };
    assert_eq!(console(Focus::Board).run("back in 5\r"), "");
    assert_eq!(console(Focus::Text).run("10.0.0.72"), "«10.0.0.72»");
    assert_eq!(console(Focus::Board).run("zzzzx"), "+z +z +z +z +x");
    assert_eq!(console(Focus::Board).run("\x1b[D|back\x1b[1;1:3D"), "+Left -Left trust");
    assert_eq!(console(Focus::Board).run(",|\x1b[60;2:3u"), "+, -, trust");
    let held = format!("{ENTER_UP}|\x1b[13u|\x1b[13u");
    assert_eq!(console(Focus::Text).run(&held), "-Enter trust +Enter =Enter");
}

#[test]
fn releases_are_trusted_while_a_finger_could_have_made_them() {
    let pair = "\x1b[32u\x1b[32;1:3u";
    let mut terminal = TestTerminal::new(Focus::Board);
    assert_eq!(terminal.run(&[pair; 2].join("|")), "+Space -Space +Space -Space");
    assert_eq!(terminal.run("\x1b[32u|\x1b[32;1:3u"), "+Space -Space trust");
    // A slow link brings two taps together.
    assert_eq!(terminal.run(&pair.repeat(2)), "+Space -Space +Space -Space");
    assert_eq!(terminal.run(pair), "+Space -Space distrust");

    // A finger may well leave a key just as it repeats.
    for repeat in ["\x1b[1;1:2D", "\x1b[D"] {
        let hold = format!("\x1b[D|{repeat}\x1b[1;1:3D|");
        let heard = TestTerminal::trusted(Focus::Board).run(&hold.repeat(2));
        assert_eq!(heard, "+Left =Left -Left +Left =Left -Left");
    }
}

#[test]
fn a_key_that_is_down_is_not_pressed_again_unless_its_release_was_lost() {
    let p = "\x1b[112u";
    for (reads, expected) in [
        (format!("{p}|{p}|{p}|\x1b[112;1:3u|{p}"), "+p =p =p -p +p"),
        (format!("{p}|\x1b[57441;2u|\x1b[112;2u"), "+p +LeftShift =p"),
        (format!("{p}{}{p}", "|".repeat(40)), "+p -p +p"),
        (format!("{p}|\x1b[112;1:2u|{p}"), "+p =p -p +p"),
        (format!("{p}|\x1b[O|{p}"), "+p blur +p"),
        // An input method's letters have no release.
        ("ㅋ|ㅋ".to_owned(), "+ㅋ -ㅋ +ㅋ -ㅋ"),
        // Some terminals name a key's place only as it goes down.
        ("\x1b[1574::122u|\x1b[1574;1:3u".to_owned(), "+z -z"),
    ] {
        assert_eq!(TestTerminal::trusted(Focus::Board).run(&reads), expected);
    }
    assert_eq!(TestTerminal::new(Focus::Board).run(&[p; 2].join("|")), "+p +p");
}

#[test]
fn rolling_from_ctrl_to_c_holds_for_someone_who_plays_with_ctrl() {
    let roll = "\x1b[57442;5u|\x1b[99;5u|\x1b[99;5:2u";
    for (focus, is_bound, expected) in [
        (Focus::Board, true, "+LeftCtrl +c =c"),
        (Focus::Board, false, "+LeftCtrl Interrupt"),
        (Focus::Menu, true, "+LeftCtrl Interrupt"),
    ] {
        let mut terminal = TestTerminal::trusted(focus);
        if is_bound {
            terminal.keymap.add(Binding::Act(Action::Anticlockwise), Key::LeftCtrl);
        }
        assert_eq!(terminal.run(roll), expected);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn after_any_bytes_and_a_silence_the_next_key_is_heard(
        noise in prop::collection::vec(
            prop_oneof![any::<u8>(), prop::sample::select(&b"\x1b\x1b[[O]P;:0123~u"[..])],
            0..200,
        ),
    ) {
        let mut terminal = TestTerminal::new(Focus::Board);
        noise.chunks(7).for_each(|bytes| _ = terminal.read(bytes));
        terminal.wait(5000).take();
        prop_assert!(terminal.read(b"\x1b[5~").take().ends_with("+PageUp"));
    }
}
