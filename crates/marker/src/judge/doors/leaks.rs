//! Whether the prize's door can be known before the player decides.

use std::collections::BTreeSet;

use doorprize_marks::rule::Rule;
use doorprize_runner::printed;
use doorprize_runner::transcript::shown_line;

use crate::judge::Findings;
use crate::judge::leak::{Glimpse, is_told_by};
use crate::observe::doors::{DoorGame, Round, pointers};
use crate::thresholds::{MOST_DOORS_IN_ANY_ORDER, USUAL_DOORS};
use crate::words::{Meaning, Vocabulary};

pub fn judge(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    let glimpse = |text: &str, round: &Round, prize: usize| Glimpse {
        text: text.into(),
        hidden: prize as i64,
        run: round.up_to_the_reveal(),
    };
    let rounds = Vec::from_iter(
        game.asked_rounds().into_iter().filter_map(|(round, prize)| Some((round, prize?))),
    );
    let greetings = Vec::from_iter(
        game.samples.iter().map(|it| glimpse(&it.round.greeting, &it.round, it.door)),
    );
    let reveals =
        Vec::from_iter(rounds.iter().map(|(round, prize)| glimpse(&round.reveal, round, *prize)));
    // Where a door never has the prize, even an honest reveal tells where it is.
    let reveals_can_be_honest =
        BTreeSet::from_iter(rounds.iter().map(|(_, prize)| prize)).len() >= USUAL_DOORS;
    for glimpses in [&greetings[..], if reveals_can_be_honest { &reveals } else { &[] }] {
        if let Some(what) = telling_part(game, glimpses, words) {
            let first = &glimpses[0];
            let message = format!(
                "{what} Here it is behind door {}.",
                game.doors.names[first.hidden as usize]
            );
            findings.fail(Rule::PrizeHidden, message, &first.run);
        }
    }
    findings.pass(Rule::PrizeHidden);
}

/// What gives the prize away: a whole line, a door that is named, or the order of goats and car.
fn telling_part(game: &DoorGame, glimpses: &[Glimpse], words: &Vocabulary) -> Option<String> {
    let (text, count) = (&glimpses.first()?.text, game.doors.count());
    // A list of what is behind the doors may come in every order.
    let most_forms = (1..=count.min(MOST_DOORS_IN_ANY_ORDER)).product::<usize>().max(count);
    let line = |text: &str, at: usize| text.lines().nth(at).map(String::from);
    if let Some((_, shown)) = text
        .lines()
        .enumerate()
        .find(|(at, _)| is_told_by(glimpses, most_forms, |it| line(it, *at)))
    {
        return Some(format!("The line \"{}\" gives the prize away.", shown_line(shown.trim())));
    }
    let door_at = |text: &str, key| {
        pointers(text, &game.doors).into_iter().find(|it| it.key == key).map(|it| it.door)
    };
    if pointers(text, &game.doors)
        .into_iter()
        .any(|first| is_told_by(glimpses, count, |it| door_at(it, first.key.clone())))
    {
        return Some("You named the prize's door before the player had decided.".into());
    }
    let contents = |text: &str| {
        Vec::from_iter(
            words
                .parse(&printed::words(text), &[Meaning::Prize, Meaning::Goat])
                .into_iter()
                .flatten(),
        )
    };
    is_told_by(glimpses, most_forms, contents)
        .then(|| "You list what is behind each door before the player has decided.".into())
}
