#include "great_birka.hpp"

#include <array>
#include <cmath>

namespace bench {
namespace {

constexpr double great_birka_people_per_block = 62.5;

/// Birka draws these kinds of place itself. Here they are laid out, about as many to a person.
/// The places that its rules name by key are drawn too.
constexpr std::string_view great_birka_places = R"(
place_kind = [
  { key = "smithy", one_per = 50 },
  { key = "weaving_house", one_per = 47 },
  { key = "comb_maker", one_per = 100 },
  { key = "storehouse", one_per = 53 },
  { key = "jetty", one_per = 114 },
  { key = "fishing_shore", one_per = 400 },
  { key = "farm", one_per = 133 },
  { key = "gate", one_per = 267 },
  { key = "grove", one_per = 800 },
  { key = "well", one_per = 114 },
  { key = "meeting_place", one_per = 160 },
]
place = [
  { key = "thing-field", kind = "green", at = [44, 44] },
  { key = "hall", kind = "hall", at = [44, 4] },
]
)";

std::string_view birka_without_its_ground() {
    thorp_file file{};
    check(thorp_built_in_file(thorp::text("birka"), &file));
    const std::string_view whole = thorp::view_of(file.contents);
    return whole.substr(0, whole.find("\n[level]"));
}

} // namespace

std::string blocks_for(uint32_t people) {
    return block_town(
        static_cast<int>(std::ceil(std::sqrt(people / great_birka_people_per_block))));
}

thorp::Town great_birka(uint32_t people, const thorp_allocator& allocator,
                        std::string_view more_rules) {
    const std::string ground =
        fmt::format("{}{}\n{}", great_birka_places, blocks_for(people), more_rules);
    const std::array<thorp_file, 2> files{
        {{thorp::text("Birka's rules"), thorp::text(birka_without_its_ground())},
         {thorp::text("the benchmark's ground"), thorp::text(ground)}}};
    thorp::TownDef def;
    def.files = files.data();
    def.file_count = files.size();
    def.allocator = allocator;
    thorp::Town town;
    check(town.create(def));
    return town;
}

} // namespace bench
