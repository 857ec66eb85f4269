//! A call on its way to the driver, and typed access to its arguments.
//!
//! `call.args::<args::SetKernelArg>()` gives all the arguments of a known function, and
//! `call.get::<Queue>(Param::command_queue)` one that several functions share.

pub(crate) mod args;
mod field;
mod handles;
mod image;
mod image_request;
pub(crate) mod memory_flags;
mod pointers;
mod report;
mod roles;

use std::marker::PhantomData;

use bytemuck::Pod;
use clscope_protocol::{CallResult, Interest, Message, RecordWriter};
use clscope_spec::cl;
use clscope_spec::function::{Function, ObjectKind, Param, Returns, Role};

pub(crate) use self::args::{Arguments, Output};
pub(crate) use self::field::Field;
pub(crate) use self::handles::{
    CommandBuffer, Context, Device, Event, Kernel, Mem, Object, Platform, Program, Queue, Sampler,
};
pub(crate) use self::image::{ImageDesc, ImageFormat};
pub(crate) use self::image_request::ImageRequest;
pub(crate) use self::pointers::{Callback, HostPtr, In, List, Out, OutList, Properties, Text};
pub(crate) use self::report::{Report, return_writer, take_writer};
pub(crate) use self::roles::Roles;

use self::field::{Place, Shape};

/// No function has more parameters.
pub(crate) const MOST_ARGUMENTS: usize = 20;

/// A value, or the error code that stands in for it.
pub(crate) type ClResult<T> = Result<T, i32>;

/// Which of a function's implementations a call is for.
#[derive(Clone, Copy)]
pub(crate) enum Target {
    /// The loader's.
    Loader,
    /// The one that a driver or a second loader gave, and that was put in this slot.
    Slot(usize),
    /// The loader's, or else the only one in a slot. It is for calls of our own.
    Any,
}

/// A function with its arguments. Whoever handles it ignores `errcode_ret`, and puts the code in
/// the [`CallResult`].
pub(crate) struct Call<'a> {
    pub(crate) function: Function,
    pub(crate) target: Target,
    pub(crate) report: Report,
    /// What the driver has answered, if the call has got that far.
    pub(crate) driver_result: Option<CallResult>,
    /// Which of the program's launches it is, from 1, if a feature has asked for those to be numbered.
    pub(crate) launch_number: Option<u64>,
    words: &'a mut [u64],
}

/// Another value for one argument, whose memory lasts for `'a`.
#[derive(Clone, Copy)]
pub(crate) struct Change<'a> {
    key: Param,
    shape: Shape,
    value: (u64, u64),
    memory: PhantomData<&'a ()>,
}

/// Gives the parameter `key` this value, for `Next::call_with`.
pub(crate) fn change<'a, T: Field<'a>>(key: Param, value: T) -> Change<'a> {
    Change { key, shape: T::SHAPE, value: value.encode(), memory: PhantomData }
}

impl<'a> Call<'a> {
    /// # Safety
    /// There must be one word for each parameter, and each pointer among them must be valid for
    /// `'a` as the function uses it. Everything else in this module relies on that.
    #[inline(always)]
    pub(crate) unsafe fn new(function: Function, target: Target, words: &'a mut [u64]) -> Self {
        Self {
            function,
            target,
            report: Report::default(),
            driver_result: None,
            launch_number: None,
            words,
        }
    }

