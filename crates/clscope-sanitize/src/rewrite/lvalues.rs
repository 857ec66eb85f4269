//! Takes an lvalue apart, and tells which of its bytes an access touches.

use std::ops::Range;

use clscope_clc::tree::{ExprId, ExprKind, SymbolId};
use clscope_clc::{Type, TypeKind, Types, UnaryOp};

use super::rewriter::Rewriter;

/// A struct with more runs of bytes than this is taken whole, and need not have been written.
const MOST_RUNS: usize = 12;

/// What an lvalue selects fields and lanes of.
#[derive(Clone, Copy)]
pub(super) enum Root {
    Variable(SymbolId),
    /// `*pointer`, `pointer[index]`, or what `pointer->` selects from. It may be an array.
    Pointer {
        pointer: ExprId,
        index: Option<ExprId>,
    },
    /// Such as a compound literal.
    Other,
}

pub(super) struct Lvalue {
    pub(super) root: Root,
    /// Each field, swizzle and subscript of a vector, from the root on.
    pub(super) path: Vec<ExprId>,
}

/// The bytes that an access touches.
pub(super) struct Extent {
    /// Where they start in the root. For some lanes of a vector, that is where the vector does.
    pub(super) offset: u64,
    pub(super) size: u64,
    pub(super) alignment: u64,
    /// Those that hold its value, from `offset`. None if that cannot be told.
    pub(super) runs: Option<Vec<Range<u64>>>,
    /// It has only some lanes of a vector.
    pub(super) is_partial: bool,
}

impl Rewriter<'_> {
    pub(super) fn lvalue(&self, mut id: ExprId) -> Lvalue {
        let (tree, mut path) = (self.tree, Vec::new());
        let root = loop {
            id = match &tree[id].kind {
                &ExprKind::Parenthesized(inner) => inner,
                &ExprKind::Name(Some(symbol)) if tree[id].is_lvalue => {
                    break Root::Variable(symbol);
                }
                &ExprKind::Unary(UnaryOp::Dereference, pointer) => {
                    break Root::Pointer { pointer, index: None };
                }
                &ExprKind::Index(vector, _) if tree.types.lanes(tree[vector].ty).is_some() => {
                    path.push(id);
                    vector
                }
                &ExprKind::Index(index, pointer) if self.pointee(pointer).is_some() => {
                    break Root::Pointer { pointer, index: Some(index) };
                }
                &ExprKind::Index(pointer, index) => {
                    break Root::Pointer { pointer, index: Some(index) };
                }
                ExprKind::Member(selection) | ExprKind::Swizzle(selection, _) => {
                    path.push(id);
                    if selection.is_arrow {
                        break Root::Pointer { pointer: selection.base, index: None };
                    }
                    selection.base
                }
                _ => break Root::Other,
            };
        };
        path.reverse();
        Lvalue { root, path }
    }

    pub(super) fn root_type(&self, root: Root) -> Option<Type> {
        match root {
            Root::Variable(symbol) => Some(self.tree[symbol].ty),
            Root::Pointer { pointer, .. } => self.pointee(pointer),
            Root::Other => None,
        }
    }

    /// Whether it is in a variable, with only constant subscripts that are within their arrays.
    pub(super) fn is_inside_variable(&self, mut root: Root) -> bool {
        while let Root::Pointer { pointer, index } = root {
            let &TypeKind::Array(_, Some(length)) = self.tree.types.kind(self.tree[pointer].ty)
            else {
                return false;
            };
            let index = index.map_or(Some(0), |index| self.tree[index].value);
            if !index.is_some_and(|index| (0..length.into()).contains(&index)) {
                return false;
            }
            root = self.lvalue(pointer).root;
        }
        true
    }

    /// What the compiler takes the root's address for a multiple of. An array in a packed struct
    /// has less than its elements' type says.
    pub(super) fn root_alignment(&self, root: Root) -> Option<u64> {
        let own = self.tree.types.layout(self.root_type(root)?)?.alignment;
        let Root::Pointer { pointer, .. } = root else { return Some(own) };
        let array =
            self.is_array(self.tree[pointer].ty).then(|| self.extent(&self.lvalue(pointer)));
        Some(array.flatten().map_or(own, |array| own.min(array.alignment)))
    }

    /// None if only the device's compiler can tell. A lane whose index is not constant counts as
    /// the first.
    pub(super) fn extent(&self, lvalue: &Lvalue) -> Option<Extent> {
        let (tree, types) = (self.tree, &self.tree.types);
        let (mut ty, mut offset, mut lanes) = (self.root_type(lvalue.root)?, 0, None::<Vec<u8>>);
        for &step in &lvalue.path {
            let picked = match &tree[step].kind {
                ExprKind::Member(selection) => {
                    (ty, offset) = (tree[step].ty, offset + selection.offset?);
                    continue;
                }
                ExprKind::Swizzle(_, picked) => picked.clone(),
                &ExprKind::Index(_, index) => vec![tree[index].value.unwrap_or(0).try_into().ok()?],
                _ => return None,
            };
            let outer =
                |lane: u8| lanes.as_ref().map_or(Some(lane), |all| all.get(lane as usize).copied());
            lanes = Some(picked.into_iter().filter_map(outer).collect());
        }
        // An array without a length still has an alignment.
        let layout = types.layout(ty).or_else(|| types.layout(types.element(ty)?))?;
        let of_offset = 1 << (offset | layout.alignment).trailing_zeros();
        let alignment = self.root_alignment(lvalue.root)?.min(of_offset);
        let Some(mut lanes) = lanes else {
            let runs = runs(types, ty);
            return Some(Extent { offset, size: layout.size, alignment, runs, is_partial: false });
        };
        let (scalar, count) = types.lanes(ty)?;
        let mut runs = Vec::new();
        lanes.sort_unstable();
        lanes.dedup();
        for lane in lanes.into_iter().filter(|&lane| lane < count) {
            add_run(&mut runs, u64::from(lane) * scalar.size(), scalar.size())?;
        }
        Some(Extent {
            offset,
            size: runs.last()?.end,
            alignment,
            runs: Some(runs),
            is_partial: true,
        })
    }
}

