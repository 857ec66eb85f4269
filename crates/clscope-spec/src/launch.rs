//! Launch geometry: choosing a local size, and why a launch cannot work.

mod problems;
#[cfg(test)]
mod tests;

pub use problems::{Problem, explain, problems};

use crate::build_options;

/// Larger groups rarely run faster, and they leave a compute unit fewer groups to switch between.
const COMFORTABLE_GROUP_SIZE: usize = 256;

/// The sizes given to `clEnqueueNDRangeKernel`. Each slice has one entry a dimension.
#[derive(Clone, Copy, Debug)]
pub struct Geometry<'a> {
    /// The number of work-items.
    pub global: &'a [usize],
    /// The size of a work-group, unless the driver is to choose.
    pub local: Option<&'a [usize]>,
    /// The first global id.
    pub offset: Option<&'a [usize]>,
}

/// What one kernel on one device allows. The default allows everything, so a limit that the
/// driver would not tell is never blamed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    /// `CL_DEVICE_MAX_WORK_ITEM_SIZES`. Its length is the number of dimensions.
    pub work_item_sizes: Vec<usize>,
    /// `CL_DEVICE_MAX_WORK_GROUP_SIZE`.
    pub device_work_group_size: usize,
    /// `CL_KERNEL_WORK_GROUP_SIZE`.
    pub kernel_work_group_size: usize,
    /// `CL_KERNEL_COMPILE_WORK_GROUP_SIZE`: zeros when the kernel requires no size.
    pub compile_work_group_size: [usize; 3],
    /// `CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE`.
    pub preferred_multiple: usize,
    /// Whether the last group may be smaller: the device has non-uniform work-groups, and
    /// [`options_allow_non_uniform`] holds for the program.
    pub non_uniform: bool,
    /// Whether a global size may be zero, as it may from OpenCL 2.1.
    pub empty_range: bool,
    /// `CL_DEVICE_ADDRESS_BITS`.
    pub address_bits: u32,
    /// `CL_DEVICE_LOCAL_MEM_SIZE`.
    pub device_local_memory: u64,
    /// `CL_KERNEL_LOCAL_MEM_SIZE`, which counts the `local` arguments as they are now set.
    pub kernel_local_memory: u64,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            work_item_sizes: vec![usize::MAX; 3],
            device_work_group_size: usize::MAX,
            kernel_work_group_size: usize::MAX,
            compile_work_group_size: [0; 3],
            preferred_multiple: 1,
            non_uniform: true,
            empty_range: true,
            address_bits: usize::BITS,
            device_local_memory: u64::MAX,
            kernel_local_memory: 0,
        }
    }
}

impl Limits {
    fn required(&self) -> Option<[usize; 3]> {
        let size = self.compile_work_group_size;
        (!size.contains(&0)).then_some(size)
    }

    fn group_size(&self) -> usize {
        self.kernel_work_group_size.min(self.device_work_group_size).max(1)
    }

    fn item_size(&self, dimension: usize) -> usize {
        self.work_item_sizes.get(dimension).map_or(1, |&size| size.max(1))
    }

    /// The largest value of the device's `size_t`.
    fn largest_index(&self) -> usize {
        match self.address_bits {
            1..usize::BITS => (1 << self.address_bits) - 1,
            _ => usize::MAX,
        }
    }
}

/// Whether a program built from source with these options may have non-uniform work-groups.
pub fn options_allow_non_uniform(options: &str) -> bool {
    build_options::standard(options)
        .is_some_and(|name| !name.to_ascii_uppercase().starts_with("CL1."))
        && !options_demand_uniform(options)
}

/// Whether these options turn on Arm's extension for non-uniform work-groups in OpenCL C 1.2.
pub fn options_ask_vendor_for_non_uniform(options: &str) -> bool {
    build_options::has(options, "-cl-arm-non-uniform-work-group-size")
}

/// Whether these options rule non-uniform work-groups out, whatever the program is made from.
pub fn options_demand_uniform(options: &str) -> bool {
    build_options::has(options, "-cl-uniform-work-group-size")
}

/// Each global size rounded up to a multiple of its local size. `None` when a local size is zero
/// or a result overflows.
pub fn round_up(global: &[usize], local: &[usize]) -> Option<Vec<usize>> {
    global.iter().zip(local).map(|(size, &step)| size.checked_next_multiple_of(step)).collect()
}

/// A local size within the limits that suits a range which will be rounded up to it: the size
/// that the kernel requires, or else a squarish group whose rows are the preferred multiple.
pub fn choose_local(global: &[usize], limits: &Limits) -> Vec<usize> {
    if let Some(required) = limits.required() {
        return (0..global.len()).map(|d| required.get(d).copied().unwrap_or(1)).collect();
    }
    let multiple = limits.preferred_multiple.max(1);
    let budget = limits.group_size().min(COMFORTABLE_GROUP_SIZE.max(multiple));
    let mut local = vec![1; global.len()];
    if global.first().is_some_and(|&width| multiple <= width.min(budget).min(limits.item_size(0))) {
        local[0] = multiple;
    }
    while work_items(&local) <= budget / 2 {
        let can_double = |&d: &usize| local[d] < global[d] && local[d] <= limits.item_size(d) / 2;
        match (0..local.len()).filter(can_double).min_by_key(|&d| local[d]) {
            Some(narrowest) => local[narrowest] *= 2,
            None => break,
        }
    }
    local
}

/// The local size nearest to `wanted` that the limits allow.
fn shrink_local(wanted: &[usize], limits: &Limits) -> Vec<usize> {
    let clamp = |(d, &size): (usize, &usize)| size.clamp(1, limits.item_size(d));
    let mut local: Vec<usize> = wanted.iter().enumerate().map(clamp).collect();
    if let [only] = local.as_mut_slice() {
        *only = limits.group_size().min(*only);
    }
    while work_items(&local) > limits.group_size() {
        if let Some(widest) = local.iter_mut().max() {
            *widest = widest.div_ceil(2);
        }
    }
    local
}

/// How many work-items a group of this size has.
pub fn work_items(local: &[usize]) -> usize {
    local.iter().fold(1, |product, &size| product.saturating_mul(size))
}
