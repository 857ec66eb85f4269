//! Makes the node of each operator, with its type and, for an integer constant, its value.
//!
//! Where an operand's type is unknown or does not suit the operator, the result's is unknown.

use super::parser::Parser;
use crate::operator::{BinaryOp, UnaryOp};
use crate::tree::{Expr, ExprId, ExprKind, Selection, SymbolId};
use crate::types::{AddressSpace, Qualifiers, Scalar, Type, TypeKind};

impl Parser<'_> {
    pub(super) fn add(&mut self, expr: Expr) -> ExprId {
        self.tree.exprs.push(expr);
        ExprId(self.tree.exprs.len() - 1)
    }

    /// Adds an expression that is no lvalue. It reaches from `start` to the last token taken.
    pub(super) fn value(
        &mut self,
        start: usize,
        kind: ExprKind,
        ty: Type,
        value: Option<i128>,
    ) -> ExprId {
        let (span, value) = (self.since(start), self.converted(value, ty));
        self.add(Expr {
            span,
            kind,
            ty: ty.unqualified(),
            is_lvalue: false,
            is_evaluated: true,
            value,
        })
    }

    /// Adds an expression that may be an lvalue.
    pub(super) fn object(
        &mut self,
        start: usize,
        kind: ExprKind,
        ty: Type,
        is_lvalue: bool,
    ) -> ExprId {
        let (span, ty) = (self.since(start), if is_lvalue { ty } else { ty.unqualified() });
        self.add(Expr { span, kind, ty, is_lvalue, is_evaluated: true, value: None })
    }

    pub(super) fn converted(&self, value: Option<i128>, ty: Type) -> Option<i128> {
        let &TypeKind::Scalar(scalar) = self.tree.types.kind(ty) else { return None };
        scalar.convert(value?)
    }

    pub(super) fn value_type(&mut self, expr: ExprId) -> Type {
        self.tree.types.decayed(self.tree[expr].ty)
    }

    fn start(&self, expr: ExprId) -> usize {
        self.tree[expr].span.start
    }

    pub(super) fn or_unknown(&mut self, ty: Option<Type>) -> Type {
        ty.unwrap_or_else(|| self.tree.types.unknown())
    }

    pub(super) fn number_type(&mut self, lanes: Option<(Scalar, u8)>) -> Type {
        let ty = lanes.map(|(scalar, lanes)| self.tree.types.number(scalar, lanes));
        self.or_unknown(ty)
    }

    pub(super) fn lanes(&self, expr: ExprId) -> Option<(Scalar, u8)> {
        self.tree.types.lanes(self.tree[expr].ty)
    }

    /// What `pointer`, which may be an array, points to.
    pub(super) fn pointee(&mut self, pointer: ExprId) -> Option<Type> {
        let pointer = self.value_type(pointer);
        self.tree.types.element(pointer)
    }

    /// Something of any type, in any address space.
    fn unknown_object(&mut self) -> Type {
        self.tree.types.unknown().or_in(AddressSpace::Generic)
    }

    pub(super) fn unary(&mut self, start: usize, operator: UnaryOp, operand: ExprId) -> ExprId {
        let kind = ExprKind::Unary(operator, operand);
        let ty = match operator {
            UnaryOp::Dereference => {
                let ty = self.pointee(operand).unwrap_or_else(|| self.unknown_object());
                return self.object(start, kind, ty, true);
            }
            UnaryOp::AddressOf => self.tree.types.pointer(self.tree[operand].ty),
            UnaryOp::Plus | UnaryOp::Minus | UnaryOp::Complement => {
                self.number_type(self.lanes(operand).map(promoted))
            }
            UnaryOp::Not => {
                let lanes = self.pointee(operand).map(|_| (Scalar::Int, 1));
                self.number_type(lanes.or(self.lanes(operand)).map(truth))
            }
            _ => self.tree[operand].ty,
        };
        self.value(
            start,
            kind,
            ty,
            self.tree[operand].value.and_then(|value| operator.apply(value)),
        )
    }

    pub(super) fn binary(&mut self, operator: BinaryOp, left: ExprId, right: ExprId) -> ExprId {
        let (start, kind) = (self.start(left), ExprKind::Binary(operator, left, right));
        let result = match (self.pointee(left), self.pointee(right)) {
            (None, None) => None,
            _ if operator.is_test() => Some(self.tree.types.number(Scalar::Int, 1)),
            (Some(_), Some(_)) => Some(self.tree.types.number(self.tree.types.address(true), 1)),
            (Some(target), None) | (None, Some(target)) => Some(self.tree.types.pointer(target)),
        };
        if let Some(ty) = result {
            return self.value(start, kind, ty, None);
        }
        let operands = match operator.is_shift() {
            true => self.lanes(left).map(promoted),
            false => self.lanes(left).zip(self.lanes(right)).map(common),
        };
        let value = operands.and_then(|(scalar, _)| {
            let [left, right] = [left, right].map(|one| scalar.convert(self.tree[one].value?));
            // OpenCL C takes a shift's count modulo the width.
            let mask = if operator.is_shift() { i128::from(8 * scalar.size() - 1) } else { -1 };
            operator.apply(left, right.map(|right| right & mask))
        });
        let ty = self.number_type(if operator.is_test() { operands.map(truth) } else { operands });
        self.value(start, kind, ty, value)
    }

    pub(super) fn assign(
        &mut self,
        operator: Option<BinaryOp>,
        target: ExprId,
        value: ExprId,
    ) -> ExprId {
        let kind = ExprKind::Assignment(operator, target, value);
        self.value(self.start(target), kind, self.tree[target].ty, None)
    }

    pub(super) fn comma(&mut self, left: ExprId, right: ExprId) -> ExprId {
        let ty = self.value_type(right);
        self.value(self.start(left), ExprKind::Comma(left, right), ty, None)
    }

    pub(super) fn conditional(
        &mut self,
        condition: ExprId,
        yes: Option<ExprId>,
        no: ExprId,
    ) -> ExprId {
        let kind = ExprKind::Conditional(condition, yes, no);
        let yes = yes.unwrap_or(condition);
        let ty = match (self.pointee(yes), self.pointee(no), self.lanes(yes).zip(self.lanes(no))) {
            (Some(first), Some(second), _) => self.common_pointer(first, second),
            (Some(target), ..) | (_, Some(target), _) => self.tree.types.pointer(target),
            (.., Some(pair)) => match (common(pair), self.lanes(condition)) {
                // A vector chooses lane by lane, and then scalars are not promoted.
                ((_, 1), Some((_, lanes @ 2..))) => {
                    self.tree.types.number(pair.0.0.max(pair.1.0), lanes)
                }
                (both, _) => self.number_type(Some(both)),
            },
            _ => {
                let (first, second) = (self.value_type(yes), self.value_type(no));
                self.or_unknown((first == second).then_some(first))
            }
        };
        let chosen = self.tree[condition].value.map(|value| if value != 0 { yes } else { no });
        self.value(self.start(condition), kind, ty, chosen.and_then(|one| self.tree[one].value))
    }

    fn common_pointer(&mut self, first: Type, second: Type) -> Type {
        let is_void = |ty| *self.tree.types.kind(ty) == TypeKind::Void;
        let mut target = if is_void(second) { second } else { first };
        target.qualifiers = first.qualifiers.and(second.qualifiers);
        if first.qualifiers.space != second.qualifiers.space {
            // Without a generic space, one of the two is `(void *)0`.
            match (is_void(first), is_void(second)) {
                (true, false) if !self.tree.types.target.has_generic_space => target = second,
                (false, true) if !self.tree.types.target.has_generic_space => target = first,
                _ => target.qualifiers.space = Some(AddressSpace::Generic),
            }
        }
        self.tree.types.pointer(target)
    }

    pub(super) fn index(&mut self, base: ExprId, index: ExprId) -> ExprId {
        let (start, kind) = (self.start(base), ExprKind::Index(base, index));
        let Expr { ty, is_lvalue, .. } = self.tree[base];
        if let TypeKind::Vector(scalar, _) = *self.tree.types.kind(ty) {
            let lane = self.tree.types.number(scalar, 1).with(ty.qualifiers);
            return self.object(start, kind, lane, is_lvalue);
        }
        let element = self.pointee(base).or_else(|| self.pointee(index));
        let element = element.unwrap_or_else(|| self.unknown_object());
        self.object(start, kind, element, true)
    }

    /// `base.name` or `base->name`.
    pub(super) fn select(&mut self, base: ExprId, is_arrow: bool, name: &str) -> ExprId {
        let (whole, is_lvalue) = match is_arrow {
            true => (self.pointee(base).unwrap_or_else(|| self.unknown_object()), true),
            false => (self.tree[base].ty, self.tree[base].is_lvalue),
        };
        let types = &mut self.tree.types;
        let swizzle =
            types.lanes(whole).and_then(|(scalar, count)| Some((scalar, swizzle(name, count)?)));
        let (kind, ty) = if let Some((scalar, lanes)) = swizzle {
            let offset = Some(u64::from(lanes[0]) * scalar.size());
            let ty = types.number(scalar, lanes.len() as u8);
            (ExprKind::Swizzle(Selection { base, is_arrow, offset }, lanes), ty)
        } else {
            let fields = types.record(whole).map_or(&[][..], |record| &record.fields);
            let field = fields.iter().find(|field| *field.name == *name);
            let (ty, offset) = field.map(|field| (field.ty, field.offset)).unzip();
            let selection = Selection { base, is_arrow, offset: offset.flatten() };
            (ExprKind::Member(selection), self.or_unknown(ty))
        };
        let inherited = Qualifiers { is_restrict: false, ..whole.qualifiers };
        self.object(self.start(base), kind, ty.with(inherited), is_lvalue)
    }

    pub(super) fn compound_literal(&mut self, start: usize, list: ExprId, ty: Type) -> ExprId {
        let space =
            if self.is_at_file_scope() { AddressSpace::Global } else { AddressSpace::Private };
        self.object(start, ExprKind::CompoundLiteral(list), ty.or_in(space), true)
    }

    /// `sizeof` or one of its relatives, of the type `of`.
    pub(super) fn measure(
        &mut self,
        start: usize,
        keyword: &str,
        operand: Option<ExprId>,
        of: Type,
    ) -> ExprId {
        let types = &mut self.tree.types;
        let value = match keyword {
            "vec_step" => types.lanes(of).map(|(_, lanes)| u64::from(lanes).next_power_of_two()),
            "sizeof" => types.layout(of).map(|layout| layout.size),
            // A variable or a field may be aligned otherwise than its type.
            _ if operand.is_some() => None,
            _ => types.layout(of).map(|layout| layout.alignment),
        };
        let ty = types.number(types.address(false), 1);
        self.value(start, ExprKind::TypeQuery(operand), ty, value.map(i128::from))
    }

    pub(super) fn call(&mut self, callee: ExprId, arguments: Vec<ExprId>) -> ExprId {
        let named = self.tree.without_parentheses(callee);
        let name = &*self.tokens[named.span.start].text;
        let result = match named.kind {
            ExprKind::Name(None) => self.built_in_result(name, &arguments),
            ExprKind::Name(Some(symbol)) if self.tree[symbol].signature().is_some() => {
                let overload = self.overload(symbol, &arguments);
                overload.and_then(|symbol| self.result(self.tree[symbol].ty))
            }
            _ => self.result(named.ty),
        };
        let ty = self.or_unknown(result);
        self.value(self.start(callee), ExprKind::Call(callee, arguments), ty, None)
    }

    fn result(&self, callee: Type) -> Option<Type> {
        let function = match *self.tree.types.kind(callee) {
            TypeKind::Block(function) => function,
            _ => callee,
        };
        let TypeKind::Function(result) = *self.tree.types.kind(function) else { return None };
        Some(result)
    }

    /// The function that is called, if `last` is not overloadable or the types match exactly.
    fn overload(&mut self, last: SymbolId, arguments: &[ExprId]) -> Option<SymbolId> {
        let given: Vec<_> = arguments.iter().map(|&argument| self.value_type(argument)).collect();
        let tree = &self.tree;
        let fits = |&symbol: &SymbolId| {
            tree[symbol].signature().is_some_and(|signature| {
                let wanted = signature.parameters.iter().map(|&one| tree[one].ty.unqualified());
                !signature.is_overloadable || wanted.eq(given.iter().copied())
            })
        };
        tree.overloads(last).find(fits)
    }
}

