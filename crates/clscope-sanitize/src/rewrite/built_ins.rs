//! Checks the accesses that built-in functions make.

use clscope_clc::tree::{ExprId, ExprKind};
use clscope_clc::{TypeKind, UnaryOp};

use super::checks::{Access, READ, WRITE, is_shared};
use super::flows::Holder;
use super::rewriter::Rewriter;
use crate::analysis::{Atomic, BuiltIn, VectorAccess};
use crate::device::{ATOMIC_WRITE, LOADS, STORES, USES_VALUE};
use crate::sites::Action;

/// The call of a built-in function.
#[derive(Clone, Copy)]
pub(super) struct Call<'t> {
    pub(super) id: ExprId,
    pub(super) name: &'t str,
    pub(super) arguments: &'t [ExprId],
}

impl<'t> Rewriter<'t> {
    pub(super) fn built_in(&mut self, built_in: BuiltIn, call: Call<'t>) {
        let is_checked = match built_in {
            BuiltIn::Barrier => self.barrier(call),
            BuiltIn::SubGroupBarrier => self.sub_group_barrier(call),
            BuiltIn::Copy { is_strided } => self.copy(call, is_strided),
            BuiltIn::Wait => self.wait(call),
            BuiltIn::Atomic(operation) => self.atomic(call, operation),
            BuiltIn::Vector(shape) => self.vector(call, shape),
            BuiltIn::SecondResult => self.second_result(call),
            BuiltIn::ReadImage | BuiltIn::WriteImage => {
                self.pixel(call, built_in == BuiltIn::WriteImage)
            }
            BuiltIn::Harmless => Some(()),
            _ => None,
        };
        if is_checked.is_none() {
            let what =
                format!("it gives a pointer to `{}`, whose accesses cannot be seen", call.name);
            self.escape(call.arguments, &what);
        }
    }

    /// Notes any pointers among these, which go to code that does not check itself.
    pub(super) fn escape(&mut self, arguments: &[ExprId], what: &str) {
        for &argument in arguments {
            let Some(target) = self.pointee(argument).filter(|&it| is_shared(it)) else { continue };
            if self.is_private_variable(argument) || self.is_null(argument) {
                continue;
            }
            let may_write = !target.qualifiers.is_const;
            self.gap(&self.tree[argument].span, what, may_write);
            if may_write {
                let origin = self.origin(argument);
                self.flows.add(&origin.holders, Holder::Written);
            }
        }
    }

    /// Whether a pointer is the address of a private variable, or of a fixed part of one.
    fn is_private_variable(&self, pointer: ExprId) -> bool {
        let ExprKind::Unary(UnaryOp::AddressOf, operand) =
            self.tree.without_parentheses(pointer).kind
        else {
            return false;
        };
        let root = self.lvalue(operand).root;
        !is_shared(self.tree[operand].ty) && self.is_inside_variable(root)
    }

    /// An access to what an argument points to. Its address is still to be filled in.
    pub(super) fn access_through(
        &mut self,
        call: Call,
        pointer: ExprId,
        mode: u64,
    ) -> Option<Access> {
        let target = self.pointee(pointer)?;
        let (size, alignment) = match self.tree.types.kind(target) {
            TypeKind::Opaque(name) if &**name == "atomic_flag" => (4, 4),
            _ => self.tree.types.layout(target).map(|layout| (layout.size, layout.alignment))?,
        };
        let action = if mode & STORES == 0 { Action::Read } else { Action::Write };
        let (origin, site) = (self.origin(pointer), self.site(&self.tree[call.id].span, action));
        let (address, runs, value) = Default::default();
        Some(Access {
            origin,
            target,
            address,
            size,
            alignment,
            runs,
            mode,
            value,
            site,
            at: self.tree[call.id].span.start,
        })
    }

    /// Evaluates a call's arguments in order, and returns a name for each. An image cannot go in a
    /// variable, and some arguments must stay constants.
    pub(super) fn hoist_arguments(&mut self, call: Call, code: &mut String) -> Vec<String> {
        let tree = self.tree;
        let hoist =
            |&argument: &ExprId| match (tree.types.kind(tree[argument].ty), &tree[argument].kind) {
                (TypeKind::Image(_) | TypeKind::Sampler | TypeKind::Opaque(_), _)
                | (_, ExprKind::Name(None) | ExprKind::Literal) => self.take(argument),
                _ => self.hoist(argument, code),
            };
        call.arguments.iter().map(hoist).collect()
    }

    /// Makes a call only if `allowed`. Its result is otherwise `instead`, unless it has none.
    fn call_if(
        &mut self,
        call: Call,
        arguments: &[String],
        code: &str,
        allowed: &str,
        instead: Option<&str>,
    ) {
        let (text, result) = (format!("{}({})", call.name, arguments.join(", ")), self.name("v"));
        let statements = match instead {
            Some(instead) => format!(
                "{code}__typeof__({text}) {result} = {instead}; if ({allowed}) {result} = {text}; {result};"
            ),
            None => format!("{code}if ({allowed}) {text};"),
        };
        self.replace(call.id, &statements);
    }

