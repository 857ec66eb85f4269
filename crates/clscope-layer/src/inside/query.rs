//! Both sides of the `clGet*Info` calls: asking the rest of the chain, and answering the program.

use std::ptr;

use super::call::{Call, Next};
use super::cl;
use clscope_protocol::CallResult;
use clscope_spec::function::Function;

/// A value, or the error code that stands in for it.
pub(super) type Coded<T> = Result<T, i32>;

impl Next {
    /// An answer that is a number, an enum, a bit set or a handle. `subject` is the arguments up
    /// to and with `param_name`.
    ///
    /// # Safety
    /// `command` must be a query, and `subject` valid for it.
    pub(super) unsafe fn number(self, function: Function, subject: &[u64]) -> Coded<u64> {
        let (mut bytes, mut size) = ([0u8; 8], 0u64);
        let mut arguments = [subject, &[8, &raw mut bytes as u64, &raw mut size as u64]].concat();
        // SAFETY: as the caller promises, and the answer has the room that is stated.
        unsafe { self.own_call(function, &mut arguments) }.result()?;
        Ok(match (size, bytes) {
            (4, [a, b, c, d, ..]) => u32::from_ne_bytes([a, b, c, d]).into(),
            _ => u64::from_ne_bytes(bytes),
        })
    }

    /// An answer of any size. A string keeps its NUL.
    ///
    /// # Safety
    /// As for [`Next::number`].
    pub(super) unsafe fn bytes(self, function: Function, subject: &[u64]) -> Coded<Vec<u8>> {
        let mut size = 0u64;
        let mut arguments = [subject, &[0, 0, &raw mut size as u64]].concat();
        // SAFETY: as the caller promises.
        unsafe { self.own_call(function, &mut arguments) }.result()?;
        let mut bytes = vec![0; size as usize];
        if size > 0 {
            let mut arguments = [subject, &[size, bytes.as_mut_ptr() as u64, 0]].concat();
            // SAFETY: as the caller promises, and the answer has the room that is stated.
            unsafe { self.own_call(function, &mut arguments) }.result()?;
        }
        Ok(bytes)
    }

    /// An answer that is a string, without its NUL.
    ///
    /// # Safety
    /// As for [`Next::number`].
    pub(super) unsafe fn string(self, function: Function, subject: &[u64]) -> Coded<Vec<u8>> {
        // SAFETY: as the caller promises.
        let mut bytes = unsafe { self.bytes(function, subject) }?;
        bytes.truncate(bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1));
        Ok(bytes)
    }

    /// The same as text.
    ///
    /// # Safety
    /// As for [`Next::number`].
    pub(super) unsafe fn text(self, function: Function, subject: &[u64]) -> Coded<String> {
        // SAFETY: as the caller promises.
        let bytes = unsafe { self.string(function, subject) }?;
        Ok(String::from_utf8_lossy(&bytes).into_owned())
    }

    /// The items of a call whose arguments after `subject` are a capacity, an array and a count.
    ///
    /// # Safety
    /// `subject` must be valid for `command`, and its items of type `T`.
    pub(super) unsafe fn list<T: Copy + Default>(
        self,
        function: Function,
        subject: &[u64],
    ) -> Coded<Vec<T>> {
        let mut count = 0u32;
        let mut arguments = [subject, &[0, 0, &raw mut count as u64]].concat();
        // SAFETY: as the caller promises.
        unsafe { self.own_call(function, &mut arguments) }.result()?;
        let mut items = vec![T::default(); count as usize];
        if count > 0 {
            let mut arguments = [subject, &[count.into(), items.as_mut_ptr() as u64, 0]].concat();
            // SAFETY: as the caller promises, and the list has the room that is stated.
            unsafe { self.own_call(function, &mut arguments) }.result()?;
        }
        Ok(items)
    }

    /// An answer that is an array of handles or sizes.
    ///
    /// # Safety
    /// As for [`Next::number`].
    pub(super) unsafe fn words(self, function: Function, subject: &[u64]) -> Coded<Vec<u64>> {
        // SAFETY: as the caller promises.
        let bytes = unsafe { self.bytes(function, subject) }?;
        Ok(bytes.as_chunks().0.iter().map(|&word| u64::from_ne_bytes(word)).collect())
    }

    /// The devices of a context.
    ///
    /// # Safety
    /// The context must be a handle of a valid call.
    pub(super) unsafe fn devices(self, context: u64) -> Coded<Vec<u64>> {
        // SAFETY: as the caller promises.
        unsafe { self.words(Function::GetContextInfo, &[context, cl::CONTEXT_DEVICES]) }
    }
}

impl Call<'_> {
    /// Answers a call whose last three arguments are a capacity, an array and a count.
    ///
    /// # Safety
    /// Those must be valid, and the array's items of type `T`.
    pub(super) unsafe fn list<T: Copy>(&self, items: &[T]) -> CallResult {
        let &[capacity, list, count] = self.arguments.last_chunk().expect("it gives a list");
        // SAFETY: as the caller promises, and no more is stored than there is room for.
        unsafe {
            if list != 0 {
                let length = items.len().min(capacity as usize);
                items.as_ptr().copy_to_nonoverlapping(list as *mut T, length);
            }
            if count != 0 {
                (count as *mut u32).write_unaligned(items.len() as u32);
            }
        }
        CallResult::status(cl::SUCCESS)
    }

    /// Answers a query with these bytes.
    ///
    /// # Safety
    /// The call must be a query whose last three arguments are valid.
    pub(super) unsafe fn answer(&self, bytes: &[u8]) -> CallResult {
        let &[capacity, value, size] = self.arguments.last_chunk().expect("it is a query");
        if value != 0 && capacity < bytes.len() as u64 {
            return CallResult::status(cl::INVALID_VALUE);
        }
        // SAFETY: as the caller promises, and the bytes fit.
        unsafe {
            if value != 0 {
                ptr::copy_nonoverlapping(bytes.as_ptr(), value as *mut u8, bytes.len());
            }
            if size != 0 {
                (size as *mut usize).write_unaligned(bytes.len());
            }
        }
        CallResult::status(cl::SUCCESS)
    }
}
