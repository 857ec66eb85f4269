//! Asks the program's own driver, through a thread that has stopped for the supervisor.

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use clscope_protocol::programs::Source;
use clscope_protocol::{Answer, Operand, Reply};
use clscope_spec::function::Function;
use clscope_spec::info::program;
use clscope_spec::value::Decode;
use clscope_spec::{Key, Link, Property};

/// A query may need a lock that is held by a thread which is itself waiting for the supervisor.
/// Giving up on the query lets that thread be served.
const QUERY_LIMIT: Duration = Duration::from_secs(5);
const BUILD_LIMIT: Duration = Duration::from_secs(300);
pub(crate) const LARGEST_ANSWER: u64 = 1 << 30;

/// Every question gets none for an answer once the thread has gone, or if none was stopped.
/// Handles must be live: a dead one would crash the program.
#[derive(Default)]
pub(crate) struct Driver {
    stream: RefCell<Option<UnixStream>>,
}

pub(crate) fn word(word: u64) -> Operand {
    Operand::Word { word }
}

/// A pointer to a C string.
pub(crate) fn text(text: impl Into<Vec<u8>>) -> Operand {
    let mut bytes = text.into();
    bytes.push(0);
    Operand::Input { bytes }
}

pub(crate) fn output(length: usize) -> Operand {
    Operand::Output { length }
}

/// The words in a driver's answer.
pub(crate) fn words(bytes: &[u8]) -> Vec<u64> {
    Vec::decode(bytes).unwrap_or_default()
}

fn request(function: Function, mut operands: Vec<Operand>) -> Reply {
    operands.resize(function.parameters().len(), word(0));
    Reply::Call { function, operands }
}

impl Driver {
    pub(crate) fn through(stream: UnixStream) -> Self {
        Self { stream: RefCell::new(Some(stream)) }
    }

    /// Lets the thread go on. One that has gone needs no reply.
    pub(crate) fn dismiss(self, reply: &Reply) {
        if let Some(stream) = self.stream.into_inner() {
            let _ = clscope_protocol::send(stream, reply);
        }
    }

    /// Lets the thread go on with a file that it has asked for.
    pub(crate) fn dismiss_with(self, file: &File) -> io::Result<()> {
        let Some(stream) = self.stream.into_inner() else { return Ok(()) };
        clscope_protocol::send(&stream, &Reply::File)?;
        clscope_protocol::send_file(&stream, file)
    }

    /// Has the thread raise `SIGTRAP` as soon as it goes on.
    pub(crate) fn trap(&self) {
        self.ask(&Reply::Trap, QUERY_LIMIT);
    }

    pub(crate) fn is_present(&self) -> bool {
        self.stream.borrow().is_some()
    }

    fn ask(&self, question: &Reply, limit: Duration) -> Option<Answer> {
        let stream = self.stream.take()?;
        stream.set_read_timeout(Some(limit)).ok()?;
        clscope_protocol::send(&stream, question).ok()?;
        let answer = clscope_protocol::receive(&stream).ok()?;
        self.stream.replace(Some(stream));
        Some(answer)
    }

    /// Makes a call that the program never sees. Arguments that are left out are 0. Returns none
    /// if it fails.
    pub(crate) fn call(&self, function: Function, operands: Vec<Operand>) -> Option<Answer> {
        self.attempt(function, operands).filter(|answer| answer.code == 0)
    }

    /// Like [`Driver::call`], for a call that may run the compiler.
    pub(crate) fn compile(&self, function: Function, operands: Vec<Operand>) -> Option<Answer> {
        self.ask(&request(function, operands), BUILD_LIMIT).filter(|answer| answer.code == 0)
    }

    /// Like [`Driver::call`], but a call that fails has an answer too.
    pub(crate) fn attempt(&self, function: Function, operands: Vec<Operand>) -> Option<Answer> {
        self.ask(&request(function, operands), QUERY_LIMIT)
    }

