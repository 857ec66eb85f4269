//! A kernel's hidden parameters, its first and last statements, and what the host is told of it.

use std::mem;

use clscope_clc::tree::{Function, SymbolId, SymbolKind};
use clscope_clc::{AddressSpace, Tree, TypeKind};
use clscope_protocol::sanitize::{
    Export, Gaps, Interface, Kernel, Parameter, ParameterKind, Status, Unit,
};

use super::origins::cell_shift;
use super::rewriter::Rewriter;
use crate::analysis::{BuiltIn, Form, callee, has_object, has_uniform_barriers};
use crate::device::{IGNORES_RACES, MAY_ACQUIRE, RING_CELLS};
use crate::settings::Settings;

/// Cells go in local memory if so much is left over, and if the kernel then needs at most so much.
const LOCAL_MARGIN: u64 = 1 << 10;
const MOST_LOCAL_BYTES: u64 = 48 << 10;

/// The pointers and images among a function's parameters, each with its index.
pub(super) fn object_parameters(
    tree: &Tree,
    function: SymbolId,
) -> impl Iterator<Item = (usize, SymbolId)> {
    let all = tree[function].signature().into_iter().flat_map(|signature| &signature.parameters);
    all.copied().enumerate().filter(|&(_, parameter)| has_object(tree, tree[parameter].ty))
}

fn kind(tree: &Tree, parameter: SymbolId) -> ParameterKind {
    match tree.types.element(tree[parameter].ty).map(|target| target.qualifiers.space) {
        Some(Some(AddressSpace::Local)) => ParameterKind::Local,
        Some(_) => ParameterKind::Buffer,
        None => ParameterKind::Image,
    }
}

fn has_shadow(tree: &Tree, parameter: SymbolId, settings: &Settings) -> bool {
    settings.checks.uninit && kind(tree, parameter) == ParameterKind::Buffer
}

/// In the order that [`Interface`] gives.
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

impl<'t> Rewriter<'t> {
    fn has_copies_in(&self, kernel: &'t str) -> bool {
        self.replaces_copies && self.graph.reaches(kernel, |it| matches!(it, BuiltIn::Copy { .. }))
    }

    /// Decides what has to be known before a kernel's statements are rewritten.
    pub(super) fn plan_kernel(&mut self, name: &'t str, kernel: &Function) {
        let tree = self.tree;
        let variables = tree.symbols().filter(|(_, symbol)| {
            matches!(symbol.kind, SymbolKind::Variable)
                && symbol.ty.qualifiers.space == Some(AddressSpace::Local)
                && kernel.body_span.contains(&symbol.at)
        });
        let mut bytes = 0u64;
        for (id, symbol) in variables.filter(|_| self.settings.tracks_local()) {
            let Some(layout) = tree.types.layout(symbol.ty) else {
                self.gap(
                    &(symbol.at..symbol.at),
                    "it has a `local` variable of unknown size, in which only bounds are checked",
                    false,
                );
                continue;
            };
            bytes = bytes.saturating_add(layout.size.next_multiple_of(128));
            self.current.local_cells.insert(id, self.current.facts.local_cells);
            self.current.facts.local_cells += layout.size >> cell_shift(tree, symbol.ty);
        }
        // The size of a `local` argument is not known yet, so there might be no room beside it.
        let has_local_arguments = object_parameters(tree, kernel.symbol)
            .any(|(_, it)| kind(tree, it) == ParameterKind::Local);
        let cells = self.current.facts.local_cells;
        self.current.has_near_cells = cells > 0
            && !has_local_arguments
            && bytes.saturating_add(8 * cells).saturating_add(LOCAL_MARGIN)
                <= self.settings.local_memory.min(MOST_LOCAL_BYTES);
        self.plan_barriers(name, kernel);
        self.redirect_returns(kernel);
    }

