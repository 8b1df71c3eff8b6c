#include "harness/process/Memo.h"

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace rafuzz {

std::optional<StringRef> Memo::recall(StringRef Question) const {
  uint64_t Hash = xxh3_64bits(Question);
  for (const Entry &Each : ArrayRef(Entries).take_front(NumEntries))
    if (Each.Question == Hash)
      return StringRef(&Bytes[Each.Begin], Each.Size);
  return std::nullopt;
}

std::vector<StringRef> Memo::answers() const {
  std::vector<StringRef> All;
  for (const Entry &Each : ArrayRef(Entries).take_front(NumEntries))
    if (Each.Question)
      All.emplace_back(&Bytes[Each.Begin], Each.Size);
  return All;
}

void Memo::keep(StringRef Question, StringRef Answer) {
  size_t Index = NumEntries++;
  size_t Begin = NumBytes.fetch_add(Answer.size());
  if (Index >= Entries.size() || Begin + Answer.size() >= Bytes.size())
    return;
  copy(Answer, &Bytes[Begin]);
  Entries[Index].Begin = Begin;
  Entries[Index].Size = Answer.size();
  Entries[Index].Question = xxh3_64bits(Question);
}

} // namespace rafuzz
