//! One player's commands, as they reach the server: early, late, twice or never.
//! There is a command for every tick all the same, so the race waits for nobody.

use std::collections::BTreeMap;

use crate::net::protocol::{Inputs, MAX_LEAD};
use crate::physics::tuning::TICKS_PER_SECOND;
use crate::race::{Command, Tick};

/// A silent player's last push is kept up for this long, and then it stops.
const LONGEST_HOLD: Tick = Tick(TICKS_PER_SECOND / 2);

#[derive(Default)]
pub struct InputBuffer {
    early: BTreeMap<Tick, Command>,
    /// The latest tick that a command has come for.
    latest_tick: Tick,
    /// The latest command that is due, and the tick at which it became so.
    held: Command,
    held_since: Tick,
}

impl InputBuffer {
    /// `now` is the tick that the race has reached.
    pub fn receive(&mut self, inputs: &Inputs, now: Tick) {
        if inputs.tick > now.0 + MAX_LEAD.0 {
            return;
        }
        let first = inputs.tick + 1 - inputs.commands.len() as u32;
        for (tick, &command) in (first..).map(Tick).zip(&inputs.commands) {
            if tick > now {
                self.early.entry(tick).or_insert(command);
            } else if tick > self.latest_tick {
                // Too late for its own tick, but still the best guess at what the player wants.
                self.hold(command, now);
            }
            self.latest_tick = self.latest_tick.max(tick);
        }
    }

    /// For the step that leads to this tick.
    pub fn command(&mut self, tick: Tick) -> Command {
        match self.early.remove(&tick) {
            Some(command) => self.hold(command, tick),
            None if tick.0 > self.held_since.0 + LONGEST_HOLD.0 => self.held = Command::default(),
            None => {}
        }
        let command = self.held;
        self.held.give_up = false;
        command
    }

    fn hold(&mut self, command: Command, now: Tick) {
        self.held = Command { give_up: self.held.give_up || command.give_up, ..command };
        self.held_since = now;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::Push;

    fn push(x: i8) -> Command {
        Push { x, y: 0 }.into()
    }

    fn inputs(tick: u32, commands: &[Command]) -> Inputs {
        Inputs { heat: 1, sent_millis: 0, tick, commands: commands.to_vec() }
    }

    #[test]
    fn commands_apply_at_their_own_ticks_in_whatever_order_they_come() {
        let mut input_buffer = InputBuffer::default();
        input_buffer.receive(&inputs(4, &[push(3), push(4)]), Tick(0));
        input_buffer.receive(&inputs(3, &[push(1), push(2), push(3)]), Tick(0));
        assert_eq!([1, 2, 3, 4, 5].map(|tick| input_buffer.command(Tick(tick))), [1, 2, 3, 4, 4].map(push));
        assert_eq!(input_buffer.command(Tick(5 + LONGEST_HOLD.0)), Command::default());
    }

    #[test]
    fn a_late_command_still_steers_and_gives_up_only_once() {
        let mut input_buffer = InputBuffer::default();
        let late = inputs(2, &[Command { give_up: true, ..push(1) }, push(2)]);
        input_buffer.receive(&late, Tick(9));
        assert_eq!(input_buffer.command(Tick(10)), Command { give_up: true, ..push(2) });
        input_buffer.receive(&late, Tick(10));
        assert_eq!(input_buffer.command(Tick(11)), push(2));
    }

    #[test]
    fn commands_from_the_far_future_are_not_kept() {
        let mut input_buffer = InputBuffer::default();
        input_buffer.receive(&inputs(u32::MAX, &[push(1)]), Tick(0));
        assert!(input_buffer.early.is_empty());
    }
}
