//! Reads one condition of `require`.

use std::cmp::Ordering;
use std::fmt;
use std::str::FromStr;

use clscope_spec::{Kind, Property, info};

use crate::literal;
use crate::names::{self, UnknownProperty};

/// Something that a device may meet, such as `global-mem-size>=4GiB`.
#[derive(Clone, Debug)]
pub struct Condition {
    text: String,
    pub(super) property: &'static Property,
    pub(super) operator: Operator,
    pub(super) operand: Operand,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Operator {
    Equal,
    NotEqual,
    AtLeast,
    AtMost,
    Above,
    Below,
    Holds,
}

/// The right-hand side, read as the property's type wants.
#[derive(Clone, Debug)]
pub(super) enum Operand {
    Bool(bool),
    /// One, or one for each item of a list.
    Numbers(Vec<u64>),
    Version(Vec<u64>),
    /// The bits that must all be set.
    Bits(u64),
    Member(i64),
    /// A name that a list must hold.
    Name(String),
    Text(String),
}

/// Why a condition cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum BadCondition {
    /// Its property does not exist.
    #[error(transparent)]
    Property(#[from] UnknownProperty),
    /// It has no operator, which is what a shell leaves of `a>=b` without quotes.
    #[error("`{0}` needs a comparison, in quotes so that the shell leaves it alone: '{0}>=VALUE'")]
    NoOperator(String),
    /// The operator does not suit the property's type.
    #[error("in `{0}`: this property is compared with {1}")]
    Operator(String, &'static str),
    /// The value does not suit the property's type.
    #[error("in `{0}`: expected {1}")]
    Value(String, String),
}

/// Longest first, so that `>=` is not read as `>`.
const OPERATORS: [(&str, Operator); 8] = [
    (">=", Operator::AtLeast),
    ("<=", Operator::AtMost),
    ("!=", Operator::NotEqual),
    ("==", Operator::Equal),
    ("=", Operator::Equal),
    (">", Operator::Above),
    ("<", Operator::Below),
    ("~", Operator::Holds),
];

impl Condition {
    /// The property that it is about.
    pub fn property(&self) -> &'static Property {
        self.property
    }

    /// An extension, an OpenCL C feature or a property that is true or false, after `!` or not.
    fn bare(text: &str) -> Result<Self, BadCondition> {
        let name = text.trim_start_matches('!').trim();
        let operator = if name == text { Operator::Equal } else { Operator::NotEqual };
        let listed_in = |list: &'static Property| (list, Operand::Name(name.to_owned()));
        let (property, operand) = match names::property(name) {
            Ok(property) if *property.kind() == Kind::Bool => (property, Operand::Bool(true)),
            Ok(_) => return Err(BadCondition::NoOperator(name.to_owned())),
            Err(_) if literal::is_extension(name) => listed_in(info::device::Extensions.property()),
            Err(_) if name.starts_with("__opencl_c_") => {
                listed_in(info::device::OpenclCFeatures.property())
            }
            Err(unknown) => return Err(unknown.into()),
        };
        Ok(Self { text: text.to_owned(), property, operator, operand })
    }
}

impl FromStr for Condition {
    type Err = BadCondition;

    fn from_str(text: &str) -> Result<Self, BadCondition> {
        let text = text.trim();
        let split = text.char_indices().find_map(|(at, _)| {
            let (symbol, operator) =
                OPERATORS.iter().find(|(symbol, _)| text[at..].starts_with(symbol))?;
            Some((&text[..at], *operator, text[at + symbol.len()..].trim()))
        });
        let Some((name, operator, value)) = split else { return Self::bare(text) };

        let property = names::property(name.trim())?;
        let operand = operand(property, operator, value);
        let operand = operand.map_err(|expected| BadCondition::Value(text.to_owned(), expected))?;
        let allowed = match (&operand, operator) {
            (_, Operator::Equal | Operator::NotEqual) | (Operand::Text(_), Operator::Holds) => None,
            (Operand::Numbers(_) | Operand::Version(_), Operator::Holds) => {
                Some("=, !=, <, <=, > or >=")
            }
            (Operand::Numbers(_) | Operand::Version(_), _) => None,
            (Operand::Text(_), _) => Some("=, != or ~"),
            _ => Some("= or !="),
        };
        match allowed {
            Some(allowed) => Err(BadCondition::Operator(text.to_owned(), allowed)),
            None => Ok(Self { text: text.to_owned(), property, operator, operand }),
        }
    }
}

fn operand(property: &Property, operator: Operator, text: &str) -> Result<Operand, String> {
    if text.is_empty() {
        return Err("a value after the operator".to_owned());
    }
    let is_dotted = text.split('.').all(|part| part.parse::<u64>().is_ok());
    let version = || {
        let version = literal::dotted(text).filter(|_| is_dotted);
        version.map(Operand::Version).ok_or("a version such as 2.0".to_owned())
    };
    let number = |text: &str| literal::number(property.unit(), text.trim());
    let is_a_version = property.name().ends_with("_VERSION") && operator != Operator::Holds;
    match property.kind() {
        Kind::Bool => literal::boolean(text).map(Operand::Bool),
        Kind::Unsigned(_) | Kind::Signed(_) => Ok(Operand::Numbers(vec![number(text)?])),
        Kind::List(Kind::Unsigned(_) | Kind::Signed(_)) => {
            text.split(',').map(number).collect::<Result<_, _>>().map(Operand::Numbers)
        }
        Kind::Version => version(),
        Kind::Text if is_a_version && (is_dotted || operator.orders()) => version(),
        Kind::Flags(set) => literal::bits(set, text).map(Operand::Bits),
        Kind::Enum(set, _) | Kind::List(Kind::Enum(set, _)) => {
            literal::member(set, text).map(Operand::Member)
        }
        Kind::Words | Kind::PointedWords | Kind::List(Kind::NameVersion)
            if operator != Operator::Holds =>
        {
            Ok(Operand::Name(text.to_owned()))
        }
        _ => Ok(Operand::Text(text.to_owned())),
    }
}

impl Operator {
    pub(super) fn orders(self) -> bool {
        !matches!(self, Self::Equal | Self::NotEqual | Self::Holds)
    }

    /// Whether it accepts a value that compares so to the operand.
    pub(super) fn accepts(self, ordering: Ordering) -> bool {
        match self {
            Self::Equal | Self::Holds => ordering.is_eq(),
            Self::NotEqual => ordering.is_ne(),
            Self::AtLeast => ordering.is_ge(),
            Self::AtMost => ordering.is_le(),
            Self::Above => ordering.is_gt(),
            Self::Below => ordering.is_lt(),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
