//! Which bytes of a buffer have been written.
//!
//! The host keeps a list of ranges, until a kernel gets a buffer that is not wholly written. From
//! then on the buffer has a *shadow* of its own size on the device, with 0xFF for each written byte.

use std::ops::Range;
use std::slice;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use rangemap::RangeSet;

use super::integers::IntegerContents;
use super::own_buffer::OwnBuffer;
use crate::call::{ClResult, Context};
use crate::chain::Next;
use crate::sys::lock;

pub(super) const WRITTEN: u8 = 0xff;

/// The memory that a buffer shares with its sub-buffers.
pub(super) struct Allocation {
    context: Context,
    size: u64,
    written: Mutex<Written>,
    /// It may have been written where we could not see, so what its shadow has said is void.
    has_unseen_writes: AtomicBool,
    pub(super) integers: IntegerContents,
}

enum Written {
    All,
    Ranges(RangeSet<u64>),
    Shadow(Arc<OwnBuffer>),
}

/// Where to learn which bytes of some range have been written.
pub(super) enum WrittenBytes {
    Ranges(Vec<Range<u64>>),
    Shadow(Arc<OwnBuffer>),
}

impl Allocation {
    pub(super) fn new(context: Context, size: u64, is_unwritten: bool) -> Self {
        let written = if is_unwritten { Written::Ranges(RangeSet::new()) } else { Written::All };
        let (has_unseen_writes, integers) = Default::default();
        Self { context, size, written: Mutex::new(written), has_unseen_writes, integers }
    }

    pub(super) fn size(&self) -> u64 {
        self.size
    }

    pub(super) fn is_followed(&self) -> bool {
        !self.has_unseen_writes.load(Relaxed)
    }

    pub(super) fn is_wholly_written(&self) -> bool {
        matches!(*lock(&self.written), Written::All)
    }

    /// Takes it for wholly written, in the launches that are under way too.
    pub(super) fn stop_following(&self) {
        self.has_unseen_writes.store(true, Relaxed);
        self.integers.forget();
        self.mark(slice::from_ref(&(0..self.size)));
    }

    /// Notes that these bytes are written. Returns the shadow, if there has been one, which has to be
    /// told too: commands that were enqueued earlier may run later, and read it even if no new one will.
    pub(super) fn mark(&self, ranges: &[Range<u64>]) -> Option<Arc<OwnBuffer>> {
        let (mut written, whole) = (lock(&self.written), 0..self.size);
        let (shadow, is_whole) = match &mut *written {
            Written::All => return None,
            Written::Shadow(shadow) => (Some(Arc::clone(shadow)), ranges.contains(&whole)),
            Written::Ranges(known) => {
                known.extend(ranges.iter().filter(|range| !range.is_empty()).cloned());
                (None, known.gaps(&whole).next().is_none())
            }
        };
        if is_whole {
            *written = Written::All;
        }
        shadow
    }

    pub(super) fn written_in(&self, range: &Range<u64>) -> WrittenBytes {
        match &*lock(&self.written) {
            Written::All => WrittenBytes::Ranges(vec![range.clone()]),
            Written::Ranges(known) => {
                let clipped = |it: &Range<u64>| it.start.max(range.start)..it.end.min(range.end);
                WrittenBytes::Ranges(known.overlapping(range).map(clipped).collect())
            }
            Written::Shadow(shadow) => WrittenBytes::Shadow(Arc::clone(shadow)),
        }
    }

    /// The shadow, which is made now if need be. There is none for a buffer that is wholly written.
    pub(super) fn shadow(&self, next: Next) -> ClResult<Option<Arc<OwnBuffer>>> {
        let mut written = lock(&self.written);
        let shadow = match &*written {
            Written::All => return Ok(None),
            Written::Shadow(shadow) => Arc::clone(shadow),
            // A copy from the host is there for every queue at once, as a fill would not be.
            Written::Ranges(known) => {
                let mut contents = bytemuck::allocation::try_zeroed_vec(self.size as usize)
                    .map_err(|()| clscope_spec::cl::OUT_OF_HOST_MEMORY)?;
                known
                    .iter()
                    .for_each(|it| contents[it.start as usize..it.end as usize].fill(WRITTEN));
                Arc::new(OwnBuffer::with_contents(self.context, &contents, next)?)
            }
        };
        *written = Written::Shadow(Arc::clone(&shadow));
        Ok(Some(shadow))
    }
}

#[cfg(test)]
mod tests {
    use super::{Allocation, Context, WrittenBytes};

    #[test]
    fn pieces_add_up_to_a_wholly_written_buffer() {
        let allocation = Allocation::new(Context::default(), 100, true);
        allocation.mark(&[0..10, 30..100, 20..20]);
        let WrittenBytes::Ranges(known) = allocation.written_in(&(5..40)) else { panic!() };
        assert_eq!(known, [5..10, 30..40]);
        allocation.mark(&[10..29, 99..100]);
        assert!(!allocation.is_wholly_written());
        allocation.mark(&[29..30, 0..1]);
        assert!(allocation.is_wholly_written() && allocation.is_followed());
    }
}
