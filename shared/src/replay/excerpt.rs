//! Part of a recording, so that a match can be saved bit by bit as it is played.

use serde::{Deserialize, Serialize};

use super::{
    track::TrackCursor,
    v1::{Round, Track},
};
use crate::engine::Input;

/// How much of a recording has been taken. The default is its start.
#[derive(Clone, Copy, Debug, Default)]
pub struct Bookmark {
    round: usize,
    bytes: [usize; 2],
}

/// The inputs from a [`Bookmark`] on. The first part continues the round that it was in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Excerpt(Vec<RoundPart>);

#[derive(Clone, Debug, Serialize, Deserialize)]
struct RoundPart {
    /// Of the whole round so far.
    ticks: u32,
    tracks: [Track; 2],
}

impl Excerpt {
    /// Moves `bookmark` to the end of `rounds`.
    pub(super) fn take<'a>(
        rounds: impl Iterator<Item = &'a Round>,
        bookmark: &mut Bookmark,
    ) -> Self {
        let mut skipped = bookmark.bytes;
        let parts = rounds.enumerate().skip(bookmark.round).map(|(number, round)| {
            let skipped = std::mem::take(&mut skipped);
            let bytes = round.tracks.each_ref().map(|track| track.0.len());
            *bookmark = Bookmark { round: number, bytes };
            let tracks = [0, 1].map(|seat| Track(round.tracks[seat].0[skipped[seat]..].to_vec()));
            RoundPart { ticks: round.ticks, tracks }
        });
        Self(parts.collect())
    }

    /// Adds the excerpt that was taken next.
    pub fn append(&mut self, later: Self) {
        let mut parts = later.0.into_iter();
        if let Some(last) = self.0.last_mut()
            && let Some(rest) = parts.next()
        {
            last.ticks = rest.ticks;
            for (track, rest) in last.tracks.iter_mut().zip(rest.tracks) {
                track.0.extend(rest.0);
            }
        }
        self.0.extend(parts);
    }

    /// The ticks of each round, if it starts at the start. `None` is an impossible input.
    pub fn rounds(&self) -> impl Iterator<Item = impl Iterator<Item = Option<[Input; 2]>>> {
        self.0.iter().map(|round| {
            let mut cursors = [TrackCursor::default(); 2];
            (0..round.ticks).map(move |tick| {
                let [one, two] =
                    [0, 1].map(|seat| round.tracks[seat].read(&mut cursors[seat], tick));
                Some([one?, two?])
            })
        })
    }
}
