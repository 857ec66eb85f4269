//! Checks what `clSetKernelArg` is given against what the kernel declares.
//!
//! Drivers withhold declarations unless the program was built with `-cl-kernel-arg-info`, and
//! never tell the size of a struct. Building a copy of the program tells both, but takes time.
//! So a rough reading of the source says which calls are suspect, and only for those is a copy
//! built. No finding rests on the rough reading alone.

mod scan;
mod signature;

use clscope_layer::object::{Handle, Kind as ObjectKind};
use clscope_layer::wire::{Rule, Verdict};
use clscope_report::Severity;
use clscope_spec::ErrorCode;
use clscope_spec::argument::Kind;
use clscope_spec::info::{kernel, memory};
use clscope_spec::text::counted;

pub(super) use signature::Signatures;

use self::signature::Parameter;
use super::Ruling;
use super::case::Case;
use super::handles::{self, Use};
use crate::finding::Finding;

const HANDLE_SIZE: u64 = 8;

/// The arguments of one `clSetKernelArg`.
struct Assignment {
    kernel: Handle,
    index: u32,
    size: u64,
    has_value: bool,
    /// The value as a handle, if it has the size of one. Otherwise NULL.
    handle: Handle,
    /// The kind of object that it is, if the program holds a reference to it.
    live: Option<ObjectKind>,
}

impl Assignment {
    fn of(case: &Case) -> Option<Self> {
        let handle = case.call.handle("arg_value").unwrap_or_default();
        let is_released =
            case.process.objects.get(handle).is_some_and(|object| object.references == 0);
        Some(Self {
            kernel: case.handle("kernel")?,
            index: case.call.word("arg_index")? as u32,
            size: case.call.word("arg_size")?,
            has_value: case.call.word("arg_value")? != 0,
            handle,
            live: handle.id.filter(|_| !is_released).map(|id| id.kind()),
        })
    }

    /// The rule under which a parameter of this kind takes it, if it does.
    fn suits(&self, case: &Case, kind: Kind) -> Option<Rule> {
        let Some(wanted) = object_kind(kind) else {
            return match kind {
                Kind::Local => (!self.has_value && self.size > 0).then_some(Rule::Local),
                Kind::Value { size: Some(size), .. } => (self.has_value
                    && self.size == size as u64)
                    .then_some(Rule::Value { size: self.size }),
                _ => self.has_value.then(|| self.plausible(case)).flatten(),
            };
        };
        let nullable = kind == Kind::Buffer;
        let is_right = match (self.live, kind) {
            (None, _) => nullable && self.handle.address == 0,
            (Some(ObjectKind::Image), Kind::Image(Some(_))) => self.kind(case) == kind,
            (Some(live), _) => wanted.admits(live),
        };
        (self.size == HANDLE_SIZE && is_right).then_some(Rule::Object { kind: wanted, nullable })
    }

    /// The rule to go by when the parameter's type is not known, unless the value is suspect.
    fn plausible(&self, case: &Case) -> Option<Rule> {
        match (self.live, self.handle.address) {
            _ if !self.has_value => Some(Rule::Local),
            _ if self.size != HANDLE_SIZE => Some(Rule::Value { size: self.size }),
            (Some(kind), _) => Some(Rule::Object { kind, nullable: true }),
            (None, 0) => Some(Rule::Object { kind: ObjectKind::Memory, nullable: true }),
            (None, address) => {
                let is_suspect = self.handle.id.is_some() || case.driver.peek(address).is_some();
                (!is_suspect).then_some(Rule::Value { size: self.size })
            }
        }
    }

    /// What was given, as far as the call shows.
    fn kind(&self, case: &Case) -> Kind {
        match self.live {
            _ if !self.has_value => Kind::Local,
            Some(ObjectKind::Buffer | ObjectKind::Memory) => Kind::Buffer,
            Some(ObjectKind::Image) => {
                Kind::Image(case.driver.get(self.handle.address, memory::Type))
            }
            Some(ObjectKind::Pipe) => Kind::Pipe,
            Some(ObjectKind::Sampler) => Kind::Sampler,
            Some(ObjectKind::Queue) => Kind::Queue,
            _ => Kind::Value { size: Some(self.size as usize), number: None },
        }
    }
}

