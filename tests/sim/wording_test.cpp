// A wording's code can come from another machine, so nothing in it may do harm.
#include "base/random.hpp"
#include "sim/wording/rendering.hpp"

#include <gtest/gtest.h>

namespace thorp::testing {
namespace {

TEST(Wordings, ADamagedCodeStillGivesBoundedText) {
    const Wording who = Wording::person(Wording::Gender::female, Wording::Part::other)
                            .fill("subject", Wording::verbatim("Ada"))
                            .fill("object", Wording::name("person", "Ada"));
    const String code =
        Wording::text({}, "{what}, {who:he|she|{who/a|b|c}}. {{")
            .fill("what", Wording::counted("n", "one {who}", "{count} {who}", 3).fill("who", who))
            .fill("who", who)
            .code();
    ASSERT_EQ(render(Language(), code), "3 Ada, she. {");
    constexpr std::string_view letters = "\1\2\3\4{}|:/.ptn";
    for (uint64_t seed = 0; seed < 20000; ++seed) {
        Random random(seed, Purpose::line);
        String damaged = code;
        for (uint32_t change = random.below(6); change-- > 0;) {
            const uint32_t at = random.below(static_cast<uint32_t>(damaged.size()));
            random.below(2) == 0 ? damaged.insert(at, 1, letters[random.below(letters.size())])
                                 : damaged.erase(at, 1);
        }
        ASSERT_LT(render(Language(), damaged).size(), 2 * damaged.size()) << seed;
    }
}

TEST(Wordings, OneThatWouldGrowWithoutEndIsCutShort) {
    Wording wording = Wording::verbatim({});
    for (int depth = 0; depth < 40; ++depth) {
        wording = Wording::text({}, "{a}{a}{a}{a}{a}{a}{a}{a}.").fill("a", wording);
    }
    EXPECT_LE(render(Language(), wording).size(), 8192U);
}

} // namespace
} // namespace thorp::testing
