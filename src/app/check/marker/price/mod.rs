//! Judges `price`, in any wording, by playing each draw in all six ways.

mod doors;
mod endings;
mod outcomes;
mod prizes;
mod question;
mod talk;
mod uncontrolled;

use super::reader::{Reader, last_line, pattern};
use super::seeding;
use super::sheet::Sheet;
use super::stage::Stage;
use crate::app::check::rule::Rule;
use crate::app::failure::Result;
use endings::{Endings, shape};
use outcomes::{judge_endings, judge_switching};
use question::Candidate;
use talk::{Answers, Plan, Round};

/// Draws that are played in all six ways.
const FULL_DRAWS: u32 = 24;
/// Draws on which a way of answering is tried out.
const TRIAL_DRAWS: u32 = 2;

struct Table<'a> {
    stage: &'a Stage<'a>,
    sheet: &'a mut Sheet,
}

impl Table<'_> {
    /// `None` if the program misbehaved or time ran out.
    fn play(
        &mut self,
        plans: impl IntoIterator<Item = (u32, Plan)>,
        answers: Option<&Answers>,
    ) -> Result<Option<Vec<Round>>> {
        let plans = Vec::from_iter(plans);
        let played =
            self.stage.play_all(&plans, |session, &plan| talk::play(session, plan, answers))?;
        let complete =
            self.sheet.admit(played.iter().map(|(_, run)| run)) && played.len() == plans.len();
        Ok(complete.then(|| played.into_iter().map(|(round, _)| round).collect()))
    }
}

/// For each draw, the three picks with staying and then with switching.
fn all_ways(draws: std::ops::Range<u32>) -> impl Iterator<Item = (u32, Plan)> {
    draws.flat_map(|draw| (0..6).map(move |way| (draw, Plan { pick: way % 3, switch: way >= 3 })))
}

fn shapes(rounds: &[Round]) -> Vec<String> {
    rounds.iter().map(shape).collect()
}

pub fn judge(stage: &Stage, reader: &Reader, sheet: &mut Sheet) -> Result {
    let mut table = Table { stage, sheet };
    let Some(first) = table.play(all_ways(0..1).take(3), None)? else { return Ok(()) };
    if let Some(round) = first
        .iter()
        .find(|round| !round.run.waited_after(round.reveal_step) || round.reveal_step == 0)
    {
        table.sheet.keep_as_sample(&round.run);
        table.sheet.give_up("The marker expected to pick a door and then to be asked about switching, but the program ended.", Some(&round.run));
        return Ok(());
    }
    let Some((mut candidate, works)) = find_answers(&mut table, reader, &first)? else {
        return Ok(());
    };
    let Some(mut rounds) = table.play(all_ways(0..FULL_DRAWS), Some(&candidate.answers))? else {
        return Ok(());
    };
    table.sheet.keep_as_sample(&rounds[3].run);
    if let Some(round) = rounds.iter().find(|round| round.ending.is_none()) {
        // A host who opens the pick leaves no door to name, and that much can be judged.
        doors::judge(reader, table.sheet, &Vec::from_iter(&rounds), &vec![None; rounds.len()]);
        table.sheet.give_up("The marker could not play this round to its end.", Some(&round.run));
        return Ok(());
    }
    let first_draw = &rounds[..6];
    let unlike = rounds.chunks(6).find(|draw| {
        draw.iter().zip(first_draw).any(|(round, first)| round.run.replies != first.run.replies)
    });
    let varies = unlike.is_some();
    let replayed = first_draw.iter().chain(unlike.unwrap_or_default());
    if !seeding::can_repeat(stage, replayed.map(|round| &round.run))? {
        return uncontrolled::judge(&mut table, reader, &candidate.answers, rounds);
    }
    if looks_swapped(&rounds) && !swap_back(table.sheet, reader, &mut candidate, &mut rounds) {
        return Ok(());
    }

    let stays: Vec<_> = rounds.chunks(6).map(|draw| shapes(&draw[..3])).collect();
    let endings = Endings::learn(&stays);
    let knows_how = works || candidate.is_stated;
    let readable = judge_endings(table.sheet, &rounds, &stays, &endings, knows_how);
    let prizes: Vec<_> = stays
        .iter()
        .flat_map(|shapes| [endings.prize_door(shapes).filter(|_| readable); 6])
        .collect();
    let opened = doors::judge(reader, table.sheet, &Vec::from_iter(&rounds), &prizes);
    if readable {
        judge_switching(table.sheet, &rounds, &prizes, opened.as_deref(), &endings, knows_how);
    }
    if !varies {
        let runs = Vec::from_iter(rounds[..6].iter().map(|round| &round.run));
        return seeding::judge_unvarying(stage, table.sheet, &runs);
    }
    table.sheet.pass(Rule::Seeded);
    if readable {
        prizes::judge_secrecy(table.sheet, &rounds, &prizes);
        prizes::judge_chances(&mut table, &candidate.answers, endings, &rounds, &prizes)?;
    }
    Ok(())
}

