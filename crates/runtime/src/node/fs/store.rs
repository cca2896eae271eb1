//! A run's files: in memory, seeded from the scenario. Each method is one system call.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use boa_engine::{Context, JsNativeError, JsObject};
use loopscope_trace::Nanos;

use crate::agent::Agent;
use crate::common::api::{Members, text};
use crate::node::modules::DIRECTORY;
use crate::node::path::{absolute, dirname, extname};

/// The first descriptor that a fresh Node process hands out.
const FIRST_DESCRIPTOR: u32 = 17;
/// Past this size a write fails, as on a full disk.
const MAX_FILE_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, PartialEq)]
pub enum Errno {
    Missing,
    BadDescriptor,
    Denied,
    Exists,
    NotDirectory,
    IsDirectory,
    NoSpace,
    NotEmpty,
}

#[derive(Clone)]
pub struct Failure {
    pub errno: Errno,
    syscall: &'static str,
    /// As the script wrote them.
    paths: Vec<String>,
}

pub type Outcome<T> = Result<T, Failure>;

impl Errno {
    pub fn at(self, syscall: &'static str, paths: &[&str]) -> Failure {
        Failure { errno: self, syscall, paths: paths.iter().map(|path| path.to_string()).collect() }
    }
}

impl Failure {
    pub fn to_error(&self, context: &mut Context) -> JsObject {
        if let (Some(rehearsal), Errno::Missing, [path]) =
            (Agent::of(context).rehearsal.get(), self.errno, &*self.paths)
            && (self.syscall == "open" || self.syscall == "stat" && !extname(path).is_empty())
        {
            let path = absolute(path);
            rehearsal.miss_file(path.strip_prefix(&format!("{DIRECTORY}/")).unwrap_or(&path));
        }
        let (number, code, meaning) = match self.errno {
            Errno::Missing => (-2, "ENOENT", "no such file or directory"),
            Errno::BadDescriptor => (-9, "EBADF", "bad file descriptor"),
            Errno::Denied => (-13, "EACCES", "permission denied"),
            Errno::Exists => (-17, "EEXIST", "file already exists"),
            Errno::NotDirectory => (-20, "ENOTDIR", "not a directory"),
            Errno::IsDirectory => (-21, "EISDIR", "illegal operation on a directory"),
            Errno::NoSpace => (-28, "ENOSPC", "no space left on device"),
            Errno::NotEmpty => (-39, "ENOTEMPTY", "directory not empty"),
        };
        let quoted: Vec<_> = self.paths.iter().map(|path| format!(" '{path}'")).collect();
        let message = format!("{code}: {meaning}, {}{}", self.syscall, quoted.join(" ->"));
        let error = Members::of(&JsNativeError::error().with_message(message).into_opaque(context), context)
            .value("errno", number)
            .value("code", text(code))
            .value("syscall", text(self.syscall));
        ["path", "dest"].iter().zip(&self.paths).fold(error, |error, (key, path)| error.value(key, text(path))).object
    }
}

#[derive(Clone, Copy)]
pub struct Flags {
    reads: bool,
    writes: bool,
    creates: bool,
    truncates: bool,
    appends: bool,
    exclusive: bool,
}

impl Flags {
    /// From Node's letters, such as `r` or `wx+`.
    pub fn parse(letters: &str) -> Option<Self> {
        let has = |letter| letters.contains(letter);
        let known = ["r", "rs", "sr", "w", "wx", "xw", "a", "ax", "xa", "as", "sa"];
        known.contains(&letters.strip_suffix('+').unwrap_or(letters)).then_some(Self {
            reads: has('r') || has('+'),
            writes: !has('r') || has('+'),
            creates: !has('r'),
            truncates: has('w'),
            appends: has('a'),
            exclusive: has('x'),
        })
    }
}

/// A file or a directory. An open descriptor keeps it after its name is gone.
struct Inode {
    /// `None` for a directory.
    bytes: Option<Vec<u8>>,
    status: Status,
}

#[derive(Clone, Copy)]
pub struct Status {
    pub is_directory: bool,
    pub size: usize,
    pub number: usize,
    pub born: Nanos,
    pub modified: Nanos,
}

struct Descriptor {
    inode: Rc<RefCell<Inode>>,
    name: String,
    flags: Flags,
    position: usize,
}

