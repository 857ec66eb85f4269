//! Reads memory at addresses that may be anything, without faulting.

use std::ops::Range;
use std::{io, ptr};

use bytemuck::Pod;

/// No page is smaller, and nothing is mapped below it.
pub(crate) const PAGE: usize = 4096;

/// Has the kernel compare a word of the page, which needs no descriptor and passes every sandbox.
fn is_readable(address: u64) -> bool {
    let word = address as usize & !3;
    let (operation, nobody) = (libc::FUTEX_CMP_REQUEUE | libc::FUTEX_PRIVATE_FLAG, 0usize);
    // SAFETY: the kernel only reads the word, and is told to wake and move no thread.
    let result =
        unsafe { libc::syscall(libc::SYS_futex, word, operation, nobody, nobody, word, 0) };
    result == 0 || io::Error::last_os_error().raw_os_error() == Some(libc::EAGAIN)
}

/// Reads many words in a few pages, such as a stack's. It asks the kernel once for each page, so
/// it guards against a wild pointer, and not against one into memory that has since been unmapped.
pub(crate) struct Reader {
    /// By the lowest bits of their numbers. With one in each place, two that took turns would cost
    /// two system calls for every stack.
    readable_pages: [[u64; 2]; 128],
}

impl Default for Reader {
    fn default() -> Self {
        Self { readable_pages: [[u64::MAX; 2]; 128] }
    }
}

impl Reader {
    /// The word at an address, if that is aligned and can be read.
    #[inline]
    pub(crate) fn word(&mut self, address: u64) -> Option<u64> {
        let page = address / PAGE as u64;
        let known = &mut self.readable_pages[page as usize % self.readable_pages.len()];
        address.is_multiple_of(8).then_some(())?;
        if !known.contains(&page) {
            (page != 0 && is_readable(address)).then_some(())?;
            *known = [page, known[0]];
        }
        // SAFETY: the kernel has read the page, and the word is aligned.
        Some(unsafe { ptr::read_volatile(address as *const u64) })
    }
}

/// Reads up to a page.
pub(crate) fn peek(address: u64, length: usize) -> Option<Vec<u8>> {
    let length = length.min(PAGE);
    let last = address.checked_add(length.saturating_sub(1) as u64)?;
    let is_one_page = address / PAGE as u64 == last / PAGE as u64;
    if address < PAGE as u64 || !is_readable(address) || !(is_one_page || is_readable(last)) {
        return None;
    }
    // Byte by byte, since AddressSanitizer checks `memcpy`, and this may run past an object's end.
    // SAFETY: the kernel has just read both pages.
    let byte = |at| unsafe { ptr::read_volatile((address as *const u8).wrapping_add(at)) };
    Some((0..length).map(byte).collect())
}

/// Has the kernel copy these pieces to the front of `room`, one after another, and returns that part.
/// Unlike [`peek`], this is safe while another thread unmaps them, which gives `EFAULT`. A sandbox may
/// refuse it.
pub(crate) fn gather<const N: usize>(
    pieces: [Range<u64>; N],
    room: &mut [u8],
) -> io::Result<&[u8]> {
    let vector = |start: u64, length| libc::iovec { iov_base: start as _, iov_len: length };
    let from = pieces.map(|it| vector(it.start, (it.end - it.start) as usize));
    let bytes = &mut room[..from.iter().map(|piece| piece.iov_len).sum()];
    let (own, to) = (std::process::id() as usize, vector(bytes.as_mut_ptr() as u64, bytes.len()));
    // SAFETY: the kernel checks the sources, and writes only to `bytes`. It is called by number,
    // since a sanitizer may intercept the C library's function.
    let copied = unsafe {
        libc::syscall(libc::SYS_process_vm_readv, own, &to, 1usize, from.as_ptr(), N, 0usize)
    };
    match usize::try_from(copied) {
        Ok(copied) if copied == bytes.len() => Ok(bytes),
        Ok(_) => Err(io::Error::from_raw_os_error(libc::EFAULT)),
        Err(_) => Err(io::Error::last_os_error()),
    }
}

/// Reads a value.
pub(crate) fn peek_value<T: Pod>(address: u64) -> Option<T> {
    peek(address, size_of::<T>()).map(|bytes| bytemuck::pod_read_unaligned(&bytes))
}

/// Reads up to a page of a C string, without its NUL.
pub(crate) fn peek_string(address: u64) -> Option<Vec<u8>> {
    let rest_of_page = PAGE - address as usize % PAGE;
    let mut bytes = peek(address, PAGE).or_else(|| peek(address, rest_of_page))?;
    bytes.truncate(bytes.iter().position(|&byte| byte == 0).unwrap_or(PAGE));
    Some(bytes)
}

#[cfg(test)]
mod tests {
    use std::ptr;

    use rustix::mm::{self, MapFlags, MprotectFlags, ProtFlags};

    use super::{peek, peek_string, peek_value};

    #[test]
    fn a_pointer_is_read_only_if_it_can_be() {
        let text = c"-DTILE=16";
        assert_eq!(peek_string(text.as_ptr() as u64).as_deref(), Some(text.to_bytes()));
        for address in [0, 42, 0x2000, 0xdead_beef_dead_beef, u64::MAX] {
            assert_eq!(peek_value::<u64>(address), None, "{address:#x}");
            assert_eq!(peek_string(address), None, "{address:#x}");
        }
    }

    #[test]
    fn a_read_stops_at_a_page_that_is_protected() {
        let page = rustix::param::page_size();
        // SAFETY: the mapping is new, and the second call stays inside it.
        let end = unsafe {
            let start =
                mm::mmap_anonymous(ptr::null_mut(), 2 * page, ProtFlags::READ, MapFlags::PRIVATE);
            let end = start.unwrap().byte_add(page);
            mm::mprotect(end, page, MprotectFlags::empty()).unwrap();
            end as u64
        };
        assert_eq!((peek(end - 3, 3), peek(end - 3, 4)), (Some(vec![0; 3]), None));
        assert_eq!(peek_string(end - 1), Some(Vec::new()));
    }
}
