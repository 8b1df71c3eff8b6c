// Stands in for each condition of a rewritten source. MUTANT=FILE:LINE:VALUE
// forces one. MUTANT_LOG names a file for those that would change anything.

#ifndef RAFUZZ_CORPUS_MUTANTS_MUTANT_H
#define RAFUZZ_CORPUS_MUTANTS_MUTANT_H

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <set>
#include <string>

__attribute__((noinline)) inline bool mutant(const char *Site, bool Value) {
  static const char *Chosen = getenv("MUTANT"), *Log = getenv("MUTANT_LOG");
  static std::set<std::pair<const char *, bool>> Seen;
  if (Log && Seen.emplace(Site, Value).second) {
    FILE *File = fopen(Log, "a");
    fprintf(File, "%s%d\n", Site, !Value);
    fclose(File);
  }
  size_t Length = strlen(Site);
  return Chosen && !strncmp(Chosen, Site, Length) ? Chosen[Length] == '1'
                                                  : Value;
}

#endif
