// The bugs of the passes that have an oracle of their own.

#include "harness/triage/bugs/Bugs.h"

using namespace llvm;

namespace rafuzz {

static const KnownBug SinglePassBugs[] = {
    {.Name = "aarch64-hint-early-write-destroys",
     .Summary = "only AdrpAdd checks for reads of the register that the linker "
                "writes early",
     .Titles = "wrong in aarch64-collect-loh \\(aarch64\\): a hint's early "
               "write destroys a live value",
     .Sign = "begins the hint Adrp(LdrGot|AddLdr|AddStr)"},
    {.Name = "aarch64-hint-register-pair",
     .Summary =
         "a register pair counts as neither a read nor a write of its halves",
     .Titles =
         "wrong in aarch64-collect-loh \\(aarch64\\): (a hint overlooks a "
         "register pair|a hinted address has another user)",
     .Sign = "\\$[xw][0-9]+_([xw][0-9]+|fp)"},
    {.Name = "aarch64-hint-two-registers",
     .Summary = "one register inherits another's latest adrp",
     .Titles =
         "wrong in aarch64-collect-loh \\(aarch64\\): (an AdrpAdrp hint joins "
         "two different registers|another definition reaches into a hint)",
     .Sign = "joins two|begins the hint AdrpAdrp.*= (ADDXri|LDR[XW]ui) "
             "[^\n]*@[^\n]*\n *also defines"},
    // No check is there that a patch could break.
    {.Name = "aarch64-loh-unsound",
     .Summary = "nothing guards a hint's page register or its early write",
     .Titles = "wrong in aarch64-collect-loh \\(aarch64\\): (a hint's early "
               "write is overwritten|a hint's page register does not last "
               ".*|one hint's early write destroys another's page)"},
    {.Name = "r600-vector-merge-stale-map",
     .Summary = "the lanes chosen for a vector that did not fit are kept for "
                "the next one",
     .Titles =
         "wrong in vec-merger \\(r600\\): a channel reads the wrong value",
     .Remove = vectorWithSeveralKin},
    {.Name = "r600-merge-repeated-input",
     .Summary =
         "only one lane is remembered for an input that a vector has twice",
     .Titles = "wrong in vec-merger \\(r600\\): a channel loses an input that "
               "its vector has twice",
     .Remove = repeatedInputOfVector},
    {.Name = "r600-merge-subregister-input",
     .Summary = "the sub-register index of an input is dropped",
     .Titles = "wrong in vec-merger \\(r600\\): a channel loses an input that "
               "is a sub-register|malformed in vec-merger \\(r600\\): "
               "INSERT_SUBREG expected inserted value .*",
     .Remove = partAsInputOfVector},
    {.Name = "r600-merge-stale-kill",
     .Summary = "the earlier vector is read again after its kill flag",
     .Last = 23,
     .Titles =
         "malformed in vec-merger \\(r600\\): Using a killed virtual register",
     .Sign = "r600_reg128 = (INSERT_SUBREG|COPY)"},
    {.Name = "r600-structurizer-hoisted-input",
     .Summary = "the PHI that chooses a hoisted value is simplified away",
     .First = 22,
     .Last = 22,
     .Upstream = "pull/183792",
     .Titles = "wrong in structurizecfg \\(r600\\): a PHI loses a value that "
               "the pass has hoisted",
     .Remove = hoistableInputOfPhi},
    {.Name = "r600-structurizer-irreducible",
     .Summary =
         "R600 does not run fix-irreducible first, and a back edge is lost",
     .Titles = "wrong in structurizecfg \\(r600\\): a path changes in a "
               "function with an irreducible loop",
     .Remove = irreducibleLoop},
    {.Name = "r600-structurizer-lost-loop",
     .Summary =
         "R600 does not run unify-loop-exits first, and a back edge is lost",
     .Titles = "wrong in structurizecfg .*: the blocks run in another order",
     .Remove = loopWithSeveralExits},
};

ArrayRef<KnownBug> singlePassBugs() { return SinglePassBugs; }

} // namespace rafuzz
