//! The small boards of a battle, and their order.

use std::{collections::VecDeque, rc::Rc};

use minoduel_shared::{
    battle::{Battle, BattleSeries, Targeting},
    engine::{Cell, Position, VISIBLE_ROWS, WIDTH},
    picture::{is_in_danger, rows},
    protocol::Name,
    sorting::sort_by_key,
};
use minoduel_words::say;

use super::{Text, Tone, team_text};

/// With more seats than this the boards are too small for a falling piece to be worth its redrawing.
const MAX_DETAILED: usize = 16;
/// The keys 1 to 9.
const NUMBERED: usize = 9;
/// Boards change places at most this often: twice a second.
const REORDER_FRAMES: u32 = 10;

/// What a board is to the seat in view, in the order in which they matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub enum Relation {
    Target,
    Attacker,
    Teammate,
    Other,
    Out,
}

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct SmallBoard {
    pub seat: usize,
    /// The key that picks it.
    pub number: Option<usize>,
    pub name: Name,
    /// Its team's name, in that team's tone.
    pub team: Option<Text>,
    /// From the bottom to the highest cell in view.
    #[cfg_attr(
        feature = "page",
        serde(serialize_with = "super::board::as_letters"),
        tsify(type = "string[]")
    )]
    pub rows: Vec<[Option<Cell>; WIDTH]>,
    pub height: u32,
    /// Lines of garbage, both waiting and in flight.
    pub threat: u32,
    pub is_in_danger: bool,
    pub relation: Relation,
    /// A target can be this too.
    pub is_attacker: bool,
    /// Its place once it is out, or that it lags.
    pub note: Option<Text>,
}

/// All that a small board depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct RedrawKey {
    pieces: u32,
    falling: Option<Position>,
    threat: u32,
    number: Option<usize>,
    relation: Relation,
    is_attacker: bool,
    place: Option<u32>,
    is_late: bool,
}

/// The seat in view, and whom it aims at.
pub(super) type Viewpoint = Option<(usize, Targeting)>;

/// Each board is made again only when it has changed, so a key press costs the same however many there are.
#[derive(Debug, Default)]
pub(super) struct SmallBoards {
    by_seat: Vec<Option<(RedrawKey, Rc<SmallBoard>)>>,
    /// With what each was when they were last put in order.
    order: Vec<(usize, Relation)>,
    /// The seat of each number key, where there are more seats than keys.
    numbered: [Option<usize>; NUMBERED],
    ordered_at: Option<(Viewpoint, u32)>,
    pub shown: Rc<[Rc<SmallBoard>]>,
}

impl SmallBoards {
    pub fn update(
        &mut self,
        series: &BattleSeries,
        viewpoint: Viewpoint,
        places: &[u32],
        has_verdict: bool,
    ) {
        let battle = series.battle();
        let moment = Some((viewpoint, battle.frames() / REORDER_FRAMES));
        if std::mem::replace(&mut self.ordered_at, moment) != moment || battle.outcome().is_some() {
            self.reorder(battle, viewpoint);
        }
        self.by_seat.resize(battle.wells().len(), None);
        let is_detailed = battle.wells().len() <= MAX_DETAILED;
        let is_over = has_verdict || battle.outcome().is_some();
        let late_before = battle.ticks().saturating_sub(battle.rules().travel() * 3 / 4);
        let boards = self.order.iter().map(|&(seat, relation)| {
            let (well, is_in) = (&battle.wells()[seat], battle.is_in(seat));
            // A seat's own number is easier to remember, as long as there is a key for each.
            let index = match battle.wells().len() {
                ..=NUMBERED => Some(seat),
                _ => self.numbered.iter().position(|&it| it == Some(seat)),
            };
            let key = RedrawKey {
                pieces: well.totals().pieces,
                falling: if is_detailed && is_in { well.falling() } else { None },
                threat: if is_in {
                    well.pending().saturating_add(battle.in_flight(seat))
                } else {
                    0
                },
                number: index.map(|index| index + 1),
                relation: if is_in { relation } else { Relation::Out },
                is_attacker: viewpoint.is_some_and(|(own, _)| attacks(battle, seat, own)),
                place: if is_in && !is_over { None } else { Some(places[seat]) },
                is_late: battle.clock(seat) < late_before,
            };
            let known = self.by_seat[seat].take().filter(|(before, _)| *before == key);
            let board = known.unwrap_or_else(|| (key, Rc::new(SmallBoard::new(series, seat, key))));
            self.by_seat[seat].insert(board).1.clone()
        });
        self.shown = boards.collect();
    }