    /// Adds a kernel's first and last statements. `start` is what any function would begin with,
    /// and `reports` are those that have been put off to its end.
    pub(super) fn complete_kernel(
        &mut self,
        name: &'t str,
        kernel: &Function,
        start: &str,
        reports: &str,
    ) {
        let tree = self.tree;
        let mut code = format!(
            "clsan_state clsan_own = {{0}}; CLSAN_STATE = &clsan_own; \
             clsan_begin(clsan, clsan_arena, clsan_layout, clsan_order_of_{name}); "
        );
        for (nth, (index, parameter)) in object_parameters(tree, kernel.symbol).enumerate() {
            let (symbol, id) = (&tree[parameter], index + 1);
            let target = tree.types.element(symbol.ty);
            let given =
                format!("clsan, {}, clsan_descriptor{index}", Self::address(&symbol.name, target));
            let object = match (kind(tree, parameter), target) {
                (ParameterKind::Local, Some(target)) => {
                    format!("clsan_local_argument({given}, {}, {id})", cell_shift(tree, target))
                }
                (ParameterKind::Image, _) => format!("clsan_image(clsan_descriptor{index}, {id})"),
                _ if self.settings.checks.uninit => {
                    format!("clsan_argument({given}, clsan_shadow{index}, {id})")
                }
                _ => format!("clsan_argument({given}, 0, {id})"),
            };
            code += &format!("clsan_object clsan_o{} = {object}; ", symbol.at);
            if target.is_some() {
                code += &format!("clsan_register(clsan, {nth}, clsan_o{}); ", symbol.at);
            }
        }
        if self.current.has_near_cells {
            let count = mem::take(&mut self.current.facts.local_cells);
            code += &format!(
                "__local ulong clsan_near_cells[{count}]; clsan_clear_near_cells(clsan_near_cells + clsan->zero, {count}); "
            );
        }
        let (meeting, end) =
            self.current.jumps.as_deref().map(Self::meeting_point).unwrap_or_default();
        self.edits.insert_after(kernel.body_span.start, &format!("{code}{start}{meeting}"));
        self.edits.insert_before(
            kernel.body_span.end - 1,
            &format!("clsan_exit: {reports}clsan_end(clsan); {end}"),
        );
    }

    /// What is not checked in a function and in all that it calls.
    fn gaps(&self, name: &'t str) -> Gaps {
        let mut gaps = Gaps::default();
        for (name, node) in self.graph.reach(name) {
            self.facts.get(name).inspect(|facts| gaps.extend(&facts.gaps));
            if let Form::Unchanged(reason) = &node.form {
                let reasons = vec![format!(
                    "races are not looked for, and `{name}` is not checked, since {reason}"
                )];
                gaps.extend(&Gaps { reasons, writes_unseen: true, synchronises_unseen: true });
            }
        }
        gaps
    }

    /// Completes what rests on all functions, and describes the program.
    pub(super) fn describe(&mut self) -> Unit {
        let (tree, graph) = (self.tree, self.graph);
        let mut unit = Unit::default();
        for (&name, node) in &graph.nodes {
            let (own, definition) = (name.to_owned(), node.definitions.first());
            match (&node.form, definition) {
                (Form::Helper, None)
                    if graph.nodes.values().any(|it| it.callees.contains(name)) =>
                {
                    unit.imports.push(own)
                }
                (Form::Helper, Some(_)) if node.is_exported => {
                    let mut gaps = self.gaps(name);
                    if self.settings.checks.barrier && graph.reaches(name, BuiltIn::is_collective) {
                        let how = if has_uniform_barriers(tree, graph, name) {
                            "the calls"
                        } else {
                            "the barriers"
                        };
                        gaps.reasons.push(format!("{how} of `{name}` are not checked for divergence, since it is compiled apart"));
                    }
                    unit.exports.push(Export { name: own, gaps });
                }
                (Form::Kernel, Some(kernel)) => {
                    unit.kernels.push(Kernel {
                        name: own,
                        status: Status::Checked(self.interface(name, kernel).into()),
                    });
                }
                (Form::Unchanged(reason), _) if node.is_kernel => {
                    let is_selected = (self.settings.selects)(name);
                    let status = if is_selected {
                        Status::Unchecked(reason.clone())
                    } else {
                        Status::NotSelected
                    };
                    unit.kernels.push(Kernel { name: own, status });
                }
                _ => {}
            }
        }
        unit
    }

