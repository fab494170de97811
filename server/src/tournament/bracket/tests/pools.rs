//! Pools that lead into a bracket.

use super::*;

fn pools(format: Format, size: usize, pools: u32, advance: u32) -> Draw {
    Draw::new(&TournamentOptions { format, pools, advance, ..TournamentOptions::default() }, size)
}

fn tables(bracket: &Bracket) -> Vec<Vec<EntrantId>> {
    let ids = |table: &Standings| table.rows.iter().map(|it| it.entrant).collect();
    bracket.pool_tables().iter().map(ids).collect()
}

fn after_pools(draw: Draw) -> Bracket {
    let mut bracket = Bracket::new(draw);
    while bracket.is_in_pools() {
        due(&bracket).into_iter().for_each(|players| bracket.report(by_seed(players)));
    }
    bracket
}

/// The bracket's first round from the top, with a gap for each bye.
fn lines(bracket: &Bracket) -> Vec<Option<EntrantId>> {
    let knock_out = bracket.matches.iter().filter(|it| it.part != Part::Pool);
    let drawn = knock_out
        .flat_map(|it| it.sources)
        .filter(|it| matches!(it, Slot::Player(_) | Slot::Nobody));
    drawn.map(|it| if let Slot::Player(id) = it { Some(id) } else { None }).collect()
}

/// For each round, how many pairs of one pool could first meet in it.
fn rematches(pool_on_line: &[Option<usize>]) -> [u32; 8] {
    let mut counts = [0; 8];
    for (one, two) in (0..pool_on_line.len()).flat_map(|one| (0..one).map(move |two| (one, two))) {
        if pool_on_line[one].is_some() && pool_on_line[one] == pool_on_line[two] {
            counts[(one ^ two).ilog2() as usize] += 1;
        }
    }
    counts
}

/// The least of all ways to swap those who have the same place in their pools.
fn fewest_rematches(pool_on_line: &mut [Option<usize>], free: &[(usize, usize)]) -> [u32; 8] {
    let Some((&(line, place), rest)) = free.split_first() else { return rematches(pool_on_line) };
    let partners = free.iter().filter(|&&(_, other)| other == place);
    let tried = partners.map(|&(other, _)| {
        pool_on_line.swap(line, other);
        let fewest = fewest_rematches(pool_on_line, rest);
        pool_on_line.swap(line, other);
        fewest
    });
    tried.min().unwrap()
}

/// For each line of the bracket, a pool and a place in it.
fn origins(count: usize, advance: usize) -> Vec<Option<(usize, usize)>> {
    let bracket =
        after_pools(pools(Format::Single, count * advance.max(2), count as u32, advance as u32));
    let tables = tables(&bracket);
    let origin = |id| {
        (0..count).find_map(|pool| Some((pool, tables[pool].iter().position(|&it| it == id)?)))
    };
    lines(&bracket).into_iter().map(|id| origin(id?)).collect()
}

#[test]
fn no_other_seeding_that_keeps_the_places_puts_rematches_later() {
    let sizes = [(2, 2..=8), (3, 2..=6), (4, 2..=4), (5, 2..=3), (6, 2..=2), (7, 2..=2)];
    for (count, advance) in
        sizes.into_iter().flat_map(|(count, all)| all.map(move |it| (count, it)))
    {
        let origins = origins(count, advance);
        let mut pool_on_line: Vec<_> = origins.iter().map(|it| Some(it.as_ref()?.0)).collect();
        let placed =
            origins.iter().enumerate().filter_map(|(line, it)| Some((line, it.as_ref()?.1)));
        let free: Vec<_> = placed.filter(|&(_, place)| place > 0).collect();
        let ours = rematches(&pool_on_line);
        assert_eq!(ours, fewest_rematches(&mut pool_on_line, &free), "{count} pools of {advance}");
    }
}

#[test]
fn two_of_a_pool_meet_again_only_in_the_final_and_four_in_the_semi_finals() {
    for (count, advance) in (1..=26).map(|it| (it, 2)).chain([2, 4, 8, 16].map(|it| (it, 4))) {
        let pool_on_line: Vec<_> =
            origins(count, advance).iter().map(|it| Some(it.as_ref()?.0)).collect();
        let early = (pool_on_line.len() / advance).ilog2() as usize;
        assert_eq!(
            rematches(&pool_on_line)[..early],
            [0; 8][..early],
            "{count} pools of {advance}"
        );
    }
}

