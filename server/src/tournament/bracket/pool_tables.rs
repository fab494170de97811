//! How each pool stands, and who goes on from it.

use std::collections::BTreeSet;

use minoduel_shared::protocol::{EntrantStatus, Part};

use super::{
    draw::{Draw, System},
    matches::{EntrantId, Match},
    placing::Placing,
    pools::Pools,
    rematches,
    round_robin::RoundRobin,
    standings::{Facts, Standings},
};

impl Pools {
    /// Each pool is ranked as a round robin is, but the seeds break a last tie.
    pub(super) fn tables(&self, facts: &Facts) -> Vec<Standings> {
        self.members(&facts.draw.seeds).iter().map(|members| table(members, facts)).collect()
    }

    /// The first rows of a pool's table, which go on to the bracket.
    pub fn advancing<'a>(&self, table: &'a Standings) -> &'a [Placing] {
        let may_go_on = |it: &&Placing| it.status == EntrantStatus::In && it.absence.is_none();
        &table.rows[..table.rows.iter().take(self.advance).take_while(may_go_on).count()]
    }

    /// Pools' winners get the top seeds, in the order of their pools, runners-up the next, and so on.
    /// Within that, those of one pool meet again as late as they can.
    pub fn bracket_seeds(&self, tables: &[Standings]) -> Vec<Option<EntrantId>> {
        let advancing: Vec<_> = tables.iter().map(|it| self.advancing(it)).collect();
        let seeds = rematches::seeds(&Vec::from_iter(advancing.iter().map(|it| it.len())));
        let mut seeded = vec![None; seeds.iter().flatten().count()];
        for (&seed, row) in seeds.iter().flatten().zip(advancing.into_iter().flatten()) {
            seeded[seed] = Some(row.entrant);
        }
        seeded
    }
}

fn table(members: &[EntrantId], facts: &Facts) -> Standings {
    let local = |id| members.iter().position(|&it| it == id);
    let in_pools = facts.matches.iter().take_while(|it| it.part == Part::Pool);
    let matches: Vec<_> = in_pools.filter_map(|it| it.between(local)).collect();
    let outcomes = matches.iter().filter_map(Match::outcome);
    let absentees: BTreeSet<_> = outcomes.flat_map(|it| it.absentees().to_vec()).collect();
    let those =
        |is_one: &dyn Fn(usize) -> bool| (0..members.len()).filter(|&at| is_one(at)).collect();
    let draw = Draw {
        system: System::RoundRobin(RoundRobin::default()),
        pools: None,
        seeds: (0..members.len()).map(Some).collect(),
        ..*facts.draw
    };
    let mut table = Standings::of(&Facts {
        draw: &draw,
        matches: &matches,
        pools: &[],
        withdrawn: &those(&|at| facts.withdrawn.contains(&members[at])),
        // Someone whose opponents have all withdrawn has had no match to come to.
        came: &those(&|at| facts.came.contains(&members[at]) || !absentees.contains(&at)),
        is_over: !matches.iter().any(Match::is_pending),
    });
    for (row, place) in table.rows.iter_mut().zip(1..) {
        (row.entrant, row.place) = (members[row.entrant], place);
        if row.status == EntrantStatus::Out {
            row.status = EntrantStatus::In;
        }
    }
    Standings { champion: None, level_for_title: Vec::new(), ..table }
}
