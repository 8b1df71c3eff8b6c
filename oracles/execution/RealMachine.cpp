#include "oracles/execution/RealMachine.h"
#include "oracles/execution/Host.h"
#include "support/Convention.h"

#include "llvm/BinaryFormat/ELF.h"
#include "llvm/IR/LegacyPassManager.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/Errno.h"
#include "llvm/Support/FormatVariadic.h"

#include <csignal>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

using namespace llvm;

namespace rafuzz::exec {
namespace {

// The child's memory. Code has pages of its own, since an emulator translates a
// page again whenever it is written.
constexpr uint64_t FileAddress = 0x10000000;
constexpr unsigned HostOffset = 0x100;
constexpr unsigned HeaderBytes = 64;
constexpr uint64_t BufferAddress =
    FileAddress + 0x20000 - convention::BufferBytes;
constexpr uint64_t CodeAddress = BufferAddress + convention::BufferBytes;
constexpr unsigned ReplyBytes = HeaderBytes + convention::BufferBytes;

constexpr int TimeoutMilliseconds = 5000;

Expected<SmallString<0>> assemble(const Host &For) {
  auto Machine = createTargetMachine(For.Target);
  if (!Machine)
    return Machine.takeError();
  LLVMContext Context;
  Module M("host", Context);
  M.setTargetTriple(compat::tripleArgument((*Machine)->getTargetTriple()));
  M.setDataLayout((*Machine)->createDataLayout());
  M.setModuleInlineAsm(formatv("header = {0}\nreply_bytes = {1}\n{2}",
                               BufferAddress - HeaderBytes, ReplyBytes,
                               For.Assembly)
                           .str());
  SmallString<0> Object;
  raw_svector_ostream OS(Object);
  legacy::PassManager Passes;
  if ((*Machine)->addPassesToEmitFile(Passes, OS, nullptr,
                                      CodeGenFileType::ObjectFile))
    return createStringError("this LLVM cannot write object files");
  Passes.run(M);
  return Object;
}

/// A static program with one segment, which has room for the code to come.
std::string makeExecutable(const Host &For, const ObjectImage &Image) {
  struct {
    ELF::Elf64_Ehdr File;
    ELF::Elf64_Phdr Segment;
  } Headers{};
  std::memcpy(Headers.File.e_ident, ELF::ElfMagic, 4);
  Headers.File.e_ident[ELF::EI_CLASS] = ELF::ELFCLASS64;
  Headers.File.e_ident[ELF::EI_DATA] = ELF::ELFDATA2LSB;
  Headers.File.e_ident[ELF::EI_VERSION] = ELF::EV_CURRENT;
  Headers.File.e_type = ELF::ET_EXEC;
  Headers.File.e_machine = For.ElfMachine;
  Headers.File.e_version = ELF::EV_CURRENT;
  Headers.File.e_entry = Image.Symbols.lookup("_start");
  Headers.File.e_phoff = Headers.File.e_ehsize = sizeof(Headers.File);
  Headers.File.e_phentsize = sizeof(Headers.Segment);
  Headers.File.e_phnum = 1;
  Headers.Segment.p_type = ELF::PT_LOAD;
  Headers.Segment.p_flags = ELF::PF_R | ELF::PF_W | ELF::PF_X;
  Headers.Segment.p_vaddr = FileAddress;
  Headers.Segment.p_filesz = HostOffset + Image.Bytes.size();
  Headers.Segment.p_memsz = CodeAddress + ObjectImage::MaxBytes - FileAddress;
  Headers.Segment.p_align = 0x10000;

  std::string File(reinterpret_cast<const char *>(&Headers), sizeof(Headers));
  File.resize(HostOffset);
  File.append(Image.Bytes.begin(), Image.Bytes.end());
  return File;
}

Expected<Host> hostFor(const MCSubtargetInfo &Target) {
  Triple::ArchType Arch = Target.getTargetTriple().getArch();
  if (Arch == Triple::x86_64)
    return x86Host(Target);
  if (Arch == Triple::aarch64)
    return aarch64Host();
  if (Arch == Triple::riscv64)
    return riscvHost();
  return createStringError(
      "only x86-64, little-endian AArch64 and 64-bit RISC-V code can run");
}

} // namespace

Expected<std::unique_ptr<RealMachine>>
RealMachine::create(const MCSubtargetInfo &Target) {
  Expected<Host> For = hostFor(Target);
  if (!For)
    return For.takeError();
  Expected<SmallString<0>> Object = assemble(*For);
  if (!Object)
    return Object.takeError();
  auto Image = ObjectImage::link(*Object, FileAddress + HostOffset, {});
  if (!Image)
    return Image.takeError();

  std::unique_ptr<RealMachine> Machine(new RealMachine);
  Machine->Launcher = For->Launcher;
  Machine->Executable = makeExecutable(*For, *Image);
  Machine->Exports = Image->Symbols;

  uint64_t Harmless = Image->Symbols.lookup(convention::PreservingCallee);

  Machine->Exports[convention::Personality] = Harmless;
  if (Error E = Machine->start())
    return E;
  if (Run Trial = Machine->exchange(Harmless, {}, {}); !Trial.Failure.empty())
    return createStringError("a trial program " + Trial.Failure);
  return Machine;
}

RealMachine::~RealMachine() {
  if (Child)
    stop();
}

Error RealMachine::start() {
  int Ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, Ends))
    return errorCodeToError(errnoAsErrorCode());
  MemoryFile Program(Executable), Unheard;
  std::vector<std::string> Words = Launcher;
  Words.push_back("/proc/self/fd/" + std::to_string(Program.descriptor()));
  // Ctrl-C is for the campaign, and would look like a crash here.
  Expected<Process> Started = Process::launch({.Input = Ends[1],
                                               .Output = Ends[1],
                                               .Log = Unheard.descriptor(),
                                               .Passed = Program.descriptor(),
                                               .LeadsGroup = true},
                                              Words);
  close(Ends[1]);
  if (!Started) {
    close(Ends[0]);
    return Started.takeError();
  }
  Child.emplace(std::move(*Started));
  Socket = Ends[0];
  return Error::success();
}