    fn interface(&mut self, name: &'t str, kernel: &Function) -> Interface {
        let (tree, settings, reach) = (self.tree, self.settings, self.graph.reach(name));
        let has_imports =
            reach.clone().any(|(_, it)| it.form == Form::Helper && it.definitions.is_empty());
        let mut gaps = self.gaps(name);
        if !settings.has_wide_atomics && (settings.checks.race || settings.checks.uninit) {
            gaps.reasons.push("races and unwritten local memory are not looked for, since the device lacks cl_khr_int64_base_atomics".to_owned());
        }
        let acquires = has_imports
            || reach.clone().any(|(name, _)| self.facts.get(name).is_some_and(|it| it.acquires));
        let order =
            u64::from(acquires) * MAY_ACQUIRE + u64::from(gaps.synchronises_unseen) * IGNORES_RACES;
        self.edits.insert_before(
            kernel.span.start,
            &format!("enum {{ clsan_order_of_{name} = {order} }}; "),
        );

        let computes_with_reals = reach.clone().any(|(_, node)| node.computes_with_reals);
        let parameter = |(index, id): (usize, SymbolId)| {
            let target = tree.types.element(tree[id].ty);
            let is_fixed =
                |it: clscope_clc::Type| it.qualifiers.space == Some(AddressSpace::Constant);
            let is_const = target.is_some_and(|it| it.qualifiers.is_const);
            Parameter {
                index: index as u64,
                name: tree[id].name.to_string(),
                kind: kind(tree, id),
                may_write: !target.is_some_and(is_fixed)
                    && (self.flows.may_write(id) || (gaps.writes_unseen && !is_const)),
                has_shadow: has_shadow(tree, id, settings),
                cell_shift: target
                    .filter(|&it| *tree.types.kind(it) != TypeKind::Void)
                    .map_or(0, |it| cell_shift(tree, it)),
                real_size: (target.and_then(|it| tree.types.lanes(it)))
                    .filter(|(scalar, _)| computes_with_reals && scalar.is_float())
                    .map(|(scalar, _)| scalar.size() as u8),
            }
        };
        let parameters = Vec::from_iter(object_parameters(tree, kernel.symbol).map(parameter));
        let own_cells = self.facts.get(name).map_or(0, |facts| facts.local_cells);
        let has_local =
            own_cells > 0 || parameters.iter().any(|it| it.kind == ParameterKind::Local);
        let needs_cells = (has_local && settings.tracks_local())
            || (settings.has_cells() && self.has_copies_in(name));
        let functions = self.original_reach(name);
        self.sites.set_reach(name, functions);
        Interface {
            arity: tree[kernel.symbol].signature().map_or(0, |it| it.parameters.len() as u64),
            parameters,
            local_cells: needs_cells.then_some(RING_CELLS + own_cells),
            tracks_local: settings.tracks_local(),
            finds_races: settings.finds_races() && !gaps.synchronises_unseen,
            dimensions: if has_imports || gaps.synchronises_unseen {
                3
            } else {
                self.dimensions(name)
            },
            gaps,
        }
    }

    /// How many dimensions a kernel asks about. One that asks about none is taken to have one.
    fn dimensions(&self, kernel: &'t str) -> u64 {
        let tree = self.tree;
        let asked = |&(built_in, call): &(BuiltIn, _)| match built_in {
            BuiltIn::Id | BuiltIn::Extent => {
                let dimension =
                    callee(tree, &tree[call]).and_then(|(_, it)| tree[*it.first()?].value);
                dimension.map_or(3, |dimension| dimension.clamp(0, 2) as u64 + 1)
            }
            BuiltIn::LinearId | BuiltIn::Collective => 3,
            // Work-items that count themselves need no id.
            BuiltIn::Atomic(_) => 3,
            _ => 1,
        };
        self.graph.reach(kernel).flat_map(|(_, node)| &node.built_ins).map(asked).max().unwrap_or(1)
    }
}
