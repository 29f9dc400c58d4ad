#include "base/binary_archive.hpp"
#include "base/error.hpp"
#include "base/hash_index.hpp"
#include "base/json_writer.hpp"
#include "base/random.hpp"

#include <gtest/gtest.h>

#include <set>

namespace thorp {
namespace {

TEST(Maths, TrigonometryAgreesWithTheStandardLibrary) {
    for (int step = -3000; step <= 3000; ++step) {
        const float radians = static_cast<float>(step) / 100;
        const Vec2 direction = direction_at(radians);
        ASSERT_NEAR(direction.x, std::cos(radians), 1e-6);
        ASSERT_NEAR(direction.y, std::sin(radians), 1e-6);
        ASSERT_NEAR(angle_of(direction * 3), std::atan2(direction.y, direction.x), 1e-5);
    }
}

TEST(Text, KnowsUtf8FromOtherBytes) {
    EXPECT_TRUE(is_key("Björkö 島 🛶"));
    for (const char* bad :
         {"", "a\nb", "\xC3", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\x80"}) {
        EXPECT_FALSE(is_key(bad)) << bad;
    }
    EXPECT_EQ(shortened("aö", 2), "a");
}

TEST(HashIndex, MatchesASetThroughCollisionsAndErasures) {
    HashIndex index;
    std::set<uint32_t> expected;
    Random random(1, Purpose::choice);
    for (int step = 0; step < 5000; ++step) {
        const uint32_t row = random.below(200);
        const uint64_t hash = uint64_t{row % 13} * 39;
        const bool found =
            index.find(hash, [&](uint32_t candidate) { return candidate == row; }) == row;
        ASSERT_EQ(found, expected.erase(row) == 1);
        if (found) {
            index.erase(hash, row);
        } else {
            index.insert(hash, row);
            expected.insert(row);
        }
    }
}

struct Sample {
    int64_t whole = 0;
    float share = 0;
    String key;
    Vector<Vec2> points;
    Ticket ticket = 0;
};

void describe(Archive& archive, Sample& sample) {
    archive.field("whole", sample.whole);
    archive.field("share", sample.share, {0, 1});
    archive.key("key", sample.key);
    archive.records("points", sample.points, 4);
    archive.ticket("ticket", sample.ticket);
}

uint64_t hash_of(Sample sample) {
    Hasher hasher;
    describe(hasher, sample);
    return hasher.finish();
}

TEST(Archive, OneDescriptionSavesLoadsHashesAndDumps) {
    Sample sample{INT64_MIN, 0.5F, "a\"b", {{1, -2}}, 7};
    Bytes bytes;
    BinaryWriter writer(bytes);
    describe(writer, sample);
    Sample loaded;
    BinaryReader reader(bytes);
    describe(reader, loaded);
    JsonWriter json;
    JsonArchive dump(json);
    dump.record({}, loaded);
    EXPECT_EQ(
        json.take(),
        R"({"whole":-9223372036854775808,"share":0.5,"key":"a\"b","points":[{"x":1,"y":-2}],"ticket":"0000000000000007"})");

    loaded.ticket = 8;
    EXPECT_EQ(hash_of(loaded), hash_of(sample));
    loaded.points[0].y = 2;
    EXPECT_NE(hash_of(loaded), hash_of(sample));
    for (size_t size = 0; size < bytes.size(); ++size) {
        BinaryReader cut({bytes.data(), size});
        EXPECT_THROW(describe(cut, loaded), InputError);
    }
}

TEST(Archive, RefusesWhatIsOutOfRange) {
    EXPECT_THROW(hash_of({0, std::nanf(""), "a", {}, 0}), InputError);
    EXPECT_THROW(hash_of({0, 0, "a", Vector<Vec2>(5), 0}), InputError);
}

} // namespace
} // namespace thorp