    /// A call for a test, whose words go in `room`.
    #[cfg(test)]
    pub(crate) fn own<A: Arguments<'a>>(arguments: A, room: &'a mut [u64; MOST_ARGUMENTS]) -> Self {
        let words = &mut room[..A::FUNCTION.parameters().len()];
        arguments.write(words);
        // SAFETY: typed arguments are valid for their lifetime.
        unsafe { Self::new(A::FUNCTION, Target::Any, words) }
    }

    /// The arguments as they are passed, for code that treats all functions alike.
    #[inline(always)]
    pub(crate) fn words(&self) -> &[u64] {
        self.words
    }

    /// All the arguments, if it is a call of that function.
    #[inline(always)]
    pub(crate) fn try_args<A: Arguments<'a>>(&self) -> Option<A> {
        // SAFETY: the words are valid arguments of the function.
        (self.function == A::FUNCTION).then(|| unsafe { A::read(self.words) })
    }

    /// All the arguments of a call that is known to be of that function.
    #[inline(always)]
    #[track_caller]
    pub(crate) fn args<A: Arguments<'a>>(&self) -> A {
        self.try_args().expect("the call is of another function")
    }

    /// One argument, if the function has a parameter of this name and type.
    #[inline]
    pub(crate) fn get<T: Field<'a>>(&self, key: Param) -> Option<T> {
        let mut places = args::places(self.function).iter();
        let place = places.find(|place| place.key == key && place.shape == T::SHAPE)?;
        // SAFETY: the words are valid arguments, and the place has the shape of `T`.
        Some(unsafe { place.read(self.words) })
    }

    /// One argument that the function is known to have.
    #[inline]
    #[track_caller]
    pub(crate) fn arg<T: Field<'a>>(&self, key: Param) -> T {
        self.get(key).expect("the function has no parameter of that name and type")
    }

    /// The address of the object that the call is about: its first argument, if that is a handle.
    #[inline]
    pub(crate) fn subject(&self) -> Option<u64> {
        matches!(self.function.parameters().first()?.role, Role::Handle(_)).then(|| self.words[0])
    }

    /// Whether it waits for its command.
    pub(crate) fn is_blocking(&self) -> bool {
        self.function.is_blocking(self.words)
    }

    /// Whether it waits for any command, its own or earlier ones.
    pub(crate) fn waits(&self) -> bool {
        self.function.is_wait() || self.is_blocking()
    }

    /// The events that its command waits for. None if it has no such list, or a wrong one.
    pub(crate) fn wait_list(&self) -> Option<&'a [Event]> {
        self.get::<List<Event>>(self.wait_list_key())?.get()
    }

    fn wait_list_key(&self) -> Param {
        match self.function {
            Function::EnqueueWaitForEvents => Param::event_list,
            _ => Param::event_wait_list,
        }
    }

    /// Runs `work` with more events in the wait list. A wrong list is left for the driver to refuse.
    pub(crate) fn with_more_waits<T>(
        &mut self,
        events: impl IntoIterator<Item = Event>,
        work: impl FnOnce(&mut Call) -> T,
    ) -> T {
        let mut events = events.into_iter().peekable();
        let Some(own) = events.peek().and_then(|_| self.wait_list()) else { return work(self) };
        let all = Vec::from_iter(own.iter().copied().chain(events));
        self.with_changes(&[change(self.wait_list_key(), List::from(&all[..]))], work)
    }

    /// Runs `work` with other arguments, and then puts the program's back.
    pub(crate) fn with_args<'b, A: Arguments<'b>, T>(
        &mut self,
        arguments: A,
        work: impl FnOnce(&mut Call) -> T,
    ) -> T {
        assert_eq!(self.function, A::FUNCTION);
        self.with_words(|words| arguments.write(words), work)
    }

    /// Runs `work` with other values for some arguments, and then puts the program's back.
    #[track_caller]
    pub(crate) fn with_changes<T>(
        &mut self,
        changes: &[Change],
        work: impl FnOnce(&mut Call) -> T,
    ) -> T {
        let places = args::places(self.function);
        let index_of = |change: &Change| {
            let index =
                places.iter().position(|it| it.key == change.key && it.shape == change.shape);
            index.expect("the function has no parameter of that name and type")
        };
        // One word that is no array, such as a launch's event, has no length to keep in step.
        if let [change] = changes
            && let &Place { word, length: None, .. } = &places[index_of(change)]
        {
            return self.with_words(|words| words[word] = change.value.0, work);
        }
        let mut values = [(0, 0); MOST_ARGUMENTS];
        for (place, value) in places.iter().zip(&mut values) {
            *value = (self.words[place.word], place.length.map_or(0, |at| self.words[at]));
        }
        for change in changes {
            values[index_of(change)] = change.value;
        }
        self.with_words(|words| field::write(places, &values, words), work)
    }

    #[inline(always)]
    fn with_words<T>(
        &mut self,
        edit: impl FnOnce(&mut [u64]),
        work: impl FnOnce(&mut Call) -> T,
    ) -> T {
        /// Puts the words back even after a panic, which is followed by making the program's call.
        struct Restore<'c, 'a>(&'c mut Call<'a>, [u64; MOST_ARGUMENTS]);

        impl Drop for Restore<'_, '_> {
            fn drop(&mut self) {
                let count = self.0.words.len();
                self.0.words.copy_from_slice(&self.1[..count]);
            }
        }

        let mut saved = [0; MOST_ARGUMENTS];
        saved[..self.words.len()].copy_from_slice(self.words);
        let restore = Restore(self, saved);
        edit(restore.0.words);
        work(restore.0)
    }

    /// Runs `work` so that the driver stores how much it has put in the call's array, even where
    /// the program has not asked for that count.
    #[inline]
    pub(crate) fn with_count<T>(&mut self, work: impl FnOnce(&mut Call) -> T) -> T {
        let array = { Roles::of(self.function).filled }.next();
        match array.filter(|&at| self.words[at] != 0 && self.words[at + 1] == 0) {
            Some(at) => {
                let mut count = 0u64;
                self.with_words(|words| words[at + 1] = &raw mut count as u64, work)
            }
            None => work(self),
        }
    }

    /// Visits each handle that the call has given, with the index of its parameter unless it is
    /// the result. It must be called inside [`Call::with_count`].
    #[inline]
    pub(crate) fn for_each_received(
        &self,
        result: CallResult,
        mut visit: impl FnMut(Option<usize>, ObjectKind, &mut dyn Iterator<Item = u64>),
    ) {
        // A link that fails may still give a program, to hold its log.
        if let (Returns::Handle(kind), 1..) = (self.function.returns(), result.value) {
            visit(None, kind, &mut [result.value].into_iter());
        }
        for index in Roles::of(self.function).received {
            let address = self.words[index];
            let (kind, count) = match self.function.parameters()[index].role {
                _ if address == 0 || result.code != cl::SUCCESS => continue,
                Role::NewEvent => (ObjectKind::Event, 1),
                Role::NewHandles(kind, capacity) => {
                    let count = Out::<u32>(self.words[index + 1], PhantomData).get().unwrap_or(0);
                    (kind, self.words[capacity].min(count.into()))
                }
                _ => continue,
            };
            visit(Some(index), kind, &mut OutList::<u64>(address, count, PhantomData).get(count));
        }
    }

    /// Stores a code in the program's `errcode_ret`, if the function has one.
    #[inline]
    pub(crate) fn store_code(&self, code: i32) {
        if let Some(&address) = self.words.last().filter(|_| self.function.has_error_code()) {
            Out(address, PhantomData).set(code);
        }
    }

    /// Answers a `clGet*Info` call with these items.
    pub(crate) fn answer<T: Pod>(&self, items: &[T]) -> CallResult {
        let bytes: &[u8] = bytemuck::cast_slice(items);
        let room: OutList<u8> = self.arg(Param::param_value);
        if !room.is_null() && room.len() < bytes.len() as u64 {
            return CallResult::status(cl::INVALID_VALUE);
        }
        room.set(bytes);
        self.arg::<Out<u64>>(Param::param_value_size_ret).set(bytes.len() as u64);
        CallResult::status(cl::SUCCESS)
    }

    /// Tells the program that its build is over, where the driver was not given the callback.
    pub(crate) fn notify_built(&self, program: Program) {
        assert!(self.function.is_build());
        let callback: Callback = self.arg(Param::pfn_notify);
        // SAFETY: it is the callback of a build.
        unsafe { callback.notify(program, self.arg(Param::user_data)) };
    }

    /// Fails the call for a reason that the feature has reported, so that no other is sought.
    pub(crate) fn refuse(&mut self, code: i32) -> CallResult {
        self.report.is_refused = true;
        self.report.interest = self.report.interest.max(Interest::Recorded);
        CallResult::status(code)
    }

    /// Adds a feature's message to the call's record, if it comes to have one.
    #[inline]
    pub(crate) fn attach(&mut self, message: &impl Message) {
        self.write_parts(|_, record| record.attach(message));
    }

    /// Runs `work` on the call and its record so far.
    #[inline]
    pub(crate) fn write_parts(&mut self, work: impl FnOnce(&Self, &mut RecordWriter)) {
        let mut writer = self.take_record();
        work(self, &mut writer);
        self.report.writer = Some(writer);
    }

    /// Takes out the call's record so far.
    #[inline]
    pub(crate) fn take_record(&mut self) -> Box<RecordWriter> {
        self.report.writer.take().unwrap_or_else(|| {
            let mut writer = take_writer();
            writer.begin(self.words.len());
            writer
        })
    }
}

