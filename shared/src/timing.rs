//! The waits that tests would otherwise sit through.

use std::{str::FromStr, time::Duration};

/// The programs read it from `MINODUEL_TIMING`, which is for tests and promises nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Timing {
    /// Before a round, and after a pause.
    pub countdown: Duration,
    /// After a round: long enough to see how it ended.
    pub intermission: Duration,
    /// From the TCP handshake to the client's hello.
    pub hello_timeout: Duration,
    /// How long the server keeps a connection that says nothing.
    pub silence_timeout: Duration,
    /// How long a result waits for the server's store.
    pub store_timeout: Duration,
    /// How long a spectator who follows matches is left to look at a result.
    pub follow_delay: Duration,
    /// How long a result stays before the screen moves on by itself, where it does.
    pub result_delay: Duration,
    /// Before a solo game: time to read the previews and charge DAS, and no more.
    pub solo_countdown: Duration,
    /// How long another person's bot may take over a move.
    pub suggest_timeout: Duration,
    /// How long a TV shows one thing, when several take turns.
    pub tv_turn: Duration,
}

impl Timing {
    pub const DEFAULT: Self = Self {
        countdown: Duration::from_secs(3),
        intermission: Duration::from_secs(2),
        hello_timeout: Duration::from_secs(5),
        silence_timeout: Duration::from_secs(10),
        store_timeout: Duration::from_secs(10),
        follow_delay: Duration::from_secs(6),
        result_delay: Duration::from_secs(4),
        solo_countdown: Duration::from_millis(1200),
        suggest_timeout: Duration::from_secs(5),
        tv_turn: Duration::from_secs(10),
    };
}

impl FromStr for Timing {
    type Err = String;

    /// Reads changes to the defaults, in milliseconds: `countdown=300,intermission=100`.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut timing = Self::DEFAULT;
        for change in text.split_terminator(',') {
            let (name, millis) = change.split_once('=').unwrap_or((change, ""));
            let wait = match name {
                "countdown" => &mut timing.countdown,
                "intermission" => &mut timing.intermission,
                "hello_timeout" => &mut timing.hello_timeout,
                "silence_timeout" => &mut timing.silence_timeout,
                "store_timeout" => &mut timing.store_timeout,
                "follow_delay" => &mut timing.follow_delay,
                "result_delay" => &mut timing.result_delay,
                "solo_countdown" => &mut timing.solo_countdown,
                "tv_turn" => &mut timing.tv_turn,
                "suggest_timeout" => &mut timing.suggest_timeout,
                _ => return Err(format!("there is no wait called {name:?}")),
            };
            let millis = millis.parse::<u16>().ok().filter(|&millis| millis > 0);
            let millis = millis.ok_or_else(|| format!("`{name}` takes 1 to 65535 milliseconds"))?;
            *wait = Duration::from_millis(millis.into());
        }
        Ok(timing)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_named_changes_and_a_mistake_is_named() {
        assert_eq!("".parse(), Ok(Timing::DEFAULT));
        let countdown = Duration::from_millis(250);
        assert_eq!(
            "countdown=9,countdown=250".parse(),
            Ok(Timing { countdown, ..Timing::DEFAULT })
        );
        for (text, cause) in [
            ("nap=1", "no wait called"),
            ("countdown=0", "takes 1 to"),
            ("countdown", "takes 1 to"),
        ] {
            assert!(text.parse::<Timing>().unwrap_err().contains(cause), "{text}");
        }
    }
}
