//! What a TV shows now: one slide or its match, and beside that who is next and the way in.

use minoduel_session::{Session, TournamentInfo};
use minoduel_shared::protocol::{LiveDuel, Member, SeasonState, Stage, TvChoice};
use minoduel_words::say;

use super::{
    Tv, choice,
    slides::{self, Capacity, Slide, in_parts},
};
use crate::{
    Context,
    online::{head_to_heads::HeadToHeads, records::Record, server_kind::WayIn},
    tournament::{self, Listing, Table},
    view::{LiveDuelView, Text, Tone},
    wording,
};

/// Of the list beside the slide.
const MAX_LINES: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct TvView {
    pub title: String,
    pub details: String,
    /// The record of the two whose match is shown, if they have met.
    pub head_to_head: Option<String>,
    /// With none, the match in the TV's room is shown.
    pub slide: Option<Slide>,
    /// Which part the slide is, of something that takes several.
    pub part: Option<String>,
    /// Who is called, who is next to play, or who has won the most.
    pub listing: Option<Listing>,
    pub way_in: Option<WayIn>,
    /// Whether there is nothing to watch, so that the way in gets more space.
    pub is_inviting: bool,
}

/// What there is to show, besides what a TV asks for itself.
pub(in crate::online) struct Evening<'a> {
    pub session: &'a Session,
    pub live: &'a [LiveDuel],
    pub ratings: &'a [Record],
    pub season: Option<&'a SeasonState>,
    pub head_to_heads: &'a HeadToHeads,
}

/// Each has the slides of one thing.
type Topics = Vec<Vec<Slide>>;

impl Tv {
    pub(in crate::online) fn view(
        &self,
        cx: Context,
        evening: &Evening,
        has_match: bool,
        way_in: Option<WayIn>,
    ) -> TvView {
        let (session, turn) = (evening.session, self.turn(cx) as usize);
        let featured = self.featured(cx, session);
        let mut topics = if has_match { Vec::new() } else { self.topics(cx, evening, featured) };
        let (mut slide, mut part) = (None, None);
        if !topics.is_empty() {
            let (laps, at) = (turn / topics.len(), turn % topics.len());
            let (at, parts, slides) = (laps % topics[at].len(), topics[at].len(), &mut topics[at]);
            slide = Some(slides.swap_remove(at));
            part = (parts > 1).then(|| format!("{} / {parts}", at + 1));
        }
        let is_playing = featured.is_some_and(|it| it.state.summary.state != Stage::SignUp);
        let details = match (featured, session.room()) {
            (Some(info), Some(room)) if has_match => tournament::round_in(info, &room.name),
            (Some(info), _) => tournament::progress(info)
                .or(Some(wording::capitalised(&info.state.summary.details()))),
            (None, Some(room)) if has_match => Some(say!(room_named, name = room.name)),
            (None, _) => session.greeting().map(str::to_owned),
        };
        let server = || session.server().map(|(_, info)| info.name.to_string());
        TvView {
            title: featured.map(|it| it.name().to_string()).or_else(server).unwrap_or_default(),
            details: details.unwrap_or_default(),
            head_to_head: if has_match { evening.head_to_heads.in_room(session) } else { None },
            listing: match slide {
                Some(Slide::Calls(_)) => None,
                _ => self.listing(cx, evening, featured, has_match),
            },
            is_inviting: match slide {
                Some(Slide::WayIn) => true,
                Some(Slide::Table(_)) => !is_playing,
                _ => false,
            },
            slide,
            part,
            way_in,
        }
    }

