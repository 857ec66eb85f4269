//! What a timeline is made of, whether it goes to a file or to a page.

/// From a start to an end, in nanoseconds since the run began.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) start: u64,
    pub(crate) end: u64,
}

impl Span {
    pub(crate) fn duration(self) -> u64 {
        self.end.saturating_sub(self.start)
    }

    /// The shortest span that holds both.
    pub(crate) fn widened(self, other: Self) -> Self {
        Self { start: self.start.min(other.start), end: self.end.max(other.end) }
    }
}

/// A line of the timeline.
#[derive(Clone, Copy)]
pub(crate) struct Track {
    /// Its rank in the trace, from 1.
    pub(crate) number: u32,
    pub(crate) pid: u32,
    pub(crate) kind: TrackKind,
}

#[derive(Clone, Copy)]
pub(crate) enum TrackKind {
    Process,
    Thread { id: u32 },
    Queue { process: u32 },
    Memory { process: u32 },
}

pub(crate) struct Slice<'a> {
    pub(crate) track: Track,
    pub(crate) name: &'a str,
    /// Small, and the same for each use of the name.
    pub(crate) name_number: usize,
    pub(crate) span: Span,
    pub(crate) arrow: Option<Arrow>,
    pub(crate) details: &'a [(&'static str, Detail)],
}

/// One end of the arrow with this number.
#[derive(Clone, Copy)]
pub(crate) enum Arrow {
    Tail(u64),
    Head(u64),
}

pub(crate) enum Detail {
    Number(u64),
    Text(String),
}
