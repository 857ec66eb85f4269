//! Why the driver has rejected an argument whose declaration cannot be had, as in a program from a
//! binary. The code says which condition is broken, and a second kernel object shows what would do.

use clscope_protocol::Operand;
use clscope_spec::ErrorCode;
use clscope_spec::function::Function;
use clscope_spec::info::kernel;
use clscope_spec::text::counted;

use super::assignment::{Assignment, HANDLE_SIZE};
use super::label::label;
use crate::checks::case::Case;
use crate::driver::word;
use crate::finding::{Finding, found};

/// The sizes of the built-in types, but for that of a handle.
const VALUE_SIZES: [u64; 7] = [1, 2, 4, 16, 32, 64, 128];

pub(super) fn rejected(case: &Case, given: &Assignment) -> Option<Finding> {
    let (argument, value) = (label(case, given.kernel, given.index), describe(given));
    let finding = match case.call.code() {
        ErrorCode::INVALID_ARG_SIZE => size(case, given, &argument),
        ErrorCode::INVALID_ARG_VALUE if !given.has_value => found! {
            id: "argument-kind",
            message: "{argument} was given NULL for its value",
            fix: "pass the address of the value: only a `local` argument takes a size alone",
        },
        ErrorCode::INVALID_ARG_VALUE => found! {
            id: "argument-kind",
            message: "{argument} does not take {value}",
            fix: "check the index; a `local` argument takes a size, and NULL for its value",
        },
        ErrorCode::INVALID_MEM_OBJECT => found! {
            id: "argument-kind",
            message: "{argument} takes a memory object, and does not take {value}",
            fix: "check the index, and whether the kernel declares a buffer or an image",
        },
        ErrorCode::INVALID_SAMPLER => found! {
            id: "argument-kind",
            message: "{argument} takes a sampler, and does not take {value}",
            fix: "check the index",
        },
        _ => None,
    }?;
    let is_withheld = case.signature(given.kernel).declared(given.index).is_none();
    let why = "the driver withholds the parameter's type, and the program cannot be built again";
    Some(finding.notes(is_withheld.then(|| why.to_owned())))
}

fn describe(given: &Assignment) -> String {
    match given.handle.id {
        Some(id) => id.to_string(),
        None => format!("a value of {}", counted(given.size, "byte")),
    }
}

fn size(case: &Case, given: &Assignment, argument: &str) -> Option<Finding> {
    let (size, wanted) = (given.size, accepted_size(case, given));
    let fix = match (wanted, size) {
        _ if given.live.is_some() => format!("check the index: the value is {}", given.handle),
        _ if !given.has_value => "check the index: only a `local` argument takes no value".into(),
        (Some(4), 8) => {
            "pass a `float` or an `int`: this is likely a `double` or a `size_t`".into()
        }
        (Some(8), 4) => "pass a `double` or a `long`, or check the index if it is a buffer".into(),
        (Some(wanted), _) if size.checked_mul(4) == Some(wanted * 3) => {
            format!("pass {wanted} bytes: a 3-vector has the size of a 4-vector")
        }
        _ => {
            "check the index, and give the host's variable the type that the kernel declares".into()
        }
    };
    let message = match wanted {
        Some(wanted) => {
            format!("{argument} takes {} but was given {size}", counted(wanted, "byte"))
        }
        None => format!("{argument} does not take {}", counted(size, "byte")),
    };
    Some(Finding::new("argument-size", message).fix(fix))
}

/// The one size that the driver takes. The program's own kernel object is left as it is.
fn accepted_size(case: &Case, given: &Assignment) -> Option<u64> {
    let driver = case.driver;
    let program = driver.follow(given.kernel.address, kernel::Program)?;
    let size = driver.with_kernel(program, &case.kernel_name(given.kernel), |second| {
        let is_accepted = |&size: &u64| {
            let zeros = Operand::Input { bytes: vec![0; size as usize] };
            let operands = vec![word(second), word(given.index.into()), word(size), zeros];
            driver.call(Function::SetKernelArg, operands).is_some()
        };
        match VALUE_SIZES.into_iter().filter(is_accepted).collect::<Vec<_>>()[..] {
            // To a parameter that takes a handle these zeros are NULL, so they are tried last.
            [] => Some(HANDLE_SIZE).filter(is_accepted),
            [size] => Some(size),
            _ => None,
        }
    });
    size.filter(|&size| size != given.size)
}
