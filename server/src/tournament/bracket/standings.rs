//! Places: which results count, what breaks a tie, and who has the title.

use std::{cmp::Reverse, collections::BTreeSet};

use minoduel_shared::protocol::{Absence, EntrantStatus, Part};

use super::{
    draw::Draw,
    matches::{EntrantId, Match, Outcome},
    placing::{Merit, Placing},
    play_off,
};

/// What standings are made from.
pub(super) struct Facts<'a> {
    pub draw: &'a Draw,
    pub matches: &'a [Match],
    /// The table of each, which stands for its matches.
    pub pools: &'a [Standings],
    pub withdrawn: &'a BTreeSet<EntrantId>,
    /// Those who are known to have been there.
    pub came: &'a BTreeSet<EntrantId>,
    pub is_over: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Standings {
    /// The best first.
    pub rows: Vec<Placing>,
    pub champion: Option<EntrantId>,
    /// The numbers of the matches whose results are left out.
    pub uncounted: BTreeSet<u32>,
    /// Those who have to play for the title, by seed.
    pub(super) level_for_title: Vec<EntrantId>,
}

/// Nobody is placed above someone of a later group.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    NeverCame,
    Dropout,
    Withdrawn,
    Contender,
}

/// More is better, and the weightiest comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Rank {
    play_offs_reached: usize,
    group: Group,
    merit: Merit,
    play_offs: Vec<u32>,
    seed: Option<Reverse<u32>>,
}

impl Standings {
    pub(super) fn of(facts: &Facts) -> Self {
        let Facts { draw, matches, is_over, .. } = *facts;
        let matches =
            &matches[matches.partition_point(|it| it.part == Part::Pool && draw.pools.is_some())..];
        let (main, play_offs) =
            matches.split_at(matches.partition_point(|it| it.part != Part::PlayOff));
        let mut table = facts.blank_table(main, play_offs);
        let (mut counted, mut uncounted) = (Vec::new(), BTreeSet::new());
        for (number, outcome) in main.iter().filter_map(|it| Some((it.number, it.outcome()?))) {
            if facts.counts(&table, &outcome) {
                counted.push(outcome);
            } else {
                uncounted.insert(number);
            }
        }
        tally(&mut table, &counted, &draw.byes(main), draw.forfeited_rounds());
        play_off::count_wins(&mut table, play_offs);
        let mut merits = draw.merits(&mut table, main, &counted);
        for pool in facts.pools {
            uncounted.extend(&pool.uncounted);
            pool.rows
                .iter()
                .for_each(|it| add_pool_row(&mut table[it.entrant], &mut merits[it.entrant], it));
        }

        let mut ranked: Vec<_> =
            table.into_iter().zip(merits).map(|(it, merit)| (facts.rank(&it, merit), it)).collect();
        ranked.sort_by(|(one, a), (two, b)| {
            two.cmp(one).then((a.losses, a.seed).cmp(&(b.losses, b.seed)))
        });
        let mut leaders: Vec<_> = ranked
            .iter()
            .take_while(|(rank, _)| is_over && rank.group == Group::Contender)
            .take_while(|(rank, _)| *rank == ranked[0].0)
            .map(|(_, it)| it)
            .collect();
        leaders.sort_by_key(|it| it.seed);
        let champion = match leaders[..] {
            [only] if draw.crowns(only.entrant, matches) => Some(only.entrant),
            _ => None,
        };
        // Leaders who have won nothing in a play-off have all stayed away from it.
        let is_level =
            leaders.len() > 1 && !draw.is_elimination() && leaders[0].play_offs.last() != Some(&0);
        let level_for_title =
            if is_level { leaders.iter().map(|it| it.entrant).collect() } else { Vec::new() };
        let is_title_vacant = is_over && champion.is_none() && !draw.has_old_ranking;
        let rows = with_places(ranked, if is_title_vacant { 2 } else { 1 });
        Self { rows, champion, uncounted, level_for_title }
    }
}