    fn atomic(&mut self, call: Call, operation: Atomic) -> Option<()> {
        let has_result = !matches!(operation, Atomic::Init | Atomic::Store);
        let is_read = has_result && !self.uses.is_discarded(call.id);
        let mode = match operation {
            Atomic::Init => WRITE,
            Atomic::Load => LOADS | USES_VALUE,
            Atomic::Store => ATOMIC_WRITE | STORES,
            Atomic::Exchange if !is_read => ATOMIC_WRITE | STORES,
            // A loop around it starts with a plain read of the same word, and is correct.
            Atomic::CompareAndSwap | Atomic::CompareExchange => LOADS | USES_VALUE | STORES,
            Atomic::Exchange | Atomic::Update => ATOMIC_WRITE | LOADS | USES_VALUE | STORES,
        };
        let mut accesses = vec![self.access_through(call, *call.arguments.first()?, mode)?];
        if let (Atomic::CompareExchange, Some(&expected)) = (operation, call.arguments.get(1)) {
            accesses.extend(self.access_through(call, expected, READ | WRITE));
        }
        let mut code = String::new();
        let arguments = self.hoist_arguments(call, &mut code);
        let mut checks = Vec::new();
        for (access, pointer) in accesses.iter_mut().zip(&arguments) {
            access.address = Self::address(pointer, Some(access.target));
            checks.push(self.check(access));
        }
        let allowed = self.name("r");
        code += &format!("bool {allowed} = {}; ", checks.join(" && "));
        if is_read {
            code += self.acquire(accesses[0].target);
        }
        // A loop that waits for the exchange to succeed must end.
        let instead = if operation == Atomic::CompareExchange { "1" } else { "0" };
        self.call_if(call, &arguments, &code, &allowed, has_result.then_some(instead));
        Some(())
    }

    fn vector(&mut self, call: Call, shape: VectorAccess) -> Option<()> {
        let &[_, .., pointer] = call.arguments else { return None };
        let mut access =
            self.access_through(call, pointer, if shape.is_store { WRITE } else { READ })?;
        let mut code = String::new();
        let arguments = self.hoist_arguments(call, &mut code);
        let [.., offset, pointer] = &arguments[..] else { return None };
        let scalar = access.size;
        let start = Self::address(pointer, Some(access.target));
        access.address = format!("{start} + (size_t){offset} * {}", shape.stride * scalar);
        (access.size, access.alignment) =
            (shape.lanes * scalar, shape.alignment * access.alignment);
        let data = call.arguments[0];
        let is_variable = !matches!(self.tree[data].kind, ExprKind::Name(None) | ExprKind::Literal);
        access.value =
            (shape.is_store && is_variable).then(|| (arguments[0].clone(), self.tree[data].ty));
        code += &self.check_finite(&access);
        let allowed = self.check(&access);
        self.call_if(call, &arguments, &code, &allowed, (!shape.is_store).then_some("0"));
        Some(())
    }

    fn second_result(&mut self, call: Call) -> Option<()> {
        let pointer = *call.arguments.last()?;
        if self.is_private_variable(pointer) {
            return Some(());
        }
        let (mut access, mut code) = (self.access_through(call, pointer, WRITE)?, String::new());
        let arguments = self.hoist_arguments(call, &mut code);
        access.address = Self::address(arguments.last()?, Some(access.target));
        let allowed = self.check(&access);
        self.call_if(call, &arguments, &code, &allowed, Some("0"));
        Some(())
    }

    /// A write, or a read without a sampler. With one, any coordinate is allowed.
    fn pixel(&mut self, call: Call, is_write: bool) -> Option<()> {
        let is_plain = call.arguments.len() == 2 + usize::from(is_write);
        let image = *call.arguments.first().filter(|_| is_plain && self.settings.checks.memory)?;
        let TypeKind::Image(image_type) = self.tree.types.kind(self.tree[image].ty) else {
            return None;
        };
        let (object, mut code) = (self.of_variable(image)?.code, String::new());
        let site = self
            .site(&self.tree[call.id].span, if is_write { Action::Write } else { Action::Read });
        let (arguments, at) = (self.hoist_arguments(call, &mut code), self.name("v"));
        // The coordinate may be a number that the call would convert.
        let (ty, lanes) = match image_type.axes() {
            1 => ("int", format!("{at}, 0, 0")),
            2 => ("int2", format!("{at}.x, {at}.y, 0")),
            _ => ("int4", format!("{at}.x, {at}.y, {at}.z")),
        };
        code += &format!("{ty} {at} = {}; ", arguments[1]);
        let allowed = format!("clsan_pixel(clsan, {object}, {lanes}, {site})");
        self.call_if(call, &arguments, &code, &allowed, (!is_write).then_some("0"));
        Some(())
    }
}