#[test]
fn the_seeds_snake_through_the_pools_and_the_rest_are_placed_by_their_pool() {
    let bracket = played(Bracket::new(pools(Format::Single, 10, 3, 2)), by_seed);
    assert_eq!(tables(&bracket), [vec![0, 5, 6], vec![1, 4, 7], vec![2, 3, 8, 9]]);
    let expected =
        [(1, 0), (2, 1), (3, 2), (3, 3), (5, 4), (5, 5), (7, 6), (7, 7), (7, 8), (10, 9)];
    assert_eq!(places(&bracket), expected);
    let champion = &bracket.standings().rows[0];
    assert_eq!((champion.wins, champion.byes, champion.rounds), (4, 1, [8, 0]));
}

#[test]
fn too_few_entrants_make_fewer_pools_and_still_a_final() {
    for (size, count) in [(2, 1), (3, 1), (5, 2), (8, 4)] {
        let bracket = played(Bracket::new(pools(Format::Single, size, 4, 1)), by_seed);
        assert_eq!((tables(&bracket).len(), bracket.standings().champion), (count, Some(0)));
        assert!(bracket.matches.last().unwrap().outcome().is_some());
    }
}

#[test]
fn whoever_leaves_or_never_comes_makes_way_for_the_next() {
    let mut bracket = Bracket::new(pools(Format::Single, 8, 2, 2));
    bracket.report(win(0, 7));
    bracket.withdraw(0, &[]);
    let absent = |[one, two]: Pair| {
        if one == 1 || two == 1 { Outcome::walkover(one + two - 1, 1) } else { by_seed([one, two]) }
    };
    let bracket = played(bracket, absent);
    assert_eq!(BTreeSet::from_iter(lines(&bracket).into_iter().flatten()), [2, 3, 4, 5].into());
    assert_eq!(places(&bracket)[4..], [(5, 6), (5, 7), (7, 0), (8, 1)]);
}

#[test]
fn a_withdrawal_from_the_bracket_changes_no_pool() {
    let mut bracket = after_pools(pools(Format::Single, 8, 2, 2));
    let before = (tables(&bracket), lines(&bracket));
    bracket.withdraw(0, &[]);
    assert_eq!((tables(&bracket), lines(&bracket)), before);
}

#[test]
fn a_correction_in_a_pool_draws_the_bracket_again_and_keeps_what_still_holds() {
    let bracket = played(Bracket::new(pools(Format::Single, 8, 2, 2)), by_seed);
    let number =
        bracket.matches.iter().find(|it| it.players().map(sorted) == Some([3, 4])).unwrap().number;
    let corrected = bracket.corrected(number, Some(win(4, 3)));
    assert_eq!(tables(&corrected)[0], [0, 4, 3, 7]);
    assert_eq!((due(&corrected), corrected.results().count()), (vec![[1, 4]], 13));
    assert!(bracket.corrected(number, None).is_in_pools());
}

#[test]
fn a_latecomer_joins_a_smallest_pool_until_the_bracket_is_drawn() {
    let bracket = Bracket::new(pools(Format::Single, 7, 2, 2));
    let grown = bracket.with_latecomer(&[], &[]).unwrap();
    assert_eq!(tables(&grown), [vec![0, 3, 4, 7], vec![1, 2, 5, 6]]);
    assert_eq!((&grown.matches[..9], grown.matches.len()), (&bracket.matches[..], 12));
    assert!(after_pools(bracket.draw).with_latecomer(&[], &[]).is_none());
}

#[test]
fn whatever_goes_wrong_it_ends_with_everyone_placed_once() {
    for (size, seed) in (2..=20).flat_map(|size| (0..24).map(move |seed| (size, seed))) {
        println!("{size} entrants, seed {seed}");
        let draw = pools(FORMATS[seed as usize % 2], size, 1 + seed / 2 % 4, 1 + seed / 8);
        let bracket = night(draw, u64::from(seed) + 100 * size as u64, 6);
        let Standings { rows, champion, .. } = bracket.standings();
        let placed: BTreeSet<_> = rows.iter().map(|it| it.entrant).collect();
        assert_eq!(placed, bracket.draw.entrants().collect());
        assert!(!bracket.is_in_pools());
        assert_eq!(
            Vec::from_iter(rows.iter().filter(|it| it.place == 1).map(|it| it.entrant)),
            Vec::from_iter(champion)
        );
    }
}
