// Panics run each Drop once and in order, through closures, iterators, boxes and other panics.
use std::cell::{Cell, RefCell};
use std::hint::black_box;
use std::panic::{self, AssertUnwindSafe};
use std::rc::Rc;

struct Noisy(&'static str);

impl Drop for Noisy {
    fn drop(&mut self) {
        println!("drop {} (panicking: {})", self.0, std::thread::panicking());
    }
}

/// Panics and recovers while it is being dropped, perhaps for another panic.
struct Recovering(u32);

impl Drop for Recovering {
    fn drop(&mut self) {
        let depth = self.0;
        attempt("inside a drop", || {
            let _local = Noisy("local of a drop");
            let _deeper = (depth > 0).then(|| Recovering(depth - 1));
            panic!("at depth {depth}")
        });
    }
}

struct Failing;

impl Drop for Failing {
    fn drop(&mut self) {
        panic!("from a drop");
    }
}

fn attempt(name: &str, work: impl FnOnce()) {
    let Err(payload) = panic::catch_unwind(AssertUnwindSafe(work)) else {
        return println!("{name}: returned");
    };
    if let Some(text) = payload.downcast_ref::<&str>() {
        println!("{name}: {text}");
    } else if let Some(text) = payload.downcast_ref::<String>() {
        println!("{name}: {text}");
    } else {
        println!("{name}: {:?}", payload.downcast_ref::<(u128, f64)>());
    }
}

#[allow(unconditional_recursion)] // it ends by dividing by zero
fn descend(depth: u32, count: &Rc<Cell<u32>>) -> u32 {
    let held = Rc::clone(count);
    held.set(held.get() + 1);
    100 / depth + descend(depth - 1, &held)
}

fn moved_or_not(moved: bool) {
    let value = Noisy("movable");
    let _kept = Noisy("kept");
    if moved {
        drop(value);
    }
    panic!("moved: {moved}");
}

fn main() {
    panic::set_hook(Box::new(|_| println!("hook")));
    attempt("nothing", || drop(Noisy("quiet")));
    attempt("index", || {
        let all = vec![Noisy("first"), Noisy("second")];
        println!("{}", all[black_box(2)].0);
    });
    for moved in [false, true] {
        attempt("drop flag", || moved_or_not(black_box(moved)));
    }
    attempt("half collected", || {
        let names = black_box(["a", "b", "", "d"]);
        let make = |name: &'static str| (!name.is_empty()).then(|| Box::new(Noisy(name)));
        black_box(names.iter().map(|name| make(name).expect("no name")).collect::<Vec<_>>());
    });
    attempt("later fields", || drop((Noisy("before"), Failing, Noisy("after"))));
    attempt("nested", || {
        let _last = Noisy("outermost");
        let _recovering = Recovering(black_box(2));
        panic!("the first panic");
    });
    attempt("resumed", || {
        let _outer = Noisy("outer");
        let caught = panic::catch_unwind(|| panic::panic_any((u128::MAX / 3, 2.5f64)));
        panic::resume_unwind(caught.unwrap_err());
    });

    let count = Rc::new(Cell::new(0));
    attempt("recursion", || println!("{}", descend(black_box(200), &count)));
    println!("{} frames, {} owner", count.get(), Rc::strong_count(&count));

    let cell = RefCell::new([1.5f32; 8]);
    attempt("borrowed", || {
        let mut lanes = cell.borrow_mut();
        lanes.iter_mut().zip(1..).for_each(|(lane, n)| *lane *= black_box(n as f32));
        black_box(None::<u8>).unwrap();
    });
    println!("{:?}", cell.try_borrow_mut());
}
