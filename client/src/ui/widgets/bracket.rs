//! A bracket, as much of it as fits around one match.

use minoduel_frontend::{
    tournament::{BracketView, MatchCard},
    view::Text,
};

use crate::ui::canvas::{Canvas, shortened, width_of};

/// A card's two rows, and a gap.
const PITCH: i32 = 3;
/// Before a name: the match's number, and under it that it is live or how long its call has left.
const GUTTER: i32 = 5;
const SCORE: i32 = 3;
const CONNECTOR: i32 = 3;

/// Keeps the card at `focus` in view, and lights it if it `is_selected`.
pub fn draw(canvas: &mut Canvas, bracket: &BracketView, focus: (usize, usize), is_selected: bool) {
    let theme = canvas.theme;
    let cards = bracket.rounds.iter().flat_map(|round| round.cards.iter().flatten());
    let longest = cards.flat_map(|card| &card.lines).map(|line| width_of(&line.name.text)).max();
    let width = (GUTTER + longest.unwrap_or(0).clamp(10, 16) + SCORE + CONNECTOR)
        .min(canvas.width + CONNECTOR);
    let columns = ((canvas.width + CONNECTOR) / width).max(1) as usize;
    let first = focus
        .0
        .saturating_sub(usize::from(columns > 2))
        .min(bracket.rounds.len().saturating_sub(columns));
    let shown = &bracket.rounds[first..bracket.rounds.len().min(first + columns)];

    let height = PITCH * shown.iter().map(|round| round.cards.len() as i32).max().unwrap_or(0);
    let top_of = |count: usize, index: usize| match bracket.is_tree {
        true => (2 * index as i32 + 1) * height / (2 * count as i32) - 1,
        false => PITCH * index as i32,
    };
    let (rows, count) = (
        canvas.height - 1,
        bracket.rounds.get(focus.0).map_or(1, |round| round.cards.len().max(1)),
    );
    let scroll = (top_of(count, focus.1) + 1 - rows / 2).min(height - 1 - rows).max(0);

    for (column, round) in shown.iter().enumerate() {
        let x = column as i32 * width;
        canvas.text(x, 0, &shortened(&round.title, width - 1), theme.accent);
        let mut body = canvas.part(x, 1, width, rows);
        let next = shown.get(column + 1).filter(|next| next.follows);
        for (index, card) in
            round.cards.iter().enumerate().filter_map(|(index, card)| Some((index, card.as_ref()?)))
        {
            let y = top_of(round.cards.len(), index) - scroll;
            draw_card(
                &mut body.part(0, 0, width - CONNECTOR, rows),
                y,
                card,
                is_selected && (first + column, index) == focus,
            );
            if let Some(next) = next {
                let is_upper = next.cards.len() < round.cards.len() && index % 2 == 0;
                let target =
                    top_of(next.cards.len(), index * next.cards.len() / round.cards.len()) - scroll;
                let is_level = next.cards.len() == round.cards.len();
                let from = y + i32::from(is_upper || is_level);
                connect(
                    &mut body.part(width - CONNECTOR, 0, CONNECTOR, rows),
                    from,
                    target + i32::from(!is_upper),
                );
            }
        }
    }
    let more = [
        (first > 0, '←'),
        (scroll > 0, '↑'),
        (scroll + rows < height - 1, '↓'),
        (first + columns < bracket.rounds.len(), '→'),
    ];
    let arrows: String =
        more.into_iter().filter_map(|(is_more, arrow)| is_more.then_some(arrow)).collect();
    canvas.right(0, &arrows, theme.dim);
}

fn draw_card(canvas: &mut Canvas, y: i32, card: &MatchCard, is_selected: bool) {
    let theme = canvas.theme;
    let in_view = 0..canvas.height;
    let mut gutter = canvas.part(0, 0, GUTTER - 1, canvas.height);
    if in_view.contains(&y) {
        // Without its sign a number reads as a seed, but one of four digits leaves no space for it.
        let sign = if card.number < 1000 { "#" } else { "" };
        gutter.right(y, &format!("{sign}{}", card.number), theme.dim);
    }
    if let Some(note) = &card.note
        && in_view.contains(&(y + 1))
    {
        gutter.right(y + 1, &shortened(&note.text, gutter.width), theme.style(note));
    }
    for (y, line) in (y..).zip(&card.lines).filter(|(y, _)| in_view.contains(y)) {
        let style = theme.style(&Text { highlighted: false, ..line.name.clone() });
        let style = if is_selected { theme.accent.reversed() } else { style };
        let mut row = canvas.part(GUTTER, 0, canvas.width, canvas.height);
        row.rule(y, ' ', style);
        let name = shortened(&line.name.text, row.width - SCORE);
        row.text(
            0,
            y,
            &name,
            if line.name.highlighted { style.bold().underlined() } else { style },
        );
        row.right(y, &line.score, style);
    }
}

fn connect(canvas: &mut Canvas, from: i32, to: i32) {
    let wall = canvas.theme.wall;
    let [out, back] = match from.cmp(&to) {
        std::cmp::Ordering::Less => ['╮', '╰'],
        std::cmp::Ordering::Equal => ['─', '─'],
        std::cmp::Ordering::Greater => ['╯', '╭'],
    };
    (from.min(to).max(0)..from.max(to).min(canvas.height))
        .for_each(|y| canvas.put(1, y, '│', wall));
    for (x, y, c) in [(0, from, '─'), (1, from, out), (1, to, back), (2, to, '─')] {
        canvas.put(x, y, c, wall);
    }
}
