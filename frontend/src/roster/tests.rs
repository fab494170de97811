use super::*;

fn names(text: &str) -> Vec<String> {
    parse(text).unwrap().iter().map(Name::to_string).collect()
}

#[test]
fn every_way_to_keep_a_list_reads_the_same() {
    for text in [
        "ann\nBo Li\n김하늘",
        "\u{feff}ann\r\n\r\n Bo Li\u{a0}\r\n김하늘\r\n",
        "ann\rBo Li\r김하늘\r",
        "ann, Bo Li, 김하늘",
        "ann,Bo Li,\n김하늘,",
        "ann; Bo Li; 김하늘",
        "ann、Bo Li，김하늘",
        "ann\tBo Li\t김하늘",
        "\tann\n\tBo Li\t\n\t김하늘",
        "1. ann\n2. Bo Li\n10) 김하늘",
        "- ann\n- Bo Li\n• 김하늘",
        "```csv\nName,Paid\nann,yes\nBo Li,no\n김하늘,a\tnote\n```",
        "Name\nann\nBo Li\n김하늘",
        "PLAYERS:\nann, Bo Li, 김하늘",
        "이름\n\"ann\"\n\"Bo Li\"\n김하늘",
        "Name,,\nann,,\n,,\nBo Li,,\n김하늘,,",
        "No.,Player,Paid\n1,ann,yes\n2,Bo Li,no\n3,김하늘,",
        "Name\tNickname\nAnn Lee\tann\nBo\tBo Li\nKim\t김하늘",
        "Timestamp,What is your name?\n1/2/27,ann\n1/2/27,Bo Li\n1/3/27,김하늘",
        "Friday club,,\n,,\n#,Name,Paid\n1,ann,yes\n2,Bo Li,no\n3,김하늘,no",
        "sep=;\nName;Rating\nann;1500,5\nBo Li;1400,25\n김하늘;1,2",
        "1,ann,1500\n2,Bo Li,1400\n3,김하늘,",
        "ann;1500,5\nBo Li;1400,25\n김하늘;1,2",
        "ann\ta@x.org\nBo Li\tb@x.org\n김하늘\tk@x.org",
        "Spieler;Punkte\nann;3\nBo Li;2\n김하늘;1",
    ] {
        assert_eq!(names(text), ["ann", "Bo Li", "김하늘"], "{text:?}");
    }
}

#[test]
fn odd_names_are_kept() {
    assert_eq!(names("007\n42\n1.5"), ["007", "42", "1.5"]);
    assert_eq!(names("ann\nplayer\n- x"), ["ann", "player", "- x"]);
    assert_eq!(names("Nick\nann"), ["Nick", "ann"]);
    assert_eq!(names("ann, Player, bo"), ["ann", "Player", "bo"]);
    assert_eq!(names("ann,bo\ncy,007"), ["ann", "bo", "cy", "007"]);
    assert_eq!(names("\"Smith, J\",\"a\"\"b\""), ["Smith, J", "a\"b"]);
    assert_eq!(names("row,name\nstanding,'007\nstanding,ann"), ["007", "ann"]);
}

#[test]
fn a_wrong_list_names_its_fault() {
    let many: String = (0..257).map(|number| format!("p{number}\n")).collect();
    for (text, cause) in [
        ("ann\n\nsomeone with a long name\nbo", "line 3"),
        ("ann\nb\u{1b}o", "line 2"),
        ("First name,Last name\nSam,Jones\nsam,Patel", "line 3"),
        ("ann\n\"bo\ncy", "bo"),
        ("Zo\u{fffd}", "UTF-8"),
        (" \n,,\n", "no names"),
        ("", "no names"),
        ("Name,Paid\n", "no names"),
        (&many, "256"),
        (&"x".repeat(MAX_TEXT_BYTES + 1), "too large"),
    ] {
        assert!(parse(text).unwrap_err().contains(cause), "{:?}", excerpt(text));
    }
}
