//! The places that a link or a command line can lead to. In a link, a route follows the `#`.

use std::{fmt, str::FromStr};

use minoduel_session::name_code::{
    HostKey, HostKeyError, NameCode, NameCodeError, PASSWORD_PARAMETER,
};
use minoduel_shared::{
    engine::{Preset, TICKS_PER_SECOND},
    fields::{Choice, Slot},
    protocol::{JoinRequest, Line, MatchId, Name, Role},
    solo::Mode,
};
use minoduel_words::say;

use crate::{
    practice::{PracticeLink, Queue, QueueError, Topic},
    solo::SoloOptions,
};

const RESTART_ON_FAULT: &str = "restart_on_fault";

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Route {
    Lobby,
    /// With no name, the present tournament or else whichever match is on.
    Tv(Option<Name>),
    Tournament {
        name: Name,
        signs_up: bool,
    },
    Player(Name),
    Season(Name),
    Host(HostKey),
    /// With no name, any free seat or whichever match is on.
    Room {
        name: Option<Name>,
        role: Role,
        password: Option<Line>,
    },
    /// A duel against a bot, and a battle against several.
    Bot,
    Battle,
    /// Two people on this device.
    Versus,
    Solo(Mode, SoloOptions),
    /// The replays that this device has kept.
    Replays,
    Practice(PracticeLink),
    /// The list of drills, and one of the built-in ones.
    Course,
    Drill(Topic),
    Puzzles,
    Progress,
    /// With its step, from 0.
    Lesson(usize),
    Replay {
        id: MatchId,
        tick: Option<u32>,
    },
    Name(NameCode),
}

impl Route {
    /// What the address bar shows for a request: neither its password, nor that it is to play.
    pub fn of(request: &JoinRequest) -> Self {
        let role = if request.room.is_some() { Role::Watch } else { request.role };
        Self::Room { name: request.room.clone(), role, password: None }
    }

    /// A link to it on the page at `page_url`, with any `password` of the server.
    pub fn link(&self, page_url: &str, password: Option<&str>) -> String {
        let link = format!("{page_url}{self}").trim_end_matches('#').to_owned();
        let Some(password) = password else { return link };
        let joint = if link.contains('#') { '&' } else { '#' };
        let mut pair = form_urlencoded::Serializer::new(String::new());
        format!("{link}{joint}{}", pair.append_pair(PASSWORD_PARAMETER, password).finish())
    }

    pub fn needs_server(&self) -> bool {
        use Route::*;
        matches!(
            self,
            Tv(_)
                | Tournament { .. }
                | Player(_)
                | Season(_)
                | Host(_)
                | Room { .. }
                | Battle
                | Replay { .. }
                | Name(_)
        )
    }

    pub fn room(&self) -> Option<&Name> {
        if let Self::Room { name, .. } = self { name.as_ref() } else { None }
    }
}

impl FromStr for Route {
    type Err = String;

