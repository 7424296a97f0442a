use rand::Rng;

fn main() {
    let secret: i64 = rand::thread_rng().gen_range(1..=100);
    println!("Find my number from 1 to 100.");
    for line in std::io::stdin().lines() {
        match line.unwrap().trim().parse::<i64>() {
            Ok(guess) if guess < secret => println!("Too low."),
            Ok(guess) if guess > secret => println!("Too high."),
            Ok(_) => return println!("Correct!"),
            Err(_) => println!("Digits, please."),
        }
    }
}
