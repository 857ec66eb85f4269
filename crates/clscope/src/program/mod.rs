//! Programs: their kernels, binaries and builds.

mod create;
mod log;
mod options;
mod source;

use std::ptr::null_mut;
use std::sync::Arc;

pub use log::BuildLog;
use log::Origin;
pub use source::SourceFile;

use crate::bugs::Bug;
use crate::enums::{BinaryType, BuildStatus};
use crate::error::suggestion;
use crate::ffi::{c_string, call, create, entry_point};
use crate::handle::{Hold, Owned, counted, followed, raw_access};
use crate::query::{self, queries, source};
use crate::{Device, Error, ErrorCode, ErrorKind, Kernel, Result, info, object};

/// Code that has been built, or compiled, for the devices of a context.
///
/// A failed build's error shows each diagnostic at its source line, and keeps the
/// [logs](Error::build_logs).
///
/// ```
/// use clscope::{Program, info};
/// # let context = clscope::Context::new(&clscope::devices()?[0])?;
///
/// let source = "kernel void clear(global int *tile) { tile[TILE - 1] = 0; }";
/// let program = Program::build(&context, source, "-DTILE=16")?;
/// assert!(program.get(info::program::KernelNames)?.contains("clear"));
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Program {
    handle: Owned<object::Program>,
    /// Absent for other code's programs.
    origin: Option<Arc<Origin>>,
}

/// A program's build for one device, from [`Program::build_on`].
#[derive(Clone, Copy, Debug)]
pub struct Build<'a> {
    program: &'a Program,
    device: &'a Device,
}

counted!(Program, clRetainProgram, clReleaseProgram, parent: |program| {
    program.get(info::program::Context).ok()?.hold()
});
followed!(Program);
source!(Program, object::Program, clGetProgramInfo, |program| program.as_raw());
source!(
    Build<'_>,
    object::Build,
    clGetProgramBuildInfo,
    |build| build.program.as_raw(),
    build.device.as_raw()
);

impl Program {
    /// A new kernel for the function `name`.
    #[track_caller]
    pub fn kernel(&self, name: &str) -> Result<Kernel> {
        let c_name = c_string("the kernel's name", name)?;
        // SAFETY: the name is a C string, and the call gives a new kernel.
        unsafe {
            match create!(clCreateKernel(self.as_raw(), c_name.as_ptr())) {
                Ok(raw) => Ok(Kernel::new(raw, self)),
                Err(error) => Err(self.explain_name(error, name)),
            }
        }
    }

    /// A new kernel for each of its functions, in the driver's order.
    #[track_caller]
    pub fn kernels(&self) -> Result<Vec<Kernel>> {
        if self.get(info::program::Context)?.has_bug(Bug::CrashesOnUnlinkedKernels)? {
            self.require_linked()?;
        }
        let create = entry_point!(clCreateKernelsInProgram)?;
        // SAFETY: `list` passes room for `capacity` handles.
        let made =
            query::list("clCreateKernelsInProgram", null_mut(), |capacity, raw, count| unsafe {
                create(self.as_raw(), capacity, raw, count)
            })?;
        let made = made.into_iter().filter(|raw| !raw.is_null());
        // SAFETY: the call gave new kernels.
        Ok(made.map(|raw| unsafe { Kernel::new(raw, self) }).collect())
    }

    /// Its status, options, log and binary for `device`.
    #[track_caller]
    pub fn build_on<'a>(&'a self, device: &'a Device) -> Result<Build<'a>> {
        self.get(info::program::Context)?.require_device(device)?;
        Ok(Build { program: self, device })
    }

