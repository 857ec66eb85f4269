//! Follows images into calls: queries read their slots, and functions are handed them.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use clscope_spec::ImageType;
use clscope_spec::enums::ArgAccess;

use super::declarations::{Declarations, Function};
use super::slots_name;
use super::unit::{Edits, Unit};
use crate::{Mode, Opaque};
use clscope_clc::Result;
use clscope_clc::{TokenKind, spaced};

const READS: [&str; 4] = ["read_imagef", "read_imagei", "read_imageui", "read_imageh"];
const WRITES: [&str; 4] = ["write_imagef", "write_imagei", "write_imageui", "write_imageh"];
const DEEPEST_CHOICE: usize = 64;

/// The built-in functions that read or write software images, each with the type it is given.
pub(super) type Sampled = BTreeSet<(ImageType, &'static str)>;

pub(super) fn rewrite(
    unit: &Unit,
    declarations: &Declarations,
    mode: Mode,
    edits: &mut Edits,
) -> Result<Sampled> {
    let mut callees: HashMap<&str, Vec<&Function>> = HashMap::new();
    for function in &declarations.functions {
        callees.entry(&function.name).or_default().push(function);
    }
    let mut sampled = Sampled::new();
    for function in declarations.functions.iter().filter(|f| f.images().next().is_some()) {
        let Some(open) = function.body else { continue };
        let body = Body { unit, function, mode };
        for at in unit.inside(open).filter(|&at| unit.is_applied(at)) {
            let overloads = callees.get(&*unit.tokens[at].text).map_or(&[][..], Vec::as_slice);
            sampled.extend(body.call(at, overloads, edits)?);
        }
    }
    Ok(sampled)
}

/// An argument that is an image.
struct Image {
    image_type: ImageType,
    access: ArgAccess,
    /// The expression for its slots.
    slots: String,
}

struct Body<'a> {
    unit: &'a Unit,
    function: &'a Function,
    mode: Mode,
}

