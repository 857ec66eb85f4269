//! Makes a program of one kernel, in which formats and samplers are constants.

use super::declarations::Declarations;
use super::slots_name;
use super::unit::{Edits, Unit};
use crate::error::{Error, Result};
use crate::{Constant, Variant};

/// Gives the line that tells the sampling code to inline everything.
pub(super) fn specialize(
    declarations: &Declarations,
    variant: &Variant,
    edits: &mut Edits,
) -> Result<&'static str> {
    let mut named = declarations.functions.iter().filter(|f| *f.name == variant.kernel);
    let (kernel, body) = named
        .find_map(|kernel| Some((kernel, kernel.body?)))
        .ok_or_else(|| Error::Invalid(format!("there is no kernel `{}`", variant.kernel)))?;
    for (parameter, constant) in kernel.opaques.iter().zip(&variant.constants) {
        let assignment = match constant {
            Constant::Sampler(bits) => format!(" {} = {bits:#x};", parameter.name),
            Constant::Format(format) => {
                let (order, data_type) = (format.order.raw(), format.data_type.raw());
                format!(
                    " {}.s56 = (int2)({order:#x}, {data_type:#x});",
                    slots_name(&parameter.name)
                )
            }
        };
        edits.append(body, &assignment);
    }
    Ok("#define CLSCOPE_SPECIALIZED 1\n")
}

/// Drops the other kernels that nothing calls, and inlines the functions that the constants must
/// reach.
pub(super) fn trim(unit: &Unit, declarations: &Declarations, variant: &Variant, edits: &mut Edits) {
    for function in declarations.functions.iter().filter(|f| *f.name != variant.kernel) {
        let Some(body) = function.body else { continue };
        let is_use = |at: usize| at != function.at && unit.has_at(at, &function.name);
        if function.is_kernel && !(0..unit.tokens.len()).any(is_use) {
            edits.erase(function.start..unit.end(body) + 1);
        } else if !function.opaques.is_empty() {
            edits
                .replace(function.at, &format!("__attribute__((always_inline)) {}", function.name));
        }
    }
}
