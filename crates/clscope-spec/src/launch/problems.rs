//! The rules of `clEnqueueNDRangeKernel`, each with its message and a size that would work.

use super::{Geometry, Limits, choose_local, round_up, shrink_local, work_items};
use crate::ErrorCode;
use crate::text::sizes;

/// One rule that a launch breaks.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// A stable name for the rule, such as `uneven-work-groups`.
    pub id: &'static str,
    /// The code that the specification gives to it.
    pub code: ErrorCode,
    /// What is wrong, with the values and the limit. It does not name the kernel.
    pub message: String,
    /// What would work.
    pub help: String,
}

/// Every rule that the launch breaks.
///
/// Some drivers accept more than they report (NVIDIA runs groups above
/// `CL_KERNEL_WORK_GROUP_SIZE`), so this is no reason to refuse a launch.
pub fn problems(geometry: &Geometry<'_>, limits: &Limits) -> Vec<Problem> {
    if let Some(problem) = dimensions(geometry.global.len(), limits) {
        return vec![problem];
    }
    let groups = match geometry.local {
        Some(local) => work_groups(geometry.global, local, limits),
        None => implied_work_groups(geometry.global, limits),
    };
    [global_size(geometry, limits), groups, local_memory(limits)].into_iter().flatten().collect()
}

/// The broken rule that accounts for a driver's `code`, if one does.
pub fn explain(geometry: &Geometry<'_>, limits: &Limits, code: ErrorCode) -> Option<Problem> {
    // Drivers use these for one another: NVIDIA answers a group that needs too many registers with
    // CL_OUT_OF_RESOURCES, and an extent above the device's with CL_INVALID_VALUE.
    const INTERCHANGED: [ErrorCode; 4] = [
        ErrorCode::INVALID_WORK_GROUP_SIZE,
        ErrorCode::INVALID_WORK_ITEM_SIZE,
        ErrorCode::OUT_OF_RESOURCES,
        ErrorCode::INVALID_VALUE,
    ];
    let mut found = problems(geometry, limits);
    if code == ErrorCode::INVALID_WORK_GROUP_SIZE {
        found.extend(refused_null_local(geometry, limits));
    }
    let exact = found.iter().find(|problem| problem.code == code);
    let related = found.iter().find(|problem| INTERCHANGED.contains(&problem.code));
    exact.or(related.filter(|_| INTERCHANGED.contains(&code))).cloned()
}

fn dimensions(count: usize, limits: &Limits) -> Option<Problem> {
    let most = limits.work_item_sizes.len();
    (count == 0 || count > most).then(|| Problem {
        id: "work-dimensions",
        code: ErrorCode::INVALID_WORK_DIMENSION,
        message: format!(
            "the range has {count} dimensions, and CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS is {most}"
        ),
        help: format!("use 1 to {most} dimensions"),
    })
}

fn global_size(geometry: &Geometry<'_>, limits: &Limits) -> Option<Problem> {
    let largest = limits.largest_index();
    let size_t = || format!("the device's {}-bit size_t", limits.address_bits);
    for (d, &size) in geometry.global.iter().enumerate() {
        let offset = geometry.offset.and_then(|offset| offset.get(d)).copied().unwrap_or(0);
        if size == 0 && !limits.empty_range {
            return Some(Problem {
                id: "empty-range",
                code: ErrorCode::INVALID_GLOBAL_WORK_SIZE,
                message: format!("global size is 0 in dimension {d}, which needs OpenCL 2.1"),
                help: "skip the launch when there is no work".into(),
            });
        }
        if size > largest {
            return Some(Problem {
                id: "global-size-too-large",
                code: ErrorCode::INVALID_GLOBAL_WORK_SIZE,
                message: format!("global size {size} in dimension {d} does not fit {}", size_t()),
                help: format!("split the work into launches of at most {largest}"),
            });
        }
        if offset > largest - size {
            return Some(Problem {
                id: "global-offset-too-large",
                code: ErrorCode::INVALID_GLOBAL_OFFSET,
                message: format!(
                    "offset {offset} plus global size {size} in dimension {d} does not fit {}",
                    size_t()
                ),
                help: format!("use an offset of at most {}", largest - size),
            });
        }
    }
    None
}

/// Without a local size, the groups have the size that the kernel requires.
fn implied_work_groups(global: &[usize], limits: &Limits) -> Option<Problem> {
    limits.required()?;
    work_groups(global, &choose_local(global, limits), limits)
}

/// Early versions of the specification demanded the local size, and some drivers still do.
fn refused_null_local(geometry: &Geometry<'_>, limits: &Limits) -> Option<Problem> {
    let [x, y, z] = limits.required().filter(|_| geometry.local.is_none())?;
    Some(Problem {
        id: "required-work-group-size",
        code: ErrorCode::INVALID_WORK_GROUP_SIZE,
        message: format!(
            "the driver refuses a NULL local size with reqd_work_group_size({x}, {y}, {z}), \
             although OpenCL allows it"
        ),
        help: use_local(geometry.global, &choose_local(geometry.global, limits), limits),
    })
}

