//! Doing a request's work off the server's thread: a few at a time, and no longer than it is wanted.

use std::convert::Infallible;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use axum::body::Body;
use serde_json::json;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::{JoinHandle, spawn_blocking};

use crate::error::{Error, ErrorKind, Result};

pub const TIME_LIMIT: Duration = Duration::from_secs(60);
/// For work that shows how far it has come, such as a search.
pub const LONG_TIME_LIMIT: Duration = Duration::from_secs(900);
/// Further requests wait their turn.
static WORKERS: Semaphore = Semaphore::const_new(4);

/// Raises its flag at the time limit, or when it is dropped with its request.
struct Leash {
    flag: Arc<AtomicBool>,
    timer: JoinHandle<()>,
}

impl Drop for Leash {
    fn drop(&mut self) {
        self.flag.store(true, Ordering::Relaxed);
        self.timer.abort();
    }
}

async fn start<T: Send + 'static>(
    limit: Duration,
    work: impl FnOnce(&Arc<AtomicBool>) -> T + Send + 'static,
) -> (Leash, JoinHandle<T>) {
    let turn = WORKERS.acquire().await;
    let flag = Arc::new(AtomicBool::new(false));
    let (timed, watched) = (flag.clone(), flag.clone());
    let timer = tokio::spawn(async move {
        tokio::time::sleep(limit).await;
        timed.store(true, Ordering::Relaxed);
    });
    let worker = spawn_blocking(move || {
        let _turn = turn;
        work(&watched)
    });
    (Leash { flag, timer }, worker)
}

/// The result of `work`, which should give up once its flag is raised.
pub async fn answer<T: Send + 'static>(
    work: impl FnOnce(&Arc<AtomicBool>) -> Result<T> + Send + 'static,
) -> Result<T> {
    let (_leash, worker) = start(TIME_LIMIT, work).await;
    let failed =
        |_| Error::input("the server failed on this request").help("report it, with the page's address");
    worker.await.map_err(failed)?.map_err(|error| explained(error, TIME_LIMIT))
}

/// The lines that `work` sends, as it sends them. If it fails, the last line is `{"error": ...}`.
pub async fn stream(
    limit: Duration,
    work: impl FnOnce(&Arc<AtomicBool>, &(dyn Fn(String) + Sync)) -> Result<()> + Send + 'static,
) -> Body {
    // The work sends few lines, and must not be held up by a client that reads none.
    let (sender, receiver) = mpsc::unbounded_channel();
    let (leash, _) = start(limit, move |flag| {
        let send = |line: String| _ = sender.send(line + "\n");
        if let Err(error) = work(flag, &send) {
            send(json!({ "error": explained(error, limit).to_string() }).to_string());
        }
    })
    .await;
    Body::from_stream(futures_util::stream::unfold((receiver, leash), async |(mut receiver, leash)| {
        Some((Ok::<_, Infallible>(receiver.recv().await?), (receiver, leash)))
    }))
}

/// If anyone is left to hear of an interruption, the time limit caused it.
fn explained(error: Error, limit: Duration) -> Error {
    if error.kind() != ErrorKind::Interrupted {
        return error;
    }
    Error::input(format!("the live page stops work after {} seconds", limit.as_secs()))
        .help("play fewer runs or months, or use the command line")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn work_stops_when_its_answer_is_dropped() {
        let (stopped, has_stopped) = tokio::sync::oneshot::channel();
        let body = stream(TIME_LIMIT, |flag, _| {
            while !flag.load(Ordering::Relaxed) {
                std::thread::yield_now();
            }
            stopped.send(()).map_err(|()| Error::interrupted())
        });
        drop(body.await);
        assert_eq!(tokio::time::timeout(TIME_LIMIT / 2, has_stopped).await, Ok(Ok(())));
    }
}
