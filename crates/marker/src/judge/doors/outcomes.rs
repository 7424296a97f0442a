//! Whether one door wins, so that wins can be told from losses.

use std::collections::BTreeSet;

use doorprize_marks::rule::{Game, Rule};

use crate::assignment::Assignment;
use crate::judge::Findings;
use crate::observe::doors::{Answer, Deal, DoorGame, Ending, Round, Side};
use crate::template::Template;
use crate::thresholds::{FEWEST_GAMES_READ, FEWEST_REPEATS};
use crate::words::{Meaning, Vocabulary};

const UNREAD: &str = "The marker could not tell this program's wins from its losses.";
const MUTE: &str = "The round ends with the same words whichever door the player picks, so nobody can tell a win from a loss.";
pub const MOVES: &str = "With the same random numbers, staying must win for exactly one pick, but here it does not. \
    The prize moves, or the result is not decided by the prize door.";

/// The rule that a round's outcome is told.
pub fn rule(assignment: &Assignment) -> Rule {
    if assignment.game == Some(Game::Price) { Rule::Endings } else { Rule::Outcome }
}

/// Returns whether wins can be read, and belong to one door.
pub fn judge_endings(assignment: &Assignment, game: &DoorGame, findings: &mut Findings) -> bool {
    let is_sound = |deal: &&Deal| deal.stay.iter().all(|round| round.run.is_sound());
    let deals = Vec::from_iter(game.deals.iter().filter(is_sound));
    if deals.len() < FEWEST_GAMES_READ {
        return false;
    }
    if always_ends_alike(game, &deals) {
        judge_one_ending(assignment, game, &deals, findings);
        findings.give_up("Not judged, because wins could not be told from losses.", None);
    } else if let Some(deal) = without_one_winner(game, &deals, &assignment.words) {
        findings.fail(Rule::PrizeStays, MOVES, &deal.stay[0].run);
        findings.give_up("Not judged, because the prize has no one door.", None);
    } else if !game.is_readable() || puzzling(game, &deals).len() >= FEWEST_REPEATS {
        findings.give_up(UNREAD, Some(&game.deals[0].stay[0].run));
    } else {
        findings.pass(Rule::Endings);
        findings.pass(Rule::PrizeStays);
        return true;
    }
    false
}

fn shapes(game: &DoorGame, deals: &[&Deal], side: Side) -> BTreeSet<Template> {
    deals.iter().flat_map(|it| side(it)).map(|it| Ending::of(it, &game.doors).shape).collect()
}

/// Whether staying ends alike for every pick of this deal.
fn ends_alike(game: &DoorGame, deal: &Deal) -> bool {
    let first = Ending::of(&deal.stay[0], &game.doors);
    deal.prize.is_none() && deal.stay.iter().all(|it| Ending::of(it, &game.doors) == first)
}

/// Staying has just one ending, and switching at most a win and a loss of its own.
fn always_ends_alike(game: &DoorGame, deals: &[&Deal]) -> bool {
    let (stays, switches) =
        (shapes(game, deals, |it| &it.stay), shapes(game, deals, |it| &it.switch));
    deals.iter().all(|deal| ends_alike(game, deal))
        && stays.len() == 1
        && switches.difference(&stays).count() <= ["win", "loss"].len()
}

fn judge_one_ending(
    assignment: &Assignment,
    game: &DoorGame,
    deals: &[&Deal],
    findings: &mut Findings,
) {
    let first = &game.deals[0].stay[0];
    let is_mute = deals.iter().all(|it| it.stay[0].ending == first.ending)
        && !first.run.is_waiting()
        && shapes(game, deals, |it| &it.switch).is_subset(&shapes(game, deals, |it| &it.stay));
    let outcomes = [Meaning::Winning, Meaning::Losing, Meaning::Goat];
    if game.is_stated && is_mute {
        findings.fail(rule(assignment), MUTE, &first.run);
    } else if game.is_stated && assignment.words.has_any(&outcomes, &first.ending) {
        findings.fail(Rule::PrizeStays, MOVES, &first.run);
    } else {
        findings.unclear(rule(assignment), UNREAD, &first.run);
    }
}

/// The deals in which no pick stands out, and those in which the odd one ends as losses do elsewhere.
fn puzzling<'a>(game: &DoorGame, deals: &[&'a Deal]) -> Vec<&'a Deal> {
    let wins_as_others_lose = |deal: &&Deal| {
        let won = deal.prize.filter(|_| !game.endings.is_by_order).map(|prize| &deal.stay[prize]);
        won.is_some_and(|it| game.endings.usual.contains(&Ending::of(it, &game.doors).shape))
    };
    let alike = deals.iter().copied().filter(|deal| ends_alike(game, deal));
    alike.chain(deals.iter().copied().filter(wins_as_others_lose)).collect()
}

/// A deal that proves that staying does not win for exactly one pick.
fn without_one_winner<'a>(
    game: &DoorGame,
    deals: &[&'a Deal],
    words: &Vocabulary,
) -> Option<&'a Deal> {
    let is_a_word =
        matches!(&game.stay[..], [Answer::Word(word)] if !game.doors.names.contains(word));
    let surely_stays = game.is_stated || is_a_word && !deals.iter().all(|it| ends_alike(game, it));
    let puzzling = puzzling(game, deals);
    if puzzling.len() >= FEWEST_REPEATS && surely_stays {
        return Some(puzzling[0]);
    }
    // An ending that names the prize's door singles out one pick, even if its words say that all win.
    let all_say = |deal: &Deal, said: Meaning, unsaid: Meaning| {
        let has = |meaning, round: &Round| words.has(meaning, &round.ending);
        deal.stay.iter().all(|round| has(said, round) && !has(unsaid, round))
    };
    let all_win = deals.iter().find(|it| all_say(it, Meaning::Winning, Meaning::Losing));
    let at_times_all_lose = deals.iter().any(|it| all_say(it, Meaning::Losing, Meaning::Winning));
    all_win.copied().filter(|_| game.endings.is_by_order && at_times_all_lose)
}
