//! The child's side: builds one file for one device.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, Write};

use clscope::{Context, Device, Program, SourceFile};
use clscope_images::Error;
use serde::{Deserialize, Serialize};

use super::lowering;
use super::report::{Kernel, Report, Status};
use crate::images::ImagesMode;
use crate::os;
use crate::probe::Address;

/// The first argument of a child. The second is its [`Task`].
pub(crate) const CHILD_MARKER: &str = "--internal-build";

#[derive(Serialize, Deserialize)]
pub(super) struct Task {
    pub(super) device: Address,
    pub(super) file: OsString,
    pub(super) options: String,
    pub(super) images: ImagesMode,
    pub(super) wants_binary: bool,
}

/// What a child tells its parent, a line of JSON each.
#[derive(Serialize, Deserialize)]
pub(super) enum Message {
    /// The call to blame if nothing more comes.
    Calling(String),
    /// The binary's bytes follow the line.
    Done { report: Report, binary_size: u64 },
}

/// Does the task and ends the process, without waiting for the driver to shut down.
pub(crate) fn serve(task: &OsStr) -> ! {
    os::process::crash_as_c_programs_do();
    os::process::exit_at_once(i32::from(try_serve(task).is_err()))
}

fn try_serve(task: &OsStr) -> io::Result<()> {
    let channel = os::child::take_channel().ok_or(io::ErrorKind::NotFound)?;
    let builder = Builder { task: serde_json::from_slice(task.as_encoded_bytes())?, channel };
    let (report, binary) = builder.run().unwrap_or_else(failure);
    let binary = binary.unwrap_or_default();
    builder.send(&Message::Done { report, binary_size: binary.len() as u64 })?;
    (&builder.channel).write_all(&binary)
}

/// A report, and the binary if that is wanted.
type Built = (Report, Option<Vec<u8>>);

fn failure(error: clscope::Error) -> Built {
    (Report::of_error(&error), None)
}

struct Builder {
    task: Task,
    channel: File,
}

impl Builder {
    fn run(&self) -> clscope::Result<Built> {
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
        let Task { file, options, images, .. } = &self.task;
        let lowered = match lowering::lower(file.as_ref(), options, *images, &context, &device) {
            Ok(Some(lowered)) => lowered,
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
        let mut report = report.renumbered(source.name(), &lowered.text);
        for kernel in &mut report.kernels {
            kernel.slots = lowering::slots(&lowered, &kernel.name);
        }
        Ok((Report { lowered: Some(lowered.text), ..report }, binary))
    }

    fn build(
        &self,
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
    fn kernels(&self, program: &Program, device: &Device) -> clscope::Result<Vec<Kernel>> {
        self.calling("clCreateKernelsInProgram");
        let kernels = program.kernels()?;
        self.calling("clGetKernelWorkGroupInfo");
        let facts = kernels.iter().map(|kernel| Kernel::of(kernel, device));
        let mut facts = facts.collect::<clscope::Result<Vec<_>>>()?;
        facts.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(facts)
    }

    fn calling(&self, call: &str) {
        // A broken channel shows at the last message.
        let _ = self.send(&Message::Calling(call.into()));
    }

    fn send(&self, message: &Message) -> io::Result<()> {
        (&self.channel).write_all((serde_json::to_string(message)? + "\n").as_bytes())
    }
}
