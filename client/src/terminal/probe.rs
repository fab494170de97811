//! What this terminal can show.

use minoduel_words::say;
use supports_color::Stream;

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
    /// What is in between, if it is known to pass no key releases on.
    pub multiplexer: Option<&'static str>,
    pub is_wezterm: bool,
}

impl Capabilities {
    pub fn probe() -> Self {
        let depth = match supports_color::on(Stream::Stdout) {
            // Its consoles have had true colour for as long as they have had escape sequences.
            _ if cfg!(windows) => Depth::True,
            Some(level) if level.has_16m => Depth::True,
            Some(level) if level.has_256 => Depth::Indexed,
            _ => Depth::Sixteen,
        };
        Self::from_variables(depth, |name| std::env::var(name).ok())
    }

    /// Simpler terminals print the question, and the Windows console gives the answer as keys.
    pub fn can_tell_background(&self) -> bool {
        self.depth != Depth::Sixteen && !self.no_colour && cfg!(unix)
    }

    fn from_variables(depth: Depth, variable: impl Fn(&str) -> Option<String>) -> Self {
        let set = |name: &str| variable(name).filter(|value| !value.is_empty());
        let has = |name: &str, part: &str| set(name).is_some_and(|value| value.contains(part));
        // With no locale at all, as in a bare container, the terminal is still most likely UTF-8.
        let locale = ["LC_ALL", "LC_CTYPE", "LANG"].into_iter().find_map(set);
        Self {
            depth,
            no_colour: set("NO_COLOR").is_some() || has("TERM", "vt1") || has("TERM", "vt2"),
            unicode: locale
                .is_none_or(|locale| locale.to_lowercase().replace('-', "").contains("utf8")),
            light: set("COLORFGBG")
                .is_some_and(|pair| pair.ends_with(";15") || pair.ends_with(";7")),
            multiplexer: [("ZELLIJ", "zellij"), ("TMUX", "tmux"), ("STY", "screen")]
                .into_iter()
                .find_map(|(variable, name)| set(variable).map(|_| name)),
            is_wezterm: has("TERM_PROGRAM", "WezTerm"),
        }
    }

    /// What to do so that held keys repeat at the player's own speed.
    pub fn remedy_for_releases(&self) -> String {
        match self.multiplexer {
            Some(name) => say!(remedy_multiplexer, name),
            None if self.is_wezterm => say!(remedy_wezterm).to_owned(),
            None if cfg!(windows) => say!(remedy_windows).to_owned(),
            None if cfg!(target_os = "macos") => say!(remedy_macos).to_owned(),
            None => say!(remedy_linux).to_owned(),
        }
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    fn with(variables: &[(&str, &str)]) -> Capabilities {
        Capabilities::from_variables(Depth::Sixteen, |name| {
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
            multiplexer: None,
            is_wezterm: false,
        };
        assert_eq!(with(&[("TERM", "xterm"), ("LANG", "en_GB.utf8"), ("NO_COLOR", "")]), plain);
        assert!(with(&[("NO_COLOR", "1")]).no_colour);
        assert!(!with(&[("LANG", "C.UTF-8"), ("LC_ALL", "C")]).unicode);
        assert!(with(&[("COLORFGBG", "0;default;15")]).light);
    }

    #[test]
    fn the_remedy_for_missing_releases_is_aimed_at_what_holds_them_back() {
        for (variable, remedy) in [
            (("ZELLIJ", "0"), "play outside zellij"),
            (("TMUX", "/tmp/tmux-0/default,1,0"), "play outside tmux"),
            (("TERM_PROGRAM", "WezTerm"), say!(remedy_wezterm)),
        ] {
            assert_eq!(with(&[("TERM", "xterm-kitty"), variable]).remedy_for_releases(), remedy);
        }
    }
}
