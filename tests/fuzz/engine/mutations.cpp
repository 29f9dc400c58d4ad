#include "fuzz/engine/mutations.hpp"

#include "fuzz/targets/parts.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

namespace thorp::fuzz {
namespace {

using Dice = std::minstd_rand;

constexpr std::string_view digits = "0123456789.-";
constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_";
constexpr uint8_t varint_goes_on = 0x80;

template <class Items> auto one_of(const Items& items, Dice& dice) {
    return items[dice() % items.size()];
}

/// A run of these letters, at or after a random place. Empty if there is none.
std::string_view some_run(std::string_view text, std::string_view among, Dice& dice) {
    const size_t inside = std::min(text.find_first_of(among, dice() % text.size()), text.size());
    const size_t first = text.substr(0, inside).find_last_not_of(among) + 1;
    return text.substr(first, text.find_first_not_of(among, inside) - first);
}

/// From one `mark` up to the next.
std::string_view some_stretch(std::string_view text, std::string_view mark, Dice& dice) {
    const size_t first = std::min(text.find(mark, dice() % text.size()), text.size());
    return text.substr(first, text.find(mark, first + 1) - first);
}

void replace(std::string& text, std::string_view inside, const std::string& with) {
    text.replace(static_cast<size_t>(inside.data() - text.data()), inside.size(), with);
}

void drop_or_copy(std::string& input, std::string_view mark, Dice& dice) {
    const std::string copy(dice() % 3 == 0 ? "" : some_stretch(input, mark, dice));
    const std::string_view place = some_stretch(input, mark, dice);
    replace(input, copy.empty() ? place : place.substr(0, 0), copy);
}

void mutate_text(std::string& input, Dice& dice) {
    // The ends of the usual ranges, and of the types.
    static constexpr std::array numbers{
        "0",      "-1",    "1",          "0.5",        "0.1",        "0.05",   "0.01",    "0.001",
        "1e-9",   "1e-40", "10",         "64",         "100",        "-100",   "255",     "256",
        "1000",   "3600",  "10000",      "65536",      "1e5",        "249000", "-249000", "1e6",
        "1e9",    "-1e9",  "2147483647", "4294967295", "4294967296", "1e19",   "3e38",    "1e308",
        "-1e308", "nan",   "inf",        "[]",         "\"\""};
    switch (dice() % 8) {
    case 0:
    case 1:
        replace(input, some_run(input, digits, dice), one_of(numbers, dice));
        break;
    case 2:
    case 3:
        replace(input, some_run(input, digits, dice), std::to_string(dice() % 40));
        break;
    case 4:
        replace(input, some_run(input, digits, dice), std::string(some_run(input, digits, dice)));
        break;
    case 5:
        replace(input, some_run(input, letters, dice), std::string(some_run(input, letters, dice)));
        break;
    default:
        drop_or_copy(input, dice() % 2 == 0 ? "\n" : ",", dice);
    }
}

void write_varint(std::string& input, size_t at, int64_t value) {
    size_t end = at;
    while (end + 1 < input.size() && static_cast<uint8_t>(input[end]) >= varint_goes_on) {
        ++end;
    }
    std::string bytes;
    uint64_t rest = static_cast<uint64_t>(value) << 1U ^ (value < 0 ? UINT64_MAX : 0);
    for (; rest >= varint_goes_on; rest >>= 7U) {
        bytes.push_back(static_cast<char>(rest | varint_goes_on));
    }
    input.replace(at, end + 1 - at, bytes + static_cast<char>(rest));
}

void mutate_binary(std::string& input, Dice& dice) {
    static constexpr std::array floats{0.0F, -1.0F, 1e-30F, 1.0F, 8000.0F, -8000.0F, 1e9F, 1e29F};
    const size_t at = dice() % input.size();
    switch (dice() % 8) {
    case 0:
    case 1: // The next or the last value of a whole number.
        input[at] = static_cast<char>(input[at] + (dice() % 2 == 0 ? 2 : -2));
        break;
    case 2:
    case 3:
    case 4:
        write_varint(input, at, static_cast<int64_t>(dice() % 12) - 1);
        break;
    case 5:
        write_varint(input, at, (int64_t{1} << dice() % 63) - 1);
        break;
    case 6: {
        const auto bytes = std::bit_cast<std::array<char, sizeof(float)>>(one_of(floats, dice));
        input.replace(at, bytes.size(), bytes.data(), bytes.size());
        break;
    }
    default:
        drop_or_copy(input, part_mark, dice);
    }
}

} // namespace

void mutate(std::string& input, Form form, Dice& random) {
    if (!input.empty()) {
        form == Form::text ? mutate_text(input, random) : mutate_binary(input, random);
    }
}

} // namespace thorp::fuzz
