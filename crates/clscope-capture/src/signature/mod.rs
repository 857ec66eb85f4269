//! Reads from a kernel's source how its results are to be compared.

mod casts;
mod element;

use clscope_clc::Tree;
use clscope_clc::tree::{Expr, ExprKind, Function, Symbol, SymbolId, SymbolKind};
use clscope_clc::{AddressSpace, TypeKind};

use self::element::Flattener;
use crate::records::{Parameter, Scalar, Signature};

/// The beginnings of the built-in functions that trade precision for speed.
const INEXACT_FAMILIES: [&str; 3] = ["native_", "half_", "fast_"];

/// A kernel, and the functions that it calls.
pub struct ParsedKernel<'a> {
    tree: &'a Tree,
    /// The kernel is the first.
    functions: Vec<&'a Function>,
}

impl<'a> ParsedKernel<'a> {
    /// None if the program has no such function.
    pub fn find(tree: &'a Tree, name: &str) -> Option<Self> {
        let named = |name: &'_ str| {
            Vec::from_iter(tree.functions().filter(|it| *tree[it.symbol].name == *name))
        };
        let mut functions = vec![*named(name).first()?];
        let mut done = 0;
        while let Some(function) = functions.get(done) {
            let symbols = tree.exprs_in(&function.body_span).filter_map(|(_, it)| symbol_of(it));
            let mut called = Vec::from_iter(symbols.filter(|&it| tree[it].signature().is_some()));
            called.sort_unstable_by_key(|&it| tree[it].at);
            called.dedup();
            for function in called.into_iter().flat_map(|it| named(&tree[it].name)) {
                if functions.iter().all(|known| known.symbol != function.symbol) {
                    functions.push(function);
                }
            }
            done += 1;
        }
        Some(Self { tree, functions })
    }

    fn exprs(&self) -> impl Iterator<Item = &'a Expr> {
        self.functions.iter().flat_map(|it| self.tree.exprs_in(&it.body_span)).map(|(_, expr)| expr)
    }

    fn variables(&self) -> impl Iterator<Item = &'a Symbol> {
        let symbols = self.exprs().filter_map(symbol_of).map(|it| &self.tree[it]);
        symbols.filter(|it| matches!(it.kind, SymbolKind::Variable))
    }

    /// A variable that it uses and that keeps its value between launches, which the host cannot read.
    pub fn global_variable(&self) -> Option<&'a str> {
        let keeps_state = |it: &&Symbol| {
            let is_sampler = *self.tree.types.kind(it.ty) == TypeKind::Sampler;
            it.ty.qualifiers.space == Some(AddressSpace::Global)
                && !it.ty.qualifiers.is_const
                && !is_sampler
        };
        self.variables().find(keeps_state).map(|it| &*it.name)
    }

    /// The types of its parameters, and what may round its results.
    pub fn signature(&self) -> Signature {
        let (tree, mut flattener) = (self.tree, Flattener::new(&self.tree.types));
        let own = tree[self.functions[0].symbol].signature().map(|it| &it.parameters[..]);
        let parameter = |&id: &SymbolId| {
            let Symbol { name, ty, .. } = &tree[id];
            let target = tree.types.element(*ty);
            let declared = flattener.element(target.unwrap_or(*ty));
            // OpenCV, for one, passes all memory as bytes.
            let is_bytes = declared.as_ref().is_none_or(|it| {
                matches!(&it.fields[..], [only] if matches!(only.scalar, Scalar::Char | Scalar::UChar))
            });
            let cast = (target.is_some() && is_bytes).then(|| casts::target(self, id)).flatten();
            Parameter {
                name: name.to_string(),
                is_const: target.is_some_and(|it| {
                    it.qualifiers.is_const || it.qualifiers.space == Some(AddressSpace::Constant)
                }),
                element: cast.map(Flattener::number).or(declared),
            }
        };
        let parameters = own.unwrap_or_default().iter().map(parameter).collect();
        let initializers = self.variables().filter_map(|it| Some(&tree[it.initializer?].span));
        let spans = self.functions.iter().map(|it| &it.body_span).chain(initializers);
        let words =
            Vec::from_iter(spans.flat_map(|it| &tree.tokens[it.clone()]).map(|it| &*it.text));
        let is_inexact = |word: &&str| INEXACT_FAMILIES.iter().any(|it| word.starts_with(it));
        let is_real =
            |it: &Expr| tree.types.lanes(it.ty).is_some_and(|(scalar, _)| scalar.is_float());
        Signature {
            parameters,
            indirect: flattener.only_pointee(),
            computes_with_reals: self.exprs().any(is_real),
            filters_linearly: words.contains(&"CLK_FILTER_LINEAR"),
            approximates: words.iter().any(is_inexact),
        }
    }
}