std::string RealMachine::stop() {
  Child->kill();
  int Signal = Child->wait().Signal;
  Child.reset();
  close(Socket);
  if (!Signal)
    return "exits";
  if (Signal == SIGKILL)
    return Endless;
  return "dies of " + StringRef(strsignal(Signal)).lower();
}

RealMachine::Run RealMachine::exchange(uint64_t Entry, ArrayRef<uint8_t> Input,
                                       ArrayRef<uint8_t> Code) {
  std::vector<uint8_t> Message(ReplyBytes);
  support::endian::write64le(Message.data(),
                             convention::BufferBytes + Code.size());
  support::endian::write64le(&Message[8], Entry);
  copy(Input, Message.begin() + HeaderBytes);
  append_range(Message, Code);
  for (ArrayRef<uint8_t> Left = Message; !Left.empty();) {
    ssize_t Sent = sys::RetryAfterSignal(-1, send, Socket, Left.data(),
                                         Left.size(), MSG_NOSIGNAL);
    if (Sent <= 0)
      return {stop(), {}, {}};
    Left = Left.drop_front(Sent);
  }
  for (size_t Done = 0; Done < ReplyBytes;) {
    pollfd Wanted{Socket, POLLIN, 0};
    ssize_t Count =
        sys::RetryAfterSignal(-1, poll, &Wanted, 1, TimeoutMilliseconds);
    if (Count > 0)
      Count = read(Socket, &Message[Done], ReplyBytes - Done);
    if (Count <= 0)
      return {stop(), {}, {}};
    Done += Count;
  }
  ArrayRef<uint8_t> Reply = Message;
  return {"", Reply.slice(HeaderBytes, convention::BufferBytes),
          Reply.slice(16, 8)};
}

Expected<std::vector<RealMachine::Run>>
RealMachine::run(StringRef Object, StringRef Name,
                 ArrayRef<std::vector<uint8_t>> Inputs) {
  Expected<ObjectImage> Image = ObjectImage::link(Object, CodeAddress, Exports);
  if (!Image)
    return Image.takeError();
  uint64_t Entry = Image->Symbols.lookup(Name);
  if (!Entry)
    return createStringError("the object file lacks the function");
  if (!Child)
    if (Error E = start())
      return E;
  std::vector<Run> Runs;
  for (ArrayRef<uint8_t> Code = Image->Bytes;
       Child && Runs.size() < Inputs.size();)
    Runs.push_back(
        exchange(Entry, Inputs[Runs.size()], std::exchange(Code, {})));
  return Runs;
}

Observation RealMachine::compare(StringRef ExpectedObject,
                                 StringRef ActualObject, StringRef Name,
                                 ArrayRef<std::vector<uint8_t>> Inputs) {
  std::vector<Run> Expected, Actual;
  if (Error E = run(ExpectedObject, Name, Inputs).moveInto(Expected))
    return {.Unknown = toString(std::move(E))};
  if (Error E = run(ActualObject, Name, Inputs).moveInto(Actual))
    return {.Unknown = toString(std::move(E))};

  std::vector<uint8_t> Undefined(convention::BufferBytes, 0xff);
  std::fill_n(Undefined.begin(), convention::MaybeUndefined.Begin, 0);
  auto Halt = [](const Run &R) {
    return R.Failure.empty() ? "returns" : R.Failure;
  };
  for (auto [Input, Old, New] : zip(Inputs, Expected, Actual)) {
    if (!Old.Failure.empty() && !New.Failure.empty())
      return {.Unknown = "under both allocators the function " + Old.Failure};
    std::optional<Witness> Found;
    if (Old.Failure != New.Failure)
      Found = {{}, "the function", Halt(Old), Halt(New)};
    if (!Found)
      Found = firstDifference("", Old.Buffer, Undefined, New.Buffer);
    if (!Found)
      Found = firstDifference("the result", Old.Result, {}, New.Result);
    if (Found) {
      Found->Input = Input;
      return {Found};
    }
  }
  return {};
}

} // namespace rafuzz::exec
