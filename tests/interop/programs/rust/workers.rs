// Threads share hash maps, locks and channels, and one of them panics. The maps' probes and the
// string searches are written with vectors, and printing a u128 multiplies 256 bits.
use std::collections::{BTreeMap, HashMap, HashSet};
use std::hint::black_box;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{mpsc, Arc, Mutex};
use std::{panic, thread};

const TEXT: &str = "the catch waits for the throw and the throw looks for the catch that fits";

static ENDED: AtomicU32 = AtomicU32::new(0);

struct Farewell;

impl Drop for Farewell {
    fn drop(&mut self) {
        ENDED.fetch_add(1, Ordering::SeqCst);
    }
}

thread_local!(static FAREWELL: Farewell = Farewell);

fn count_words() {
    let counts = Arc::new(Mutex::new(HashMap::new()));
    let start = |number: u32| {
        let counts = Arc::clone(&counts);
        thread::spawn(move || {
            FAREWELL.with(|_| ());
            let mut counts = counts.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            for word in TEXT.split(' ') {
                *counts.entry(word.to_uppercase()).or_insert(0) += number;
            }
            assert!(number != 3, "worker {number} fails");
            number * number
        })
    };
    for worker in (1..=4).map(start).collect::<Vec<_>>() {
        println!("{:?}", worker.join().map_err(|payload| payload.downcast::<String>().ok()));
    }
    let counts = counts.lock().unwrap_err().into_inner();
    println!("{:?}", counts.iter().collect::<BTreeMap<_, _>>());
    println!("{} threads ended", ENDED.load(Ordering::SeqCst));
}

fn multiply_until_overflow() {
    let (sender, receiver) = mpsc::channel();
    let worker = thread::spawn(move || {
        let mut product = 1u128;
        for factor in 1.. {
            product = product.checked_mul(factor).expect("too large");
            sender.send(product).unwrap();
        }
    });
    let last = receiver.iter().last().unwrap();
    println!("{last} {last:#x} {:e} {}", last as f64, -((last / 7) as i128));
    println!("overflowed: {}", worker.join().is_err());
}

fn grow_and_shrink() {
    let mut squares: HashSet<u64> = (0..5000u64).map(|n| n * n % 4099).collect();
    squares.retain(|square| square % 3 != 0);
    let interrupted = panic::catch_unwind(panic::AssertUnwindSafe(|| {
        squares.extend((10_000..).inspect(|&n| assert!(n < 13_000)));
    }));
    println!("{} {} {}", interrupted.is_err(), squares.len(), squares.iter().sum::<u64>());
}

fn main() {
    panic::set_hook(Box::new(|_| ()));
    count_words();
    multiply_until_overflow();
    grow_and_shrink();
    let text = black_box(TEXT);
    println!("{} {} {:?}", text.contains("looks"), text.contains("lands"), text.rfind("throw"));
    println!("{:.3}", text.bytes().map(|byte| f64::from(byte).sqrt()).sum::<f64>());
}
