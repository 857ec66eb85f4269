//! Finds the handles in a call that are not live objects of the right kind.

use clscope_protocol::checks::{ValidationRequest, Verdict};

use super::validation::validate;
use crate::call::{Call, ClResult, Roles};
use crate::chain::Next;
use crate::objects;
use crate::tracking::given_handles;

#[inline]
pub(super) fn check(call: &mut Call, next: Next) -> ClResult<()> {
    for parameter in Roles::of(call.function).given {
        let Some((addresses, kind)) = given_handles::in_parameter(call, parameter) else {
            continue;
        };
        for (position, address) in addresses.enumerate() {
            // Loaders and drivers reject NULL themselves, where it is not allowed.
            if address == 0 || objects::live(address).is_some_and(|id| kind.admits(id.kind())) {
                continue;
            }
            if validate(call, ValidationRequest::Handle { parameter, position }, next)?
                == Verdict::Adopt
            {
                objects::adopt(kind, address);
            }
        }
    }
    Ok(())
}
