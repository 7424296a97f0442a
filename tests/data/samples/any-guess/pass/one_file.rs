use std::time::{SystemTime, UNIX_EPOCH};

fn main() {
    let secret = SystemTime::now().duration_since(UNIX_EPOCH).unwrap().as_secs() % 10 + 1;
    println!("Find my number from 1 to 10.");
    for line in std::io::stdin().lines() {
        match line.unwrap().trim().parse::<u64>() {
            Ok(guess) if guess < secret => println!("Too low."),
            Ok(guess) if guess > secret => println!("Too high."),
            Ok(_) => return println!("Correct!"),
            Err(_) => println!("Digits, please."),
        }
    }
}
