//! Each text that a canvas is given, to find those that are not whole on the screen afterwards.

use std::cell::RefCell;

use crate::{
    terminal::Grid,
    ui::canvas::{Area, width_of},
};

thread_local! {
    static WRITTEN: RefCell<Option<Vec<(i32, i32, String)>>> = const { RefCell::new(None) };
}

pub fn note(x: i32, y: i32, text: &str) {
    WRITTEN.with_borrow_mut(|all| all.iter_mut().for_each(|all| all.push((x, y, text.to_owned()))));
}

/// What is cleared for a popup or for news is covered on purpose.
pub fn cover(area: Area) {
    let is_under = |(x, y, text): &(i32, i32, String)| {
        (area.y..area.y + area.height).contains(y)
            && *x < area.x + area.width
            && area.x < x + width_of(text)
    };
    WRITTEN.with_borrow_mut(|all| all.iter_mut().for_each(|all| all.retain(|it| !is_under(it))));
}

/// Pictures made of blocks do not count. These are the texts that `draw` has cut off, drawn outside their place, or drawn over.
pub fn damaged(draw: impl FnOnce() -> Grid) -> Vec<String> {
    WRITTEN.set(Some(Vec::new()));
    let grid = draw();
    let (width, height) = grid.size();
    let is_whole = |(x, y, text): &(i32, i32, String)| {
        let (Ok(x), Ok(y)) = (u16::try_from(*x), u16::try_from(*y)) else { return false };
        let mut shown = String::new();
        for column in
            (x..width).filter(|&column| y < height && (column == x || !grid.is_wide(column - 1, y)))
        {
            grid.push_text(column, y, &mut shown);
        }
        shown.starts_with(text.trim_end())
    };
    let all = WRITTEN.take().unwrap().into_iter();
    all.filter(|it| it.2.contains(char::is_alphanumeric) && !is_whole(it)).map(|it| it.2).collect()
}
