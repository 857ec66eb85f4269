//! The work-items of a launch, and the limits that they must keep to.

use std::fmt;

use clscope_spec::launch::{self, Geometry, Limits};

use super::Kernel;
use crate::{Device, Error, ErrorCode, Result, Version, info};

/// The work-items of a launch in `D` dimensions, one to three, and how they form work-groups.
///
/// ```
/// use clscope::NdRange;
///
/// let range = NdRange::covering([1920, 1080], [16, 16])?;
/// assert_eq!(range.global(), [1920, 1088]);
/// assert_eq!(range.groups(), Some([120, 68]));
/// # Ok::<(), clscope::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NdRange<const D: usize> {
    global: [usize; D],
    local: Option<[usize; D]>,
    offset: Option<[usize; D]>,
}

impl<const D: usize> NdRange<D> {
    /// Exactly `global` work-items, in groups of the driver's choice.
    pub const fn new(global: [usize; D]) -> Self {
        const { assert!(matches!(D, 1..=3), "a range has one to three dimensions") };
        Self { global, local: None, offset: None }
    }

    /// At least `items` work-items, in whole groups of `local`. The kernel must check its bounds.
    ///
    /// Fails when a local size is zero, or a global size would overflow.
    #[track_caller]
    pub fn covering(items: [usize; D], local: [usize; D]) -> Result<Self> {
        match launch::round_up(&items, &local) {
            Some(global) => Ok(Self::new(std::array::from_fn(|d| global[d])).with_local(local)),
            None => {
                let message = format!("{items:?} cannot be rounded up to multiples of {local:?}");
                Err(Error::refused(ErrorCode::INVALID_WORK_GROUP_SIZE, message))
            }
        }
    }

    /// The same work-items, in groups of `local`.
    #[must_use]
    pub const fn with_local(self, local: [usize; D]) -> Self {
        Self { local: Some(local), ..self }
    }

    /// The same work-items, with global ids that start at `offset`. Needs OpenCL 1.1.
    #[must_use]
    pub const fn with_offset(self, offset: [usize; D]) -> Self {
        Self { offset: Some(offset), ..self }
    }

    /// The number of work-items in each dimension.
    pub const fn global(&self) -> [usize; D] {
        self.global
    }

    /// The size of a work-group, unless the driver is to choose.
    pub const fn local(&self) -> Option<[usize; D]> {
        self.local
    }

    /// The number of work-groups in each dimension: the global size over the local size, rounded
    /// up. `None` without a local size, or with one of zero.
    pub fn groups(&self) -> Option<[usize; D]> {
        let local = self.local.filter(|local| !local.contains(&0))?;
        Some(std::array::from_fn(|d| self.global[d].div_ceil(local[d])))
    }

    #[inline]
    pub(crate) fn geometry(&self) -> Geometry<'_> {
        Geometry {
            global: &self.global,
            local: self.local.as_ref().map(<[usize; D]>::as_slice),
            offset: self.offset.as_ref().map(<[usize; D]>::as_slice),
        }
    }
}

impl From<usize> for NdRange<1> {
    fn from(global: usize) -> Self {
        Self::new([global])
    }
}

impl<const D: usize> From<[usize; D]> for NdRange<D> {
    fn from(global: [usize; D]) -> Self {
        Self::new(global)
    }
}

/// As `[1920, 1088] in groups of [16, 16]`.
impl<const D: usize> fmt::Display for NdRange<D> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.global)?;
        if let Some(offset) = self.offset {
            write!(f, " from {offset:?}")?;
        }
        self.local.map_or(Ok(()), |local| write!(f, " in groups of {local:?}"))
    }
}

impl Kernel {
    /// At least `items` work-items, in whole groups that suit this kernel on `device`. The kernel
    /// must check its bounds.
    #[track_caller]
    pub fn range_covering<const D: usize>(
        &self,
        device: &Device,
        items: [usize; D],
    ) -> Result<NdRange<D>> {
        // `limits` ignores a failed query, and without this one a choice would be a guess.
        self.work_group(device)?.get(info::work_group::Size)?;
        let local = launch::choose_local(&items, &self.limits(device));
        NdRange::covering(items, std::array::from_fn(|d| local[d]))
    }

    /// Whether a launch over `range` on `device` keeps to the limits that the driver reports,
    /// with the arguments as they are now.
    ///
    /// A failed launch gives the same reasons. Ask beforehand where the driver would abort
    /// instead, as PoCL does when local memory runs out.
    #[track_caller]
    pub fn check_range<const D: usize>(
        &self,
        device: &Device,
        range: impl Into<NdRange<D>>,
    ) -> Result<()> {
        self.work_group(device)?;
        let mut limits = self.limits(device);
        limits.non_uniform |= self.may_allow_non_uniform(device).unwrap_or(true);
        match launch::problems(&range.into().geometry(), &limits).into_iter().next() {
            Some(problem) => {
                Err(Error::refused(problem.code, self.about(problem.message))
                    .with_help(problem.help))
            }
            None => Ok(()),
        }
    }

    /// The limits on `device`. One that cannot be asked for is no limit.
    pub(crate) fn limits(&self, device: &Device) -> Limits {
        use info::{device as of_device, work_group as of_kernel};

        let none = Limits::default();
        let Ok(group) = self.work_group(device) else {
            return none;
        };
        Limits {
            work_item_sizes: device
                .get(of_device::MaxWorkItemSizes)
                .unwrap_or(none.work_item_sizes),
            device_work_group_size: largest_work_group(device).unwrap_or(usize::MAX),
            kernel_work_group_size: group.get(of_kernel::Size).unwrap_or(usize::MAX),
            compile_work_group_size: group.get(of_kernel::CompileSize).unwrap_or_default(),
            preferred_multiple: group.get(of_kernel::PreferredSizeMultiple).unwrap_or(1),
            non_uniform: self.allows_non_uniform(device).unwrap_or(none.non_uniform),
            empty_range: device.version().map_or(true, |version| version >= Version::new(2, 1)),
            address_bits: device.get(of_device::AddressBits).unwrap_or(none.address_bits),
            device_local_memory: device.get(of_device::LocalMemSize).unwrap_or(u64::MAX),
            kernel_local_memory: group.get(of_kernel::LocalMemSize).unwrap_or(0),
        }
    }

    /// Whether the device and the build's options show that it has non-uniform work-groups.
    fn allows_non_uniform(&self, device: &Device) -> Result<bool> {
        Ok(has_non_uniform(device)? && launch::options_allow_non_uniform(&self.options(device)?))
    }

    /// Whether it may have them all the same. A program from a binary, from an intermediate
    /// language or from a link does not tell how its source was compiled.
    fn may_allow_non_uniform(&self, device: &Device) -> Result<bool> {
        Ok(has_non_uniform(device)?
            && !launch::options_demand_uniform(&self.options(device)?)
            && !self.get(info::kernel::Program)?.has_source())
    }

    fn options(&self, device: &Device) -> Result<String> {
        self.get(info::kernel::Program)?.build_on(device)?.get(info::build::Options)
    }
}

/// AMD reports its preferred size as the limit, and runs more for a kernel that requires it.
fn largest_work_group(device: &Device) -> Result<usize> {
    let usual = device.get(info::device::MaxWorkGroupSize)?;
    if !device.has_extension("cl_amd_device_attribute_query")? {
        return Ok(usual);
    }
    Ok(device.get(info::device::MaxWorkGroupSizeAmd).unwrap_or(0).max(usual))
}

fn has_non_uniform(device: &Device) -> Result<bool> {
    device.has_optional_feature(Version::new(2, 0), info::device::NonUniformWorkGroupSupport)
}
