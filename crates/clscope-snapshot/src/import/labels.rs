//! The labels that the readers know: clinfo's table, its older and newer rows, and AMD's clinfo.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use clscope_spec::info::{device as d, platform as p, work_group};
use clscope_spec::registry::EXTENSIONS;
use clscope_spec::{Object, Property};

use crate::clinfo::row::Note::Nothing;
use crate::clinfo::row::Style::{Checklist, Hex, Named, Plain};
use crate::clinfo::row::{Row, both, human, row};
use crate::clinfo::table::{DEVICE, LOADER, PLATFORM};
use crate::clinfo::words::{self as w, Vocabulary, bits, values, word};

/// Labels that older versions of clinfo had, and today's for the same row.
const RENAMED: &[(&str, &str)] = &[
    ("Latest comfornace test passed", "Latest conformance test passed"),
    ("Available core IDs", "Available core IDs (ARM)"),
    ("Preferred work group size multiple", "Preferred work group size multiple (kernel)"),
    ("Global Memory cache line", "Global Memory cache line size"),
    ("Local memory syze per CU (AMD)", "Local memory size per CU (AMD)"),
    ("Terminate capability (2.x define)", "Terminate capability (2.x and later)"),
    ("Prefer user sync for interops", "Prefer user sync for interop"),
    ("Device Board Name", "Device Board Name (AMD)"),
    ("Device Built-in kernels", "Built-in kernels"),
    ("Max 1D image size", "Max size for 1D images from buffer"),
    ("Max work item size[0]", "Max work item sizes"),
];

/// Lines with which clinfo leaves the devices for good. It then names them again.
const TRAILERS: &[&str] =
    &["NULL platform behavior", "clGetPlatformInfo(", "clGetDeviceIDs(", "clCreateContext"];

/// Extensions with which AMD's drivers end their list, and that the registry lacks.
const UNREGISTERED: &[&str] = &["cl_amd_assembly_program", "cl_amd_copy_buffer_p2p"];

/// clinfo 3.0.25 prints the three global bits twice and the local ones never, so that only its
/// JSON, which has the number, gives a value.
#[rustfmt::skip]
const FP_ATOMICS: Vocabulary = bits("config", &[
    word(1 << 0, "Global Load/Store", ""),
    word(1 << 1, "Global Add", ""),
    word(1 << 2, "Global Min/Max", ""),
    word(1 << 16, "Local Load/Store", ""),
    word(1 << 17, "Local Add", ""),
    word(1 << 18, "Local Min/Max", ""),
]);

/// The rows that clinfo 3.0.25 added or changed.
#[rustfmt::skip]
static NEWER_ROWS: &[Row] = &[
    both("External memory assume linear img handle types", d::ExternalMemoryImportAssumeLinearImagesHandleTypesKhr, Named(&w::MEMORY_HANDLES)),
    both("Half-precision Floating-point atomic capabilities", d::HalfFpAtomicCapabilitiesExt, Checklist(&FP_ATOMICS, Nothing)),
    both("Single-precision Floating-point atomic capabilities", d::SingleFpAtomicCapabilitiesExt, Checklist(&FP_ATOMICS, Nothing)),
    both("Double-precision Floating-point atomic capabilities", d::DoubleFpAtomicCapabilitiesExt, Checklist(&FP_ATOMICS, Nothing)),
    both("Scheduling controls (ARM)", d::SchedulingControlsCapabilitiesArm, Named(&w::NEWER_SCHEDULING)),
];

#[rustfmt::skip]
const AMD_SINGLE_FP: Vocabulary = bits("", &[
    word(1 << 0, "Denorms", ""),
    word(1 << 1, "Quiet NaNs", ""),
    word(1 << 2, "Round to nearest even", ""),
    word(1 << 3, "Round to zero", ""),
    word(1 << 4, "Round to +ve and infinity", ""),
    word(1 << 5, "IEEE754-2008 fused multiply-add", ""),
]);
#[rustfmt::skip]
const AMD_SVM: Vocabulary = bits("", &[
    word(1 << 0, "Coarse grain buffer", ""),
    word(1 << 1, "Fine grain buffer", ""),
    word(1 << 2, "Fine grain system", ""),
    word(1 << 3, "Atomics", ""),
]);
const AMD_EXECUTION: Vocabulary =
    bits("", &[word(1, "Execute OpenCL kernels", ""), word(2, "Execute native function", "")]);
