//! Whether words count rows and columns from 1 or from 0.
//!
//! Messages are made all over the library, many of them as soon as a fault is seen. So the choice
//! belongs to the thread, for the length of one call, and no other caller ever sees it.

use std::cell::Cell;

thread_local! {
    static FIRST_NUMBER: Cell<usize> = const { Cell::new(1) };
}

/// What words call the top row and the left column.
pub(crate) fn first_number() -> usize {
    FIRST_NUMBER.get()
}

/// Does `work` with cells counted from 0, and written as `(0, 4)`, in every message, caption and
/// report that it makes on this thread. Lines and columns of a text file still count from 1.
///
/// ```
/// let cell = mazewise::Cell::new(0, 4);
/// assert_eq!(mazewise::report::counting_from_zero(|| cell.to_string()), "(0, 4)");
/// assert_eq!(cell.to_string(), "1,5");
/// ```
#[cfg(feature = "fronts")]
pub fn counting_from_zero<T>(work: impl FnOnce() -> T) -> T {
    /// Puts the number back, even after a panic.
    struct Earlier(usize);

    impl Drop for Earlier {
        fn drop(&mut self) {
            FIRST_NUMBER.set(self.0);
        }
    }

    let _earlier = Earlier(FIRST_NUMBER.replace(0));
    work()
}
