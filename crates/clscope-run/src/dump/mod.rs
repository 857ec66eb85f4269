//! `--dump`: saves each program's source, and the options, logs and binaries of each of its builds.

mod files;
mod origins;

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};

use clscope_protocol::dump::{AnnounceBuilds, Building};
use clscope_protocol::{Envelope, Interest, Operand, Settings};
use clscope_protocol::{Handle, Id};
use clscope_spec::enums::BuildStatus;
use clscope_spec::function::{Function, ObjectKind, Param, Returns};
use clscope_spec::info::{build, device, program};
use clscope_spec::registry::properties::CL_PROGRAM_BINARIES;

use self::files::{Files, slug};
use self::origins::Origins;
use crate::call::Call;
use crate::driver::{self, Driver, word};
use crate::ending::Ending;
use crate::finding::Findings;
use crate::model::Object;
use crate::observer::{Observer, Scope};
use crate::report::{Report, SavedProgram};

struct Program {
    folder: PathBuf,
    /// Its place among the [`SavedProgram`].
    number: usize,
    /// The folder of a build whose results have yet to be saved.
    unfinished: Option<PathBuf>,
}

pub(crate) struct Dump {
    files: Files,
    programs: HashMap<(u32, Id), Program>,
    origins: Origins,
    saved: Vec<SavedProgram>,
}

impl Dump {
    /// Fails if files cannot be made in the folder. It is not made until the program has started.
    pub(crate) fn new(folder: PathBuf) -> io::Result<Self> {
        let nearest = folder.ancestors().find(|path| path.symlink_metadata().is_ok());
        tempfile::tempfile_in(nearest.unwrap_or(Path::new(".")))?;
        let files = Files::new(folder);
        Ok(Self { files, programs: HashMap::new(), origins: Origins::new(), saved: Vec::new() })
    }

    fn created(&mut self, call: Call, handle: Handle, scope: Scope) -> Option<()> {
        let key = (scope.process.number, handle.id?);
        let folder = self.files.process(scope.process).join(name_of(handle));
        let answer = |property| scope.driver.answer(&[handle.address], property);
        match call.function() {
            Function::CreateProgramWithSource => {
                let source = scope.driver.source(handle.address).unwrap_or_default();
                self.files.write_source(&folder, &source);
                self.origins.add_source(key, source);
            }
            Function::CreateProgramWithBinary => {
                let texts = self.origins.add_binaries(key, call).map(origins::texts);
                for (text, number) in texts.into_iter().flatten().zip(1..) {
                    let part = folder.join(format!("part-{number}"));
                    self.files.write_source(if number == 1 { &folder } else { &part }, text);
                }
            }
            Function::CreateProgramWithIL | Function::CreateProgramWithILKHR => {
                let module = answer(program::Il.property()).unwrap_or_default();
                self.files.write(&folder, "module.spv", &module);
            }
            _ => {}
        }
        self.files.write(&folder, "call.txt", describe(call, scope).as_bytes());
        self.saved.push(SavedProgram {
            folder: folder.to_string_lossy().into_owned(),
            call: call.function().name().to_owned(),
            location: scope.symbols.locate(&scope.process.stack(call)),
            builds: 0,
        });
        self.programs
            .insert(key, Program { folder, number: self.saved.len() - 1, unfinished: None });
        Some(())
    }

    fn begin_build(&mut self, key: (u32, Id), options: &[u8]) {
        let Some(program) = self.programs.get_mut(&key) else { return };
        self.origins.begin_build(key, options);
        let saved = &mut self.saved[program.number];
        saved.builds += 1;
        let folder = program.folder.join(format!("build-{}", saved.builds));
        self.files.write(&folder, "options.txt", &[options, b"\n"].concat());
        program.unfinished = Some(folder);
    }

    /// Follows a program's source into the binaries that it is asked for.
    fn follow(&mut self, call: Call, program: Handle, scope: Scope) -> Option<()> {
        let key = (scope.process.number, program.id?);
        if call.function().is_build() {
            return self.origins.end_build(key, call, scope.process);
        }
        let gives_binaries = call.word(Param::param_name)? == u64::from(CL_PROGRAM_BINARIES)
            && call.word(Param::param_value)? != 0;
        self.origins
            .remember(key, &gives_binaries.then(|| binaries(scope.driver, program.address))??)
    }

