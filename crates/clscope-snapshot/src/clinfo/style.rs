//! The text of a value, in the human and the raw form.

use clscope_spec::info::device;
use clscope_spec::value::{NameVersion, PciAddress, QueueFamily};
use clscope_spec::{Kind, Object, Value};

use super::entry::Entry;
use super::gate::{Gate, Subject};
use super::options::Form;
use super::row::{Note, Row, Style};
use super::words::{self, Unknown, Vocabulary, number};

pub(crate) const NOT_APPLICABLE: &str = "(n/a)";

/// The width of a name in a list of versions or of queue families.
const NAME_WIDTH: usize = 65;

/// A label with its indentation, and a value.
pub(super) type Line = (String, String);

/// The value in the raw form.
pub(super) fn raw(entry: &Entry) -> String {
    match &entry.values {
        Ok(values) => values.iter().map(|value| raw_value(entry.row, value)).collect(),
        Err(message) => message.clone(),
    }
}

pub(super) fn raw_value(row: &Row, value: &Value) -> String {
    match (row.style, value) {
        (Style::Hex, _) => hex(number(value)),
        (Style::Named(words) | Style::Checklist(words, _), _) => {
            names(words, value, Form::Raw).join(" | ")
        }
        (Style::Interops, _) => interops(value, Form::Raw).join(" | "),
        (_, Value::Bool(yes)) => words::BOOLEAN.list[usize::from(*yes)].raw.to_owned(),
        (_, Value::Version(version)) => hex(version.raw().into()),
        (_, Value::NameVersion(it)) => format!("{}:{}", it.name, hex(it.version.raw().into())),
        (_, Value::QueueFamily(family)) => {
            let [properties, capabilities] =
                family_names(family, Form::Raw).map(|it| it.join(" | "));
            format!("{}:{}:{properties}:{capabilities}", family.name, family.count)
        }
        (_, Value::PciAddress(address)) if is_kind(row, &Kind::TopologyAmd) => {
            // clinfo takes AMD's bus number for a signed byte.
            let bus = i32::from(address.bus as i8).cast_unsigned();
            format!("PCI-E, {}", PciAddress { bus, ..*address })
        }
        (_, Value::PciAddress(address)) => format!("PCI-E, {address}"),
        (_, Value::List(items)) => {
            let items: Vec<_> = items.iter().map(|item| raw_value(row, item)).collect();
            if is_handles(row) { format!("[ {} ]", items.join(" | ")) } else { items.join(" ") }
        }
        _ => value.as_str().map_or_else(|| value.to_string(), str::to_owned),
    }
}

/// The lines in the human form.
pub(super) fn human(entry: &Entry) -> Vec<Line> {
    let Entry { row, subject, values } = entry;
    let mut lines = match values.as_deref() {
        Err(message) => vec![unlabelled(message.clone())],
        Ok(values) => match (row.style, values) {
            (Style::Heading(note) | Style::Checklist(_, note), []) => {
                vec![unlabelled(remark(note, *subject))]
            }
            (Style::Checklist(words, note), [value]) => {
                // Under `-a`, bits that nothing provides get empty brackets.
                let mut lines = vec![unlabelled(remark(note, *subject).replace("n/a", ""))];
                lines.extend(checklist(entry, words, number(value)));
                lines
            }
            (Style::Plain, [Value::List(items)]) if !items.is_empty() && !is_handles(row) => {
                items.iter().flat_map(item_lines).map(unlabelled).collect()
            }
            _ => vec![unlabelled(or_not_applicable(row, human_value(row, *subject, values)))],
        },
    };
    row.label.clone_into(&mut lines[0].0);
    lines
}

fn unlabelled(value: String) -> Line {
    (String::new(), value)
}

fn or_not_applicable(row: &Row, text: String) -> String {
    let stays_empty = row.property().is_some_and(|property| {
        property.object() != Object::Device
            || property == device::Extensions.property()
            || property == device::ExtensionsWithVersion.property()
    });
    if text.is_empty() && !stays_empty { NOT_APPLICABLE.to_owned() } else { text }
}

