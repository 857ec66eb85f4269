//! All that the crate has promised. A change that would break a user's build breaks this one.
//!
//! Add a line for each new item. Never change or remove one.

mod constants;
mod functions;
mod keys;
mod types;
