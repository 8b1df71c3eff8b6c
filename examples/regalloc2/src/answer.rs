//! regalloc2's output as the lines of an answer. Nothing is mended on the way: what makes no sense
//! is written so that rafuzz rejects it.

use crate::problem::{Function, Machine, SLOT_BYTES};
use regalloc2::{Allocation, Edit, Function as _, Inst, InstPosition, Output};
use std::fmt::{self, Display};
use std::io::{self, Write};

struct Location<'a>(&'a Machine, Allocation);

impl Display for Location<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Location(machine, place) = *self;
        if let Some(slot) = place.as_stack() {
            return write!(out, "@{}", slot.index() * SLOT_BYTES);
        }
        let name = place.as_reg().and_then(|register| {
            let class = machine.classes.get(register.class() as usize)?;
            class.registers.get(register.hw_enc())
        });
        match name {
            Some(name) => out.write_str(name),
            None => write!(out, "{place}"),
        }
    }
}

struct Move<'a>(&'a Machine, &'a Edit);

impl Display for Move<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Move(machine, &Edit::Move { from, to }) = *self;
        let register = to.as_reg().or(from.as_reg());
        let class = register.map_or(0, |register| register.class() as usize);
        let class = machine.classes.get(class).map_or("none", |own| &own.name);
        let (to, from) = (Location(machine, to), Location(machine, from));
        write!(out, "move {class} {to} {from}")
    }
}

pub fn write(
    out: &mut impl Write,
    machine: &Machine,
    function: &Function,
    output: &Output,
) -> io::Result<()> {
    for index in 0..function.num_insts() {
        write!(out, "at {index}")?;
        for &place in output.inst_allocs(Inst::new(index)) {
            write!(out, " {}", Location(machine, place))?;
        }
        writeln!(out)?;
    }
    for (point, edit) in &output.edits {
        let (index, edit) = (point.inst().index(), Move(machine, edit));
        match (point.pos(), function.ended_by(point.inst())) {
            (InstPosition::Before, _) => writeln!(out, "before {index} {edit}")?,
            (InstPosition::After, None) => writeln!(out, "before {} {edit}", index + 1)?,
            // Code after a branch never runs.
            (InstPosition::After, Some(_)) => writeln!(out, "# after {index} {edit}")?,
        }
    }
    Ok(())
}
