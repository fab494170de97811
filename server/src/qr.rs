//! An address as a QR code in a terminal.

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};

/// Rows of half blocks, to be drawn in black on white. There are none if the text is too long.
pub fn rows(text: &str) -> Vec<String> {
    let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::L) else { return Vec::new() };
    code.render::<Dense1x2>().quiet_zone(true).build().lines().map(str::to_owned).collect()
}