#[derive(Default)]
pub struct Store {
    /// By absolute path.
    entries: BTreeMap<String, Rc<RefCell<Inode>>>,
    descriptors: BTreeMap<u32, Descriptor>,
    inodes_made: usize,
    /// When the present call is made.
    pub now: Nanos,
}

fn status_of(inode: &RefCell<Inode>) -> Status {
    let inode = inode.borrow();
    Status { size: inode.bytes.as_ref().map_or(inode.status.size, Vec::len), ..inode.status }
}

impl Store {
    /// Makes a directory, or a file with these bytes, and any missing directories above it.
    pub fn seed(&mut self, path: &str, bytes: Option<Vec<u8>>) {
        let path = absolute(path);
        if path != "/" && !self.entries.contains_key(dirname(&path)) {
            self.seed(dirname(&path), None);
        }
        self.inodes_made += 1;
        let (is_directory, number) = (bytes.is_none(), self.inodes_made);
        let status = Status { is_directory, size: 4096, number, born: self.now, modified: self.now };
        self.entries.insert(path, Rc::new(RefCell::new(Inode { bytes, status })));
    }

    fn find(&self, path: &str) -> Result<&Rc<RefCell<Inode>>, Errno> {
        if path.is_empty() {
            return Err(Errno::Missing);
        }
        self.entries.get(&absolute(path)).ok_or_else(|| self.check_parent(path).err().unwrap_or(Errno::Missing))
    }

    fn check_parent(&self, path: &str) -> Result<(), Errno> {
        let is_directory = status_of(self.find(dirname(&absolute(path)))?).is_directory;
        if is_directory { Ok(()) } else { Err(Errno::NotDirectory) }
    }

    fn create(&mut self, path: &str, bytes: Option<Vec<u8>>) -> Result<(), Errno> {
        self.check_parent(path)?;
        if self.find(path).is_ok() {
            return Err(Errno::Exists);
        }
        self.seed(path, bytes);
        Ok(())
    }

    /// The paths of everything inside a directory, at any depth, relative to it.
    fn below(&self, path: &str) -> Vec<String> {
        let prefix = format!("{}/", absolute(path).trim_end_matches('/'));
        let inside = self.entries.range(prefix.clone()..).map_while(|(path, _)| path.strip_prefix(&prefix));
        inside.filter(|name| !name.is_empty()).map(str::to_owned).collect()
    }

    pub fn stat(&self, syscall: &'static str, path: &str) -> Outcome<Status> {
        self.find(path).map(|inode| status_of(inode)).map_err(|errno| errno.at(syscall, &[path]))
    }

    /// A file's bytes, for the module loader.
    pub fn contents(&self, path: &str) -> Option<Vec<u8>> {
        self.find(path).ok()?.borrow().bytes.clone()
    }

    pub fn open(&mut self, path: &str, flags: Flags) -> Outcome<u32> {
        let failure = |errno: Errno| errno.at("open", &[path]);
        if flags.creates && (flags.exclusive || self.find(path).is_err()) {
            self.create(path, Some(Vec::new())).map_err(failure)?;
        }
        let inode = Rc::clone(self.find(path).map_err(failure)?);
        match &mut inode.borrow_mut().bytes {
            None if flags.writes => return Err(failure(Errno::IsDirectory)),
            Some(bytes) if flags.truncates => bytes.clear(),
            _ => {}
        }
        let free = (FIRST_DESCRIPTOR..).find(|free| !self.descriptors.contains_key(free)).unwrap_or_default();
        self.descriptors.insert(free, Descriptor { inode, name: path.to_owned(), flags, position: 0 });
        Ok(free)
    }

    /// The path that a descriptor was opened with.
    pub fn name_of(&self, descriptor: u32) -> Option<&str> {
        Some(&self.descriptors.get(&descriptor)?.name)
    }

    fn opened(&mut self, descriptor: u32, syscall: &'static str, may: fn(Flags) -> bool) -> Outcome<&mut Descriptor> {
        self.descriptors.get_mut(&descriptor).filter(|it| may(it.flags)).ok_or(Errno::BadDescriptor.at(syscall, &[]))
    }

    pub fn fstat(&mut self, descriptor: u32) -> Outcome<Status> {
        Ok(status_of(&self.opened(descriptor, "fstat", |_| true)?.inode))
    }