fn human_value(row: &Row, subject: Subject, values: &[&Value]) -> String {
    let &[value, ref others @ ..] = values else { return String::new() };
    let first = number(value);
    let other = |index: usize| others.get(index).map_or(0, |value| number(value));
    let items = || value.as_list().map_or_else(|| values.to_vec(), |list| list.iter().collect());
    match (row.style, value) {
        (Style::Unit(unit), _) => format!("{value}{unit}"),
        (Style::Bytes, _) if first > 1024 => format!("{first} ({})", size(first as f64)),
        (Style::Kibibytes, _) => {
            let with_size = |item| format!("{item} ({})", size(number(item) as f64 * 1024.0));
            items().into_iter().map(with_size).collect::<Vec<_>>().join(" ")
        }
        (Style::Bits, _) => format!("{first} bits ({} bytes)", first / 8),
        (Style::Joined(separator, unit), _) => {
            items().iter().map(ToString::to_string).collect::<Vec<_>>().join(separator) + unit
        }
        (Style::Named(words), _) => names(words, value, Form::Human).join(", "),
        (Style::Vector(note), _) => {
            let remark = remark(note, subject);
            let gap = if remark.is_empty() { "" } else { " " };
            format!("{first:8} / {:<8}{gap}{remark}", other(0))
        }
        (Style::AddressBits, _) => {
            format!("{first}, {}", words::LITTLE_ENDIAN.list[usize::from(other(0) != 0)].human)
        }
        (Style::NvTopology, _) => {
            let (bus, slot, domain) = (first & 0xff, other(0), other(1));
            format!("PCI-E, {domain:04x}:{bus:02x}:{:02x}.{}", slot >> 3 & 0xff, slot & 7)
        }
        (Style::Ranges, _) => ranges(first),
        (Style::Timestamp, _) => format!("{first}ns ({})", date(first / 1_000_000_000)),
        (Style::Interops, _) => interops(value, Form::Human).join(", "),
        (_, Value::Bool(yes)) => yes_or_no(*yes),
        (_, Value::Version(version)) => format!("{} ({version:#})", hex(version.raw().into())),
        _ if is_handles(row) => raw_value(row, value).replace(" | ", ", "),
        _ => raw_value(row, value),
    }
}

fn item_lines(item: &Value) -> Vec<String> {
    match item {
        Value::NameVersion(NameVersion { name, version }) => {
            vec![format!("{name:NAME_WIDTH$}{:>8} ({version:#})", hex(version.raw().into()))]
        }
        Value::QueueFamily(family) => {
            let [properties, capabilities] =
                family_names(family, Form::Human).map(|it| it.join(", "));
            vec![
                format!("{:NAME_WIDTH$}({})", family.name, family.count),
                format!("{:>NAME_WIDTH$}{properties}", "Queue properties  "),
                format!("{:>NAME_WIDTH$}{capabilities}", "Capabilities  "),
            ]
        }
        other => vec![other.to_string()],
    }
}

fn checklist(entry: &Entry, words: &Vocabulary, bits: u64) -> Vec<Line> {
    let line = |label, is_set| (format!("  {label}"), yes_or_no(is_set));
    let mut lines: Vec<_> =
        words.list.iter().map(|it| line(it.human, bits & it.value != 0)).collect();
    if entry.row.property() == Some(device::QueueOnHostProperties.property())
        && Gate::Extension("cl_intel_exec_by_local_thread").is_open(entry.subject)
    {
        lines.push(line("Local thread execution (Intel)", true));
    }
    lines
}

/// Such as `(core, cl_amd_svm)`. Empty where a saved report does not tell.
fn remark(note: Note, subject: Subject) -> String {
    let (providers, most) = match note {
        Note::First(providers) if subject.has_extensions() => (providers, 1),
        Note::Every(providers) if subject.has_extensions() => (providers, usize::MAX),
        Note::Fixed(text) => return text.to_owned(),
        _ => return String::new(),
    };
    let name = |gate: &Gate| if let Gate::Extension(name) = *gate { name } else { "core" };
    let open = providers.iter().filter(|gate| gate.is_open(subject));
    let names: Vec<_> = open.take(most).map(name).collect();
    if names.is_empty() { NOT_APPLICABLE.to_owned() } else { format!("({})", names.join(", ")) }
}

/// The names of a member, of a list of members, or of the bits of a set.
pub(super) fn names(words: &Vocabulary, value: &Value, form: Form) -> Vec<String> {
    match value {
        Value::Flags(flags) => bit_names(words, flags.raw(), form),
        Value::List(items) => items.iter().map(|item| name(words, number(item), form)).collect(),
        _ => vec![name(words, number(value), form)],
    }
}

fn name(words: &Vocabulary, value: u64, form: Form) -> String {
    match (words.word(value), words.unknown) {
        (Some(word), _) if form == Form::Human => word.human.to_owned(),
        (Some(word), _) => word.raw.to_owned(),
        (None, Unknown::After(prefix)) => format!("{prefix} ({})", hex(value)),
        (None, _) => hex(value),
    }
}

fn bit_names(words: &Vocabulary, bits: u64, form: Form) -> Vec<String> {
    let known = words.list.iter().filter(|word| bits & word.value != 0);
    let mut names: Vec<_> = known.map(|word| name(words, word.value, form)).collect();
    let others = bits & !words.mask();
    if others != 0 && words.unknown != Unknown::Hidden {
        names.push(hex(others));
    }
    names
}

