//! Gets bytes out of drivers: the size-then-value pattern, and every known way that it breaks.

use std::ffi::{CStr, c_char, c_void};
use std::ptr::null_mut;

use clscope_spec::text;
use clscope_spec::value::Decode;
use clscope_spec::{Kind, Object, info};

use super::{Request, Source, bad_answer, decoded};
use crate::{Error, ErrorKind, Property, Provider, Result};

/// Put in a size before the call, to tell whether the driver set it.
const UNSET: usize = usize::MAX;

/// The room offered where the driver's size is of no use.
const GUESS: usize = 64 << 10;

/// No machine has more platforms, devices or image formats.
const LONGEST_LIST: u32 = 1 << 16;

/// Asks for a value of `size` bytes, at most 8, in one call.
#[inline]
pub(super) fn scalar<O>(source: &impl Source<O>, code: u32, size: usize) -> Option<[u8; 8]> {
    // Only there does an answer narrower than its type read right without knowing its size.
    if cfg!(target_endian = "big") {
        return None;
    }
    let mut value = 0u64;
    let request =
        Request { code, capacity: size.min(8), value: (&raw mut value).cast(), size: null_mut() };
    // SAFETY: `value` has room for 8 bytes.
    matches!(unsafe { source.ask(request) }, Ok(0)).then(|| value.to_ne_bytes())
}

/// The whole answer for `property`.
#[track_caller]
pub(super) fn bytes<O>(source: &impl Source<O>, property: &Property) -> Result<Vec<u8>> {
    let kind = property.kind();
    // Vendors reuse numbers, and another's answer must never be followed as a pointer.
    let is_pointers =
        matches!(kind, Kind::PointedWords | Kind::Handle(_) | Kind::List(Kind::Handle(_)));
    let is_universal = property.providers() == [Provider::Core(crate::Version::new(1, 0))];
    if is_pointers && !is_universal && !source.has(property) {
        let message = format!("{property} needs {}", text::listed(property.providers(), "or"));
        return Err(Error::new(ErrorKind::Unsupported, message));
    }
    let bytes = size_then_value(source, property)?;
    if *kind != Kind::PointedWords {
        return Ok(bytes);
    }
    let mut strings = Vec::new();
    for pointer in decoded(property, Vec::<*mut c_void>::decode(&bytes))? {
        if !pointer.is_null() {
            // SAFETY: the object has this property, so these are C strings that the driver keeps.
            strings.extend(unsafe { CStr::from_ptr(pointer.cast::<c_char>()) }.to_bytes_with_nul());
        }
    }
    Ok(strings)
}

#[track_caller]
fn size_then_value<O>(source: &impl Source<O>, property: &Property) -> Result<Vec<u8>> {
    let kind = property.kind();
    let claimed = claimed_size(source, property)?;
    let is_sane = |size: usize| size <= largest_answer(property);
    let capacity = match (claimed, kind.size()) {
        // NVIDIA 470 refuses to fetch an empty list.
        (0, None) => return Ok(Vec::new()),
        // Intel's CPU runtime 16.1 claims no size for a value that it has.
        (0, Some(size)) => size,
        // ROCm claims one value, and gives the largest free block too where there is room for it.
        (size, _) if is_sane(size) && property == info::device::GlobalFreeMemoryAmd.property() => {
            size.max(size_of::<[usize; 2]>())
        }
        // Room for the NUL that some drivers write and do not count.
        (size, _) if is_sane(size) => size + usize::from(matches!(kind, Kind::Text | Kind::Words)),
        (_, size) => size.unwrap_or(GUESS),
    };

    // Drivers store through pointers to the value's own type, so the buffer must be aligned.
    let mut words: Vec<u64> = Vec::new();
    if words.try_reserve_exact(capacity / 8 + 1).is_err() {
        return Err(absurd(property, claimed));
    }
    words.resize(capacity / 8 + 1, 0);
    let mut written = UNSET;
    let request = Request {
        code: property.code(),
        capacity,
        value: words.as_mut_ptr().cast(),
        size: &mut written,
    };
    // SAFETY: `words` holds more than `capacity` bytes.
    match unsafe { source.ask(request) }? {
        0 => {}
        _ if claimed != UNSET && !is_sane(claimed) => return Err(absurd(property, claimed)),
        status => return Err(failed(property, status)),
    }

    let mut bytes: Vec<u8> = words.iter().flat_map(|word| word.to_ne_bytes()).collect();
    let mut sizes = [written, claimed].into_iter();
    let length = sizes.find(|size| (1..=capacity).contains(size)).or(kind.size());
    bytes.truncate(length.unwrap_or_else(|| extent(&bytes[..capacity], kind)));
    Ok(bytes)
}

/// The size that the driver gives, or [`UNSET`].
#[track_caller]
fn claimed_size<O>(source: &impl Source<O>, property: &Property) -> Result<usize> {
    // ROCm does not tell the size of its list of peers: another property counts them.
    if let (Some(code), Kind::List(item)) = (property.counted_by(), property.kind())
        && let Some(count) = property.object().property_with_code(code)
    {
        let count = decoded(count, usize::decode(&size_then_value(source, count)?))?;
        return Ok(count.saturating_mul(item.size().unwrap_or(1)));
    }
    let mut size = UNSET;
    let request =
        Request { code: property.code(), capacity: 0, value: null_mut(), size: &mut size };
    // SAFETY: there is no value to write.
    match unsafe { source.ask(request) }? {
        0 => Ok(size),
        status => Err(failed(property, status)),
    }
}

/// Sources and logs can be huge. Nothing else comes near a megabyte.
fn largest_answer(property: &Property) -> usize {
    match property.object() {
        Object::Program | Object::Build => 1 << 30,
        _ => 4 << 20,
    }
}

/// How much of a zeroed buffer the driver filled, where it does not say.
fn extent(buffer: &[u8], kind: &Kind) -> usize {
    let end = buffer.iter().rposition(|byte| *byte != 0).map_or(0, |last| last + 1);
    let item = match kind {
        Kind::List(item) => item.size().unwrap_or(1),
        Kind::PointedWords => size_of::<usize>(),
        _ => 1,
    };
    end.next_multiple_of(item)
}

#[track_caller]
fn failed(property: &Property, status: i32) -> Error {
    Error::failed(property.object().function(), status, format!("asked for {property}"))
}

#[track_caller]
fn absurd(property: &Property, size: usize) -> Error {
    bad_answer(property, format!("the driver claims an answer of {}", text::bytes(size as u64)))
}

/// The same pattern for the functions that count items, such as `clGetDeviceIDs`.
///
/// `call` gets a capacity, room for that many items or null, and a place for the count.
#[track_caller]
pub(crate) fn list<T: Copy>(
    function: &'static str,
    blank: T,
    call: impl Fn(u32, *mut T, *mut u32) -> i32,
) -> Result<Vec<T>> {
    let mut count = 0;
    crate::check(function, call(0, null_mut(), &mut count))?;
    if count > LONGEST_LIST {
        let message = format!("{function} claims to have {count} results");
        return Err(Error::new(ErrorKind::BadAnswer, message).in_call(function));
    }
    let mut items = vec![blank; count as usize];
    if count > 0 {
        crate::check(function, call(count, items.as_mut_ptr(), &mut count))?;
        items.truncate(count as usize);
    }
    Ok(items)
}
