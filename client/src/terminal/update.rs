//! The escape sequences that turn one frame into the next.

use std::fmt;

use crossterm::{
    Command,
    cursor::MoveTo,
    style::{Attribute, SetAttribute, SetAttributes, SetBackgroundColor, SetForegroundColor},
    terminal::{BeginSynchronizedUpdate, EndSynchronizedUpdate},
};

use super::{grid::Grid, style::Style};

/// Writes the cells of `next` that are among the `changes`. It expects the plain style, and leaves it.
pub fn write(out: &mut String, next: &Grid, changes: &[(u16, u16)]) -> fmt::Result {
    if changes.is_empty() {
        return Ok(());
    }
    BeginSynchronizedUpdate.write_ansi(out)?;
    let (mut cursor, mut style) = (None, Style::PLAIN);
    for &(x, y) in changes {
        if cursor.replace((x + 1, y)) != Some((x, y)) {
            MoveTo(x, y).write_ansi(out)?;
        }
        let wanted = next.cell(x, y).style;
        change_style(out, style, wanted)?;
        style = wanted;
        next.push_text(x, y, out);
    }
    SetAttribute(Attribute::Reset).write_ansi(out)?;
    EndSynchronizedUpdate.write_ansi(out)
}

fn change_style(out: &mut String, mut from: Style, to: Style) -> fmt::Result {
    if from.attributes != to.attributes {
        SetAttribute(Attribute::Reset).write_ansi(out)?;
        SetAttributes(to.attributes).write_ansi(out)?;
        from = Style::PLAIN;
    }
    if from.fg != to.fg {
        SetForegroundColor(to.fg).write_ansi(out)?;
    }
    if from.bg != to.bg {
        SetBackgroundColor(to.bg).write_ansi(out)?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terminal::{Cell, Color};

    #[test]
    fn a_move_or_a_colour_is_written_only_where_it_is_needed() {
        // Otherwise it would depend on `NO_COLOR`.
        crossterm::style::force_color_output(true);
        let (shown, mut out) = (Grid::new(6, 1), String::new());
        write(&mut out, &shown, &shown.changes_from(&shown)).unwrap();
        assert_eq!(out, "");

        let (mut next, red) = (shown.clone(), Style::PLAIN.fg(Color::Red));
        for (x, letter, style) in
            [(0, 'a', red), (1, 'b', red.bg(Color::Blue)), (3, 'c', red.bold()), (4, 'd', red)]
        {
            *next.cell_mut(x, 0).unwrap() = Cell::new(letter, style);
        }
        write(&mut out, &next, &next.changes_from(&shown)).unwrap();
        assert_eq!(
            out.replace("\x1b[", "<"),
            "<?2026h<1;1H<38;5;9ma<48;5;12mb<1;4H<0m<1m<38;5;9mc<0m<38;5;9md<0m<?2026l"
        );
    }
}
