// A panic that leaves a Drop during another panic ends the process: the handler calls terminate.
struct Failing;

impl Drop for Failing {
    fn drop(&mut self) {
        println!("dropping");
        panic!("second");
    }
}

fn main() {
    std::panic::set_hook(Box::new(|_| println!("hook")));
    let _ = std::panic::catch_unwind(|| {
        let _failing = Failing;
        panic!("first");
    });
    println!("survived");
}
