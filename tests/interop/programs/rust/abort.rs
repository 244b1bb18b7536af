// process::abort is the assembly `int 0x29`, which ends the process with no handler run.
fn main() {
    println!("before");
    let _ = std::panic::catch_unwind(|| std::process::abort());
    println!("after");
}
