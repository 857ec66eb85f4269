//! A function's pointers and images, and the hidden parameters that a kernel gets for them.

use clscope_clc::tree::SymbolId;
use clscope_clc::{AddressSpace, Tree};
use clscope_protocol::sanitize::ParameterKind;

use crate::analysis::has_object;
use crate::settings::Settings;

/// The pointers and images among a function's parameters, each with its index.
pub(super) fn object_parameters(
    tree: &Tree,
    function: SymbolId,
) -> impl Iterator<Item = (usize, SymbolId)> {
    let all = tree[function].signature().into_iter().flat_map(|signature| &signature.parameters);
    all.copied().enumerate().filter(|&(_, parameter)| has_object(tree, tree[parameter].ty))
}

pub(super) fn kind(tree: &Tree, parameter: SymbolId) -> ParameterKind {
    match tree.types.element(tree[parameter].ty).map(|target| target.qualifiers.space) {
        Some(Some(AddressSpace::Local)) => ParameterKind::Local,
        Some(_) => ParameterKind::Buffer,
        None => ParameterKind::Image,
    }
}

pub(super) fn has_shadow(tree: &Tree, parameter: SymbolId, settings: &Settings) -> bool {
    settings.checks.uninit && kind(tree, parameter) == ParameterKind::Buffer
}

/// In the order that [`clscope_protocol::sanitize::Interface`] gives.
pub(super) fn hidden_parameters(tree: &Tree, kernel: SymbolId, settings: &Settings) -> String {
    let all = || object_parameters(tree, kernel);
    let descriptors = all().map(|(index, _)| format!("ulong2 clsan_descriptor{index}, "));
    let shadows = all().filter(|&(_, parameter)| has_shadow(tree, parameter, settings));
    let shadows = shadows.map(|(index, _)| format!(", __global uchar *clsan_shadow{index}"));
    format!(
        "ulong2 clsan_layout, {}__global ulong *clsan_arena{}",
        String::from_iter(descriptors),
        String::from_iter(shadows)
    )
}

/// The size of a kernel's parameters with the hidden ones.
pub(crate) fn parameter_bytes(tree: &Tree, kernel: SymbolId, settings: &Settings) -> u64 {
    let own = tree[kernel].signature().into_iter().flat_map(|signature| &signature.parameters);
    let own = own.fold(0u64, |size, &parameter| match tree.types.layout(tree[parameter].ty) {
        Some(layout) => {
            size.next_multiple_of(layout.alignment).saturating_add(layout.size).min(1 << 40)
        }
        None => size + 8,
    });
    let hidden = |(_, parameter)| if has_shadow(tree, parameter, settings) { 24 } else { 16 };
    own.next_multiple_of(16) + 24 + object_parameters(tree, kernel).map(hidden).sum::<u64>()
}
