//! A recorded call, with its arguments by their names in the registry.

use std::borrow::Cow;
use std::ops::Deref;

use clscope_protocol::Handle;
use clscope_protocol::checks::Binding;
use clscope_protocol::injection::Injected;
use clscope_protocol::{CallRecord, MOST_POINTED_BYTES, Part};
use clscope_spec::flags::{MemFlags, QueueProperties};
use clscope_spec::function::{Function, ObjectKind, Param, Returns, Role};
use clscope_spec::registry::properties::CL_QUEUE_PROPERTIES;
use clscope_spec::value::Decode;
use clscope_spec::{ErrorCode, ImageFormat, Object, Property};

/// Each accessor returns `None` if the function has no such parameter. Those that follow a pointer
/// also do if it was NULL or could not be read.
#[derive(Clone, Copy)]
pub(crate) struct Call<'a>(pub(crate) &'a CallRecord<'a>);

impl<'a> Deref for Call<'a> {
    type Target = CallRecord<'a>;

    fn deref(&self) -> &Self::Target {
        self.0
    }
}

/// A handle that a call gives to the driver.
#[derive(Clone, Copy)]
pub(crate) struct Given {
    pub(crate) handle: Handle,
    /// What it must be.
    pub(crate) kind: ObjectKind,
    pub(crate) parameter: usize,
    pub(crate) position: usize,
}

impl<'a> Call<'a> {
    pub(crate) fn function(self) -> Function {
        self.header.function
    }

    pub(crate) fn code(self) -> ErrorCode {
        ErrorCode::from_raw(self.header.outcome.code)
    }

    pub(crate) fn failed(self) -> bool {
        self.header.outcome.is_failure_of(self.function())
    }

    /// The index of the rule of `--fail` that has kept it from being made.
    pub(crate) fn injected_by(self) -> Option<usize> {
        self.attachment().map(|Injected(rule)| rule)
    }

    /// As in `clFinish failed with CL_OUT_OF_RESOURCES (-5)`.
    pub(crate) fn failure_title(self) -> String {
        match self.code() {
            ErrorCode::SUCCESS => format!("{} returned NULL", self.function().name()),
            code => format!("{} failed with {code:#}", self.function().name()),
        }
    }

    /// The argument itself: a number, or the value of a pointer.
    pub(crate) fn word(self, name: Param) -> Option<u64> {
        Some(self.arguments[self.function().position(name)?])
    }

    /// The first of these parameters that the function has, with its argument.
    pub(crate) fn any_word(self, names: &[Param]) -> Option<(Param, u64)> {
        names.iter().find_map(|&name| Some((name, self.word(name)?)))
    }

    pub(crate) fn handle(self, name: Param) -> Option<Handle> {
        self.list(name).next()
    }

