//! The calling thread's Java frames, from the JVM's tool interface (JVMTI).
//!
//! That needs no agent flag. Unlike making a `Throwable` it allocates no object, so it cannot wait
//! for a collection that the caller's pinned array is holding up.
//!
//! JVMTI takes about half a microsecond for each frame. So frames that it has given once are known
//! again through `AsyncGetCallTrace`, HotSpot's interface for profilers, which is much faster.

use std::ffi::{CStr, c_char, c_void};
use std::mem::{self, MaybeUninit};
use std::sync::OnceLock;
use std::{ptr, slice};

use clscope_protocol::MOST_FRAMES;
use clscope_protocol::events::{Language, ScriptFrame};

use super::script::{FrameKey, Sink};
use crate::sys::linker;

const JNI_VERSION_1_2: i32 = 0x0001_0002;
const JVMTI_VERSION_1_0: i32 = 0x3001_0000;
/// `can_get_source_file_name` and `can_get_line_numbers`.
const CAPABILITIES: [u32; 4] = [1 << 11 | 1 << 12, 0, 0, 0];
const JVMTI_ENABLE: i32 = 1;
const JVMTI_EVENT_CLASS_LOAD: i32 = 55;
/// The place of `ClassLoad` in `jvmtiEventCallbacks`.
const CLASS_LOAD_CALLBACK: usize = 5;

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
    2 => fn set_event_notification_mode(mode: i32, event: i32, thread: u64);
    7 => fn get_env(env: &mut Interface, version: i32);
    47 => fn deallocate(memory: *mut c_void);
    48 => fn get_class_signature(class: u64, signature: &mut Text, generic: *mut Text);
    50 => fn get_source_file_name(class: u64, name: &mut Text);
    64 => fn get_method_name(method: u64, name: &mut Text, signature: *mut Text, generic: *mut Text);
    65 => fn get_method_declaring_class(method: u64, class: &mut u64);
    70 => fn get_line_number_table(method: u64, count: &mut i32, table: &mut *mut Line);
    104 => fn get_stack_trace(thread: u64, skip: i32, most: i32, frames: *mut Frame, count: &mut i32);
    122 => fn set_event_callbacks(callbacks: *const usize, bytes: i32);
    142 => fn add_capabilities(capabilities: &[u32; 4]);
}

/// `jvmtiFrameInfo`.
#[derive(Clone, Copy)]
#[repr(C)]
struct Frame {
    method: u64,
    instruction: i64,
}

impl Frame {
    fn key(self) -> FrameKey {
        (self.method, self.instruction as u64, 0, 0)
    }
}

/// `ASGCT_CallTrace`. A count below 0 is the reason why there are no frames.
#[repr(C)]
struct SampledTrace {
    jni: Interface,
    count: i32,
    frames: *mut SampledFrame,
}

/// `ASGCT_CallFrame`.
#[repr(C)]
struct SampledFrame {
    instruction: i32,
    method: u64,
}

/// `AsyncGetCallTrace`.
type Sampler = unsafe extern "C" fn(&mut SampledTrace, room: i32, context: *mut c_void);

/// `jvmtiLineNumberEntry`.
#[repr(C)]
struct Line {
    first_instruction: i64,
    number: i32,
}

pub(super) struct Java {
    created_machines: unsafe extern "C" fn(&mut Interface, room: i32, count: &mut i32) -> i32,
    sampler: Option<Sampler>,
    /// The `JavaVM *`, and its tools.
    connection: OnceLock<(Interface, Tools)>,
}

/// A `jvmtiEnv *`.
#[derive(Clone, Copy)]
struct Tools(Interface);

