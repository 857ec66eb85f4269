//! Unwinds native code by its `.eh_frame`, so it needs no frame pointers.
//!
//! `framehop` keeps the rule for each return address. That makes a stack cheap enough to take at
//! every launch, where the C library's unwinder reads the tables anew each time.

use std::arch::asm;
use std::ops::Range;

use framehop::{
    CacheNative, ExplicitModuleSectionInfo, FrameAddress, MayAllocateDuringUnwind,
    UnwindRegsNative, Unwinder as _, UnwinderNative,
};

use crate::sys::linker::{self, UnwindTables};
use crate::sys::memory::Reader;

/// What it takes to unwind from one point, for as long as its function has not returned.
#[derive(Clone, Copy)]
pub(crate) struct Registers {
    instruction: u64,
    stack: u64,
    frame: u64,
}

impl Registers {
    /// Those of the function into which this is inlined.
    #[inline(always)]
    pub(crate) fn here() -> Self {
        let (mut instruction, mut stack, mut frame) = (0, 0, 0);
        // SAFETY: the instructions only copy registers.
        unsafe {
            #[cfg(target_arch = "x86_64")]
            asm!(
                "lea {}, [rip]", "mov {}, rsp", "mov {}, rbp",
                inout(reg) instruction, inout(reg) stack, inout(reg) frame,
                options(nomem, preserves_flags),
            );
            #[cfg(target_arch = "aarch64")]
            asm!(
                "adr {}, .", "mov {}, sp", "mov {}, x29",
                inout(reg) instruction, inout(reg) stack, inout(reg) frame,
                options(nomem, preserves_flags),
            );
        }
        Self { instruction, stack, frame }
    }

    fn to_native(self) -> UnwindRegsNative {
        #[cfg(target_arch = "aarch64")]
        {
            // A signed return address has its signature above the 48 bits of the address.
            let mask = framehop::aarch64::PtrAuthMask(u64::MAX >> 16);
            UnwindRegsNative::new_with_ptr_auth_mask(mask, self.instruction, self.stack, self.frame)
        }
        #[cfg(not(target_arch = "aarch64"))]
        UnwindRegsNative::new(self.instruction, self.stack, self.frame)
    }
}

#[derive(Default)]
pub(super) struct Unwinder {
    modules: UnwinderNative<&'static [u8], MayAllocateDuringUnwind>,
    rules: CacheNative<MayAllocateDuringUnwind>,
    /// The addresses of each module that has tables, in order.
    known_code: Vec<Range<u64>>,
}

impl Unwinder {
    /// It must be replaced once one of them has been unloaded.
    pub(super) fn of_loaded_modules() -> Self {
        let mut unwinder = Self::default();
        for UnwindTables { module, index, frames } in linker::unwind_tables() {
            let span = |bytes: &[u8]| {
                let Range { start, end } = bytes.as_ptr_range();
                Some(start as u64..end as u64)
            };
            // The tables lie where they were loaded, so their stated addresses are the real ones.
            let sections = ExplicitModuleSectionInfo {
                base_svma: module.start,
                eh_frame_hdr_svma: span(index),
                eh_frame_hdr: Some(index),
                eh_frame_svma: span(frames),
                eh_frame: Some(frames),
                ..ExplicitModuleSectionInfo::default()
            };
            let known =
                framehop::Module::new(String::new(), module.clone(), module.start, sections);
            unwinder.modules.add_module(known);
            unwinder.known_code.push(module);
        }
        unwinder.known_code.sort_by_key(|module| module.start);
        unwinder
    }

    /// Visits the return addresses, innermost first, for as long as `visit` returns true. The last
    /// may be in code without tables, such as a JIT compiler's.
    #[inline]
    pub(super) fn unwind(
        &mut self,
        start: Registers,
        memory: &mut Reader,
        mut visit: impl FnMut(u64) -> bool,
    ) {
        let (mut registers, mut at) = (start.to_native(), start.instruction);
        let mut read = |address| memory.word(address).ok_or(());
        let mut code = 0..0;
        while let Some(frame) = FrameAddress::from_return_address(at)
            && let Ok(Some(caller)) =
                self.modules.unwind_frame(frame, &mut registers, &mut self.rules, &mut read)
            && visit(caller)
        {
            if !code.contains(&caller) {
                let next = self.known_code.partition_point(|module| module.end <= caller);
                match self.known_code.get(next).filter(|module| module.contains(&caller)) {
                    Some(module) => code = module.clone(),
                    None => return,
                }
            }
            at = caller;
        }
    }
}
