//! Follows images into calls: queries read their slots, and functions are handed them.

use std::collections::{BTreeSet, HashMap};

use clscope_clc::tree::{Expr, ExprId, ExprKind, SymbolId};
use clscope_clc::{Edits, Result, TokenKind, Tree, TypeKind, UnaryOp, spaced};
use clscope_spec::ImageType;
use clscope_spec::enums::ArgAccess;

use super::declarations::{Declarations, Function, slots_name};
use crate::program::{Mode, Opaque};

const READS: [&str; 4] = ["read_imagef", "read_imagei", "read_imageui", "read_imageh"];
const WRITES: [&str; 4] = ["write_imagef", "write_imagei", "write_imageui", "write_imageh"];
const DEEPEST_CHOICE: usize = 64;

/// The built-in functions that read or write software images, each with the type it is given.
pub(super) type Sampled = BTreeSet<(ImageType, &'static str)>;

pub(super) fn rewrite(
    declarations: &Declarations,
    mode: Mode,
    edits: &mut Edits,
) -> Result<Sampled> {
    let tree = declarations.tree;
    let mut callees: HashMap<&str, Vec<&Function>> = HashMap::new();
    for function in &declarations.functions {
        callees.entry(&function.symbol.name).or_default().push(function);
    }
    let mut sampled = Sampled::new();
    for function in declarations.functions.iter().filter(|f| f.images().next().is_some()) {
        let Some(definition) = function.definition else { continue };
        let body = Body { tree, function, mode };
        for (_, expr) in tree.exprs_in(&definition.body_span) {
            let ExprKind::Call(callee, arguments) = &expr.kind else { continue };
            let callee = tree.without_parentheses(*callee);
            if matches!(callee.kind, ExprKind::Name(_)) {
                let call = Call { expr, name_at: callee.span.start, arguments };
                let overloads = callees.get(&*tree.tokens[call.name_at].text);
                sampled.extend(body.call(&call, overloads.map_or(&[], Vec::as_slice), edits)?);
            }
        }
    }
    Ok(sampled)
}

/// A call of a function by its name.
struct Call<'a> {
    expr: &'a Expr,
    name_at: usize,
    arguments: &'a [ExprId],
}

/// An argument that is an image.
struct Image {
    image_type: ImageType,
    access: ArgAccess,
    /// The expression for its slots.
    slots: String,
}

struct Body<'a> {
    tree: &'a Tree,
    function: &'a Function<'a>,
    mode: Mode,
}

impl Body<'_> {
    /// Rewrites a call. Returns what it needs of the sampling code.
    fn call(
        &self,
        call: &Call,
        overloads: &[&Function],
        edits: &mut Edits,
    ) -> Result<Option<(ImageType, &'static str)>> {
        let (name, span) = (&self.tree.tokens[call.name_at], &call.expr.span);
        let images: Vec<_> = call.arguments.iter().map(|&one| self.image(one, 0)).collect();
        let is_image =
            |&one: &ExprId| matches!(self.tree.types.kind(self.tree[one].ty), TypeKind::Image(_));
        let is_untracked =
            |(argument, image): (_, &Option<_>)| is_image(argument) && image.is_none();
        let query = name.text.strip_prefix("get_image_");
        // The driver's own functions take its own images as they are.
        let needs_slots = self.mode == Mode::Software || query.is_some() || !overloads.is_empty();
        if needs_slots && call.arguments.iter().zip(&images).any(is_untracked) {
            let fault = format!("cannot tell which image `{}` is given", name.text);
            return Err(name.unsupported(fault));
        }
        if let Some(passed) =
            overloads.iter().filter_map(|f| passed(f, &images)).max_by_key(Vec::len)
        {
            for image in passed {
                edits.insert_before(span.end - 1, &format!(", {}", image.slots));
            }
            return Ok(None);
        }
        match (&images[..], query) {
            ([Some(image)], Some(query)) => {
                if let Some(answer) = answer(query, image) {
                    edits.erase(span.clone());
                    edits.replace(span.start, &answer);
                }
                Ok(None)
            }
            ([Some(image), _, ..], None) if self.mode == Mode::Software => {
                Ok(self.sample(call, image, edits))
            }
            _ => Ok(None),
        }
    }

    /// A call that the access qualifier forbids is left alone, for the compiler to refuse.
    fn sample(
        &self,
        call: &Call,
        image: &Image,
        edits: &mut Edits,
    ) -> Option<(ImageType, &'static str)> {
        let reads = READS.iter().filter(|_| image.access != ArgAccess::WRITE_ONLY);
        let writes = WRITES.iter().filter(|_| image.access != ArgAccess::READ_ONLY);
        let name = reads.chain(writes).find(|name| self.tree.tokens[call.name_at].is(name))?;
        edits.replace(call.name_at, &format!("clscope_{name}"));
        let open = format!("clscope_{}((__global uchar *)(", image.image_type.stem());
        edits.wrap(&self.tree[call.arguments[0]].span, &open, &format!("), {})", image.slots));
        Some((image.image_type, name))
    }

    /// The image that an expression gives: a parameter, or a choice between two.
    fn image(&self, expr: ExprId, depth: usize) -> Option<Image> {
        match self.tree.without_parentheses(expr).kind {
            ExprKind::Name(symbol) => self.parameter(symbol?),
            // The slots are chosen by evaluating the condition once more.
            ExprKind::Conditional(condition, Some(yes), no) if depth < DEEPEST_CHOICE => {
                let (yes, no) = (self.image(yes, depth + 1)?, self.image(no, depth + 1)?);
                let span = &self.tree[condition].span;
                let tokens = &self.tree.tokens[span.clone()];
                let slots = format!("({} ? {} : {})", spaced(tokens), yes.slots, no.slots);
                let is_repeatable =
                    !self.tree.exprs_in(span).any(|(_, part)| may_have_effect(part))
                        && tokens.iter().all(|token| token.kind != TokenKind::Directive);
                is_repeatable.then_some(Image { slots, ..yes })
            }
            _ => None,
        }
    }

    fn parameter(&self, symbol: SymbolId) -> Option<Image> {
        let parameter = self.function.images().find(|image| image.symbol == symbol)?;
        let Opaque::Image(image_type, access) = parameter.opaque else { return None };
        Some(Image { image_type, access, slots: slots_name(&parameter.name) })
    }
}

fn may_have_effect(expr: &Expr) -> bool {
    use UnaryOp::{PostDecrement, PostIncrement, PreDecrement, PreIncrement};

    matches!(
        expr.kind,
        ExprKind::Assignment(..)
            | ExprKind::Call(..)
            | ExprKind::Statements(_)
            | ExprKind::Unary(PreIncrement | PreDecrement | PostIncrement | PostDecrement, _)
    )
}

/// The images that `callee` takes from these arguments, if they fit it.
fn passed<'i>(callee: &Function, arguments: &'i [Option<Image>]) -> Option<Vec<&'i Image>> {
    if callee.signature.parameters.len() != arguments.len() {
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
        ("dim", Image3d) => format!("{slots}.s0127"),
        ("dim", _) => format!("{slots}.s01"),
        ("array_size", array) if array.is_array() => format!("((size_t){slots}.s2)"),
        ("channel_order", _) => format!("{slots}.s5"),
        ("channel_data_type", _) => format!("{slots}.s6"),
        _ => return None,
    })
}
