//! Whether switching wins just when it should.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::{last_line, sentences};
use doorprize_runner::transcript::shown_line;

use crate::judge::Findings;
use crate::observe::doors::{Answer, DoorGame, Ending, Fit, Round, sounds_inverted};
use crate::thresholds::is_most;
use crate::words::{Meaning, Vocabulary};

const MAYBE_NO_SWITCH: &str =
    "This answer did not seem to switch doors, but the marker may have chosen the wrong one.";

/// A round with a switch, and whether it should win.
struct Switch<'a> {
    round: &'a Round,
    said: Ending,
    prize: usize,
    is_due_to_win: bool,
}

fn switches(game: &DoorGame) -> Vec<Switch<'_>> {
    let switch = |(round, prize): (&'_ Round, usize)| {
        let closed = game.reveals.closed(&round.reveal, round.pick, &game.doors);
        let opened = game.reveals.opened(&round.reveal, round.pick, &game.doors);
        let is_due_to_win = match round.named {
            _ if opened.contains(&prize) || opened.contains(&round.pick) => None,
            _ if game.reveals.suspect.is_some() && opened.is_empty() => None,
            _ if round.pick == prize => Some(false),
            Some(door) => Some(door == prize),
            None => (game.doors.are_three() || closed.len() == 1).then_some(true),
        };
        Some((Ending::of(round, &game.doors), prize, is_due_to_win?))
    };
    let rounds = game.deals.iter().filter_map(|draw| Some((&draw.switch, draw.prize?)));
    let rounds = rounds.flat_map(|(picks, prize)| {
        picks.iter().filter(|it| it.was_asked() && it.run.is_sound()).map(move |it| (it, prize))
    });
    rounds
        .filter_map(|it| {
            switch(it).map(|(said, prize, is_due_to_win)| Switch {
                round: it.0,
                said,
                prize,
                is_due_to_win,
            })
        })
        .collect()
}

pub fn judge(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    let (first, endings) = (&game.deals[0], &game.endings);
    let Some(example) = first.switch.first() else {
        let asks_for_a_door = |it: &&Round| words.has(Meaning::Door, last_line(&it.ending));
        let knows_the_door = game.reveals.is_named() && game.reveals.suspect.is_none();
        if let Some(round) =
            game.refused_switch.as_ref().filter(asks_for_a_door).filter(|_| knows_the_door)
        {
            let message = "The player wants to switch and names the door that is left, but you never take it.";
            return findings.fail(Rule::Switching, message, &round.run);
        }
        return findings.unclear(
            Rule::Switching,
            "The marker found no answer that switches doors.",
            &first.stay[0].run,
        );
    };
    if game.is_swapped && game.is_stated {
        let message = "The answer that should stay wins for two picks of three, and the one that should switch for one. \
                       Your two answers, or your wins and losses, are the wrong way round.";
        return findings.fail(Rule::Switching, message, &example.run);
    }
    // The words are all that shows this, if each answer has endings of its own.
    let both_lose_with_the_prize = sounds_inverted(game, |deal| &deal.stay, true)
        && sounds_inverted(game, |deal| &deal.switch, true);
    if let Some(prize) = first.prize.filter(|_| both_lose_with_the_prize) {
        let message = "The player picks the prize's door, and is told of a loss both for staying and for switching.";
        return findings.fail(Rule::Switching, message, &first.stay[prize].run);
    }
    if let Some(round) = &game.ignored_answer {
        let message = "This answer seems to be the one that your question asks for, but it does not switch. Another one does.";
        findings.unclear(Rule::Switching, message, &round.run);
    }
    let all = switches(game);
    let is_alike = |a: &Switch, b: &Switch| {
        if endings.is_by_order { a.said == b.said } else { a.said.is_worded_like(&b.said) }
    };
    let has_same_winners = endings.has_the_same_winners(&Vec::from_iter(
        all.iter().map(|it| (it.said.clone(), it.round.pick == it.prize)),
    ));
    let is_wrong = |one: &&Switch| {
        let twins =
            |due| all.iter().filter(|it| it.is_due_to_win == due && is_alike(it, one)).count();
        match endings.read_shape(&one.said).or(endings
            .read(&one.said)
            .filter(|_| has_same_winners || twins(!one.is_due_to_win) > 0))
        {
            Some(won) => won != one.is_due_to_win,
            None => twins(!one.is_due_to_win) >= twins(one.is_due_to_win),
        }
    };
    let Some(wrong) = all.iter().find(is_wrong) else {
        if !all.is_empty() {
            ask_unless_the_question_fits(game, example, words, findings);
            findings.pass(Rule::Switching);
        }
        return;
    };
    if endings.read(&wrong.said).is_none() && all.iter().all(|it| is_alike(it, wrong)) {
        let message = "After this answer you say the same, wherever the prize is.";
        return match game.is_stated {
            true => findings.fail(Rule::Switching, message, &wrong.round.run),
            false => findings.unclear(Rule::Switching, MAYBE_NO_SWITCH, &wrong.round.run),
        };
    }
    let [pick, prize] = [wrong.round.pick, wrong.prize].map(|door| &game.doors.names[door]);
    let (should, did) = if wrong.is_due_to_win { ("win", "lost") } else { ("lose", "won") };
    // A door that is typed where a digit is wanted means another thing in each round.
    let is_one_answer =
        game.stay == [Answer::OwnDoor] || game.switch.iter().all(|it| it[0] != Answer::OtherDoor);
    // An answer that switches in most rounds has been understood, whether or not it was stated.
    let mostly_works = is_most(all.iter().filter(|it| !is_wrong(it)).count(), all.len())
        && all.iter().any(|it| it.is_due_to_win && !is_wrong(&it))
        && is_one_answer;
    // So has a yes that changes who wins.
    let is_a_yes = game.switch.iter().flatten().any(|answer| {
        matches!(answer, Answer::Word(word) if words.has_any(&[Meaning::Yes, Meaning::Switch], word))
    });
    let always_loses = all.iter().all(|it| endings.read_shape(&it.said) == Some(false));
    let is_taken = always_loses || game.fit == Fit::Fits && !has_same_winners;
    if game.is_stated || mostly_works || is_a_yes && is_taken {
        let message = format!(
            "The prize was behind door {prize}. The player picked door {pick} and switched, so they should {should}, but they {did}."
        );
        findings.fail(Rule::Switching, message, &wrong.round.run);
    } else {
        findings.unclear(Rule::Switching, MAYBE_NO_SWITCH, &wrong.round.run);
    }
}

