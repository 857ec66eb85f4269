//! Gives each image its slots.
//!
//! `declarations` finds the functions and what they take, and `calls` follows images through
//! their bodies. `buffers` does what only software images need.

mod buffers;
mod calls;
mod declarations;
mod variant;

use clscope_clc::{Edits, Options, Target, Token, Tree, TypeKind};

use self::declarations::{Declarations, Function, slots_name};
use crate::error::{Error, Result};
use crate::program::{Kernel, Mode, Opaque, Parameter, Variant};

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
    let tree = clscope_clc::parse(tokens, Target::new(options.language()));
    if options.is_cpp() {
        declarations::refuse_images(&tree)?;
    }
    let declarations = Declarations::find(&tree)?;
    let mut edits = Edits::new(&tree.tokens);
    for function in &declarations.functions {
        add_slots(function, &mut edits);
        if mode == Mode::Queries && function.signature.is_kernel {
            use_last_slots(function, &mut edits);
        }
    }
    let sampled = calls::rewrite(&declarations, mode, &mut edits)?;
    let mut prelude = String::new();
    if mode == Mode::Software {
        prelude = buffers::rewrite(&declarations, &sampled, &mut edits)?;
    }
    if let Some(variant) = variant {
        prelude.insert_str(0, variant::specialize(&declarations, variant, &mut edits)?);
        variant::trim(&declarations, variant, &mut edits);
    }
    let kernels = || {
        declarations.functions.iter().filter(|f| f.signature.is_kernel && f.definition.is_some())
    };
    Ok(Rewritten {
        is_changed: !edits.is_empty(),
        text: format!("#line 1 \"<clscope>\"\n{prelude}{}", edits.print()),
        kernels: kernels().map(describe).collect(),
        sizes: kernels().map(|kernel| least_size(&tree, kernel)).collect(),
        imports_images: declarations.imports_images(),
        has_state: options.language().major() > 1 && declarations.has_state(),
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

fn add_slots(function: &Function, edits: &mut Edits) {
    for image in function.images() {
        edits.insert_before(
            function.signature.list.end - 1,
            &format!(", int8 {}", slots_name(&image.name)),
        );
    }
}

/// rusticl 22.3 mistakes a constant sampler for the unused parameter after the last used one, and
/// then garbles the arguments. So the last slots are always used. Their `s7` is 0.
fn use_last_slots(kernel: &Function, edits: &mut Edits) {
    if let (Some(definition), Some(last)) = (kernel.definition, kernel.images().last()) {
        let slots = slots_name(&last.name);
        edits.insert_after(
            definition.body_span.start,
            &format!(" if ({slots}.s7) mem_fence(CLK_GLOBAL_MEM_FENCE);"),
        );
    }
}

fn describe(kernel: &Function) -> Kernel {
    let arity = kernel.signature.parameters.len();
    let mut slots = arity..;
    let parameters = kernel.opaques.iter().map(|parameter| Parameter {
        index: parameter.index,
        name: parameter.name.clone(),
        opaque: parameter.opaque,
        slots: (parameter.opaque != Opaque::Sampler).then(|| slots.next()).flatten(),
    });
    Kernel { name: kernel.symbol.name.to_string(), arity, parameters: parameters.collect() }
}

/// A type that only the compiler knows counts as one byte.
fn least_size(tree: &Tree, kernel: &Function) -> u64 {
    let size = |ty| match tree.types.kind(ty) {
        TypeKind::Image(_) => 8,
        _ => tree.types.layout(ty).map_or(1, |layout| layout.size),
    };
    let sizes = kernel.signature.parameters.iter().map(|&parameter| size(tree[parameter].ty));
    sizes.fold(0, u64::saturating_add).min(u32::MAX.into())
}
