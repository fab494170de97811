//! How a figure has changed from match to match.

#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "page",
    derive(serde::Serialize, tsify::Tsify),
    serde(rename_all = "camelCase")
)]
pub struct Graph {
    pub title: &'static str,
    /// The earliest first, in percent of the way from `low` to `high`.
    pub values: Vec<u32>,
    pub low: String,
    pub high: String,
    /// Of the first value and of the last, in seconds since 1970.
    pub times: [u64; 2],
}

impl Graph {
    /// Each point has its time. With none, there is no graph.
    pub(crate) fn new(title: &'static str, points: &[(u64, f64)], decimals: usize) -> Option<Self> {
        let (first, last) = points.first().zip(points.last())?;
        let values = || points.iter().map(|&(_, value)| value);
        let (low, high) = (values().fold(first.1, f64::min), values().fold(first.1, f64::max));
        let percent =
            |value| if high > low { (100.0 * (value - low) / (high - low)) as u32 } else { 50 };
        Some(Self {
            title,
            values: values().map(percent).collect(),
            low: format!("{low:.decimals$}"),
            high: format!("{high:.decimals$}"),
            times: [first.0, last.0],
        })
    }
}
