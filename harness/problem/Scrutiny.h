// What to do with the answer to a neutral problem beyond proving it.

#ifndef RAFUZZ_HARNESS_PROBLEM_SCRUTINY_H
#define RAFUZZ_HARNESS_PROBLEM_SCRUTINY_H

namespace rafuzz::problem {

struct Scrutiny {
  /// Z3 and the interpreter repeat what is proved right.
  bool Repeats = false;
  /// A right answer gets its quality.
  bool Measures = false;
};

} // namespace rafuzz::problem

#endif
