//! The kernels of the programs that the passes have seen, and their hidden arguments.

use std::sync::Arc;

use clscope_protocol::programs::{Recipe, Rewrite, Signature};
use clscope_protocol::{CallResult, Envelope, Message};
use clscope_spec::cl;
use clscope_spec::function::Param;

use super::compile::{self, Product};
use super::state::{Build, History, Replacement};
use crate::call::args::{CloneKernel, SetKernelArg};
use crate::call::{Call, ClResult, Kernel, Program, change};
use crate::chain::{Next, Owned};
use crate::objects::{self, State};

/// A kernel of a program that has been before the passes, whether they have changed it or not.
/// Its clones share this.
pub(crate) struct RewrittenKernel {
    name: String,
    /// The program's own handle.
    program: Program,
    built_program: Program,
    build: Arc<Build>,
    /// Its position among the build's signatures.
    signature: Option<usize>,
    /// All its program's devices have had the same options.
    has_one_build: bool,
    /// The chain below the service.
    next: Next,
    /// The driver keeps only the replacement alive for a kernel.
    _original: Option<Owned<Program>>,
    _attached: Arc<()>,
}

impl State for RewrittenKernel {}

impl RewrittenKernel {
    pub(crate) fn of(kernel: Kernel) -> Option<Arc<Self>> {
        objects::get(kernel)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// The program that the driver has made it from. A rewritten one ends when the program is
    /// built again, and so does any state that is kept on it.
    pub(crate) fn built_program(&self) -> Program {
        self.built_program
    }

    /// The notes of this type that passes have left on its program.
    pub(crate) fn notes<M: Message>(&self) -> Vec<M> {
        self.build.annotations.notes().collect()
    }

    /// Sets an argument of `kernel`, which may be one that the program cannot reach.
    pub(crate) fn set_hidden(&self, kernel: Kernel, arg_index: u64, value: &[u8]) -> ClResult<()> {
        self.next.invoke(SetKernelArg { kernel, arg_index, arg_value: value.into() })
    }

    /// Builds its program once more, with another hint for the passes. The program never sees
    /// the result. There is none for a linked program, or one whose devices have different options.
    pub(crate) fn build_variation(&self, hint: &impl Message) -> Option<Owned<Program>> {
        let Build { site, recipe: Some(Recipe::Build(source)), attempt, .. } = &*self.build else {
            return None;
        };
        let site = Some(site).filter(|_| self.has_one_build)?.with_hint(Envelope::new(hint));
        let question = Rewrite { site, source: source.clone(), attempt: *attempt, is_part: false };
        let draft = self.next.ask(&question)??;
        compile::from_source(Product::Executable, &question.site, &draft.source, self.next)
    }

    /// The program's own handle.
    pub(crate) fn program(&self) -> Program {
        self.program
    }

    pub(super) fn signature(&self) -> Option<&Signature> {
        self.build.annotations.kernels.get(self.signature?)
    }
}

/// `clCreateKernel`, `clCreateKernelsInProgram` and `clCloneKernel`.
pub(super) fn create(call: &mut Call, next: Next) -> CallResult {
    if let Some(CloneKernel { source_kernel }) = call.try_args() {
        let (result, clones) = next.call_creating::<Kernel>(call);
        for (clone, state) in clones.into_iter().zip(RewrittenKernel::of(source_kernel)) {
            objects::insert(clone, state);
        }
        return result;
    }
    let program = call.arg(Param::program);
    let builds = objects::get(program).map_or_else(Vec::new, |history: History| history.builds);
    let Some(build) = builds.first() else { return next.call(call) };
    let built = Replacement::or_original(program);
    let (result, kernels) = call
        .with_changes(&[change(Param::program, built)], |call| next.call_creating::<Kernel>(call));
    for kernel in kernels {
        let name = next.query(kernel, cl::KERNEL_FUNCTION_NAME).text().unwrap_or_default();
        let state = RewrittenKernel {
            signature: build.annotations.kernels.iter().position(|it| it.name == name),
            name,
            program,
            built_program: built,
            build: Arc::clone(build),
            has_one_build: builds.len() == 1,
            next,
            _original: (built != program).then(|| next.retain(program).ok()).flatten(),
            _attached: Arc::clone(&build.attached),
        };
        objects::insert(kernel, Arc::new(state));
    }
    result
}

/// `clSetKernelArg` and its kin, which must not reach a hidden argument.
#[inline]
pub(super) fn set_argument(call: &mut Call, next: Next) -> CallResult {
    let (kernel, index): (Kernel, u64) = match call.try_args() {
        Some(SetKernelArg { kernel, arg_index, .. }) => (kernel, arg_index),
        None => (call.arg(Param::kernel), call.arg(Param::arg_index)),
    };
    let is_hidden = objects::with(kernel, |state: &mut Arc<RewrittenKernel>| {
        state.signature().is_some_and(|signature| index >= signature.arity)
    });
    match is_hidden {
        Some(true) => CallResult::status(cl::INVALID_ARG_INDEX),
        _ => next.call(call),
    }
}
