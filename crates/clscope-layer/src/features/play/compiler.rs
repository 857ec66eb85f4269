//! Makes the real compiler agree with the played device, by a prelude to each source and by more
//! options. Queries give the program its own source and options back.
//!
//! What is added can be recognised in the driver's answers, so nothing is kept about a program.

use std::slice;
use std::sync::Arc;

use super::{arguments, binaries, log};
use crate::inside::call::{Call, Feature, Next, notify};
use crate::inside::{cl, memory};
use clscope_protocol::CallResult;
use clscope_protocol::emulation::Play;
use clscope_spec::function::Function;

/// A compiler takes it only at the very start.
const BYTE_ORDER_MARK: &[u8] = b"\xef\xbb\xbf";

/// Our options begin with this.
const OUR_OPTIONS: &str = "-DCLSCOPE_PLAYS";

pub(super) struct Compiler(pub(super) Arc<Play>);

impl Feature for Compiler {
    fn wants(&self, function: Function) -> bool {
        use Function as C;
        let alters_code = !self.0.compiler.mark.is_empty();
        match function {
            C::CreateProgramWithSource | C::CreateProgramWithBinary | C::GetProgramInfo => {
                alters_code
            }
            C::BuildProgram | C::CompileProgram | C::GetProgramBuildInfo => {
                alters_code || arguments::needs_declarations(&self.0)
            }
            _ => false,
        }
    }

    unsafe fn call(&self, call: &mut Call, next: Next) -> CallResult {
        let mark = self.0.compiler.mark.as_bytes();
        // SAFETY: as the caller promises.
        unsafe {
            let played = match (call.function, call.arguments[1]) {
                (Function::CreateProgramWithSource, _) => self.create(call, next),
                (Function::CreateProgramWithBinary, _) => binaries::take(mark, call, next),
                (Function::GetProgramInfo, cl::PROGRAM_SOURCE) => self.source(call, next),
                (Function::GetProgramInfo, _) => binaries::give(mark, call, next),
                (Function::GetProgramBuildInfo, _) => {
                    options(call, next).or_else(|| self.log(call, next))
                }
                _ => self.build(call, next),
            };
            played.unwrap_or_else(|| next.call(call))
        }
    }
}

/// Each gives none for a call that goes to the driver as it is.
impl Compiler {
    unsafe fn create(&self, call: &mut Call, next: Next) -> Option<CallResult> {
        let [_, count, strings, lengths] = call.leading();
        // SAFETY: as the caller promises, and the text outlives the call.
        unsafe {
            let own = joined(count, strings, lengths)?;
            let (head, rest) = split_head(&own);
            let text = [head, self.0.compiler.prelude.as_bytes(), rest, b"\0"].concat();
            let strings = [text.as_ptr()];
            Some(next.call_with(call, &[(1, 1), (2, strings.as_ptr() as u64), (3, 0)]))
        }
    }

    unsafe fn source(&self, call: &Call, next: Next) -> Option<CallResult> {
        // SAFETY: as the caller promises.
        unsafe {
            let text = next.bytes(call.function, &call.leading::<2>()).ok()?;
            let (head, rest) = split_head(&text);
            let own = rest.strip_prefix(self.0.compiler.prelude.as_bytes())?;
            Some(call.answer(&[head, own].concat()))
        }
    }

    unsafe fn log(&self, call: &Call, next: Next) -> Option<CallResult> {
        let subject @ [program, device, cl::PROGRAM_BUILD_LOG] = call.leading() else {
            return None;
        };
        // SAFETY: as the caller promises. The driver has taken the device by the time it is used.
        unsafe {
            let text =
                next.bytes(call.function, &subject).ok().filter(|_| has_source(program, next))?;
            let platform =
                next.number(Function::GetDeviceInfo, &[device, cl::DEVICE_PLATFORM]).ok()?;
            let name =
                next.bytes(Function::GetPlatformInfo, &[platform, cl::PLATFORM_NAME]).ok()?;
            Some(call.answer(&log::renumbered(&text, &name, &self.0.compiler.prelude)?))
        }
    }

