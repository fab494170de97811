//! What the host can set, by flag or by variable.

use std::{
    net::{IpAddr, SocketAddr},
    path::PathBuf,
    time::Duration,
};

use clap::{ArgAction, Parser};
use ipnet::IpNet;
use minoduel_platform::{
    addresses::listen_address,
    command_line::{self, number},
    folders::Folders,
    public_url::PublicUrl,
};
use minoduel_shared::{
    fields::{self, Range, Slot, Unit},
    protocol::{Line, Text},
    timing::Timing,
};
use minoduel_words::say;
use tracing::level_filters::LevelFilter;

#[derive(Clone, Debug, Parser)]
pub struct Settings {
    #[arg(help = say!(help_server_listen))]
    #[arg(long, env = "MINODUEL_LISTEN", value_name = "ADDR", default_value = "0.0.0.0:7770", value_parser = listen_address, global = true)]
    pub listen: SocketAddr,

    #[arg(help = say!(help_server_public_url))]
    #[arg(long, env = "MINODUEL_PUBLIC_URL", value_name = "URL", global = true)]
    pub public_url: Option<PublicUrl>,

    #[arg(help = say!(help_server_data))]
    #[arg(long, env = "MINODUEL_DATA", value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,

    #[arg(help = say!(help_server_max_replay_mib))]
    #[arg(long, env = "MINODUEL_MAX_REPLAY_MIB", value_name = "MIB", default_value_t = 512, value_parser = number(0..=u32::MAX))]
    pub max_replay_mib: u32,

    #[arg(help = say!(help_server_name))]
    #[arg(long, env = "MINODUEL_NAME")]
    pub name: Option<Text<40>>,

    #[arg(help = say!(help_server_welcome))]
    #[arg(long, env = "MINODUEL_WELCOME", value_name = "TEXT")]
    pub welcome: Option<Line>,

    #[arg(help = say!(help_server_own_password))]
    #[arg(long, env = "MINODUEL_PASSWORD", value_name = "TEXT", hide_env_values = true)]
    pub password: Option<Line>,
    #[arg(help = say!(help_server_discovery))]
    #[arg(long, env = "MINODUEL_DISCOVERY", value_name = "on|off", default_value = "on", value_parser = fields::flag, action = ArgAction::Set)]
    pub discovery: bool,

    #[arg(help = say!(help_server_lag_allowance))]
    #[arg(long, env = "MINODUEL_LAG_ALLOWANCE", value_name = "SECONDS", default_value = "60", value_parser = seconds::<1>)]
    pub lag_allowance: Duration,

    #[arg(help = say!(help_server_stop_grace))]
    #[arg(long, env = "MINODUEL_STOP_GRACE", value_name = "SECONDS", default_value = "60", value_parser = seconds::<0>)]
    pub stop_grace: Duration,

    #[arg(help = say!(help_server_max_connections))]
    #[arg(long, env = "MINODUEL_MAX_CONNECTIONS", value_name = "N", default_value_t = 10_000, value_parser = number(1..=u32::MAX))]
    pub max_connections: u32,

    #[arg(help = say!(help_server_max_per_address))]
    #[arg(long, env = "MINODUEL_MAX_PER_ADDRESS", value_name = "N", default_value_t = 1024, value_parser = number(1..=u32::MAX))]
    pub max_per_address: u32,

    #[arg(help = say!(help_server_trusted_proxies))]
    #[arg(long, env = "MINODUEL_TRUSTED_PROXIES", value_name = "ADDR,...", value_delimiter = ',', value_parser = network)]
    pub trusted_proxies: Vec<IpNet>,

    #[arg(help = say!(help_server_max_rooms))]
    #[arg(long, env = "MINODUEL_MAX_ROOMS", value_name = "N", default_value_t = 4_000, value_parser = number(1..=u32::MAX))]
    pub max_rooms: u32,

    #[arg(help = say!(help_server_max_spectators))]
    #[arg(long, env = "MINODUEL_MAX_SPECTATORS", value_name = "N", default_value_t = 2_000, value_parser = number(0..=u32::MAX))]
    pub max_spectators: u32,

    #[arg(help = say!(help_server_max_bots))]
    #[arg(long, env = "MINODUEL_MAX_BOTS", value_name = "N", default_value_t = 16, value_parser = number(0..=u32::MAX))]
    pub max_bots: u32,

    #[arg(help = say!(help_server_log))]
    #[arg(long, env = "MINODUEL_LOG", value_name = "LEVEL", default_value = "info", value_parser = log_level)]
    pub log: LevelFilter,

    #[arg(long, env = "MINODUEL_TIMING", default_value = "", hide = true)]
    pub timing: Timing,
}

impl Settings {
    /// The settings that the `MINODUEL_*` variables give, with `listen` over them.
    pub fn from_env(listen: Option<SocketAddr>) -> anyhow::Result<Self> {
        let flag = listen.map(|address| format!("--listen={address}"));
        Self::try_parse_from(["minoduel".to_owned()].into_iter().chain(flag)).map_err(|error| {
            anyhow::anyhow!(say!(server_variable_wrong, cause = command_line::cause(&error)))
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

fn log_level(text: &str) -> Result<LevelFilter, &'static str> {
    text.parse().or(Err(say!(log_level_wrong)))
}

fn network(text: &str) -> Result<IpNet, &'static str> {
    let text = text.trim();
    let single = text.parse::<IpAddr>().map(|address| address.to_canonical().into());
    single.or(text.parse()).or(Err(say!(network_wrong)))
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
