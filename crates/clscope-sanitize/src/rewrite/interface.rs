//! What the host is told of a rewritten program: each kernel's parameters, needs and gaps.

use clscope_clc::tree::{Function, SymbolId};
use clscope_clc::{AddressSpace, Type, TypeKind};
use clscope_protocol::sanitize::{
    Export, Gaps, Interface, Kernel, Parameter, ParameterKind, Status, Unit,
};

use super::origins::cell_shift;
use super::parameters::{has_shadow, kind, object_parameters};
use super::rewriter::Rewriter;
use crate::analysis::{BuiltIn, Form, callee, has_uniform_barriers};
use crate::device::{IGNORES_RACES, MAY_ACQUIRE, RING_CELLS};

impl<'t> Rewriter<'t> {
    fn has_copies_in(&self, kernel: &'t str) -> bool {
        self.replaces_copies && self.graph.reaches(kernel, |it| matches!(it, BuiltIn::Copy { .. }))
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
            let is_fixed = |it: Type| it.qualifiers.space == Some(AddressSpace::Constant);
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
