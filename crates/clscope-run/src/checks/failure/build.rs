//! Building, compiling and linking programs.

use clscope_protocol::Handle;
use clscope_report::KernelLocation;
use clscope_spec::ErrorCode;
use clscope_spec::build_log::{self, Diagnostic, Severity, Sources, Style};
use clscope_spec::enums::{BinaryType, BuildStatus};
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::{build, device, program};
use clscope_spec::text::counted;

use super::rule::Rule;
use crate::checks::case::{Case, only_if};
use crate::files;
use crate::finding::{BUILD_WARNING, Finding, found};

pub(super) const RULES: &[Rule] = &[
    (ErrorCode::INVALID_BUILD_OPTIONS, bad_options),
    (ErrorCode::INVALID_OPERATION, not_linkable),
    (ErrorCode::BUILD_PROGRAM_FAILURE, compiler_errors),
    (ErrorCode::LINK_PROGRAM_FAILURE, link_without_log),
    (ErrorCode::INVALID_OPERATION, kernels_attached),
    (ErrorCode::INVALID_OPERATION, nothing_to_compile),
];

const BAD_OPTIONS: [ErrorCode; 3] = [
    ErrorCode::INVALID_BUILD_OPTIONS,
    ErrorCode::INVALID_COMPILER_OPTIONS,
    ErrorCode::INVALID_LINKER_OPTIONS,
];

const BAD_SOURCE: [ErrorCode; 3] = [
    ErrorCode::BUILD_PROGRAM_FAILURE,
    ErrorCode::COMPILE_PROGRAM_FAILURE,
    ErrorCode::LINK_PROGRAM_FAILURE,
];

const LARGEST_INCLUDE: u64 = 1 << 24;
const MOST_ERRORS: usize = 10;

/// The log of the first device whose build has failed.
struct Log {
    program: Handle,
    device: u64,
    text: String,
}

impl Log {
    fn of(case: &Case) -> Option<Self> {
        let program = case.handle(Param::program).or_else(|| case.call.received().next())?;
        let devices = case.driver.linked(program.address, program::Devices);
        let status = |device| case.driver.get_for(program.address, device, build::Status);
        let failed = devices.iter().find(|&&device| status(device) == Some(BuildStatus::ERROR));
        let device = *failed.or(devices.first())?;
        let text = case.driver.get_for(program.address, device, build::Log)?;
        Some(Self { program, device, text })
    }

    /// The diagnostics with their source lines, or else the whole log.
    fn render(&self, case: &Case, diagnostics: &[Diagnostic]) -> String {
        let source = case.driver.source(self.program.address).unwrap_or_default();
        let include = |path: &str| {
            files::read(&case.process.working_folder().join(path), LARGEST_INCLUDE).ok()
        };
        let sources = Sources { name: KernelLocation::NO_FILE, text: &source, include: &include };
        let has_failed = case.call.failed();
        build_log::render(&self.text, diagnostics, has_failed, &sources, Style::Plain)
    }

    fn blames_doubles(&self, case: &Case) -> bool {
        let extensions = case.driver.get(self.device, device::Extensions);
        let lacks_them = extensions.is_some_and(|extensions| !extensions.contains("cl_khr_fp64"));
        lacks_them && (self.text.contains("'double") || self.text.contains("cl_khr_fp64"))
    }
}

fn bad_options(case: &Case) -> Option<Finding> {
    only_if(BAD_OPTIONS.contains(&case.call.code()))?;
    let options = case.call.text(Param::options)?;
    let finding = found! {
        id: "build-options",
        subject: &options,
        message: "the compiler does not take the options `{options}`",
        fix: "keep to the specification's options, and give a vendor's only to its own driver",
    }?;
    let log = Log::of(case).map(|log| log.text.trim().to_owned());
    Some(Finding { diagnostics: log.filter(|log| !log.is_empty()), ..finding })
}

