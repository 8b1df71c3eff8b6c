// A sanitizer that is told to keep the fatal signals, as ClusterFuzz tells it,
// makes sigaction do nothing for them.

#ifndef RAFUZZ_HARNESS_PROCESS_SIGNALS_H
#define RAFUZZ_HARNESS_PROCESS_SIGNALS_H

#include <csignal>

/// The C library's other name for sigaction, which no sanitizer intercepts.
// NOLINTNEXTLINE(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" int __sigaction(int, const struct sigaction *, struct sigaction *);

#endif