#[cfg(test)]
mod tests {
    use clscope_spec::cl;
    use clscope_spec::function::{Function, Param};

    use super::args::{CreateKernelsInProgram, GetDeviceInfo, WaitForEvents};
    use super::{
        Call, CallResult, Device, Event, Kernel, List, MOST_ARGUMENTS, Object, Out, OutList, change,
    };

    #[test]
    fn every_function_s_arguments_fit() {
        assert!(Function::ALL.iter().all(|function| function.parameters().len() <= MOST_ARGUMENTS));
    }

    #[test]
    fn a_change_sets_the_length_too_and_lasts_only_for_its_work() {
        let (events, mut room) = ([1, 2, 3].map(Event::from_address), [0; MOST_ARGUMENTS]);
        let mut call = Call::own(WaitForEvents { event_list: events[..1].into() }, &mut room);
        let list = |call: &mut Call| call.args::<WaitForEvents>().event_list.as_slice().to_vec();
        assert_eq!(
            call.with_changes(&[change(Param::event_list, List::from(&events[..]))], list),
            events
        );
        assert_eq!(list(&mut call), events[..1]);
    }

    #[test]
    fn an_argument_is_found_only_under_its_own_type() {
        let mut room = [0; MOST_ARGUMENTS];
        let call = Call::own(WaitForEvents { event_list: List::NULL }, &mut room);
        assert!(call.get::<List<Event>>(Param::event_list).is_some());
        assert!(
            call.get::<u64>(Param::event_list).is_none()
                && call.try_args::<GetDeviceInfo>().is_none()
        );
    }

