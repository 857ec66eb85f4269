//! Making and building programs, and making kernels from them.

use std::fs;

use clscope_layer::command::Command;
use clscope_layer::object::{Handle, Kind};
use clscope_report::Severity;
use clscope_spec::ErrorCode;
use clscope_spec::build_log::{self, Diagnostic, Sources, Style};
use clscope_spec::enums::{BinaryType, BuildStatus};
use clscope_spec::info::{build, device, program};
use clscope_spec::text::{counted, listed, nearest};

use super::Rule;
use crate::checks::case::Case;
use crate::finding::Finding;

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, no_strings),
    (ErrorCode::INVALID_BINARY, stale_binary),
    (ErrorCode::INVALID_OPERATION, no_intermediate_language),
    (ErrorCode::INVALID_OPERATION, kernels_attached),
    (ErrorCode::INVALID_OPERATION, no_source_to_compile),
    (ErrorCode::INVALID_OPERATION, not_linkable),
    (ErrorCode::INVALID_BUILD_OPTIONS, bad_options),
    (ErrorCode::BUILD_PROGRAM_FAILURE, build_failed),
    (ErrorCode::LINK_PROGRAM_FAILURE, link_without_log),
    (ErrorCode::INVALID_PROGRAM_EXECUTABLE, not_built),
    (ErrorCode::INVALID_KERNEL_NAME, kernel_name),
    (ErrorCode::INVALID_VALUE, too_few_kernels),
];

const SOURCE_NAME: &str = "<source>";
const LARGEST_INCLUDE: u64 = 1 << 24;
const MOST_DIAGNOSTICS: usize = 10;
const MOST_STRINGS: u64 = 256;
const MOST_NAMES: usize = 8;

fn no_strings(case: &Case) -> Option<Finding> {
    let (strings, count) = (case.call.word("strings")?, case.call.word("count")?);
    if count == 0 {
        let finding = Finding::new("no-source", "`count` is 0");
        return Some(finding.fix("pass the number of strings, which is 1 for one text"));
    }
    let mut pointers =
        (0..count.min(MOST_STRINGS)).map_while(|at| case.driver.peek(strings.checked_add(8 * at)?));
    let index = pointers.position(|pointer| pointer == 0)?;
    let finding = Finding::new("no-source", format!("`strings[{index}]` is NULL"));
    Some(
        finding
            .fix("check that the source was read: a relative path depends on the working folder"),
    )
}

/// Programs that cache binaries try them first, and fall back on the source.
fn stale_binary(case: &Case) -> Option<Finding> {
    let device =
        *case.devices().first().filter(|_| case.call.code() == ErrorCode::INVALID_BINARY)?;
    let version = case.driver.get(device, device::DriverVersion)?;
    let message =
        format!("{} with driver {version} does not accept the binary", case.device_name(device));
    let fix = "build from source, and key cached binaries by the device and the driver's version";
    Some(Finding::new("rejected-binary", message).severity(Severity::Warning).fix(fix))
}

fn no_intermediate_language(case: &Case) -> Option<Finding> {
    case.call.word("il")?;
    let each = case.devices().into_iter().filter_map(|at| case.driver.get(at, device::IlVersion));
    each.map(|languages| languages.iter().next().is_none()).min()?.then(|| {
        Finding::new("missing-feature", "the device takes no SPIR-V: CL_DEVICE_IL_VERSION is empty")
            .fix("give this device OpenCL C source")
    })
}

fn is_build(case: &Case) -> bool {
    matches!(
        case.call.command(),
        Command::BuildProgram | Command::CompileProgram | Command::LinkProgram
    )
}

fn kernels_attached(case: &Case) -> Option<Finding> {
    let program = case.handle("program").filter(|_| is_build(case))?;
    let kernels = case.process.objects.iter().filter(|object| object.id.kind() == Kind::Kernel);
    let kernel = kernels
        .filter(|kernel| kernel.references > 0 && kernel.parent == program.id)
        .min_by_key(|kernel| kernel.id)?;
    let message = format!(
        "{program} cannot be built again while it has kernels, such as `{}`",
        kernel.name.as_ref()?
    );
    let origin = format!("{} came from {}", kernel.id, case.recall(&kernel.made));
    Some(
        Finding::new("kernels-attached", message)
            .notes([origin])
            .fix("release its kernels first, or make a second program"),
    )
}

