// A panic passes through the library in counter.rs.
fn main() {
    std::panic::set_hook(Box::new(|_| ()));
    counter::counted(&|| println!("called"));
    let failed = std::panic::catch_unwind(|| counter::counted(&|| panic!())).is_err();
    println!("{failed} {}", counter::COUNT.get());
}
