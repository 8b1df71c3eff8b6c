#include "reports/Records.h"

#include "llvm/Support/Chrono.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace rafuzz {

Error damaged(const Twine &Path, const Twine &How) {
  return createStringError(std::make_error_code(std::errc::bad_message),
                           Path + ": damaged: " + How);
}

bool isTooNew(Error E) {
  return errorToErrorCode(std::move(E)) == std::errc::not_supported;
}

static constexpr int MaxNesting = 64;

static bool isNestedTooDeeply(StringRef Text) {
  int Depth = 0;
  bool IsInString = false;
  for (size_t At = 0; At < Text.size() && Depth <= MaxNesting; ++At)
    if (Text[At] == '"')
      IsInString = !IsInString;
    else if (IsInString)
      At += Text[At] == '\\';
    else
      Depth += is_contained("[{", Text[At]) - is_contained("]}", Text[At]);
  return Depth > MaxNesting;
}

Expected<json::Value> readJSON(const Twine &Path) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  if (isNestedTooDeeply(*Text))
    return damaged(Path, "nested more than " + Twine(MaxNesting) + " deep");
  Expected<json::Value> Parsed = json::parse(*Text);
  if (!Parsed)
    return damaged(Path, toString(Parsed.takeError()));
  return Parsed;
}

Expected<json::Object> readRecord(const Twine &Path, int Newest) {
  Expected<json::Value> Parsed = readJSON(Path);
  if (!Parsed)
    return Parsed.takeError();
  json::Object *Fields = Parsed->getAsObject();
  auto Format = Fields ? Fields->getInteger("format") : std::nullopt;
  if (!Format)
    return damaged(Path, "no \"format\"");
  if (*Format > Newest)
    return createStringError(std::make_error_code(std::errc::not_supported),
                             Path + ": format " + Twine(*Format) +
                                 " is from a newer rafuzz; this one reads " +
                                 Twine(Newest));
  return std::move(*Fields);
}

json::Object withoutFields(const json::Object &Fields,
                           ArrayRef<StringRef> Keys) {
  json::Object Rest;
  for (const auto &[Key, Value] : Fields)
    if (!is_contained(Keys, StringRef(Key)))
      Rest[Key] = Value;
  return Rest;
}

std::string recordText(json::Object Fields) {
  return formatv("{0:2}\n", json::Value(std::move(Fields)));
}

double currentTime() {
  return std::chrono::duration<double>(
             std::chrono::system_clock::now().time_since_epoch())
      .count();
}

std::string timeText(double Time) {
  return formatv("{0:%Y-%m-%dT%H:%M:%SZ}", sys::toUtcTime(std::time_t(Time)));
}

} // namespace rafuzz