    /// Each of its devices with its binary, for [`build_binaries`](Self::build_binaries). A device
    /// that it was not built for has none.
    #[track_caller]
    pub fn binaries(&self) -> Result<Vec<(Device, Option<Vec<u8>>)>> {
        const CL_PROGRAM_BINARIES: u32 = clscope_spec::registry::properties::CL_PROGRAM_BINARIES;

        let devices = self.get(info::program::Devices)?;
        let mut sizes = self.get(info::program::BinarySizes)?;
        // PoCL can give fewer sizes than there are devices.
        sizes.resize(sizes.len().max(devices.len()), 0);
        let mut binaries = Vec::new();
        for size in sizes {
            binaries.push(zeroed(size)?);
        }
        let place =
            |binary: &mut Option<Vec<u8>>| binary.as_mut().map_or(null_mut(), Vec::as_mut_ptr);
        let mut places: Vec<_> = binaries.iter_mut().map(place).collect();
        if places.iter().any(|place| !place.is_null()) {
            let (size, value) = (size_of_val(places.as_slice()), places.as_mut_ptr().cast());
            // SAFETY: each place is null, which the driver skips, or has the size that it asked for.
            unsafe {
                call!(clGetProgramInfo(self.as_raw(), CL_PROGRAM_BINARIES, size, value, null_mut()))
            }?;
        }
        Ok(devices.into_iter().zip(binaries).collect())
    }

    queries!(object::Program, "info::program::KernelNames");

    raw_access!("cl_program", handle);

    fn wrap(handle: Owned<object::Program>) -> Self {
        Self { handle, origin: None }
    }

    #[inline]
    pub(crate) fn hold(&self) -> Hold {
        self.handle.hold()
    }

    /// Whether its source can be asked for. Apple's driver crashes where there is none.
    pub(crate) fn can_query_source(&self) -> bool {
        let has_text = |origin: &Arc<Origin>| !origin.source.text.is_empty();
        !cfg!(target_vendor = "apple") || self.origin.as_ref().is_some_and(has_text)
    }

    /// Whether it was made from OpenCL C, and not by a link.
    pub(crate) fn has_source(&self) -> bool {
        !self.origin().source.text.is_empty()
    }

    #[track_caller]
    fn require_linked(&self) -> Result<()> {
        for device in &self.get(info::program::Devices)? {
            let build = Build { program: self, device };
            if build.get(info::build::BinaryType)? == BinaryType::EXECUTABLE {
                return Ok(());
            }
        }
        Err(Error::refused(ErrorCode::INVALID_PROGRAM_EXECUTABLE, "the program is not linked"))
    }

    fn origin(&self) -> Arc<Origin> {
        self.origin.clone().unwrap_or_else(|| {
            let text = self.can_query_source().then(|| self.get(info::program::Source).ok());
            Arc::new(Origin::of(text.flatten().unwrap_or_default().into()))
        })
    }

    fn explain_name(&self, error: Error, name: &str) -> Error {
        if error.code() != Some(ErrorCode::INVALID_KERNEL_NAME) {
            return error.because(format!("asked for kernel `{name}`"));
        }
        let error = error.because(format!("the program has no kernel `{name}`"));
        let kernels = self.kernels().unwrap_or_default();
        let names: Vec<_> = kernels.iter().filter_map(|kernel| kernel.name().ok()).collect();
        error.with_help(suggestion(name, &names))
    }
}

/// Room for a binary of a size that a driver claims.
#[track_caller]
fn zeroed(size: usize) -> Result<Option<Vec<u8>>> {
    let mut binary = Vec::new();
    if size > i32::MAX as usize || binary.try_reserve_exact(size).is_err() {
        let message = format!("the driver claims a binary of {size} bytes");
        return Err(Error::new(ErrorKind::BadAnswer, message).in_call("clGetProgramInfo"));
    }
    binary.resize(size, 0);
    Ok((size > 0).then_some(binary))
}

impl Build<'_> {
    queries!(object::Build, "info::build::Status");

    /// The log, with its diagnostics. A build that succeeded may have warnings.
    #[track_caller]
    pub fn log(&self) -> Result<BuildLog> {
        self.read_log(self.get(info::build::Status)? == BuildStatus::ERROR)
    }

    /// The binary, if there is one.
    #[track_caller]
    pub fn binary(&self) -> Result<Option<Vec<u8>>> {
        let mut binaries = self.program.binaries()?.into_iter();
        Ok(binaries.find(|(device, _)| device == self.device).and_then(|(_, binary)| binary))
    }

    #[track_caller]
    fn read_log(&self, failed: bool) -> Result<BuildLog> {
        let raw = self.get(info::build::Log)?;
        Ok(BuildLog::new(self.device.clone(), raw, failed, self.program.origin()))
    }
}

impl PartialEq for Program {
    fn eq(&self, other: &Self) -> bool {
        self.handle == other.handle
    }
}

impl Eq for Program {}