    /// Builds a program of our own, which no pass rewrites, and runs `work` on it.
    pub(crate) fn with_program<T>(
        &self,
        context: u64,
        device: u64,
        source: Source,
        work: impl FnOnce(u64) -> Option<T>,
    ) -> Option<T> {
        let one = |item| Operand::Array { items: vec![item] };
        let create = vec![word(context), word(1), one(text(source.text))];
        let program = self.compile(Function::CreateProgramWithSource, create)?.value;
        let build = vec![word(program), word(1), one(word(device)), text(source.options)];
        let result = self.compile(Function::BuildProgram, build).and_then(|_| work(program));
        self.compile(Function::ReleaseProgram, vec![word(program)]);
        result
    }

    /// Makes a kernel object of our own, and runs `work` on it.
    pub(crate) fn with_kernel<T>(
        &self,
        program: u64,
        name: &str,
        work: impl FnOnce(u64) -> Option<T>,
    ) -> Option<T> {
        let kernel = self.compile(Function::CreateKernel, vec![word(program), text(name)])?.value;
        let result = work(kernel);
        self.compile(Function::ReleaseKernel, vec![word(kernel)]);
        result
    }

    /// The word at this address in the program, if it can be read.
    pub(crate) fn peek(&self, address: u64) -> Option<u64> {
        self.peek_as(address)
    }

    /// Like [`Driver::peek`], for a number of any size.
    pub(crate) fn peek_as<T: Decode>(&self, address: u64) -> Option<T> {
        let answer = self.ask(&Reply::Peek { address, length: size_of::<T>() }, QUERY_LIMIT)?;
        T::decode(answer.outputs.first()?).ok()
    }

    /// Fills `room` from this address in the program, which has said that the bytes are there.
    pub(crate) fn fetch(&self, address: u64, room: &mut [u8]) -> Option<()> {
        let mut stream = self.stream.take()?;
        stream.set_read_timeout(Some(BUILD_LIMIT)).ok()?;
        clscope_protocol::send(&stream, &Reply::Fetch { address, length: room.len() }).ok()?;
        stream.read_exact(room).ok()?;
        self.stream.replace(Some(stream));
        Some(())
    }

    /// How large the answer to a query is. `leading` are the arguments before `param_value_size`.
    pub(crate) fn answer_size(&self, function: Function, leading: &[u64]) -> Option<u64> {
        let operands = leading.iter().copied().map(word).chain([word(0), word(0), output(8)]);
        u64::decode(self.call(function, operands.collect())?.outputs.first()?).ok()
    }

    /// The bytes of a property. `subject` is the object, and its device or index if it has one.
    pub(crate) fn answer(&self, subject: &[u64], property: &Property) -> Option<Vec<u8>> {
        let function = Function::from_name(property.object().function())?;
        let leading = [subject, &[property.code().into()]].concat();
        let size = match property.kind().size() {
            Some(size) => size as u64,
            None => self.answer_size(function, &leading).filter(|&size| size <= LARGEST_ANSWER)?,
        };
        if size == 0 {
            return Some(Vec::new());
        }
        let operands = leading.into_iter().map(word).chain([word(size), output(size as usize)]);
        self.call(function, operands.collect())?.outputs.pop()
    }

    pub(crate) fn get<O, T: Decode>(&self, address: u64, key: Key<O, T>) -> Option<T> {
        T::decode(&self.answer(&[address], key.property())?).ok()
    }

    /// A property of a build or a work-group, for a device; or of an argument, by its index.
    pub(crate) fn get_for<O, T: Decode>(&self, address: u64, of: u64, key: Key<O, T>) -> Option<T> {
        T::decode(&self.answer(&[address, of], key.property())?).ok()
    }

    /// A program's source, which need not be UTF-8.
    pub(crate) fn source(&self, program: u64) -> Option<Vec<u8>> {
        let mut source = self.answer(&[program], program::Source.property())?;
        source.retain(|&byte| byte != 0);
        Some(source)
    }

    /// The addresses of the objects that a property leads to.
    pub(crate) fn linked<O, T>(&self, address: u64, link: Link<O, T>) -> Vec<u64> {
        let mut addresses = words(&self.answer(&[address], link.property()).unwrap_or_default());
        addresses.retain(|&address| address != 0);
        addresses
    }

    /// The address of the one object that a property leads to.
    pub(crate) fn follow<O, T>(&self, address: u64, link: Link<O, T>) -> Option<u64> {
        self.linked(address, link).first().copied()
    }
}
