//! The child's side: builds one file for one device.

use std::ffi::OsString;
use std::io;

use clscope::{Context, Device, Program, SourceFile};
use clscope_images::Error;
use serde::{Deserialize, Serialize};

use super::lowering;
use super::report::{Kernel, Report, Status};
use crate::images::ImagesMode;
use crate::probe::Address;
use crate::worker::{Sender, Task};

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct BuildTask {
    pub(super) device: Address,
    pub(super) file: OsString,
    pub(super) options: String,
    pub(super) images: ImagesMode,
    pub(super) wants_binary: bool,
}

/// What the worker tells its parent.
#[derive(Serialize, Deserialize)]
pub(crate) enum Message {
    /// The call to blame if nothing more comes.
    Calling(String),
    /// The binary's bytes follow.
    Done { report: Report, binary_size: u64 },
}

impl Task for BuildTask {
    const FLAG: &str = "--internal-build";
    type Message = Message;

    fn run(self, mut parent: Sender<Message>) -> io::Result<()> {
        let built = Builder { task: &self, parent: &mut parent }.run();
        let (report, binary) = built.unwrap_or_else(failure);
        let binary = binary.unwrap_or_default();
        parent.send(&Message::Done { report, binary_size: binary.len() as u64 })?;
        parent.send_bytes(&binary)
    }
}

/// A report, and the binary if that is wanted.
type Built = (Report, Option<Vec<u8>>);

fn failure(error: clscope::Error) -> Built {
    (Report::of_error(&error), None)
}

struct Builder<'a> {
    task: &'a BuildTask,
    parent: &'a mut Sender<Message>,
}

impl Builder<'_> {
    fn run(&mut self) -> clscope::Result<Built> {
        self.calling("clGetDeviceIDs");
        let Some(device) = self.task.device.find()? else {
            return Ok((
                Report::new(Status::Failed, "the driver no longer lists the device"),
                None,
            ));
        };
        self.calling("clCreateContext");
        let context = Context::new(&device)?;
        self.calling("clBuildProgram");
        let source = SourceFile::read(&self.task.file)?;
        let BuildTask { file, options, images, .. } = self.task;
        let (original, lowered) =
            match lowering::lower(file.as_ref(), options, *images, &context, &device) {
                Ok(Some(both)) => both,
                Ok(None) => return self.build(source, options, &context, &device),
                Err(error) => {
                    // A compiler explains a fault in the source better than we do.
                    if error.downcast_ref().is_some_and(Error::blames_source) {
                        self.build(source, options, &context, &device)?;
                    }
                    return Ok((
                        Report::new(Status::Failed, format!("cannot lower it: {error}")),
                        None,
                    ));
                }
            };
        let rewritten = SourceFile::new(source.name(), lowered.text.as_bytes());
        let (report, binary) =
            self.build(rewritten, &lowered.options, &context, &device).unwrap_or_else(failure);
        let mut report = report.for_original(source.name(), &original.text, &lowered);
        for kernel in &mut report.kernels {
            kernel.slots = lowering::slots(&lowered, &kernel.name);
        }
        Ok((Report { lowered: Some(lowered.text), ..report }, binary))
    }

    fn build(
        &mut self,
        source: SourceFile,
        options: &str,
        context: &Context,
        device: &Device,
    ) -> clscope::Result<Built> {
        let program = Program::build(context, source, options)?;
        let build = program.build_on(device)?;
        let report = Report::of_success(&build.log()?, self.kernels(&program, device)?);
        self.calling("clGetProgramInfo");
        Ok((report, if self.task.wants_binary { build.binary()? } else { None }))
    }

    /// Sorted, since drivers differ in their order.
    fn kernels(&mut self, program: &Program, device: &Device) -> clscope::Result<Vec<Kernel>> {
        self.calling("clCreateKernelsInProgram");
        let kernels = program.kernels()?;
        self.calling("clGetKernelWorkGroupInfo");
        let facts = kernels.iter().map(|kernel| Kernel::of(kernel, device));
        let mut facts = facts.collect::<clscope::Result<Vec<_>>>()?;
        facts.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(facts)
    }

    fn calling(&mut self, call: &str) {
        // A broken channel shows at the last message.
        let _ = self.parent.send(&Message::Calling(call.into()));
    }
}
