//! What the players are called.

use super::limits::NICKNAME_CHARS;
use crate::app::common::text::is_invisible;
use crate::chance::Chance;

const QUALITIES: &str = "Agile Amber Bold Brave Breezy Bright Calm Cheery Clever Cosmic Curious \
    Dapper Daring Eager Fair Gentle Golden Happy Honest Jolly Keen Kind Lively Loyal Lucky Merry \
    Mighty Nimble Noble Patient Plucky Polite Quick Silver Snappy Steady Sunny Swift Wise Witty";
const ANIMALS: &str = "Alpaca Badger Bison Crane Dolphin Eagle Falcon Finch Fox Gazelle Gecko Hare \
    Hedgehog Heron Ibis Jaguar Kestrel Koala Lark Lemur Leopard Llama Lynx Marmot Meerkat Moose \
    Narwhal Ocelot Orca Otter Owl Panda Penguin Puffin Quokka Robin Tiger Toucan Wombat Zebra";

/// A friendly name, such as "Plucky Otter", and if possible one that is free.
pub fn generated(is_taken: impl Fn(&str) -> bool, chance: &mut impl Chance) -> String {
    const TRIES: usize = 8;
    let mut word = |words: &'static str| {
        let words: Vec<_> = words.split(' ').collect();
        words[chance.below(words.len() as u64) as usize]
    };
    let mut name = || format!("{} {}", word(QUALITIES), word(ANIMALS));
    (0..TRIES).map(|_| name()).find(|name| !is_taken(name)).unwrap_or_else(name)
}

/// The name itself, or else "Sam 2", "Sam 3" and so on.
pub fn distinct(name: String, is_taken: impl Fn(&str) -> bool) -> String {
    let (mut free, mut number) = (name.clone(), 1);
    while is_taken(&free) {
        number += 1;
        free = format!("{name} {number}");
    }
    free
}

/// What a student typed, tidied. It may be empty.
pub fn nickname(typed: &str) -> Result<String, String> {
    let name = typed.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.chars().count() > NICKNAME_CHARS {
        return Err(format!("A name can have at most {NICKNAME_CHARS} characters."));
    }
    // Joiners belong in many scripts and emoji, but are no name by themselves.
    let is_joiner = |c| matches!(c, ' ' | '\u{200c}' | '\u{200d}' | '\u{fe00}'..='\u{fe0f}');
    if name.chars().any(is_invisible) || !name.is_empty() && name.chars().all(is_joiner) {
        return Err("A name cannot have invisible characters. Please type it again.".into());
    }
    Ok(name)
}
