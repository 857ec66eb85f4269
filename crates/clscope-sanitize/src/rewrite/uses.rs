//! What is done with each expression.

use clscope_clc::tree::{ExprId, ExprKind, StmtKind, SymbolId};
use clscope_clc::{AddressSpace, Tree, TypeKind, UnaryOp};
use foldhash::{HashMap, HashSet};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Use {
    /// An lvalue is read.
    #[default]
    Value,
    /// It is all of a statement.
    Statement,
    /// It is evaluated only for what that does.
    Discarded,
    /// It is not read: it is assigned to, its address is taken, or a part of it is selected.
    Place,
    /// It initializes this private variable.
    Initializer(SymbolId),
    /// It initializes a part of a private struct or array.
    Element,
    Returned,
    /// Inline assembly writes it.
    Output,
}

#[derive(Default)]
pub(super) struct Uses {
    all: HashMap<ExprId, Use>,
    /// The variables that may change other than by their names.
    addressed: HashSet<SymbolId>,
    /// Those that are the target of a plain assignment.
    assigned: HashSet<SymbolId>,
}

impl Uses {
    pub(super) fn of(tree: &Tree) -> Self {
        let mut uses = Self::default();
        for (_, statement) in tree.stmts() {
            match &statement.kind {
                &StmtKind::Expression(expr) => uses.set(expr, Use::Statement),
                &StmtKind::For { step: Some(step), .. } => uses.set(step, Use::Discarded),
                &StmtKind::Return(Some(expr)) => uses.set(expr, Use::Returned),
                StmtKind::Assembly { outputs, .. } => {
                    outputs.iter().for_each(|&output| uses.address(tree, output, Use::Output));
                }
                _ => {}
            }
        }
        for (id, symbol) in tree.symbols() {
            let is_private = symbol.ty.qualifiers.space == Some(AddressSpace::Private);
            symbol
                .initializer
                .filter(|_| is_private)
                .inspect(|&it| uses.set(it, Use::Initializer(id)));
        }
        // Backwards, so that each expression comes before its operands.
        for (id, _) in Vec::from_iter(tree.exprs()).into_iter().rev() {
            uses.set_operands(tree, id);
        }
        uses
    }

    fn set_operands(&mut self, tree: &Tree, id: ExprId) {
        let (expr, own) = (&tree[id], self.get(id));
        if let ExprKind::Assignment(None, target, _) = expr.kind
            && let ExprKind::Name(Some(variable)) = tree.without_parentheses(target).kind
        {
            self.assigned.insert(variable);
        }
        if let Some(target) = expr.changed_operand() {
            return self.set(target, Use::Place);
        }
        match &expr.kind {
            &ExprKind::Unary(UnaryOp::AddressOf, operand) => {
                self.address(tree, operand, Use::Place)
            }
            &ExprKind::Parenthesized(inner) if expr.is_lvalue => self.set(inner, Use::Place),
            &ExprKind::Parenthesized(inner) if self.is_discarded(id) => {
                self.set(inner, Use::Discarded)
            }
            ExprKind::Member(it) | ExprKind::Swizzle(it, _) if !it.is_arrow => {
                self.set(it.base, Use::Place)
            }
            &ExprKind::Index(base, _) if tree.types.lanes(tree[base].ty).is_some() => {
                self.set(base, Use::Place)
            }
            &ExprKind::Comma(first, _) => self.set(first, Use::Discarded),
            &ExprKind::Cast(operand) if *tree.types.kind(expr.ty) == TypeKind::Void => {
                self.set(operand, Use::Discarded);
            }
            &ExprKind::CompoundLiteral(list)
                if expr.ty.qualifiers.space == Some(AddressSpace::Private) =>
            {
                self.set(list, Use::Element);
            }
            ExprKind::List(elements) if matches!(own, Use::Initializer(_) | Use::Element) => {
                elements.iter().for_each(|&element| self.set(element, Use::Element));
            }
            // The last statement gives the value.
            &ExprKind::Statements(block) => {
                if let StmtKind::Block(all) = &tree[block].kind
                    && let Some(&StmtKind::Expression(last)) = all.last().map(|&it| &tree[it].kind)
                {
                    self.set(last, Use::Value);
                }
            }
            _ => {}
        }
    }

    fn set(&mut self, expr: ExprId, how: Use) {
        self.all.insert(expr, how);
    }

    fn address(&mut self, tree: &Tree, operand: ExprId, how: Use) {
        self.set(operand, how);
        if let ExprKind::Name(Some(symbol)) = tree.without_parentheses(operand).kind {
            self.addressed.insert(symbol);
        }
    }

    pub(super) fn get(&self, expr: ExprId) -> Use {
        self.all.get(&expr).copied().unwrap_or_default()
    }

    pub(super) fn is_discarded(&self, expr: ExprId) -> bool {
        matches!(self.get(expr), Use::Statement | Use::Discarded)
    }

    pub(super) fn is_assigned(&self, variable: SymbolId) -> bool {
        self.assigned.contains(&variable)
    }

    pub(super) fn is_addressed(&self, variable: SymbolId) -> bool {
        self.addressed.contains(&variable)
    }
}
