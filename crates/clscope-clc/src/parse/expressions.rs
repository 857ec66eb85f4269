//! Expressions with operators. Chains of them are read in loops, so their length is not limited.

use super::parser::Parser;
use crate::error::Result;
use crate::operator::{BinaryOp, UnaryOp};
use crate::tree::{ExprId, ExprKind};
use crate::types::TypeKind;

/// The left part of an operator that groups to the right.
enum Waiting {
    Assignment(Option<BinaryOp>, ExprId),
    Conditional(ExprId, Option<ExprId>),
}

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Result<ExprId> {
        let mut left = self.assignment()?;
        while self.accept(",") {
            let right = self.assignment()?;
            left = self.comma(left, right);
        }
        Ok(left)
    }

    /// An expression with no comma outside brackets.
    pub(super) fn assignment(&mut self) -> Result<ExprId> {
        let mut waiting = Vec::new();
        let mut right = self.binary_chain()?;
        while let Some(left) = self.waiting(right)? {
            waiting.push(left);
            right = self.binary_chain()?;
        }
        Ok(waiting.into_iter().rfold(right, |right, left| match left {
            Waiting::Assignment(operator, target) => self.assign(operator, target, right),
            Waiting::Conditional(condition, yes) => self.conditional(condition, yes, right),
        }))
    }

    /// Takes the `=`, the `+=` or the `? b :` after `left`.
    fn waiting(&mut self, left: ExprId) -> Result<Option<Waiting>> {
        if self.accept("?") {
            let yes = if self.at(":") { None } else { Some(self.nested(Self::expression)?) };
            return self.expect(":").map(|()| Some(Waiting::Conditional(left, yes)));
        }
        let Some(stem) = self.peek(0).strip_suffix('=') else { return Ok(None) };
        self.skip(1);
        Ok(Some(Waiting::Assignment(BinaryOp::parse(stem).map(|(operator, _)| operator), left)))
    }

    fn binary_chain(&mut self) -> Result<ExprId> {
        // Left operands with their operators, in rising precedence.
        let mut waiting: Vec<(ExprId, BinaryOp, u8)> = Vec::new();
        loop {
            let mut right = self.nested(Self::prefixed)?;
            let next = BinaryOp::parse(self.peek(0));
            let is_complete = |left: &mut (_, _, u8)| next.is_none_or(|(_, next)| left.2 >= next);
            while let Some((left, operator, _)) = waiting.pop_if(is_complete) {
                right = self.binary(operator, left, right);
            }
            let Some((operator, precedence)) = next else { return Ok(right) };
            self.skip(1);
            waiting.push((right, operator, precedence));
        }
    }

    /// An operand with any casts and unary operators before it.
    pub(super) fn prefixed(&mut self) -> Result<ExprId> {
        let start = self.position();
        while self.accept("__extension__") {}
        if let Some(operator) = UnaryOp::prefix(self.peek(0)) {
            self.skip(1);
            let operand = self.nested(Self::prefixed)?;
            return Ok(self.unary(start, operator, operand));
        }
        let operand = match self.peek(0) {
            "sizeof" | "vec_step" | "_Alignof" | "__alignof__" | "__alignof" => {
                return self.type_query();
            }
            "(" if self.begins_type_name(1) => return self.after_type(),
            _ => self.primary()?,
        };
        self.postfixed(operand)
    }

    /// A cast, a vector literal or a compound literal.
    fn after_type(&mut self) -> Result<ExprId> {
        let start = self.position();
        let ty = self.parenthesized_type()?;
        let is_vector = matches!(self.tree.types.kind(ty), TypeKind::Vector(..));
        let literal = if self.at("{") {
            let has_open_length =
                self.tokens[..self.end()].iter().rev().nth(2).is_some_and(|open| open.is("["));
            let (list, ty) = self.initializer(ty, has_open_length)?;
            self.compound_literal(start, list, ty)
        } else if is_vector && self.at("(") && self.peek(1) != "{" && !self.begins_type_name(1) {
            self.skip(1);
            let lanes = self.list(")", Self::assignment)?;
            self.value(start, ExprKind::Vector(lanes), ty, None)
        } else {
            let operand = self.nested(Self::prefixed)?;
            return Ok(self.value(start, ExprKind::Cast(operand), ty, self.tree[operand].value));
        };
        self.postfixed(literal)
    }

    fn type_query(&mut self) -> Result<ExprId> {
        let (start, keyword) = (self.position(), self.take());
        let is_literal = || self.after_brackets(0).is_some_and(|after| self.peek(after) == "{");
        if self.at("(") && self.begins_type_name(1) && !is_literal() {
            let ty = self.unevaluated(Self::parenthesized_type)?;
            return Ok(self.measure(start, keyword, None, ty));
        }
        let operand = self.unevaluated(|parser| parser.nested(Self::prefixed))?;
        Ok(self.measure(start, keyword, Some(operand), self.tree[operand].ty))
    }

    pub(super) fn unevaluated<T>(
        &mut self,
        parse: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        let first = self.tree.exprs.len();
        let result = parse(self);
        self.tree.exprs[first..].iter_mut().for_each(|expr| expr.is_evaluated = false);
        result
    }

    fn postfixed(&mut self, mut operand: ExprId) -> Result<ExprId> {
        let start = self.tree[operand].span.start;
        while matches!(self.peek(0), "[" | "(" | "." | "->" | "++" | "--") {
            operand = match self.take() {
                "[" => {
                    let index = self.expression()?;
                    self.expect("]")?;
                    self.index(operand, index)
                }
                "(" => {
                    let arguments = self.list(")", Self::argument)?;
                    self.call(operand, arguments)
                }
                "++" => self.unary(start, UnaryOp::PostIncrement, operand),
                "--" => self.unary(start, UnaryOp::PostDecrement, operand),
                operator => {
                    let name = self.expect_name()?;
                    self.select(operand, operator == "->", &name)
                }
            };
        }
        Ok(operand)
    }

    /// Some built-ins take a type.
    fn argument(&mut self) -> Result<ExprId> {
        if !self.word(0).is_some_and(|word| word.is_specifier()) {
            return self.assignment();
        }
        let start = self.position();
        let ty = self.nested(Self::type_name)?;
        Ok(self.value(start, ExprKind::Type, ty, None))
    }
}
