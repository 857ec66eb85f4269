//! The calling thread's Java frames, from the JVM's tool interface (JVMTI).
//!
//! That needs no agent flag. Unlike making a `Throwable` it allocates no object, so it cannot wait
//! for a collection that the caller's pinned array is holding up.

use std::ffi::{CStr, c_char, c_void};
use std::mem::{self, MaybeUninit};
use std::sync::OnceLock;
use std::{ptr, slice};

use clscope_protocol::MOST_FRAMES;
use clscope_protocol::events::{Language, ScriptFrame};

use super::script::Sink;
use crate::sys::linker;

const JVMTI_VERSION_1_0: i32 = 0x3001_0000;
/// `can_get_source_file_name` and `can_get_line_numbers`.
const CAPABILITIES: [u32; 4] = [1 << 11 | 1 << 12, 0, 0, 0];

/// A `JavaVM *` or a `jvmtiEnv *`, each of which points to a pointer to its table of functions.
#[derive(Clone, Copy)]
#[repr(transparent)]
struct Interface(*const *const usize);

// SAFETY: both interfaces may be used from any thread, for as long as the process lasts.
unsafe impl Send for Interface {}
// SAFETY: the same holds.
unsafe impl Sync for Interface {}

/// Declares functions of an [`Interface`], each by its position in the specification's table,
/// counted from 1. They return `Some` on success.
macro_rules! functions {
    ($($position:literal => fn $name:ident($($parameter:ident: $type:ty),*);)*) => {
        impl Interface {$(
            unsafe fn $name(self, $($parameter: $type),*) -> Option<()> {
                // SAFETY: the caller has the interface whose table has this function there.
                unsafe {
                    let function: unsafe extern "C" fn(Self, $($type),*) -> i32 =
                        mem::transmute(*(*self.0).add($position - 1));
                    (function(self, $($parameter),*) == 0).then_some(())
                }
            }
        )*}
    };
}

type Text = *mut c_char;

functions! {
    7 => fn get_env(env: &mut Interface, version: i32);
    47 => fn deallocate(memory: *mut c_void);
    48 => fn get_class_signature(class: u64, signature: &mut Text, generic: *mut Text);
    50 => fn get_source_file_name(class: u64, name: &mut Text);
    64 => fn get_method_name(method: u64, name: &mut Text, signature: *mut Text, generic: *mut Text);
    65 => fn get_method_declaring_class(method: u64, class: &mut u64);
    70 => fn get_line_number_table(method: u64, count: &mut i32, table: &mut *mut Line);
    104 => fn get_stack_trace(thread: u64, skip: i32, most: i32, frames: *mut Frame, count: &mut i32);
    142 => fn add_capabilities(capabilities: &[u32; 4]);
}

/// `jvmtiFrameInfo`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Frame {
    method: u64,
    instruction: i64,
}

/// `jvmtiLineNumberEntry`.
#[repr(C)]
struct Line {
    first_instruction: i64,
    number: i32,
}

pub(super) struct Java {
    created_machines: unsafe extern "C" fn(&mut Interface, room: i32, count: &mut i32) -> i32,
    tools: OnceLock<Tools>,
}

/// A `jvmtiEnv *`.
#[derive(Clone, Copy)]
struct Tools(Interface);

impl Java {
    pub(super) fn find() -> Option<Self> {
        // SAFETY: that is its type in jni.h.
        let created_machines = unsafe { linker::global_function(c"JNI_GetCreatedJavaVMs") }?;
        Some(Self { created_machines, tools: OnceLock::new() })
    }

    /// A thread that the JVM does not know, such as a driver's, has none.
    pub(super) fn read_frames(&self, sink: &mut Sink) -> Option<()> {
        let tools = self.tools.get().copied().or_else(|| self.connect())?;
        let (mut room, mut count) = (MaybeUninit::<[Frame; MOST_FRAMES]>::uninit(), 0);
        // SAFETY: there is room for so many frames, of which the JVM fills in `count`.
        let frames = unsafe {
            let room = room.as_mut_ptr().cast();
            tools.0.get_stack_trace(0, 0, MOST_FRAMES as i32, room, &mut count)?;
            slice::from_raw_parts(room, count as usize)
        };
        for &frame in frames {
            sink.add((frame.method, frame.instruction as u64, 0, 0), || tools.describe(frame));
        }
        Some(())
    }

    /// This works only on a thread that the JVM knows.
    #[cold]
    fn connect(&self) -> Option<Tools> {
        let (mut machine, mut env, mut count) = (Interface(ptr::null()), Interface(ptr::null()), 0);
        // SAFETY: each interface is used only once the JVM has given it.
        unsafe {
            ((self.created_machines)(&mut machine, 1, &mut count) == 0 && count > 0)
                .then_some(())?;
            machine.get_env(&mut env, JVMTI_VERSION_1_0)?;
            env.add_capabilities(&CAPABILITIES)?;
        }
        Some(*self.tools.get_or_init(|| Tools(env)))
    }
}

impl Tools {
    #[cold]
    fn describe(self, frame: Frame) -> Option<ScriptFrame> {
        let (env, none, mut class) = (self.0, ptr::null_mut(), 0);
        // SAFETY: the method is on the thread's stack, so it and its class stay loaded.
        let (method, signature, source) = unsafe {
            env.get_method_declaring_class(frame.method, &mut class)?;
            (
                self.text(|name| env.get_method_name(frame.method, name, none, none))?,
                self.text(|signature| env.get_class_signature(class, signature, none))?,
                self.text(|name| env.get_source_file_name(class, name)),
            )
        };
        // As in `Lorg/example/Blur;`.
        let class = signature.strip_prefix('L')?.strip_suffix(';')?;
        let package = &class[..class.rfind('/').map_or(0, |slash| slash + 1)];
        Some(ScriptFrame {
            language: Language::Java,
            file: format!("{package}{}", source?),
            line: self.line(frame),
            function: format!("{}.{method}", class.replace('/', ".")),
        })
    }

    /// A native method has none, nor has a class that was compiled with `-g:none`.
    fn line(self, frame: Frame) -> Option<u32> {
        let (mut count, mut table) = (0, ptr::null_mut());
        // SAFETY: the JVM gives a table of so many lines, which is ours to free.
        unsafe {
            self.0.get_line_number_table(frame.method, &mut count, &mut table)?;
            let lines = (0..count as usize).map(|index| table.add(index).read());
            let begun = lines.filter(|line| line.first_instruction <= frame.instruction);
            let line = begun.max_by_key(|line| line.first_instruction);
            self.0.deallocate(table.cast());
            line?.number.try_into().ok()
        }
    }

    /// `ask` has the JVM store a string.
    fn text(self, ask: impl FnOnce(&mut Text) -> Option<()>) -> Option<String> {
        let mut text = ptr::null_mut();
        ask(&mut text)?;
        // SAFETY: it is a C string, which is ours to free.
        unsafe {
            let copy = CStr::from_ptr(text).to_string_lossy().into_owned();
            self.0.deallocate(text.cast());
            Some(copy.chars().take(ScriptFrame::LONGEST_NAME).collect())
        }
    }
}
