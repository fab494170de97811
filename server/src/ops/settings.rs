//! What the host can set, by flag or by variable.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use clap::{ArgAction, Parser, value_parser};
use ipnet::IpNet;
use minoduel_platform::{addresses::listen_address, folders::Folders};
use minoduel_shared::{
    fields::{self, Range, Slot, Unit},
    protocol::{Line, Text},
    timing::Timing,
};
use tracing::level_filters::LevelFilter;

#[derive(Clone, Debug, Parser)]
pub struct Settings {
    /// Where to listen: an address, a port or both
    #[arg(long, env = "MINODUEL_LISTEN", value_name = "ADDR", default_value = "0.0.0.0:7770", value_parser = listen_address, global = true)]
    pub listen: SocketAddr,

    /// The folder for all that the server stores [default: MINODUEL_HOME, or the system's place for data]
    #[arg(long, env = "MINODUEL_DATA", value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,

    /// The most that stored replays may take. The oldest go first; results always stay
    #[arg(long, env = "MINODUEL_MAX_REPLAY_MIB", value_name = "MIB", default_value_t = 512)]
    pub max_replay_mib: u32,

    /// The name that players see. It is remembered [default: the last one, or at first this machine's]
    #[arg(long, env = "MINODUEL_NAME")]
    pub name: Option<Text<40>>,

    /// A line that players see when they connect
    #[arg(long, env = "MINODUEL_WELCOME", value_name = "TEXT")]
    pub welcome: Option<Line>,

    /// A password that everyone has to give, to play or to watch. /api then takes the key from `api-key`
    #[arg(long, env = "MINODUEL_PASSWORD", value_name = "TEXT", hide_env_values = true)]
    pub password: Option<Line>,
    /// Whether to announce the server on the LAN
    #[arg(long, env = "MINODUEL_DISCOVERY", value_name = "on|off", default_value = "on", value_parser = fields::flag, action = ArgAction::Set)]
    pub discovery: bool,

    /// How long one seat may hold up a match in all before it loses
    #[arg(long, env = "MINODUEL_LAG_ALLOWANCE", value_name = "SECONDS", default_value = "60", value_parser = seconds::<1>)]
    pub lag_allowance: Duration,

    /// How long running matches may go on after SIGTERM or Ctrl+C. Those that are left go on at the next start
    #[arg(long, env = "MINODUEL_STOP_GRACE", value_name = "SECONDS", default_value = "60", value_parser = seconds::<0>)]
    pub stop_grace: Duration,

    /// The most connections at once
    #[arg(long, env = "MINODUEL_MAX_CONNECTIONS", value_name = "N", default_value_t = 10_000, value_parser = value_parser!(u32).range(1..))]
    pub max_connections: u32,

    /// The most connections from one address, other than loopback
    #[arg(long, env = "MINODUEL_MAX_PER_ADDRESS", value_name = "N", default_value_t = 1024, value_parser = value_parser!(u32).range(1..))]
    pub max_per_address: u32,

    /// Reverse proxies whose X-Forwarded-For header is believed, as addresses or networks
    #[arg(long, env = "MINODUEL_TRUSTED_PROXIES", value_name = "ADDR,...", value_delimiter = ',', value_parser = network)]
    pub trusted_proxies: Vec<IpNet>,

    /// The most rooms at once
    #[arg(long, env = "MINODUEL_MAX_ROOMS", value_name = "N", default_value_t = 4_000, value_parser = value_parser!(u32).range(1..))]
    pub max_rooms: u32,

    /// The most people without a seat in one room
    #[arg(long, env = "MINODUEL_MAX_SPECTATORS", value_name = "N", default_value_t = 2_000)]
    pub max_spectators: u32,

    /// The most bots that the server itself plays at once
    #[arg(long, env = "MINODUEL_MAX_BOTS", value_name = "N", default_value_t = 16)]
    pub max_bots: u32,

    /// With more matches than this, players on good links get frames in larger batches, to save CPU
    #[arg(long, env = "MINODUEL_BUSY_MATCHES", value_name = "N", default_value_t = 250)]
    pub busy_matches: u32,

    /// How much to log: off, error, warn, info or debug
    #[arg(long, env = "MINODUEL_LOG", value_name = "LEVEL", default_value = "info")]
    pub log: LevelFilter,

    #[arg(long, env = "MINODUEL_TIMING", default_value = "", hide = true)]
    pub timing: Timing,
}

impl Settings {
    /// The settings that the `MINODUEL_*` variables give, with `listen` over them.
    pub fn from_env(listen: Option<SocketAddr>) -> anyhow::Result<Self> {
        let flag = listen.map(|address| format!("--listen={address}"));
        Self::try_parse_from(["minoduel".to_owned()].into_iter().chain(flag)).map_err(|error| {
            let text = error.to_string();
            let cause = text.lines().next().unwrap_or_default().trim_start_matches("error: ");
            anyhow::anyhow!("{cause}; correct that setting's MINODUEL_* variable")
        })
    }

    pub fn data_folder(&self) -> anyhow::Result<PathBuf> {
        self.data.clone().map_or_else(|| Ok(Folders::find()?.data), Ok)
    }

    pub fn max_replay_bytes(&self) -> u64 {
        u64::from(self.max_replay_mib) << 20
    }

    pub fn server_name(&self, last: Option<&Text<40>>) -> Text<40> {
        let machine = || Text::lossy(&whoami::hostname().unwrap_or("minoduel".to_owned()));
        self.name.as_ref().or(last).cloned().unwrap_or_else(machine)
    }
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = text.parse::<IpAddr>().map(|address| address.to_canonical().into());
    single
        .or(text.parse())
        .or(Err("give an address such as 10.0.0.2, or a network such as 10.0.0.0/24"))
}

fn seconds<const MIN: u32>(text: &str) -> Result<Duration, String> {
    let mut seconds = 0;
    Slot::Number(&mut seconds, Range::new(MIN, 24 * 60 * 60, Unit::Seconds)).parse(text)?;
    Ok(Duration::from_secs(seconds.into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_flag_has_a_variable_of_the_same_name() {
        for flag in <Settings as clap::CommandFactory>::command().get_arguments() {
            let variable = format!("MINODUEL_{}", flag.get_id().as_str().to_uppercase());
            assert_eq!(flag.get_env(), Some(variable.as_ref()));
        }
    }
}