const AMD_QUEUE: Vocabulary = bits("", &[word(1, "Out-of-Order", ""), word(2, "Profiling", "")]);
const AMD_LOCAL_MEMORY: Vocabulary =
    values(&[word(1, "Scratchpad", "Local"), word(2, "Global", "Global")]);

#[rustfmt::skip]
static AMD_ROWS: &[Row] = &[
    human("Platform Profile", p::Profile, Plain),
    human("Platform Version", p::Version, Plain),
    human("Platform Name", p::Name, Plain),
    human("Platform Vendor", p::Vendor, Plain),
    human("Platform Extensions", p::Extensions, Plain),
    // With no words only names in C are read: rocminfo, often pasted alongside, has this label too.
    human("Device Type", d::Type, Plain),
    human("Vendor ID", d::VendorId, Hex),
    human("Device ID", d::VendorId, Plain),
    human("Board name", d::BoardNameAmd, Plain),
    human("Device Topology", d::TopologyAmd, Plain),
    human("Max compute units", d::MaxComputeUnits, Plain),
    human("Max work items dimensions", d::MaxWorkItemDimensions, Plain),
    human("Max work items[0]", d::MaxWorkItemSizes, Plain),
    human("Max work group size", d::MaxWorkGroupSize, Plain),
    human("Preferred vector width char", d::PreferredVectorWidthChar, Plain),
    human("Preferred vector width short", d::PreferredVectorWidthShort, Plain),
    human("Preferred vector width int", d::PreferredVectorWidthInt, Plain),
    human("Preferred vector width long", d::PreferredVectorWidthLong, Plain),
    human("Preferred vector width float", d::PreferredVectorWidthFloat, Plain),
    human("Preferred vector width double", d::PreferredVectorWidthDouble, Plain),
    human("Native vector width char", d::NativeVectorWidthChar, Plain),
    human("Native vector width short", d::NativeVectorWidthShort, Plain),
    human("Native vector width int", d::NativeVectorWidthInt, Plain),
    human("Native vector width long", d::NativeVectorWidthLong, Plain),
    human("Native vector width float", d::NativeVectorWidthFloat, Plain),
    human("Native vector width double", d::NativeVectorWidthDouble, Plain),
    human("Max clock frequency", d::MaxClockFrequency, Plain),
    human("Address bits", d::AddressBits, Plain),
    human("Max memory allocation", d::MaxMemAllocSize, Plain),
    human("Image support", d::ImageSupport, Plain),
    human("Max number of images read arguments", d::MaxReadImageArgs, Plain),
    human("Max number of images write arguments", d::MaxWriteImageArgs, Plain),
    human("Max image 2D width", d::Image2dMaxWidth, Plain),
    human("Max image 2D height", d::Image2dMaxHeight, Plain),
    human("Max image 3D width", d::Image3dMaxWidth, Plain),
    human("Max image 3D height", d::Image3dMaxHeight, Plain),
    human("Max image 3D depth", d::Image3dMaxDepth, Plain),
    human("Max samplers within kernel", d::MaxSamplers, Plain),
    human("Max size of kernel argument", d::MaxParameterSize, Plain),
    human("Alignment (bits) of base address", d::MemBaseAddrAlign, Plain),
    human("Minimum alignment (bytes) for any datatype", d::MinDataTypeAlignSize, Plain),
    human("Single precision floating point capability", d::SingleFpConfig, Checklist(&AMD_SINGLE_FP, Nothing)),
    human("Cache type", d::GlobalMemCacheType, Named(&w::CACHE)),
    human("Cache line size", d::GlobalMemCachelineSize, Plain),
    human("Cache size", d::GlobalMemCacheSize, Plain),
    human("Global memory size", d::GlobalMemSize, Plain),
    human("Constant buffer size", d::MaxConstantBufferSize, Plain),
    human("Max number of constant args", d::MaxConstantArgs, Plain),
    human("Local memory type", d::LocalMemType, Named(&AMD_LOCAL_MEMORY)),
    human("Local memory size", d::LocalMemSize, Plain),
    human("Max pipe arguments", d::MaxPipeArgs, Plain),
    human("Max pipe active reservations", d::PipeMaxActiveReservations, Plain),
    human("Max pipe packet size", d::PipeMaxPacketSize, Plain),
    human("Max global variable size", d::MaxGlobalVariableSize, Plain),
    human("Max global variable preferred total size", d::GlobalVariablePreferredTotalSize, Plain),
    human("Max read/write image args", d::MaxReadWriteImageArgs, Plain),
    human("Max on device events", d::MaxOnDeviceEvents, Plain),
    human("Queue on device max size", d::QueueOnDeviceMaxSize, Plain),
    human("Max on device queues", d::MaxOnDeviceQueues, Plain),
    human("Queue on device preferred size", d::QueueOnDevicePreferredSize, Plain),
    human("SVM capabilities", d::SvmCapabilities, Checklist(&AMD_SVM, Nothing)),
    human("Preferred platform atomic alignment", d::PreferredPlatformAtomicAlignment, Plain),
    human("Preferred global atomic alignment", d::PreferredGlobalAtomicAlignment, Plain),
    human("Preferred local atomic alignment", d::PreferredLocalAtomicAlignment, Plain),
    human("Kernel Preferred work group size multiple", work_group::PreferredSizeMultiple, Plain),
    human("Error correction support", d::ErrorCorrectionSupport, Plain),
    human("Unified memory for Host and Device", d::HostUnifiedMemory, Plain),
    human("Profiling timer resolution", d::ProfilingTimerResolution, Plain),
    human("Device endianess", d::EndianLittle, Named(&w::LITTLE_ENDIAN)),
    human("Available", d::Available, Plain),
    human("Compiler available", d::CompilerAvailable, Plain),
    human("Execution capabilities", d::ExecutionCapabilities, Checklist(&AMD_EXECUTION, Nothing)),
    human("Queue properties", d::QueueOnHostProperties, Checklist(&AMD_QUEUE, Nothing)),
    human("Queue on Host properties", d::QueueOnHostProperties, Checklist(&AMD_QUEUE, Nothing)),
    human("Queue on Device properties", d::QueueOnDeviceProperties, Checklist(&AMD_QUEUE, Nothing)),
    human("Name", d::Name, Plain),
    human("Vendor", d::Vendor, Plain),
    human("Device OpenCL C version", d::OpenclCVersion, Plain),
    human("Driver version", d::DriverVersion, Plain),
    human("Profile", d::Profile, Plain),
    human("Version", d::Version, Plain),
    human("Extensions", d::Extensions, Plain),
];

