//! Echoes a line, to show that the toolchain works where it is confined.

fn main() {
    println!("{}", std::io::stdin().lines().flatten().next().unwrap_or_default());
}
