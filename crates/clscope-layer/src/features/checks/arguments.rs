//! Holds kernels' arguments to the rules that the supervisor has given for them.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};

use clscope_protocol::checks::{Binding, Rule, ValidationRequest, Verdict};
use clscope_protocol::{CallResult, Handle, Part, RecordWriter};
use clscope_spec::cl;
use clscope_spec::function::{ObjectKind, Param};

use super::handles;
use super::validation::validate;
use crate::call::args::{CloneKernel, CreateKernel, SetKernelArg};
use crate::call::{Call, ClResult, Kernel, List, Object, Program};
use crate::chain::Next;
use crate::objects::{self, State};
use crate::sys::lock;
use crate::tracking::kernel_arguments::{Argument, Arguments};

/// By index. Kernels of one name in one program share these, as some programs make a kernel for
/// each launch.
type SharedRules = Arc<Mutex<HashMap<usize, Rule>>>;

/// By the kernel's name.
#[derive(Default)]
struct ProgramRules(HashMap<Vec<u8>, SharedRules>);

#[derive(Clone, Default)]
struct KernelRules {
    shared: SharedRules,
    /// The rule that admitted each argument's present value.
    applied: Vec<Option<Rule>>,
}

impl State for ProgramRules {}
impl State for KernelRules {}

/// Forgets the rules of a program's kernels, which other build options may have changed.
pub(super) fn build(call: &mut Call, next: Next) -> CallResult {
    let result = next.call(call);
    if result.code == cl::SUCCESS {
        let program = call.get(Param::program).unwrap_or(Program::from_address(result.value));
        objects::insert(program, ProgramRules::default());
    }
    result
}

pub(super) fn create_kernels(call: &mut Call, next: Next) -> CallResult {
    let (result, kernels) = next.call_creating::<Kernel>(call);
    for kernel in kernels {
        let rules = if let Some(CloneKernel { source_kernel }) = call.try_args() {
            objects::get(source_kernel)
        } else if let Some(CreateKernel { program, kernel_name }) = call.try_args() {
            let shared = objects::with(program, |ProgramRules(by_name): &mut ProgramRules| {
                Arc::clone(by_name.entry(kernel_name.bytes().to_vec()).or_default())
            });
            Some(KernelRules { shared: shared.unwrap_or_default(), applied: Vec::new() })
        } else {
            Some(KernelRules::default())
        };
        rules.into_iter().for_each(|rules| objects::insert(kernel, rules));
    }
    result
}

/// `clSetKernelArg`.
pub(super) fn set(call: &mut Call, next: Next) -> ClResult<CallResult> {
    handles::check(call, next)?;
    let SetKernelArg { kernel, arg_index, arg_value } = call.args();
    let index = arg_index as usize;
    // A kernel whose making was not seen is not checked.
    let known = |rules: &mut KernelRules| {
        (Arc::clone(&rules.shared), rules.applied.get(index).copied().flatten())
    };
    let Some((shared, applied)) = objects::with(kernel, known) else { return Ok(next.call(call)) };
    let is_admitted = |&rule: &Rule| admits(rule, arg_value);
    if applied.filter(is_admitted).is_some() {
        return Ok(next.call(call));
    }
    let mut rule = lock(&shared).get(&index).copied().filter(is_admitted);
    if rule.is_none()
        && let Verdict::Expect { rule: given } = validate(call, ValidationRequest::Argument, next)?
    {
        lock(&shared).insert(index, given);
        rule = Some(given);
    }
    let result = next.call(call);
    if result.code == cl::SUCCESS {
        objects::with(kernel, |KernelRules { applied, .. }: &mut KernelRules| {
            applied.resize(applied.len().max(index + 1), None);
            applied[index] = rule;
        });
    }
    Ok(result)
}

#[inline]
fn admits(rule: Rule, value: List<u8>) -> bool {
    match rule {
        Rule::Value { size } => value.len() == size && !value.is_null(),
        Rule::Local => value.is_null() && value.len() > 0,
        Rule::Object { .. } if value.len() != 8 => false,
        Rule::Object { kind, nullable } => match value.value() {
            None | Some(0) => nullable,
            Some(address) => is_live(address, kind),
        },
    }
}