/// A family's properties and capabilities. For the second, clinfo decodes the first again.
pub(super) fn family_names(family: &QueueFamily, form: Form) -> [Vec<String>; 2] {
    let bits = family.properties.raw();
    [&words::QUEUE, &words::QUEUE_FAMILY].map(|words| bit_names(words, bits, form))
}

fn interops(value: &Value, form: Form) -> Vec<String> {
    let codes: Vec<_> = value.as_list().unwrap_or_default().iter().map(number).collect();
    let group = |codes: &[u64]| {
        codes.iter().map(|code| name(&words::INTEROPS, *code, form)).collect::<Vec<_>>().join(" ")
    };
    // Each group ends with a zero, so the last one opens no other.
    codes.strip_suffix(&[0]).unwrap_or(&codes).split(|code| *code == 0).map(group).collect()
}

fn is_kind(row: &Row, kind: &Kind) -> bool {
    row.property().is_some_and(|property| property.kind() == kind)
}

pub(super) fn is_handles(row: &Row) -> bool {
    is_kind(row, &Kind::List(&Kind::Handle(Object::Device)))
}

fn yes_or_no(yes: bool) -> String {
    words::BOOLEAN.list[usize::from(yes)].human.to_owned()
}

/// As C's `%#x`, which gives zero no prefix.
fn hex(number: u64) -> String {
    if number == 0 { "0".to_owned() } else { format!("{number:#x}") }
}

/// To four digits, in the largest unit that it exceeds: `1024KiB`, `1.001MiB`.
fn size(mut amount: f64) -> String {
    let mut units = ["B", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB", "ZiB"].into_iter();
    while amount > 1024.0 && units.len() > 1 {
        amount /= 1024.0;
        units.next();
    }
    let decimals = [1000.0, 100.0, 10.0].iter().take_while(|limit| amount < **limit).count();
    let digits = format!("{amount:.decimals$}");
    let digits = if decimals == 0 { &digits } else { digits.trim_end_matches('0') };
    format!("{}{}", digits.trim_end_matches('.'), units.next().unwrap_or_default())
}

fn ranges(mut bits: u64) -> String {
    let mut ranges = Vec::new();
    while bits != 0 {
        let first = bits.trailing_zeros();
        let last = first + (bits >> first).trailing_ones() - 1;
        ranges.push(if first == last { first.to_string() } else { format!("{first}-{last}") });
        bits &= (u64::MAX << 1) << last;
    }
    ranges.join(", ")
}

/// As C's `ctime`, but in UTC: a saved report's time zone is not known.
fn date(seconds: u64) -> String {
    const WEEKDAYS: [&str; 7] = ["Thu", "Fri", "Sat", "Sun", "Mon", "Tue", "Wed"];
    const MONTHS: [&str; 12] =
        ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
    let (mut day, time) = (seconds / 86_400, seconds % 86_400);
    let weekday = WEEKDAYS[(day % 7) as usize];
    let (mut year, mut month) = (1970u64, 0);
    loop {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        let length = [31, 28 + u64::from(is_leap), 31, 30, 31, 30, 31, 31, 30, 31, 30, 31][month];
        if day < length {
            break;
        }
        day -= length;
        (year, month) = if month == 11 { (year + 1, 0) } else { (year, month + 1) };
    }
    let clock = format!("{:02}:{:02}:{:02}", time / 3600, time / 60 % 60, time % 60);
    format!("{weekday} {} {:2} {clock} {year}", MONTHS[month], day + 1)
}

#[cfg(test)]
mod tests {
    use super::{date, ranges, size};

    #[test]
    fn sizes_have_four_digits_and_no_trailing_zeros() {
        let cases = [
            (0.0, "0B"),
            (1025.0, "1.001KiB"),
            (10_240.0, "10KiB"),
            (102_400.0, "100KiB"),
            (1_048_576.0, "1024KiB"),
            (1_048_577.0, "1MiB"),
            (150_109_880_320.0, "139.8GiB"),
        ];
        for (bytes, text) in cases {
            assert_eq!(size(bytes), text);
        }
    }

    #[test]
    fn runs_of_bits_become_ranges() {
        assert_eq!(ranges(0x5_0073 | 1 << 63), "0-1, 4-6, 16, 18, 63");
        assert_eq!(ranges(u64::MAX), "0-63");
    }

    #[test]
    fn dates_count_leap_days() {
        assert_eq!(date(0), "Thu Jan  1 00:00:00 1970");
        assert_eq!(date(1_709_251_199), "Thu Feb 29 23:59:59 2024");
    }
}
