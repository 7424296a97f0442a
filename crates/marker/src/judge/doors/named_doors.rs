//! Whether the doors that an ending names are the true ones.

use doorprize_marks::rule::Rule;
use doorprize_runner::printed::sentences;

use crate::judge::Findings;
use crate::observe::doors::{
    Answer, DoorColumn, DoorGame, Role, Round, columns, pointers, sounds_inverted,
};
use crate::words::{Meaning, Reach, Vocabulary};

/// A round, and the part that each door played in it.
struct Cast<'a> {
    round: &'a Round,
    switched: bool,
    prize: usize,
    opened: Option<usize>,
    left: Option<usize>,
}

pub fn judge(game: &DoorGame, words: &Vocabulary, findings: &mut Findings) {
    // Within one way of answering and one outcome, each door that is named has one part to play.
    let kinds = [(false, false), (false, true), (true, false), (true, true)];
    for (switched, picked_prize) in kinds.into_iter().filter(|_| game.doors.are_three()) {
        let casts = casts(game, switched, picked_prize);
        for column in columns(casts.iter().map(|it| &*it.round.ending), &game.doors, words) {
            if column.follows_door && column.doors.len() == casts.len() && !column.is_constant() {
                judge_its_part(game, &column, &casts, findings);
                judge_claims_of_the_prize(game, &column, &casts, words, findings);
            }
        }
    }
    if game.stay == [Answer::OwnDoor] && sounds_inverted(game, |deal| &deal.stay, true)
        || game.stay == [Answer::OtherDoor] && game.is_swapped
    {
        let message =
            "The player who ends at the prize's door is told of a loss, and the others of a win.";
        findings.fail(Rule::Outcome, message, &game.deals[0].stay[0].run);
    }
    findings.pass(Rule::Outcome);
}

fn casts(game: &DoorGame, switched: bool, picked_prize: bool) -> Vec<Cast<'_>> {
    let only = |doors: Vec<usize>| doors.first().copied().filter(|_| doors.len() == 1);
    let mut casts = Vec::new();
    for (deal, prize) in game.deals.iter().filter_map(|deal| Some((deal, deal.prize?))) {
        for round in if switched { &deal.switch } else { &deal.stay } {
            if (round.pick == prize) == picked_prize && round.was_asked() && round.run.is_sound() {
                let opened = only(game.reveals.opened(&round.reveal, round.pick, &game.doors));
                let left = only(game.reveals.closed(&round.reveal, round.pick, &game.doors));
                casts.push(Cast { round, switched, prize, opened, left });
            }
        }
    }
    casts
}

fn judge_its_part(game: &DoorGame, column: &DoorColumn, casts: &[Cast], findings: &mut Findings) {
    let roles: [Role; 4] = [
        &|at| Some(casts[at].round.pick),
        &|at| Some(casts[at].prize),
        &|at| casts[at].left,
        &|at| casts[at].opened,
    ];
    let [pick, prize, _, opened] = roles;
    let is_explained = roles.iter().any(|role| column.is_always(role))
        || column.is_never(prize)
        || column.is_never(opened)
        // Where the host names no door, the one that is left is known only not to be the pick.
        || !game.reveals.is_named() && column.is_never(pick);
    let likeliest = roles.iter().max_by_key(|role| column.times_as(role));
    let odd =
        likeliest.and_then(|role| column.doors.iter().find(|(at, door)| **door != role(**at)));
    if let Some((&at, _)) = odd.filter(|_| !is_explained) {
        let (cast, names) = (&casts[at], &game.doors.names);
        let message = format!(
            "A door that you name at the end is not the true one. The player picked {}{} and {}, and the prize was behind {}.",
            names[cast.round.pick],
            cast.opened.map_or(String::new(), |door| format!(", saw {} opened", names[door])),
            if cast.switched { "switched" } else { "stayed" },
            names[cast.prize]
        );
        findings.fail(Rule::Outcome, message, &cast.round.run);
    }
}

fn judge_claims_of_the_prize(
    game: &DoorGame,
    column: &DoorColumn,
    casts: &[Cast],
    words: &Vocabulary,
    findings: &mut Findings,
) {
    let is_false = |(at, cast): &(usize, &Cast)| {
        let pointers = pointers(&cast.round.ending, &game.doors);
        let mut own = pointers.iter().filter(|it| it.key == column.key);
        column.doors[at] != Some(cast.prize)
            && own.any(|it| leads_up_to_the_prize(&cast.round.ending[..it.at.start], words))
    };
    if let Some((_, cast)) = casts.iter().enumerate().find(is_false) {
        let prize = &game.doors.names[cast.prize];
        let message = format!("The prize was behind door {prize}, but you named another.");
        findings.fail(Rule::Outcome, message, &cast.round.run);
    }
}

/// As "The car was behind door" does.
fn leads_up_to_the_prize(text: &str, words: &Vocabulary) -> bool {
    let sentence = sentences(text).last().unwrap_or_default();
    words.ends(Meaning::Prize, sentence, Reach::Clause)
        && words.ends(Meaning::Behind, sentence, Reach::Short)
        && !words.has_any(&[Meaning::Not, Meaning::No, Meaning::Goat], sentence)
}