/// The bytes of a value that are not padding. None for a union, or too many runs.
pub(super) fn runs(types: &Types, ty: Type) -> Option<Vec<Range<u64>>> {
    let mut runs = Vec::new();
    add_runs(types, ty, 0, &mut runs).map(|()| runs)
}

fn add_runs(types: &Types, ty: Type, offset: u64, runs: &mut Vec<Range<u64>>) -> Option<()> {
    match *types.kind(ty) {
        TypeKind::Vector(scalar, lanes) => add_run(runs, offset, scalar.size() * u64::from(lanes)),
        TypeKind::Record(_) => {
            let mut fields = types.record(ty).filter(|record| !record.is_union)?.fields.iter();
            fields.try_for_each(|field| add_runs(types, field.ty, offset + field.offset?, runs))
        }
        TypeKind::Array(element, length) => {
            let (size, mut own) = (types.layout(element)?.size, Vec::new());
            add_runs(types, element, 0, &mut own)?;
            match &own[..] {
                [] => Some(()),
                [whole] if *whole == (0..size) => add_run(runs, offset, size * length?),
                _ => (0..length?)
                    .try_for_each(|nth| add_runs(types, element, offset + nth * size, runs)),
            }
        }
        _ => add_run(runs, offset, types.layout(ty)?.size),
    }
}

fn add_run(runs: &mut Vec<Range<u64>>, offset: u64, size: u64) -> Option<()> {
    match runs.last_mut() {
        Some(last) if last.end == offset => last.end += size,
        // The fields of an anonymous union overlap.
        Some(last) if last.end > offset => return None,
        _ => runs.push(offset..offset + size),
    }
    (runs.len() <= MOST_RUNS).then_some(())
}