impl Body<'_> {
    /// Rewrites the call whose name is at `at`. Gives what it needs of the sampling code.
    fn call(
        &self,
        at: usize,
        overloads: &[&Function],
        edits: &mut Edits,
    ) -> Result<Option<(ImageType, &'static str)>> {
        let (name, close) = (&self.unit.tokens[at], self.unit.end(at + 1));
        let arguments = self.unit.list(at + 1);
        let images: Vec<_> = arguments.iter().map(|range| self.image(range.clone(), 0)).collect();
        if let Some(passed) =
            overloads.iter().filter_map(|f| passed(f, &images)).max_by_key(Vec::len)
        {
            for image in passed {
                edits.prepend(close, &format!(", {}", image.slots));
            }
            return Ok(None);
        }
        match (images.first(), name.text.strip_prefix("get_image_")) {
            (Some(Some(image)), Some(query)) if images.len() == 1 => {
                if let Some(answer) = answer(query, image) {
                    edits.erase(at + 1..close + 1);
                    edits.replace(at, &answer);
                }
                Ok(None)
            }
            (Some(None), Some(_))
                if self.names_image(arguments[0].clone()) && overloads.is_empty() =>
            {
                Err(name
                    .unsupported(format_args!("cannot tell which image `{}` is given", name.text)))
            }
            (Some(Some(image)), None) if self.mode == Mode::Software && images.len() > 1 => {
                Ok(self.sample(at, arguments[0].end, image, edits))
            }
            _ => Ok(None),
        }
    }

    /// A call that the access qualifier forbids is left alone, for the compiler to refuse.
    fn sample(
        &self,
        at: usize,
        comma: usize,
        image: &Image,
        edits: &mut Edits,
    ) -> Option<(ImageType, &'static str)> {
        let reads = READS.iter().filter(|_| image.access != ArgAccess::WRITE_ONLY);
        let writes = WRITES.iter().filter(|_| image.access != ArgAccess::READ_ONLY);
        let name = reads.chain(writes).find(|name| self.unit.has_at(at, name))?;
        edits.replace(at, &format!("clscope_{name}"));
        edits.append(at + 1, &format!("clscope_{}((__global uchar *)(", image.image_type.stem()));
        edits.replace(comma, &format!("), {}),", image.slots));
        Some((image.image_type, name))
    }

    /// The image that an expression gives: a parameter, or a choice between two.
    fn image(&self, mut range: Range<usize>, depth: usize) -> Option<Image> {
        let unit = self.unit;
        while unit.has_at(range.start, "(") && unit.end(range.start) + 1 == range.end {
            range = unit.inside(range.start);
        }
        if range.len() == 1 {
            return self.parameter(range.start);
        }
        let (question, colon) = self.choice(range.clone()).filter(|_| depth < DEEPEST_CHOICE)?;
        let yes = self.image(question + 1..colon, depth + 1)?;
        let no = self.image(colon + 1..range.end, depth + 1)?;
        let condition = spaced(&unit.tokens[range.start..question]);
        let slots = format!("({condition} ? {} : {})", yes.slots, no.slots);
        // The slots are chosen by evaluating the condition once more.
        (range.start..question)
            .all(|at| !self.may_have_effect(at))
            .then_some(Image { slots, ..yes })
    }

    /// The positions of the `?` and the `:` of a conditional expression.
    fn choice(&self, range: Range<usize>) -> Option<(usize, usize)> {
        let mut questions = Vec::new();
        for at in self.unit.outermost(range) {
            if self.unit.has_at(at, "?") {
                questions.push(at);
            } else if self.unit.has_at(at, ":") {
                let question = questions.pop()?;
                if questions.is_empty() {
                    return Some((question, at));
                }
            }
        }
        None
    }

    fn may_have_effect(&self, at: usize) -> bool {
        let token = &self.unit.tokens[at];
        let assigns = token.text.ends_with('=') && !token.is_any(&["==", "!=", "<=", ">="]);
        assigns || token.is_any(&["++", "--"]) || self.unit.is_applied(at)
    }

    fn parameter(&self, at: usize) -> Option<Image> {
        let token = Some(&self.unit.tokens[at]).filter(|token| token.kind == TokenKind::Name)?;
        let parameter = self.function.images().find(|image| token.is(&image.name))?;
        let Opaque::Image(image_type, access) = parameter.opaque else { return None };
        Some(Image { image_type, access, slots: slots_name(&parameter.name) })
    }

    fn names_image(&self, mut range: Range<usize>) -> bool {
        range.any(|at| self.parameter(at).is_some())
    }
}

/// The images that `callee` takes from these arguments, if they fit it.
fn passed<'i>(callee: &Function, arguments: &'i [Option<Image>]) -> Option<Vec<&'i Image>> {
    if callee.parameters.len() != arguments.len() {
        return None;
    }
    let fitting = callee.images().map(|parameter| {
        let image = arguments[parameter.index].as_ref()?;
        (parameter.opaque == Opaque::Image(image.image_type, image.access)).then_some(image)
    });
    fitting.collect::<Option<Vec<_>>>().filter(|images| !images.is_empty())
}

/// None for a query that the type does not have, which is left for the compiler to refuse.
fn answer(query: &str, image: &Image) -> Option<String> {
    use ImageType::{Image1d, Image1dArray, Image1dBuffer, Image3d};

    let slots = &image.slots;
    Some(match (query, image.image_type) {
        ("height" | "dim", Image1d | Image1dBuffer | Image1dArray) => return None,
        ("width", _) => format!("{slots}.s0"),
        ("height", _) => format!("{slots}.s1"),
        ("depth", Image3d) => format!("{slots}.s2"),
        ("dim", Image3d) => format!("((int4)({slots}.s012, 0))"),
        ("dim", _) => format!("({slots}.s01)"),
        ("array_size", array) if array.is_array() => format!("((size_t){slots}.s2)"),
        ("channel_order", _) => format!("{slots}.s5"),
        ("channel_data_type", _) => format!("{slots}.s6"),
        _ => return None,
    })
}
