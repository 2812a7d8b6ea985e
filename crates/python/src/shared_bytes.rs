//! Bytes that stay in an array of Ray's object store, so that a node's workers share one copy of the weights.
#![allow(unsafe_code, reason = "the array is read without the GIL, for as long as the network lives")]

use std::ops::Deref;

use numpy::{PyArray1, PyReadonlyArray1};
use pyo3::prelude::*;
use twenty48_network::memory::Bytes;

struct SharedBytes {
    bytes: &'static [u8],
    _owner: Py<PyArray1<u8>>,
}

impl Deref for SharedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.bytes
    }
}

/// An array that could be written to is copied.
pub fn bytes_of(array: &PyReadonlyArray1<u8>) -> PyResult<Bytes> {
    let bytes = array.as_slice()?;
    if array.getattr("flags")?.getattr("writeable")?.is_truthy()? {
        return Ok(Box::new(bytes.to_vec()));
    }
    // SAFETY: `_owner` keeps the memory alive, and `deref` lends the slice for no longer than that. The one caller
    // passes an object of Ray's store, which is sealed against change.
    let bytes = unsafe { std::slice::from_raw_parts(bytes.as_ptr(), bytes.len()) };
    Ok(Box::new(SharedBytes { bytes, _owner: (**array).clone().unbind() }))
}