fn object_kind(kind: Kind) -> Option<ObjectKind> {
    match kind {
        Kind::Buffer => Some(ObjectKind::Buffer),
        Kind::Image(_) => Some(ObjectKind::Image),
        Kind::Pipe => Some(ObjectKind::Pipe),
        Kind::Sampler => Some(ObjectKind::Sampler),
        Kind::Queue => Some(ObjectKind::Queue),
        Kind::Value { .. } | Kind::Local => None,
    }
}

/// As in ``argument 2, `int width`,``, or without the declaration if it cannot be had.
pub(super) fn label(case: &Case, kernel: Handle, index: u32) -> String {
    match case.signatures.declared(case, kernel, index) {
        Some(declaration) => format!("argument {index}, `{declaration}`,"),
        None => format!("argument {index}"),
    }
}

/// Rules on a `clSetKernelArg` that has not been made yet.
pub(super) fn rule(case: &Case) -> Option<Ruling> {
    let given = Assignment::of(case)?;
    let expect = |rule| Some(Verdict::Expect { rule }.into());
    if given.index >= case.driver.get(given.kernel.address, kernel::NumArgs)? {
        return Some(Verdict::Watch.into());
    }
    let likely = case.signatures.likely(case, given.kernel, given.index);
    if let Some(rule) = likely.map_or_else(|| given.plausible(case), |kind| given.suits(case, kind))
    {
        return expect(rule);
    }
    let exact = case.signatures.exact(case, given.kernel, given.index);
    let Some(parameter) = exact.filter(Parameter::is_understood) else {
        return Some(undeclared(case, &given));
    };
    if let Some(rule) = given.suits(case, parameter.kind) {
        return expect(rule);
    }
    let is_handle = given.size == HANDLE_SIZE && given.handle.address != 0;
    let Some(wanted) = object_kind(parameter.kind).filter(|_| is_handle) else {
        // The driver can be trusted to survive this, and its own answer is part of the finding.
        return Some(Verdict::Watch.into());
    };
    let ruling = wrong_object(case, &given, &parameter, wanted);
    let finding = ruling.finding.map(|finding| finding.in_kernel(&case.kernel_name(given.kernel)));
    Some(Ruling { finding, ..ruling })
}

/// With no declaration to go by, a released handle may after all be a number.
fn undeclared(case: &Case, given: &Assignment) -> Ruling {
    if given.handle.id.is_none() || given.live.is_some() {
        let rule = given.plausible(case).unwrap_or(Rule::Value { size: given.size });
        return Verdict::Expect { rule }.into();
    }
    let place = format!("argument {}", given.index);
    let (wanted, code) =
        (given.handle.id.map_or(ObjectKind::Memory, |id| id.kind()), ErrorCode::SUCCESS);
    let finding = handles::judge(case, &Use { handle: given.handle, wanted, place, code }).finding;
    let name = case.kernel_name(given.kernel);
    let finding = finding.map(|finding| Finding { code: None, ..finding.in_kernel(&name) });
    Ruling { verdict: Verdict::Forward, finding }
}

fn wrong_object(
    case: &Case,
    given: &Assignment,
    parameter: &Parameter,
    wanted: ObjectKind,
) -> Ruling {
    let code = match wanted {
        ObjectKind::Queue => ErrorCode::INVALID_DEVICE_QUEUE,
        _ => handles::invalid_code(wanted, ""),
    };
    if given.live.is_some_and(|live| wanted.admits(live)) {
        // An image of another type is still an image to the driver.
        return Verdict::Watch.into();
    }
    let place = format!("argument {}, `{}`,", given.index, parameter.declaration);
    let ruling = handles::judge(case, &Use { handle: given.handle, wanted, place, code });
    // Only parameters' handles can be adopted, so from here on this argument goes unchecked.
    let verdict = match ruling.verdict {
        Verdict::Adopt => Verdict::Expect { rule: Rule::Value { size: HANDLE_SIZE } },
        verdict => verdict,
    };
    Ruling { verdict, ..ruling }
}

