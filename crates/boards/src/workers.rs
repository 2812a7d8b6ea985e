//! A pool of threads, or just the calling one where there are none, as in a browser.

/// The threads that share one job. The default is the calling thread alone.
#[derive(Clone, Default)]
pub struct Workers {
    #[cfg(not(target_family = "wasm"))]
    pool: Option<std::sync::Arc<rayon::ThreadPool>>,
}

#[cfg(not(target_family = "wasm"))]
impl Workers {
    pub fn new(threads: usize) -> Result<Self, String> {
        if threads <= 1 {
            return Ok(Self::default());
        }
        match rayon::ThreadPoolBuilder::new().num_threads(threads).build() {
            Ok(pool) => Ok(Self { pool: Some(pool.into()) }),
            Err(error) => Err(format!("cannot start {threads} threads: {error}")),
        }
    }

    /// Runs `job` once on every thread. A thread that is done helps with the others' [`Self::map`] calls.
    pub fn on_each_thread(&self, job: impl Fn() + Sync) {
        match &self.pool {
            Some(pool) => drop(pool.broadcast(|_| job())),
            None => job(),
        }
    }
}

impl Workers {
    pub fn threads(&self) -> usize {
        #[cfg(not(target_family = "wasm"))]
        if let Some(pool) = &self.pool {
            return pool.current_num_threads();
        }
        1
    }

    /// The calling thread's number among [`Self::threads`]. Any other thread is 0.
    #[inline]
    pub fn this_thread(&self) -> usize {
        #[cfg(not(target_family = "wasm"))]
        if let Some(pool) = &self.pool {
            return pool.current_thread_index().unwrap_or(0);
        }
        0
    }

    /// Runs `job` on one of the threads. Its many small calls of [`Self::map`] then find the others awake.
    pub fn install<R: Send>(&self, job: impl FnOnce() -> R + Send) -> R {
        #[cfg(not(target_family = "wasm"))]
        if let Some(pool) = &self.pool {
            return pool.install(job);
        }
        job()
    }

    /// Runs both jobs, at once if a thread is free.
    pub fn join<A: Send, B: Send>(
        &self,
        a: impl FnOnce() -> A + Send,
        b: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        #[cfg(not(target_family = "wasm"))]
        if let Some(pool) = &self.pool {
            return pool.join(a, b);
        }
        (a(), b())
    }

    /// The result of `job` for each item, in the items' order whichever thread ran it.
    pub fn map<T: Sync, R: Send>(&self, items: &[T], job: impl Fn(&T) -> R + Sync + Send) -> Vec<R> {
        #[cfg(not(target_family = "wasm"))]
        if let (Some(pool), 2..) = (&self.pool, items.len()) {
            use rayon::prelude::*;
            return pool.install(|| items.par_iter().with_max_len(1).map(job).collect());
        }
        items.iter().map(job).collect()
    }
}
