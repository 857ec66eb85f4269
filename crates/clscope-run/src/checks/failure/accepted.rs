//! The conditions that a call has broken although the driver took it.
//!
//! Only some rules serve here: those that need no error code to be sure, and whose condition no
//! extension is known to lift.

use clscope_protocol::checks::{Binding, Suspicion};
use clscope_report::Severity;
use clscope_spec::ErrorCode;
use clscope_spec::function::{Function, ObjectKind, Param};
use clscope_spec::info::{build, kernel};
use clscope_spec::launch::{self, Geometry, Limits};

use super::rule::Rule;
use super::{common, event, image, image_format, image_transfer, memory, platform, svm, transfer};
use crate::checks::case::{Case, only_if};
use crate::finding::Finding;

const VALUES: &[Rule] = &[
    (ErrorCode::INVALID_EVENT_WAIT_LIST, common::wait_list_and_count),
    (ErrorCode::INVALID_VALUE, common::list_and_count),
    (ErrorCode::INVALID_VALUE, common::data_without_callback),
    (ErrorCode::INVALID_VALUE, image::sampler),
    (ErrorCode::INVALID_VALUE, event::callback_type),
    (ErrorCode::INVALID_VALUE, event::unfinished_status),
];

const CREATION: &[Rule] = &[
    (ErrorCode::INVALID_VALUE, memory::conflicting_flags),
    (ErrorCode::INVALID_VALUE, memory::flags_beyond_parent),
    (ErrorCode::INVALID_HOST_PTR, memory::host_pointer),
    (ErrorCode::INVALID_BUFFER_SIZE, memory::size),
    (ErrorCode::INVALID_MEM_OBJECT, memory::nested_sub_buffer),
    (ErrorCode::INVALID_VALUE, memory::sub_buffer_region),
    (ErrorCode::MISALIGNED_SUB_BUFFER_OFFSET, memory::sub_buffer_alignment),
    (ErrorCode::INVALID_VALUE, memory::svm_alignment),
    (ErrorCode::INVALID_IMAGE_SIZE, image::size),
    (ErrorCode::INVALID_IMAGE_DESCRIPTOR, image::pitch_without_data),
    (ErrorCode::INVALID_IMAGE_DESCRIPTOR, image::short_rows),
    (ErrorCode::IMAGE_FORMAT_NOT_SUPPORTED, image_format::unsupported),
    (ErrorCode::INVALID_QUEUE_PROPERTIES, platform::queue_properties),
];

const TRANSFER: &[Rule] = &[
    (ErrorCode::INVALID_MEM_OBJECT, transfer::buffer_or_image),
    (ErrorCode::INVALID_VALUE, transfer::range),
    (ErrorCode::INVALID_VALUE, transfer::empty_region),
    (ErrorCode::INVALID_VALUE, transfer::rectangle),
    (ErrorCode::INVALID_VALUE, transfer::pattern),
    (ErrorCode::INVALID_VALUE, transfer::map_flags),
    (ErrorCode::INVALID_OPERATION, transfer::host_access),
    (ErrorCode::MEM_COPY_OVERLAP, transfer::overlap),
    (ErrorCode::INVALID_VALUE, image_transfer::region),
    (ErrorCode::INVALID_VALUE, image_transfer::host_pitch),
    (ErrorCode::INVALID_VALUE, image_transfer::buffer_range),
    (ErrorCode::IMAGE_FORMAT_MISMATCH, image_transfer::formats_differ),
    (ErrorCode::MEM_COPY_OVERLAP, image_transfer::overlap),
    (ErrorCode::MEM_COPY_OVERLAP, svm::overlap),
];

/// Judges a call that the interposer has stopped for.
pub(in crate::checks) fn review(case: &Case, suspicion: Suspicion) -> Option<Finding> {
    let first_broken = |rules: &[Rule]| {
        rules.iter().find_map(|&(code, rule)| Some(warning(case, rule(case)?, code)))
    };
    // While the call was blocking, another thread may have released what the rules would ask about.
    let is_held = |handle| case.process.objects.get(handle).is_none_or(|it| it.references > 0);
    let mut asked = case.call.given().filter(|given| given.kind != ObjectKind::Event);
    only_if(asked.all(|given| is_held(given.handle)))?;
    match suspicion {
        Suspicion::Values => first_broken(VALUES),
        Suspicion::Creation => first_broken(CREATION),
        Suspicion::Launch => of_launch(case),
        Suspicion::Transfer => first_broken(TRANSFER)
            .or_else(|| empty_transfer(case))
            .or_else(|| first_broken(&[(ErrorCode::INVALID_VALUE, common::null_pointer)])),
    }
}

