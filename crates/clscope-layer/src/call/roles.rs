//! Which of each function's parameters matter for what, worked out at compile time so that a call
//! looks at no others.

use clscope_spec::function::{Function, Role};

/// A set of parameters, which yields their indexes in order.
#[derive(Clone, Copy)]
pub(crate) struct Indexes(u32);

impl Iterator for Indexes {
    type Item = usize;

    #[inline(always)]
    fn next(&mut self) -> Option<usize> {
        let index = (self.0 != 0).then(|| self.0.trailing_zeros() as usize);
        self.0 &= self.0.wrapping_sub(1);
        index
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Roles {
    /// Those that give handles to the driver.
    pub(crate) given: Indexes,
    /// Those that point to other data which a record copies.
    pub(crate) inputs: Indexes,
    /// Those in which the driver stores handles.
    pub(crate) received: Indexes,
    /// Those in which it stores other data.
    pub(crate) outputs: Indexes,
    /// The array that it fills, whose count comes next.
    pub(crate) filled: Indexes,
}

impl Roles {
    #[inline(always)]
    pub(crate) fn of(function: Function) -> &'static Self {
        static ALL: [Roles; Function::COUNT] = {
            let (mut all, mut number) = ([Roles::new(Function::ALL[0]); Function::COUNT], 0);
            while number < Function::COUNT {
                all[number] = Roles::new(Function::ALL[number]);
                number += 1;
            }
            all
        };
        &ALL[function as usize]
    }

    const fn new(function: Function) -> Self {
        let [mut given, mut inputs, mut received, mut outputs, mut filled] = [Indexes(0); 5];
        let mut index = 0;
        while index < function.parameters().len() {
            let (role, bit) = (function.parameters()[index].role, 1 << index);
            match role {
                Role::Number | Role::Pointer | Role::ErrorCode => {}
                Role::Handle(_) | Role::Handles(..) => given.0 |= bit,
                Role::NewEvent | Role::NewHandles(..) => received.0 |= bit,
                Role::Answer | Role::CountOut | Role::SizeOut => outputs.0 |= bit,
                _ => inputs.0 |= bit,
            }
            match role {
                Role::Descriptor => given.0 |= bit,
                Role::Answer | Role::NewHandles(..) => filled.0 |= bit,
                _ => {}
            }
            index += 1;
        }
        Self { given, inputs, received, outputs, filled }
    }
}

#[cfg(test)]
mod tests {
    use super::{Function, Roles};

    #[test]
    fn a_launch_gives_handles_and_sizes_and_receives_an_event() {
        let Roles { given, inputs, received, outputs, .. } =
            *Roles::of(Function::EnqueueNDRangeKernel);
        let all = [given, inputs, received, outputs].map(Vec::from_iter);
        assert_eq!(all, [vec![0, 1, 7], vec![3, 4, 5], vec![8], vec![]]);
    }
}