fn promoted((scalar, lanes): (Scalar, u8)) -> (Scalar, u8) {
    (if lanes == 1 { scalar.promoted() } else { scalar }, lanes)
}

/// A scalar takes the type of a vector beside it.
fn common(pair: ((Scalar, u8), (Scalar, u8))) -> (Scalar, u8) {
    match pair {
        ((left, 1), (right, 1)) => (left.common(right), 1),
        ((_, 1), vector) | (vector, _) => vector,
    }
}

/// The type of a comparison of these.
pub(super) fn truth((scalar, lanes): (Scalar, u8)) -> (Scalar, u8) {
    (if lanes == 1 { Scalar::Int } else { Scalar::integer(scalar.size(), true) }, lanes)
}

/// The lanes that `name` picks of a vector that has `count`. There is at least one.
fn swizzle(name: &str, count: u8) -> Option<Vec<u8>> {
    // Qualcomm's lanes go on from `.sg` to `.sv`. A vector of 3 is halved as one of 4.
    let (all, half) = (0..count.checked_next_multiple_of(2)?, count.div_ceil(2));
    let letter = |letter| "xyzw".find(letter).or("rgba".find(letter)).map(|lane| lane as u8);
    let lanes: Vec<_> = match (name, name.strip_prefix(['s', 'S'])) {
        ("lo", _) => all.take(half.into()).collect(),
        ("hi", _) => all.skip(half.into()).collect(),
        ("even", _) => all.step_by(2).collect(),
        ("odd", _) => all.skip(1).step_by(2).collect(),
        (_, Some(digits)) => {
            digits.chars().map(|digit| Some(digit.to_digit(32)? as u8)).collect::<Option<_>>()?
        }
        _ => name.chars().map(letter).collect::<Option<_>>()?,
    };
    (count > 1 && (1..=16).contains(&lanes.len())).then_some(lanes)
}
