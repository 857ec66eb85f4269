//! A kernel's first and last statements, and the cells of its `local` variables.

use std::mem;

use clscope_clc::AddressSpace;
use clscope_clc::tree::{Function, SymbolKind};
use clscope_protocol::sanitize::ParameterKind;

use super::origins::cell_shift;
use super::parameters::{kind, object_parameters};
use super::rewriter::Rewriter;

/// Cells go in local memory if so much is left over, and if the kernel then needs at most so much.
const LOCAL_MARGIN: u64 = 1 << 10;
const MOST_LOCAL_BYTES: u64 = 48 << 10;

impl<'t> Rewriter<'t> {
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
}
