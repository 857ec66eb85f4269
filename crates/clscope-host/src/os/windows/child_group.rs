//! Ties a child to its parent with a job, whose processes Windows ends when its handle closes.

use std::fs::File;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, HandleOrNull, OwnedHandle};
use std::process::{Child, Command};
use std::ptr::null;

use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectExtendedLimitInformation,
    SetInformationJobObject, TerminateJobObject,
};

/// A child and all the processes that it starts.
pub(crate) struct ChildGroup(OwnedHandle);

impl ChildGroup {
    pub(crate) fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        // SAFETY: both arguments may be null, and the result is null or a handle that is ours.
        let job = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = OwnedHandle::try_from(job).map_err(|_| io::Error::last_os_error())?;
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        let (class, size) = (JobObjectExtendedLimitInformation, size_of_val(&limits) as u32);

        let child = command.spawn()?;
        // A sandbox may refuse either. The child itself can still be killed then.
        // SAFETY: both handles are open, and the limits have the type and size of their class.
        unsafe {
            SetInformationJobObject(job.as_raw_handle(), class, (&raw const limits).cast(), size);
            AssignProcessToJobObject(job.as_raw_handle(), child.as_raw_handle());
        }
        Ok((child, Self(job)))
    }

    pub(crate) fn kill_all(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

/// In the child: the job has already seen to it that it ends with its parent.
pub(crate) fn end_with(_parent: u32) {}

pub(crate) fn standard_input() -> io::Result<File> {
    Ok(io::stdin().as_handle().try_clone_to_owned()?.into())
}
