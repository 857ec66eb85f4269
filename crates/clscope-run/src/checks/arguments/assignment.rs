//! What one `clSetKernelArg` gives, and which parameters would take it.

use clscope_protocol::Handle;
use clscope_protocol::checks::Rule;
use clscope_spec::argument::{Declaration, Kind};
use clscope_spec::flags::MemFlags;
use clscope_spec::function::{ObjectKind, Param};
use clscope_spec::info::memory;

use crate::checks::case::{Case, only_if};
use crate::checks::signature::Parameter;

pub(in crate::checks) const HANDLE_SIZE: u64 = 8;

/// The arguments of one `clSetKernelArg`.
pub(super) struct Assignment {
    pub(super) kernel: Handle,
    pub(super) index: u32,
    pub(super) size: u64,
    pub(super) has_value: bool,
    /// The value as a handle, if it has the size of one. Otherwise NULL.
    pub(super) handle: Handle,
    /// The kind of object that it is, if the program holds a reference to it.
    pub(super) live: Option<ObjectKind>,
}

impl Assignment {
    pub(super) fn of(case: &Case) -> Option<Self> {
        let handle = case.call.handle(Param::arg_value).unwrap_or_default();
        let is_released =
            case.process.objects.get(handle).is_some_and(|object| object.references == 0);
        Some(Self {
            kernel: case.handle(Param::kernel)?,
            index: case.call.word(Param::arg_index)? as u32,
            size: case.call.word(Param::arg_size)?,
            has_value: case.call.word(Param::arg_value)? != 0,
            handle,
            live: handle.id.filter(|_| !is_released).map(|id| id.kind()),
        })
    }

    /// The rule under which the parameter takes it, if it does.
    pub(super) fn suits(&self, case: &Case, parameter: &Parameter) -> Option<Rule> {
        only_if(self.forbidding_flag(case, &parameter.declaration).is_none())?;
        let kind = parameter.kind;
        let Some(wanted) = object_kind(kind) else {
            return match kind {
                Kind::Local => (!self.has_value && self.size > 0).then_some(Rule::Local),
                _ if !self.has_value => None,
                Kind::Value { size: Some(size), .. } => {
                    (self.size == size as u64).then_some(Rule::Value { size: self.size })
                }
                _ => self.plausible(case),
            };
        };
        let nullable = kind == Kind::Buffer;
        let is_right = match (self.live, kind) {
            (None, _) => nullable && self.handle.address == 0,
            (Some(ObjectKind::Image), Kind::Image(Some(_))) => self.kind(case) == kind,
            (Some(live), _) => wanted.admits(live),
        };
        (self.size == HANDLE_SIZE && is_right).then_some(Rule::Object { kind: wanted, nullable })
    }

    /// The rule to go by when the parameter's type is not known, unless the value is suspect.
    pub(super) fn plausible(&self, case: &Case) -> Option<Rule> {
        match (self.live, self.handle.address) {
            _ if !self.has_value => Some(Rule::Local),
            _ if self.size != HANDLE_SIZE => Some(Rule::Value { size: self.size }),
            (Some(kind), _) => Some(Rule::Object { kind, nullable: true }),
            (None, 0) => Some(Rule::Object { kind: ObjectKind::Memory, nullable: true }),
            (None, address) => {
                let is_suspect = self.handle.id.is_some() || case.driver.peek(address).is_some();
                (!is_suspect).then_some(Rule::Value { size: self.size })
            }
        }
    }

    /// The flag of the image that it gives which forbids the parameter's access, if there is one.
    pub(super) fn forbidding_flag(&self, case: &Case, declared: &Declaration) -> Option<MemFlags> {
        self.live.filter(|&live| live == ObjectKind::Image)?;
        declared.forbidding_flag(case.driver.get(self.handle.address, memory::Flags)?)
    }

    /// What was given, as far as the call shows.
    pub(super) fn kind(&self, case: &Case) -> Kind {
        match self.live {
            _ if !self.has_value => Kind::Local,
            Some(ObjectKind::Buffer | ObjectKind::Memory) => Kind::Buffer,
            Some(ObjectKind::Image) => {
                Kind::Image(case.driver.get(self.handle.address, memory::Type))
            }
            Some(ObjectKind::Pipe) => Kind::Pipe,
            Some(ObjectKind::Sampler) => Kind::Sampler,
            Some(ObjectKind::Queue) => Kind::Queue,
            _ => Kind::Value { size: Some(self.size as usize), number: None },
        }
    }
}

pub(super) fn object_kind(kind: Kind) -> Option<ObjectKind> {
    match kind {
        Kind::Buffer => Some(ObjectKind::Buffer),
        Kind::Image(_) => Some(ObjectKind::Image),
        Kind::Pipe => Some(ObjectKind::Pipe),
        Kind::Sampler => Some(ObjectKind::Sampler),
        Kind::Queue => Some(ObjectKind::Queue),
        Kind::Value { .. } | Kind::Local => None,
    }
}
