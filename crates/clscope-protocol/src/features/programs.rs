//! The messages of the service that rewrites programs.
//!
//! The supervisor runs the passes, and the interposer builds what they give. Neither half of the
//! service knows any pass: what one tells its feature inside the program travels as a note.

use std::path::PathBuf;

use clscope_spec::function::Function;
use serde::{Deserialize, Serialize};

use crate::message::{Envelope, Message, messages};

messages!(
    Rewriting,
    Rewrite => Option<Draft>,
    RestoreLog => Option<String>,
    WithoutSource => Annotations,
    CheckLink => LinkVerdict,
    Remember => (),
    Recall => Option<Recipe>,
);

/// Turns the service on.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rewriting;

/// Asks what to build in place of a source. The answer is none when no draft is left to try.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rewrite {
    /// Where it will be built.
    pub site: Site,
    /// What the program has given.
    pub source: Source,
    /// How many drafts of it have failed to build.
    pub attempt: usize,
    /// It is only compiled, and will be linked with others.
    pub is_part: bool,
}

/// Asks for a draft's build log with the original's lines. The answer is none if it has them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RestoreLog {
    /// The draft's text.
    pub text: Vec<u8>,
    /// What the compiler has said of it.
    pub log: Vec<u8>,
}

/// Asks what the passes have to say of a program that none of them can rewrite.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WithoutSource {
    /// What there is in place of source.
    pub code: Code,
    /// The call that has brought it.
    pub caller: Caller,
}

/// Asks whether some programs may be linked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckLink {
    /// Those of all the programs.
    pub annotations: Annotations,
    /// The result is a library, to which more will be linked.
    pub is_library: bool,
    /// The call that links them.
    pub caller: Caller,
}

/// The answer to [`CheckLink`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum LinkVerdict {
    /// They fit together.
    #[default]
    Allowed,
    /// They do not, and the supervisor has reported why.
    Refused,
    /// They will, once each has been compiled again with this hint.
    CompileAgain(Envelope<'static>),
}

/// Says that these binaries are being handed out, and may come back in another run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Remember {
    /// One for each device.
    pub binaries: Vec<Vec<u8>>,
    /// What they were made from.
    pub recipe: Recipe,
}

/// Asks what all these binaries were made from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recall(pub Vec<Vec<u8>>);

/// Where a program is built.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Site {
    /// Its context.
    pub context: u64,
    /// The devices that it is built for.
    pub devices: Vec<u64>,
    /// What features tell their passes about this build.
    pub hints: Vec<Envelope<'static>>,
}

impl Site {
    /// The same with one more hint.
    #[must_use]
    pub fn with_hint(&self, hint: Envelope<'static>) -> Self {
        Self { hints: [&self.hints[..], &[hint]].concat(), ..self.clone() }
    }

    /// The hint of this type.
    pub fn hint<M: Message>(&self) -> Option<M> {
        self.hints.iter().find_map(Envelope::read)
    }
}

/// All that one compilation reads.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Source {
    /// The program's strings, joined.
    pub text: Vec<u8>,
    /// Its options.
    pub options: Vec<u8>,
    /// The working directory.
    #[serde(with = "crate::codec::path")]
    pub directory: PathBuf,
    /// The headers that are given to `clCompileProgram`.
    pub headers: Vec<File>,
    /// The files that the original is known to include, as they were when it was first built.
    pub includes: Vec<File>,
}

/// A file that a program includes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct File {
    /// Its name or path.
    pub name: Vec<u8>,
    /// Its contents.
    pub text: Vec<u8>,
}

/// How to make a program again. The supervisor keeps these on disk, under a format version.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Recipe {
    /// With `clBuildProgram`.
    Build(Source),
    /// With `clCompileProgram`.
    Compile(Source),
    /// With `clLinkProgram`.
    Link {
        /// How to make each program that goes in.
        inputs: Vec<Recipe>,
        /// The linker's options.
        options: Vec<u8>,
    },
}

impl Recipe {
    /// The compilations that it is made of.
    pub fn sources(&self) -> Vec<&Source> {
        match self {
            Self::Build(source) | Self::Compile(source) => vec![source],
            Self::Link { inputs, .. } => inputs.iter().flat_map(Self::sources).collect(),
        }
    }
}

/// A program as the passes so far have left it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// What to build.
    pub source: Source,
    /// What the passes have to say of it.
    pub annotations: Annotations,
}

/// What the passes say of a program. A linked program has those of all its parts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Annotations {
    /// Kernels as the program is to see them, where a pass may have changed their parameters.
    pub kernels: Vec<Signature>,
    /// What each pass tells its feature inside the program.
    pub notes: Vec<Envelope<'static>>,
}

impl Annotations {
    /// Adds a note.
    pub fn add_note(&mut self, note: &impl Message) {
        self.notes.push(Envelope::new(note));
    }

    /// The notes of this type.
    pub fn notes<M: Message>(&self) -> impl Iterator<Item = M> {
        self.notes.iter().filter_map(Envelope::read)
    }

    /// Records a kernel as a pass has found it. A later pass sees the parameters that earlier ones
    /// have added, so the first one's arity stands.
    pub fn add_kernel(&mut self, kernel: Signature) {
        match self.kernels.iter_mut().find(|known| known.name == kernel.name) {
            Some(known) => known.retyped.extend(kernel.retyped),
            None => self.kernels.push(kernel),
        }
    }

    /// Adds those of another part of a linked program.
    pub fn extend(&mut self, other: &Self) {
        self.kernels.extend_from_slice(&other.kernels);
        self.notes.extend_from_slice(&other.notes);
    }
}

/// A kernel as the original declares it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Signature {
    /// Its name.
    pub name: String,
    /// How many parameters it has. Any after these are hidden from the program.
    pub arity: u64,
    /// Those that a pass has given another type.
    pub retyped: Vec<Declaration>,
}

/// What `clGetKernelArgInfo` would have said of a parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Declaration {
    /// Its index.
    pub index: u64,
    /// Its `CL_KERNEL_ARG_TYPE_NAME`.
    pub type_name: String,
    /// Its `CL_KERNEL_ARG_ACCESS_QUALIFIER`.
    pub access: u32,
    /// Its `CL_KERNEL_ARG_TYPE_QUALIFIER`.
    pub qualifiers: u64,
}

/// What a program without source is made of.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Code {
    /// A binary whose source is not known.
    Binary,
    /// A binary whose source is known, and does not build in this run.
    StaleBinary,
    /// This module of an intermediate language.
    Il(Vec<u8>),
    /// Kernels that are built into the device.
    BuiltIn,
}

/// A call of the program that is in progress.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Caller {
    /// Its function.
    pub function: Function,
    /// The return addresses that have led to it.
    pub stack: Vec<u64>,
}
