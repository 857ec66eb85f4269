//! Making programs, and making kernels from them.

use clscope_report::Severity;
use clscope_spec::ErrorCode;
use clscope_spec::function::{Function, Param};
use clscope_spec::info::{device, program};
use clscope_spec::text::{counted, listed, nearest};

use super::rule::Rule;
use crate::checks::case::{Case, only_if};
use crate::finding::{Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, no_strings),
    (ErrorCode::INVALID_BINARY, stale_binary),
    (ErrorCode::INVALID_OPERATION, no_intermediate_language),
    (ErrorCode::INVALID_OPERATION, no_release_callbacks),
    (ErrorCode::INVALID_PROGRAM_EXECUTABLE, not_built),
    (ErrorCode::INVALID_KERNEL_NAME, kernel_name),
    (ErrorCode::INVALID_VALUE, too_few_kernels),
];

const MOST_STRINGS: u64 = 256;
const MOST_NAMES: usize = 8;

fn no_strings(case: &Case) -> Option<Finding> {
    let (strings, count) = (case.call.word(Param::strings)?, case.call.word(Param::count)?);
    if count == 0 {
        return found! {
            id: "no-source",
            message: "`count` is 0",
            fix: "pass the number of strings, which is 1 for one text",
        };
    }
    let pointer = |index: u64| case.driver.peek(strings.checked_add(8 * index)?);
    let index = (0..count.min(MOST_STRINGS)).map_while(pointer).position(|pointer| pointer == 0)?;
    found! {
        id: "no-source",
        message: "`strings[{index}]` is NULL",
        fix: "check that the source was read: a relative path depends on the working folder",
    }
}

/// Programs that cache binaries try them first, and fall back on the source.
fn stale_binary(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::INVALID_BINARY))?;
    let device = *case.devices().first()?;
    let (name, version) =
        (case.device_name(device), case.driver.get(device, device::DriverVersion)?);
    found! {
        id: "rejected-binary",
        severity: Severity::Warning,
        message: "{name} with driver {version} does not accept the binary",
        fix: "build from source, and key cached binaries by the device and the driver's version",
    }
}

fn no_intermediate_language(case: &Case) -> Option<Finding> {
    case.call.word(Param::il)?;
    let each = case.of_devices(device::IlVersion);
    only_if(!each.is_empty() && each.iter().all(|languages| languages.iter().next().is_none()))?;
    found! {
        id: "missing-feature",
        message: "the device takes no SPIR-V: CL_DEVICE_IL_VERSION is empty",
        fix: "give this device OpenCL C source",
    }
}

/// No property tells of this feature, so the code is all there is to go by.
fn no_release_callbacks(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::SetProgramReleaseCallback))?;
    only_if(case.failed_with(ErrorCode::INVALID_OPERATION))?;
    found! {
        id: "missing-feature",
        message: "the device has no destructors for a program's global variables, which this \
                  callback would follow",
        fix: "do that work after clReleaseProgram instead",
    }
}

fn not_built(case: &Case) -> Option<Finding> {
    only_if(case.failed_with(ErrorCode::INVALID_PROGRAM_EXECUTABLE))?;
    let objects = &case.process.objects;
    let id = match case.handle(Param::kernel) {
        Some(kernel) => objects.get(kernel)?.parent?,
        None => case.handle(Param::program)?.id?,
    };
    let program = objects.by_id(id)?;
    if let Some(build) = &program.failed_build {
        let (build, code) = (case.recall(build), build.code);
        return found! {
            id: "not-built",
            message: "{id} has no executable, since {build} failed with {code:#}",
            fix: "check the result of that call, and mend it first",
        };
    }
    if program.builds == 0 && program.made.function != Function::LinkProgram {
        return found! {
            id: "not-built",
            message: "{id} has not been built",
            fix: "call clBuildProgram first, even for a program from a binary",
        };
    }
    let device = case.device_name(*case.devices().first()?);
    found! {
        id: "not-built",
        message: "{id} has no executable for {device}",
        fix: "build it for that device, or link it if it was only compiled",
    }
}

fn kernel_name(case: &Case) -> Option<Finding> {
    let (wanted, program) = (case.call.text(Param::kernel_name)?, case.handle(Param::program)?);
    let names = case.driver.get(program.address, program::KernelNames)?;
    only_if(!names.contains(&wanted))?;
    let quoted = |name| format!("`{name}`");
    let near = nearest(&wanted, names.iter());
    let fix = match names.iter().count() {
        _ if !near.is_empty() => {
            format!("did you mean {}?", listed(near.into_iter().map(quoted), "or"))
        }
        0 => "it has none: mark the function `kernel`, and check that no #if hides it".to_owned(),
        1..=MOST_NAMES => format!("it has {}", listed(names.iter().map(quoted), "and")),
        count => format!("none of its {count} kernels has a name like that"),
    };
    found! {
        id: "no-such-kernel",
        subject: &wanted,
        message: "{program} has no kernel `{wanted}`",
        fix: "{fix}",
    }
}

fn too_few_kernels(case: &Case) -> Option<Finding> {
    let (room, program) = (case.call.word(Param::num_kernels)?, case.handle(Param::program)?);
    let count = case.driver.get(program.address, program::NumKernels)?;
    only_if(case.call.word(Param::kernels)? != 0 && count as u64 > room)?;
    let kernels = counted(count, "kernel");
    found! {
        id: "answer-too-large",
        message: "{program} has {kernels}, but `num_kernels` is {room}",
        fix: "ask for the number first, with NULL for `kernels`",
    }
}