impl Java {
    pub(super) fn find() -> Option<Self> {
        // SAFETY: that is its type in jni.h.
        let created_machines = unsafe { linker::global_function(c"JNI_GetCreatedJavaVMs") }?;
        // Other JVMs have a function of the same name that needs a signal's context.
        let is_hotspot = linker::global_symbol(c"gHotSpotVMStructs").is_some();
        // SAFETY: that is its type in HotSpot's forte.cpp.
        let sampler = unsafe { linker::global_function(c"AsyncGetCallTrace") };
        let sampler = sampler.filter(|_| is_hotspot);
        Some(Self { created_machines, sampler, connection: OnceLock::new() })
    }

    /// A thread that the JVM does not know, such as a driver's, has none.
    pub(super) fn read_frames(&self, sink: &mut Sink) -> Option<()> {
        let (machine, tools) = self.connection.get().copied().or_else(|| self.connect())?;
        if self.recognize_frames(machine, sink) == Some(true) {
            return Some(());
        }
        let (mut room, mut count) = (MaybeUninit::<[Frame; MOST_FRAMES]>::uninit(), 0);
        // SAFETY: there is room for so many frames, of which the JVM fills in `count`.
        let frames = unsafe {
            let room = room.as_mut_ptr().cast();
            tools.0.get_stack_trace(0, 0, MOST_FRAMES as i32, room, &mut count)?;
            slice::from_raw_parts(room, count as usize)
        };
        for &frame in frames {
            sink.add(frame.key(), || tools.describe(frame));
        }
        Some(())
    }

    /// Adds the frames if all are known. The sampler gives up at times, as during a collection.
    fn recognize_frames(&self, machine: Interface, sink: &mut Sink) -> Option<bool> {
        let (sample, mut room) =
            (self.sampler?, MaybeUninit::<[SampledFrame; MOST_FRAMES]>::uninit());
        let mut trace = SampledTrace {
            jni: Interface(ptr::null()),
            count: 0,
            frames: room.as_mut_ptr().cast(),
        };
        // SAFETY: the JVM knows this thread, which is in native code and so needs no context. There
        // is room for so many frames, of which the JVM fills in `count`.
        let frames = unsafe {
            machine.get_env(&mut trace.jni, JNI_VERSION_1_2)?;
            sample(&mut trace, MOST_FRAMES as i32, ptr::null_mut());
            slice::from_raw_parts(trace.frames, trace.count.try_into().ok().filter(|&it| it > 0)?)
        };
        // JVMTI has -1 for a native method, and the sampler another number below 0.
        let key = |&SampledFrame { instruction, method }| {
            Frame { method, instruction: instruction.max(-1).into() }.key()
        };
        Some(sink.add_known(frames.iter().map(key)))
    }

    /// This works only on a thread that the JVM knows.
    #[cold]
    fn connect(&self) -> Option<(Interface, Tools)> {
        let (mut machine, mut env, mut count) = (Interface(ptr::null()), Interface(ptr::null()), 0);
        // SAFETY: each interface is used only once the JVM has given it.
        unsafe {
            ((self.created_machines)(&mut machine, 1, &mut count) == 0 && count > 0)
                .then_some(())?;
            machine.get_env(&mut env, JVMTI_VERSION_1_0)?;
            env.add_capabilities(&CAPABILITIES)?;
        }
        if self.sampler.is_some() {
            Tools(env).enable_sampler();
        }
        Some(*self.connection.get_or_init(|| (machine, Tools(env))))
    }
}

impl Tools {
    /// The sampler gives no frames unless some tool listens for the loading of classes.
    fn enable_sampler(self) -> Option<()> {
        extern "C" fn ignore(_tools: u64, _jni: u64, _thread: u64, _class: u64) {}
        let mut callbacks = [0; CLASS_LOAD_CALLBACK + 1];
        callbacks[CLASS_LOAD_CALLBACK] = ignore as *const () as usize;
        // SAFETY: the JVM copies so many bytes, and the callback has the type of that event's.
        unsafe {
            self.0.set_event_callbacks(callbacks.as_ptr(), size_of_val(&callbacks) as i32)?;
            self.0.set_event_notification_mode(JVMTI_ENABLE, JVMTI_EVENT_CLASS_LOAD, 0)
        }
    }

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
