//! An address as a QR code, with its quiet zone. There are no rows if the text is too long.

use qrcode::{EcLevel, QrCode, render::unicode::Dense1x2};

/// Rows of half blocks for a terminal, to be drawn in black on white.
pub fn rows(text: &str) -> Vec<String> {
    let Ok(code) = QrCode::with_error_correction_level(text, EcLevel::L) else { return Vec::new() };
    code.render::<Dense1x2>().quiet_zone(true).build().lines().map(str::to_owned).collect()
}
