use minoduel_frontend::{
    input::{
        Binding,
        Key::{Char, F, Up},
        Keymap,
    },
    settings::{Look, ThemeName},
};
use minoduel_shared::{
    engine::{Action, Preset, Rules},
    versus::Seat,
};
use proptest::{prelude::*, test_runner::RngSeed};

use super::*;

const SAMPLE: &str = "# Mine.\nname = \"Zoë\"\n\n[handling]\ndas = 120 # snappy\nsoft_drop = \"instant\"\n\n\
                      [look]\ntheme = \"light\"\nbell = false\n\n[keys]\nhold = [\"x\", \"f2\"]\n";

fn file_with(bytes: impl AsRef<[u8]>) -> tempfile::TempPath {
    let path = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    std::fs::write(&path, bytes).unwrap();
    path
}

fn load(bytes: impl AsRef<[u8]>) -> Result<Settings, String> {
    let path = file_with(bytes);
    super::load(&path).map_err(|error| format!("{error:#}").replace(path.to_str().unwrap(), "FILE"))
}

fn rules(text: &str) -> Result<Rules, String> {
    let path = file_with(text);
    let path = path.to_str().unwrap();
    load_rules(path).map_err(|error| format!("{error:#}").replace(path, "FILE"))
}

#[test]
fn the_sample_reads_as_written() {
    let config = load(SAMPLE).unwrap();
    assert_eq!(
        (&*player_name(&config), config.handling.das, config.handling.arr),
        ("Zoë", 120, 10)
    );
    assert_eq!(
        config.look,
        Look { theme: ThemeName::Light, effects: true, bell: false, ..Look::default() }
    );
    assert_eq!(config.keys.keys(Binding::Act(Action::Hold)), [Char('x'), F(2)]);
    assert_eq!(config.keys.keys(Binding::Act(Action::Clockwise)), [Up]);
    assert_eq!(load(to_toml(&config)), Ok(config));
}

