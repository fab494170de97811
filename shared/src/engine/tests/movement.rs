use super::*;

#[track_caller]
fn check(rules: Preset, before: &str, piece: Piece, script: &str, after: &str) {
    let mut well = well(rules, before, piece);
    play(&mut well, script);
    assert_eq!(*well.board(), after.parse().unwrap());
}

fn pieces(rules: Preset, seed: u64, count: usize) -> Vec<Piece> {
    let mut queue = Queue::new(seed, Rules::from(rules).pieces);
    (0..count).map(|_| queue.take(Rules::from(rules).pieces)).collect()
}

#[test]
fn pieces_spawn_in_their_columns() {
    check(STANDARD, "", Piece::I, "drop", "...####...");
    check(STANDARD, "", Piece::O, "drop", "....##.... ....##....");
    check(STANDARD, "", Piece::J, "drop", "...#...... ...###....");
    check(STANDARD, "", Piece::S, "drop", "....##.... ...##.....");
}

#[test]
fn a_piece_spawns_at_row_20_and_drops_one_row_if_it_can() {
    assert_eq!(Well::new(Rules::default(), 1).falling().unwrap().y, 19);
    assert_eq!(well(STANDARD, &"....#..... ".repeat(20), Piece::T).falling().unwrap().y, 20);
}

#[test]
fn full_rows_go_and_the_rest_fall_together() {
    let before = "
        .#........
        .#########
        .###.#####
        .#########
    ";
    let after = "
        ##........
        ####.#####
    ";
    check(STANDARD, before, Piece::I, "cw << drop", after);
}

#[test]
fn cells_keep_their_kind_through_clears_and_garbage() {
    let mut well = well(STANDARD, "######....", Piece::L);
    play(&mut well, "half >> drop");
    well.receive(1);
    well.falling = Falling::new(Position::spawn(Piece::O));
    play(&mut well, "<< drop");
    let kinds = [(7, 1), (0, 2), (0, 1), (6, 1)].map(|(x, y)| well.cell(x, y));
    assert_eq!(
        kinds,
        [Some(Cell::Piece(Piece::L)), Some(Cell::Piece(Piece::O)), Some(Cell::Garbage), None]
    );
    assert_eq!(make(&mut well, PLAIN[1]).rows, 0b11);
    assert_eq!((well.cell(0, 0), well.totals().garbage_cleared), (Some(Cell::Piece(Piece::I)), 2));
}

#[test]
fn a_piece_tucks_from_mid_air() {
    let before = "
        ###.......
        ..........
        ###.......
        ###.......
    ";
    let script = format!("{} << drop", "down ".repeat(17));
    check(STANDARD, before, Piece::I, &script, "###....... ####...... ###....... ###.......");
}

#[test]
fn an_action_that_changes_nothing_says_so() {
    let mut well = well(STANDARD, "", Piece::O);
    play(&mut well, "<< floor");
    for word in ["left", "<<", "down", "floor", "cw", "ccw", "half"] {
        assert_eq!(well.act(action(word)), None, "{word}");
    }
}

#[test]
fn hold_works_once_a_piece_and_the_piece_spawns_afresh() {
    let mut well = well(STANDARD, "", Piece::T);
    let next = well.previews()[0];
    play(&mut well, "cw << down hold");
    assert_eq!((well.held(), well.falling().unwrap().piece), (Some(Piece::T), next));
    assert_eq!(well.act(Action::Hold), None);
    play(&mut well, "drop hold");
    assert_eq!(well.falling(), Some(Position::spawn(Piece::T).moved(0, -1)));
}

#[test]
fn each_preset_shows_and_allows_what_it_should() {
    let facts = |preset| {
        let mut well = well(preset, "", Piece::T);
        (
            well.previews().len(),
            well.ghost().is_some(),
            well.act(Action::HalfTurn).is_some(),
            well.act(Action::Hold).is_some(),
        )
    };
    assert_eq!(
        [STANDARD, LEAGUE, CLASSIC].map(facts),
        [(5, true, true, true), (5, true, true, true), (1, false, false, false)]
    );
}

#[test]
fn classic_has_no_kicks() {
    for (preset, turns) in [(STANDARD, true), (CLASSIC, false)] {
        let mut well = well(preset, "", Piece::T);
        play(&mut well, "cw <<");
        assert_eq!(well.act(Action::Clockwise).is_some(), turns);
    }
}

#[test]
fn a_bag_holds_each_piece_once_and_uniform_pieces_do_not() {
    let is_bag = |seven: &[Piece]| Piece::ALL.iter().all(|piece| seven.contains(piece));
    assert!([STANDARD, LEAGUE].iter().all(|&preset| pieces(preset, 5, 700).chunks(7).all(is_bag)));
    let uniform = pieces(CLASSIC, 5, 7000);
    assert!(uniform.chunks(7).filter(|seven| is_bag(seven)).count() < 30);
    for piece in Piece::ALL {
        assert!((900..1100).contains(&uniform.iter().filter(|&&each| each == piece).count()));
    }
    assert_ne!(pieces(STANDARD, 5, 14), pieces(STANDARD, 6, 14));
}

#[test]
fn a_blocked_spawn_is_a_block_out_and_nothing_happens_after_it() {
    let mut well = well(STANDARD, &"....##.... ".repeat(19), Piece::O);
    play(&mut well, "drop");
    assert_eq!((well.loss(), well.falling()), (Some(Loss::BlockOut), None));
    let checksum = well.checksum();
    assert_eq!((well.act(Action::HardDrop), play(&mut well, "600")), (None, None));
    assert_eq!(well.checksum(), checksum);
}

#[test]
fn locking_wholly_above_the_well_is_a_lock_out_except_in_league() {
    let loss = |preset, rows| {
        let mut well = well(preset, &"#########. ".repeat(rows), Piece::O);
        play(&mut well, "<< drop");
        well.loss()
    };
    assert_eq!(
        [STANDARD, LEAGUE, CLASSIC].map(|preset| loss(preset, 20)),
        [Some(Loss::LockOut), None, Some(Loss::LockOut)]
    );
    assert_eq!(loss(STANDARD, 19), None);

    let mut well = well(STANDARD, &format!("###....### {}", "#########. ".repeat(20)), Piece::I);
    assert!(play(&mut well, "drop").unwrap().clear.is_some());
    assert_eq!(well.loss(), None);
}

#[test]
fn everything_above_row_39_is_solid() {
    let board = Board::default();
    let top = Position { piece: Piece::I, facing: Facing::North, x: 3, y: 39 };
    assert!(board.fits(top) && !board.fits(top.moved(0, 1)));
    let (turned, _) = Rules::default().turn(&board, top, Turn::Clockwise).unwrap();
    assert_eq!((turned.x, turned.y), (3, 36));
}
