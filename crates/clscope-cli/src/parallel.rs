//! Work that goes side by side.

use std::{panic, thread};

/// The result of `work` for each item, in their order. Each has a thread of its own, because most
/// only wait for a child process.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    thread::scope(|scope| {
        let start = |item| scope.spawn(|| work(item));
        let threads: Vec<_> = items.into_iter().map(start).collect();
        let results = threads.into_iter().map(|thread| thread.join());
        results.map(|result| result.unwrap_or_else(|cause| panic::resume_unwind(cause))).collect()
    })
}
