#ifndef RAFUZZ_HARNESS_PROCESS_INTERRUPTION_H
#define RAFUZZ_HARNESS_PROCESS_INTERRUPTION_H

#include <csignal>

namespace rafuzz {

/// Turns SIGINT and SIGTERM into a flag while it lives. A second one kills.
class Interruption {
public:
  Interruption() {
    Happened = 0;
    struct sigaction Action = {};
    Action.sa_handler = [](int) { Happened = 1; };
    Action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &Action, &OnInterrupt);
    sigaction(SIGTERM, &Action, &OnTerminate);
  }
  ~Interruption() {
    sigaction(SIGINT, &OnInterrupt, nullptr);
    sigaction(SIGTERM, &OnTerminate, nullptr);
  }

  static inline volatile std::sig_atomic_t Happened = 0;

private:
  struct sigaction OnInterrupt = {};
  struct sigaction OnTerminate = {};
};

} // namespace rafuzz

#endif
