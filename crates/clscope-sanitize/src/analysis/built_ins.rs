//! Sorts built-in functions by what they mean for the checks.

/// What a built-in function does with memory or with its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum BuiltIn {
    Barrier,
    SubGroupBarrier,
    Fence,
    Atomic(Atomic),
    Vector(VectorAccess),
    /// It stores a second result through its last argument.
    SecondResult,
    ReadImage,
    WriteImage,
    Copy {
        is_strided: bool,
    },
    Wait,
    /// Any other function that a whole group must call together.
    Collective,
    /// It tells the work-item's place in the dimension that is its argument.
    Id,
    /// It tells a size or the group's place in the dimension that is its argument.
    Extent,
    /// Its result rests on the work-item's place in all dimensions.
    LinearId,
    /// It takes a pointer, and neither reads nor writes the program's data through it.
    Harmless,
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Atomic {
    /// `atomic_init`, which is a plain write.
    Init,
    Load,
    Store,
    /// Its new value does not rest on the old.
    Exchange,
    /// It returns the old value.
    CompareAndSwap,
    /// It returns whether it has swapped, and else stores the old value through a pointer.
    CompareExchange,
    Update,
}

/// `vloadn`, `vstoren` and their kin for `half`. Each number counts scalars.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct VectorAccess {
    pub(crate) is_store: bool,
    pub(crate) lanes: u64,
    /// What its offset is multiplied by.
    pub(crate) stride: u64,
    pub(crate) alignment: u64,
}

impl BuiltIn {
    pub(crate) fn named(name: &str) -> Self {
        match name {
            "barrier" | "work_group_barrier" => Self::Barrier,
            "sub_group_barrier" | "intel_sub_group_barrier" => Self::SubGroupBarrier,
            "mem_fence" | "read_mem_fence" | "write_mem_fence" => Self::Fence,
            "atomic_work_item_fence" => Self::Fence,
            "fract" | "frexp" | "lgamma_r" | "modf" | "remquo" | "sincos" => Self::SecondResult,
            "async_work_group_copy" => Self::Copy { is_strided: false },
            "async_work_group_strided_copy" => Self::Copy { is_strided: true },
            "wait_group_events" => Self::Wait,
            "get_global_id" | "get_local_id" => Self::Id,
            "get_group_id" | "get_num_groups" | "get_global_size" | "get_global_offset" => {
                Self::Extent
            }
            "get_local_size" | "get_enqueued_local_size" => Self::Extent,
            "get_global_linear_id" | "get_local_linear_id" => Self::LinearId,
            "printf" | "prefetch" | "get_fence" | "to_global" | "to_local" | "to_private" => {
                Self::Harmless
            }
            _ if name.contains("sub_group") => Self::LinearId,
            _ if name.starts_with("read_image") => Self::ReadImage,
            _ if name.starts_with("write_image") => Self::WriteImage,
            _ if name.contains("work_group_") => Self::Collective,
            _ => (Atomic::named(name).map(Self::Atomic))
                .or_else(|| VectorAccess::named(name).map(Self::Vector))
                .unwrap_or(Self::Other),
        }
    }

    /// Whether all of a group must reach it together.
    pub(crate) fn is_collective(self) -> bool {
        matches!(self, Self::Barrier | Self::Wait | Self::Collective)
    }
}

impl Atomic {
    fn named(name: &str) -> Option<Self> {
        let operation = name.strip_prefix("atomic_").or(name.strip_prefix("atom_"))?;
        Some(match operation.strip_suffix("_explicit").unwrap_or(operation) {
            "init" => Self::Init,
            "load" => Self::Load,
            "store" | "flag_clear" => Self::Store,
            "xchg" | "exchange" => Self::Exchange,
            "cmpxchg" => Self::CompareAndSwap,
            "compare_exchange_strong" | "compare_exchange_weak" => Self::CompareExchange,
            _ => Self::Update,
        })
    }
}

impl VectorAccess {
    fn named(name: &str) -> Option<Self> {
        let (is_store, rest) = match name.strip_prefix("vload") {
            Some(rest) => (false, rest),
            None => (true, name.strip_prefix("vstore")?),
        };
        let (is_aligned, rest) = rest.strip_prefix("a_half").map_or((false, rest), |it| (true, it));
        // After the lanes may come a rounding mode.
        let digits = rest.strip_prefix("_half").unwrap_or(rest).split('_').next()?;
        let lanes: u64 = if digits.is_empty() { 1 } else { digits.parse().ok()? };
        let stride = if is_aligned { lanes.next_power_of_two() } else { lanes };
        Some(Self { is_store, lanes, stride, alignment: if is_aligned { stride } else { 1 } })
    }
}

#[cfg(test)]
mod tests {
    use super::{BuiltIn, VectorAccess};

    #[test]
    fn only_the_aligned_forms_of_three_halves_take_the_room_of_four() {
        let shape = |name| match BuiltIn::named(name) {
            BuiltIn::Vector(VectorAccess { is_store, lanes, stride, alignment }) => {
                Some((is_store, [lanes, stride, alignment]))
            }
            _ => None,
        };
        assert_eq!(shape("vload3"), Some((false, [3, 3, 1])));
        assert_eq!(shape("vload_half"), Some((false, [1, 1, 1])));
        assert_eq!(shape("vstore_half3_rtz"), Some((true, [3, 3, 1])));
        assert_eq!(shape("vstorea_half3_rte"), Some((true, [3, 4, 4])));
        assert_eq!(shape("vloader"), None);
    }
}
