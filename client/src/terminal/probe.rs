//! What this terminal can show.

use std::time::Duration;

use terminal_colorsaurus::{QueryOptions, ThemeMode};

/// How many colours it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Sixteen,
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Capabilities {
    pub depth: Depth,
    pub no_colour: bool,
    pub unicode: bool,
    pub light: bool,
    /// Whether tmux or screen is in between. Neither passes key releases on.
    pub multiplexed: bool,
}

impl Capabilities {
    /// Call it before anything else reads from the terminal.
    pub fn probe() -> Self {
        let mut capabilities = Self::from_variables(|name| std::env::var(name).ok());
        if capabilities.depth != Depth::Sixteen && !capabilities.no_colour {
            let mut options = QueryOptions::default();
            // Nearly every terminal answers at once, if only to say that it cannot tell.
            options.timeout = Duration::from_millis(300);
            if let Ok(mode) = terminal_colorsaurus::theme_mode(options) {
                capabilities.light = mode == ThemeMode::Light;
            }
        }
        capabilities
    }

    fn from_variables(variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let has = |name: &str, part: &str| set(name).is_some_and(|value| value.contains(part));
        let depth = if has("COLORTERM", "truecolor")
            || has("COLORTERM", "24bit")
            || has("TERM", "direct")
            || cfg!(windows)
        {
            Depth::True
        } else if has("TERM", "256") || has("TERM", "kitty") {
            Depth::Indexed
        } else {
            Depth::Sixteen
        };
        // With no locale at all, as in a bare container, the terminal is still most likely UTF-8.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        Self {
            depth,
            no_colour: set("NO_COLOR").is_some() || has("TERM", "vt1") || has("TERM", "vt2"),
            unicode: locale
                .is_none_or(|locale| locale.to_lowercase().replace('-', "").contains("utf8")),
            light: set("COLORFGBG")
                .is_some_and(|pair| pair.ends_with(";15") || pair.ends_with(";7")),
            multiplexed: set("TMUX").or(set("STY")).is_some(),
        }
    }

    /// Where to play on this system so that held keys repeat at the player's own speed.
    pub fn better_terminals(&self) -> &'static str {
        if self.multiplexed {
            "kitty or Alacritty, outside tmux and screen"
        } else if cfg!(windows) {
            "Windows Terminal"
        } else if cfg!(target_os = "macos") {
            "iTerm2, Ghostty or kitty"
        } else {
            "kitty, foot, Alacritty or Ghostty"
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn with(variables: &[(&str, &str)]) -> Capabilities {
        Capabilities::from_variables(|name| {
            variables.iter().find(|each| each.0 == name).map(|each| each.1.to_owned())
        })
    }

    #[test]
    fn the_variables_tell_what_can_be_shown() {
        let plain = Capabilities {
            depth: Depth::Sixteen,
            no_colour: false,
            unicode: true,
            light: false,
            multiplexed: false,
        };
        assert_eq!(with(&[("TERM", "xterm"), ("LANG", "en_GB.utf8"), ("NO_COLOR", "")]), plain);
        assert_eq!(with(&[("TERM", "tmux-256color")]).depth, Depth::Indexed);
        assert_eq!(with(&[("TERM", "xterm"), ("COLORTERM", "truecolor")]).depth, Depth::True);
        assert!(with(&[("NO_COLOR", "1")]).no_colour);
        assert!(!with(&[("LANG", "C.UTF-8"), ("LC_ALL", "C")]).unicode);
        assert!(with(&[("COLORFGBG", "0;default;15")]).light);
    }
}