    /// Those that take turns now. None is empty, and there is at least one.
    fn topics(&self, cx: Context, evening: &Evening, featured: Option<&TournamentInfo>) -> Topics {
        let (capacity, latest) = (Capacity::of(cx.device), evening.session.tournament());
        let live_duel = |duel: &LiveDuel| {
            let pair = [0, 1].map(|seat| &duel.players[seat].name);
            let head_to_head = slides::record(evening.head_to_heads, pair);
            LiveDuelView { head_to_head, ..tournament::live_duel(featured, duel) }
        };
        let live: Vec<_> = evening.live.iter().map(live_duel).collect();
        let duels = in_parts(&live, capacity.duels, Slide::Duels);
        let brackets =
            latest.map(|it| slides::of_brackets(it, cx.now, capacity)).unwrap_or_default();
        let tables = self.tables(evening, featured, capacity);
        let chosen = match choice(evening.session) {
            TvChoice::Auto => Vec::new(),
            TvChoice::Matches => vec![duels.clone()],
            TvChoice::Bracket => vec![brackets.clone()],
            TvChoice::Standings => tables.clone(),
            TvChoice::WayIn => vec![vec![Slide::WayIn]],
        };
        let usual = match featured {
            Some(info) if let Some(name) = info.state.summary.champion.clone() => {
                vec![vec![Slide::Champion {
                    season: None,
                    name,
                    runners_up: tournament::runners_up(info),
                }]]
            }
            Some(info) if info.state.summary.state != Stage::SignUp => {
                let calls = in_parts(
                    &slides::calls(info, cx.now, evening.head_to_heads),
                    capacity.calls,
                    Slide::Calls,
                );
                let (brackets, by_points) = match info.options.format.is_elimination() {
                    _ if info.state.is_in_pools() => (tables.concat(), Vec::new()),
                    true => (brackets, Vec::new()),
                    false => (brackets, tables),
                };
                // Every call is shown at once, since its time is running.
                let calls = calls.into_iter().map(|slide| vec![slide]);
                calls.chain([duels.clone(), brackets, duels]).chain(by_points).collect()
            }
            None if !duels.is_empty() => vec![duels],
            _ => tables,
        };
        let filled = |mut topics: Topics| {
            topics.retain(|slides| !slides.is_empty());
            Some(topics).filter(|it| !it.is_empty())
        };
        filled(chosen).or_else(|| filled(usual)).unwrap_or(vec![vec![Slide::WayIn]])
    }

    /// A season is shown between its tournaments, and beside one of them that is not being played.
    fn tables(
        &self,
        evening: &Evening,
        featured: Option<&TournamentInfo>,
        capacity: Capacity,
    ) -> Topics {
        let (mut topics, table) = (Topics::new(), |it: &Table| slides::of_table(it, capacity));
        let is_its_turn = |it: &&SeasonState| {
            featured.map(|it| &it.state.summary).is_none_or(|cup| {
                matches!(cup.state, Stage::SignUp | Stage::Finished)
                    && cup.season.as_ref() == Some(&it.summary.name)
            })
        };
        let season = evening.season.filter(is_its_turn);
        let seasons = season
            .into_iter()
            .flat_map(|it| [Vec::from_iter(slides::of_champion(it)), table(&Table::of_season(it))]);
        if featured.is_none() {
            let ratings = evening
                .ratings
                .iter()
                .filter_map(|it| if let Record::Player(row) = it { Some(row) } else { None });
            topics.extend(
                seasons.clone().chain([
                    table(&Table::of_wins(&self.wins)),
                    table(&Table::of_ratings(ratings)),
                ]),
            );
        }
        topics.extend(evening.session.tournament().map(|info| match info.state.is_in_pools() {
            true => slides::of_pools(&tournament::pools(info), capacity),
            false if featured.is_some() => table(&tournament::standings(info)),
            false => {
                table(&Table { title: info.name().to_string(), ..tournament::standings(info) })
            }
        }));
        if featured.is_some() {
            topics.extend(seasons);
        }
        topics
    }

    fn listing(
        &self,
        cx: Context,
        &Evening { session, head_to_heads, .. }: &Evening,
        featured: Option<&TournamentInfo>,
        has_match: bool,
    ) -> Option<Listing> {
        let queue = session.room().map_or(&[][..], |room| &room.state.queue);
        let (title, lines): (_, Vec<_>) = match featured {
            Some(info) => {
                let line = |call: slides::CallView| {
                    let [one, two] = call.names.map(|name| name.text);
                    Text::new(format!("{} {}", call.time, say!(versus, one, two)), Tone::Warning)
                };
                (
                    say!(called),
                    slides::calls(info, cx.now, head_to_heads).into_iter().map(line).collect(),
                )
            }
            None if !has_match => return None,
            None if !queue.is_empty() => {
                let line = |(place, it): (u32, &Member)| {
                    Text::new(format!("{place}. {}", it.name), Tone::Plain)
                };
                (say!(next_to_play), (1..).zip(queue).map(line).collect())
            }
            None => {
                let line = |(name, count): &(_, u32)| {
                    Text::new(say!(labelled, label = name, value = say!(wins, count)), Tone::Plain)
                };
                (say!(tonights_wins), self.wins.iter().take(MAX_LINES).map(line).collect())
            }
        };
        let parts = lines.len().div_ceil(MAX_LINES).max(1);
        let lines = lines.chunks(MAX_LINES).nth(self.turn(cx) as usize % parts)?.to_vec();
        Some(Listing { title, lines })
    }
}