    #[test]
    fn an_answer_needs_room_unless_only_its_size_is_asked_for() {
        let answer = |param_value: OutList<u8>| {
            let (mut size, mut room) = (0, [0; MOST_ARGUMENTS]);
            let (device, param_value_size_ret) = (Device::default(), Out::from(&mut size));
            let arguments =
                GetDeviceInfo { device, param_name: 0, param_value, param_value_size_ret };
            (Call::own(arguments, &mut room).answer(&[7u32]).code, size)
        };
        let mut bytes = [0; 4];
        assert_eq!(answer(OutList::NULL), (cl::SUCCESS, 4));
        assert_eq!(answer(bytes[..3].as_mut().into()), (cl::INVALID_VALUE, 0));
        assert_eq!(answer(bytes[..].as_mut().into()), (cl::SUCCESS, 4));
        assert_eq!(bytes, 7u32.to_ne_bytes());
    }

    #[test]
    fn received_handles_are_counted_even_if_the_program_does_not_ask() {
        let (mut kernels, mut room) = ([5, 6, 7].map(Kernel::from_address), [0; MOST_ARGUMENTS]);
        let (program, kernels) = (Default::default(), kernels[..].as_mut().into());
        let arguments = CreateKernelsInProgram { program, kernels, num_kernels_ret: Out::NULL };
        let mut seen = Vec::new();
        Call::own(arguments, &mut room).with_count(|call| {
            call.args::<CreateKernelsInProgram>().num_kernels_ret.set(2);
            call.for_each_received(CallResult::status(0), |_, _, handles| seen.extend(handles));
        });
        assert_eq!(seen, [5, 6]);
    }
}
