//! Unwinds native code by its `.eh_frame`, so it needs no frame pointers.
//!
//! `framehop` keeps the rule for each return address, where GCC's unwinder reads the tables anew
//! each time.

use std::arch::asm;
use std::ops::Range;

use clscope_protocol::MOST_FRAMES;
use framehop::{
    CacheNative, ExplicitModuleSectionInfo, FrameAddress, MayAllocateDuringUnwind,
    UnwindRegsNative, Unwinder as _, UnwinderNative,
};

use crate::sys::linker::{self, UnwindTables};
use crate::sys::memory::Reader;

/// On Arm a return address may have a signature above these.
const ADDRESS_BITS: u64 = u64::MAX >> 16;

/// What it takes to unwind from one point, for as long as its function has not returned.
#[derive(Clone, Copy)]
pub(crate) struct Registers {
    instruction: u64,
    pub(super) stack: u64,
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
            let mask = framehop::aarch64::PtrAuthMask(ADDRESS_BITS);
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

    /// Goes outwards for as long as `visit` returns true for a return address. The last may be in
    /// code without tables, such as a JIT compiler's. Returns the reads that the result rests on.
    pub(super) fn unwind(
        &mut self,
        start: Registers,
        memory: &mut Reader,
        mut visit: impl FnMut(u64) -> bool,
    ) -> Vec<(u64, u64)> {
        let (mut registers, mut at) = (start.to_native(), start.instruction);
        let mut reads = Vec::with_capacity(2 * MOST_FRAMES);
        let mut read = |from| memory.word(from).inspect(|&word| reads.push((from, word))).ok_or(());
        let mut return_addresses = Vec::with_capacity(MOST_FRAMES);
        while let Some(frame) = FrameAddress::from_return_address(at)
            && let Ok(Some(caller)) =
                self.modules.unwind_frame(frame, &mut registers, &mut self.rules, &mut read)
        {
            return_addresses.push(caller);
            if !visit(caller) || !self.has_tables_for(caller) {
                break;
            }
            at = caller;
        }
        // The frame pointer's register is read from each frame that has saved it. Code without
        // frame pointers keeps anything there, and then it has no bearing on the result.
        let frames = start.stack..=registers.sp();
        reads.retain(|(_, word)| {
            frames.contains(word) || return_addresses.contains(&(word & ADDRESS_BITS))
        });
        reads
    }

    fn has_tables_for(&self, address: u64) -> bool {
        let next = self.known_code.partition_point(|module| module.end <= address);
        self.known_code.get(next).is_some_and(|module| module.contains(&address))
    }
}
