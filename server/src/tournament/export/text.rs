//! A few lines to paste into a chat.

use minoduel_words::say;

use super::sheet::{Row, Sheet};

const MAX_ROWS: usize = 8;

pub(super) fn write(sheet: &Sheet) -> String {
    let mut lines = vec![sheet.title.to_string(), sheet.details.clone()];
    let rows = &sheet.standings.rows;
    let line = |Row { place, name, result, .. }: &Row| match place.parse::<u32>() {
        // A chat would number a list of `3.` and `3.` again by itself.
        Ok(place) if !sheet.is_unranked => format!("{} {name} ({result})", say!(ordinal, place)),
        _ => format!("• {name} ({result})"),
    };
    lines.extend(rows.iter().take(MAX_ROWS).map(line));
    if rows.len() > MAX_ROWS {
        lines.push(say!(and_more, more = rows.len() - MAX_ROWS));
    }
    lines.iter().map(|line| inert(line) + "\n").collect()
}

/// A chat would take `@everyone` for a call, `*ann*` for italics and `/kick` for a command, and no escape
/// works in all of them. So such signs become their full-width forms.
fn inert(line: &str) -> String {
    let letters: Vec<_> = line.chars().collect();
    let is_letter = |at: Option<usize>| {
        at.and_then(|at| letters.get(at)).is_some_and(|it| it.is_alphanumeric())
    };
    let is_active = |at: usize, sign| match sign {
        '_' => !is_letter(at.checked_sub(1)) || !is_letter(Some(at + 1)),
        ':' => letters.get(at + 1) != Some(&' '),
        '/' | '-' | '+' | '!' => at == 0,
        _ => "@*~`|<>#[]\\".contains(sign),
    };
    let widened = |(at, &sign): (usize, &char)| match is_active(at, sign) {
        true => char::from_u32(u32::from(sign) + 0xfee0).unwrap_or(sign),
        false => sign,
    };
    letters.iter().enumerate().map(widened).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_signs_that_a_chat_would_act_on_are_changed() {
        for plain in ["1st ann_b (4-0)", "Season: 김하늘!", "a/b + c"] {
            assert_eq!(inert(plain), plain);
        }
        assert_eq!(
            inert("/me @everyone *a* _b_ <@1> :x:y"),
            "／me ＠everyone ＊a＊ ＿b＿ ＜＠1＞ ：x：y"
        );
    }
}
