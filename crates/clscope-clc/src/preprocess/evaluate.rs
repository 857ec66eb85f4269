//! Works out the expression of an `#if`.

use crate::token::{Token, TokenKind};

/// From the loosest to the tightest.
const BINARY: [&[&str]; 10] = [
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", ">", "<=", ">="],
    &["<<", ">>"],
    &["+", "-"],
    &["*", "/", "%"],
];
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

    fn of_truth(truth: Option<bool>) -> Self {
        Self::new(truth.map(i128::from), false)
    }

    fn truth(self) -> Option<bool> {
        self.number.map(|number| number != 0)
    }

    fn combine(self, operator: &str, other: Self) -> Self {
        let is_shift = matches!(operator, "<<" | ">>");
        let is_unsigned = self.is_unsigned || (other.is_unsigned && !is_shift);
        let [left, right] = [self, other].map(|value| Self::new(value.number, is_unsigned).number);
        let operands = left.zip(right);
        match operator {
            "||" | "&&" if self.truth() == Some(operator == "||") => Self::of_truth(self.truth()),
            "||" | "&&" => Self::of_truth(self.truth().and(other.truth())),
            "==" | "!=" | "<" | ">" | "<=" | ">=" => {
                Self::of_truth(operands.map(|(left, right)| compare(left, operator, right)))
            }
            _ => Self::new(operands.and_then(|(l, r)| calculate(l, operator, r)), is_unsigned),
        }
    }
}

fn compare(left: i128, operator: &str, right: i128) -> bool {
    match operator {
        "==" => left == right,
        "!=" => left != right,
        "<" => left < right,
        ">" => left > right,
        "<=" => left <= right,
        _ => left >= right,
    }
}

fn calculate(left: i128, operator: &str, right: i128) -> Option<i128> {
    match operator {
        "|" => Some(left | right),
        "^" => Some(left ^ right),
        "&" => Some(left & right),
        "<<" => Some(left << right.clamp(0, 64)),
        ">>" => Some(left >> right.clamp(0, 64)),
        "+" => Some(left + right),
        "-" => Some(left - right),
        "*" => Some(left.wrapping_mul(right)),
        "/" => left.checked_div(right),
        _ => left.checked_rem(right),
    }
}

struct Parser<'a> {
    tokens: &'a [Token],
    depth: usize,
}

impl<'a> Parser<'a> {
    fn take(&mut self, texts: &[&str]) -> Option<&'a str> {
        self.tokens.first().filter(|token| token.is_any(texts))?;
        Some(&self.tokens.split_off_first()?.text)
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Option<Value>) -> Option<Value> {
        self.depth += 1;
        let value = if self.depth > DEEPEST { None } else { parse(self) };
        self.depth -= 1;
        value
    }

    fn conditional(&mut self) -> Option<Value> {
        let condition = self.binary(0)?;
        if self.take(&["?"]).is_none() {
            return Some(condition);
        }
        let yes = self.nested(Self::conditional)?;
        self.take(&[":"])?;
        let no = self.nested(Self::conditional)?;
        let number = condition.truth().and_then(|holds| if holds { yes.number } else { no.number });
        Some(Value::new(number, yes.is_unsigned || no.is_unsigned))
    }

    /// An expression of the operators at `loosest` in [`BINARY`], and of those after it.
    fn binary(&mut self, loosest: usize) -> Option<Value> {
        let mut value = self.unary()?;
        while let Some((level, operator)) =
            (loosest..BINARY.len()).find_map(|level| Some((level, self.take(BINARY[level])?)))
        {
            value = value.combine(operator, self.binary(level + 1)?);
        }
        Some(value)
    }

    fn unary(&mut self) -> Option<Value> {
        let Some(operator) = self.take(&["+", "-", "~", "!"]) else { return self.primary() };
        let value = self.nested(Self::unary)?;
        Some(match operator {
            "+" => value,
            "-" => Value::new(value.number.map(|number| -number), value.is_unsigned),
            "~" => Value::new(value.number.map(|number| !number), value.is_unsigned),
            _ => Value::of_truth(value.truth().map(|truth| !truth)),
        })
    }

    fn primary(&mut self) -> Option<Value> {
        if self.take(&["("]).is_some() {
            let value = self.nested(Self::conditional)?;
            return self.take(&[")"]).and(Some(value));
        }
        let token = self.tokens.split_off_first()?;
        match token.kind {
            TokenKind::Name => Some(Value::of_truth(Some(false))),
            TokenKind::Number => integer(&token.text.to_ascii_lowercase()),
            TokenKind::Character => Some(Value::new(Some(character(&token.text)?.into()), false)),
            _ => None,
        }
    }
}

fn integer(text: &str) -> Option<Value> {
    let digits = text.trim_end_matches(['u', 'l']);
    let number = match digits.split_at_checked(2) {
        Some(("0x", digits)) => u64::from_str_radix(digits, 16),
        Some(("0b", digits)) => u64::from_str_radix(digits, 2),
        _ if digits.starts_with('0') => u64::from_str_radix(digits, 8),
        _ => digits.parse(),
    };
    let number = number.ok()?;
    Some(Value::new(Some(number.into()), text.contains('u') || i64::try_from(number).is_err()))
}

/// OpenCL's `char` is signed.
fn character(text: &str) -> Option<i8> {
    let inner = text.strip_prefix('\'')?.strip_suffix('\'')?;
    let byte = match inner.as_bytes() {
        [plain] | [b'\\', plain @ (b'\\' | b'\'' | b'"' | b'?')] => *plain,
        [b'\\', b'x', ..] => u8::from_str_radix(&inner[2..], 16).ok()?,
        [b'\\', b'0'..=b'7', ..] => u8::from_str_radix(&inner[1..], 8).ok()?,
        [b'\\', letter] => 7 + b"abtnvfr".iter().position(|known| known == letter)? as u8,
        _ => return None,
    };
    Some(byte as i8)
}
