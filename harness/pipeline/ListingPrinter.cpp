#include "harness/pipeline/ListingPrinter.h"

#include "llvm/CodeGen/AsmPrinter.h"
#include "llvm/CodeGen/Passes.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCInst.h"
#include "llvm/MC/MCStreamer.h"
#include "llvm/MC/TargetRegistry.h"

using namespace llvm;

namespace rafuzz {
namespace {

class ListingStreamer final : public compat::AnyFormatStreamer {
public:
  ListingStreamer(MCContext &Context, Listing &Into)
      : AnyFormatStreamer(Context), Into(Into) {}

  void emitLabel(MCSymbol *Symbol, SMLoc At) override {
    if (Into.Entries.empty() && HasInstructions) {
      Labels.clear();
      HasInstructions = false;
    }
    Labels[Symbol] = Into.Entries.size();
    // A campaign prints one function again and again.
    if (Symbol->isUndefined())
      MCStreamer::emitLabel(Symbol, At);
  }

  void emitInstruction(const MCInst &Inst, const MCSubtargetInfo &) override {
    auto RegisterAt = [&](unsigned Index) -> unsigned {
      return Index < Inst.getNumOperands() && Inst.getOperand(Index).isReg()
                 ? unsigned(Inst.getOperand(Index).getReg())
                 : 0;
    };
    Into.Entries.push_back({Inst.getOpcode(), RegisterAt(0), RegisterAt(1)});
    HasInstructions = true;
  }

  void emitLOHDirective(MCLOHType Kind, const MCLOHArgs &Members) override {
    Listing::Hint &Hint = Into.Hints.emplace_back(Listing::Hint{Kind, {}});
    for (const MCSymbol *Label : Members)
      Hint.Members.push_back(Labels.contains(Label) ? Labels.at(Label) : ~0U);
  }

  bool hasRawTextSupport() const override { return true; }
  void emitRawTextImpl(StringRef) override {}
  bool emitSymbolAttribute(MCSymbol *, MCSymbolAttr) override { return true; }
  void emitCommonSymbol(MCSymbol *, uint64_t, Align) override {}
  void emitZerofill(MCSection *, MCSymbol *, uint64_t, Align, SMLoc) override {}

private:
  Listing &Into;
  /// Those of the latest function.
  DenseMap<const MCSymbol *, unsigned> Labels;
  bool HasInstructions = false;
};

} // namespace

void addListingPrinter(legacy::PassManagerBase &Manager,
                       compat::CodeGenTargetMachine &Machine,
                       MCContext &Context, Listing &Into) {
  // Inline assembly stays text: it has no hints, and need not assemble.
  auto &Dialect =
      const_cast<MCAsmInfo &>(compat::referent(Machine.getMCAsmInfo()));
  Dialect.setUseIntegratedAssembler(false);
  Dialect.setParseInlineAsmUsingAsmParser(false);

  auto Streamer = std::make_unique<ListingStreamer>(Context, Into);
  // The streamer owns this.
  Machine.getTarget().createNullTargetStreamer(*Streamer);
  Manager.add(compat::createBundleUnpacker());
  Manager.add(
      Machine.getTarget().createAsmPrinter(Machine, std::move(Streamer)));
}

} // namespace rafuzz