fn symbol_of(expr: &Expr) -> Option<SymbolId> {
    let ExprKind::Name(symbol) = expr.kind else { return None };
    symbol
}

#[cfg(test)]
mod tests {
    use clscope_clc::{Answers, Options, Source, Target, Tree, parse, preprocess};

    use super::ParsedKernel;
    use crate::records::{Element, Signature};

    fn tree(text: &str) -> Tree {
        let options = Options::parse("-cl-std=CL2.0");
        let tokens = preprocess(&Source::new(text), &options, "", &Answers::new()).tokens;
        parse(tokens, Target::new(options.language()))
    }

    fn signature(text: &str) -> Signature {
        ParsedKernel::find(&tree(text), "k").unwrap().signature()
    }

    fn fields(element: &Option<Element>) -> Vec<String> {
        let fields = element.iter().flat_map(|it| &it.fields);
        fields.map(|it| format!("{}@{}:{:?}x{}", it.name, it.offset, it.scalar, it.count)).collect()
    }

    #[test]
    fn a_struct_is_its_numbers_without_its_padding() {
        let found = signature(
            "struct cell { char tag; float3 v; };
             struct pair { struct cell c[2]; union { short s; double d; } u; global int *next; };
             kernel void k(global struct pair *p) {}",
        );
        let expected = [
            "c[0].tag@0:Charx1",
            "c[0].v@16:Floatx3",
            "c[1].tag@32:Charx1",
            "c[1].v@48:Floatx3",
            "u.d@64:Doublex1",
            "next@72:ULongx1",
        ];
        assert_eq!(fields(&found.parameters[0].element), expected);
        assert_eq!(fields(&found.indirect), ["@0:Intx1"]);
    }

    #[test]
    fn bytes_take_the_type_that_all_their_casts_agree_on() {
        let found = signature(
            "void put(global uchar *to) { vstore4(0, 0, (global float *)&to[4]); }
             kernel void k(global uchar *a, global void *b, global uchar *c, global uchar *d) {
                 global uchar *row = a + 64;
                 put(row);
                 *(global short2 *)b = *(global int *)c + *(global float *)(c + 4) + (float)d[0];
             }",
        );
        let types = Vec::from_iter(found.parameters.iter().map(|it| fields(&it.element).concat()));
        assert_eq!(types, ["@0:Floatx1", "@0:Shortx1", "@0:UCharx1", "@0:UCharx1"]);
    }

    #[test]
    fn only_what_the_kernel_reaches_counts() {
        let text = "constant sampler_t smooth = CLK_FILTER_LINEAR; global int calls;
            float look(read_only image2d_t i) { calls++; return read_imagef(i, smooth, (float2)0).x; }
            kernel void k(global uchar *a) { *a = 1; }
            kernel void other(global uchar *a, read_only image2d_t i) { *a = native_exp(look(i)); }";
        let tree = tree(text);
        let facts = ["k", "other"].map(|name| {
            let kernel = ParsedKernel::find(&tree, name).unwrap();
            let Signature { computes_with_reals, filters_linearly, approximates, .. } =
                kernel.signature();
            ([computes_with_reals, filters_linearly, approximates], kernel.global_variable())
        });
        assert_eq!(facts, [([false; 3], None), ([true; 3], Some("calls"))]);
    }
}
