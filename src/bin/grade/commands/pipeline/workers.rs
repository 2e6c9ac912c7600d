//! Does the same work for many items, on several threads.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Result, anyhow};

/// Calls `work` for each item, and `finished` on this thread as each result arrives.
///
/// A panic is that item's error, so that one bug does not cost the whole class its grades.
pub fn for_each<Item: Sync, Outcome: Send>(
    items: &[Item],
    threads: usize,
    work: impl Fn(&Item) -> Result<Outcome> + Sync,
    mut finished: impl FnMut(&Item, Result<Outcome>),
) {
    let next = &AtomicUsize::new(0);
    let work = &work;
    let (sender, receiver) = mpsc::channel();
    thread::scope(|scope| {
        for sender in vec![sender; threads] {
            scope.spawn(move || {
                while let Some(item) = items.get(next.fetch_add(1, Ordering::Relaxed)) {
                    let result = catch_unwind(AssertUnwindSafe(|| work(item)))
                        .unwrap_or_else(|_| Err(anyhow!("a bug in grade; please report it")));
                    let _ = sender.send((item, result));
                }
            });
        }
        for (item, result) in receiver {
            finished(item, result);
        }
    });
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_panic_fails_only_its_own_item() {
        let mut results = Vec::new();
        for_each(
            &[4, 0, 6],
            2,
            |&divisor| Ok(12 / divisor),
            |&divisor, result| results.push((divisor, result.ok())),
        );
        results.sort();
        assert_eq!(results, [(0, None), (4, Some(3)), (6, Some(2))]);
    }
}
