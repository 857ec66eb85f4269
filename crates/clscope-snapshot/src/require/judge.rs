//! Whether a value meets a condition, and if not, by how much it misses.

use clscope_spec::registry::EXTENSIONS;
use clscope_spec::text::{self, listed, nearest};
use clscope_spec::{Unit, Value, info};

use super::condition::{Condition, Operand, Operator};
use crate::{Answers, literal};

impl Condition {
    /// Whether it asks for a bit that a saved report does not show.
    pub(super) fn needs_unknown_bits(&self, answers: &Answers) -> bool {
        let unknown = answers.unknown_bits(self.property).map_or(0, |flags| flags.raw());
        matches!(self.operand, Operand::Bits(wanted) if wanted & unknown != 0)
    }

    /// How `value` misses, as the end of a sentence about the device.
    pub(super) fn miss(&self, value: &Value) -> Option<String> {
        let actual = || format!("has {}", self.property.describe(value));
        let matches = match &self.operand {
            Operand::Numbers(wanted) if self.operator.orders() => {
                return self.gap(value, wanted).map(|gap| format!("{}, which is {gap}", actual()));
            }
            Operand::Version(wanted) => {
                let found = literal::dotted(&value.to_string());
                let is_met = found.is_some_and(|found| self.operator.accepts(found.cmp(wanted)));
                return (!is_met).then(actual);
            }
            Operand::Name(name) => return self.miss_of_name(value, name),
            Operand::Bool(wanted) => value.as_bool() == Some(*wanted),
            Operand::Numbers(wanted) => match (&numbers(value)[..], &wanted[..]) {
                (found, [one]) => found.contains(&i128::from(*one)),
                (found, all) => found.iter().copied().eq(all.iter().copied().map(i128::from)),
            },
            Operand::Bits(wanted) => value.as_u64().is_some_and(|bits| bits & wanted == *wanted),
            Operand::Member(wanted) => items(value)
                .iter()
                .any(|item| matches!(item, Value::Enum(member) if member.raw() == *wanted)),
            Operand::Text(wanted) => {
                let (found, wanted) = (plain(&value.to_string()), plain(wanted));
                if self.operator == Operator::Holds {
                    found.contains(&wanted)
                } else {
                    found == wanted
                }
            }
        };
        (matches == (self.operator == Operator::NotEqual)).then(actual)
    }

    /// How far the first number that misses is from the nearest that would do. One wanted number
    /// stands for all of a list's.
    fn gap(&self, value: &Value, wanted: &[u64]) -> Option<String> {
        let found = numbers(value);
        if found.len() < wanted.len() {
            return Some(format!("not {}", text::counted(wanted.len(), "number")));
        }
        let limits = if let [one] = wanted { vec![*one; found.len()] } else { wanted.to_vec() };
        let mut pairs = found.iter().zip(limits.into_iter().map(i128::from)).enumerate();
        let (position, (found, limit)) =
            pairs.find(|(_, (found, limit))| !self.operator.accepts((*found).cmp(limit)))?;

        let is_strict = matches!(self.operator, Operator::Above | Operator::Below);
        let gap = u64::try_from(found.abs_diff(limit) + u128::from(is_strict)).unwrap_or(u64::MAX);
        let gap = match self.property.unit() {
            Unit::Bytes => text::bytes(gap),
            _ => self.property.describe(&Value::Unsigned(gap)),
        };
        let side = if matches!(self.operator, Operator::AtLeast | Operator::Above) {
            "short"
        } else {
            "over"
        };
        let place =
            if value.as_list().is_some() { format!(" at index {position}") } else { String::new() };
        Some(format!("{gap} {side}{place}"))
    }

    fn miss_of_name(&self, value: &Value, wanted: &str) -> Option<String> {
        let names: Vec<&str> = match value {
            Value::Words(words) => words.iter().collect(),
            list => items(list).iter().filter_map(name_of).collect(),
        };
        match (names.contains(&wanted), self.operator) {
            (true, Operator::NotEqual) => Some("has it".to_owned()),
            (true, _) | (false, Operator::NotEqual) => None,
            (false, _) if self.property == info::device::Extensions.property() => {
                Some(format!("lacks it{}", misspelling(wanted, names)))
            }
            (false, _) => Some("lacks it".to_owned()),
        }
    }
}

/// Vendors have extensions that are not registered, so an unknown name only gets a hint.
fn misspelling(wanted: &str, listed_by_device: Vec<&str>) -> String {
    let registered = || EXTENSIONS.iter().map(|extension| extension.name);
    if registered().any(|name| name == wanted) {
        return String::new();
    }
    match nearest(
        wanted,
        listed_by_device.into_iter().chain(registered().map(|name| -> &str { name })),
    )[..]
    {
        [] => String::new(),
        ref near => format!(
            " (no registered extension has that name: did you mean {}?)",
            listed(near, "or")
        ),
    }
}

fn items(value: &Value) -> &[Value] {
    value.as_list().unwrap_or(std::slice::from_ref(value))
}

fn name_of(item: &Value) -> Option<&str> {
    match item {
        Value::NameVersion(item) => Some(&item.name),
        _ => None,
    }
}

fn numbers(value: &Value) -> Vec<i128> {
    let number = |item: &Value| match item {
        Value::Signed(number) => Some(i128::from(*number)),
        other => other.as_u64().map(i128::from),
    };
    items(value).iter().filter_map(number).collect()
}

/// Without case or spacing.
fn plain(text: &str) -> String {
    text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ")
}
