//! What to check, and what the devices allow.

/// Which checks are made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Checks {
    /// Accesses that are outside their object, misaligned or forbidden.
    pub memory: bool,
    /// Reads of global or local memory that nothing has written.
    pub uninit: bool,
    /// Conflicting accesses by two work-items that nothing orders.
    pub race: bool,
    /// Barriers and asynchronous copies that a group does not make together.
    pub barrier: bool,
    /// Stores of a NaN or an infinity.
    pub nan: bool,
}

/// How to rewrite one program.
#[derive(Clone, Copy)]
pub struct Settings<'a> {
    /// Which checks are made.
    pub checks: Checks,
    /// Whether the kernel with this name is to be checked.
    pub selects: &'a dyn Fn(&str) -> bool,
    /// The program will be linked with others.
    pub is_part: bool,
    /// The devices' pointers have 64 bits.
    pub is_64_bit: bool,
    /// The devices have `cl_khr_int64_base_atomics`.
    pub has_wide_atomics: bool,
    /// The devices are GPUs.
    pub is_gpu: bool,
    /// The bytes of local memory that each of them has.
    pub local_memory: u64,
}

impl Settings<'_> {
    /// Whether memory has cells, which record who has touched it.
    pub(crate) fn has_cells(&self) -> bool {
        self.has_wide_atomics && (self.checks.race || self.checks.uninit || self.checks.barrier)
    }

    /// Whether each access to local memory is recorded.
    pub(crate) fn tracks_local(&self) -> bool {
        self.has_wide_atomics && (self.checks.race || self.checks.uninit)
    }

    pub(crate) fn finds_races(&self) -> bool {
        self.has_wide_atomics && self.checks.race
    }
}
