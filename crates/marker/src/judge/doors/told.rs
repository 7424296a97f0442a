//! Holds what the endings say in plain words against the rules of the game. This needs no reading of
//! where the prize is, so it also judges a game that is too broken for that.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::last_line;
use doorprize_runner::transcript::shown_line;

use super::outcomes::MOVES;
use crate::judge::Findings;
use crate::observe::doors::{Deal, DoorGame, Round, Side, wins_are_confirmed};

use crate::words::outcome::{Outcome, says_defeat, says_outright};
use crate::words::prompt::{asks_for_the_door_again, asks_to_play_again, refusal};
use crate::words::{Meaning, Vocabulary};

const SIDES: [Side; 2] = [|deal| &deal.stay, |deal| &deal.switch];

/// Whether the round was won, if its ending says so in plain words.
fn is_won(round: &Round) -> Option<bool> {
    match round.told {
        Outcome::Won => Some(true),
        Outcome::Lost => Some(false),
        _ => None,
    }
}

fn rounds(game: &DoorGame) -> impl Iterator<Item = &Round> {
    let all = game.deals.iter().flat_map(|deal| deal.stay.iter().chain(&deal.switch));
    all.filter(|round| round.run.is_sound())
}

/// A door that the prompt names is called invalid. Returns whether one is.
pub fn judge_refused_doors(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) -> bool {
    let only_asks_again =
        |round: &Round| asks_for_the_door_again(&round.greeting, &round.reveal, words);
    let refused = |round: &Round| {
        let first_line = || round.reveal.trim().lines().next().map(String::from);
        refusal(&round.greeting, &round.reveal, words)
            .or_else(|| first_line().filter(|_| only_asks_again(round)))
    };
    let first = &game.deals[0].stay;
    let takes_others = first.iter().any(|round| refused(round).is_none());
    let is_named = game.doors.is_told_by(&first[0].greeting, words);
    let found = first.iter().find_map(|round| Some((round, refused(round)?)));
    let Some((round, line)) = found.filter(|_| takes_others && is_named) else { return false };
    let door = &game.doors.names[round.pick];
    let message =
        format!("Your prompt offers door {door}, but you said \"{}\".", shown_line(&line));
    findings.fail(Rule::Runs, message, &round.up_to_the_reveal());
    true
}

/// On one draw, some pick must win and some must lose, and a switch must turn each outcome round.
pub fn judge_winners(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    let has_both = [true, false].iter().all(|&won| rounds(game).any(|it| is_won(it) == Some(won)));
    let knows_the_doors = game.doors.is_told_by(&game.deals[0].stay[0].greeting, words);
    if !has_both || !knows_the_doors || !game.is_stated {
        return;
    }
    for deal in game.deals.iter().filter(|deal| deal.stay.iter().all(Round::was_asked)) {
        judge_stays(deal, findings);
        let has_an_honest_host = game.reveals.suspect.is_none() && game.doors.are_three();
        let is_unchanged = |(stayed, switched): &(&Round, &Round)| {
            is_won(stayed).is_some()
                && is_won(stayed) == is_won(switched)
                && switched.named.is_none()
        };
        let unchanged = deal.stay.iter().zip(&deal.switch).find(is_unchanged);
        if let Some((stayed, switched)) =
            unchanged.filter(|_| has_an_honest_host && deal.prize.is_none())
        {
            let message = format!(
                "With the same random numbers and the same pick, the player {} both by staying and by switching.",
                if is_won(stayed) == Some(true) { "wins" } else { "loses" }
            );
            findings.fail(Rule::Switching, message, &switched.run);
        }
    }
}

fn judge_stays(deal: &Deal, findings: &mut Findings) {
    let count = |won| deal.stay.iter().filter(|round| is_won(round) == Some(won)).count();
    if count(true) <= 1 && count(false) < deal.stay.len() {
        return;
    }
    let shown = deal.stay.iter().find(|it| is_won(it) == Some(true)).unwrap_or(&deal.stay[0]);
    findings.fail(Rule::PrizeStays, MOVES, &shown.run);
}

/// An `else` that belongs to the last `if` alone speaks up after the other cases too.
pub fn judge_extra_lines(game: &DoorGame, rule: Rule, words: &Vocabulary, findings: &mut Findings) {
    for round in rounds(game).filter(|round| round.was_asked()) {
        let is_cheer =
            |it: &str| words.has(Meaning::Winning, it) && says_outright(Outcome::Won, it, words);
        let is_cheered = round.news.lines().any(is_cheer) && !words.has(Meaning::Goat, &round.news);
        let is_a_defeat = |line: &str| !round.greeting.contains(line) && says_defeat(line, words);
        if is_cheered && round.ending.lines().any(is_a_defeat) {
            let message = "This round is called both a win and a loss.";
            findings.fail(rule, message, &round.run);
        }
        // As in "Enter a valid door:".
        let is_a_prompt = |line: &str| {
            (0..round.run.step()).any(|step| last_line(round.run.reply(step)).contains(line))
        };
        let answer = round.run.answers.get(round.reveal_step);
        let is_offered = game.is_stated && answer.is_some_and(|it| round.reveal.contains(it));
        if let Some(line) =
            refusal(&round.reveal, &round.news, words).filter(|it| is_offered && !is_a_prompt(it))
        {
            let said = shown_line(&line);
            let message = format!("The player answered as you asked, but you said \"{said}\".");
            findings.fail(Rule::Switching, message, &round.run);
        }
    }
}

/// A chain of `if`s with a case missing ends some rounds without a word.
pub fn judge_silence(game: &DoorGame, rule: Rule, words: &Vocabulary, findings: &mut Findings) {
    let is_silent = |round: &&Round| {
        let is_over = !round.run.is_waiting() || asks_to_play_again(&round.ending, words);
        // The marker may have named the open door, if the host does not say which that is.
        let was_answered = round.named.is_none() || game.reveals.is_named();
        round.was_asked()
            && is_over
            && was_answered
            && round.news.trim().is_empty()
            && !round.ending.contains(|c: char| c.is_ascii_digit())
            && !words.has_any(&[Meaning::Door, Meaning::Prize, Meaning::Goat], &round.ending)
            && !words.has_any(&[Meaning::Winning, Meaning::Losing], &round.ending)
    };
    for side in SIDES {
        let own = || game.deals.iter().flat_map(side).filter(|round| round.run.is_sound());
        let others_are_told = own().any(|round| round.told != Outcome::Unknown);
        if let Some(round) = own().find(is_silent).filter(|_| others_are_told) {
            let message = "This round ends without a word on whether it was won or lost.";
            findings.fail(rule, message, &round.run);
        }
    }
}

/// With wins for losses, and switching for staying, a game behaves just as a correct one does.
pub fn ask_unless_wins_are_confirmed(
    game: &DoorGame,
    rule: Rule,
    words: &Vocabulary,
    findings: &mut Findings,
) {
    let won = game.deals.iter().find_map(|deal| deal.stay.get(deal.prize?));
    if let Some(round) = won.filter(|_| !wins_are_confirmed(game, words)) {
        let said = shown_line(&Vec::from_iter(round.ending.split_whitespace()).join(" "));
        let question =
            format!("'{said}' is said when the player ends at the prize's door. Is that right?");
        findings.unclear(rule, question, &round.run);
    }
}
