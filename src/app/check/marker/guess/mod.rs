//! Judges `guess`: [`talk`] plays it, [`dialogue`] reads each game, and [`secrets`] all of them together.

mod dialogue;
mod secrets;
mod talk;

use super::reader::{Reader, skip_pauses, squeezed};
use super::sheet::Sheet;
use super::stage::{Played, Stage};
use crate::app::check::rule::Rule;
use crate::app::common::wording::Line;
use crate::app::failure::Result;
use crate::guess::Level;
use talk::{Setup, Stop, Talk};

/// The games so far, each with a draw of its own.
struct Games<'a> {
    stage: &'a Stage<'a>,
    reader: &'a Reader,
    played: Vec<Played<Talk>>,
}

impl Games<'_> {
    /// Plays and reads more games. Returns whether all of them were played, without trouble.
    fn play(
        &mut self,
        sheet: &mut Sheet,
        setups: impl IntoIterator<Item = (usize, Level, usize)>,
    ) -> Result<bool> {
        let setups = setups
            .into_iter()
            .flat_map(|(players, level, count)| vec![Setup { players, level }; count]);
        let plans: Vec<_> = (self.played.len() as u32..).zip(setups).collect();
        let played = self
            .stage
            .play_all(&plans, |session, &setup| talk::play(session, self.reader, setup))?;
        let complete =
            sheet.admit(played.iter().map(|(_, run)| run)) && played.len() == plans.len();
        self.played.extend(played.into_iter().filter(|(_, run)| run.is_sound()));
        Ok(complete)
    }
}

pub fn judge(stage: &Stage, reader: &Reader, sheet: &mut Sheet) -> Result {
    let mut games = Games { stage, reader, played: Vec::new() };
    if !games
        .play(sheet, Level::ALL.into_iter().flat_map(|level| [(1, level, 7), (2, level, 4)]))?
    {
        return Ok(());
    }
    let (first, first_run) = &games.played[0];
    sheet.keep_as_sample(first_run);
    if !reader.recognises(sheet, first_run) {
        return Ok(());
    }
    dialogue::judge_menus(reader, sheet, first, first_run);
    judge_instructions(stage, reader, sheet)?;

    let finished = games.played.iter().filter(|(talk, _)| talk.stop == Stop::Finished).count();
    if 2 * finished > games.played.len() {
        secrets::judge(&mut games, sheet)?;
    }
    dialogue::judge_games(reader, sheet, &games.played);
    sheet.give_up("Not judged, because too few games could be followed to their end. Mend the rules that fail first.", None);
    Ok(())
}

fn judge_instructions(stage: &Stage, reader: &Reader, sheet: &mut Sheet) -> Result {
    let (menu, run) = stage.play(0, |session| {
        let [_, menu] = talk::choose_players(session, 1);
        session.say("0");
        skip_pauses(session);
        // Instructions may end in a pause that is not announced.
        if reader.leftover(&squeezed(session.last())) == squeezed(session.last()) {
            session.say("");
        }
        menu
    })?;
    if !sheet.admit([&run]) || !run.waited_after(menu) {
        return Ok(());
    }
    let text = squeezed(&run.replies[menu + 1..].concat());
    let has_instructions = reader.find(Line::Instructions, &text).is_some()
        || reader.leftover(&text).chars().count() >= 15;
    match (has_instructions, run.waited_after(run.answers.len())) {
        (_, false) => sheet.fail(Rule::Instructions, "After choice 0 your program ended. It should print the instructions and go on to the game.", &run),
        (false, _) => sheet.fail(Rule::Instructions, "Choice 0 should print instructions, but yours prints none.", &run),
        (true, true) => sheet.pass(Rule::Instructions),
    }
    Ok(())
}
