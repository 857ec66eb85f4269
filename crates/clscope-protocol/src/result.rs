//! How a call ended.

use clscope_spec::function::{Function, Returns};

/// How a call ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct CallResult {
    /// The handle or pointer that it returned, if it returns one.
    pub value: u64,
    /// Its error code, whether returned or stored in `errcode_ret`.
    pub code: i32,
}

impl CallResult {
    /// A call that returned nothing but this code.
    pub const fn status(code: i32) -> Self {
        Self { value: 0, code }
    }

    /// The handle or pointer of a call that has succeeded, or else its code.
    pub fn result(self) -> Result<u64, i32> {
        if self.code == 0 { Ok(self.value) } else { Err(self.code) }
    }

    /// Whether `function` failed. `clSVMAlloc` does so without a code.
    #[inline]
    pub fn is_failure_of(self, function: Function) -> bool {
        self.code != 0 || (self.value == 0 && matches!(function.returns(), Returns::Allocation))
    }
}

impl From<Result<u64, i32>> for CallResult {
    fn from(result: Result<u64, i32>) -> Self {
        result.map_or_else(Self::status, |value| Self { value, code: 0 })
    }
}
