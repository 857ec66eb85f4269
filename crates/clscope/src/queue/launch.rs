//! Launching kernels.

use std::ptr::{null, null_mut};

use super::Queue;
use super::submit::Submission;
use crate::ffi::{Handle, call};
use crate::{Error, ErrorCode, Event, Kernel, NdRange, Result, info};

impl Queue {
    /// Runs `kernel` once for each work-item of `range`: a number, an array of up to three, or an
    /// [`NdRange`]. It takes the arguments as they are now, and does not block.
    ///
    /// A launch that the driver refuses says which limit it breaks, and a size that would work.
    /// [`Kernel`] has an example.
    ///
    /// # Safety
    ///
    /// A kernel is C, and on many devices it shares the host's memory. With these arguments and
    /// this range it has no undefined behaviour: it stays within its buffers, for one. The kernel
    /// and the queue belong to one context.
    #[inline]
    #[track_caller]
    pub unsafe fn launch<const D: usize>(
        &self,
        kernel: &Kernel,
        range: impl Into<NdRange<D>>,
        wait: &[&Event],
    ) -> Result<Event> {
        let (range, mut event) = (range.into(), null_mut());
        let submission = self.after(wait)?;
        // SAFETY: the caller vouches for the kernel, and the call gives a reference to an event.
        unsafe {
            self.enqueue_kernel(kernel, &range, &submission, &mut event)?;
            submission.event("clEnqueueNDRangeKernel", event)
        }
    }

    /// Like [`launch`](Self::launch), without the cost of an event.
    ///
    /// # Safety
    ///
    /// As for [`launch`](Self::launch).
    #[inline]
    #[track_caller]
    pub unsafe fn launch_without_event<const D: usize>(
        &self,
        kernel: &Kernel,
        range: impl Into<NdRange<D>>,
        wait: &[&Event],
    ) -> Result<()> {
        let (range, mut event) = (range.into(), null_mut());
        let submission = self.after(wait)?;
        // SAFETY: as in `launch`.
        unsafe {
            if !submission.needs_event() {
                return self.enqueue_kernel(kernel, &range, &submission, null_mut());
            }
            self.enqueue_kernel(kernel, &range, &submission, &mut event)?;
            submission.event("clEnqueueNDRangeKernel", event).map(drop)
        }
    }

    /// # Safety
    ///
    /// As for [`launch`](Self::launch). `event` is null or writable.
    #[inline]
    #[track_caller]
    unsafe fn enqueue_kernel<const D: usize>(
        &self,
        kernel: &Kernel,
        range: &NdRange<D>,
        submission: &Submission<'_>,
        event: *mut Handle,
    ) -> Result<()> {
        let geometry = range.geometry();
        // Some drivers divide by it.
        if geometry.local.is_some_and(|local| local.contains(&0)) {
            kernel.check_range(&self.get(info::queue::Device)?, *range)?;
        }
        let (count, list) = submission.wait_list();
        let pointer = |sizes: Option<&[usize]>| sizes.map_or(null(), <[usize]>::as_ptr);
        // SAFETY: each array has `D` entries, and the caller vouches for the rest.
        let launched = unsafe {
            call!(clEnqueueNDRangeKernel(
                self.as_raw(),
                kernel.as_raw(),
                D as u32,
                pointer(geometry.offset),
                geometry.global.as_ptr(),
                pointer(geometry.local),
                count,
                list,
                event,
            ))
        };
        launched.map_err(|error| self.explain_launch(error, kernel, range))
    }

    #[cold]
    fn explain_launch<const D: usize>(
        &self,
        error: Error,
        kernel: &Kernel,
        range: &NdRange<D>,
    ) -> Error {
        let found = match (error.code(), self.get(info::queue::Device)) {
            (Some(ErrorCode::INVALID_KERNEL_ARGS), _) => return kernel.explain_unset(error),
            (Some(code), Ok(device)) => {
                clscope_spec::launch::explain(&range.geometry(), &kernel.limits(&device), code)
            }
            _ => None,
        };
        match found {
            Some(problem) => error.because(kernel.about(problem.message)).with_help(problem.help),
            None => error.because(kernel.about(format!("launched over {range}"))),
        }
    }
}
