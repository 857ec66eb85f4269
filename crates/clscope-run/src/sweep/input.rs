//! Our standard input, kept as the first run reads it so that every later run gets the same.

use std::fs::File;
use std::io::{self, IsTerminal, PipeWriter, Read, Seek, Write};
use std::os::unix::fs::FileExt;
use std::process::Stdio;
use std::thread::{self, JoinHandle};

#[derive(Default)]
pub(super) struct Input {
    copy: Option<File>,
    copying: Option<JoinHandle<io::Result<()>>>,
}

impl Input {
    /// The standard input of the next run. No one can type for all of them, so a terminal is empty.
    pub(super) fn for_next_run(&mut self) -> io::Result<Stdio> {
        if let Some(ended) = self.copying.take_if(|thread| thread.is_finished()) {
            ended.join().expect("copying does not panic")?;
        }
        if io::stdin().is_terminal() {
            return Ok(Stdio::null());
        }
        if let Some(copy) = &mut self.copy {
            copy.rewind()?;
            return Ok(copy.try_clone()?.into());
        }
        // It is not read to its end beforehand, since a pipe may never have one.
        let (reader, writer) = io::pipe()?;
        let copy = self.copy.insert(tempfile::tempfile()?).try_clone()?;
        self.copying = Some(thread::spawn(move || pass_on(writer, &copy)));
        Ok(reader.into())
    }
}

/// Goes on until the input ends or the first run has.
fn pass_on(mut first_run: PipeWriter, copy: &File) -> io::Result<()> {
    let mut chunk = vec![0; 1 << 16];
    let mut offset = 0;
    while let Ok(length @ 1..) = io::stdin().read(&mut chunk) {
        // The file's position belongs to the run that is reading it.
        copy.write_all_at(&chunk[..length], offset)?;
        offset += length as u64;
        if first_run.write_all(&chunk[..length]).is_err() {
            break;
        }
    }
    Ok(())
}