fn no_source_to_compile(case: &Case) -> Option<Finding> {
    let program =
        case.handle("program").filter(|_| case.call.command() == Command::CompileProgram)?;
    (case.process.objects.get(program)?.made.command == Command::CreateProgramWithBinary).then(
        || {
            Finding::new(
                "no-source",
                format!("{program} is from a binary, so there is nothing to compile"),
            )
            .fix("call clBuildProgram, or give it to clLinkProgram as it is")
        },
    )
}

fn not_linkable(case: &Case) -> Option<Finding> {
    let device = *case.devices().first().filter(|_| case.call.command() == Command::LinkProgram)?;
    case.call.given().filter(|given| given.kind == Kind::Program).find_map(|given| {
        let (state, fix) =
            match case.driver.get_for(given.handle.address, device, build::BinaryType)? {
                BinaryType::NONE => ("has not been compiled", "call clCompileProgram on it first"),
                BinaryType::EXECUTABLE => {
                    ("is an executable already", "use clCompileProgram, not clBuildProgram")
                }
                _ => return None,
            };
        let message = format!("{} is {}, which {state}", case.call.place(given), given.handle);
        Some(Finding::new("not-linkable", message).notes(case.origin(given.handle)).fix(fix))
    })
}

fn link_without_log(case: &Case) -> Option<Finding> {
    (case.call.code() == ErrorCode::LINK_PROGRAM_FAILURE && case.call.received().next().is_none())
        .then(|| {
            Finding::new(
                "build-failed",
                "the driver has returned no program, so there is no log to say why",
            )
            .fix("check that each function that is called is defined, and only once")
        })
}

/// The first device whose build has failed, and its log.
fn failed_log(case: &Case, program: Handle) -> Option<(u64, String)> {
    let devices = case.driver.linked(program.address, program::Devices);
    let has_failed = |&&device: &&u64| {
        case.driver.get_for(program.address, device, build::Status) == Some(BuildStatus::ERROR)
    };
    let device = *devices.iter().find(has_failed).or(devices.first())?;
    Some((device, case.driver.get_for(program.address, device, build::Log)?))
}

fn bad_options(case: &Case) -> Option<Finding> {
    let codes = [
        ErrorCode::INVALID_BUILD_OPTIONS,
        ErrorCode::INVALID_COMPILER_OPTIONS,
        ErrorCode::INVALID_LINKER_OPTIONS,
    ];
    let options = case.call.text("options").filter(|_| codes.contains(&case.call.code()))?;
    let log = case.handle("program").and_then(|program| failed_log(case, program));
    let finding = Finding::new(
        "build-options",
        format!("the compiler does not take the options `{options}`"),
    );
    let diagnostics = log.map(|(_, log)| log.trim().to_owned()).filter(|log| !log.is_empty());
    Some(Finding {
        diagnostics,
        ..finding
            .fix("keep to the specification's options, and give a vendor's only to its own driver")
    })
}

fn build_failed(case: &Case) -> Option<Finding> {
    let codes = [
        ErrorCode::BUILD_PROGRAM_FAILURE,
        ErrorCode::COMPILE_PROGRAM_FAILURE,
        ErrorCode::LINK_PROGRAM_FAILURE,
    ];
    let program = case.handle("program").or_else(|| case.call.received().next());
    let program = program.filter(|_| codes.contains(&case.call.code()))?;
    let (device, log) = failed_log(case, program)?;
    let mut diagnostics = build_log::parse(&log, SOURCE_NAME);
    let is_error = |diagnostic: &Diagnostic| diagnostic.severity == build_log::Severity::Error;
    diagnostics.retain(is_error);
    let reason = match diagnostics.first() {
        Some(Diagnostic { message, location: Some(at), .. }) => {
            format!(": {}:{}: {message}", at.file, at.line)
        }
        Some(Diagnostic { message, .. }) => format!(": {message}"),
        None if log.trim().is_empty() => ", and the driver's log is empty".to_owned(),
        None => String::new(),
    };
    let omitted = diagnostics.len().checked_sub(MOST_DIAGNOSTICS).filter(|&more| more > 0);
    diagnostics.truncate(MOST_DIAGNOSTICS);
    let text =
        case.driver.answer(&[program.address], program::Source.property()).unwrap_or_default();
    let sources = Sources {
        name: SOURCE_NAME,
        text: text.strip_suffix(&[0]).unwrap_or(&text),
        include: &read_include,
    };
    let finding = Finding::new(
        "build-failed",
        format!("{program} does not build for {}{reason}", case.device_name(device)),
    )
    .notes(
        case.call
            .text("options")
            .filter(|options| !options.trim().is_empty())
            .map(|options| format!("the options are `{options}`")),
    )
    .notes(omitted.map(|more| format!("the log has {}", counted(more, "more error"))))
    .subject(reason);
    let diagnostics = Some(build_log::render(&log, &diagnostics, true, &sources, Style::Plain));
    Some(Finding { fix: without_doubles(case, device, &log), diagnostics, ..finding })
}

