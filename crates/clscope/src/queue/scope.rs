//! Transfers that do not block, and still cannot outlive the host memory that they use.

use std::cell::RefCell;
use std::io::{self, Write};
use std::marker::PhantomData;

use bytemuck::Pod;

use super::Queue;
use crate::{Buffer, Event, Image, Region, Result};

/// Starts transfers that borrow host memory for `'host`. See [`Queue::scope`].
#[derive(Debug)]
pub struct Scope<'queue, 'host> {
    queue: &'queue Queue,
    pending: RefCell<Vec<Event>>,
    /// Invariant, so that the compiler cannot shorten the borrows.
    host: PhantomData<&'host mut &'host ()>,
}

impl Queue {
    /// Runs `body`, which may start transfers that do not block, and then waits for them all.
    ///
    /// Their slices stay borrowed until then, as with [`std::thread::scope`]. It waits even when
    /// `body` fails or panics.
    ///
    /// ```
    /// # use clscope::{Buffer, Context, Queue, flags::MemFlags};
    /// # let device = clscope::devices()?.remove(0);
    /// # let context = Context::new(&device)?;
    /// # let queue = Queue::new(&context, &device)?;
    /// # let buffer = Buffer::<u32>::new(&context, MemFlags::READ_WRITE, 3)?;
    /// let (input, mut output) = ([1, 2, 3], [0; 3]);
    /// queue.scope(|scope| {
    ///     let written = scope.write(&buffer, 0, &input, &[])?;
    ///     scope.read(&buffer, 0, &mut output, &[&written])
    /// })?;
    /// assert_eq!(output, input);
    /// # Ok::<(), clscope::Error>(())
    /// ```
    #[track_caller]
    pub fn scope<'host, R>(&self, body: impl FnOnce(&Scope<'_, 'host>) -> Result<R>) -> Result<R> {
        let scope = Scope { queue: self, pending: RefCell::default(), host: PhantomData };
        let result = body(&scope)?;
        for event in scope.pending.borrow().iter() {
            event.wait()?;
        }
        Ok(result)
    }
}

impl<'host> Scope<'_, 'host> {
    /// Starts a [`Queue::read`].
    #[track_caller]
    pub fn read<T: Pod>(
        &self,
        buffer: &Buffer<T>,
        offset: usize,
        values: &'host mut [T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: the borrow outlasts the scope, which does not end before the command.
        Ok(self.track(unsafe { self.queue.enqueue_read(false, buffer, offset, values, wait) }?))
    }

    /// Starts a [`Queue::write`].
    #[track_caller]
    pub fn write<T: Pod>(
        &self,
        buffer: &Buffer<T>,
        offset: usize,
        values: &'host [T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: the borrow outlasts the scope, which does not end before the command.
        Ok(self.track(unsafe { self.queue.enqueue_write(false, buffer, offset, values, wait) }?))
    }

    /// Starts a [`Queue::read_image`].
    #[track_caller]
    pub fn read_image<T: Pod>(
        &self,
        image: &Image,
        region: Option<Region>,
        pixels: &'host mut [T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: the borrow outlasts the scope, which does not end before the command.
        let event = unsafe { self.queue.enqueue_read_image(false, image, region, pixels, wait) }?;
        Ok(self.track(event))
    }

    /// Starts a [`Queue::write_image`].
    #[track_caller]
    pub fn write_image<T: Pod>(
        &self,
        image: &Image,
        region: Option<Region>,
        pixels: &'host [T],
        wait: &[&Event],
    ) -> Result<Event> {
        // SAFETY: the borrow outlasts the scope, which does not end before the command.
        let event = unsafe { self.queue.enqueue_write_image(false, image, region, pixels, wait) }?;
        Ok(self.track(event))
    }

    fn track(&self, event: Event) -> Event {
        // The scope has the event before anything can panic.
        let mut pending = self.pending.borrow_mut();
        pending.push(event);
        pending[pending.len() - 1].clone()
    }
}

impl Drop for Scope<'_, '_> {
    fn drop(&mut self) {
        for event in self.pending.get_mut() {
            // A driver that has lost its device answers nothing, and runs nothing either. One that
            // says the transfer is under way would go on into memory that is about to be reused.
            if let Err(error) = event.wait()
                && event.status().is_ok_and(|status| status.raw() > 0)
            {
                let _ = writeln!(io::stderr(), "cannot wait for a transfer to end: {error}");
                std::process::abort();
            }
        }
    }
}
