//! The calling thread's frames in CPython 3.9 to 3.14, read without the GIL.
//!
//! CPython's own functions for frames need the GIL, which bindings release around a call. Taking it
//! back waits 5 ms for a busy thread, and for ever for one that is waiting for our caller. But a
//! thread's frames cannot change while it is in a call, and they keep their code alive. So this
//! follows the few pointers itself, and calls only functions that change nothing.

use std::ffi::{CStr, c_char, c_int};

use clscope_protocol::events::{Language, ScriptFrame};
use clscope_protocol::{MOST_FRAMES, Module};

use super::script::Sink;
use crate::sys::linker;
use crate::sys::memory::{self, Reader};

/// The address of a `PyObject`, or of another of the interpreter's structs.
type Address = u64;

/// Offsets that all versions share: `ob_type`, and a type's `tp_basicsize`.
const OBJECT_TYPE: u64 = 8;
const BASIC_SIZE: u64 = 32;
/// The entry frames of C calls lie between those of Python.
const MOST_VISITED: usize = 4 * MOST_FRAMES;

/// Where one version keeps things, in bytes.
struct Layout {
    /// The pointers that lead from a thread's state to its innermost frame.
    to_frame: &'static [u64],
    /// In a frame: the caller's frame, the code object and the instruction.
    previous: u64,
    code: u64,
    instruction: Instruction,
    /// In a code object: `co_filename`, and `co_qualname` or `co_name`.
    names: [u64; 2],
}

enum Instruction {
    /// An `int` that counts in units of so many bytes.
    Index { at: u64, unit: u64 },
    /// A pointer into the instructions at the end of the code object.
    Pointer { at: u64 },
}

impl Layout {
    fn of(minor_version: u32) -> Option<Self> {
        use Instruction::{Index, Pointer};
        let (to_frame, previous, code, instruction, names): (&[u64], _, _, _, _) =
            match minor_version {
                9 => (&[24], 24, 32, Index { at: 104, unit: 1 }, [104, 112]),
                10 => (&[24], 24, 32, Index { at: 96, unit: 2 }, [104, 112]),
                11 => (&[56, 8], 48, 32, Pointer { at: 56 }, [112, 128]),
                12 => (&[56, 0], 8, 0, Pointer { at: 56 }, [112, 128]),
                13 | 14 => (&[72], 8, 0, Pointer { at: 56 }, [112, 128]),
                _ => return None,
            };
        Some(Self { to_frame, previous, code, instruction, names })
    }
}

pub(super) struct Python {
    /// The interpreter's executable or library.
    pub(super) module: Module,
    layout: Layout,
    code_type: Address,
    /// The bytes of a code object before its instructions.
    code_header: u64,
    string_type: Address,
    is_initialized: extern "C" fn() -> c_int,
    this_thread: extern "C" fn() -> Address,
    line_of: unsafe extern "C" fn(code: Address, offset: c_int) -> c_int,
    length_of: unsafe extern "C" fn(string: Address) -> isize,
    character_of: unsafe extern "C" fn(string: Address, index: isize) -> u32,
}

impl Python {
    pub(super) fn find() -> Option<Self> {
        let address = |name| linker::global_symbol(name).map(|address| address as u64);
        let code_type = address(c"PyCode_Type")?;
        // SAFETY: each function gets its type in Python.h, and the version is a C string.
        unsafe {
            let version: extern "C" fn() -> *const c_char =
                linker::global_function(c"Py_GetVersion")?;
            let version = CStr::from_ptr(version()).to_str().ok()?;
            let (minor_version, _) = version.strip_prefix("3.")?.split_once('.')?;
            Some(Self {
                module: linker::module_at(code_type)?,
                layout: Layout::of(minor_version.parse().ok()?)?,
                code_type,
                code_header: memory::peek_value(code_type + BASIC_SIZE)?,
                string_type: address(c"PyUnicode_Type")?,
                is_initialized: linker::global_function(c"Py_IsInitialized")?,
                this_thread: linker::global_function(c"PyGILState_GetThisThreadState")?,
                line_of: linker::global_function(c"PyCode_Addr2Line")?,
                length_of: linker::global_function(c"PyUnicode_GetLength")?,
                character_of: linker::global_function(c"PyUnicode_ReadChar")?,
            })
        }
    }

    /// A driver's thread has none. Nor has any once the interpreter is shutting down, which frees
    /// the frames of other threads.
    pub(super) fn read_frames(&self, memory: &mut Reader, sink: &mut Sink) {
        let state = if (self.is_initialized)() != 0 { (self.this_thread)() } else { 0 };
        let mut next = self.layout.to_frame.iter().try_fold(state, |at, &by| field(memory, at, by));
        for _ in 0..MOST_VISITED {
            let Some(frame) = next.filter(|_| !sink.is_full()) else { return };
            self.read_frame(frame, memory, sink);
            next = field(memory, frame, self.layout.previous);
        }
    }

    /// Each object's type is checked, so a build with another layout gives no frames and no crash.
    fn read_frame(&self, frame: Address, memory: &mut Reader, sink: &mut Sink) -> Option<()> {
        // From 3.14 the lowest bits are a tag.
        let code = field(memory, frame, self.layout.code)? & !3;
        (field(memory, code, OBJECT_TYPE)? == self.code_type).then_some(())?;
        let offset = match self.layout.instruction {
            Instruction::Index { at, unit } => u64::from(memory.word(frame + at)? as u32) * unit,
            Instruction::Pointer { at } => {
                field(memory, frame, at)?.checked_sub(code + self.code_header)?
            }
        };
        let [file, function] = self.layout.names.map(|at| field(memory, code, at));
        let (file, function) = (file?, function?);
        // The names tell a code object from an earlier one at its address.
        sink.add((code, offset, file, function), || {
            let (file, function) = (self.text(file, memory)?, self.text(function, memory)?);
            // SAFETY: it is a code object that the frame keeps alive, and any offset is allowed.
            let line = unsafe { (self.line_of)(code, offset.try_into().ok()?) };
            let line = u32::try_from(line).ok().filter(|&line| line > 0 && file != "<shim>")?;
            Some(ScriptFrame { language: Language::Python, file, line: Some(line), function })
        });
        Some(())
    }

    fn text(&self, string: Address, memory: &mut Reader) -> Option<String> {
        // SAFETY: it is a string that its code object keeps alive, and the indices are within it.
        (field(memory, string, OBJECT_TYPE)? == self.string_type).then(|| unsafe {
            let characters =
                (0..(self.length_of)(string)).map(|at| (self.character_of)(string, at));
            let decoded = characters.map(|it| char::from_u32(it).unwrap_or('\u{fffd}'));
            decoded.take(ScriptFrame::LONGEST_NAME).collect()
        })
    }
}

/// A pointer or a size in a struct, unless that or the struct is NULL.
#[inline]
fn field(memory: &mut Reader, of: Address, offset: u64) -> Option<u64> {
    memory.word(of.checked_add(offset)?).filter(|&word| word != 0)
}