#[test]
fn each_of_two_players_has_sections_of_their_own_and_no_key_of_the_other() {
    let text = "[PLAYER2_KEYS]\nrotate_cw = \"a\"\n\n[player1-handling]\nSDF = \"instant\"\n";
    let config = load(text).unwrap();
    let [one, two] = &config.players;
    assert_eq!(two.keys.keys(Binding::Act(Action::Clockwise)), [Char('a')]);
    assert_eq!(one.keys.keys(Binding::Act(Action::Left)), []);
    assert!(one.handling != config.handling && two.handling == config.handling);
    assert_eq!(config.keys, Settings::default().keys);

    let path = file_with("# Ours.\n");
    save(&config, &Settings::default(), &path).unwrap();
    assert_eq!(super::load(&path).unwrap(), config);

    // Another program gives the same key to the other player.
    let mut other = Settings::default();
    let hold = |keys: &mut Keymap| _ = keys.add(Binding::Act(Action::Hold), Char('a'));
    other.change_keys(ControlSet::Player(Seat::One), hold);
    save(&other, &Settings::default(), &path).unwrap();
    assert_eq!(super::load(&path).unwrap().players[1].keys, other.players[1].keys);

    for (more, cause) in [
        ("left = \"a\"", "A is already bound to `player2_keys.turn_right`"),
        ("chat = \"y\"", "`chat` belongs under [keys]"),
    ] {
        let error = load(format!("{text}[player1_keys]\n{more}\n")).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn every_way_of_saving_and_spelling_it_reads_the_same() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<_>>()
    };
    let notepad = format!("\u{feff}{}", SAMPLE.replace('\n', "\r\n"));
    let variants = [
        notepad.clone().into_bytes(),
        utf16(&notepad, u16::to_le_bytes),
        utf16(&notepad, u16::to_be_bytes),
        SAMPLE.to_uppercase().replace("ZOË", "Zoë").into(),
        SAMPLE.replace(' ', "\u{a0}").into(),
        SAMPLE.replace(" \"", " “").replace("[\"", "[„").replace('"', "”").into(),
        SAMPLE.replace("120", "120.0").into(),
        SAMPLE.replace("120", "7.2F").into(),
        SAMPLE.replace("120", "\"7.2 frames\"").into(),
        SAMPLE.replace("120", "\"120ms\"").into(),
        SAMPLE
            .replace("120", "120 ms")
            .replace("\"light\"", "light")
            .replace("soft_drop", "Soft-Drop")
            .into(),
    ];
    for bytes in variants {
        assert_eq!(load(&bytes), Ok(load(SAMPLE).unwrap()), "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn a_no_break_space_after_an_escaped_quote_is_still_a_space() {
    let config = load("[keys]\nhold = [\"\\\"\",\u{a0}\"x\"]").unwrap();
    assert_eq!(config.keys.keys(Binding::Act(Action::Hold)), [Char('"'), Char('x')]);
}

#[test]
fn a_mistake_is_named_with_its_line_and_the_nearest_right_one() {
    for (wrong, right, error) in [
        (
            "dass =",
            "das =",
            r#"line 5: "dass" is not known; the nearest is `das`, under [handling]"#,
        ),
        (
            "9000",
            "120",
            r#"line 5: `das` cannot be "9000": it takes 0 to 1000 ms; the nearest is 1000"#,
        ),
        ("dsa =", "das =", r#"line 5: "dsa" is not known; the nearest is `das`,"#),
        ("spin_around", "hold", r#"line 13: "spin_around" is not known; [keys] has left, right, "#),
        ("sdf = 5\nbell", "bell", r#"line 10: "sdf" belongs under [handling]"#),
        ("SDF = 5\nsoft_drop", "soft_drop", r#"line 7: "soft_drop" is already set on line 6"#),
        ("0,5", "120", r#"line 5: `das` cannot be "0,5": it takes 0 to 1000 ms"#),
        ("c, v", r#"["x", "f2"]"#, "line 13: several keys go in a list"),
        ("super", "f2", r#"line 13: "super" cannot be bound; a key is a character, "#),
        ("ctrl", "f2", r#"line 13: there is no key "ctrl"; the nearest is `left_ctrl`"#),
        ("ligth", "light", "line 9: `theme` cannot be \"ligth\": it takes auto, "),
        ("[lok]", "[look]", r#"line 8: there is no section "lok"; the nearest is [look]"#),
        ("spcae", "f2", r#"line 13: there is no key "spcae"; the nearest is `space`"#),
        ("\"Esc\"", "\"f2\"", r#"line 13: "Esc" cannot be bound"#),
        ("arr = 0\nbell", "bell", "line 10: `arr` belongs under [handling]"),
        ("DAS = 1\nsoft_drop", "soft_drop", r#"line 6: "DAS" is already set on line 5"#),
        ("left = \"X\"\nhold", "hold", "line 14: X is already bound to `left`"),
        ("[keys", "[keys]", "line 12: "),
    ] {
        let told = load(SAMPLE.replace(right, wrong)).unwrap_err();
        assert!(told.starts_with(&format!("FILE, {error}")), "{told}");
    }
    assert!(load(b"name = \"Zo\xeb\"").unwrap_err().contains("line 1 is not UTF-8"));
    assert!(load("#".repeat(1 << 21)).unwrap_err().contains("limit of 1 MiB"));
}

#[test]
fn a_binding_that_loses_its_only_key_is_known() {
    let keys = load("[keys]\nhold = [\"space\", \"x\"]").unwrap().keys;
    let unbound = Binding::all().filter(|&binding| keys.keys(binding).is_empty());
    assert_eq!(unbound.map(Binding::name).collect::<Vec<_>>(), ["hard_drop"]);
}

#[test]
fn the_players_words_read_as_the_settings_own_names_and_are_kept_on_saving() {
    let theirs = "[handling]\nSDF = 7\ndcd = 9\n[Keys]\nrotate_cw = 'k'\nRotate-Counter-Clockwise = 'j'\n\
                  rotate_180 = 'l'\nsonic_drop = 's'\nmove_left = 'n'\n";
    let ours = "[handling]\nsoft_drop = 7\ndas_cut = 9\n[keys]\nturn_right = 'k'\nturn_left = 'j'\n\
                half_turn = 'l'\nfloor = 's'\nleft = 'n'\n";
    let before = load(theirs).unwrap();
    assert_eq!(before, load(ours).unwrap());
    assert_eq!(
        rules("garbage_delay = 45\nrotate_180 = 'long'").unwrap(),
        rules("travel = 45\nhalf_turn = 'long'").unwrap()
    );

    let (path, mut after) = (file_with(theirs), before.clone());
    after.handling.soft_drop = 8;
    save(&after, &before, &path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), theirs.replace("SDF = 7", "SDF = 8"));
}

#[test]
fn saving_changes_only_what_changed() {
    let original = SAMPLE.replace("das", "DAS").replace('\n', "\r\n");
    let path = file_with(&original);
    let before = super::load(&path).unwrap();
    let mut after = before.clone();
    after.handling.das = 90;
    save(&after, &before, &path).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), original.replace("120", "90"));

    let before = after.clone();
    after.keys.remove(|binding, _| binding == Binding::Act(Action::Hold));
    after.keys.add(Binding::Pause, Char('Z'));
    save(&after, &before, &path).unwrap();
    assert_eq!(super::load(&path).unwrap(), after);
}

#[test]
fn a_file_with_a_mistake_is_never_overwritten() {
    let path = file_with("[handling]\ndass = 1\n");
    let changed = Settings { name: Some(Name::lossy("bo")), ..Settings::default() };
    assert!(
        format!("{:#}", save(&changed, &Settings::default(), &path).unwrap_err())
            .contains("line 2")
    );
    assert_eq!(std::fs::read_to_string(&path).unwrap(), "[handling]\ndass = 1\n");
}

#[test]
#[cfg(unix)]
fn a_link_stays_a_link_even_if_nothing_is_at_its_end_yet() {
    let home = tempfile::tempdir().unwrap();
    let [path, middle] = ["config.toml", "middle"].map(|name| home.path().join(name));
    std::os::unix::fs::symlink("middle", &path).unwrap();
    std::os::unix::fs::symlink("dotfiles/minoduel.toml", &middle).unwrap();
    let config = load(SAMPLE).unwrap();
    save(&config, &Settings::default(), &path).unwrap();
    assert!(path.is_symlink() && middle.is_symlink());
    assert_eq!(super::load(&home.path().join("dotfiles/minoduel.toml")).unwrap(), config);
}

#[test]
fn a_rules_file_overrides_its_preset_field_by_field() {
    let mut expected = Rules::from(Preset::League);
    [("travel", "45"), ("attack_spin", "1 2 3")]
        .iter()
        .for_each(|(name, value)| expected.set(name, value).unwrap());
    assert_eq!(
        rules("Travel = \"750ms\"\nattack_spin = [1, 2, 3.0]\npreset = LEAGUE"),
        Ok(expected)
    );
    for each in [expected, Preset::Classic.into(), Rules::default()] {
        assert_eq!(rules(&rules_file(each)), Ok(each));
    }
    let out_of_range =
        r#"FILE, line 2: `travel` cannot be "5": it takes 12 to 120F; the nearest is 12"#;
    assert_eq!(rules("\ntravel = 5").unwrap_err(), out_of_range);
    assert!(load_rules("leage").unwrap_err().to_string().ends_with("the nearest is `league`"));
    assert_eq!(load_rules("gone.toml").unwrap_err().to_string(), "cannot read gone.toml");
    for (text, advice) in [
        ("travle = 30", "the nearest is `travel`"),
        ("", "or start from what `minoduel rules` prints"),
        ("# travel = 30\n", "or start from what `minoduel rules` prints"),
        ("first_to = 3", "Give it as --first-to"),
        ("speed = 3", "`minoduel rules` lists them all"),
        ("[rules]\ntravel = 30", "line 1: a rules file has no sections. Remove [rules]"),
    ] {
        assert!(rules(text).unwrap_err().ends_with(advice), "{:?}", rules(text));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_damaged_file_reads_back_as_itself_or_names_the_file(at in 0..SAMPLE.len(), junk: Vec<u8>) {
        let bytes = [&SAMPLE.as_bytes()[..at], &junk[..junk.len().min(3)], &SAMPLE.as_bytes()[at..]].concat();
        match load(bytes) {
            Ok(config) => prop_assert_eq!(to_toml(&load(to_toml(&config)).unwrap()), to_toml(&config)),
            Err(error) => prop_assert!(error.contains("FILE")),
        }
    }
}
