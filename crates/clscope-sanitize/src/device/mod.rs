//! The OpenCL C that goes before a sanitized program, and the numbers that it shares with the host.

use std::fmt::Write;

use clscope_protocol::sanitize::{Descriptor, REPORT_WORDS, WROTE_UNKNOWN_OBJECT};

use crate::settings::Settings;

const CODE: [&str; 6] = [
    include_str!("state.cl"),
    include_str!("report.cl"),
    include_str!("objects.cl"),
    include_str!("cells.cl"),
    include_str!("accesses.cl"),
    include_str!("barriers.cl"),
];

/// Declares constants, and lists them for the device, which knows each as `CLSAN_NAME`.
macro_rules! shared {
    ($($(#[$comment:meta])* $name:ident = $value:expr;)*) => {
        $($(#[$comment])* pub(crate) const $name: u64 = $value;)*
        const SHARED: &[(&str, u64)] = &[$((stringify!($name), $name)),*];
    };
}

shared! {
    // The mode of an access. The first two are its type, as `cells.cl` explains.
    PLAIN_READ = 1;
    ATOMIC_WRITE = 2;
    LOADS = 4;
    STORES = 8;
    /// What is loaded matters, so it must have been written.
    USES_VALUE = 16;
    /// The group makes the access, and no one work-item.
    IS_COPY = 32;

    // What a kernel tells `clsan_begin` about the order of its accesses.
    /// It reads atomics in global memory, by which one group may wait for another.
    MAY_ACQUIRE = 4;
    IGNORES_RACES = 8;

    /// Where the work-item's number starts in a cell.
    STAMP_AT = 28;
    /// The cells at the start of each group's that `clsan_agree` uses.
    RING_CELLS = 16;

    // The report.
    ENTRIES = 32;
    RECORDS = (REPORT_WORDS as u64 - 1 - 2 * ENTRIES) / 8;
    HAS_FAULTS = 1;
    READ_UNKNOWN_OBJECT = 4;
    WAS_FULL = 8;

    // The kinds of fault.
    OUT_OF_BOUNDS = 1;
    THROUGH_NULL = 2;
    MISALIGNED = 3;
    READS_WRITE_ONLY = 4;
    WRITES_READ_ONLY = 5;
    // Of these three, the higher is the worse.
    SAME_VALUE = 6;
    UNWRITTEN = 7;
    RACE = 8;
    DIVERGENCE = 9;
    DISAGREEMENT = 10;
    COPY_WITHOUT_WAIT = 11;
    WAIT_WITHOUT_COPY = 12;
    NOT_FINITE = 13;
    OUTSIDE_IMAGE = 14;

    // The flags of a race's other access, after its type.
    OTHER_UNKNOWN = 4;
    OTHER_SITE_UNKNOWN = 8;
    OTHER_IS_COPY = 16;
}

/// What a program needs of the device's code. Programs that are linked together must agree on it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Needs {
    /// It makes asynchronous copies.
    pub(crate) has_copies: bool,
    /// Among how many arguments it looks for the object of a pointer, if it does that.
    pub(crate) lookups: Option<usize>,
}

/// All that goes before the program's own text.
pub(crate) fn prelude(settings: &Settings, needs: Needs) -> String {
    let checks = settings.checks;
    let own = [
        ("REPORT_WORDS", REPORT_WORDS as u64),
        ("WROTE_UNKNOWN_OBJECT", WROTE_UNKNOWN_OBJECT >> 32),
        ("KNOWN", Descriptor::KNOWN.into()),
        ("WRITE_ONLY", Descriptor::WRITE_ONLY.into()),
        ("READ_ONLY", Descriptor::READ_ONLY.into()),
        ("MAY_BE_PROTECTED", Descriptor::MAY_BE_PROTECTED.into()),
        ("NULL", Descriptor::NULL.into()),
        ("INTERIOR", Descriptor::INTERIOR.into()),
        ("CHECKS_MEMORY", checks.memory.into()),
        ("CHECKS_UNINIT", checks.uninit.into()),
        ("CHECKS_RACE", checks.race.into()),
        ("CHECKS_BARRIER", checks.barrier.into()),
        ("IS_GPU", settings.is_gpu.into()),
        ("HAS_CELLS", settings.has_cells().into()),
        ("HAS_COPIES", needs.has_copies.into()),
        ("HAS_LOOKUPS", needs.lookups.is_some().into()),
        ("MOST_ARGUMENTS", needs.lookups.unwrap_or(0).max(1) as u64),
    ];
    let mut text = "#line 1 \"<clscope>\"\n".to_owned();
    for (name, value) in SHARED.iter().chain(&own) {
        let _ = writeln!(text, "#define CLSAN_{name} {value}");
    }
    text + &CODE.concat()
}
