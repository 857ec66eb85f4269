//! Reads what the program's pointers point to.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int};
use std::io::{self, Read};
use std::os::fd::AsRawFd;
use std::slice;

/// No page is smaller, and nothing is mapped below it.
pub(super) const PAGE: usize = 4096;

unsafe extern "C" {
    /// The kernel only reads the memory, and answers a bad address with an error.
    safe fn write(fd: c_int, address: u64, length: usize) -> isize;
}

/// Reads up to a page from any address, without faulting.
pub(super) fn peek(address: u64, length: usize) -> Option<Vec<u8>> {
    let mut bytes = vec![0; length.min(PAGE)];
    let (mut reader, writer) = io::pipe().ok()?;
    if write(writer.as_raw_fd(), address, bytes.len()) != bytes.len() as isize {
        return None;
    }
    reader.read_exact(&mut bytes).ok()?;
    Some(bytes)
}

/// Reads a value that the driver has read or written, or is about to.
///
/// # Safety
/// The address must be readable.
#[inline(always)]
pub(super) unsafe fn read<T>(address: u64) -> T {
    // SAFETY: as the caller promises.
    unsafe { (address as *const T).read_unaligned() }
}

/// What an argument points to, unless it is NULL.
///
/// # Safety
/// Any other address must be readable.
pub(super) unsafe fn given<T>(address: u64) -> Option<T> {
    // SAFETY: as the caller promises.
    (address != 0).then(|| unsafe { read(address) })
}

/// The words of a list. None if it has a count and no address, or the reverse.
///
/// # Safety
/// The address must be NULL, or have so many words.
pub(super) unsafe fn list(count: u64, address: u64) -> Option<Vec<u64>> {
    // SAFETY: as the caller promises.
    let word = |nth| unsafe { read(address + 8 * nth) };
    ((count == 0) == (address == 0)).then(|| (0..count).map(word).collect())
}

/// A C string of any length, without its NUL. NULL is an empty one.
///
/// # Safety
/// Any other address must be a C string's, which outlasts the borrow.
pub(super) unsafe fn string<'a>(address: u64) -> &'a [u8] {
    if address == 0 {
        return &[];
    }
    // SAFETY: as the caller promises.
    unsafe { CStr::from_ptr(address as *const c_char) }.to_bytes()
}

/// The same as text.
///
/// # Safety
/// As for [`string`].
pub(super) unsafe fn text(address: u64) -> String {
    // SAFETY: as the caller promises.
    String::from_utf8_lossy(unsafe { string(address) }).into_owned()
}

/// A way to read the arguments of one call. Each read gives a page at most.
#[derive(Clone, Copy)]
pub(super) struct Memory {
    is_trusted: bool,
}

impl Memory {
    /// For a call that has failed or has not been made, whose pointers may be anything.
    pub(super) const DOUBTED: Self = Self { is_trusted: false };

    /// For a call that has succeeded.
    ///
    /// # Safety
    /// Only memory that the driver has used in that call may be read through it.
    pub(super) unsafe fn trusted() -> Self {
        Self { is_trusted: true }
    }

    #[inline]
    pub(super) fn bytes(&self, address: u64, length: usize) -> Option<Cow<'_, [u8]>> {
        if address < PAGE as u64 {
            None
        } else if self.is_trusted {
            // SAFETY: as the caller of `trusted` promises.
            Some(unsafe { slice::from_raw_parts(address as *const u8, length.min(PAGE)) }.into())
        } else {
            peek(address, length).map(Cow::Owned)
        }
    }

    pub(super) fn word(&self, address: u64) -> Option<u64> {
        Some(u64::from_ne_bytes(*self.bytes(address, 8)?.first_chunk()?))
    }

    /// A C string, without its NUL.
    pub(super) fn text(&self, address: u64) -> Option<Cow<'_, [u8]>> {
        if self.is_trusted && address != 0 {
            // SAFETY: as the caller of `trusted` promises.
            return self.bytes(address, unsafe { string(address) }.len());
        }
        let rest_of_page = PAGE - address as usize % PAGE;
        let mut bytes = peek(address, PAGE).or_else(|| peek(address, rest_of_page))?;
        bytes.truncate(bytes.iter().position(|&byte| byte == 0).unwrap_or(PAGE));
        Some(bytes.into())
    }
}

#[cfg(test)]
mod tests {
    use super::Memory;

    #[test]
    fn a_doubted_pointer_is_read_only_if_it_can_be() {
        let text = c"-DTILE=16";
        assert_eq!(Memory::DOUBTED.text(text.as_ptr() as u64).as_deref(), Some(text.to_bytes()));
        for address in [0, 42, 0x2000, 0xdead_beef_dead_beef, u64::MAX] {
            assert_eq!(Memory::DOUBTED.word(address), None, "{address:#x}");
            assert_eq!(Memory::DOUBTED.text(address), None, "{address:#x}");
        }
    }
}