/// Labels by their first word, longest first: in a paste that lost its columns, only the labels
/// themselves tell where a value begins.
pub(super) struct Labels(HashMap<&'static str, Vec<(&'static str, &'static Row)>>);

pub(super) static CLINFO: LazyLock<Labels> = LazyLock::new(|| {
    let current = || clinfo_rows().map(|row| (row.label.trim_start(), row));
    let renamed = RENAMED.iter().filter_map(|(old, new)| {
        current().find(|(label, _)| label == new).map(|(_, row)| (*old, row))
    });
    Labels::new(current().chain(renamed))
});

pub(super) static AMD: LazyLock<Labels> =
    LazyLock::new(|| Labels::new(AMD_ROWS.iter().map(|row| (row.label, row))));

/// Rows by their name in the raw form. Later versions of clinfo print properties that its table
/// here lacks, and those need no more than their type.
pub(super) static RAW: LazyLock<HashMap<&str, Row>> = LazyLock::new(|| {
    let mut rows = HashMap::new();
    for property in [Object::Platform, Object::Device].iter().flat_map(|of| of.properties()) {
        rows.extend(property.names().map(|name| (name, row("", property, Plain))));
    }
    for known in clinfo_rows().filter(|row| !row.raw_name.is_empty()) {
        rows.extend(known.properties().flat_map(Property::names).map(|name| (name, *known)));
    }
    rows.insert(
        "CL_DEVICE_TERMINATE_CAPABILITY_KHR_2x",
        rows["CL_DEVICE_TERMINATE_CAPABILITY_KHR"],
    );
    rows
});

fn clinfo_rows() -> impl Iterator<Item = &'static Row> {
    let is_current = |row: &&Row| NEWER_ROWS.iter().all(|new| new.property() != row.property());
    LOADER.iter().chain(PLATFORM).chain(DEVICE).filter(is_current).chain(NEWER_ROWS)
}

