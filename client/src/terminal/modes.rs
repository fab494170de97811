//! Taking the terminal over, and always giving it back.

use std::io::{self, Write};

use crossterm::{
    cursor,
    event::{self, KeyboardEnhancementFlags as Flags},
    queue, style, terminal,
};
use minoduel_shared::protocol::is_forbidden;
use parking_lot::Mutex;

/// More than this would only be one fault over and over.
const MAX_DEFERRED: usize = 8;

/// On the alternate screen a terminal sends the mouse wheel as arrow keys, which would turn the piece.
/// This saves that mode, and switches it off.
const WHEEL_OFF: &str = "\x1b[?1007s\x1b[?1007l";
/// It is switched on first, which is the default, for a terminal that cannot restore it.
const WHEEL_AS_BEFORE: &str = "\x1b[?1007h\x1b[?1007r";

/// While the terminal is taken, what is to be told once it is given back.
static TAKEN: Mutex<Option<Vec<String>>> = Mutex::new(None);

/// Has a panic of this thread give the terminal back before it is told.
pub fn give_back_on_panic() {
    let (usual_hook, owner) = (std::panic::take_hook(), std::thread::current().id());
    std::panic::set_hook(Box::new(move |panic| {
        if std::thread::current().id() == owner {
            give_back();
            usual_hook(panic);
        } else {
            // A hosted room that panics ends by itself, and the game goes on.
            report(&panic.to_string());
        }
    }));
}

pub fn take(for_text: bool) -> io::Result<()> {
    terminal::enable_raw_mode()?;
    *TAKEN.lock() = Some(Vec::new());
    // The theme has already taken NO_COLOR into account, and the settings can overrule it.
    style::force_color_output(true);
    let mut out = io::stdout().lock();
    queue!(out, terminal::EnterAlternateScreen, cursor::Hide, terminal::DisableLineWrap)?;
    queue!(out, event::EnableFocusChange, style::Print(WHEEL_OFF))?;
    #[cfg(unix)]
    queue!(out, event::EnableBracketedPaste)?;
    ask_for_keys(&mut out, for_text)?;
    out.flush()
}

pub fn give_back() {
    // Held throughout, so that no other thread's line is written to the screen that is being left.
    let mut taken = TAKEN.lock();
    if let Some(deferred) = taken.take() {
        let mut out = io::stdout();
        // The terminal may have gone.
        let _ = stop_asking_for_keys(&mut out).and_then(|()| {
            #[cfg(unix)]
            queue!(out, event::DisableBracketedPaste)?;
            queue!(out, style::Print(WHEEL_AS_BEFORE))?;
            queue!(out, event::DisableFocusChange, terminal::EnableLineWrap, style::ResetColor)?;
            queue!(out, cursor::Show, terminal::LeaveAlternateScreen)?;
            out.flush()
        });
        let _ = terminal::disable_raw_mode();
        drop(taken);
        deferred.iter().for_each(|text| report(text));
    }
}

pub fn switch_keys(for_text: bool) -> io::Result<()> {
    let mut out = io::stdout().lock();
    stop_asking_for_keys(&mut out)?;
    ask_for_keys(&mut out, for_text)?;
    out.flush()
}

/// Writes a line to standard error: at once, or if the terminal is taken, once it is given back.
pub fn report(text: &str) {
    match &mut *TAKEN.lock() {
        Some(deferred) => deferred.extend((deferred.len() < MAX_DEFERRED).then(|| text.to_owned())),
        None => drop(writeln!(io::stderr(), "minoduel: {}", text.replace(is_forbidden, " "))),
    }
}

/// The kitty protocol is asked for without first asking whether it is known: the question takes
/// seconds on a silent terminal, and a yes proves nothing. Windows reports releases unasked.
///
/// Text needs the characters that dead keys and input methods make, and so plain keys. With plain
/// keys, kitty 0.26 sends the release of Enter or Backspace as another press, so text has none.
fn ask_for_keys(out: &mut impl Write, for_text: bool) -> io::Result<()> {
    if cfg!(windows) {
        return Ok(());
    }
    let for_play = Flags::REPORT_EVENT_TYPES
        | Flags::REPORT_ALTERNATE_KEYS
        | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
    let mut flags = Flags::DISAMBIGUATE_ESCAPE_CODES;
    flags.set(for_play, !for_text);
    queue!(out, event::PushKeyboardEnhancementFlags(flags))
}

fn stop_asking_for_keys(out: &mut impl Write) -> io::Result<()> {
    if cfg!(windows) { Ok(()) } else { queue!(out, event::PopKeyboardEnhancementFlags) }
}
