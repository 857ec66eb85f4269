//! How messages name a kernel's parameters.

use std::mem::discriminant;

use clscope_protocol::Handle;
use clscope_spec::info::kernel;

use super::assignment::Assignment;
use crate::checks::case::Case;

/// An index is seldom further off than this.
const MOST_SHIFT: u32 = 3;

/// As in ``argument 2, `int width`,``, or with as much of that as can be had.
pub(crate) fn label(case: &Case, kernel: Handle, index: u32) -> String {
    let declared = case.signature(kernel).declared(index).map(|one| one.to_string());
    match declared.or_else(|| case.signature(kernel).parameter_name(index)) {
        Some(text) => format!("argument {index}, `{text}`,"),
        None => format!("argument {index}"),
    }
}

/// Names a nearby parameter that takes what was given, if its own takes another kind of thing.
pub(super) fn index_advice(case: &Case, given: &Assignment) -> Option<String> {
    let kind = discriminant(&given.kind(case));
    let of_that_kind = |index| {
        case.signature(given.kernel).exact(index).filter(|it| discriminant(&it.kind) == kind)
    };
    let count = case.driver.get(given.kernel.address, kernel::NumArgs)?;
    let shifted = |by| [given.index.checked_add(by), given.index.checked_sub(by)];
    let mut nearby = (1..=MOST_SHIFT).flat_map(shifted).flatten().filter(|&index| index < count);
    let takes_it =
        |&index: &u32| of_that_kind(index).is_some_and(|it| given.suits(case, &it).is_some());
    let index = of_that_kind(given.index).is_none().then(|| nearby.find(takes_it))??;
    Some(format!("check the index: {} would take it", label(case, given.kernel, index)))
}
