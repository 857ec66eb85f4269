//! The operands that expressions are made of: names, literals, and what is in parentheses.

use super::keywords::Word;
use super::parser::Parser;
use crate::error::Result;
use crate::literal;
use crate::token::TokenKind;
use crate::tree::{Expr, ExprId, ExprKind, StmtKind, SymbolKind};
use crate::types::{AddressSpace, Scalar, TypeKind};

impl Parser<'_> {
    pub(super) fn primary(&mut self) -> Result<ExprId> {
        match (self.kind(0), self.peek(0)) {
            (_, "(") if self.peek(1) == "{" => self.statement_expression(),
            (_, "(") => {
                let (start, inner) = (self.position(), self.condition()?);
                let (span, kind) = (self.since(start), ExprKind::Parenthesized(inner));
                Ok(self.add(Expr { span, kind, ..self.tree[inner] }))
            }
            (_, "^") => self.block_literal(),
            (_, "_Generic") => self.generic(),
            (_, "__builtin_offsetof") => {
                let (start, _) = (self.position(), self.take());
                self.skip_brackets()?;
                let ty = self.tree.types.number(self.tree.types.address(false), 1);
                Ok(self.value(start, ExprKind::TypeQuery(None), ty, None))
            }
            (Some(TokenKind::Name), _) => self.name(),
            (Some(TokenKind::Number | TokenKind::Character), _) => Ok(self.number()),
            (Some(TokenKind::String | TokenKind::Deferred), _) => Ok(self.strings()),
            _ => Err(self.expected("an expression")),
        }
    }

    fn name(&mut self) -> Result<ExprId> {
        let start = self.position();
        match self.word(0) {
            Some(Word::Declared(id)) => {
                self.skip(1);
                let (symbol, kind) = (&self.tree[id], ExprKind::Name(Some(id)));
                let is_lvalue = matches!(symbol.kind, SymbolKind::Variable | SymbolKind::Parameter);
                let (span, ty, value) = (self.since(start), symbol.ty, symbol.value);
                Ok(self.add(Expr { span, kind, ty, is_lvalue, is_evaluated: true, value }))
            }
            Some(Word::Undeclared) => {
                let name = self.take();
                let (ty, value) = self.built_in_constant(name);
                Ok(self.value(start, ExprKind::Name(None), ty, value))
            }
            _ => Err(self.expected("an expression")),
        }
    }

    fn number(&mut self) -> ExprId {
        let (start, text) = (self.position(), self.take());
        let (scalar, value) = match literal::integer(text) {
            Some(integer) => (integer_type(&integer), Some(integer.value.into())),
            None if text.ends_with('\'') => {
                (Some(Scalar::Int), literal::character(text).map(i128::from))
            }
            None if text.ends_with(['f', 'F']) => (Some(Scalar::Float), None),
            None if text.ends_with(['h', 'H']) => (Some(Scalar::Half), None),
            None => (
                text.ends_with(|last| matches!(last, '0'..='9' | '.')).then_some(Scalar::Double),
                None,
            ),
        };
        let ty = self.tree.types.of(scalar.map_or(TypeKind::Unknown, TypeKind::Scalar));
        self.value(start, ExprKind::Literal, ty, value)
    }

    fn strings(&mut self) -> ExprId {
        let (start, mut length, mut is_string) = (self.position(), Some(1), false);
        while let Some(kind @ (TokenKind::String | TokenKind::Deferred)) = self.kind(0) {
            let text = self.take();
            let own = literal::string_length(text).filter(|_| kind == TokenKind::String);
            length = length.zip(own).map(|(length, own)| length + own as u64);
            is_string |= text.ends_with('"');
        }
        let types = &mut self.tree.types;
        if !is_string {
            let ty = types.unknown();
            return self.value(start, ExprKind::Literal, ty, None);
        }
        let character = types.number(Scalar::Char, 1).or_in(AddressSpace::Constant);
        let ty = types.array(character, length);
        self.object(start, ExprKind::Literal, ty, true)
    }

    /// GNU's `({ a; b; })`, whose value is that of its last statement.
    fn statement_expression(&mut self) -> Result<ExprId> {
        let (start, _) = (self.position(), self.take());
        let block = self.block()?;
        self.expect(")")?;
        let last = match &self.tree[block].kind {
            StmtKind::Block(statements) => statements.last().map(|&last| &self.tree[last].kind),
            _ => None,
        };
        let ty = match last {
            Some(&StmtKind::Expression(value)) => self.value_type(value),
            _ => self.tree.types.unknown(),
        };
        Ok(self.value(start, ExprKind::Statements(block), ty, None))
    }

    /// OpenCL C 2.0's `^int (int a) { return a; }`.
    fn block_literal(&mut self) -> Result<ExprId> {
        let (start, _) = (self.position(), self.take());
        let parameters = match self.peek(0) {
            "{" => Vec::new(),
            "(" => self.parameters()?,
            _ => {
                let base = self.specifiers()?;
                self.declarator(base)?.parameters.unwrap_or_default().0
            }
        };
        let body = self.with_parameters(&parameters, Self::block)?;
        let function = self.tree.types.unknown();
        let ty = self.tree.types.of(TypeKind::Block(function));
        Ok(self.value(start, ExprKind::Block(body), ty, None))
    }

    /// The choice is left to the compiler.
    fn generic(&mut self) -> Result<ExprId> {
        let (start, _) = (self.position(), self.take());
        self.expect("(")?;
        self.unevaluated(Self::assignment)?;
        self.expect(",")?;
        let choices = self.list(")", |parser| {
            if !parser.accept("default") {
                parser.type_name()?;
            }
            parser.expect(":")?;
            parser.assignment()
        })?;
        let ty = self.tree.types.unknown();
        Ok(self.value(start, ExprKind::Generic(choices), ty, None))
    }
}

/// The first type that the suffix allows and that holds the value. `None` for a `long long`.
fn integer_type(integer: &literal::Integer) -> Option<Scalar> {
    let value = i128::from(integer.value);
    let allows = |scalar: &Scalar| {
        let has_sign = match scalar.is_signed() {
            true => !integer.is_unsigned,
            false => integer.is_unsigned || !integer.is_decimal,
        };
        has_sign
            && scalar.size() >= 4 << integer.longs.min(2)
            && scalar.convert(value) == Some(value)
    };
    [Scalar::Int, Scalar::UInt, Scalar::Long, Scalar::ULong].into_iter().find(allows)
}
