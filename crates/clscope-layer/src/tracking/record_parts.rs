//! Copies into a record what a call's arguments point to.

use std::borrow::Cow;
use std::slice;

use clscope_protocol::{MOST_POINTED_BYTES, Part, RecordWriter};
use clscope_spec::function::{Param, Role};

use super::given_handles;
use crate::call::args::SetKernelArg;
use crate::call::{Call, ImageDesc, Properties, Roles, Text};
use crate::objects;
use crate::sys::memory::{self, PAGE};

const MOST_VALUE_BYTES: u64 = 128;

/// Adds the handles that the call gives. This cannot wait until after a call that succeeds, which
/// may free them, or store its event over its own wait list.
#[inline]
pub(super) fn handles(record: &mut RecordWriter, call: &Call) {
    for index in Roles::of(call.function).given {
        if let Some((addresses, _)) = given_handles::in_parameter(call, index) {
            record.handles(Part::Handles(index), addresses.map(objects::identify));
        }
    }
}

/// How far a call's pointers can be relied on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Pointers {
    /// The call has failed or has not been made, so they may be anything.
    Unchecked,
    /// The call has succeeded.
    Used,
}

impl Pointers {
    /// The start of what a parameter's role says is there.
    #[inline]
    fn read<'a>(self, address: u64, length: u64) -> Option<Cow<'a, [u8]>> {
        let length = length.min(MOST_POINTED_BYTES as u64) as usize;
        match self {
            _ if address < PAGE as u64 => None,
            Self::Used => {
                // SAFETY: the driver has used so many bytes there, in a call that has succeeded.
                Some(unsafe { slice::from_raw_parts(address as *const u8, length) }.into())
            }
            Self::Unchecked => memory::peek(address, length).map(Cow::Owned),
        }
    }

    fn word(self, address: u64) -> Option<u64> {
        self.read(address, 8).map(|bytes| bytemuck::pod_read_unaligned(&bytes))
    }
}

/// Adds the other data that the call gives.
#[inline]
pub(super) fn inputs(record: &mut RecordWriter, call: &Call, pointers: Pointers) {
    let words = call.words();
    for index in Roles::of(call.function).inputs {
        let (address, parameter) = (words[index], &call.function.parameters()[index]);
        let length = match parameter.role {
            _ if address == 0 => continue,
            Role::Text if pointers == Pointers::Used => {
                call.arg::<Text>(parameter.key).bytes().len() as u64
            }
            Role::Text => match memory::peek_string(address) {
                Some(text) => text.len() as u64,
                None => continue,
            },
            Role::Bytes(size) => words[size].min(MOST_VALUE_BYTES),
            Role::Sizes(count) => 8 * words[count].min(3),
            Role::Pointers(count) => 8 * words[count],
            Role::Triple => 24,
            Role::Region => 16,
            Role::Format => 8,
            Role::Descriptor => size_of::<ImageDesc>() as u64,
            Role::Properties => {
                record.words(
                    Part::Bytes(index),
                    call.arg::<Properties>(parameter.key).pairs().flatten(),
                );
                continue;
            }
            _ => continue,
        };
        if let Some(bytes) = pointers.read(address, length) {
            record.bytes(Part::Bytes(index), &bytes);
        }
    }
    // A kernel's argument of a handle's size may be one.
    if let Some(SetKernelArg { arg_value, .. }) = call.try_args()
        && arg_value.len() == 8
        && let Some(index) = call.function.position(Param::arg_value)
        && let Some(word) = pointers.word(words[index])
    {
        record.handles(Part::Handles(index), [objects::identify(word)]);
    }
}

/// Adds the data that a successful call has stored.
#[inline]
pub(super) fn outputs(record: &mut RecordWriter, call: &Call) {
    let words = call.words();
    for index in Roles::of(call.function).outputs {
        let length = match call.function.parameters()[index].role {
            Role::CountOut => 4,
            Role::SizeOut => 8,
            // It lies between its capacity and its size.
            Role::Answer => {
                Pointers::Used.word(words[index + 1]).unwrap_or(0).min(words[index - 1])
            }
            _ => continue,
        };
        if let Some(bytes) = Pointers::Used.read(words[index], length) {
            record.bytes(Part::Bytes(index), &bytes);
        }
    }
}