fn read_include(path: &str) -> Option<Vec<u8>> {
    let file = fs::metadata(path).ok()?;
    (file.is_file() && file.len() <= LARGEST_INCLUDE).then(|| fs::read(path).ok())?
}

fn without_doubles(case: &Case, device: u64, log: &str) -> Option<String> {
    let has_doubles = case.driver.get(device, device::Extensions)?.contains("cl_khr_fp64");
    (!has_doubles && (log.contains("'double") || log.contains("cl_khr_fp64"))).then(|| {
        "the device lacks cl_khr_fp64: use `float`, and write constants as `1.0f`".to_owned()
    })
}

fn not_built(case: &Case) -> Option<Finding> {
    let objects = &case.process.objects;
    let program = match case.handle("kernel") {
        Some(kernel) => objects.by_id(objects.get(kernel)?.parent?)?,
        None => objects.get(case.handle("program").filter(|_| !is_build(case))?)?,
    };
    let id = program.id;
    let (message, fix) = match &program.failed_build {
        _ if case.call.code() != ErrorCode::INVALID_PROGRAM_EXECUTABLE => return None,
        Some(past) => (
            format!(
                "{id} has no executable, since {} failed with {:#}",
                case.recall(past),
                past.code
            ),
            "check the result of that call, and mend it first",
        ),
        None if program.builds == 0 && program.made.command != Command::LinkProgram => (
            format!("{id} has not been built"),
            "call clBuildProgram first, even for a program from a binary",
        ),
        None => {
            let device = case.device_name(*case.devices().first()?);
            (
                format!("{id} has no executable for {device}"),
                "build it for that device, or link it if it was only compiled",
            )
        }
    };
    Some(Finding::new("not-built", message).fix(fix))
}

fn kernel_name(case: &Case) -> Option<Finding> {
    let (wanted, program) = (case.call.text("kernel_name")?, case.handle("program")?);
    let names = case.driver.get(program.address, program::KernelNames)?;
    if names.contains(&wanted) {
        return None;
    }
    let quoted = |name: &str| format!("`{name}`");
    let all: Vec<_> = names.iter().collect();
    let fix = match nearest(&wanted, names.iter()) {
        near if !near.is_empty() => {
            format!("did you mean {}?", listed(near.into_iter().map(quoted), "or"))
        }
        _ if all.is_empty() => {
            "it has none: mark the function `kernel`, and check that no #if hides it".to_owned()
        }
        _ if all.len() > MOST_NAMES => {
            format!("none of its {} kernels has a name like that", all.len())
        }
        _ => format!("it has {}", listed(all.into_iter().map(quoted), "and")),
    };
    Some(
        Finding::new("no-such-kernel", format!("{program} has no kernel `{wanted}`"))
            .fix(fix)
            .subject(wanted),
    )
}

fn too_few_kernels(case: &Case) -> Option<Finding> {
    let (room, program) = (case.call.word("num_kernels")?, case.handle("program")?);
    let count = case
        .driver
        .get(program.address, program::NumKernels)
        .filter(|&count| count as u64 > room)?;
    let message =
        format!("{program} has {}, but `num_kernels` is {room}", counted(count, "kernel"));
    Some(
        Finding::new("answer-too-large", message)
            .fix("ask for the number first, with NULL for `kernels`"),
    )
}
