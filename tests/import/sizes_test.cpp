// Programs that were built against other headers than thorp-import's.
#include "support/sizes.hpp"
#include "thorp/import.h"

namespace thorp::testing {
namespace {

TEST(ImportSizes, ADefOfAnotherSizeIsRefused) {
    thorp_import* import = nullptr;
    expect_size_checked(
        "thorp_import_def", thorp_import_def_init,
        [&](auto* it) { return thorp_import_create(it, &import); }, thorp_import_last_error);
    EXPECT_EQ(import, nullptr);
}

} // namespace
} // namespace thorp::testing
