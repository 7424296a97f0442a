//! Whether the right choices win.

use std::collections::BTreeSet;

use super::endings::{self, Endings, shape};
use super::talk::Round;
use crate::app::check::marker::sheet::Sheet;
use crate::app::check::rule::Rule;

/// Returns whether wins can be read, and belong to one door.
pub fn judge_endings(
    sheet: &mut Sheet,
    rounds: &[Round],
    stays: &[Vec<String>],
    endings: &Endings,
    knows_how: bool,
) -> bool {
    let alike: Vec<_> =
        (0..stays.len()).filter(|&draw| endings::are_alike(&rounds[6 * draw..][..3])).collect();
    let switches = BTreeSet::from_iter(rounds.iter().filter(|round| round.plan.switch).map(shape));
    let first = &rounds[0];
    if !knows_how && !alike.is_empty() {
        sheet.give_up(
            "The marker could not work out how to answer the question about switching.",
            Some(&first.run),
        );
        return false;
    }
    // If staying never differs, only prizes that switching wins and staying does not show that it moves.
    let unseen = switches.iter().filter(|&shape| stays.iter().all(|shapes| shapes[0] != *shape));
    let staying_varies = stays.iter().any(|shapes| *shapes != stays[0]);
    if alike.len() == stays.len() && unseen.count() < 3 && !staying_varies {
        // The difference may lie in the door numbers, or come after a pause that was not announced.
        let same_text = rounds.iter().step_by(6).all(|round| round.ending == first.ending);
        match same_text && !first.run.waited_after(first.run.answers.len()) && switches.contains(&stays[0][0]) {
            true => sheet.fail(Rule::Endings, "The round ends with the same words whichever door the player picks, so nobody can tell a win from a loss.", &first.run),
            false => sheet.unclear(Rule::Endings, "The marker could not tell this program's wins from its losses.", &first.run),
        }
        sheet.give_up("Not judged, because wins could not be told from losses.", None);
        return false;
    }
    let confused = (0..stays.len()).filter(|&draw| {
        let ambiguous =
            |shape: &String| endings.wins.contains(shape) && endings.losses.contains(shape);
        alike.contains(&draw)
            || endings::odd_one(&stays[draw]).is_some_and(|odd| ambiguous(&stays[draw][odd]))
    });
    if let [draw, _, ..] = Vec::from_iter(confused)[..] {
        let message = "With the same random numbers, staying must win for exactly one of the three picks, but here it does not. \
                       The prize moves, or the result is not decided by the prize door.";
        sheet.fail(Rule::PrizeStays, message, &rounds[6 * alike.first().unwrap_or(&draw)].run);
        sheet.give_up(
            "Not judged, because the prize has no one door. Mend the rule prize-stays first.",
            None,
        );
        return false;
    }
    if 2 * stays.iter().filter_map(|shapes| endings.prize_door(shapes)).count() < stays.len() {
        sheet.give_up(
            "The marker could not tell this program's wins from its losses.",
            Some(&first.run),
        );
        return false;
    }
    [Rule::Endings, Rule::PrizeStays].into_iter().for_each(|rule| sheet.pass(rule));
    true
}

pub fn judge_switching(
    sheet: &mut Sheet,
    rounds: &[Round],
    prizes: &[Option<usize>],
    opened: Option<&[usize]>,
    endings: &Endings,
    knows_how: bool,
) {
    let (mut judged, mut right, mut wrong) = (0, 0, Vec::new());
    for (at, round) in rounds.iter().enumerate().filter(|(_, round)| round.plan.switch) {
        let host_erred = |prize| {
            opened.is_some_and(|opened| opened[at] == prize || opened[at] == round.plan.pick)
        };
        let Some(prize) = prizes[at].filter(|&prize| !host_erred(prize)) else { continue };
        judged += 1;
        match endings.read(&shape(round)) {
            Some(reading) if reading.won == (round.plan.pick != prize) => right += 1,
            Some(reading) => wrong.push((reading, round, prize)),
            None => {}
        }
    }
    let sure: Vec<_> = wrong.iter().filter(|(reading, ..)| reading.sure).collect();
    match sure[..] {
        [(reading, round, prize), _, ..] if knows_how => {
            let [pick, prize] = [round.plan.pick, *prize].map(|door| round.labels.name(door));
            let (should, did) = if reading.won { ("lose", "won") } else { ("win", "lost") };
            let message = format!(
                "The prize was behind door {prize}. The player picked door {pick} and switched, so they should {should}, but they {did}."
            );
            sheet.fail(Rule::Switching, message, &round.run);
        }
        [(_, round, _), ..] => {
            let message = "This answer did not seem to switch doors. The marker sends only lower-case answers, and may have chosen the wrong one.";
            sheet.unclear(Rule::Switching, message, &round.run);
        }
        [] if 2 * right > judged && 10 * wrong.len() <= right => sheet.pass(Rule::Switching),
        [] => sheet.unclear(
            Rule::Switching,
            "The marker could not tell whether the player wins after a switch.",
            &rounds[3].run,
        ),
    }
}
