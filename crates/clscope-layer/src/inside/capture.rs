//! Copies into a record what a call's arguments point to.

use super::call::Call;
use super::handles;
use super::memory::{self, Memory, PAGE};
use clscope_protocol::{Part, RecordWriter};
use clscope_spec::function::ObjectKind;
use clscope_spec::function::Role;

/// Longer lists are checked and recorded up to here.
pub(super) const MOST_HANDLES: u64 = 4096;
const MOST_PROPERTIES: u64 = 64;
const MOST_VALUE_BYTES: u64 = 128;
pub(super) const DESCRIPTOR_BYTES: usize = 72;
/// Where `mem_object` lies in a `cl_image_desc`.
pub(super) const DESCRIPTOR_OBJECT: u64 = 64;

/// The handles that one parameter gives to the driver.
pub(super) enum Given {
    One(u64),
    Array { at: u64, count: u64 },
}

impl Given {
    /// What is in the parameter, and of which kind it must be.
    #[inline]
    pub(super) fn of(call: &Call, index: usize, role: Role) -> Option<(Self, ObjectKind)> {
        let word = call.arguments[index];
        match role {
            Role::Handle(kind) => Some((Self::One(word), kind)),
            Role::Handles(kind, count) if word >= PAGE as u64 => {
                let count = call.arguments[count].min(MOST_HANDLES);
                Some((Self::Array { at: word, count }, kind))
            }
            Role::Descriptor => {
                let object = Memory::DOUBTED.word(word.saturating_add(DESCRIPTOR_OBJECT))?;
                Some((Self::One(object), ObjectKind::Memory))
            }
            _ => None,
        }
    }

    /// The addresses, up to the first that has never been a handle: a wrong count may reach far
    /// beyond the array, and the driver would stop there too.
    ///
    /// # Safety
    /// An array must be readable up to there.
    #[inline]
    pub(super) unsafe fn addresses(&self) -> impl Iterator<Item = u64> {
        let mut position = 0;
        std::iter::from_fn(move || {
            let address = match *self {
                Self::One(address) if position == 0 => address,
                // SAFETY: as the caller promises.
                Self::Array { at, count } if position < count => unsafe {
                    let previous = position.checked_sub(1).map(|back| memory::read(at + 8 * back));
                    if previous.is_some_and(|previous| handles::find(previous).is_none()) {
                        return None;
                    }
                    memory::read(at + 8 * position)
                },
                _ => return None,
            };
            position += 1;
            Some(address)
        })
    }
}

/// Starts a record with the handles that the call gives. This cannot wait until after the call,
/// which may free them, or store its event over its own wait list.
///
/// # Safety
/// The arguments must be valid for the command.
#[inline]
pub(super) unsafe fn begin(record: &mut RecordWriter, call: &Call) {
    record.begin(call.arguments);
    for (index, parameter) in call.function.parameters().iter().enumerate() {
        if let Some((given, _)) = Given::of(call, index, parameter.role) {
            // SAFETY: the driver is about to read the same array.
            let addresses = unsafe { given.addresses() };
            record.handles(Part::Handles(index), addresses.map(handles::identify));
        }
    }
}

/// Adds the other data that the call gives.
#[inline]
pub(super) fn inputs(record: &mut RecordWriter, call: &Call, memory: Memory) {
    for (index, parameter) in call.function.parameters().iter().enumerate() {
        let at = call.arguments[index];
        let bytes = match parameter.role {
            Role::Text => memory.text(at),
            Role::Bytes(size) => {
                memory.bytes(at, call.arguments[size].min(MOST_VALUE_BYTES) as usize)
            }
            Role::Sizes(count) => memory.bytes(at, 8 * call.arguments[count].min(3) as usize),
            Role::Pointers(count) => memory.bytes(at, 8 * call.arguments[count] as usize),
            Role::Triple => memory.bytes(at, 24),
            Role::Region => memory.bytes(at, 16),
            Role::Format => memory.bytes(at, 8),
            Role::Descriptor => memory.bytes(at, DESCRIPTOR_BYTES),
            Role::Properties if at != 0 => {
                record.words(Part::Bytes(index), properties(at));
                None
            }
            _ => None,
        };
        if let Some(bytes) = bytes {
            record.bytes(Part::Bytes(index), &bytes);
        }
    }
}

/// Even an accepted list is doubted: one that partitions a device need not come in pairs.
pub(super) fn properties(at: u64) -> impl Iterator<Item = u64> {
    let word = move |index: u64| Memory::DOUBTED.word(at.wrapping_add(8 * index));
    let pair =
        move |index| Some([word(2 * index).filter(|&name| name != 0)?, word(2 * index + 1)?]);
    (0..MOST_PROPERTIES).map_while(pair).flatten()
}

/// Adds the data that a successful call has stored.
#[inline]
pub(super) fn outputs(record: &mut RecordWriter, call: &Call, memory: Memory) {
    for (index, parameter) in call.function.parameters().iter().enumerate() {
        let length = match parameter.role {
            Role::CountOut => 4,
            Role::SizeOut => 8,
            Role::Answer => {
                let size = memory.word(call.arguments[index + 1]).unwrap_or(0);
                size.min(call.arguments[index - 1]) as usize
            }
            _ => continue,
        };
        if let Some(bytes) = memory.bytes(call.arguments[index], length) {
            record.bytes(Part::Bytes(index), &bytes);
        }
    }
}
