//! Where the prize is over many draws, and what it is.

use std::collections::BTreeMap;

use doorprize_marks::rule::Rule;
use doorprize_runner::transcript::shown_line;

use crate::judge::Findings;
use crate::observe::doors::prizes::{self, PRIZES, variety};
use crate::observe::doors::{DoorGame, Ending, Round, Series};
use crate::observe::statistics::is_even;
use crate::template::{Line, lines};
use crate::thresholds::{
    ROUNDS_TO_SEE_A_MOVE, USUAL_DOORS, WINS_TO_SEE_ALL, WORDS_OF_AN_AWARD, is_almost_all, is_most,
};
use crate::words::{Meaning, Vocabulary};

pub fn judge(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    let (samples, first) = (&game.samples, &game.deals[0].stay[0].run);
    // Draws that could not be read might all be of one door.
    if !is_almost_all(samples.len(), samples.len() + game.unread_samples) {
        return findings
            .give_up("Too many endings could not be read as a win or a loss.", Some(first));
    }
    let counts = prizes::counts(samples, game.doors.count());
    if is_even(&counts) == Some(false) {
        let of_what =
            if counts.len() == game.doors.count() { "doors" } else { "thirds of the doors" };
        let message = format!(
            "In {} rounds the prize was behind the {of_what} this often: {counts:?}. Each should have about as many.",
            samples.len()
        );
        findings.fail(Rule::PrizeUniform, message, first);
    }
    judge_later_rounds(game, findings);
    findings.pass(Rule::PrizeUniform);
    judge_prizes(game, words, findings);
}

/// A prize that is drawn once stays behind its door for all rounds of a run.
fn judge_later_rounds(game: &DoorGame, findings: &mut Findings) {
    let long =
        Vec::from_iter(game.series.iter().filter(|series| series.rounds.len() >= USUAL_DOORS));
    let fits_one_door = |series: &&Series| {
        (0..game.doors.count())
            .any(|door| series.rounds.iter().all(|it| (it.round.pick == door) == it.picked_prize))
    };
    let rounds: usize = long.iter().map(|series| series.rounds.len()).sum();
    if game.doors.are_three() && rounds >= ROUNDS_TO_SEE_A_MOVE && long.iter().all(fits_one_door) {
        let message = "The prize stays behind the same door in every round of a run. Choose it anew for each.";
        findings.fail(Rule::PrizeUniform, message, &long[0].run);
    }
}

fn judge_prizes(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    let (wins, doors) = (prizes::wins(&game.samples), &game.doors);
    let Some(first) = wins.first() else { return };
    let switched = game.deals.iter().flat_map(|draw| {
        draw.switch.iter().filter(|it| draw.prize.is_some_and(|prize| prize != it.pick))
    });
    let seen = variety(&wins, doors);
    if let Some((round, is_plain)) = double_prize(&wins, words) {
        let message = "This win gives two prizes at once. Look for a missing break.";
        if is_plain {
            findings.fail(Rule::FivePrizes, message, &round.run)
        } else {
            findings.unclear(
                Rule::FivePrizes,
                "This win says all that another says, and more. It may give two prizes.",
                &round.run,
            )
        }
    } else if seen >= PRIZES {
        findings.pass(Rule::FivePrizes);
    } else if variety(&Vec::from_iter(switched), doors) >= PRIZES {
        // The prizes of staying need not be all the prizes.
        findings.unclear(
            Rule::FivePrizes,
            "Staying and switching seem to win different prizes.",
            &first.run,
        );
    } else if is_almost_all(wins.len(), WINS_TO_SEE_ALL) {
        let endings = BTreeMap::from_iter(
            wins.iter().map(|round| (Ending::of(round, doors).shape, &round.ending)),
        );
        let quoted = |ending: &String| {
            format!("\"{}\"", shown_line(&Vec::from_iter(ending.split_whitespace()).join(" ")))
        };
        let all = Vec::from_iter(endings.into_values().take(PRIZES).map(quoted)).join(", ");
        let message = format!(
            "Five different prizes must be able to come up, but {} wins had only {seen}. They ended like this: {all}",
            wins.len()
        );
        findings.fail(Rule::FivePrizes, message, &first.run);
    }
}

/// A win that ends in all of another's own lines, and whether its extra line awards something too.
fn double_prize<'a>(wins: &[&'a Round], words: &Vocabulary) -> Option<(&'a Round, bool)> {
    let templates = |lines: &[Line]| Vec::from_iter(lines.iter().map(|it| it.template.clone()));
    let distinct =
        BTreeMap::from_iter(wins.iter().map(|round| (templates(&lines(&round.ending)), *round)));
    let own_lines = |round: &Round| {
        let is_common = |line: &Line| distinct.keys().all(|it| it.contains(&line.template));
        Vec::from_iter(lines(&round.ending).into_iter().filter(|line| !is_common(line)))
    };
    let singles = Vec::from_iter(
        distinct.values().map(|round| own_lines(round)).filter(|it| it.len() == 1).flatten(),
    );
    let most_have_one_line = is_most(singles.len() + 1, distinct.len());
    distinct.values().filter(|_| most_have_one_line).find_map(|round| {
        let [first, .., last] = &own_lines(round)[..] else { return None };
        singles.iter().find(|it| it.template == last.template)?;
        let start = |line: &Line| {
            Vec::from_iter(
                line.text
                    .to_lowercase()
                    .split_whitespace()
                    .take(WORDS_OF_AN_AWARD)
                    .map(String::from),
            )
        };
        Some((*round, start(first) == start(last) && words.has(Meaning::Winning, &first.text)))
    })
}