impl Facts<'_> {
    /// By entrant, with only the seeds, who is still in it and who is absent.
    fn blank_table(&self, main: &[Match], play_offs: &[Match]) -> Vec<Placing> {
        let players_of = |matches: &mut dyn Iterator<Item = &Match>| {
            Some(matches.flat_map(Match::entrants).collect::<BTreeSet<_>>())
        };
        let still_in = match play_offs.last() {
            _ if self.is_over => Some(BTreeSet::new()),
            Some(last) => players_of(&mut play_offs.iter().filter(|it| it.round == last.round)),
            None if self.draw.is_elimination() && !main.is_empty() => {
                players_of(&mut main.iter().filter(|it| it.is_pending()))
            }
            None => None,
        };
        let row = |(id, seed)| {
            let status = if self.withdrawn.contains(&id) {
                EntrantStatus::Withdrawn
            } else if still_in.as_ref().is_none_or(|it| it.contains(&id)) {
                EntrantStatus::In
            } else {
                EntrantStatus::Out
            };
            let never_came = status != EntrantStatus::In && !self.came.contains(&id);
            let absence = (never_came && !self.draw.has_old_ranking).then_some(Absence::NeverCame);
            Placing { status, absence, ..Placing::new(id, 1, seed) }
        };
        let mut table: Vec<_> = self.draw.entrants().zip(1..).map(row).collect();
        table.sort_by_key(|it| it.entrant);
        for id in self.draw.dropouts(main, &table) {
            table[id].absence = Some(Absence::Dropout);
        }
        table
    }

    fn counts(&self, table: &[Placing], outcome: &Outcome) -> bool {
        let is_absent = |id: EntrantId| table[id].absence.is_some();
        if self.draw.leaves_out_absentees() {
            !outcome.players.into_iter().any(is_absent)
        } else {
            !outcome.winner().is_some_and(is_absent)
        }
    }

    fn rank(&self, row: &Placing, merit: Merit) -> Rank {
        let is_by_points = !self.draw.is_elimination();
        // Until the end a place is only a line of the table, and those who are level go by seed.
        let is_provisional =
            !self.is_over && self.matches.last().is_none_or(|it| it.part != Part::PlayOff);
        let group = match row.absence {
            Some(Absence::NeverCame) => Group::NeverCame,
            Some(Absence::Dropout) => Group::Dropout,
            None if is_by_points && row.status == EntrantStatus::Withdrawn => Group::Withdrawn,
            None => Group::Contender,
        };
        Rank {
            play_offs_reached: row.play_offs.len(),
            group,
            merit: if row.absence.is_some() { Merit::default() } else { merit },
            play_offs: row.play_offs.clone(),
            seed: (is_by_points && (self.draw.has_old_ranking || is_provisional))
                .then_some(Reverse(row.seed)),
        }
    }
}

/// Those who have not reached the bracket are placed by their place in their pool.
fn add_pool_row(row: &mut Placing, merit: &mut Merit, in_pool: &Placing) {
    row.wins += in_pool.wins;
    row.losses += in_pool.losses;
    row.rounds = [0, 1].map(|side| row.rounds[side].saturating_add(in_pool.rounds[side]));
    if *merit == Merit::default() {
        *merit = [Part::Pool as i64, -i64::from(in_pool.place), 0];
        row.absence = row.absence.or(in_pool.absence);
    }
}

fn tally(table: &mut [Placing], counted: &[Outcome], byes: &[EntrantId], forfeited_rounds: u32) {
    for outcome in counted {
        if let Some(winner) = outcome.winner() {
            table[winner].wins += 1;
        }
        outcome.losers().iter().for_each(|&id| table[id].losses += 1);
        let lost = [0, 1].map(|side| {
            let is_absent = outcome.absentees().contains(&outcome.players[side]);
            if is_absent { forfeited_rounds } else { outcome.score[1 - side] }
        });
        for (side, id) in outcome.players.into_iter().enumerate() {
            let won = if outcome.has_winner { lost[1 - side] } else { 0 };
            let [all_won, all_lost] = table[id].rounds;
            table[id].rounds = [all_won.saturating_add(won), all_lost.saturating_add(lost[side])];
        }
    }
    for &id in byes {
        table[id].byes += u32::from(table[id].absence.is_none());
    }
}

/// Those who are level in everything share a place.
fn with_places(ranked: Vec<(Rank, Placing)>, first_place: u32) -> Vec<Placing> {
    let (mut rows, mut next) = (Vec::with_capacity(ranked.len()), first_place);
    for level in ranked.chunk_by(|(one, _), (two, _)| one == two) {
        let place = next.max(rows.len() as u32 + 1);
        rows.extend(level.iter().map(|(_, row)| Placing { place, ..row.clone() }));
        next = place + 1;
    }
    rows
}
