//! Reads the output of `clinfo --raw` and `clinfo --prop`.

use clscope_spec::Object;
use clscope_spec::info::{device, platform};

use super::builder::Builder;
use super::lines::{count, is_pristine, value_text};
use super::{labels, values};
use crate::clinfo::row::Row;

/// A line such as `[NV/0]    CL_DEVICE_NAME    NVIDIA H200`.
pub(super) struct RawLine<'a> {
    /// The platform's suffix and the device's number, or `*`.
    pub(super) tag: Option<(&'a str, &'a str)>,
    pub(super) name: &'a str,
    pub(super) rest: &'a str,
}

impl<'a> RawLine<'a> {
    pub(super) fn parse(line: &'a str) -> Self {
        let line = line.trim_ascii_start();
        let tagged = |(before, body): (&'a str, &'a str)| {
            let tag = before.rsplit_once('[')?.1.split_once('/')?;
            let body = body.trim_ascii_start();
            // Wrapping may have left the tag alone on its line.
            let is_alone = body.is_empty() && (tag.1 == "*" || tag.1.parse::<i32>().is_ok());
            (body.starts_with("CL_") || body.starts_with('#') || is_alone)
                .then_some((Some(tag), body))
        };
        // Whatever precedes a tag is a margin, which may hold brackets of its own.
        let mut splits =
            line.match_indices(']').take(4).map(|(at, _)| (&line[..at], &line[at + 1..]));
        let is_untagged = line.starts_with("CL_");
        let (tag, body) = splits.find_map(tagged).filter(|_| !is_untagged).unwrap_or((None, line));
        let (name, rest) = body.split_at(body.find([' ', '\t']).unwrap_or(body.len()));
        Self { tag, name, rest }
    }
}

pub(super) fn read(text: &str) -> Builder {
    let mut builder = Builder::new(device::Name.property());
    let mut pristine = false;
    let mut last_tag = None;
    for whole_line in text.split_inclusive('\n') {
        let unbroken = whole_line.trim_end_matches('\n');
        let line = RawLine::parse(unbroken);
        let number = || line.rest.trim().parse().ok();
        match line.name {
            "#PLATFORMS" => {
                pristine = is_pristine(unbroken);
                count(unbroken, line.name).inspect(|count| builder.expect_platforms(*count));
            }
            "#DEVICES" => {
                number().inspect(|count| builder.expect_devices(*count));
                last_tag = line.tag;
            }
            "#OFFDEVICES" => builder.skip_devices(),
            name => {
                let Some(row) = labels::RAW.get(name).filter(|row| belongs(row, &line)) else {
                    continue;
                };
                follow_tag(&mut builder, &mut last_tag, row, line.tag);
                let text = value_text(line.rest, "  ".len() + name.len(), pristine);
                if labels::has_faulty_names(row) && values::failure(row, text).is_none() {
                    continue;
                }
                if whole_line.ends_with('\n') || is_whole(&builder, row, text) {
                    builder.row(row, text);
                } else {
                    builder.note_cut();
                }
            }
        }
    }
    builder
}

/// Other programs print names in C too, and so does source code. A device's line has a tag.
fn belongs(row: &Row, line: &RawLine) -> bool {
    let is_platforms = row.property().is_some_and(|of| of.object() == Object::Platform);
    line.tag.is_some() || is_platforms && !line.rest.trim_start().starts_with(['=', ':'])
}

/// `--prop` prints neither names nor counts, so only the tags tell its devices apart.
fn follow_tag<'a>(
    builder: &mut Builder,
    last: &mut Option<(&'a str, &'a str)>,
    row: &Row,
    tag: Option<(&'a str, &'a str)>,
) {
    let Some((suffix, index)) = tag else { return };
    if row.property() == Some(platform::Name.property()) || index == "*" {
        *last = tag;
    } else if *last != tag {
        if last.is_none_or(|(last_suffix, _)| last_suffix != suffix) {
            builder.next_platform();
        }
        builder.end_device();
        *last = tag;
    }
}

/// Whether a last line, which lacks its line break, shows that nothing was cut from it.
fn is_whole(builder: &Builder, row: &Row, text: &str) -> bool {
    let last_version = text.rsplit(':').next().unwrap_or_default();
    let is_whole_list = |list| builder.is_whole_list(list, text.matches(':').count());
    values::shows_its_end(row, text)
        || last_version.len() == "0x400000".len() && row.property().is_some_and(is_whole_list)
}
