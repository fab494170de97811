//! A whole bot for the Tetris Bot Protocol, and a small one: it drops each piece where it leaves the
//! fewest holes and lies lowest. It uses nothing of minoduel, so it can start a bot of your own.

use std::{collections::VecDeque, error::Error};

use serde::{Deserialize, Serialize};
use serde_json::json;

const ORIENTATIONS: [&str; 4] = ["north", "east", "south", "west"];

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
enum Message {
    Rules,
    Start(Game),
    Suggest,
    Play {
        r#move: Move,
    },
    NewPiece {
        piece: char,
    },
    Quit,
    #[serde(other)]
    Other,
}

#[derive(Default, Deserialize)]
struct Game {
    /// From the bottom up.
    board: Vec<[Option<char>; 10]>,
    /// The piece in play comes first.
    queue: VecDeque<char>,
}

#[derive(Deserialize)]
struct Move {
    location: Location,
}

#[derive(Clone, Serialize, Deserialize)]
struct Location {
    r#type: char,
    orientation: String,
    x: i32,
    y: i32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let about = json!({ "type": "info", "name": "sample", "version": "1", "author": "minoduel", "features": [] });
    println!("{about}");
    let mut game = Game::default();
    for line in std::io::stdin().lines() {
        match serde_json::from_str(&line?)? {
            Message::Rules => println!("{}", json!({ "type": "ready" })),
            Message::Start(start) => game = start,
            Message::Suggest => {
                let moves =
                    game.drops().into_iter().map(|at| json!({ "location": at, "spin": "none" }));
                println!("{}", json!({ "type": "suggestion", "moves": moves.collect::<Vec<_>>() }));
            }
            Message::Play { r#move } => game.play(&r#move.location),
            Message::NewPiece { piece } => game.queue.push_back(piece),
            Message::Quit => break,
            Message::Other => {}
        }
    }
    Ok(())
}

impl Game {
    /// Where the piece lands from each column in each orientation, best first. All are suggested,
    /// since near the top the best may be out of reach.
    fn drops(&self) -> Vec<Location> {
        let Some(&piece) = self.queue.front() else { return Vec::new() };
        let mut drops = Vec::new();
        for (orientation, x) in
            ORIENTATIONS.iter().flat_map(|&each| (0..10).map(move |x| (each, x)))
        {
            let at = |y| Location { r#type: piece, orientation: orientation.to_owned(), x, y };
            let fits = |at: &Location| at.cells().iter().all(|&cell| self.is_free(cell));
            drops.extend((0..=20).rev().map(at).take_while(fits).last());
        }
        drops.sort_by_key(|at| {
            let cells = at.cells();
            let covers_a_hole =
                |&&(x, y): &&_| self.is_free((x, y - 1)) && !cells.contains(&(x, y - 1));
            10 * cells.iter().filter(covers_a_hole).count() as i32
                + cells.iter().map(|cell| cell.1).sum::<i32>()
        });
        drops
    }

    fn is_free(&self, (x, y): (i32, i32)) -> bool {
        self.board.get(y as usize).and_then(|row| row.get(x as usize)) == Some(&None)
    }

    fn play(&mut self, at: &Location) {
        for (x, y) in at.cells() {
            self.board[y as usize][x as usize] = Some(at.r#type);
        }
        self.board.retain(|row| row.contains(&None));
        self.board.resize(40, [None; 10]);
        self.queue.pop_front();
    }
}

impl Location {
    fn cells(&self) -> [(i32, i32); 4] {
        let facing_north = match self.r#type {
            'I' => [(-1, 0), (0, 0), (1, 0), (2, 0)],
            'O' => [(0, 0), (1, 0), (0, 1), (1, 1)],
            'T' => [(-1, 0), (0, 0), (1, 0), (0, 1)],
            'L' => [(-1, 0), (0, 0), (1, 0), (1, 1)],
            'J' => [(-1, 0), (0, 0), (1, 0), (-1, 1)],
            'S' => [(-1, 0), (0, 0), (0, 1), (1, 1)],
            _ => [(-1, 1), (0, 1), (0, 0), (1, 0)],
        };
        facing_north.map(|cell| {
            let turns = ORIENTATIONS.iter().take_while(|&&each| each != self.orientation);
            let (dx, dy) = turns.fold(cell, |(dx, dy), _| (dy, -dx));
            (self.x + dx, self.y + dy)
        })
    }
}
