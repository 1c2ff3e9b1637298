//! The memory that one thread holds.

use std::sync::LazyLock;

/// The bytes that this thread has taken and not given back, if the program's allocator counts them.
/// The allocator of the `vingtun` command counts them.
pub fn thread_size() -> Option<isize> {
    static IS_COUNTED: LazyLock<bool> = LazyLock::new(|| {
        let before = alloc_metrics::thread_metrics();
        let _probe = std::hint::black_box(Box::new(0_u8));
        alloc_metrics::thread_metrics() != before
    });
    IS_COUNTED.then(|| alloc_metrics::thread_metrics().allocated_bytes)
}
