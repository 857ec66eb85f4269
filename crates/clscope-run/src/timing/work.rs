//! What a command gives its device to do.

use std::rc::Rc;

use clscope_spec::function::{Function, ObjectKind, Param};

use crate::call::Call;
use crate::image::product;
use crate::model::Objects;
use crate::profile::Route;

pub(super) enum Work {
    Kernel { name: Rc<str>, shape: Shape },
    Transfer { route: Route, bytes: u64 },
    Other,
}

/// The sizes of a launch. Those that it does not give are 0.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) struct Shape {
    global: [u64; 3],
    local: [u64; 3],
}

impl Shape {
    pub(super) fn new(global: &[u64], local: &[u64]) -> Self {
        let padded = |sizes: &[u64]| [0, 1, 2].map(|at| sizes.get(at).copied().unwrap_or(0));
        Self { global: padded(global), local: padded(local) }
    }

    pub(super) fn global(&self) -> &[u64] {
        given(&self.global)
    }

    /// Empty if it is left to the driver.
    pub(super) fn local(&self) -> &[u64] {
        given(&self.local)
    }
}

fn given(sizes: &[u64; 3]) -> &[u64] {
    &sizes[..sizes.iter().rposition(|&size| size > 0).map_or(0, |last| last + 1)]
}

impl Route {
    fn of(function: Function) -> Option<Self> {
        let routes = [
            ("Write", Self::HostToDevice),
            ("Read", Self::DeviceToHost),
            ("Copy", Self::DeviceToDevice),
            ("Memcpy", Self::BetweenPointers),
            ("Fill", Self::Fill),
            ("Memset", Self::Fill),
            ("Map", Self::Map),
        ];
        routes.into_iter().find(|(verb, _)| function.name().contains(verb)).map(|(_, route)| route)
    }
}

impl Work {
    pub(super) fn of(call: Call, objects: &Objects) -> Self {
        if call.function().is_launch() {
            let sizes = |name| call.array(name).unwrap_or_default();
            let shape = match call.function() {
                Function::EnqueueTask => Shape::new(&[1], &[1]),
                _ => Shape::new(sizes(Param::global_work_size), sizes(Param::local_work_size)),
            };
            let name = call.handle(Param::kernel).and_then(|kernel| objects.kernel_name(kernel));
            return name.map_or(Self::Other, |name| Self::Kernel { name: Rc::clone(name), shape });
        }
        match Route::of(call.function()) {
            Some(route) => Self::Transfer { route, bytes: bytes(call, objects).unwrap_or(0) },
            None => Self::Other,
        }
    }
}

/// A buffer's region is in bytes, and an image's in pixels.
fn bytes(call: Call, objects: &Objects) -> Option<u64> {
    let Some(region) = call.triple(Param::region) else { return call.word(Param::size) };
    let mut memory = call.given().filter_map(|given| objects.get(given.handle));
    let image = memory.find(|object| object.id.kind() == ObjectKind::Image);
    Some(product(region).saturating_mul(image.map_or(Some(1), |image| image.pixel_bytes)?))
}

#[cfg(test)]
mod tests {
    use clscope_spec::function::Function;

    use clscope_spec::function::Param;

    use super::Route;

    #[test]
    fn every_command_with_a_route_has_a_size() {
        let commands = Function::ALL.iter().filter(|function| function.does_device_work());
        for function in commands.filter(|function| Route::of(**function).is_some()) {
            assert!(
                function.position(Param::size).or(function.position(Param::region)).is_some(),
                "{function:?}"
            );
        }
        assert_eq!(Route::of(Function::EnqueueCopyImageToBuffer), Some(Route::DeviceToDevice));
        assert_eq!(Route::of(Function::EnqueueUnmapMemObject), None);
    }
}
