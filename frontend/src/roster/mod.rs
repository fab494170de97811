//! A list of players as people keep one: lines, commas, or a spreadsheet with or without a header.

use csv_core::{ReadFieldResult, ReaderBuilder};
use minoduel_shared::{
    fields::{excerpt, fold},
    protocol::{MAX_CLIENT_BYTES, Name, TournamentOptions},
};
use minoduel_words::say;

use crate::wording;

const MAX_TEXT_BYTES: usize = 1 << 20;
/// What a header calls the players' column, the likeliest first. One that only ends in a word counts too.
const HEADINGS: &str = "nickname handle gamertag username 닉네임 ニックネーム ハンドルネーム \
                        playername player entrant participant 참가자 선수 플레이어 参加者 選手 プレイヤー \
                        name member 이름 성명 名前 氏名 プレイヤー名";

/// A row's number in the text, and its cells.
type Row = (u64, Vec<String>);

/// In their order.
pub fn parse(text: &str) -> Result<Vec<Name>, String> {
    if text.len() > MAX_TEXT_BYTES {
        return Err(say!(roster_too_large).to_owned());
    }
    if text.contains(['\0', char::REPLACEMENT_CHARACTER]) {
        return Err(say!(roster_not_text).to_owned());
    }
    let mut names = Vec::<Name>::new();
    for (line, cell) in without_bullets(name_cells(rows(text))) {
        let wrong = |why| {
            say!(roster_bad_name, line, name = excerpt(&cell).replace(char::is_control, " "), why)
        };
        let name = wording::typed_name(&cell).map_err(wrong)?;
        // They may be two people.
        if names.iter().any(|it| it.to_lowercase() == name.to_lowercase()) {
            return Err(wrong(say!(roster_twice).to_owned()));
        }
        names.push(name);
        if names.len() > TournamentOptions::MAX_ENTRANTS {
            return Err(say!(refusal_tournament_full, limit = TournamentOptions::MAX_ENTRANTS));
        }
    }
    match names.iter().map(|name| name.len() + 1).sum::<usize>() {
        0 => Err(say!(roster_empty).to_owned()),
        bytes if bytes > MAX_CLIENT_BYTES - 512 => Err(say!(roster_too_large).to_owned()),
        _ => Ok(names),
    }
}

/// Those that have anything in them.
fn rows(text: &str) -> Vec<Row> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    let text = text.replace(['、', '，'], ",") + "\n";
    let count = |sign| text.matches(sign).count();
    let lines_with = |sign| text.lines().filter(|line| line.trim().contains(sign)).count();
    let delimiter = match text.as_bytes() {
        // Excel's way to name it.
        &[b's', b'e', b'p', b'=', sign, b'\n', ..] => sign,
        _ if lines_with('\t') >= lines_with(',').max(1) => b'\t',
        _ if count(';') >= count(',').max(1) || count(';') >= count('\n') => b';',
        _ => b',',
    };
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut rest, mut buffer, mut filled) = (text.as_bytes(), vec![0; text.len()], 0);
    let (mut rows, mut cells) = (Vec::new(), Vec::new());
    loop {
        let (result, read, written) = reader.read_field(rest, &mut buffer[filled..]);
        (rest, filled) = (&rest[read..], filled + written);
        match result {
            ReadFieldResult::InputEmpty => {}
            ReadFieldResult::Field { record_end } => {
                let cell = String::from_utf8_lossy(&buffer[..std::mem::take(&mut filled)]);
                cells.push(cell.trim().to_owned());
                if record_end {
                    rows.push((reader.line() - 1, std::mem::take(&mut cells)));
                }
            }
            ReadFieldResult::OutputFull | ReadFieldResult::End => break,
        }
    }
    // A list from a chat may be in a block of code.
    let is_markup = |cell: &str| cell.starts_with("sep=") || cell.starts_with("```");
    rows.retain(|(_, cells)| width(cells) > 0 && !is_markup(&cells[0]));
    rows
}