    /// A board moves only if its place now belongs to another kind, so that the eye can keep track.
    fn reorder(&mut self, battle: &Battle, viewpoint: Viewpoint) {
        let target = viewpoint.and_then(|(own, targeting)| target(battle, own, targeting));
        let relation = |seat: usize| match viewpoint {
            _ if !battle.is_in(seat) => Relation::Out,
            _ if Some(seat) == target => Relation::Target,
            Some((own, _)) if attacks(battle, seat, own) => Relation::Attacker,
            Some((own, _)) if battle.side(own) == battle.side(seat) => Relation::Teammate,
            _ => Relation::Other,
        };
        let others =
            battle.all_seats().filter(|&seat| viewpoint.is_none_or(|(own, _)| own != seat));
        let mut sorted: VecDeque<_> = others.map(|seat| (seat, relation(seat))).collect();
        sort_by_key(sorted.make_contiguous(), |&(seat, relation)| (relation, battle.side(seat)));
        let stays = sorted.iter().enumerate().map(|(position, &(_, kind))| {
            let &(seat, _) = self.order.get(position)?;
            sorted.contains(&(seat, kind)).then_some((seat, kind))
        });
        let stays: Vec<_> = stays.collect();
        sorted.retain(|&board| !stays.contains(&Some(board)));
        self.order =
            stays.into_iter().filter_map(|stay| stay.or_else(|| sorted.pop_front())).collect();
        self.renumber();
    }

    /// The keys are for the first that could be aimed at. A seat keeps its own while it is one of them.
    fn renumber(&mut self) {
        let enemies =
            self.order.iter().filter(|it| !matches!(it.1, Relation::Teammate | Relation::Out));
        let first: Vec<_> = enemies.take(NUMBERED).map(|&(seat, _)| seat).collect();
        let before = self.numbered;
        let mut newcomers = first.iter().copied().filter(|&seat| !before.contains(&Some(seat)));
        self.numbered = before
            .map(|seat| seat.filter(|seat| first.contains(seat)).or_else(|| newcomers.next()));
    }
}

/// Where the next attack goes if that is settled, or else where the last one went.
pub(super) fn target(battle: &Battle, own: usize, targeting: Targeting) -> Option<usize> {
    let is_aimed = !matches!(targeting, Targeting::Even | Targeting::Random);
    let next = match battle.likely_targets(own, targeting)[..] {
        [only] if is_aimed => Some(only),
        _ => None,
    };
    next.or(battle.last_target(own)).filter(|&seat| battle.is_in(own) && battle.is_enemy(own, seat))
}

fn attacks(battle: &Battle, seat: usize, own: usize) -> bool {
    let has_picked = battle.targeting(seat) == Targeting::Seat(own);
    battle.is_in(seat)
        && battle.is_enemy(seat, own)
        && (has_picked || battle.last_target(seat) == Some(own))
}

impl SmallBoard {
    fn new(series: &BattleSeries, seat: usize, key: RedrawKey) -> Self {
        let (well, entrant) = (&series.battle().wells()[seat], series.entrant(seat));
        let height = well.board().height().min(VISIBLE_ROWS as u32);
        let note = match key.place {
            Some(place) => Some(Text::new(
                say!(ordinal, place = place),
                if place == 1 { Tone::Good } else { Tone::Plain },
            )),
            None => key.is_late.then(|| Text::new(say!(lag), Tone::Warning)),
        };
        Self {
            seat,
            number: key.number,
            name: entrant.name.clone(),
            team: entrant.team.map(team_text),
            rows: rows(well, key.falling),
            height,
            threat: key.threat,
            is_in_danger: key.relation != Relation::Out && is_in_danger(well, key.threat),
            relation: key.relation,
            is_attacker: key.is_attacker,
            note,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{Relation::*, *};

    #[test]
    fn a_number_stays_with_its_seat_and_is_never_a_teammate_s() {
        let order = (0..12).map(|seat| (seat, if seat < 2 { Teammate } else { Other })).collect();
        let mut boards = SmallBoards { order, ..SmallBoards::default() };
        boards.renumber();
        assert_eq!(boards.numbered, [2, 3, 4, 5, 6, 7, 8, 9, 10].map(Some));
        boards.order.swap(0, 6);
        boards.order[3].1 = Out;
        boards.renumber();
        assert_eq!(boards.numbered, [2, 11, 4, 5, 6, 7, 8, 9, 10].map(Some));
    }
}
