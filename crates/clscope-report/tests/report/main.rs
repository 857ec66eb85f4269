//! The crate's tests, in one executable so that it is linked once.

mod snapshot_json;
