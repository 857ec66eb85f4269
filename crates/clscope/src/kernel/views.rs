//! The properties of a kernel that depend on an argument or on a device.

use std::ffi::c_void;

use clscope_spec::argument::Declaration;

use super::Kernel;
use crate::ffi::{Handle, counted_list, entry_point, loader_has};
use crate::query::{Request, Source, queries, source};
use crate::{Device, Error, Result, Version, info, object};

type GetSubGroupInfo = unsafe extern "system" fn(
    Handle,
    Handle,
    u32,
    usize,
    *const c_void,
    usize,
    *mut c_void,
    *mut usize,
) -> i32;

/// One parameter of a kernel, from [`Kernel::arg`].
#[derive(Clone, Copy, Debug)]
pub struct Arg<'a> {
    kernel: &'a Kernel,
    index: u32,
}

/// A kernel's work-groups on one device, from [`Kernel::work_group`].
#[derive(Clone, Copy, Debug)]
pub struct WorkGroup<'a> {
    kernel: &'a Kernel,
    device: &'a Device,
}

/// A kernel's sub-groups on one device, from [`Kernel::sub_groups`].
#[derive(Clone, Debug)]
pub struct SubGroups<'a> {
    group: WorkGroup<'a>,
    get_info: GetSubGroupInfo,
    input: Vec<usize>,
}

source!(Arg<'_>, object::Arg, clGetKernelArgInfo, |arg| arg.kernel.as_raw(), arg.index);
source!(
    WorkGroup<'_>,
    object::WorkGroup,
    clGetKernelWorkGroupInfo,
    |group| group.kernel.as_raw(),
    group.device.as_raw()
);

impl Kernel {
    /// The parameter with this index. Needs OpenCL 1.2.
    #[track_caller]
    pub fn arg(&self, index: u32) -> Result<Arg<'_>> {
        self.get(info::kernel::Context)?.require("clGetKernelArgInfo", 1, 2)?;
        match self.get(info::kernel::NumArgs)? {
            count if index < count => Ok(Arg { kernel: self, index }),
            count => Err(self.no_such_index(index, count as usize)),
        }
    }

    /// Its limits and its use of memory on `device`.
    #[track_caller]
    pub fn work_group<'a>(&'a self, device: &'a Device) -> Result<WorkGroup<'a>> {
        self.get(info::kernel::Context)?.require_device(device)?;
        Ok(WorkGroup { kernel: self, device })
    }

    /// Its sub-groups on `device`. Needs a device that has them, by OpenCL 2.1 or
    /// `cl_khr_subgroups`.
    #[track_caller]
    pub fn sub_groups<'a>(&'a self, device: &'a Device) -> Result<SubGroups<'a>> {
        let (group, platform) = (self.work_group(device)?, device.platform()?);
        let is_core = platform.version()? >= Version::new(2, 1)
            && device.get(info::device::MaxNumSubGroups).is_ok_and(|most| most > 0);
        let needs_extension = !is_core || !loader_has!(clGetKernelSubGroupInfo);
        let get_info = if needs_extension && device.has_extension("cl_khr_subgroups")? {
            // SAFETY: the extension gives the function the core one's type.
            unsafe { platform.extension_function("clGetKernelSubGroupInfoKHR") }?
        } else if is_core {
            entry_point!(clGetKernelSubGroupInfo)?
        } else {
            return Err(Error::unsupported("clGetKernelSubGroupInfo", "a device with sub-groups"));
        };
        Ok(SubGroups { group, get_info, input: Vec::new() })
    }
}

impl Arg<'_> {
    queries!(object::Arg, "info::arg::TypeName");

    /// The parameter as OpenCL C would declare it, such as `global const float* input`.
    #[track_caller]
    pub fn declaration(&self) -> Result<String> {
        Ok(self.declared()?.to_string())
    }

    #[track_caller]
    pub(super) fn declared(&self) -> Result<Declaration> {
        Ok(Declaration {
            name: self.get(info::arg::Name)?,
            type_name: self.get(info::arg::TypeName)?,
            address: self.get(info::arg::AddressQualifier)?,
            access: self.get(info::arg::AccessQualifier)?,
            qualifiers: self.get(info::arg::TypeQualifier)?,
        })
    }
}

impl WorkGroup<'_> {
    queries!(object::WorkGroup, "info::work_group::Size");
}

impl SubGroups<'_> {
    queries!(object::SubGroup, "info::sub_group::MaxNumSubGroups");

    /// Gives the local size that [`MaxSizeForNdrange`](info::sub_group::MaxSizeForNdrange) and
    /// [`CountForNdrange`](info::sub_group::CountForNdrange) ask about.
    #[must_use]
    pub fn with_local_size(&self, local: &[usize]) -> Self {
        Self { input: local.to_vec(), ..*self }
    }

    /// Gives the number of sub-groups that
    /// [`LocalSizeForCount`](info::sub_group::LocalSizeForCount) asks about.
    #[must_use]
    pub fn with_count(&self, count: usize) -> Self {
        Self { input: vec![count], ..*self }
    }

    /// Whether a property is about some input, without which it has no answer.
    pub(crate) fn takes_input(code: u32) -> bool {
        use info::sub_group::{CountForNdrange, LocalSizeForCount, MaxSizeForNdrange};

        let properties = [
            MaxSizeForNdrange.property(),
            CountForNdrange.property(),
            LocalSizeForCount.property(),
        ];
        properties.iter().any(|property| property.code() == code)
    }
}

impl Source<object::SubGroup> for SubGroups<'_> {
    #[track_caller]
    unsafe fn ask(&self, request: Request) -> Result<i32> {
        let Request { code, capacity, value, size } = request;
        let input = if Self::takes_input(code) { self.input.as_slice() } else { &[] };
        if Self::takes_input(code) && (!matches!(input.len(), 1..=3) || input.contains(&0)) {
            let message =
                format!("this property needs one to three sizes above zero, not {input:?}");
            return Err(Error::refused(crate::ErrorCode::INVALID_VALUE, message)
                .with_help("give them with `with_local_size` or `with_count`"));
        }
        // The room for this answer says how many dimensions are wanted, so it has no size to ask.
        if code == info::sub_group::LocalSizeForCount.property().code() && value.is_null() {
            // SAFETY: the caller vouches for the request.
            return Ok(unsafe { request.answer(&[0; size_of::<[usize; 3]>()]) });
        }
        let (kernel, device) = (self.group.kernel.as_raw(), self.group.device.as_raw());
        let (input_size, input) = (size_of_val(input), counted_list(input).1.cast());
        // SAFETY: the device is the kernel's and has sub-groups, the input has this size, and the
        // caller vouches for the request.
        Ok(unsafe {
            (self.get_info)(kernel, device, code, input_size, input, capacity, value, size)
        })
    }
}
