//! Dates in this machine's time zone.

use jiff::{Timestamp, tz::TimeZone};

/// A time in seconds since 1970, by a `strftime` pattern.
pub fn local_date(seconds: u64, pattern: &str) -> String {
    let moment =
        i64::try_from(seconds).ok().and_then(|seconds| Timestamp::from_second(seconds).ok());
    moment.unwrap_or_default().to_zoned_datetime(TimeZone::system()).strftime(pattern).to_string()
}