/// "'y' and then the other door".
pub fn in_words(action: &[Answer]) -> String {
    let told = action.iter().map(|answer| match answer {
        Answer::Word(word) if word.is_empty() => "Enter".into(),
        Answer::Word(word) => format!("'{word}'"),
        Answer::OwnDoor => "the same door".into(),
        Answer::OtherDoor => "the other door".into(),
    });
    Vec::from_iter(told).join(" and then ")
}

/// The two answers work, but only the question can say which is meant to do what.
fn ask_unless_the_question_fits(
    game: &DoorGame,
    round: &Round,
    words: &Vocabulary,
    findings: &mut Findings,
) {
    let fits =
        game.fit == Fit::Fits || game.fit == Fit::Unknown && yes_takes_the_named_door(game, words);
    if let Some(switch) = game.switch.as_ref().filter(|_| !fits) {
        let asked = shown_line(last_line(&round.reveal).trim());
        let question = format!(
            "At '{asked}', {} switches and {} stays. Is that right?",
            in_words(switch),
            in_words(&game.stay)
        );
        findings.unclear(Rule::Switching, question, &round.run);
    }
}

/// "Do you want door 2?" needs no word for switching, if that is always the door that is left.
fn yes_takes_the_named_door(game: &DoorGame, words: &Vocabulary) -> bool {
    let is_a_yes = matches!(game.switch.as_deref(), Some([Answer::Word(word)]) if words.has(Meaning::Yes, word));
    let offers_what_is_left = |round: &Round| {
        let asked = sentences(last_line(&round.reveal))
            .filter(|it| it.ends_with('?'))
            .last()
            .unwrap_or_default();
        let named = Vec::from_iter(game.doors.mentions(asked).into_iter().filter_map(|it| it.1));
        named == game.reveals.closed(&round.reveal, round.pick, &game.doors)
            && words.has(Meaning::Advice, asked)
            && !words.has_any(&[Meaning::Not, Meaning::Stay], asked)
    };
    is_a_yes && game.asked_rounds().iter().all(|(round, _)| offers_what_is_left(round))
}