    /// The handles in an array, whether given or received.
    #[inline]
    pub(crate) fn list(self, name: Param) -> impl Iterator<Item = Handle> + use<'a> {
        // No function has a parameter at the index that stands in for none.
        let index = self.function().position(name).unwrap_or(self.arguments.len());
        self.0.handles(Part::Handles(index))
    }

    pub(crate) fn data(self, name: Param) -> Option<&'a [u8]> {
        self.0.bytes(Part::Bytes(self.function().position(name)?))
    }

    /// An array of sizes, of pointers or of properties.
    pub(crate) fn array(self, name: Param) -> Option<&'a [u64]> {
        self.0.words(Part::Bytes(self.function().position(name)?))
    }

    pub(crate) fn triple(self, name: Param) -> Option<[u64; 3]> {
        self.array(name)?.try_into().ok()
    }

    pub(crate) fn text(self, name: Param) -> Option<Cow<'a, str>> {
        self.data(name).map(String::from_utf8_lossy)
    }

    /// A build's options, which may be empty. None if the record may lack their end.
    pub(crate) fn whole_options(self) -> Option<&'a [u8]> {
        Some(self.data(Param::options).unwrap_or_default())
            .filter(|it| it.len() < MOST_POINTED_BYTES)
    }

    /// The address that a call frees, if it frees just one.
    pub(crate) fn freed_address(self) -> Option<u64> {
        let (_, address) = self.any_word(&[Param::svm_pointer, Param::ptr])?;
        self.function().frees_memory().then_some(address)
    }

    pub(crate) fn format(self) -> Option<ImageFormat> {
        ImageFormat::decode(self.data(Param::image_format)?).ok()
    }

    /// The flags of a call that makes a memory object.
    pub(crate) fn memory_flags(self) -> Option<MemFlags> {
        let makes_memory = self.result_kind().is_some_and(ObjectKind::is_memory);
        self.word(Param::flags).filter(|_| makes_memory).map(MemFlags::from_raw)
    }

    /// The value of one property in the call's list of them.
    pub(crate) fn listed(self, property: u32) -> Option<u64> {
        let mut pairs = self.array(Param::properties)?.chunks_exact(2);
        pairs.find(|pair| pair[0] == u64::from(property)).map(|pair| pair[1])
    }

    /// The properties that the call asks for a new queue to have.
    pub(crate) fn queue_properties(self) -> QueueProperties {
        let bits = match self.function() {
            Function::CreateCommandQueue => self.word(Param::properties),
            _ => self.listed(CL_QUEUE_PROPERTIES),
        };
        QueueProperties::from_raw(bits.unwrap_or(0))
    }

    /// The property that a query asks for, if it is one that we know.
    pub(crate) fn property(self) -> Option<&'static Property> {
        let code = self.word(Param::param_name)? as u32;
        let asks = |object: &&Object| object.function() == self.function().name();
        Object::ALL.iter().filter(asks).find_map(|object| object.property_with_code(code))
    }

    /// Whether the call waits for its command.
    pub(crate) fn is_blocking(self) -> bool {
        self.function().is_blocking(self.arguments)
    }

    /// Whether the call waits for commands: its own, or earlier ones.
    pub(crate) fn is_wait(self) -> bool {
        self.function().is_wait() || self.is_blocking()
    }

    /// Whether the call asks for a queue that is out of order.
    pub(crate) fn asks_for_out_of_order(self) -> bool {
        self.queue_properties().contains(QueueProperties::OUT_OF_ORDER_EXEC_MODE_ENABLE)
    }

    /// The kind of object that the function returns.
    pub(crate) fn result_kind(self) -> Option<ObjectKind> {
        match self.function().returns() {
            Returns::Handle(kind) => Some(kind),
            _ => None,
        }
    }

    /// The kind of object that the program asks for, as the result or through a parameter.
    pub(crate) fn wanted_kind(self) -> Option<ObjectKind> {
        let mut parameters = self.function().parameters().iter().zip(self.arguments);
        let stored = parameters.find_map(|(parameter, &argument)| match parameter.role {
            Role::NewEvent if argument != 0 => Some(ObjectKind::Event),
            Role::NewHandles(kind, _) => Some(kind),
            _ => None,
        });
        self.result_kind().or(stored)
    }

    /// Whether NULL is wrong where this handle stands.
    pub(crate) fn needs(self, given: Given) -> bool {
        let role = self.function().parameters()[given.parameter].role;
        role != Role::Descriptor && given.kind != ObjectKind::Platform
    }

    /// Every handle that the call gives to the driver.
    pub(crate) fn given(self) -> impl Iterator<Item = Given> + use<'a> {
        let parameters = self.function().parameters();
        self.0.all_handles().filter_map(move |(parameter, position, handle)| {
            let kind = match parameters.get(parameter)?.role {
                Role::Handle(kind) | Role::Handles(kind, _) => kind,
                Role::Descriptor => ObjectKind::Memory,
                _ => return None,
            };
            Some(Given { handle, kind, parameter, position })
        })
    }

    /// The object that the call is about: its first argument, if that is a handle.
    pub(crate) fn subject(self) -> Option<Handle> {
        self.0.handles(Part::Handles(0)).next()
    }

    pub(crate) fn has_bindings(self) -> bool {
        self.0.words(Part::Bindings).is_some()
    }

    /// The launched kernel's arguments, up to the last that has been set.
    pub(crate) fn bindings(self) -> impl Iterator<Item = Binding> + use<'a> {
        let words = self.0.words(Part::Bindings).unwrap_or_default();
        words.as_chunks().0.iter().map(Binding::from_words)
    }

    /// The objects among the launched kernel's arguments. They are known only while checks are on.
    pub(crate) fn bound(self) -> impl Iterator<Item = Handle> + use<'a> {
        self.bindings().filter_map(|binding| match binding {
            Binding::Object(handle) => Some(handle),
            _ => None,
        })
    }

    /// Every handle that the driver gave back.
    pub(crate) fn received(self) -> impl Iterator<Item = Handle> + use<'a> {
        let parameters = self.function().parameters();
        let stored = self.0.all_handles().filter_map(move |(parameter, _, handle)| {
            let role = parameters.get(parameter)?.role;
            matches!(role, Role::NewEvent | Role::NewHandles(..)).then_some(handle)
        });
        self.0.handles(Part::Result).chain(stored)
    }

    /// How a message names where a handle stands, as in `` `event_wait_list[2]` ``.
    pub(crate) fn place(self, given: Given) -> String {
        let parameter = &self.function().parameters()[given.parameter];
        match parameter.role {
            Role::Handles(..) => format!("`{}[{}]`", parameter.name, given.position),
            Role::Descriptor => format!("`{}->mem_object`", parameter.name),
            _ => format!("`{}`", parameter.name),
        }
    }
}