#[inline]
fn is_live(address: u64, kind: ObjectKind) -> bool {
    objects::live(address).is_some_and(|id| kind.admits(id.kind()))
}

/// A kernel holds no reference to its arguments, so they may be gone by the time of the launch.
pub(super) fn launch(call: &mut Call, next: Next) -> ClResult<CallResult> {
    let (kernel, mut released) = (call.arg(Param::kernel), Vec::new());
    call.write_parts(|_, record| _ = add_bindings(kernel, record, &mut released));
    handles::check(call, next)?;
    for index in released {
        validate(call, ValidationRequest::Binding { index }, next)?;
    }
    Ok(next.call(call))
}

/// `released` gets the index of each object that the program no longer holds.
#[inline(always)]
fn add_bindings(
    kernel: Kernel,
    record: &mut RecordWriter,
    released: &mut Vec<usize>,
) -> Option<()> {
    let slots = objects::find(kernel.address())?.slots();
    let (Arguments { values, .. }, KernelRules { applied, .. }) = (slots.get()?, slots.get()?);
    let bindings = values.iter().enumerate().map(|(index, argument)| {
        let binding = binding(argument, applied.get(index).copied().flatten());
        if matches!(binding, Binding::Object(it) if objects::live(it.address) != it.id) {
            released.push(index);
        }
        binding.to_words()
    });
    record.groups(Part::Bindings, bindings);
    Some(())
}

#[inline]
fn binding(argument: &Argument, rule: Option<Rule>) -> Binding {
    match (argument, rule) {
        (Argument::Unset, _) => Binding::Unset,
        (&Argument::Word(address @ 1.., referent), Some(Rule::Object { .. })) => {
            Binding::Object(referent.map_or(Handle { address, id: None }, |it| it.handle))
        }
        (Argument::Word(_, Some(referent)), _) => {
            referent.handle.id.map_or(Binding::Value, Binding::Lookalike)
        }
        (&Argument::Pointer(_, address @ 1..), _) => Binding::Pointer(address),
        (&Argument::Null(size), Some(Rule::Local)) => Binding::Local(size),
        _ => Binding::Value,
    }
}

#[cfg(test)]
mod tests {
    use clscope_protocol::checks::{Binding, Rule};
    use clscope_spec::function::ObjectKind;

    use super::{Argument, List, admits, binding, objects};

    const BUFFER: Rule = Rule::Object { kind: ObjectKind::Memory, nullable: true };

    #[test]
    fn a_value_needs_its_size_and_local_memory_any_size_but_0() {
        let four = List::from(&[0u8; 4][..]);
        assert!(admits(Rule::Value { size: 4 }, four) && admits(Rule::Local, List::null(4)));
        assert!(
            !admits(Rule::Value { size: 8 }, four)
                && !admits(Rule::Value { size: 4 }, List::null(4))
        );
        assert!(!admits(Rule::Local, four) && !admits(Rule::Local, List::null(0)));
    }

    #[test]
    fn an_object_must_be_alive_and_of_its_kind() {
        let passes = |rule, address: u64| admits(rule, address.to_ne_bytes()[..].into());
        objects::create(ObjectKind::Buffer, 0x50);
        objects::create(ObjectKind::Sampler, 0x60);
        assert_eq!(
            [0x50, 0x60, 0x70, 0].map(|address| passes(BUFFER, address)),
            [true, false, false, true]
        );
        assert!(!passes(Rule::Object { kind: ObjectKind::Image, nullable: false }, 0));
        objects::find(0x50).unwrap().release();
        assert!(!passes(BUFFER, 0x50));
    }

    #[test]
    fn a_number_of_a_handle_s_size_is_bound_as_an_object_only_by_the_rule() {
        let word = Argument::Word(0x80, None);
        assert_eq!(binding(&word, Some(Rule::Value { size: 8 })), Binding::Value);
        assert!(matches!(binding(&word, Some(BUFFER)), Binding::Object(_)));
        assert_eq!(binding(&Argument::Null(8), Some(BUFFER)), Binding::Value);
        assert_eq!(binding(&Argument::Null(8), Some(Rule::Local)), Binding::Local(8));
    }
}