    /// Waits for the build even if the program would not, since it may have to be made twice.
    unsafe fn build(&self, call: &mut Call, next: Next) -> Option<CallResult> {
        let [program, _, _, options] = call.leading();
        let &[callback, user_data] = call.arguments.last_chunk().expect("a build takes a callback");
        let last = call.arguments.len() - 1;
        let failures = [cl::BUILD_PROGRAM_FAILURE, cl::COMPILE_PROGRAM_FAILURE];
        // SAFETY: as the caller promises, and the options outlive each call.
        unsafe {
            if (callback == 0 && user_data != 0) || !has_source(program, next) {
                return None;
            }
            let options = self.with_ours(memory::string(options));
            let mut build = |more: &[u8]| {
                let options = [&options, more, b"\0"].concat();
                next.call_with(call, &[(3, options.as_ptr() as u64), (last - 1, 0), (last, 0)])
            };
            // Some limits need the declarations, which some drivers give only if there is no
            // option or this one.
            let mut outcome = build(b" -cl-kernel-arg-info");
            if outcome.code != cl::SUCCESS
                && (self.is_nvidias() || !failures.contains(&outcome.code))
            {
                outcome = build(b"");
            }
            if outcome.code == cl::SUCCESS || failures.contains(&outcome.code) {
                notify(callback, program, user_data);
            }
            Some(outcome)
        }
    }

    /// That one cannot keep declarations in a program that has a kernel without parameters.
    fn is_nvidias(&self) -> bool {
        self.0.roles.iter().any(|role| role.platform_name.starts_with("NVIDIA"))
    }

    fn with_ours(&self, own: &[u8]) -> Vec<u8> {
        let compiler = &self.0.compiler;
        let has_standard = standard(&String::from_utf8_lossy(own)).is_some();
        let standard = if has_standard { "" } else { &compiler.standard };
        let ours = [OUR_OPTIONS, &compiler.options, standard].map(str::as_bytes);
        let parts: Vec<_> = [own].into_iter().chain(ours).filter(|part| !part.is_empty()).collect();
        parts.join(&b' ')
    }
}

unsafe fn options(call: &Call, next: Next) -> Option<CallResult> {
    let subject @ [_, _, cl::PROGRAM_BUILD_OPTIONS] = call.leading() else { return None };
    // SAFETY: as the caller promises.
    unsafe {
        let all = next.string(call.function, &subject).ok()?;
        let ours =
            all.windows(OUR_OPTIONS.len()).rposition(|part| part == OUR_OPTIONS.as_bytes())?;
        Some(call.answer(&[&all[..ours.saturating_sub(1)], b"\0"].concat()))
    }
}

/// The value of the last `-cl-std=`.
pub(super) fn standard(options: &str) -> Option<&str> {
    options.split_whitespace().filter_map(|word| word.strip_prefix("-cl-std=")).next_back()
}

/// The options that a kernel was compiled with. They are not known for a binary or a link.
pub(super) unsafe fn options_of(kernel: u64, next: Next) -> Option<String> {
    // SAFETY: as the caller promises, and a kernel keeps its program alive.
    unsafe {
        let program = next.number(Function::GetKernelInfo, &[kernel, cl::KERNEL_PROGRAM]).ok();
        let program = program.filter(|&program| has_source(program, next))?;
        let devices = next.words(Function::GetProgramInfo, &[program, cl::PROGRAM_DEVICES]).ok()?;
        let of_device = |device| {
            let subject = [program, device, cl::PROGRAM_BUILD_OPTIONS];
            next.string(Function::GetProgramBuildInfo, &subject).ok()
        };
        // A device that it was not built for has none.
        let options = devices.into_iter().filter_map(of_device).max_by_key(Vec::len)?;
        Some(String::from_utf8_lossy(&options).into_owned())
    }
}

pub(super) unsafe fn has_source(program: u64, next: Next) -> bool {
    let mut size = 0u64;
    let mut arguments = [program, cl::PROGRAM_SOURCE, 0, 0, &raw mut size as u64];
    // SAFETY: as the caller promises.
    unsafe { next.own_call(Function::GetProgramInfo, &mut arguments) };
    size > 1
}

fn split_head(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(if text.starts_with(BYTE_ORDER_MARK) { BYTE_ORDER_MARK.len() } else { 0 })
}

/// The strings of `clCreateProgramWithSource` as one. None if there is none, or one is NULL.
unsafe fn joined(count: u64, strings: u64, lengths: u64) -> Option<Vec<u8>> {
    // SAFETY: as the caller promises.
    unsafe {
        let strings =
            memory::list(count, strings).filter(|all| !all.is_empty() && !all.contains(&0))?;
        let piece = |(nth, string): (u64, u64)| {
            let length = if lengths == 0 { 0 } else { memory::read(lengths + 8 * nth) };
            let given = slice::from_raw_parts(string as *const u8, length);
            // A length may count the NUL, which would end the joined text.
            let text = if length == 0 { memory::string(string) } else { given };
            text.split(|&byte| byte == 0).next().unwrap_or_default()
        };
        Some((0..).zip(strings).flat_map(piece).copied().collect())
    }
}
