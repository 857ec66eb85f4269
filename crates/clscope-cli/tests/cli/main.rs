//! The executable's tests, in one so that it is linked once.