/// Whether staying wins for two picks of three, as only switching should.
fn looks_swapped(rounds: &[Round]) -> bool {
    let [stay, switch] = [0, 3]
        .map(|from| Vec::from_iter(rounds.chunks(6).map(|draw| shapes(&draw[from..from + 3]))));
    let [stay, switch] = [stay, switch].map(|draws| Endings::learn(&draws));
    stay.wins.len() < 3 && stay.losses.len() >= 4 && switch.wins.len() >= 4
}

/// Exchanges staying and switching, and blames the program if its question was plain. Returns
/// whether judging can go on.
fn swap_back(
    sheet: &mut Sheet,
    reader: &Reader,
    candidate: &mut Candidate,
    rounds: &mut [Round],
) -> bool {
    let first = &rounds[0];
    let is_plain = pattern!(r"(?im)((want|like|wish) to |^\W*)(switch|swap|change)\b[^.!?]*\?");
    let asks_plainly = is_plain.is_match(&first.reveal) && !reader.is_reworded;
    let (stay, switch) = match &mut candidate.answers {
        Answers::Words { stay, switch } if !candidate.is_stated || asks_plainly => (stay, switch),
        _ => {
            sheet.give_up("The marker could not tell which answer switches.", Some(&first.run));
            return false;
        }
    };
    let offers_a_choice = pattern!(r"(?i)stay|keep|stick").is_match(last_line(&first.reveal));
    if asks_plainly && (candidate.is_stated || switch.starts_with('y') && !offers_a_choice) {
        let message = "Staying wins for two picks of three, and switching for one, so your yes and no are the wrong way round.";
        sheet.fail(Rule::Switching, message, &first.run);
    }
    std::mem::swap(stay, switch);
    rounds.chunks_mut(6).for_each(|draw| draw.rotate_left(3));
    rounds.iter_mut().for_each(|round| round.plan.switch ^= true);
    true
}

/// The first way of answering that makes a difference, and `true`. Failing that, the first that the
/// program takes, and `false`.
fn find_answers(
    table: &mut Table,
    reader: &Reader,
    asked: &[Round],
) -> Result<Option<(Candidate, bool)>> {
    let (first, mut taken) = (&asked[0], None);
    let reveals = Vec::from_iter(asked.iter().map(|round| &*round.reveal));
    for (at, candidate) in question::candidates(reader, &reveals).into_iter().enumerate() {
        let plans = Vec::from_iter(all_ways(0..TRIAL_DRAWS));
        let played = table.stage.play_all(&plans, |session, &plan| {
            talk::play(session, plan, Some(&candidate.answers))
        })?;
        let rounds: Vec<_> = played.into_iter().map(|(round, _)| round).collect();
        // A program owes nothing to an answer that it did not ask for.
        if (candidate.is_stated || taken.is_none() && at == 0)
            && !rounds.iter().all(|round| round.run.is_sound())
        {
            let blamed = rounds.iter().filter(|round| {
                candidate.is_stated
                    || rounds.iter().any(|other| {
                        other.ending.is_some()
                            && other.run.is_sound()
                            && other.plan.switch == round.plan.switch
                    })
                    || round.run.answers.len() <= round.reveal_step
            });
            if !table.sheet.admit(blamed.map(|round| &round.run)) {
                return Ok(None);
            }
        }
        if rounds.len() < plans.len()
            || rounds.iter().any(|round| round.ending.is_none() || !round.run.is_sound())
        {
            continue;
        }
        let shapes = shapes(&rounds);
        let tells = |three: &[String]| three.iter().any(|shape| *shape != three[0]);
        if shapes
            .chunks(6)
            .any(|draw| draw[..3] != draw[3..] && tells(&draw[..3]) && tells(&draw[3..]))
        {
            return Ok(Some((candidate, true)));
        }
        if candidate.is_stated {
            return Ok(Some((candidate, false)));
        }
        taken.get_or_insert((candidate, false));
    }
    if taken.is_none() {
        table.sheet.keep_as_sample(&first.run);
        table.sheet.give_up(
            "The marker could not work out how to answer this question.",
            Some(&first.run),
        );
    }
    Ok(taken)
}
