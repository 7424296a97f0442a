//! What a student sees.

use maud::{Markup, html};

use super::{Page, asset, brand, explain, hidden, play, question, refresh_link, results, rule};
use crate::app::class::action::Refusal;
use crate::app::class::lesson::{CONFIDENCES, Lesson, Player, Poll, Setup, Step};
use crate::app::class::limits::NICKNAME_CHARS;

pub struct Phone<'a> {
    pub lesson: &'a Lesson,
    pub fingerprint: String,
    pub token: String,
    pub nicknames: bool,
    pub rehearsal: bool,
    pub refusal: Option<&'a Refusal>,
}

impl Phone<'_> {
    pub fn page(&self) -> Markup {
        let (player, step) = (self.lesson.player(&self.fingerprint), self.lesson.controls.step);
        let main = match (player, self.lesson.open_poll()) {
            (None, _) => self.join(),
            (Some(player), Some((setup, poll))) => self.poll(player, setup, poll),
            (Some(player), None) if step.has_games() => html! {
                (play::game(player, &self.lesson.controls.setup, &self.token))
                @if step == Step::Pool { (results::in_brief(self.lesson)) }
            },
            (Some(player), None) => html! {
                img.hero src=(asset("tick.svg")) alt="";
                h1 { "You are " bdi.you { (player.name) } }
                p.lead { "Look for your name on the board. The lesson will start here in a moment." }
            },
        };
        Page {
            title: super::board::label(if player.is_some() { step } else { Step::Join }),
            style: "phone.css",
            events: Some("events"),
            refusal: self.refusal,
            header: html! { (brand()) @if let Some(player) = player { bdi.name { (player.name) } } },
            main,
            footer: html! {
                (refresh_link())
                @if self.rehearsal { p.tag { "Rehearsal: nothing is saved" } }
            },
        }
        .render()
    }

    fn join(&self) -> Markup {
        let (closed, removed) =
            (self.lesson.controls.closed, self.lesson.removed.contains(&self.fingerprint));
        html! {
            img.hero src=(asset("door.svg")) alt="";
            h1 { @if closed { "The room is closed" } @else { "Come and play" } }
            @if removed { p.lead { "The teacher has removed you from the lesson." } }
            @if closed {
                p.lead { "To join, ask the teacher to open the room." }
            } @else {
                form.stack method="post" {
                    (hidden("token", &self.token))
                    @if self.nicknames {
                        label for="name" { "Your name, as the class will see it" }
                        input #name name="name" maxlength=(NICKNAME_CHARS) dir="auto"
                            autocomplete="nickname" placeholder="Leave empty for a surprise";
                    } @else {
                        p.lead { "No account, and nothing to install. You get a made-up name." }
                    }
                    button.primary name="do" value="join" { "Join" }
                }
            }
        }
    }

    fn poll(&self, player: &Player, setup: &Setup, poll: Poll) -> Markup {
        let vote = self.lesson.vote_of(player.id, setup, poll);
        let options = |name, options: [(&str, &str); 3], chosen: Option<usize>| {
            html! {
                div.options {
                    @for (index, (value, label)) in options.into_iter().enumerate() {
                        label {
                            input type="radio" name=(name) value=(value) required checked[chosen == Some(index)];
                            (label)
                        }
                    }
                }
            }
        };
        let present = &self.lesson.controls.setup;
        html! {
            @match (vote, poll) {
                (Some(vote), _) => h1 { "You said: " span.you { (setup.answers()[vote.answer].1) } },
                (None, Poll::Before) => h1 { "What do you predict?" },
                (None, Poll::After) => h1 { "What do you think now?" },
            }
            @if poll == Poll::Before || setup != present { p.rule { (rule(setup)) } }
            form.stack method="post" {
                (hidden("token", &self.token))
                (hidden("setup", setup))
                fieldset {
                    legend { (question(setup)) }
                    (options("answer", setup.answers(), vote.map(|vote| vote.answer)))
                }
                fieldset {
                    legend { "How sure?" }
                    (options("confidence", CONFIDENCES, vote.map(|vote| vote.confidence)))
                }
                button.primary[vote.is_none()] name="do" value={ "vote " (poll.name()) } {
                    @if vote.is_some() { "Change my vote" } @else { "Vote" }
                }
            }
            @if poll == Poll::After { (explain::exact_odds(present)) }
        }
    }
}
