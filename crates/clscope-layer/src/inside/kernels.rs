//! What each kernel's arguments are set to, and the rules that the supervisor has given for them.

use std::collections::HashMap;
use std::mem;
use std::sync::{Arc, Mutex};

use super::call::Call;
use super::memory::{self, Memory, PAGE};
use super::{handles, lock};
use clscope_protocol::Binding;
use clscope_protocol::checks::Rule;
use clscope_spec::function::Function;

/// Kernels of one name in one program share these, as some programs make a kernel for each launch.
type Rules = Arc<Mutex<HashMap<usize, Rule>>>;

/// What the table of handles keeps for an object beyond its references.
#[derive(Default)]
pub(super) enum Detail {
    #[default]
    None,
    Program(HashMap<Vec<u8>, Rules>),
    Kernel(Kernel),
}

#[derive(Clone, Default)]
pub(super) struct Kernel {
    rules: Rules,
    /// Up to the last that the driver has accepted, each with the rule that admitted it.
    arguments: Vec<(Binding, Option<Rule>)>,
}

#[inline]
fn with_kernel<T>(address: u64, work: impl FnOnce(&mut Kernel) -> T) -> Option<T> {
    match &mut *lock(&handles::find(address)?.detail) {
        Detail::Kernel(kernel) => Some(work(kernel)),
        _ => None,
    }
}

/// Starts following a kernel that `call` has just made.
///
/// # Safety
/// The call must have succeeded.
pub(super) unsafe fn created(call: &Call, address: u64) {
    let [source, name] = call.leading();
    let kernel = match call.function {
        Function::CloneKernel => with_kernel(source, |kernel| kernel.clone()),
        Function::CreateKernel => {
            // SAFETY: the driver has read the name.
            let memory = unsafe { Memory::trusted() };
            let rules = memory.text(name).and_then(|name| shared_rules(source, name.into_owned()));
            Some(Kernel { rules: rules.unwrap_or_default(), arguments: Vec::new() })
        }
        _ => Some(Kernel::default()),
    };
    if let (Some(entry), Some(kernel)) = (handles::find(address), kernel) {
        *lock(&entry.detail) = Detail::Kernel(kernel);
    }
}

fn shared_rules(program: u64, name: Vec<u8>) -> Option<Rules> {
    match &mut *lock(&handles::find(program)?.detail) {
        Detail::Program(kernels) => Some(Arc::clone(kernels.entry(name).or_default())),
        _ => None,
    }
}

/// Forgets the rules of a program's kernels, which other build options may have changed.
pub(super) fn built(program: u64) {
    if let Some(entry) = handles::find(program) {
        *lock(&entry.detail) = Detail::Program(HashMap::new());
    }
}

pub(super) fn bindings(kernel: u64) -> Option<Vec<Binding>> {
    with_kernel(kernel, |kernel| kernel.arguments.iter().map(|(binding, _)| *binding).collect())
}

/// One call that sets a kernel's argument.
pub(super) struct Assignment {
    kernel: u64,
    index: usize,
    size: u64,
    has_value: bool,
    /// The value, if it has the size of a handle, or else 0.
    word: u64,
    rule: Option<Rule>,
}

impl Assignment {
    /// # Safety
    /// The call's arguments must be valid for its command.
    #[inline]
    pub(super) unsafe fn of(call: &Call) -> Option<Self> {
        let [kernel, index, size, value] = match call.function {
            Function::SetKernelArg => call.leading(),
            Function::SetKernelArgSVMPointer
            | Function::SetKernelArgSVMPointerARM
            | Function::SetKernelArgMemPointerINTEL
            | Function::SetKernelArgDevicePointerEXT => {
                let [kernel, index] = call.leading();
                [kernel, index, 0, 1]
            }
            _ => return None,
        };
        let is_handle_sized = size == 8 && value >= PAGE as u64;
        // SAFETY: the driver is about to read the same bytes.
        let word = if is_handle_sized { unsafe { memory::read(value) } } else { 0 };
        Some(Self { kernel, index: index as usize, size, has_value: value != 0, word, rule: None })
    }

    /// Whether a rule lets it pass. So does a kernel that we do not follow.
    #[inline]
    pub(super) fn is_admitted(&mut self) -> bool {
        let found = with_kernel(self.kernel, |kernel| {
            let last = kernel.arguments.get(self.index).and_then(|(_, rule)| *rule);
            let shared = || lock(&kernel.rules).get(&self.index).copied();
            let admits = |rule: &Rule| self.obeys(*rule);
            last.filter(admits).or_else(|| shared().filter(admits))
        });
        self.rule = found.flatten();
        found.is_none_or(|rule| rule.is_some())
    }

    #[inline]
    fn obeys(&self, rule: Rule) -> bool {
        match rule {
            Rule::Value { size } => self.size == size && self.has_value,
            Rule::Local => !self.has_value && self.size > 0,
            Rule::Object { .. } if self.size != 8 => false,
            Rule::Object { nullable, .. } if self.word == 0 => nullable,
            Rule::Object { kind, .. } => {
                handles::live(self.word).is_some_and(|id| kind.admits(id.kind()))
            }
        }
    }

    pub(super) fn expect(&mut self, rule: Rule) {
        self.rule = Some(rule);
        with_kernel(self.kernel, |kernel| lock(&kernel.rules).insert(self.index, rule));
    }

    /// Notes that the driver has accepted it.
    pub(super) fn apply(&self) {
        with_kernel(self.kernel, |kernel| {
            if kernel.arguments.len() <= self.index {
                kernel.arguments.resize(self.index + 1, (Binding::Unset, None));
            }
            kernel.arguments[self.index] = (self.binding(self.rule), self.rule);
        });
    }

    /// Applies it ahead of the driver, if the kernel is live and the argument's last rule admits
    /// it. Gives the binding that it has replaced. This takes the lock once, not twice.
    #[inline]
    pub(super) fn repeat(&self) -> Option<Binding> {
        handles::live(self.kernel)?;
        with_kernel(self.kernel, |kernel| {
            let (binding, rule) = kernel.arguments.get_mut(self.index)?;
            self.obeys((*rule)?).then(|| mem::replace(binding, self.binding(*rule)))
        })?
    }

    /// Undoes [`Assignment::repeat`].
    pub(super) fn revert(&self, replaced: Binding) {
        with_kernel(self.kernel, |kernel| {
            kernel.arguments.get_mut(self.index).map(|argument| argument.0 = replaced)
        });
    }

    #[inline]
    fn binding(&self, rule: Option<Rule>) -> Binding {
        match rule {
            Some(Rule::Object { .. }) if self.word != 0 => {
                Binding::Object(handles::identify(self.word))
            }
            Some(Rule::Local) => Binding::Local(self.size),
            _ => Binding::Value,
        }
    }
}
