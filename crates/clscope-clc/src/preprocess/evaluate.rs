//! Works out the expression of an `#if`.

use crate::literal;
use crate::operator::{BinaryOp, UnaryOp};
use crate::token::{Token, TokenKind};

const DEEPEST: usize = 256;

/// None if it is malformed or divides by zero. Names count as 0.
pub(super) fn evaluate(tokens: &[Token]) -> Option<bool> {
    let mut parser = Parser { tokens, depth: 0 };
    let value = parser.conditional()?;
    value.truth().filter(|_| parser.tokens.is_empty())
}

/// An `intmax_t` or a `uintmax_t`.
#[derive(Clone, Copy)]
struct Value {
    /// None after a division by zero, which is a fault only if the value is needed.
    number: Option<i128>,
    is_unsigned: bool,
}

impl Value {
    fn new(number: Option<i128>, is_unsigned: bool) -> Self {
        let wrap = |n: i128| if is_unsigned { (n as u64).into() } else { (n as i64).into() };
        Self { number: number.map(wrap), is_unsigned }
    }

    fn truth(self) -> Option<bool> {
        self.number.map(|number| number != 0)
    }

    fn combine(self, operator: BinaryOp, other: Self) -> Self {
        let is_unsigned = self.is_unsigned || (other.is_unsigned && !operator.is_shift());
        let [left, right] = [self, other].map(|value| Self::new(value.number, is_unsigned).number);
        Self::new(operator.apply(left, right), is_unsigned && !operator.is_test())
    }
}

struct Parser<'a> {
    tokens: &'a [Token],
    depth: usize,
}

impl<'a> Parser<'a> {
    fn peek(&self) -> &'a str {
        self.tokens.first().map_or("", |token| &token.text)
    }

    fn accept(&mut self, text: &str) -> bool {
        self.peek() == text && self.tokens.split_off_first().is_some()
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Option<Value>) -> Option<Value> {
        self.depth += 1;
        let value = if self.depth > DEEPEST { None } else { parse(self) };
        self.depth -= 1;
        value
    }

    fn conditional(&mut self) -> Option<Value> {
        let condition = self.binary(0)?;
        if !self.accept("?") {
            return Some(condition);
        }
        let yes = self.nested(Self::conditional)?;
        self.accept(":").then_some(())?;
        let no = self.nested(Self::conditional)?;
        let number = condition.truth().and_then(|holds| if holds { yes.number } else { no.number });
        Some(Value::new(number, yes.is_unsigned || no.is_unsigned))
    }

    /// An expression of the operators whose precedence is at least `loosest`.
    fn binary(&mut self, loosest: u8) -> Option<Value> {
        let mut value = self.unary()?;
        while let Some((operator, precedence)) = BinaryOp::parse(self.peek())
            && precedence >= loosest
        {
            self.tokens.split_off_first();
            value = value.combine(operator, self.nested(|parser| parser.binary(precedence + 1))?);
        }
        Some(value)
    }

    fn unary(&mut self) -> Option<Value> {
        let Some(operator) = UnaryOp::prefix(self.peek()) else { return self.primary() };
        self.tokens.split_off_first();
        let value = self.nested(Self::unary)?;
        let number = value.number.and_then(|number| operator.apply(number));
        Some(Value::new(number, value.is_unsigned && operator != UnaryOp::Not))
    }

    fn primary(&mut self) -> Option<Value> {
        if self.accept("(") {
            let value = self.nested(Self::conditional)?;
            return self.accept(")").then_some(value);
        }
        let token = self.tokens.split_off_first()?;
        let (number, is_unsigned) = match token.kind {
            TokenKind::Name => (0, false),
            TokenKind::Character => (literal::character(&token.text)?.into(), false),
            _ => {
                let integer = literal::integer(&token.text)?;
                (integer.value.into(), integer.is_unsigned || i64::try_from(integer.value).is_err())
            }
        };
        Some(Value::new(Some(number), is_unsigned))
    }
}
