//! Sharing campaigns among threads, in a way that never changes a result.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};

use crate::error::{Error, Result};

pub const MAX_THREADS: usize = 256;
/// Output that must stay in order is held for this many campaigns at most.
const WAVE: u64 = 16_384;
const LARGEST_BATCH: u64 = 32;
/// The memory that the workers of one job may take together.
const WORKERS_BYTES: usize = 160 << 20;

/// Plays campaigns on a pool of threads. Their number never changes a result.
#[derive(Clone)]
#[non_exhaustive]
pub struct Runner {
    pool: Arc<rayon::ThreadPool>,
    /// How many of its threads may join in one job.
    seats: usize,
    stop: Arc<AtomicBool>,
    on_progress: Arc<dyn Fn(u64) + Send + Sync>,
}

impl Runner {
    /// A runner that uses all cores.
    pub fn new() -> Result<Self> {
        Self::with_threads(std::thread::available_parallelism().map_or(1, usize::from).min(MAX_THREADS))
    }

    /// A runner with from 1 to 256 threads.
    ///
    /// ```
    /// # use ufosim::{Runner, Scenario};
    /// let scenario = Scenario::load("standard")?.with("months", 2)?.with("runs", 20)?;
    /// let mean = |threads| Runner::with_threads(threads)?.run(&scenario)?.total("ufos").map(|it| it.mean);
    /// assert_eq!(mean(1)?, mean(3)?);
    /// # Ok::<(), ufosim::Error>(())
    /// ```
    pub fn with_threads(threads: usize) -> Result<Self> {
        let refusal = |cause: String| Error::input(format!("cannot run on {threads} threads: {cause}"));
        if !(1..=MAX_THREADS).contains(&threads) {
            return Err(refusal("that is out of range".into()).help(format!("use from 1 to {MAX_THREADS}")));
        }
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        let pool = pool.map_err(|cause| refusal(cause.to_string()).help("use fewer"))?;
        Ok(Self { pool: Arc::new(pool), seats: threads, stop: Arc::default(), on_progress: Arc::new(|_| {}) })
    }

    /// The same threads, which give up with an interruption once `stop` is set.
    pub(crate) fn stopped_by(&self, stop: Arc<AtomicBool>) -> Self {
        Self { stop, ..self.clone() }
    }

    /// The same threads, which tell `on_progress` of each batch of campaigns that they finish.
    pub(crate) fn reporting_to(&self, on_progress: impl Fn(u64) + Send + Sync + 'static) -> Self {
        Self { on_progress: Arc::new(on_progress), ..self.clone() }
    }

    /// As many of the threads as there is memory for, if each holds this much.
    pub(crate) fn holding(&self, bytes: usize) -> Self {
        Self { seats: (WORKERS_BYTES / bytes.max(1)).clamp(1, self.seats), ..self.clone() }
    }

    /// Deals `jobs` to the threads that are free, each with a seat of its own, and returns the results in
    /// order. A job may deal jobs in turn, which threads take up when they run out of others. So all cores are
    /// used whether there are many jobs of few campaigns or few of many.
    fn deal<S: Send, T: Send>(
        &self,
        jobs: u64,
        seats: &mut [S],
        work: &(dyn Fn(&mut S, u64) -> T + Sync),
    ) -> Vec<T> {
        let next = AtomicU64::new(0);
        let take_jobs = |seat: &mut S| {
            let dealt = std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            dealt.take_while(|&job| job < jobs).map(|job| (job, work(seat, job))).collect::<Vec<_>>()
        };
        let mut shares: Vec<_> = seats.iter().map(|_| Vec::new()).collect();
        self.pool.scope(|scope| {
            for (seat, share) in seats.iter_mut().zip(&mut shares) {
                scope.spawn(|_| *share = take_jobs(seat));
            }
        });
        let mut results: Vec<_> = shares.into_iter().flatten().collect();
        results.sort_unstable_by_key(|result| result.0);
        results.into_iter().map(|result| result.1).collect()
    }

    /// `work` for each item, in order. It may play campaigns.
    pub(crate) fn map<I: Sync, T: Send>(&self, items: &[I], work: impl Fn(&I) -> T + Sync) -> Vec<T> {
        self.deal(items.len() as u64, &mut vec![(); self.seats], &|(), at| work(&items[at as usize]))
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
        // Boxed, so that no two share a line of the cache.
        let mut workers: Vec<Option<Box<W>>> = (0..self.seats).map(|_| None).collect();
        let batch = (runs.end.saturating_sub(runs.start) / (16 * self.seats as u64)).clamp(1, LARGEST_BATCH);
        for first in runs.clone().step_by(WAVE as usize) {
            let end = runs.end.min(first + WAVE);
            let outputs = self.deal((end - first).div_ceil(batch), &mut workers, &|worker, job| {
                let (runs, mut bytes) = (first + job * batch..end.min(first + (job + 1) * batch), Vec::new());
                for run in runs.clone().take_while(|_| !self.is_stopped()) {
                    play(worker.get_or_insert_with(|| Box::new(new_worker())), run, &mut bytes);
                }
                self.report(runs.end - runs.start);
                bytes
            });
            if self.is_stopped() {
                return Err(Error::interrupted());
            }
            outputs.iter().filter(|bytes| !bytes.is_empty()).try_for_each(|bytes| sink(bytes))?;
        }
        Ok(workers.into_iter().flatten().map(|worker| *worker).collect())
    }

    /// As [`Runner::gather`], with the workers merged into one.
    pub(crate) fn in_batches<W: Send>(
        &self,
        runs: Range<u64>,
        new_worker: impl Fn() -> W + Sync,
        play: impl Fn(&mut W, u64) + Sync,
        merge: impl Fn(&mut W, W),
    ) -> Result<W> {
        let mut workers = self.gather(runs, &new_worker, play)?;
        let mut merged = workers.pop().unwrap_or_else(new_worker);
        workers.into_iter().for_each(|worker| merge(&mut merged, worker));
        Ok(merged)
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
    fn items_come_in_order_and_do_not_pile_up_on_a_threads_stack() {
        thread_local!(static DEPTH: std::cell::Cell<u32> = const { std::cell::Cell::new(0) });
        let (runner, items) = (Runner::with_threads(8).unwrap(), Vec::from_iter(100..400));
        let counts = runner.map(&items, |&runs| {
            assert!(DEPTH.replace(DEPTH.get() + 1) < 8);
            let play = |count: &mut u64, _| {
                std::thread::yield_now();
                *count += 1
            };
            let count = runner.in_batches(0..runs, || 0, play, |ours, theirs| *ours += theirs);
            DEPTH.set(DEPTH.get() - 1);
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
