//! C's operators, for both `#if` and the parser.

/// An operator with one operand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are C's own terms")]
pub enum UnaryOp {
    Dereference,
    AddressOf,
    Plus,
    Minus,
    Not,
    Complement,
    PreIncrement,
    PreDecrement,
    PostIncrement,
    PostDecrement,
}

/// An operator with two operands, other than assignment and the comma.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are C's own terms")]
pub enum BinaryOp {
    Or,
    And,
    BitOr,
    BitXor,
    BitAnd,
    Equal,
    NotEqual,
    Less,
    Greater,
    LessOrEqual,
    GreaterOrEqual,
    ShiftLeft,
    ShiftRight,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

impl UnaryOp {
    pub(crate) fn prefix(text: &str) -> Option<Self> {
        Some(match text {
            "*" => Self::Dereference,
            "&" => Self::AddressOf,
            "+" => Self::Plus,
            "-" => Self::Minus,
            "!" => Self::Not,
            "~" => Self::Complement,
            "++" => Self::PreIncrement,
            "--" => Self::PreDecrement,
            _ => return None,
        })
    }

    /// Whether it is `++` or `--`, before or after its operand.
    pub fn changes_operand(self) -> bool {
        use UnaryOp::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};
        matches!(self, PreIncrement | PreDecrement | PostIncrement | PostDecrement)
    }

    /// The result for an integer constant, before it is cut to its type.
    pub(crate) fn apply(self, value: i128) -> Option<i128> {
        match self {
            Self::Plus => Some(value),
            Self::Minus => Some(-value),
            Self::Not => Some((value == 0).into()),
            Self::Complement => Some(!value),
            _ => None,
        }
    }
}

impl BinaryOp {
    /// With its precedence. A higher one binds more tightly.
    pub(crate) fn parse(text: &str) -> Option<(Self, u8)> {
        Some(match text {
            "||" => (Self::Or, 0),
            "&&" => (Self::And, 1),
            "|" => (Self::BitOr, 2),
            "^" => (Self::BitXor, 3),
            "&" => (Self::BitAnd, 4),
            "==" => (Self::Equal, 5),
            "!=" => (Self::NotEqual, 5),
            "<" => (Self::Less, 6),
            ">" => (Self::Greater, 6),
            "<=" => (Self::LessOrEqual, 6),
            ">=" => (Self::GreaterOrEqual, 6),
            "<<" => (Self::ShiftLeft, 7),
            ">>" => (Self::ShiftRight, 7),
            "+" => (Self::Add, 8),
            "-" => (Self::Subtract, 8),
            "*" => (Self::Multiply, 9),
            "/" => (Self::Divide, 9),
            "%" => (Self::Remainder, 9),
            _ => return None,
        })
    }

    /// Whether the result is true or false: a comparison, `&&` or `||`.
    pub fn is_test(self) -> bool {
        use BinaryOp::{And, Equal, Greater, GreaterOrEqual, Less, LessOrEqual, NotEqual, Or};
        matches!(self, Or | And | Equal | NotEqual | Less | Greater | LessOrEqual | GreaterOrEqual)
    }

    /// Whether it is `<<` or `>>`.
    pub(crate) fn is_shift(self) -> bool {
        matches!(self, Self::ShiftLeft | Self::ShiftRight)
    }

    /// The result for constants of at most 64 bits, before it is cut to its type. `None` stands
    /// for a value that is not known, such as that of a division by zero.
    pub(crate) fn apply(self, left: Option<i128>, right: Option<i128>) -> Option<i128> {
        let (left, right) = match (self, left?) {
            (Self::Or, left) if left != 0 => return Some(1),
            (Self::And, 0) => return Some(0),
            (_, left) => (left, right?),
        };
        Some(match self {
            Self::Or | Self::And => (right != 0).into(),
            Self::BitOr => left | right,
            Self::BitXor => left ^ right,
            Self::BitAnd => left & right,
            Self::Equal => (left == right).into(),
            Self::NotEqual => (left != right).into(),
            Self::Less => (left < right).into(),
            Self::Greater => (left > right).into(),
            Self::LessOrEqual => (left <= right).into(),
            Self::GreaterOrEqual => (left >= right).into(),
            Self::ShiftLeft => left << right.clamp(0, 64),
            Self::ShiftRight => left >> right.clamp(0, 64),
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left.wrapping_mul(right),
            Self::Divide => left.checked_div(right)?,
            Self::Remainder => left.checked_rem(right)?,
        })
    }
}
