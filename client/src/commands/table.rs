//! Standings as lines of text.

use minoduel_frontend::tournament::Table;

use crate::ui::{padded, width_of};

const NAME_WIDTH: i32 = 43;
const VALUE_WIDTH: i32 = 6;

/// A blank one comes first.
pub fn lines(table: &Table) -> Vec<String> {
    let line = |start: &str, values: &mut dyn Iterator<Item = &str>| {
        let columns = values.zip(&table.columns).map(|(text, heading)| {
            padded("", VALUE_WIDTH.max(width_of(heading) + 1) - width_of(text)) + text
        });
        padded(start, NAME_WIDTH) + &columns.collect::<String>()
    };
    let mut lines = vec![String::new(), line(&table.title, &mut table.columns.iter().copied())];
    for row in &table.rows {
        let start = format!("{:>4} {} {}", row.place, row.name.text, row.note);
        lines.push(line(&start, &mut row.values.iter().map(String::as_str)));
    }
    lines.extend((!table.caption.is_empty()).then(|| table.caption.clone()));
    lines
}
