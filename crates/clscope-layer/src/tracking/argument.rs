//! The value of one argument of a kernel.

use clscope_protocol::Handle;
use clscope_spec::cl;
use clscope_spec::function::Function;

use crate::call::args::{SetKernelArg, SetKernelArgSVMPointer};
use crate::call::{ClResult, HostPtr, Kernel, List, Object};
use crate::chain::Next;
use crate::objects::{self, Entry};

/// One argument, as the program gave it in the last call that succeeded.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Argument {
    #[default]
    Unset,
    /// A value of a handle's size. If some object has had that address, it may be that object.
    Word(u64, Option<Referent>),
    /// A value of any other size.
    Bytes(Vec<u8>),
    /// A size with NULL for a value: `local` memory, or no buffer.
    Null(u64),
    /// The address that `clSetKernelArgSVMPointer` or one of its kin gave.
    Pointer(Function, u64),
}

/// The object that had an address when an argument was set. A kernel does not keep it alive.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Referent {
    pub(crate) handle: Handle,
    generation: u64,
}

impl Argument {
    /// The argument as a handle, unless the driver has since given its address to another object.
    /// Only an object's state in the store can tell that it is of this kind, and alive.
    pub(crate) fn handle<H: Object>(&self) -> Option<H> {
        let &Self::Word(address, Some(referent)) = self else { return None };
        (objects::find(address)?.generation() == referent.generation)
            .then(|| H::from_address(address))
    }

    /// Gives the same value to another kernel.
    pub(crate) fn set(&self, kernel: Kernel, arg_index: u64, next: Next) -> ClResult<()> {
        let arg_value = match self {
            Self::Word(word, _) => bytemuck::bytes_of(word).into(),
            Self::Bytes(bytes) => bytes[..].into(),
            &Self::Null(size) => List::null(size),
            &Self::Pointer(Function::SetKernelArgSVMPointer, address) => {
                // SAFETY: the driver has taken the same pointer for the kernel that this is from.
                let arg_value = unsafe { HostPtr::new(address) };
                return next.invoke(SetKernelArgSVMPointer { kernel, arg_index, arg_value });
            }
            // It is not known which driver's function has set a vendor's kind of pointer.
            Self::Pointer(..) | Self::Unset => return Err(cl::INVALID_KERNEL_ARGS),
        };
        next.invoke(SetKernelArg { kernel, arg_index, arg_value })
    }

    /// Takes the value of a `clSetKernelArg`, reusing its memory where it can.
    #[inline(always)]
    pub(super) fn assign(&mut self, arg_value: List<u8>) {
        if let Some(address) = arg_value.value() {
            let referent = |entry: &Entry| Referent {
                handle: Handle { address, id: entry.id() },
                generation: entry.generation(),
            };
            *self = Self::Word(address, objects::find(address).map(referent));
        } else if arg_value.is_null() {
            *self = Self::Null(arg_value.len());
        } else if let Self::Bytes(bytes) = self {
            match (bytes.as_mut_slice(), arg_value.as_slice()) {
                // The commonest size, without a call of `memcpy`.
                (old @ [_, _, _, _], new @ [_, _, _, _]) => old.copy_from_slice(new),
                (_, new) => new.clone_into(bytes),
            }
        } else {
            *self = Self::Bytes(arg_value.as_slice().to_vec());
        }
    }
}