/// Judges the contexts of a call's objects, for which the model is enough.
pub(in crate::checks) fn mixed_contexts(case: &Case) -> Option<Finding> {
    let context_of = |handle| case.process.objects.get(handle)?.context;
    let context = case.call.given().find_map(|given| match given.kind {
        ObjectKind::Context => given.handle.id,
        _ => context_of(given.handle),
    })?;
    let is_foreign = |handle| context_of(handle).is_some_and(|other| other != context);
    let finding = if case.call.given().any(|given| is_foreign(given.handle)) {
        common::mixed_contexts(case)?
    } else {
        // The thread has gone on, so the driver cannot be asked for a parameter's name.
        let finding = super::launch::foreign_binding(case, |index| format!("argument {index}"))?;
        finding.in_kernel(&case.kernel_name(case.handle(Param::kernel)?))
    };
    Some(warning(case, finding, ErrorCode::INVALID_CONTEXT))
}

fn warning(case: &Case, finding: Finding, code: ErrorCode) -> Finding {
    let function = case.call.function();
    let answer = if function.gives_code() { code.to_string() } else { "NULL".to_owned() };
    let note = format!("other drivers will refuse it: the specification's answer is {answer}");
    let title = format!("the driver let a wrong {} pass", function.name());
    finding.severity(Severity::Warning).title(title).notes([note])
}

/// For what some drivers refuse, though the program need not be wrong.
fn note(case: &Case, finding: Finding) -> Finding {
    let title = format!("the driver let a doubtful {} pass", case.call.function().name());
    finding.severity(Severity::Note).title(title)
}

/// Later versions of the specification allow it, except in a mapping.
fn empty_transfer(case: &Case) -> Option<Finding> {
    let finding = transfer::zero_size(case)?;
    Some(if case.is(Function::EnqueueMapBuffer) {
        warning(case, finding, ErrorCode::INVALID_VALUE)
    } else {
        note(case, finding.notes(["some drivers refuse it with CL_INVALID_VALUE".to_owned()]))
    })
}

fn of_launch(case: &Case) -> Option<Finding> {
    let kernel = case.handle(Param::kernel)?;
    let sizes = |name| case.call.array(name).map(bytemuck::cast_slice);
    let geometry = Geometry {
        global: sizes(Param::global_work_size)?,
        local: sizes(Param::local_work_size),
        offset: sizes(Param::global_work_offset),
    };
    let mut limits = super::launch::limits(case, kernel.address)?;
    only_if(!(limits.empty_range && geometry.global.contains(&0)))?;
    limits.non_uniform |= may_be_built_for_uneven_groups(case, kernel.address).unwrap_or(true);
    // Drivers add bytes of their own to what they report, even beyond the device's size.
    limits.kernel_local_memory = case.call.bindings().fold(0, |sum, binding| match binding {
        Binding::Local(size) => sum.saturating_add(size),
        _ => sum,
    });
    let first = |limits: &Limits| {
        let problem = launch::problems(&geometry, limits).into_iter().next()?;
        let finding = Finding::new(problem.id, problem.message).fix(problem.help);
        Some((finding.in_kernel(&case.kernel_name(kernel)), problem.code))
    };
    // NVIDIA and rusticl run larger groups than they report for a kernel, and programs rely on it.
    match first(&Limits { kernel_work_group_size: usize::MAX, ..limits.clone() }) {
        Some((finding, code)) => Some(warning(case, finding, code)),
        None => Some(note(case, first(&limits)?.0)),
    }
}

/// Only a program that was built from source shows in its options what it allows.
fn may_be_built_for_uneven_groups(case: &Case, kernel: u64) -> Option<bool> {
    let (objects, device) = (&case.process.objects, *case.devices().first()?);
    let program = case.driver.follow(kernel, kernel::Program)?;
    let options = case.driver.get_for(program, device, build::Options)?;
    let is_from_source =
        objects.get(objects.identify(program))?.made.function == Function::CreateProgramWithSource;
    Some(
        launch::options_ask_vendor_for_non_uniform(&options)
            || (!is_from_source && super::launch::has_uneven_groups(case, device)?),
    )
}
