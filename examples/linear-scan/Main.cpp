#include "LinearScan.h"
#include "rafuzz/Text.h"

int main() {
  return rafuzz::problem::serve(linear_scan::Declared, linear_scan::allocate);
}
