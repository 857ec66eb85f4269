//! What a command gives its device to do.

use std::rc::Rc;

use clscope_spec::function::{Function, ObjectKind, Param};

use crate::call::Call;
use crate::image::product;
use crate::model::Objects;
use crate::profile::Route;

pub(super) enum Work {
    Kernel { name: Rc<str>, global: Vec<u64>, local: Vec<u64> },
    Transfer { route: Route, bytes: u64 },
    Other,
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
            let sizes = |name| call.array(name).unwrap_or_default().to_vec();
            let name = call.handle(Param::kernel).and_then(|kernel| objects.kernel_name(kernel));
            let (global, local) = (sizes(Param::global_work_size), sizes(Param::local_work_size));
            return name.map_or(Self::Other, |name| Self::Kernel {
                name: Rc::clone(name),
                global,
                local,
            });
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
