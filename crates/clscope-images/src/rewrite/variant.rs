//! Makes a program of one kernel, in which formats and samplers are constants.

use std::collections::HashMap;

use clscope_clc::Edits;

use super::declarations::{Declarations, slots_name};
use crate::error::{Error, Result};
use crate::program::{Constant, Variant};

/// Returns the line that tells the sampling code to inline everything.
pub(super) fn specialize(
    declarations: &Declarations,
    variant: &Variant,
    edits: &mut Edits,
) -> Result<&'static str> {
    let mut named = declarations.functions.iter().filter(|f| *f.symbol.name == variant.kernel);
    let (kernel, definition) = named
        .find_map(|kernel| Some((kernel, kernel.definition?)))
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
        edits.insert_after(definition.body_span.start, &assignment);
    }
    Ok("#define CLSCOPE_SPECIALIZED 1\n")
}

/// Drops the other kernels that nothing calls, and inlines the functions that the constants must
/// reach.
pub(super) fn trim(declarations: &Declarations, variant: &Variant, edits: &mut Edits) {
    // Tokens, and not the tree, since code that was not parsed may call a kernel too.
    let mut counts: HashMap<&str, usize> = HashMap::new();
    for token in &declarations.tree.tokens {
        *counts.entry(&token.text).or_default() += 1;
    }
    for function in declarations.functions.iter().filter(|f| *f.symbol.name != variant.kernel) {
        let Some(definition) = function.definition else { continue };
        if function.signature.is_kernel && counts[&*function.symbol.name] == 1 {
            edits.erase(definition.span.clone());
        } else if !function.opaques.is_empty() {
            edits.insert_before(function.symbol.at, "__attribute__((always_inline))");
        }
    }
}
