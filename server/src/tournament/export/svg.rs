//! A picture of the bracket, or else of the pools or the table. Sizes are in pixels.

use maud::{Markup, html};
use minoduel_words::say;
use unicode_width::UnicodeWidthChar;

use super::sheet::{Round, Sheet, Side, Table};

const PAGE: &str = "#0b0d16";
const CARD: &str = "#1c2136";
const LINE: &str = "#4a5378";
const TEXT: &str = "#e6e9f2";
const DIM: &str = "#9ca3bb";
const ACCENT: &str = "#5fd0ff";
const GOOD: &str = "#7be08a";

const FONT: u32 = 15;
const MARGIN: u32 = 24;
const ROW: u32 = 26;
/// Between rounds, and between two cards of one round.
const GAP: [u32; 2] = [28, 12];
/// More could not be read in a chat.
const MAX_ROWS: usize = 32;
const MAX_COLUMNS: usize = 20;

/// Something drawn from the origin.
struct Block {
    markup: Markup,
    width: u32,
    height: u32,
}

/// No font is at hand, so this errs on the wide side.
fn width_of(text: &str, size: u32) -> u32 {
    let percent = |letter: char| match letter.width() {
        Some(0) => 0,
        Some(2) => 110,
        _ if "WMwm@%".contains(letter) => 105,
        _ if letter.is_ascii() && !letter.is_ascii_uppercase() => 64,
        _ => 80,
    };
    text.chars().map(percent).sum::<u32>() * size / 100
}

/// `y` is the top of its row.
fn text(text: &str, [x, y]: [u32; 2], colour: &str, anchor: &str) -> Markup {
    // XML has no way to write these two.
    let text = text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    html! { text x=(x) y=(y + 18) fill=(colour) text-anchor=(anchor) { (text) } }
}

fn stacked(blocks: impl IntoIterator<Item = Block>) -> Block {
    let (mut width, mut height, mut parts) = (0, 0, Vec::new());
    for block in blocks {
        height += if parts.is_empty() { 0 } else { MARGIN };
        parts.push(html! { g transform=(format!("translate(0 {height})")) { (block.markup) } });
        (width, height) = (width.max(block.width), height + block.height);
    }
    Block { markup: html! { @for part in parts { (part) } }, width, height }
}

fn picture(label: &str, block: Block, margin: u32) -> Markup {
    let [width, height] = [block.width, block.height].map(|side| side + 2 * margin);
    let label = label.replace(['\u{fffe}', '\u{ffff}'], "");
    html! {
        svg xmlns="http://www.w3.org/2000/svg" role="img" aria-label=(label) width=(width) height=(height)
            viewBox=(format!("0 0 {width} {height}")) style=(format!("--width:{width}px"))
            font-family="system-ui, sans-serif" font-size=(FONT)
        {
            rect width="100%" height="100%" fill=(PAGE) {}
            g transform=(format!("translate({margin} {margin})")) { (block.markup) }
        }
    }
}

pub(super) fn write(sheet: &Sheet) -> String {
    let mut blocks = vec![heading(sheet)];
    if !sheet.brackets.is_empty() {
        blocks.extend(sheet.brackets.iter().map(|side| bracket(side)));
    } else if !sheet.pools.is_empty() {
        blocks.extend(sheet.pools.iter().map(|it| table(it, heading_width(sheet))));
    } else {
        blocks.push(table(&sheet.standings, heading_width(sheet)));
    }
    picture(&sheet.title, stacked(blocks), MARGIN).into_string() + "\n"
}

/// For the page, which has its own heading.
pub(super) fn brackets(sheet: &Sheet) -> Markup {
    picture(say!(tab_bracket), stacked(sheet.brackets.iter().map(|side| bracket(side))), 0)
}

fn heading_width(sheet: &Sheet) -> u32 {
    width_of(&sheet.title, 2 * FONT).max(width_of(&sheet.details, FONT))
}

fn heading(sheet: &Sheet) -> Block {
    let markup = html! {
        g font-size=(2 * FONT) font-weight="bold" { (text(&sheet.title, [0, 8], TEXT, "start")) }
        (text(&sheet.details, [0, 38], DIM, "start"))
    };
    Block { markup, width: heading_width(sheet), height: 38 + ROW }
}

