//! What a failed call has left undone, and the later call that proves that the program relies on
//! it all the same. Cleaning up proves nothing, nor does anything that a fallback might do.

use clscope_protocol::Handle;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};

use crate::call::Call;
use crate::model::Objects;

/// What a program that is giving up may call with handles that it never got.
const CLEANING_UP: [Function; 4] = [
    Function::Finish,
    Function::Flush,
    Function::EnqueueUnmapMemObject,
    Function::GetProgramBuildInfo,
];

const WRITES: [Function; 10] = [
    Function::EnqueueWriteBuffer,
    Function::EnqueueWriteBufferRect,
    Function::EnqueueWriteImage,
    Function::EnqueueFillBuffer,
    Function::EnqueueFillImage,
    Function::EnqueueCopyBuffer,
    Function::EnqueueCopyBufferRect,
    Function::EnqueueCopyImage,
    Function::EnqueueCopyBufferToImage,
    Function::EnqueueCopyImageToBuffer,
];

/// Something that a call would have done, had it not been made to fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum SkippedEffect {
    /// No object of this kind was made.
    Object(ObjectKind),
    /// No shared virtual or unified memory was allocated.
    Allocation,
    Build {
        program: Handle,
    },
    Argument {
        kernel: Handle,
        index: u64,
    },
    /// Nothing was written to it.
    Contents {
        memory: Handle,
    },
}

impl SkippedEffect {
    /// What this call would have done.
    pub(super) fn of(call: Call) -> impl Iterator<Item = Self> + use<> {
        let allocation =
            (call.function().returns() == Returns::Allocation).then_some(Self::Allocation);
        [call.wanted_kind().map(Self::Object), allocation, Self::work_of(call)]
            .into_iter()
            .flatten()
    }

    /// What a call does to an object that exists.
    fn work_of(call: Call) -> Option<Self> {
        if call.function() == Function::BuildProgram {
            Some(Self::Build { program: call.handle(Param::program)? })
        } else if call.function().sets_argument() {
            Some(Self::Argument {
                kernel: call.handle(Param::kernel)?,
                index: call.word(Param::arg_index)?,
            })
        } else if WRITES.contains(&call.function()) {
            let destination = call.given().filter(|given| given.kind.is_memory()).last()?;
            Some(Self::Contents { memory: destination.handle })
        } else {
            None
        }
    }

    /// Whether a later call has made up for it.
    pub(super) fn is_redone_by(self, call: Call) -> bool {
        let maps = |memory| {
            matches!(call.function(), Function::EnqueueMapBuffer | Function::EnqueueMapImage)
                && call.given().any(|given| given.handle == memory)
        };
        let is_mapped = matches!(self, Self::Contents { memory } if maps(memory));
        !call.failed() && (Self::work_of(call) == Some(self) || is_mapped)
    }

    /// How a later call relies on it, if one does, in words that follow the function's name.
    pub(super) fn reliance_of(self, call: Call, objects: &Objects) -> Option<String> {
        let function = call.function();
        match self {
            _ if function.is_release() || CLEANING_UP.contains(&function) => None,
            // NULL is allowed in some places, so the call must have been rejected.
            Self::Object(kind) if call.failed() => {
                let mut of_kind = call.given().filter(|given| given.kind.admits(kind));
                let given =
                    of_kind.find(|given| given.handle.id.is_none() && call.needs(*given))?;
                let value = if given.handle.address == 0 { "NULL" } else { "an unset handle" };
                Some(format!("was given {value} as {}", call.place(given)))
            }
            Self::Allocation if function.is_enqueue() => {
                let is_null = |&name: &Param| call.word(name) == Some(0);
                let name =
                    [Param::svm_ptr, Param::dst_ptr, Param::src_ptr].into_iter().find(is_null)?;
                Some(format!("was given NULL as `{name}`"))
            }
            Self::Build { program } if call.wanted_kind() == Some(ObjectKind::Kernel) => {
                let is_same = call.handle(Param::program) == Some(program);
                is_same.then(|| format!("was given {program}, which was not built"))
            }
            Self::Argument { kernel, index } if function.is_launch() => {
                let name =
                    objects.kernel_name(call.handle(Param::kernel).filter(|it| *it == kernel)?)?;
                Some(format!("launched `{name}` without the new value of argument {index}"))
            }
            Self::Contents { memory } if function.is_launch() => {
                let name = objects.kernel_name(call.handle(Param::kernel)?)?;
                let is_bound = call.bound().any(|bound| bound == memory);
                is_bound.then(|| format!("launched `{name}` on {memory}, which was not written"))
            }
            _ => None,
        }
    }
}
