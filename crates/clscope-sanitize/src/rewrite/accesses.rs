//! Checks the reads and writes of lvalues.

use clscope_clc::tree::{ExprId, ExprKind};
use clscope_clc::{AddressSpace, BinaryOp, Type, TypeKind, UnaryOp, spaced};

use super::checks::{Access, READ, WRITE, is_shared};
use super::flows::Holder;
use super::lvalues::{Extent, Lvalue, Root};
use super::rewriter::Rewriter;
use crate::analysis::{Callee, callee};
use crate::device::{PLAIN_READ, STORES, USES_VALUE};
use crate::sites::Action;

/// An lvalue whose operands have been evaluated.
struct Prepared {
    /// The statements that evaluate them.
    code: String,
    /// The lvalue, which now has no effects and may be repeated.
    text: String,
    /// The name of its value's type, and a value for a read that is not made.
    ty: String,
    zero: String,
    /// None if nothing can be wrong with it.
    access: Option<Access>,
    /// What must hold besides, followed by `&&`.
    condition: String,
}

impl Rewriter<'_> {
    pub(super) fn read(&mut self, id: ExprId) {
        let Some(place) = self.prepare(id, READ, false) else { return };
        let (Prepared { code, text, ty, zero, .. }, value) = (&place, self.name("v"));
        let (allowed, after) = (self.allowed(&place), self.after_read(id));
        self.replace(
            id,
            &format!("{code}{ty} {value} = {allowed} ? {text} : {zero}; {after}{value};"),
        );
    }

    /// `target = value`.
    pub(super) fn write(&mut self, id: ExprId, target: ExprId, value: ExprId) {
        if self.is_pointer(self.tree[target].ty) {
            match self.tree.without_parentheses(target).kind {
                ExprKind::Name(Some(variable)) => self.assign_pointer(variable, value),
                _ => self.store_pointer(value),
            }
        }
        let Some(mut place) = self.prepare(target, WRITE, false) else { return };
        // Compilers evaluate the value first, and a program may rely on that.
        let mut code = String::new();
        let given = match self.has_effects(value) || self.has_effects(target) {
            true if self.tree[value].value.is_none() && !self.is_null(value) => {
                self.hoist(value, &mut code)
            }
            _ => self.take(value),
        };
        let stored = self.name("v");
        code += &format!("{}{} {stored} = {given}; ", place.code, place.ty);
        place
            .access
            .iter_mut()
            .for_each(|it| it.value = Some((stored.clone(), self.tree[target].ty)));
        let (allowed, finite) = (self.allowed(&place), self.finite(&place));
        self.replace(
            id,
            &format!("{code}if ({allowed}) {{ {finite}{} = {stored}; }} {stored};", place.text),
        );
    }

    /// `target += value`, `target++` and their like.
    pub(super) fn update(&mut self, id: ExprId, target: ExprId, value: Option<ExprId>) {
        let (tree, target_type) = (self.tree, self.tree[target].ty);
        let moves_stored_pointer =
            self.is_pointer(target_type) && self.of_variable(target).is_none();
        let Some(mut place) = self.prepare(target, READ | WRITE, moves_stored_pointer) else {
            return;
        };
        let [copy, is_allowed, result] = ["v", "r", "v"].map(|stem| self.name(stem));
        let mut code = String::new();
        let change = match (value, &tree[id].kind) {
            (Some(value), _) => {
                let operator = spaced(&tree.tokens[tree[target].span.end..tree[value].span.start]);
                format!("{copy} {operator} {}", self.operand(value, target, &mut code))
            }
            (_, ExprKind::Unary(UnaryOp::PreIncrement, _)) => format!("++{copy}"),
            (_, ExprKind::Unary(UnaryOp::PreDecrement, _)) => format!("--{copy}"),
            (_, ExprKind::Unary(UnaryOp::PostIncrement, _)) => format!("{copy}++"),
            _ => format!("{copy}--"),
        };
        place.access.iter_mut().for_each(|it| it.value = Some((copy.clone(), target_type)));
        let (allowed, finite) = (self.allowed(&place), self.finite(&place));
        let Prepared { text, ty, zero, .. } = &place;
        code += &format!(
            "{}bool {is_allowed} = {allowed}; {ty} {copy} = {is_allowed} ? {text} : {zero}; ",
            place.code
        );
        let mut remember = String::new();
        if moves_stored_pointer {
            let (object, pointee) = (self.name("o_"), tree.types.element(target_type));
            code += &format!(
                "clsan_object {object} = clsan_find(clsan, {}); ",
                Self::address(&copy, pointee)
            );
            (remember, self.has_lookups) = (Self::remember(&copy, pointee, &object), true);
        }
        code += &format!(
            "{ty} {result} = ({change}); {remember}; if ({is_allowed}) {{ {finite}{text} = {copy}; }} {result};"
        );
        self.replace(id, &code);
    }

    /// The right side of a compound assignment. It is moved ahead if the order matters, but a
    /// product stays beside its sum, with which the compiler may fuse it.
    fn operand(&mut self, value: ExprId, target: ExprId, code: &mut String) -> String {
        if !(self.has_effects(value) || self.has_effects(target)) {
            return self.take(value);
        }
        match self.tree.without_parentheses(value).kind {
            ExprKind::Binary(BinaryOp::Multiply, left, right) => {
                format!("{} * {}", self.hoist(left, code), self.hoist(right, code))
            }
            _ => self.hoist(value, code),
        }
    }

    fn has_effects(&self, expr: ExprId) -> bool {
        self.tree.exprs_in(&self.tree[expr].span).any(|(_, it)| {
            it.changed_operand().is_some()
                || callee(self.tree, it).is_some_and(|(callee, arguments)| {
                    matches!(callee, Callee::Declared(_))
                        || arguments.iter().any(|&it| self.pointee(it).is_some())
                })
        })
    }

    fn allowed(&mut self, place: &Prepared) -> String {
        let check =
            place.access.as_ref().map_or_else(|| "1".to_owned(), |access| self.check(access));
        format!("({}{check})", place.condition)
    }

    fn finite(&self, place: &Prepared) -> String {
        place.access.as_ref().map(|access| self.check_finite(access)).unwrap_or_default()
    }

    /// Before OpenCL 2.0, a `volatile` access beside a fence is how an atomic one is written.
    fn after_read(&mut self, id: ExprId) -> &'static str {
        let ty = self.tree[id].ty;
        if ty.qualifiers.is_volatile && is_shared(ty) && self.has_fences {
            self.acquire(ty)
        } else {
            ""
        }
    }

    /// Evaluates an lvalue's operands. Returns none, and changes nothing, if it needs no check and
    /// is not `wanted` anyway, or cannot have one.
    fn prepare(&mut self, id: ExprId, mode: u64, is_wanted: bool) -> Option<Prepared> {
        let (expr, lvalue) = (&self.tree[id], self.lvalue(id));
        let is_tracked = match expr.ty.qualifiers.space {
            Some(AddressSpace::Local) => self.settings.tracks_local() || self.settings.checks.nan,
            _ => false,
        };
        let needs_check = is_tracked || !self.is_inside_variable(lvalue.root);
        (needs_check || is_wanted).then_some(())?;
        let is_data = matches!(
            self.tree.types.kind(expr.ty),
            TypeKind::Scalar(_) | TypeKind::Vector(..) | TypeKind::Pointer(_) | TypeKind::Record(_)
        );
        let Some((extent, target)) =
            self.extent(&lvalue).zip(self.root_type(lvalue.root)).filter(|_| is_data)
        else {
            self.leave_unchecked(id, lvalue.root, mode);
            return None;
        };
        let action = if mode & STORES == 0 { Action::Read } else { Action::Write };
        let site = self.site(&expr.span, action);
        let (condition, origin) = match lvalue.root {
            Root::Pointer { pointer, .. } => {
                let origin = self.origin(pointer);
                (self.field_around(pointer, target), origin)
            }
            Root::Variable(symbol) => (None, self.variable(symbol)),
            Root::Other => return None,
        };
        let mut code = String::new();
        let pointer = self.root_pointer(lvalue.root, target, &mut code)?;
        let mut address = format!("{} + {}", Self::address(&pointer, Some(target)), extent.offset);
        let mut extent = extent;
        let text =
            format!("(*{pointer}){}", self.path(&lvalue, &mut extent, &mut address, &mut code));
        let Extent { size, alignment, .. } = extent;
        let condition = condition.map_or_else(String::new, |field| {
            format!(
                "clsan_bounds(clsan, {field}, {address}, {size}, 1, {mode}, {site}, CLSAN_NOW) && "
            )
        });
        let (mode, runs) = match (mode & STORES != 0 && !extent.is_partial, extent.runs) {
            // A store may change padding too.
            (true, Some(_)) if mode == WRITE => (mode, None),
            (_, None) => (mode & !USES_VALUE, None),
            (_, runs) => (mode, runs),
        };
        let is_atomic = expr.ty.qualifiers.is_volatile && (mode & STORES == 0 || self.has_fences);
        let mode = if is_atomic { mode & !PLAIN_READ } else { mode };
        let access = Access {
            origin,
            target,
            address,
            size,
            alignment,
            runs,
            mode,
            value: None,
            site,
            at: expr.span.start,
        };
        let (ty, zero) = self.value_type(expr.ty, &text, &mut code);
        Some(Prepared { code, text, ty, zero, access: needs_check.then_some(access), condition })
    }

    fn leave_unchecked(&mut self, id: ExprId, root: Root, mode: u64) {
        let expr = &self.tree[id];
        if is_shared(expr.ty)
            && !matches!(self.tree.types.kind(expr.ty), TypeKind::Opaque(_) | TypeKind::Void)
        {
            self.gap(
                &expr.span,
                "it makes accesses whose size only the device's compiler knows",
                mode & STORES != 0,
            );
            if let (Root::Pointer { pointer, .. }, true) = (root, mode & STORES != 0) {
                let origin = self.origin(pointer);
                self.flows.add(&origin.holders, Holder::Written);
            }
        }
    }

    /// Declares a pointer to the root, and returns its name.
    fn root_pointer(&mut self, root: Root, target: Type, code: &mut String) -> Option<String> {
        let (alignment, name) = (self.root_alignment(root)?, self.name("p"));
        let value = match root {
            Root::Pointer { pointer, index: Some(index) } => {
                format!("{} + {}", self.take(pointer), self.take(index))
            }
            Root::Pointer { pointer, index: None } => self.take(pointer),
            Root::Variable(symbol) => self.pointer_to(symbol),
            Root::Other => return None,
        };
        *code += &format!("__auto_type {name} = {value}; ");
        if alignment >= self.tree.types.layout(target.unqualified())?.alignment {
            return Some(name);
        }
        // A deduced type has its usual alignment, and the compiler would rely on that.
        *code += &format!(
            "typedef __typeof__(*{name}) __attribute__((aligned({alignment}))) {name}_t; {name}_t *{name}_u = {name}; "
        );
        Some(format!("{name}_u"))
    }

    /// The selections from the root. One lane that is picked at run time moves the address.
    fn path(
        &mut self,
        lvalue: &Lvalue,
        extent: &mut Extent,
        address: &mut String,
        code: &mut String,
    ) -> String {
        let (tree, mut text) = (self.tree, String::new());
        for &step in &lvalue.path {
            let ExprKind::Index(_, index) = tree[step].kind else {
                text += &format!(".{}", tree.tokens[tree[step].span.end - 1].text);
                continue;
            };
            let lane = self.hoist(index, code);
            text += &format!("[{lane}]");
            if tree[index].value.is_none() {
                *address += &format!(" + {lane} * {}", extent.size);
                extent.alignment = extent.alignment.min(1 << extent.size.trailing_zeros());
            }
        }
        text
    }

    /// The array in a struct that `pointer` is or lies in, as an object. An index beyond that is
    /// wrong even if it stays in the struct.
    fn field_around(&mut self, mut pointer: ExprId, target: Type) -> Option<String> {
        let tree = self.tree;
        let (array, length) = loop {
            let array = tree.without_parentheses(pointer);
            let &TypeKind::Array(_, Some(length)) = tree.types.kind(array.ty) else { return None };
            match array.kind {
                ExprKind::Index(outer, _) => pointer = outer,
                ExprKind::Member(_) if array.is_lvalue => break (array, length),
                _ => return None,
            }
        };
        // An array of one is an old way to end a struct with any number of elements.
        let size =
            tree.types.layout(array.ty).filter(|_| length > 1 && self.settings.checks.memory)?.size;
        let name = tree.tokens[array.span.end - 1].text.to_string();
        let (site, start) = (self.site(&array.span, Action::Field(name)), self.temporary("size_t"));
        let value = self.name("v");
        let close = format!("); {start} = {}; {value}; }})", Self::address(&value, Some(target)));
        let whole = &tree[pointer].span;
        self.edits.wrap(whole, &format!("({{ __auto_type {value} = ("), &close);
        Some(format!("clsan_variable({start}, {size}, {site})"))
    }

    /// A name for the type of an lvalue's value, and a zero of that type.
    fn value_type(&mut self, ty: Type, lvalue: &str, code: &mut String) -> (String, String) {
        if let Some((scalar, lanes)) = self.tree.types.lanes(ty) {
            let name = if lanes == 1 {
                scalar.name().to_owned()
            } else {
                format!("{}{lanes}", scalar.name())
            };
            let zero = format!("({name})0");
            return (name, zero);
        }
        let name = self.name("type");
        let nothing = if self.is_pointer(ty) { "0" } else { "{}" };
        *code += &format!(
            "typedef __typeof__(((void)0, {lvalue})) {name}; {name} {name}_zero = {nothing}; "
        );
        (name.clone(), name + "_zero")
    }
}
