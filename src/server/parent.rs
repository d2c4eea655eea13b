//! Notices that the editor has died without closing the server's input.

use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(500);

/// Ends when the process `id` does. One that cannot be seen from the start, as from inside a container,
/// is not watched.
pub fn ended(id: Option<i64>) -> impl Future<Output = ()> {
    let watched = id.filter(|&id| is_alive(id));
    async move {
        let Some(id) = watched else { return std::future::pending().await };
        while is_alive(id) {
            tokio::time::sleep(INTERVAL).await;
        }
    }
}

#[cfg(unix)]
fn is_alive(id: i64) -> bool {
    use rustix::process::{Pid, test_kill_process};
    let id = i32::try_from(id).ok().filter(|&id| id > 0).and_then(Pid::from_raw);
    id.is_some_and(|id| test_kill_process(id) != Err(rustix::io::Errno::SRCH))
}

#[cfg(not(unix))]
fn is_alive(_: i64) -> bool {
    false
}
