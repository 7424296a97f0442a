//! Whether the second round of a run is as fair as the first. What the first leaves in a variable or a
//! list can spoil it.

use doorprize_marks::rule::Rule;

use crate::judge::Findings;
use crate::observe::doors::{DoorGame, Played};
use crate::thresholds::FEWEST_REPEATS;

pub fn judge(game: &DoorGame, findings: &mut Findings) {
    // A fault that the first round has too costs once.
    if [Rule::HostDoor, Rule::PrizeStays, Rule::Switching].iter().any(|it| findings.has_failed(*it))
    {
        return;
    }
    let faults = Vec::from_iter(game.second_rounds.iter().filter_map(|picks| fault(game, picks)));
    if let Some((fault, played)) = faults.first().filter(|_| faults.len() >= FEWEST_REPEATS) {
        let message = format!("In the second round {fault}. Set everything anew for each round.");
        findings.fail(Rule::PlayAgain, message, &played.round.run);
    }
}

fn fault<'a>(game: &DoorGame, picks: &'a [Played]) -> Option<(String, &'a Played)> {
    let winners = Vec::from_iter(picks.iter().filter(|it| it.picked_prize));
    let [winner] = winners[..] else {
        let fault = format!(
            "staying wins for {} of the picks, with the same random numbers",
            winners.len()
        );
        return Some((fault, winners.first().copied().unwrap_or(&picks[0])));
    };
    picks.iter().find_map(|played| {
        let opened = game.reveals.opened(&played.round.reveal, played.round.pick, &game.doors);
        let doors = [(played.round.pick, "that was picked"), (winner.round.pick, "with the prize")];
        let (_, which) = doors.into_iter().find(|(door, _)| opened.contains(door))?;
        Some((format!("the host opens the door {which}"), played))
    })
}
