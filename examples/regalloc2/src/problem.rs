//! A neutral problem in regalloc2's terms. rafuzz sends only valid text with the declared
//! features, so anything else is a panic.

use regalloc2::{
    Block, Inst, InstRange, MachineEnv, Operand, OperandConstraint, OperandKind, OperandPos, PReg,
    PRegSet, RegClass, VReg,
};
use std::collections::HashMap;

/// regalloc2 counts the stack in units of our choice.
pub const SLOT_BYTES: usize = 8;

pub struct Class {
    pub name: String,
    pub registers: Vec<String>,
    slots: usize,
}

pub struct Machine {
    /// By regalloc2's number for the class.
    pub classes: Vec<Class>,
    pub env: MachineEnv,
    registers: HashMap<String, PReg>,
}

const CLASSES: [RegClass; 3] = [RegClass::Int, RegClass::Float, RegClass::Vector];

fn number(word: &str) -> usize {
    let digits = word.trim_start_matches('%');
    digits.parse().expect("a number")
}

impl Default for Machine {
    fn default() -> Self {
        Machine {
            classes: vec![],
            registers: HashMap::new(),
            env: MachineEnv {
                preferred_regs_by_class: Default::default(),
                non_preferred_regs_by_class: Default::default(),
                scratch_by_class: [None; 3],
                fixed_stack_slots: vec![],
            },
        }
    }
}

impl Machine {
    /// No registers overlap, so only the classes matter.
    pub fn read(&mut self, words: &[&str]) {
        let ["class", name, bytes, registers @ ..] = words else {
            return;
        };
        let index = self.classes.len();
        for (place, name) in registers.iter().enumerate() {
            let register = PReg::new(place, CLASSES[index]);
            self.registers.insert(name.to_string(), register);
            // As in Cranelift, where those that a call preserves come second.
            let lists = if 3 * place < 2 * registers.len() {
                &mut self.env.preferred_regs_by_class
            } else {
                &mut self.env.non_preferred_regs_by_class
            };
            lists[index].push(register);
        }
        self.classes.push(Class {
            name: name.to_string(),
            registers: registers.iter().map(|name| name.to_string()).collect(),
            slots: number(bytes).div_ceil(SLOT_BYTES).next_power_of_two(),
        });
    }
}

#[derive(Default)]
struct BasicBlock {
    begin: usize,
    end: usize,
    successors: Vec<Block>,
    predecessors: Vec<Block>,
    parameters: Vec<VReg>,
    /// What it passes to the PHIs of its successor. Without critical edges, a block that leads to
    /// PHIs has only that one.
    arguments: Vec<VReg>,
}

struct Instruction {
    block: usize,
    operands: Vec<Operand>,
    clobbers: PRegSet,
}

#[derive(Default)]
pub struct Function {
    pub name: String,
    values: Vec<VReg>,
    slots: [usize; 3],
    blocks: Vec<BasicBlock>,
    instructions: Vec<Instruction>,
    /// From which block each input of a PHI comes, which may not have been read yet.
    inputs: Vec<(usize, VReg)>,
}

impl Function {
    pub fn new(name: &str) -> Self {
        Function {
            name: name.to_string(),
            ..Default::default()
        }
    }

    pub fn read(&mut self, machine: &Machine, words: &[&str]) {
        match words {
            ["value", _, class] => {
                let index = machine.classes.iter().position(|each| each.name == *class);
                let index = index.expect("a class");
                self.slots[index] = machine.classes[index].slots;
                let value = VReg::new(self.values.len(), CLASSES[index]);
                self.values.push(value);
            }
            ["block", _, ways @ ..] => self.blocks.push(BasicBlock {
                begin: self.instructions.len(),
                successors: ways
                    .iter()
                    .skip(1)
                    .map(|word| Block::new(number(word)))
                    .collect(),
                ..Default::default()
            }),
            ["phi", value, inputs @ ..] => {
                let block = self.blocks.last_mut().expect("a block");
                block.parameters.push(self.values[number(value)]);
                for input in inputs {
                    let (from, value) = input.split_once(':').expect("BLOCK:%INPUT");
                    self.inputs.push((number(from), self.values[number(value)]));
                }
            }
            _ => self.read_instruction(machine, &words[2..]),
        }
    }