fn work_groups(global: &[usize], local: &[usize], limits: &Limits) -> Option<Problem> {
    let Some(required) = limits.required() else {
        return group_limits(global, local, limits).or_else(|| uneven(global, local, limits));
    };
    if (0..3).any(|d| local.get(d).copied().unwrap_or(1) != required[d]) {
        return Some(required_size(local, global, required, limits));
    }
    let beyond_device = group_limits(global, local, limits).map(|problem| Problem {
        help: format!("require at most {} in the kernel", sizes(shrink_local(local, limits))),
        ..problem
    });
    // A kernel's own limit may be below the size that it requires, and still that size runs.
    let is_real = work_items(local) > limits.device_work_group_size;
    beyond_device
        .filter(|problem| is_real || problem.code == ErrorCode::INVALID_WORK_ITEM_SIZE)
        .or_else(|| uneven(global, local, limits))
}

fn required_size(
    local: &[usize],
    global: &[usize],
    required: [usize; 3],
    limits: &Limits,
) -> Problem {
    let [x, y, z] = required;
    let needed = required.iter().rposition(|&size| size > 1).map_or(1, |last| last + 1);
    let help = if needed > global.len() {
        format!("launch in {needed} dimensions with local size {}", sizes(&required[..needed]))
    } else {
        use_local(global, &choose_local(global, limits), limits)
    };
    Problem {
        id: "required-work-group-size",
        code: ErrorCode::INVALID_WORK_GROUP_SIZE,
        message: format!(
            "the local size is {}, but the kernel has reqd_work_group_size({x}, {y}, {z})",
            sizes(local)
        ),
        help,
    }
}

fn group_limits(global: &[usize], local: &[usize], limits: &Limits) -> Option<Problem> {
    let problem = |id, code, message| {
        let help = use_local(global, &shrink_local(local, limits), limits);
        Some(Problem { id, code, message, help })
    };
    if let Some(d) = local.iter().position(|&size| size == 0) {
        let message = format!("local size is 0 in dimension {d}");
        return problem("empty-work-group", ErrorCode::INVALID_WORK_GROUP_SIZE, message);
    }
    if let Some(d) = (0..local.len()).find(|&d| local[d] > limits.item_size(d)) {
        let message = format!(
            "local size {} in dimension {d} exceeds CL_DEVICE_MAX_WORK_ITEM_SIZES[{d}], which is {}",
            local[d],
            limits.item_size(d)
        );
        return problem("work-item-size", ErrorCode::INVALID_WORK_ITEM_SIZE, message);
    }
    if work_items(local) <= limits.group_size() {
        return None;
    }
    let limit = if limits.kernel_work_group_size < limits.device_work_group_size {
        "CL_KERNEL_WORK_GROUP_SIZE"
    } else {
        "CL_DEVICE_MAX_WORK_GROUP_SIZE"
    };
    let message = format!(
        "local size {} makes groups of {} work-items, and {limit} is {}",
        sizes(local),
        work_items(local),
        limits.group_size()
    );
    problem("work-group-too-large", ErrorCode::INVALID_WORK_GROUP_SIZE, message)
}

fn uneven(global: &[usize], local: &[usize], limits: &Limits) -> Option<Problem> {
    if limits.non_uniform {
        return None;
    }
    let mut pairs = global.iter().zip(local).enumerate();
    let (d, (size, step)) = pairs.find(|(_, (size, step))| !size.is_multiple_of(**step))?;
    let is_only_one = pairs.all(|(_, (size, step))| size.is_multiple_of(*step));
    let help = match round_up(global, local) {
        Some(rounded) if is_only_one => round_global(&rounded[d..=d]),
        Some(rounded) => round_global(&rounded),
        None => "use a local size that divides the global size".into(),
    };
    Some(Problem {
        id: "uneven-work-groups",
        code: ErrorCode::INVALID_WORK_GROUP_SIZE,
        message: format!(
            "global size {size} in dimension {d} is not a multiple of local size {step}"
        ),
        help,
    })
}

fn local_memory(limits: &Limits) -> Option<Problem> {
    let (used, available) = (limits.kernel_local_memory, limits.device_local_memory);
    (used > available).then(|| Problem {
        id: "local-memory-too-large",
        code: ErrorCode::OUT_OF_RESOURCES,
        message: format!(
            "a group needs {used} bytes of local memory, and CL_DEVICE_LOCAL_MEM_SIZE is {available}"
        ),
        help: format!("make the `local` arrays and arguments {} bytes smaller", used - available),
    })
}

/// Advice to use `local`, with the global size that goes with it.
fn use_local(global: &[usize], local: &[usize], limits: &Limits) -> String {
    match round_up(global, local) {
        Some(rounded) if rounded != global && !limits.non_uniform => {
            format!("use local size {}, {}", sizes(local), round_global(&rounded))
        }
        _ => format!("use local size {}", sizes(local)),
    }
}

fn round_global(rounded: &[usize]) -> String {
    format!("round the global size up to {} and check bounds in the kernel", sizes(rounded))
}