    fn from_str(hash: &str) -> Result<Self, String> {
        let pairs: Vec<_> =
            form_urlencoded::parse(hash.trim_start_matches('#').as_bytes()).collect();
        let has = |key| pairs.iter().any(|pair| pair.0 == key);
        let get = |key| {
            pairs.iter().find(|pair| pair.0 == key && !pair.1.is_empty()).map(|pair| &*pair.1)
        };
        let tournament = get("tournament").map(str::parse).transpose();
        let tournament = tournament.map_err(|why| say!(link_bad_tournament, why))?;
        let preset = || {
            let mut preset = Preset::default();
            let parsed = get("rules").map(|name| Slot::Choice(&mut preset).parse(name));
            let parsed = parsed.transpose().map_err(|why| say!(link_bad_rules, why))?;
            Ok::<_, String>(parsed.map(|()| preset))
        };
        Ok(if has("tv") {
            Self::Tv(tournament)
        } else if let Some(name) = tournament {
            Self::Tournament { name, signs_up: has("join") }
        } else if let Some(name) = get("player") {
            Self::Player(name.parse().map_err(|why| say!(link_bad_name, why))?)
        } else if let Some(name) = get("season") {
            Self::Season(name.parse().map_err(|why| say!(link_bad_name, why))?)
        } else if let Some(key) = get("host") {
            Self::Host(key.parse().map_err(|why: HostKeyError| why.to_string())?)
        } else if get("room").is_some() || has("play") || has("watch") {
            let wrong = |why| say!(link_bad_room, why);
            Self::Room {
                name: get("room").map(str::parse).transpose().map_err(wrong)?,
                role: if has("play") { Role::Play } else { Role::Watch },
                password: get("password").map(str::parse).transpose().map_err(wrong)?,
            }
        } else if has("battle") {
            Self::Battle
        } else if has("bot") {
            Self::Bot
        } else if has("versus") {
            Self::Versus
        } else if let Some(name) = get("solo") {
            let (mut mode, mut seed) = (Mode::default(), None);
            Slot::Choice(&mut mode).parse(name).map_err(|why| say!(link_bad_mode, why))?;
            Slot::Seed(&mut seed)
                .parse(get("seed").unwrap_or("random"))
                .map_err(|why| say!(link_bad_seed, why))?;
            let rules = preset()?.map(|preset| Box::new(preset.into()));
            Self::Solo(mode, SoloOptions { seed, restarts_on_fault: has(RESTART_ON_FAULT), rules })
        } else if let Some(name) = get("drill") {
            let mut topic = Topic::default();
            Slot::Choice(&mut topic).parse(name).map_err(|why| say!(link_bad_drill, why))?;
            Self::Drill(topic)
        } else if has("drills") {
            Self::Course
        } else if has("puzzles") {
            Self::Puzzles
        } else if has("progress") {
            Self::Progress
        } else if has("practice") || has("fumen") {
            Self::Practice(PracticeLink {
                rules: preset()?.unwrap_or_default(),
                // In a link that was put together by hand, its plus signs read as spaces.
                fumen: get("fumen").map(|fumen| fumen.replace(' ', "+")),
                page: get("page").unwrap_or("1").parse().map_err(|_| say!(link_bad_page))?,
                queue: get("queue")
                    .map(str::parse)
                    .transpose()
                    .map_err(|why: QueueError| why.to_string())?,
            })
        } else if has("replays") {
            Self::Replays
        } else if has("lesson") {
            let step = get("lesson").and_then(|it| it.parse::<usize>().ok());
            Self::Lesson(step.unwrap_or(1).saturating_sub(1))
        } else if let Some(id) = get("replay") {
            // The standard library's reader of floats would add 12 kB to the page.
            let seconds = get("t")
                .map(serde_json::from_str::<f64>)
                .transpose()
                .map_err(|_| say!(link_bad_time))?;
            Self::Replay {
                id: id.parse().map_err(|_| say!(link_bad_match))?,
                tick: seconds.map(|seconds| (seconds * f64::from(TICKS_PER_SECOND)).round() as u32),
            }
        } else if let Some(code) = get("name") {
            Self::Name(code.parse().map_err(|why: NameCodeError| why.to_string())?)
        } else {
            Self::Lobby
        })
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut hash = form_urlencoded::Serializer::new(String::new());
        match self {
            Self::Lobby => {}
            Self::Tv(name) => {
                hash.append_key_only("tv")
                    .extend_pairs(name.as_deref().map(|name| ("tournament", name)));
            }
            Self::Tournament { name, signs_up } => {
                hash.append_pair("tournament", name)
                    .extend_keys_only::<_, &str>(signs_up.then_some("join"));
            }
            Self::Player(name) => _ = hash.append_pair("player", name),
            Self::Season(name) => _ = hash.append_pair("season", name),
            Self::Host(key) => return f.write_str(&key.link("")),
            Self::Room { name, role, password } => {
                hash.extend_pairs(name.as_deref().map(|name| ("room", name)));
                hash.extend_keys_only::<_, &str>(match (name, role) {
                    (_, Role::Play) => Some("play"),
                    (None, Role::Watch) => Some("watch"),
                    (Some(_), Role::Watch) => None,
                });
                hash.extend_pairs(password.as_deref().map(|password| ("password", password)));
            }
            Self::Bot => _ = hash.append_key_only("bot"),
            Self::Battle => _ = hash.append_key_only("battle"),
            Self::Versus => _ = hash.append_key_only("versus"),
            Self::Course => _ = hash.append_key_only("drills"),
            Self::Drill(topic) => _ = hash.append_pair("drill", topic.name()),
            Self::Puzzles => _ = hash.append_key_only("puzzles"),
            Self::Progress => _ = hash.append_key_only("progress"),
            Self::Solo(mode, SoloOptions { seed, restarts_on_fault, rules }) => {
                hash.append_pair("solo", mode.name())
                    .extend_pairs(rules.as_ref().map(|it| ("rules", it.nearest_preset().name())))
                    .extend_pairs(seed.map(|seed| ("seed", seed.to_string())))
                    .extend_keys_only::<_, &str>(restarts_on_fault.then_some(RESTART_ON_FAULT));
            }
            Self::Practice(PracticeLink { rules, fumen, page, queue }) => {
                let pairs = [
                    ("rules", (*rules != Preset::default()).then(|| rules.name().to_owned())),
                    ("fumen", fumen.clone()),
                    ("page", (*page != 1).then(|| page.to_string())),
                    ("queue", queue.as_ref().map(Queue::to_string)),
                ];
                hash.append_key_only("practice")
                    .extend_pairs(pairs.into_iter().filter_map(|(key, value)| Some((key, value?))));
            }
            Self::Replays => _ = hash.append_key_only("replays"),
            Self::Lesson(0) => _ = hash.append_key_only("lesson"),
            Self::Lesson(step) => _ = hash.append_pair("lesson", &(step + 1).to_string()),
            Self::Replay { id, tick } => {
                let seconds = tick
                    .map(|tick| format!("{:.2}", f64::from(tick) / f64::from(TICKS_PER_SECOND)));
                hash.append_pair("replay", &id.to_string())
                    .extend_pairs(seconds.map(|seconds| ("t", seconds)));
            }
            Self::Name(code) => return write!(f, "#{}", code.fragment()),
        }
        write!(f, "#{}", hash.finish())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_address_is_written_as_it_is_read() {
        let code = "#name=ann%3AAAAAA-AAAAA-AAAAA-AAAAA-AAAAA-A";
        for hash in [
            "#",
            "#tv",
            "#play",
            "#watch",
            "#bot",
            "#battle",
            "#versus",
            "#replays",
            "#lesson",
            "#lesson=3",
            "#player=a+%26+b",
            "#season=spring",
            "#room=a+%26+b",
            "#room=den&play&password=p%23w",
            "#solo=dig&seed=7",
            "#solo=sprint&rules=league2",
            "#drills",
            "#drill=4-wide",
            "#puzzles",
            "#progress",
            "#replay=00000000000000ff&t=1.02",
            code,
        ] {
            assert_eq!(hash.parse::<Route>().unwrap().to_string(), hash);
        }
        assert_eq!(
            "#room=a%20%26%20b".parse::<Route>().unwrap().room(),
            Some(&Name::lossy("a & b"))
        );
    }

    #[test]
    fn a_link_names_its_very_tick() {
        for tick in (0..200).chain([1_000_001]) {
            let address = Route::Replay { id: MatchId(1), tick: Some(tick) };
            assert_eq!(address.to_string().parse(), Ok(address));
        }
    }

    #[test]
    fn a_wrong_address_says_what_is_wrong() {
        for (hash, cause) in [
            ("#room=xxxxxxxxxxxxxxxxx", "16 characters"),
            ("#solo=sprnt", "`sprint`"),
            ("#replay=x", "no match"),
            ("#replay=1&t=soon", "seconds"),
            ("#name=ann", "colon"),
        ] {
            assert!(hash.parse::<Route>().unwrap_err().contains(cause), "{hash}");
        }
    }
}
