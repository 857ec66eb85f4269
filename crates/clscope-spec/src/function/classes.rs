//! Groups of functions that behave alike.

use super::{Function, ObjectKind, Param, Returns, Role};

/// The parameters that are sought at every call.
#[derive(Clone, Copy)]
struct Positions {
    event: Option<u8>,
    blocking: Option<u8>,
}

static POSITIONS: [Positions; Function::COUNT] = {
    use Param::{blocking, blocking_copy, blocking_map, blocking_read, blocking_write};
    let (mut all, mut number) = ([Positions { event: None, blocking: None }; Function::COUNT], 0);
    while number < Function::COUNT {
        let (parameters, mut index) = (Function::ALL[number].parameters(), 0);
        while index < parameters.len() {
            match (parameters[index].role, parameters[index].key) {
                (Role::NewEvent, _) => all[number].event = Some(index as u8),
                (_, blocking | blocking_copy | blocking_map | blocking_read | blocking_write) => {
                    all[number].blocking = Some(index as u8);
                }
                _ => {}
            }
            index += 1;
        }
        number += 1;
    }
    all
};

impl Function {
    /// Whether it reports through `errcode_ret`.
    #[inline]
    pub fn has_error_code(self) -> bool {
        self.parameters().last().is_some_and(|last| matches!(last.role, Role::ErrorCode))
    }

    /// Whether it has any way to give an error code. `clSVMAlloc` has none.
    pub fn gives_code(self) -> bool {
        self.returns() == Returns::Status || self.has_error_code()
    }

    /// Whether it sets an argument of a kernel, which is its first parameter.
    #[inline]
    pub fn sets_argument(self) -> bool {
        self.name().starts_with("clSetKernelArg")
    }

    /// Whether it adds a reference to its only parameter.
    #[inline]
    pub fn is_retain(self) -> bool {
        self.name().starts_with("clRetain")
    }

    /// Whether it takes a reference from its only parameter.
    #[inline]
    pub fn is_release(self) -> bool {
        self.name().starts_with("clRelease")
    }

    /// Whether it puts a command on a queue, which is its first parameter.
    #[inline]
    pub fn is_enqueue(self) -> bool {
        self.name().starts_with("clEnqueue") && self != Self::EnqueueCommandBufferKHR
    }

    /// Whether it enqueues a kernel, which is its second parameter.
    #[inline]
    pub fn is_launch(self) -> bool {
        matches!(self, Self::EnqueueNDRangeKernel | Self::EnqueueTask)
    }

    /// Whether it adds a command to a command buffer, which is its first parameter.
    pub fn records_command(self) -> bool {
        self.position(Param::sync_point).is_some()
    }

    /// The index of the parameter in which it stores its command's event.
    #[inline]
    pub fn event_position(self) -> Option<usize> {
        POSITIONS[self as usize].event.map(usize::from)
    }

    /// Whether it enqueues something that takes a device's time, as markers and barriers do not.
    pub fn does_device_work(self) -> bool {
        use Function::{EnqueueBarrierWithWaitList, EnqueueMarker, EnqueueMarkerWithWaitList};
        !matches!(self, EnqueueBarrierWithWaitList | EnqueueMarker | EnqueueMarkerWithWaitList)
            && self.event_position().is_some()
    }

    /// Whether all that it does is to wait for commands.
    #[inline]
    pub fn is_wait(self) -> bool {
        matches!(self, Self::Finish | Self::WaitForEvents)
    }

    /// The index of the parameter that tells it to wait for its command.
    #[inline]
    pub fn blocking_position(self) -> Option<usize> {
        POSITIONS[self as usize].blocking.map(usize::from)
    }

    /// Whether a call with these arguments waits for its command.
    #[inline]
    pub fn is_blocking(self, arguments: &[u64]) -> bool {
        self.blocking_position().is_some_and(|index| arguments[index] != 0)
    }

    /// Whether it frees shared virtual or unified memory.
    #[inline]
    pub fn frees_memory(self) -> bool {
        matches!(
            self,
            Self::SVMFree
                | Self::SVMFreeARM
                | Self::SVMFreeWithPropertiesKHR
                | Self::EnqueueSVMFree
                | Self::EnqueueSVMFreeARM
                | Self::MemFreeINTEL
                | Self::MemBlockingFreeINTEL
        )
    }

    /// Whether it makes a command queue.
    pub fn creates_queue(self) -> bool {
        self.returns() == Returns::Handle(ObjectKind::Queue)
    }

    /// Whether it runs the compiler or the linker.
    pub fn is_build(self) -> bool {
        matches!(self, Self::BuildProgram | Self::CompileProgram | Self::LinkProgram)
    }

    /// Whether the program must release the handles that it gives. Root devices and platforms
    /// have no reference count.
    #[inline]
    pub fn gives_references(self) -> bool {
        !self.name().starts_with("clGet")
    }
}