    fn read_instruction(&mut self, machine: &Machine, words: &[&str]) {
        let mut made = Instruction {
            block: self.blocks.len() - 1,
            operands: vec![],
            clobbers: PRegSet::empty(),
        };
        for word in words {
            match word.split_once(':').expect("an operand") {
                ("clobber", register) => made.clobbers.add(machine.registers[register]),
                (role, text) => made.operands.push(self.operand(machine, role, text)),
            }
        }
        self.blocks[made.block].end = self.instructions.len() + 1;
        self.instructions.push(made);
    }

    fn operand(&self, machine: &Machine, role: &str, text: &str) -> Operand {
        let (kind, mut position) = match role {
            "use" => (OperandKind::Use, OperandPos::Early),
            _ => (OperandKind::Def, OperandPos::Late),
        };
        let mut parts = text.split(',');
        let value = self.values[number(parts.next().unwrap_or_default())];
        let mut constraint = OperandConstraint::Reg;
        for part in parts {
            match part.split_once('=').unwrap_or((part, "")) {
                ("fixed", name) => {
                    constraint = OperandConstraint::FixedReg(machine.registers[name])
                }
                ("tied", index) => constraint = OperandConstraint::Reuse(number(index)),
                ("stack", _) => constraint = OperandConstraint::Any,
                ("early", _) => position = OperandPos::Early,
                _ => panic!("the constraint '{part}' was not declared"),
            }
        }
        Operand::new(value, constraint, kind, position)
    }

    /// Once all lines are read.
    pub fn connect(&mut self) {
        for from in 0..self.blocks.len() {
            for to in self.blocks[from].successors.clone() {
                self.blocks[to.index()].predecessors.push(Block::new(from));
            }
        }
        for (from, value) in self.inputs.drain(..) {
            self.blocks[from].arguments.push(value);
        }
    }

    /// The block that `inst` ends, if it ends one.
    pub fn ended_by(&self, inst: Inst) -> Option<Block> {
        let block = self.instructions[inst.index()].block;
        (self.blocks[block].end == inst.index() + 1).then(|| Block::new(block))
    }
}

impl regalloc2::Function for Function {
    fn num_insts(&self) -> usize {
        self.instructions.len()
    }
    fn num_blocks(&self) -> usize {
        self.blocks.len()
    }
    fn num_vregs(&self) -> usize {
        self.values.len()
    }
    fn entry_block(&self) -> Block {
        Block::new(0)
    }
    fn block_insns(&self, block: Block) -> InstRange {
        let own = &self.blocks[block.index()];
        InstRange::new(Inst::new(own.begin), Inst::new(own.end))
    }
    fn block_succs(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].successors
    }
    fn block_preds(&self, block: Block) -> &[Block] {
        &self.blocks[block.index()].predecessors
    }
    fn block_params(&self, block: Block) -> &[VReg] {
        &self.blocks[block.index()].parameters
    }
    fn is_ret(&self, inst: Inst) -> bool {
        self.ended_by(inst).is_some() && !self.is_branch(inst)
    }
    fn is_branch(&self, inst: Inst) -> bool {
        self.ended_by(inst)
            .is_some_and(|block| !self.block_succs(block).is_empty())
    }
    fn branch_blockparams(&self, block: Block, _: Inst, _: usize) -> &[VReg] {
        &self.blocks[block.index()].arguments
    }
    fn inst_operands(&self, inst: Inst) -> &[Operand] {
        &self.instructions[inst.index()].operands
    }
    fn inst_clobbers(&self, inst: Inst) -> PRegSet {
        self.instructions[inst.index()].clobbers
    }
    fn spillslot_size(&self, class: RegClass) -> usize {
        self.slots[class as usize].max(1)
    }
}
