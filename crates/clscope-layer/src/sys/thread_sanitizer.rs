//! Hides the interposer from ThreadSanitizer, which sees our `malloc` and `memcpy` but not the
//! atomics that order them, and would report races.

use std::ffi::{CStr, c_char, c_int};
use std::mem;
use std::sync::OnceLock;

use super::linker;

type Annotation = extern "C" fn(file: *const c_char, line: c_int);

struct Annotations {
    begin: Annotation,
    end: Annotation,
}

static ANNOTATIONS: OnceLock<Option<Annotations>> = OnceLock::new();

/// Looks for the sanitizer, unless that has been done.
pub(crate) fn detect() {
    let find = |name: &CStr| {
        let address = linker::global_symbol(name)?;
        // SAFETY: ThreadSanitizer's annotations have this type.
        Some(unsafe { mem::transmute::<usize, Annotation>(address) })
    };
    if ANNOTATIONS.get().is_none() {
        // Outside the cell's lock, as the look-up waits for the dynamic linker's.
        let found = linker::global_symbol(c"__tsan_init").and_then(|_| {
            let begin = find(c"AnnotateIgnoreWritesBegin")?;
            Some(Annotations { begin, end: find(c"AnnotateIgnoreWritesEnd")? })
        });
        let _ = ANNOTATIONS.set(found);
    }
}

/// Whether the program runs under ThreadSanitizer.
pub(crate) fn is_present() -> bool {
    annotations().is_some()
}

#[inline(always)]
fn annotations() -> Option<&'static Annotations> {
    ANNOTATIONS.get()?.as_ref()
}

/// Undoes an annotation when dropped.
pub(crate) struct Scope(Option<Annotation>);

#[inline(always)]
fn scope(annotations: Option<(Annotation, Annotation)>) -> Scope {
    Scope(annotations.map(|(enter, leave)| {
        enter(c"".as_ptr(), 0);
        leave
    }))
}

/// The sanitizer ignores this thread until the result is dropped.
#[inline(always)]
pub(crate) fn hide() -> Scope {
    scope(annotations().map(|found| (found.begin, found.end)))
}

/// Lifts [`hide`] for a call of the driver or of the program's callback.
#[inline(always)]
pub(crate) fn reveal() -> Scope {
    scope(annotations().map(|found| (found.end, found.begin)))
}

impl Drop for Scope {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(leave) = self.0 {
            leave(c"".as_ptr(), 0);
        }
    }
}