/// What is wrong with a `clSetKernelArg` that has been made, whether or not the driver minded.
pub(super) fn mismatch(case: &Case) -> Option<Finding> {
    let given = Assignment::of(case)?;
    let finding = index_past_end(case, given.kernel, given.index).or_else(|| {
        let parameter = case.signatures.exact(case, given.kernel, given.index)?;
        against(case, &given, &parameter)
    })?;
    Some(finding.in_kernel(&case.kernel_name(given.kernel)).subject(given.index))
}

pub(super) fn index_past_end(case: &Case, kernel: Handle, index: u32) -> Option<Finding> {
    let count = case.driver.get(kernel.address, kernel::NumArgs).filter(|&count| index >= count)?;
    let message = format!("index {index} is past the end of its {}", counted(count, "argument"));
    let fix = match count.checked_sub(1) {
        Some(last) => format!("indexes count from 0, so {} is the last", label(case, kernel, last)),
        None => "set no arguments".to_owned(),
    };
    Some(Finding::new("argument-index", message).fix(fix))
}

fn against(case: &Case, given: &Assignment, parameter: &Parameter) -> Option<Finding> {
    let place = format!("argument {}, `{}`,", given.index, parameter.declaration);
    let size = given.size;
    let finding = |id, fault: String, fix: String| {
        Some(Finding::new(id, format!("{place} {fault}")).fix(fix))
    };
    let is_null = given.size == HANDLE_SIZE && given.handle.address == 0;
    match parameter.kind {
        Kind::Local if !given.has_value && size == 0 => finding(
            "argument-size",
            "was given a size of 0".into(),
            "pass the bytes that each work-group needs".into(),
        ),
        Kind::Value { .. } if !given.has_value => finding(
            "argument-kind",
            "was given NULL for its value".into(),
            "pass the address of the value".into(),
        ),
        Kind::Value { size: Some(wanted), .. }
            if wanted as u64 != size && !parameter.is_built_in() =>
        {
            let fix = format!(
                "lay the host's type out as `{}` is, padding and all",
                parameter.declaration.type_name
            );
            finding("argument-size", format!("takes {wanted} bytes but was given {size}"), fix)
        }
        Kind::Value { .. } | Kind::Local => {
            judged(given, parameter, Kind::Value { size: Some(size as usize), number: None })
                .filter(|_| given.has_value)
        }
        kind if size != HANDLE_SIZE => {
            let fault =
                format!("takes {kind}, whose handle has {HANDLE_SIZE} bytes, but was given {size}");
            finding(
                "argument-size",
                fault,
                "pass the size and the address of the handle, not of the data".into(),
            )
        }
        Kind::Buffer if is_null => None,
        kind if is_null => {
            let null = finding(
                "null-handle",
                format!("takes {kind} but was given NULL"),
                format!("pass {kind}"),
            )?;
            // Programs pass NULL for an image that the kernel will not touch, where drivers allow.
            let severity = if case.call.failed() { Severity::Error } else { Severity::Warning };
            Some(
                null.severity(severity)
                    .notes(super::failure::earlier_failure(case, object_kind(kind)?)),
            )
        }
        _ => judged(given, parameter, given.kind(case)),
    }
}

fn judged(given: &Assignment, parameter: &Parameter, kind: Kind) -> Option<Finding> {
    let mismatch = parameter.declaration.judge(given.index, kind).err()?;
    Some(Finding::new(mismatch.id, mismatch.message).fix(mismatch.help))
}
