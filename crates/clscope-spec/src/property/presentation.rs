//! Where a property stands in a report, and how its value reads there.

use crate::text;
use crate::value::Value;

/// A heading in a report, in their order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[expect(missing_docs, reason = "the titles say it")]
pub enum Section {
    Overview,
    Execution,
    Memory,
    Images,
    Arithmetic,
    Language,
    Atomics,
    Queues,
    Sharing,
    Partitioning,
    Hardware,
    Extensions,
}

impl Section {
    /// The heading.
    pub fn title(self) -> &'static str {
        match self {
            Self::Overview => "Overview",
            Self::Execution => "Work-groups and kernels",
            Self::Memory => "Memory",
            Self::Images => "Images",
            Self::Arithmetic => "Arithmetic",
            Self::Language => "Compiler",
            Self::Atomics => "Atomics",
            Self::Queues => "Queues and pipes",
            Self::Sharing => "Sharing with the host and other APIs",
            Self::Partitioning => "Sub-devices",
            Self::Hardware => "Hardware",
            Self::Extensions => "Extensions",
        }
    }
}

/// What a property's numbers count.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it")]
pub enum Unit {
    None,
    /// An identifier or a mask, which reads best in hexadecimal.
    Hex,
    Bits,
    Bytes,
    KiB,
    Pixels,
    MHz,
    Nanoseconds,
    Celsius,
}

impl Unit {
    pub(super) fn describe(self, value: &Value) -> String {
        let text = match value {
            Value::Unsigned(number) => self.number(*number),
            Value::Signed(number) if self == Self::Celsius => format!("{number} °C"),
            Value::Bool(yes) => if *yes { "yes" } else { "no" }.to_owned(),
            Value::Text(text) => return text.trim().to_owned(),
            Value::Enum(member) => member.short_name(),
            Value::Flags(flags) => flags.short_names().join(", "),
            Value::List(items) => {
                let separator =
                    if matches!(items[..], [Value::Flags(_), ..]) { "; " } else { ", " };
                items.iter().map(|item| self.describe(item)).collect::<Vec<_>>().join(separator)
            }
            other => other.to_string(),
        };
        if text.is_empty() { "none".to_owned() } else { text }
    }

    fn number(self, number: u64) -> String {
        match self {
            Self::None => number.to_string(),
            Self::Hex => format!("{number:#x}"),
            Self::Bits => text::counted(number, "bit"),
            Self::Bytes if number < 1024 => text::counted(number, "byte"),
            Self::Bytes => format!("{number} ({})", text::bytes(number)),
            Self::KiB => format!("{number} KiB ({})", text::bytes(number.saturating_mul(1024))),
            Self::Pixels => text::counted(number, "pixel"),
            Self::MHz => format!("{number} MHz"),
            Self::Nanoseconds => format!("{number} ns"),
            Self::Celsius => format!("{number} °C"),
        }
    }
}
