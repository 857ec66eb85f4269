//! What the supervisor is to hear of a call. Features add to it on the way.

use std::cell::Cell;
use std::mem::ManuallyDrop;

use clscope_protocol::{CallResult, Interest, RecordWriter};

/// The makings of a call's record.
#[derive(Default)]
pub(crate) struct Report {
    /// The address that the call returns to.
    pub(crate) caller: u64,
    /// It was made inside another call, by a callback or by the driver.
    pub(crate) is_nested: bool,
    pub(crate) interest: Interest,
    pub(crate) wants_stack: bool,
    /// The thread stops for it, unless many like it have failed already.
    pub(crate) wants_explanation: bool,
    /// A feature has shown it to the supervisor before it was made.
    pub(crate) was_asked_about: bool,
    /// A feature has failed it, and said why.
    pub(crate) is_refused: bool,
    /// Its start and end, if calls are timed.
    pub(crate) span: (u64, u64),
    /// The result to record, where the program may get another.
    pub(crate) result: Option<CallResult>,
    /// Whether the writer has the handles that the call gives.
    pub(crate) has_handles: bool,
    /// The parts so far, once there is one.
    pub(crate) writer: Option<Box<RecordWriter>>,
}

thread_local! {
    /// The memory of the thread's last record. It has no destructor, so that it can be used from
    /// other libraries' destructors: an ending thread takes it and drops it.
    static SPARE_WRITER: ManuallyDrop<Cell<Option<Box<RecordWriter>>>> =
        const { ManuallyDrop::new(Cell::new(None)) };
}

/// Lends the thread's memory for records. A callback's call inside another finds it empty.
#[inline]
pub(crate) fn take_writer() -> Box<RecordWriter> {
    SPARE_WRITER.with(|spare| spare.take()).unwrap_or_default()
}

#[inline]
pub(crate) fn return_writer(writer: Box<RecordWriter>) {
    SPARE_WRITER.with(|spare| spare.set(Some(writer)));
}
