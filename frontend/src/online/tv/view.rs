//! What a TV shows now: one slide or its match, and beside that who is next and the way in.

use minoduel_session::{Session, TournamentInfo};
use minoduel_shared::protocol::{LiveDuel, Member, Stage, TvChoice};
use minoduel_words::say;

use super::{
    Tv, choice,
    slides::{self, Capacity, Slide, in_parts},
};
use crate::{
    Context,
    online::{records::RecordsRow, server_kind::WayIn},
    tournament::{self, Listing, Table},
    view::{Text, Tone},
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
pub struct Evening<'a> {
    pub session: &'a Session,
    pub live: &'a [LiveDuel],
    pub ratings: &'a [RecordsRow],
}

/// Each has the slides of one thing.
type Topics = Vec<Vec<Slide>>;

impl Tv {
    pub fn view(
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
                .or(Some(wording::capitalised(&tournament::details(&info.state.summary)))),
            (None, Some(room)) if has_match => Some(say!(room_named, name = room.name)),
            (None, _) => session.greeting().map(str::to_owned),
        };
        let server = || session.server().map(|(_, info)| info.name.to_string());
        TvView {
            title: featured.map(|it| it.name().to_string()).or_else(server).unwrap_or_default(),
            details: details.unwrap_or_default(),
            listing: match slide {
                Some(Slide::Calls(_)) => None,
                _ => self.listing(cx, session, featured, has_match),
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
        let live: Vec<_> =
            evening.live.iter().map(|duel| tournament::live_duel(featured, duel)).collect();
        let duels = in_parts(&live, capacity.duels, Slide::Duels);
        let brackets =
            latest.map(|it| slides::of_brackets(it, cx.now, capacity)).unwrap_or_default();
        let mut tables = Vec::from_iter(latest.map(tournament::standings));
        if featured.is_none() {
            let ratings =
                evening.ratings.iter().filter_map(|it| Some((&*it.label, it.rating?.value)));
            tables.splice(..0, [Table::of_wins(&self.wins), Table::of_ratings(ratings)]);
        }
        let tables: Topics = tables.iter().map(|it| slides::of_table(it, capacity)).collect();
        let chosen = match choice(evening.session) {
            TvChoice::Auto => Vec::new(),
            TvChoice::Matches => vec![duels.clone()],
            TvChoice::Bracket => vec![brackets.clone()],
            TvChoice::Standings => tables.clone(),
            TvChoice::WayIn => vec![vec![Slide::WayIn]],
        };
        let usual = match featured {
            Some(info) if let Some(name) = info.state.summary.champion.clone() => {
                vec![vec![Slide::Champion { name, runners_up: tournament::runners_up(info) }]]
            }
            Some(info) if info.state.summary.state != Stage::SignUp => {
                let calls = in_parts(&slides::calls(info, cx.now), capacity.calls, Slide::Calls);
                let by_points =
                    if info.options.format.is_elimination() { Vec::new() } else { tables };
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

    fn listing(
        &self,
        cx: Context,
        session: &Session,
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
                (say!(called), slides::calls(info, cx.now).into_iter().map(line).collect())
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
