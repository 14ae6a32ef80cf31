//! Sharing campaigns among threads, in a way that never changes a result.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use rayon::prelude::*;

use crate::error::{Error, Result};

pub const MAX_THREADS: usize = 256;
/// Output that must stay in order is held for this many campaigns at most.
const WAVE: u64 = 16_384;
const LARGEST_BATCH: u64 = 32;

/// Plays campaigns on a pool of threads. Their number never changes a result.
#[derive(Clone)]
#[non_exhaustive]
pub struct Runner {
    pool: Arc<rayon::ThreadPool>,
    stop: Arc<AtomicBool>,
    on_progress: Arc<dyn Fn(u64) + Send + Sync>,
}

impl Runner {
    /// A runner that uses all cores.
    pub fn new() -> Result<Self> {
        Self::with_threads(std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS))
    }

    /// A runner with from 1 to 256 threads.
    pub fn with_threads(threads: usize) -> Result<Self> {
        let refusal = |cause: String| Error::input(format!("cannot run on {threads} threads: {cause}"));
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(refusal("that is out of range".into()).help(format!("use from 1 to {MAX_THREADS}")));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| refusal(cause.to_string()).help("use fewer"))?;
        Ok(Self { pool: Arc::new(pool), stop: Arc::default(), on_progress: Arc::new(|_| {}) })
    }

    /// The same threads, which give up with an interruption once `stop` is set.
    pub(crate) fn stopped_by(&self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self.clone() }
    }

    /// The same threads, which tell `on_progress` of each batch of campaigns that they finish.
    pub(crate) fn reporting_to(&self, on_progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { on_progress: Arc::new(on_progress), ..self.clone() }
    }

    /// Plays `runs`, with a worker for each thread that takes part, and returns the workers. Which one
    /// gets which campaign is chance, so whatever they gather must merge exactly.
    pub(crate) fn gather<W: Send>(
        &self,
        runs: Range<u64>,
        new_worker: impl Fn() -> W + Sync,
        play: impl Fn(&mut W, u64) + Sync,
    ) -> Result<Vec<W>> {
        self.gather_in_order(runs, new_worker, |worker, run, _| play(worker, run), |_| Ok(()))
    }

    /// As [`Runner::gather`], and the bytes that `play` writes reach `sink` in the order of the campaigns.
    pub(crate) fn gather_in_order<W: Send>(
        &self,
        runs: Range<u64>,
        new_worker: impl Fn() -> W + Sync,
        play: impl Fn(&mut W, u64, &mut Vec<u8>) + Sync,
        mut sink: impl FnMut(&[u8]) -> Result<()>,
    ) -> Result<Vec<W>> {
        let threads = self.pool.current_num_threads();
        let workers: Vec<Mutex<Option<W>>> = (0..threads).map(|_| Mutex::new(None)).collect();
        let batch = (runs.end.saturating_sub(runs.start) / (16 * threads as u64)).clamp(1, LARGEST_BATCH);
        for first in runs.clone().step_by(WAVE as usize) {
            let (next, end) = (AtomicU64::new(first), runs.end.min(first + WAVE));
            let outputs = self.pool.broadcast(|thread| {
                let mut worker = workers[thread.index()].lock().unwrap_or_else(PoisonError::into_inner);
                let starts = std::iter::repeat_with(|| next.fetch_add(batch, Ordering::Relaxed));
                let outputs = starts.take_while(|&start| start < end && !self.is_stopped()).map(|start| {
                    let (worker, mut bytes) = (worker.get_or_insert_with(&new_worker), Vec::new());
                    let batch = start..end.min(start + batch);
                    batch
                        .clone()
                        .take_while(|_| !self.is_stopped())
                        .for_each(|run| play(worker, run, &mut bytes));
                    (self.on_progress)(batch.end - batch.start);
                    (start, bytes)
                });
                outputs.filter(|output| !output.1.is_empty()).collect::<Vec<_>>()
            });
            if self.is_stopped() {
                return Err(Error::interrupted());
            }
            let mut outputs: Vec<_> = outputs.into_iter().flatten().collect();
            outputs.sort_unstable_by_key(|output| output.0);
            outputs.iter().try_for_each(|output| sink(&output.1))?;
        }
        Ok(workers.into_iter().filter_map(|worker| worker.into_inner().ok().flatten()).collect())
    }

    /// `work` for each item, in order. Idle threads join in the campaigns of the items that are left, so
    /// all cores are used whether there are many items of few campaigns or few of many.
    pub(super) fn map<I: Sync, T: Send>(&self, items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
        // Items are dealt, not stolen: a waiting thread would pile stolen items on its stack without end.
        let next = AtomicUsize::new(0);
        let shares = self.pool.broadcast(|_| {
            let places = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            places.map_while(|at| Some((at, work(items.get(at)?)))).collect::<Vec<_>>()
        });
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_unstable_by_key(|result| result.0);
        results.into_iter().map(|result| result.1).collect()
    }

    /// Plays `runs` in batches, each with a worker of its own, and merges the workers.
    pub(super) fn in_batches<W: Send>(
        &self,
        runs: Range<u64>,
        new_worker: impl Fn() -> W + Sync,
        play: impl Fn(&mut W, u64) + Sync,
        merge: impl Fn(&mut W, W) + Sync,
    ) -> Result<W> {
        let count = runs.end.saturating_sub(runs.start);
        let size = (count / 16).clamp(50, 500);
        let batch = |index: u64| {
            // Boxed, since each level of the split holds several on the stack.
            let (first, mut worker) = (runs.start + index * size, Box::new(new_worker()));
            let batch = first..runs.end.min(first + size);
            for run in batch.clone() {
                if self.is_stopped() {
                    return Err(Error::interrupted());
                }
                play(&mut worker, run);
            }
            self.report(batch.end - batch.start);
            Ok(worker)
        };
        let merged = |mut ours: Box<W>, theirs: Box<W>| {
            merge(&mut ours, *theirs);
            Ok(ours)
        };
        let all = self
            .pool
            .install(|| (0..count.div_ceil(size)).into_par_iter().map(batch).try_reduce_with(merged));
        Ok(all.transpose()?.map_or_else(&new_worker, |worker| *worker))
    }

    pub(super) fn report(&self, finished: u64) {
        (self.on_progress)(finished);
    }

    pub(crate) fn is_stopped(&self) -> bool {
        self.stop.load(Ordering::Relaxed)
    }
}

