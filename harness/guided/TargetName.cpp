// The only part that differs between the libFuzzer targets.

namespace rafuzz {

extern const char *const FuzzTargetName;
const char *const FuzzTargetName = RAFUZZ_TARGET;

} // namespace rafuzz
