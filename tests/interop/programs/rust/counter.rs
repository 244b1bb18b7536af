// A library, which rustc makes an rlib of: it exports a thread_local, whose address is then data.
use std::cell::Cell;

thread_local!(pub static COUNT: Cell<u32> = const { Cell::new(40) });

struct Step;

impl Drop for Step {
    fn drop(&mut self) {
        COUNT.set(COUNT.get() + 1);
    }
}

/// Counts the call, whether it returns or panics.
pub fn counted(work: &dyn Fn()) {
    let _step = Step;
    work();
}
