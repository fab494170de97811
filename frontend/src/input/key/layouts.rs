//! Terminals report the letter that a key types, not the key. These rows take the letters of
//! other layouts back to the US key in the same place.

const LAYOUTS: [(&str, &str); 5] = [
    // Russian
    ("йцукенгшщзхъфывапролджэячсмитьбюё", "qwertyuiop[]asdfghjkl;'zxcvbnm,.`"),
    // Where Ukrainian and Belarusian differ from it
    ("іїєў", "s]'o"),
    // Korean two-set, and the same keys with Shift
    ("ㅂㅈㄷㄱㅅㅛㅕㅑㅐㅔㅁㄴㅇㄹㅎㅗㅓㅏㅣㅋㅌㅊㅍㅠㅜㅡ", "qwertyuiopasdfghjklzxcvbnm"),
    ("ㅃㅉㄸㄲㅆㅒㅖ", "qwertop"),
    // Greek
    ("ςερτυθιοπασδφγηξκλζχψωβνμ", "wertyuiopasdfghjklzxcvbnm"),
];

/// The US key in the place of this lower-case letter.
pub fn us_key(letter: char) -> Option<char> {
    let mut pairs = LAYOUTS.iter().flat_map(|(theirs, ours)| theirs.chars().zip(ours.chars()));
    pairs.find(|&(theirs, _)| theirs == letter).map(|(_, ours)| ours)
}
