//! Turns stacks into files, lines and functions, and finds the user's own among them.

mod author;
mod debug_files;
mod function;
mod module;

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use clscope_protocol::events::ScriptFrame;
pub(crate) use clscope_report::Location;
use clscope_report::{Finding, Frame};

pub(crate) use self::debug_files::advice as advice_on_lines;

use self::author::Author;
use self::function::Function;
use self::module::Module;

/// A return address or a script's frame, in terms that outlast the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Site {
    /// The number that [`Symbols::module`] gave, unless the address lies in no file.
    pub(crate) module: Option<usize>,
    pub(crate) offset: u64,
}

/// The callers of a call, innermost first.
pub(crate) type Stack = Rc<[Site]>;

pub(crate) fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

#[derive(Default)]
pub(crate) struct Symbols {
    modules: Vec<Module>,
    numbers: HashMap<PathBuf, usize>,
    functions: RefCell<HashMap<Site, Rc<[Function]>>>,
    /// The program is clscope's own worker. Its frames and its objects mean nothing to the user, so
    /// every stack counts as empty.
    pub(crate) hides_host: bool,
}

/// A stack's frames, parted at the first that is the user's.
#[derive(Clone, Debug, Default)]
pub(crate) struct Frames {
    /// Those inside that one.
    pub(crate) binding: Vec<Frame>,
    /// That one, and its callers.
    pub(crate) outer: Vec<Frame>,
}

impl Frames {
    pub(crate) fn location(&self) -> Option<Location> {
        self.outer.first().map(|frame| frame.location.clone())
    }

    pub(crate) fn give_to(self, finding: Finding) -> Finding {
        Finding {
            location: self.location(),
            stack: self.outer,
            binding_stack: self.binding,
            ..finding
        }
    }
}

impl Symbols {
    pub(crate) fn new(hides_host: bool) -> Self {
        Self { hides_host, ..Self::default() }
    }

    /// The number of an executable or a library.
    pub(crate) fn module(&mut self, path: PathBuf) -> usize {
        *self.numbers.entry(path).or_insert_with_key(|path| {
            self.modules.push(Module::new(path.clone()));
            self.modules.len() - 1
        })
    }

    pub(crate) fn add_script_frame(&mut self, frame: ScriptFrame) {
        let site = Site { module: None, offset: frame.word() };
        self.functions.get_mut().insert(site, [Function::of_script(frame)].into());
    }

    /// Gives a finding its location and its stack.
    pub(crate) fn place(&self, finding: Finding, stack: &[Site]) -> Finding {
        self.frames(stack).give_to(finding)
    }

    /// The place that made a call: the first outside bindings and wrappers.
    pub(crate) fn locate(&self, stack: &[Site]) -> Option<Location> {
        self.frames(stack).location()
    }

    /// That place and its caller, as in `util.c:5 in make, from blur.c:12 in main`.
    pub(crate) fn describe(&self, stack: &[Site]) -> Option<String> {
        clscope_report::stack::describe(&self.frames(stack).outer)
    }

    pub(crate) fn frames(&self, stack: &[Site]) -> Frames {
        if self.hides_host {
            return Frames::default();
        }
        let by_site: Vec<_> = stack.iter().map(|&site| self.functions(site)).collect();
        let all: Vec<&Function> = by_site.iter().flat_map(|functions| &**functions).collect();
        let all = without_start_up(&all);
        let first = first_own(all);
        let Some(own) = all.get(first) else { return Frames::default() };
        let frame = |(index, function): (usize, &&Function)| {
            let is_alike = function.author == own.author && function.has_line() >= own.has_line();
            let is_own = index == first || index > first && is_alike && is_users(own);
            Frame { location: function.location.clone(), external: !is_own }
        };
        let mut binding: Vec<_> = all.iter().enumerate().map(frame).collect();
        Frames { outer: binding.split_off(first), binding }
    }

    /// Whether a stack has only frames of bindings and wrappers, and so no place of the user's.
    pub(crate) fn is_all_wrappers(&self, stack: &[Site]) -> bool {
        let is_wrapper = |it: &Function| matches!(it.author, Author::Wrapper | Author::Library);
        stack.iter().all(|&site| self.functions(site).iter().all(is_wrapper))
    }

    /// Whether the `clscope` crate made the call.
    pub(crate) fn is_from_library(&self, stack: &[Site]) -> bool {
        let is_library = |&site| self.functions(site).iter().any(|it| it.author == Author::Library);
        stack.first().is_some_and(is_library)
    }

    fn functions(&self, site: Site) -> Rc<[Function]> {
        let look_up = || match site.module {
            Some(module) => self.modules[module].functions(site.offset).into(),
            None => [Function::bare(None, site.offset, None)].into(),
        };
        Rc::clone(self.functions.borrow_mut().entry(site).or_insert_with(look_up))
    }
}

fn is_users(function: &Function) -> bool {
    matches!(function.author, Author::Program | Author::Package)
}

/// The index of the innermost function that is the user's, or else 0.
fn first_own(all: &[&Function]) -> usize {
    let with_line = |author| all.iter().position(|it| it.author == author && it.has_line());
    let by_name = || all.iter().position(|it| it.author == Author::Program);
    let found = if all.iter().any(|function| function.is_script) {
        let is_own = |&at: &usize| {
            all[at].author == Author::Program && all[at].has_line() && !is_generated(&all[at..])
        };
        (0..all.len()).find(is_own).or_else(|| with_line(Author::Package))
    } else if all.first().is_some_and(|function| function.has_line()) {
        with_line(Author::Program)
    } else {
        // A library without lines has made the call itself, whoever has called that.
        by_name()
    };
    found.unwrap_or(0)
}

/// Whether the first of these is Python that a package has given to `exec`, as tinygrad does.
fn is_generated(all: &[&Function]) -> bool {
    let has_no_file = |function: &&Function| function.location.file.as_deref() == Some("<string>");
    let caller = all.iter().position(|function| !has_no_file(function));
    caller.is_some_and(|at| at > 0 && all[at].author == Author::Package)
}

/// Leaves out what the C library has run before `main` or a thread's function.
fn without_start_up<'a>(mut all: &'a [&'a Function]) -> &'a [&'a Function] {
    let is_c_library =
        |function: &Function| function.author == Author::Runtime && !function.is_script;
    // The executable's `_start` calls the C library.
    if let [.., callee, last] = all
        && is_c_library(callee)
        && !last.has_line()
    {
        all = &all[..all.len() - 1];
    }
    while let [rest @ .., last] = all
        && is_c_library(last)
        && !rest.is_empty()
    {
        all = rest;
    }
    all
}

#[cfg(test)]
mod tests {
    use clscope_protocol::events::{Language, ScriptFrame};

    use super::{Function, first_own};

    fn first_own_of(files: &[&str]) -> usize {
        let function = |file: &&str| {
            let (file, function) = (file.to_string(), "f".to_owned());
            Function::of_script(ScriptFrame {
                language: Language::Python,
                file,
                line: Some(1),
                function,
            })
        };
        let all = Vec::from_iter(files.iter().map(function));
        first_own(&Vec::from_iter(&all))
    }

    #[test]
    fn python_without_a_file_is_the_users_unless_a_package_runs_it() {
        let package = "/site-packages/tinygrad/ops.py";
        assert_eq!(first_own_of(&[package, "<string>", package, "train.py"]), 3);
        assert_eq!(first_own_of(&[package, "<string>", "train.py"]), 1);
        assert_eq!(first_own_of(&[package, "<string>", "<string>"]), 1);
        assert_eq!(first_own_of(&[package, "model.py", package, "train.py"]), 1);
    }
}