impl std::fmt::Debug for Runner {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Runner").field("threads", &self.pool.current_num_threads()).finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_campaign_is_played_once_and_its_output_comes_in_order() {
        let (runs, mut bytes) = (5..2 * WAVE + 77, Vec::new());
        let play = |count: &mut u64, run: u64, bytes: &mut Vec<u8>| {
            *count += 1;
            bytes.extend(run.to_le_bytes());
        };
        let sink =
            |more: &[u8]| std::io::Write::write_all(&mut bytes, more).map_err(|_| Error::interrupted());
        let counts =
            Runner::with_threads(5).unwrap().gather_in_order(runs.clone(), || 0, play, sink).unwrap();
        assert_eq!(counts.iter().sum::<u64>(), runs.end - runs.start);
        assert!(bytes.into_iter().eq(runs.flat_map(u64::to_le_bytes)));
    }

    #[test]
    fn items_come_in_order_and_a_thread_never_starts_one_inside_another() {
        thread_local!(static IS_BUSY: std::cell::Cell<bool> = const { std::cell::Cell::new(false) });
        let (runner, items) = (Runner::with_threads(8).unwrap(), Vec::from_iter(100..400));
        let counts = runner.map(&items, |&runs| {
            assert!(!IS_BUSY.replace(true));
            let play = |count: &mut u64, _| {
                std::thread::yield_now();
                *count += 1
            };
            let count = runner.in_batches(0..runs, || 0, play, |ours, theirs| *ours += theirs);
            IS_BUSY.set(false);
            count.unwrap()
        });
        assert_eq!(counts, items);
    }

    #[test]
    fn a_stopped_runner_gives_up() {
        let stop = Arc::new(AtomicBool::new(false));
        let runner = Runner::with_threads(2).unwrap().stopped_by(stop.clone());
        let result = runner.gather(0..u64::MAX / 2, || (), |(), _| stop.store(true, Ordering::Relaxed));
        assert_eq!(result.unwrap_err().kind(), crate::ErrorKind::Interrupted);
    }
}