/// The names of bits, on lines such as `Denormals   Yes`.
static CHECKLISTS: LazyLock<Labels> = LazyLock::new(|| {
    let words = |row: &'static Row| match row.style {
        Checklist(vocabulary, _) => vocabulary.list,
        _ => &[],
    };
    let rows = clinfo_rows().chain(AMD_ROWS);
    Labels::new(rows.flat_map(|row| words(row).iter().map(move |word| (word.human, row))))
});

/// What follows the name of a bit, if `line` starts with one.
pub(super) fn checklist_word(line: &str) -> Option<&str> {
    let is_answer = |rest: &&str| ["Yes", "No"].iter().any(|it| it.starts_with(rest.trim()));
    CHECKLISTS.find(line).map(|(_, rest)| rest).filter(is_answer)
}

/// Whether `text` is the first part of a long label.
pub(super) fn starts_label(text: &str) -> bool {
    const SHORTEST: usize = 20;
    let tables = [&*CLINFO, &AMD, &CHECKLISTS];
    let mut labels = tables.iter().filter_map(|table| table.0.get(first_word(text))).flatten();
    text.len() >= SHORTEST && labels.any(|(label, _)| label.starts_with(text))
}

/// The row and the name on a line of `clinfo -l`: `Platform #0: A` or `` `-- Device #0: B``.
pub(super) fn list_entry(line: &str) -> Option<(&'static Row, &str)> {
    let (lead, numbered) = line.split_once(" #")?;
    let (_, name) = numbered.split_once(':').filter(|(index, _)| index.parse::<u32>().is_ok())?;
    let leads = [("Platform", p::Name.property()), ("-- Device", d::Name.property())];
    let (_, property) = leads.iter().find(|(end, _)| lead.ends_with(end))?;
    Some((&RAW[property.name()], name))
}

pub(super) fn is_trailer(line: &str) -> bool {
    TRAILERS.iter().any(|trailer| line.trim_ascii_start().starts_with(trailer))
}

pub(super) fn is_extension(name: &str) -> bool {
    static NAMES: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        EXTENSIONS.iter().map(|known| known.name).chain(UNREGISTERED.iter().copied()).collect()
    });
    NAMES.contains(name)
}

/// Whether clinfo's names for the bits of `row` leave some out. See [`FP_ATOMICS`].
pub(super) fn has_faulty_names(row: &Row) -> bool {
    row.label.ends_with("Floating-point atomic capabilities")
}

impl Labels {
    fn new(labels: impl Iterator<Item = (&'static str, &'static Row)>) -> Self {
        let mut by_first_word: HashMap<_, Vec<_>> = HashMap::new();
        for (label, row) in labels.filter(|(label, _)| !label.is_empty()) {
            by_first_word.entry(first_word(label)).or_default().push((label, row));
        }
        for labels in by_first_word.values_mut() {
            labels.sort_by_key(|(label, _)| std::cmp::Reverse(label.len()));
        }
        Self(by_first_word)
    }

    /// The row whose label opens `line`, and the rest of the line.
    pub(super) fn find<'a>(&self, line: &'a str) -> Option<(&'static Row, &'a str)> {
        let labels = self.0.get(first_word(line))?;
        labels.iter().find_map(|(label, row)| Some((*row, after_label(line, label)?)))
    }
}

fn first_word(text: &str) -> &str {
    &text[..text.bytes().position(|byte| matches!(byte, b' ' | b'\t' | b':')).unwrap_or(text.len())]
}

/// What follows `label` and its colon, if any, where `line` opens with it. Blanks of any kind and
/// number match a space.
pub(super) fn after_label<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    let mut rest = line.as_bytes();
    for expected in label.bytes() {
        rest = match (expected, rest.split_first()?) {
            (b' ', (b' ' | b'\t', after)) => after.trim_ascii_start(),
            (_, (found, after)) if *found == expected => after,
            _ => return None,
        };
    }
    let rest = line.get(line.len() - rest.len()..)?;
    let colon = rest.strip_prefix(':').or_else(|| rest.strip_prefix(" :"));
    colon.or_else(|| (rest.is_empty() || rest.starts_with([' ', '\t'])).then_some(rest))
}
