//! Gives each image its slots, in preprocessed tokens.
//!
//! `declarations` finds the functions and what they take, and `calls` follows images through
//! their bodies. `buffers` does what only software images need.

mod buffers;
mod calls;
mod declarations;
mod unit;
mod variant;

use clscope_spec::argument;

use self::declarations::{Declarations, Function};
use self::unit::{Edits, Unit};
use crate::error::{Error, Result};
use crate::{Kernel, Mode, Opaque, Parameter, Variant};
use clscope_clc::{Options, Token};

pub(crate) use buffers::predefined;

/// The size of an `int8`, and its alignment.
const SLOTS_SIZE: u64 = 32;

pub(crate) struct Rewritten {
    pub(crate) text: String,
    pub(crate) is_changed: bool,
    pub(crate) kernels: Vec<Kernel>,
    /// For each kernel, the least that its own parameters take.
    sizes: Vec<u64>,
    pub(crate) imports_images: bool,
    pub(crate) has_state: bool,
}

pub(crate) fn rewrite(
    tokens: Vec<Token>,
    mode: Mode,
    options: &Options,
    variant: Option<&Variant>,
) -> Result<Rewritten> {
    let unit = Unit::new(tokens)?;
    if options.is_cpp() {
        declarations::refuse_images(&unit)?;
    }
    let declarations = Declarations::find(&unit)?;
    let mut edits = Edits::new(&unit);
    for function in &declarations.functions {
        add_slots(function, &mut edits);
        if mode == Mode::Queries && function.is_kernel {
            use_last_slots(function, &mut edits);
        }
    }
    let sampled = calls::rewrite(&unit, &declarations, mode, &mut edits)?;
    let mut prelude = String::new();
    if mode == Mode::Software {
        prelude = buffers::rewrite(&unit, &declarations, &sampled, &mut edits)?;
    }
    if let Some(variant) = variant {
        prelude.insert_str(0, variant::specialize(&declarations, variant, &mut edits)?);
        variant::trim(&unit, &declarations, variant, &mut edits);
    }
    let kernels = || declarations.functions.iter().filter(|f| f.is_kernel && f.body.is_some());
    Ok(Rewritten {
        is_changed: edits.is_changed,
        text: format!("#line 1 \"<clscope>\"\n{prelude}{}", clscope_clc::print(&edits.tokens)),
        kernels: kernels().map(describe).collect(),
        sizes: kernels().map(|kernel| least_size(&unit, kernel)).collect(),
        imports_images: declarations.imports_images(),
        has_state: options.language().major() > 1 && declarations.has_variables,
    })
}

impl Rewritten {
    pub(crate) fn check_parameter_sizes(&self, limit: u64) -> Result<()> {
        for (kernel, own) in self.kernels.iter().zip(&self.sizes) {
            let images = kernel.parameters.iter().filter(|p| p.slots.is_some()).count();
            let needed = own.next_multiple_of(SLOTS_SIZE) + images as u64 * SLOTS_SIZE;
            if images > 0 && needed > limit {
                return Err(Error::TooManyParameters {
                    kernel: kernel.name.clone(),
                    images,
                    needed,
                    limit,
                });
            }
        }
        Ok(())
    }
}

fn slots_name(image: &str) -> String {
    format!("clscope_slots_{image}")
}

fn add_slots(function: &Function, edits: &mut Edits) {
    for image in function.images() {
        edits.prepend(function.close, &format!(", int8 {}", slots_name(&image.name)));
    }
}

/// rusticl 22.3 mistakes a constant sampler for the unused parameter after the last used one, and
/// then garbles the arguments. So the last slots are always used. Their `s7` is 0.
fn use_last_slots(kernel: &Function, edits: &mut Edits) {
    if let (Some(body), Some(last)) = (kernel.body, kernel.images().last()) {
        let slots = slots_name(&last.name);
        edits.append(body, &format!(" if ({slots}.s7) mem_fence(CLK_GLOBAL_MEM_FENCE);"));
    }
}

fn describe(kernel: &Function) -> Kernel {
    let arity = kernel.parameters.len();
    let mut slots = arity..;
    let parameters = kernel.opaques.iter().map(|parameter| Parameter {
        index: parameter.index,
        name: parameter.name.clone(),
        opaque: parameter.opaque,
        slots: (parameter.opaque != Opaque::Sampler).then(|| slots.next()).flatten(),
    });
    Kernel { name: kernel.name.to_string(), arity, parameters: parameters.collect() }
}

/// A struct counts as one byte: only a compiler knows its size.
fn least_size(unit: &Unit, kernel: &Function) -> u64 {
    let size = |(index, range): (usize, &std::ops::Range<usize>)| {
        let tokens = &unit.tokens[range.clone()];
        if kernel.images().any(|image| image.index == index) || tokens.iter().any(|t| t.is("*")) {
            return 8;
        }
        tokens.iter().find_map(|token| argument::built_in_size(&token.text)).unwrap_or(1) as u64
    };
    kernel.parameters.iter().enumerate().map(size).sum()
}