fn compiler_errors(case: &Case) -> Option<Finding> {
    only_if(BAD_SOURCE.contains(&case.call.code()))?;
    let log = Log::of(case)?;
    // A warning may be the cause of a later error, so the warnings stay.
    let mut shown = build_log::parse(&log.text, KernelLocation::NO_FILE);
    let is_error = |diagnostic: &Diagnostic| diagnostic.severity == Severity::Error;
    let errors: Vec<_> = (0..shown.len()).filter(|&at| is_error(&shown[at])).collect();
    let omitted = errors.len().saturating_sub(MOST_ERRORS);
    shown.truncate(errors.get(MOST_ERRORS).copied().unwrap_or(usize::MAX));
    let reason = match errors.first().map(|&at| &shown[at]) {
        Some(Diagnostic { message, location: Some(at), .. }) => {
            format!(": {}:{}: {message}", at.file, at.line)
        }
        Some(Diagnostic { message, .. }) => format!(": {message}"),
        None if log.text.trim().is_empty() => ", and the driver's log is empty".to_owned(),
        None => String::new(),
    };
    let (program, device) = (log.program, case.device_name(log.device));
    let options = case.call.text(Param::options).filter(|options| !options.trim().is_empty());
    let mut finding = found! {
        id: "build-failed",
        subject: &reason,
        message: "{program} does not build for {device}{reason}",
        notes: options.map(|options| format!("the options are `{options}`")),
        notes: (omitted > 0).then(|| format!("the log has {}", counted(omitted, "more error"))),
    }?;
    if log.blames_doubles(case) {
        finding =
            finding.fix("the device lacks cl_khr_fp64: use `float`, and constants like `1.0f`");
    }
    Some(Finding { diagnostics: Some(log.render(case, &shown)), ..finding })
}

/// The warnings of a build that has succeeded. Correct programs have some, so they make a note.
pub(in crate::checks) fn warnings(case: &Case) -> Option<Finding> {
    let program = case.handle(Param::program)?;
    let mut devices: Vec<_> = case.call.list(Param::device_list).map(|it| it.address).collect();
    if devices.is_empty() {
        devices = case.driver.linked(program.address, program::Devices);
    }
    devices.into_iter().find_map(|device| {
        // A build with a callback may still be going.
        let status = case.driver.get_for(program.address, device, build::Status)?;
        only_if(status == BuildStatus::SUCCESS)?;
        let text = case.driver.get_for(program.address, device, build::Log)?;
        warnings_in(case, &Log { program, device, text })
    })
}

fn warnings_in(case: &Case, log: &Log) -> Option<Finding> {
    let mut shown = build_log::parse(&log.text, KernelLocation::NO_FILE);
    // What has no place in the source is the compiler's talk about its own work.
    shown.retain(|it| it.severity == Severity::Warning && it.location.is_some());
    let words = |it: &Diagnostic| Some(format!("{}: {}", it.location.as_ref()?, it.message));
    let all: Vec<_> = shown.iter().filter_map(words).collect();
    let (first, program, count) = (all.first()?, log.program, counted(all.len(), "warning"));
    let lead = if all.len() > 1 { ", first" } else { "" };
    shown.truncate(MOST_ERRORS);
    let finding = found! {
        id: BUILD_WARNING,
        severity: clscope_report::Severity::Note,
        subject: all.join("\n"),
        message: "{program} has {count}{lead} at {first}",
    }?;
    let diagnostics = Some(log.render(case, &shown));
    Some(Finding { diagnostics, ..finding.title("the compiler has warnings") })
}

fn link_without_log(case: &Case) -> Option<Finding> {
    only_if(
        case.failed_with(ErrorCode::LINK_PROGRAM_FAILURE) && case.call.header.outcome.value == 0,
    )?;
    only_if(case.call.word(Param::num_input_programs)? > 0)?;
    found! {
        id: "build-failed",
        message: "the driver has returned no program, so there is no log to say why",
        fix: "check that each function that is called is defined, and only once",
    }
}

fn kernels_attached(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::BuildProgram) || case.is(Function::CompileProgram))?;
    let program = case.handle(Param::program)?.id?;
    let objects = &case.process.objects;
    let kernel = objects.descendant(objects.by_id(program)?)?;
    let name = kernel.name.as_ref()?;
    found! {
        id: "kernels-attached",
        message: "{program} cannot be built again while it has kernels, such as `{name}`",
        notes: case.origin_of(kernel.id),
        fix: "release its kernels first, or make a second program",
    }
}

fn nothing_to_compile(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::CompileProgram))?;
    let program = case.handle(Param::program)?;
    only_if(case.process.objects.get(program)?.made.function == Function::CreateProgramWithBinary)?;
    found! {
        id: "no-source",
        message: "{program} is from a binary, so there is nothing to compile",
        fix: "call clBuildProgram, or give it to clLinkProgram as it is",
    }
}

fn not_linkable(case: &Case) -> Option<Finding> {
    only_if(case.is(Function::LinkProgram))?;
    let device = *case.devices().first()?;
    case.call.given().filter(|given| given.kind == ObjectKind::Program).find_map(|given| {
        let (place, program) = (case.call.place(given), given.handle);
        let state = match case.driver.get_for(program.address, device, build::BinaryType)? {
            BinaryType::NONE => "has not been compiled",
            BinaryType::EXECUTABLE => "is an executable already",
            _ => return None,
        };
        found! {
            id: "not-linkable",
            message: "{place} is {program}, which {state}",
            notes: case.origin(program),
            fix: "link only what clCompileProgram has made, and libraries",
        }
    })
}
