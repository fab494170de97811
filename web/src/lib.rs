//! The files in `page/`, ready to serve. It promises nothing to other programs.

#![doc(hidden)]

pub struct Asset {
    pub media_type: &'static str,
    pub bytes: &'static [u8],
    pub gzipped: &'static [u8],
}

// Defines `VERSION`, a hash of all the files; `INDEX`, the HTML; and `OTHERS`, by path.
include!(concat!(env!("OUT_DIR"), "/assets.rs"));

/// The file that [`INDEX`] knows as `page/VERSION/{path}`.
pub fn asset(path: &str) -> Option<&'static Asset> {
    OTHERS.iter().find(|(each, _)| *each == path).map(|(_, asset)| asset)
}
