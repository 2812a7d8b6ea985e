//! The few things that were used last, of those that are slow to make. All players share them.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard},
};

pub(crate) struct Recent<T> {
    /// The one used last comes last.
    kept: Mutex<VecDeque<Arc<T>>>,
    most: usize,
}

impl<T> Recent<T> {
    pub const fn new(most: usize) -> Self {
        Self { kept: Mutex::new(VecDeque::new()), most }
    }

    /// The lock is not held during `make`, so that other threads can use what is there.
    pub fn find_or_make(
        &self,
        is_wanted: impl Fn(&T) -> bool,
        make: impl FnOnce() -> Option<Arc<T>>,
    ) -> Option<Arc<T>> {
        let known = self.kept().iter().find(|item| is_wanted(item)).cloned();
        let item = known.or_else(make)?;
        let mut kept = self.kept();
        kept.retain(|other| !is_wanted(other));
        kept.push_back(item.clone());
        if kept.len() > self.most {
            kept.pop_front();
        }
        Some(item)
    }

    fn kept(&self) -> MutexGuard<'_, VecDeque<Arc<T>>> {
        self.kept.lock().expect("no thread panics with the lock")
    }
}