fn table(table: &Table, least_width: u32) -> Block {
    let rows = &table.rows[..table.rows.len().min(MAX_ROWS)];
    let column_width = |(index, label): (usize, &String)| {
        let cells = rows.iter().map(|row| &row.cells[index]).chain([label]);
        cells.map(|cell| width_of(cell, FONT)).max().unwrap_or(0) + 18
    };
    // A part of a long season would not add up to its total, so that stands alone.
    let shown = if table.columns.len() > MAX_COLUMNS { 1 } else { MAX_COLUMNS };
    let widths: Vec<_> = table.columns.iter().take(shown).enumerate().map(column_width).collect();
    let names = rows.iter().map(|row| 48 + width_of(&row.name, FONT));
    let names = names.fold(width_of(&table.title, FONT), u32::max);
    let width = least_width.max(names + widths.iter().sum::<u32>() + 8);
    let cells = |cells: &[String], y: u32, colour: &str| {
        let right = |index: usize| width - 8 - widths[index + 1..].iter().sum::<u32>();
        html! { @for (index, cell) in cells.iter().take(widths.len()).enumerate() { (text(cell, [right(index), y], colour, "end")) } }
    };
    let more = table.rows.len() - rows.len();
    let markup = html! {
        (text(&table.title, [0, 0], ACCENT, "start"))
        (cells(&table.columns, 0, DIM))
        @for (line, row) in (1..).zip(rows) {
            @let (y, colour) = (line * ROW, if row.is_marked { GOOD } else { TEXT });
            @if line % 2 == 1 { rect y=(y) width=(width) height=(ROW) rx="4" fill=(CARD) {} }
            (text(&row.place, [34, y], DIM, "end"))
            (text(&row.name, [46, y], colour, "start"))
            (cells(&row.cells, y, colour))
        }
        @if more > 0 { (text(&say!(and_more, more), [46, (rows.len() as u32 + 1) * ROW], DIM, "start")) }
    };
    Block { markup, width, height: (rows.len() as u32 + 1 + u32::from(more > 0)) * ROW }
}

/// Spread evenly down its column, each card is level with those that lead to it.
fn bracket(rounds: &[Round]) -> Block {
    let sides = rounds.iter().flat_map(|it| it.matches.iter().flatten().flatten());
    let titles = rounds.iter().map(|it| width_of(&it.title, FONT));
    let card_width =
        sides.map(|it| width_of(&it.name, FONT) + 44).chain(titles).fold(120, u32::max);
    let height =
        rounds.iter().map(|it| it.matches.len() as u32).max().unwrap_or(0) * (2 * ROW + GAP[1]);
    let middle = |round: &Round, index: usize| {
        ROW + height * (2 * index as u32 + 1) / (2 * round.matches.len() as u32)
    };
    let markup = html! {
        @for (column, round) in rounds.iter().enumerate() {
            @let x = column as u32 * (card_width + GAP[0]);
            (text(&round.title, [x, 0], ACCENT, "start"))
            @for (index, sides) in round.matches.iter().enumerate() {
                @if let Some(sides) = sides {
                    @let y = middle(round, index);
                    (card(sides, [x, y - ROW], card_width))
                    @if let Some(next) = rounds.get(column + 1).filter(|it| it.follows) {
                        @let to = middle(next, index * next.matches.len() / round.matches.len());
                        @let half = GAP[0] / 2;
                        path d=(format!("M{} {y}h{half}V{to}h{half}", x + card_width)) fill="none" stroke=(LINE) {}
                    }
                }
            }
        }
    };
    Block {
        markup,
        width: rounds.len() as u32 * (card_width + GAP[0]) - GAP[0],
        height: ROW + height,
    }
}

fn card(sides: &[Side; 2], [x, y]: [u32; 2], width: u32) -> Markup {
    html! {
        rect x=(x) y=(y) width=(width) height=(2 * ROW) rx="6" fill=(CARD) {}
        @for (side, y) in sides.iter().zip([y + 1, y + ROW - 1]) {
            @let colour = if side.has_won { GOOD } else { DIM };
            (text(&side.name, [x + 10, y], colour, "start"))
            (text(&side.score, [x + width - 10, y], colour, "end"))
        }
    }
}