/// How many are not empty.
fn width(cells: &[String]) -> usize {
    cells.iter().filter(|cell| !cell.is_empty()).count()
}

/// Where the players' column is, if this row is a header.
fn heading_in(cells: &[String]) -> Option<usize> {
    let headings = || HEADINGS.split_whitespace();
    let find = |is_like: &dyn Fn(&str, &str) -> bool| {
        headings().find_map(|heading| {
            cells
                .iter()
                .position(|cell| is_like(cell.trim_end_matches([':', '?', 's', 'S']), heading))
        })
    };
    let ends_in = |cell: &str, heading: &str| {
        width(cells) > 1 && cell.to_lowercase().ends_with(&format!(" {heading}"))
    };
    find(&|cell, heading| fold(cell) == heading).or_else(|| find(&ends_in))
}

/// A number, a date or an e-mail address.
fn is_data(cell: &str) -> bool {
    cell.contains('@') && cell.contains('.')
        || cell.contains(char::is_numeric) && !cell.contains(char::is_alphabetic)
}

/// The cells that are names, each with its line.
fn name_cells(rows: Vec<Row>) -> Vec<(u64, String)> {
    // A title may stand above the header, in a row that has fewer cells.
    let titles = rows.windows(2).take(3).rposition(|pair| {
        width(&pair[0].1) == 1 && width(&pair[1].1) > 1 && heading_in(&pair[1].1).is_some()
    });
    let rows = &rows[titles.map_or(0, |last| last + 1)..];
    let (rows, column) = match rows {
        [(_, header), rest @ ..]
            if let Some(column) = heading_in(header)
                && (column == 0 || !rest.is_empty()) =>
        {
            (rest, (width(header) > 1).then_some(column))
        }
        _ => unlabelled_table(rows).map_or((rows, None), |(rows, column)| (rows, Some(column))),
    };
    let mut names = Vec::new();
    for (line, cells) in rows {
        match column {
            // An export puts an apostrophe before what a spreadsheet would take for a number.
            Some(column) => names.extend(
                cells
                    .get(column)
                    .map(|cell| (*line, cell.strip_prefix('\'').unwrap_or(cell).to_owned())),
            ),
            None => names.extend(cells.iter().map(|cell| (*line, cell.clone()))),
        }
    }
    names.retain(|(_, name)| !name.is_empty());
    names
}

/// A column of data shows that these are a table, and no list. Gives its rows without any header, and
/// its first column that is not data.
fn unlabelled_table(rows: &[Row]) -> Option<(&[Row], usize)> {
    let columns = 0..rows.first()?.1.len();
    let is_data_in = |rows: &[Row], column: usize| {
        rows.len() > 1
            && rows.iter().all(|(_, cells)| cells.get(column).is_some_and(|it| is_data(it)))
    };
    let rows = [rows, &rows[1..]]
        .into_iter()
        .find(|rows| columns.clone().any(|it| is_data_in(rows, it)))?;
    let has_names = |&column: &usize| {
        !is_data_in(rows, column) && rows[0].1.get(column).is_some_and(|it| !it.is_empty())
    };
    Some((rows, columns.clone().find(has_names)?))
}

/// Takes off `1.` or `-` in front, if every name has one.
fn without_bullets(names: Vec<(u64, String)>) -> Vec<(u64, String)> {
    let bare = |(line, name): &(u64, String)| {
        let after_number = name.trim_start_matches(|it: char| it.is_ascii_digit());
        let rest = match after_number.len() < name.len() {
            true => after_number.strip_prefix(['.', ')'])?,
            false => name
                .strip_prefix(['•', '・'])
                .or(name.strip_prefix("- "))
                .or(name.strip_prefix("* "))?,
        };
        Some((*line, rest.trim().to_owned()))
    };
    names.iter().map(bare).collect::<Option<_>>().unwrap_or(names)
}

#[cfg(test)]
mod tests;
