//! Where a latecomer gets in, and what that leaves as it was.

use super::*;

/// The part and the opponent of the latecomer's first match.
fn first_match(bracket: Option<Bracket>) -> (Part, Option<EntrantId>) {
    let bracket = bracket.unwrap();
    let late = Slot::Player(bracket.draw.entrants().count() - 1);
    let first = bracket.matches.iter().find(|it| it.is_pending() && it.slots.contains(&late));
    (first.unwrap().part, first.unwrap().players().map(|players| sorted(players)[0]))
}

#[test]
fn a_latecomer_gets_a_bye_s_place_or_a_play_in_or_the_losers_bracket() {
    let six = Bracket::new(draw(Format::Single, 6));
    assert_eq!(first_match(six.with_latecomer(&[], &[])), (Part::Main, Some(1)));
    let four = Bracket::new(draw(Format::Single, 4));
    assert_eq!(first_match(four.with_latecomer(&[[0, 3]], &[])), (Part::Main, Some(2)));
    assert!(after(four, &[[1, 2]]).with_latecomer(&[[0, 3]], &[]).is_none());

    let three = after(Bracket::new(draw(Format::Double, 3)), &[[1, 2]]);
    assert_eq!(first_match(three.with_latecomer(&[[0, 1]], &[])), (Part::Losers, Some(2)));
}

#[test]
fn a_match_that_is_called_is_left_alone_if_there_is_another_way_in() {
    let six = Bracket::new(draw(Format::Single, 6));
    assert_eq!(first_match(six.with_latecomer(&[], &[[1, 2]])), (Part::Main, Some(0)));
}

#[test]
fn a_latecomer_plays_at_once_in_a_round_robin() {
    let bracket = Bracket::new(draw(Format::RoundRobin, 4)).with_latecomer(&[], &[]).unwrap();
    assert_eq!(due(&bracket), [[0, 4], [1, 2]]);
}

/// If the latecomers lose every match, the night goes on as if they had not come.
#[test]
fn every_match_keeps_its_number_and_its_players_however_many_come_late() {
    let sizes = [2, 3, 4, 7, 8, 16].into_iter();
    for (size, format) in sizes.flat_map(|size| FORMATS.map(|format| (size, format))) {
        let before = Bracket::new(with_third_place(format, size));
        if (format, size) == (Format::Swiss, 2) {
            assert!(before.with_latecomer(&[], &[]).is_none(), "its only round is paired");
            continue;
        }
        // A Swiss pairs only its first round in advance.
        let known = before.matches.len() as u32;
        let calm = played(before.clone(), by_seed);
        let mut grown = before;
        for late in 1..=2 * size {
            grown = grown.with_latecomer(&[], &[]).unwrap();
            let ended = played(grown.clone(), by_seed);
            for old in calm.matches.iter().filter(|it| it.number <= known) {
                let new = ended.numbered(old.number).unwrap();
                assert_eq!(new.part, old.part);
                if old.players().is_some() {
                    assert_eq!(new.slots, old.slots, "{format:?} of {size} and {late}: {old:?}");
                }
            }
        }
    }
}

#[test]
fn a_latecomer_gives_no_walkover_to_someone_who_never_came() {
    let mut bracket = after(Bracket::new(draw(Format::Double, 3)), &[[1, 2]]);
    bracket.report(Outcome::walkover(1, 0));
    assert!(bracket.with_latecomer(&[], &[]).is_none_or(|it| !it.has_come(0)));
}