    /// Without a position, reads on from the last one. Gives no bytes at the end of the file.
    pub fn read(&mut self, descriptor: u32, length: usize, position: Option<usize>) -> Outcome<Vec<u8>> {
        let file = self.opened(descriptor, "read", |flags| flags.reads)?;
        let inode = file.inode.borrow();
        let bytes = inode.bytes.as_ref().ok_or(Errno::IsDirectory.at("read", &[]))?;
        let rest = bytes.get(position.unwrap_or(file.position)..).unwrap_or_default();
        let read = rest[..length.min(rest.len())].to_vec();
        file.position += if position.is_none() { read.len() } else { 0 };
        Ok(read)
    }

    pub fn write(&mut self, descriptor: u32, data: &[u8], position: Option<usize>) -> Outcome<usize> {
        let now = self.now;
        let file = self.opened(descriptor, "write", |flags| flags.writes)?;
        let mut inode = file.inode.borrow_mut();
        inode.status.modified = now;
        let bytes = inode.bytes.get_or_insert_default();
        let start = if file.flags.appends { bytes.len() } else { position.unwrap_or(file.position) };
        let end = start.saturating_add(data.len());
        if end > MAX_FILE_BYTES {
            return Err(Errno::NoSpace.at("write", &[]));
        }
        bytes.resize(end.max(bytes.len()), 0);
        bytes[start..end].copy_from_slice(data);
        if position.is_none() {
            file.position = end;
        }
        Ok(data.len())
    }

    pub fn close(&mut self, descriptor: u32) -> Outcome<()> {
        self.descriptors.remove(&descriptor).map(drop).ok_or(Errno::BadDescriptor.at("close", &[]))
    }

    pub fn mkdir(&mut self, path: &str) -> Outcome<()> {
        self.create(path, None).map_err(|errno| errno.at("mkdir", &[path]))
    }

    /// The names in a directory, in order, each with whether it is a directory itself.
    pub fn scandir(&self, path: &str) -> Outcome<Vec<(String, bool)>> {
        if !self.stat("scandir", path)?.is_directory {
            return Err(Errno::NotDirectory.at("scandir", &[path]));
        }
        let names = self.below(path).into_iter().filter(|name| !name.contains('/'));
        names.map(|name| Ok((name.clone(), self.stat("scandir", &format!("{path}/{name}"))?.is_directory))).collect()
    }

    pub fn unlink(&mut self, path: &str) -> Outcome<()> {
        if self.stat("unlink", path)?.is_directory {
            return Err(Errno::IsDirectory.at("unlink", &[path]));
        }
        self.entries.remove(&absolute(path));
        Ok(())
    }

    pub fn rmdir(&mut self, path: &str) -> Outcome<()> {
        let refusal = match self.stat("rmdir", path)?.is_directory {
            false => Errno::NotDirectory,
            true if !self.below(path).is_empty() => Errno::NotEmpty,
            true if absolute(path) == "/" => Errno::Denied,
            true => {
                self.entries.remove(&absolute(path));
                return Ok(());
            }
        };
        Err(refusal.at("rmdir", &[path]))
    }

    pub fn rename(&mut self, from: &str, to: &str) -> Outcome<()> {
        let failure = |errno: Errno| errno.at("rename", &[from, to]);
        let is_directory = status_of(self.find(from).map_err(failure)?).is_directory;
        self.check_parent(to).map_err(failure)?;
        match self.find(to).map(|inode| status_of(inode).is_directory) {
            Ok(true) if !is_directory => return Err(failure(Errno::IsDirectory)),
            Ok(false) if is_directory => return Err(failure(Errno::NotDirectory)),
            Ok(true) if !self.below(to).is_empty() => return Err(failure(Errno::NotEmpty)),
            _ => {}
        }
        for inner in self.below(from).into_iter().chain([String::new()]) {
            if let Some(inode) = self.entries.remove(&absolute(&format!("{from}/{inner}"))) {
                self.entries.insert(absolute(&format!("{to}/{inner}")), inode);
            }
        }
        Ok(())
    }

    pub fn copy_file(&mut self, from: &str, to: &str, exclusive: bool) -> Outcome<()> {
        let failure = |errno: Errno| errno.at("copyfile", &[from, to]);
        let bytes = self.find(from).map_err(failure)?.borrow().bytes.clone().ok_or(failure(Errno::IsDirectory))?;
        if !exclusive && self.find(to).is_ok() {
            self.unlink(to).map_err(|refusal| failure(refusal.errno))?;
        }
        self.create(to, Some(bytes)).map_err(failure)
    }
}
