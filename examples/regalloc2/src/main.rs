//! Has regalloc2 answer neutral problems: `rafuzz-regalloc2 ion|fastalloc [--own-checker]`.
//! With the option, a comment in each answer tells whether regalloc2's own checker accepts it.

mod answer;
mod problem;

use problem::{Function, Machine};
use regalloc2::{checker::Checker, Algorithm, Ctx, RegallocOptions};
use std::io::{self, Write};
use std::process::ExitCode;

/// regalloc2 has three classes of 64 registers, of which one stands for "none".
const SUPPORT: &str = "supports branches loops phis fixed tied early stack clobbers
most-classes 3
most-registers 63";

fn serve(name: &str, algorithm: Algorithm, asks_own_checker: bool) -> io::Result<()> {
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    writeln!(out, "rafuzz 1\nallocator {name}\n{SUPPORT}\nend")?;
    out.flush()?;

    let options = RegallocOptions {
        algorithm,
        ..Default::default()
    };
    let mut context = Ctx::default();
    let mut machine = Machine::default();
    let mut function = None;
    for line in io::stdin().lines() {
        let line = line?;
        let code = line.split('#').next().unwrap_or_default();
        let words: Vec<&str> = code.split_ascii_whitespace().collect();
        match (&words[..], &mut function) {
            ([] | ["rafuzz", _], _) => {}
            (["machine", _], _) => machine = Machine::default(),
            (["function", name], _) => function = Some(Function::new(name)),
            (_, None) => machine.read(&words),
            (["end"], Some(whole)) => {
                whole.connect();
                writeln!(out, "answer {}", whole.name)?;
                match regalloc2::run_with_ctx(whole, &machine.env, &options, &mut context) {
                    Ok(output) => {
                        answer::write(&mut out, &machine, whole, output)?;
                        if asks_own_checker {
                            let mut checker = Checker::new(whole, &machine.env);
                            checker.prepare(output);
                            match checker.run() {
                                Ok(()) => writeln!(out, "# accepted: true")?,
                                Err(errors) => writeln!(out, "# accepted: false {errors:?}")?,
                            }
                        }
                    }
                    Err(error) => writeln!(out, "give-up {error}")?,
                }
                writeln!(out, "end")?;
                out.flush()?;
                function = None;
            }
            (_, Some(part)) => part.read(&machine, &words),
        }
    }
    Ok(())
}

fn main() -> io::Result<ExitCode> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let algorithm = match words[..] {
        ["ion"] | ["ion", "--own-checker"] => Algorithm::Ion,
        ["fastalloc"] | ["fastalloc", "--own-checker"] => Algorithm::Fastalloc,
        _ => {
            eprintln!("usage: rafuzz-regalloc2 ion|fastalloc [--own-checker]");
            return Ok(ExitCode::from(2));
        }
    };
    serve(words[0], algorithm, words.len() == 2)?;
    Ok(ExitCode::SUCCESS)
}