    /// Saves the results of a program's latest build, unless that is done or the build is not.
    fn end_build(&mut self, call: Call, handle: Handle, scope: Scope) -> Option<()> {
        let program = self.programs.get_mut(&(scope.process.number, handle.id?))?;
        let (folder, driver) = (program.unfinished.clone()?, scope.driver);
        if call.function().is_build() {
            self.files.write(&folder, "call.txt", describe(call, scope).as_bytes());
        }
        // The build's callback may have released the program.
        scope.process.objects.get(handle).filter(|object| object.references > 0)?;
        let devices = driver.linked(handle.address, program::Devices);
        let status = |&device: &u64| driver.get_for(handle.address, device, build::Status);
        let statuses: Vec<_> = devices.iter().map(status).collect();
        if devices.is_empty() || statuses.contains(&Some(BuildStatus::IN_PROGRESS)) {
            return None;
        }
        // A build that goes on by itself may still show the status of the one before.
        if call.word(Param::pfn_notify).unwrap_or(0) == 0 {
            program.unfinished = None;
        }
        let has_binaries = statuses.contains(&Some(BuildStatus::SUCCESS));
        let binaries = has_binaries.then(|| binaries(driver, handle.address)).flatten();
        for (index, &device) in devices.iter().enumerate() {
            let name = driver.get(device, device::Name).unwrap_or_default();
            let name = format!("{index}-{}", slug(&name));
            if let Some(log) = driver.answer(&[handle.address, device], build::Log.property()) {
                self.files.write(&folder, &format!("{name}.log"), without_nul(&log));
            }
            let binary = binaries.as_ref().and_then(|binaries| binaries.get(index));
            if let Some(binary) = binary.filter(|binary| !binary.is_empty()) {
                self.files.write(&folder, &format!("{name}.bin"), binary);
            }
        }
        Some(())
    }
}

impl Observer for Dump {
    /// A build with a callback may end after its call. What the program does next with it is then
    /// the time to ask.
    fn interest(&self, function: Function) -> Interest {
        use Function::{CreateKernel, CreateKernelsInProgram, GetProgramBuildInfo, GetProgramInfo};
        let is_use = matches!(
            function,
            CreateKernel | CreateKernelsInProgram | GetProgramBuildInfo | GetProgramInfo
        );
        if is_use
            || function.is_build()
            || function.returns() == Returns::Handle(ObjectKind::Program)
        {
            Interest::Awaited
        } else {
            Interest::Counted
        }
    }

    fn configure(&self, settings: &mut Settings) {
        settings.enable(&AnnounceBuilds);
    }

    fn call(&mut self, call: Call, scope: Scope, _: &mut Findings) {
        if call.function() == Function::ReleaseProgram
            && let Some(program) = call.subject().and_then(|it| scope.process.objects.get(it))
            && !program.is_needed()
        {
            self.origins.release((scope.process.number, program.id));
        }
        if self.interest(call.function()) != Interest::Awaited || call.header.refused {
            return;
        }
        let made =
            call.received().next().filter(|_| call.result_kind() == Some(ObjectKind::Program));
        if let Some(made) = made {
            self.created(call, made, scope);
        }
        if let (Function::LinkProgram, Some(id)) = (call.function(), made.and_then(|made| made.id))
        {
            self.begin_build(
                (scope.process.number, id),
                call.data(Param::options).unwrap_or_default(),
            );
        }
        if let Some(program) = made.or_else(|| call.handle(Param::program)) {
            self.end_build(call, program, scope);
            // A build's callback may have released the program.
            if !call.failed() && scope.process.objects.get(program).is_some_and(Object::is_needed) {
                self.follow(call, program, scope);
            }
        }
    }

    fn event(&mut self, event: &Envelope, scope: Scope, _: &mut Findings) {
        if let Some(Building { program, options }) = event.read() {
            self.begin_build((scope.process.number, program), &options);
        }
    }

    fn process_ended(&mut self, _: Ending, scope: Scope, _: &mut Findings) {
        self.programs.retain(|(process, _), _| *process != scope.process.number);
        self.origins.forget(scope.process.number);
    }

    fn finish(self: Box<Self>, report: &mut Report, _: &mut Findings) -> io::Result<()> {
        report.dump = Some(self.saved);
        self.files.finish()
    }
}

/// As in `program-3`, for what `--log` calls `program#3`.
fn name_of(program: Handle) -> String {
    program.to_string().replace('#', "-")
}

fn without_nul(text: &[u8]) -> &[u8] {
    text.strip_suffix(b"\0").unwrap_or(text)
}

/// The call, its place and its result, and the programs that it took in.
fn describe(call: Call, scope: Scope) -> String {
    let location = scope.symbols.locate(&scope.process.stack(call));
    let place = location.map(|location| format!(" at {location}")).unwrap_or_default();
    let mut text = format!("{}{place}: {:#}\n", call.function().name(), call.code());
    for (label, list) in [("header", Param::input_headers), ("input", Param::input_programs)] {
        text.extend(call.list(list).map(|program| format!("{label}: {}\n", name_of(program))));
    }
    text
}

/// One for each of the program's devices. PoCL compiles every kernel to give them.
fn binaries(driver: &Driver, program: u64) -> Option<Vec<Vec<u8>>> {
    let count = driver.get(program, program::NumDevices)? as usize;
    let ask = |name: u32, answer: Operand| {
        let operands = vec![word(program), word(name.into()), word(8 * count as u64), answer];
        Some(driver.compile(Function::GetProgramInfo, operands)?.outputs)
    };
    let sizes = ask(program::BinarySizes.property().code(), driver::output(8 * count))?;
    let sizes = driver::words(sizes.first()?);
    if sizes.iter().any(|&size| size > driver::LARGEST_ANSWER) {
        return None;
    }
    let items = sizes.into_iter().map(|size| driver::output(size as usize)).collect();
    ask(CL_PROGRAM_BINARIES, Operand::Array { items })
}
