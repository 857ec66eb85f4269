//! Work that goes side by side.

use std::num::NonZeroUsize;
use std::sync::Mutex;
use std::{iter, panic, thread};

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

/// The same for work that keeps a processor busy, so that no more is begun than there are of those.
/// Under a time limit, each would otherwise seem to hang.
pub fn map_on_cores<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync,
) -> Vec<R> {
    let items: Vec<_> = items.into_iter().collect();
    let cores = thread::available_parallelism().map_or(1, NonZeroUsize::get);
    let workers = 0..cores.min(items.len());
    let waiting = Mutex::new(items.into_iter().enumerate());
    let next = || waiting.lock().expect("taking an item does not panic").next();
    let take_turns =
        |_| iter::from_fn(next).map(|(index, item)| (index, work(item))).collect::<Vec<_>>();
    let mut results: Vec<_> = map(workers, take_turns).into_iter().flatten().collect();
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::thread;

    #[test]
    fn busy_work_has_a_thread_for_each_core_and_keeps_its_order() {
        let results = super::map_on_cores(0..5000, |item| (item, thread::current().id()));
        let (items, threads): (Vec<_>, HashSet<_>) = results.into_iter().unzip();
        assert!(items.into_iter().eq(0..5000));
        assert!(threads.len() <= thread::available_parallelism().unwrap().get());
    }
}
