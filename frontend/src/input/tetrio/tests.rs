use super::*;

fn report(json: &str) -> Result<Vec<String>, String> {
    let import =
        Import::read(json, Handling::default(), Key::in_terminal).map_err(|it| it.to_string())?;
    let mut keymap = crate::input::Keymap::default();
    keymap.replace(&import.keys);
    Ok(import.report(|binding| keymap.labels(crate::input::Source::Keyboard, binding)))
}

#[test]
fn handling_is_converted_and_the_rest_is_named() {
    let json = r#"{"handling":{"arr":1.6,"das":6,"dcd":"0","sdf":41,"safelock":false,"cancel":true,
        "may20g":true,"irs":"tap","ihs":"hold"},"volume":{"sfx":1},"video":{}}"#;
    let expected = [
        "Repeat delay (DAS): 100 ms, 6F",
        "Repeat rate (ARR): 27 ms, 1.6F",
        "Soft drop speed (SDF): instant",
        "DAS cut (DCD): 0 ms, 0F",
        "Hard drop guard: 0 ms, 0F",
        "Rotate on spawn (IRS): Tap",
        "Hold on spawn (IHS): Held",
        "Handling style: TETR.IO",
        "Not imported, handling: cancel, may20g",
        "Not imported, other settings: video, volume",
    ];
    assert_eq!(report(json).unwrap(), expected);
    assert_eq!(
        report(r#"{"Handling":{"SDF":40}}"#).unwrap(),
        ["Soft drop speed (SDF): 40x", "Handling style: TETR.IO"]
    );
}

#[test]
fn custom_keys_replace_ours_and_each_that_cannot_is_named() {
    let json = r#"{"controls":{"style":"custom","sensitivity":0.5,"custom":{
        "moveLeft":["ARROWLEFT","KEYJ",""],"moveRight":["RIGHT","L","KEYL"],"softDrop":["KEYK","KEYJ"],
        "hardDrop":["SPACE","ENTER","BUTTON_12"],"rotateCW":["KEYF","SEMICOLON"],"rotateCCW":["CONTROLLEFT","KEYA"],
        "rotate180":["","",""],"hold":["SHIFT","CAPSLOCK"],"retry":["DIGIT4"],"chat":["-"],"exit":["ESCAPE"],"menuUp":[""]}}}"#;
    let expected = [
        "Move left: ←, J",
        "Move right: →, L",
        "Soft drop: K",
        "Hard drop: Space",
        "Rotate right: F, ;",
        "Rotate left: Left Ctrl, A",
        "Hold: Left Shift, Right Shift",
        "Start again (solo): 4",
        "Chat: -",
        "Not imported, keys that cannot be used here: BUTTON_12, CAPSLOCK, ENTER",
        "Not imported, keys that another action has: KEYJ (softDrop)",
        "Not imported, actions that keep their own keys: rotate180",
        "Not imported, controls: exit, sensitivity",
    ];
    assert_eq!(report(json).unwrap(), expected);
}

#[test]
fn a_preset_gives_its_own_keys_whatever_the_lists_hold() {
    let with = |style: &str| {
        let custom = r#"{"moveLeft":["KEYQ"],"hold":[]}"#;
        report(&format!(r#"{{"controls":{{"style":"{style}","custom":{custom}}}}}"#)).unwrap()
    };
    assert_eq!(
        with("wasd")[..4],
        ["Move left: A, 4", "Move right: D, 6", "Soft drop: W, 8", "Hard drop: S, 5"]
    );
    assert_eq!(with("guideline")[5], "Rotate left: Z, Left Ctrl, Right Ctrl, 3, 7");
}

#[test]
fn a_wrong_file_is_refused_with_the_cause() {
    for (json, cause) in [
        ("", "it is not JSON"),
        ("[]", "not a TETR.IO settings file"),
        (r#"{"replay":{}}"#, "not a TETR.IO settings file"),
        (r#"{"handling":7}"#, "`handling` cannot be 7: it takes an object"),
        (r#"{"handling":{"das":"6,5"}}"#, r#"`handling.das` cannot be "6,5": it takes a number"#),
        (
            r#"{"handling":{"das":100}}"#,
            "`handling.das` cannot be 100: it takes frames, from 0 to 60F",
        ),
        (r#"{"handling":{"arr":-1}}"#, "`handling.arr` cannot be -1"),
        (r#"{"handling":{"sdf":"NaN"}}"#, "`handling.sdf` cannot be"),
        (r#"{"handling":{"irs":"yes"}}"#, "it takes off, tap, hold"),
        (r#"{"controls":{"style":"vim"}}"#, "it takes guideline, wasd or custom"),
        (r#"{"controls":{"custom":{"hold":[3]}}}"#, "`hold` cannot be 3: it takes a list of keys"),
    ] {
        let error = report(json).unwrap_err();
        assert!(error.contains(cause), "{json}: {error}");
    }
}
