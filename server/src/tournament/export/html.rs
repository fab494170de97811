//! One page that needs no other file and has no script.

use maud::{DOCTYPE, Markup, PreEscaped, html};
use minoduel_words::say;

use super::{
    sheet::{Round, Sheet, Table},
    svg,
};

const STYLE: &str = include_str!("page.css");

pub(super) fn write(sheet: &Sheet) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(say!(language_code)) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { (&*sheet.title) }
                style { (PreEscaped(STYLE)) }
            }
            body { main { (contents(sheet)) } }
        }
    };
    page.into_string() + "\n"
}

fn contents(sheet: &Sheet) -> Markup {
    html! {
        header {
            h1 { (&*sheet.title) }
            p { (sheet.details) }
        }
        @if let Some(name) = &sheet.champion {
            p.champion { small { (say!(champion)) } bdi { (&**name) } }
        }
        @if !sheet.brackets.is_empty() {
            section {
                h2 { (say!(tab_bracket)) }
                div.scrolls tabindex="0" { (svg::brackets(sheet)) }
            }
        }
        (table(&sheet.standings))
        @if !sheet.pools.is_empty() {
            div.pools { @for pool in &sheet.pools { (table(pool)) } }
        }
        @if !sheet.rounds.is_empty() {
            section { @for each in &sheet.rounds { (round(each)) } }
        }
        @if !sheet.tournaments.is_empty() {
            section {
                h2 { (say!(tournaments)) }
                dl { @for (name, line) in &sheet.tournaments { div { dt { (&**name) } dd { (line) } } } }
            }
        }
    }
}

fn table(table: &Table) -> Markup {
    html! {
        section {
            h2 { (table.title) }
            div.scrolls tabindex="0" {
                table {
                    thead { tr { td {} td {} @for column in &table.columns { th scope="col" { (column) } } } }
                    tbody {
                        @for row in &table.rows {
                            tr.marked[row.is_marked] {
                                td { (row.place) }
                                th scope="row" {
                                    bdi { (&*row.name) }
                                    @if !row.note.is_empty() { " " small { (row.note) } }
                                }
                                @for cell in &row.cells { td { (cell) } }
                            }
                        }
                    }
                }
            }
            @if !table.caption.is_empty() { p { (table.caption) } }
        }
    }
}

fn round(round: &Round) -> Markup {
    html! {
        details {
            summary { (round.title) }
            ul {
                @for sides in round.matches.iter().flatten() {
                    li { @for side in sides { div.marked[side.has_won] { bdi { (side.name) } b { (side.score) } } } }
                }
            }
        }
    }
}
