// A passage from another town, without its checksum and its base64, which the village then admits.
#include "sim/life/abroad/passage.hpp"

#include "base/base64.hpp"
#include "base/binary_archive.hpp"
#include "base/hash.hpp"
#include "fuzz/targets/trial.hpp"
#include "fuzz/targets/village.hpp"
#include "fuzz/targets/worlds.hpp"

namespace thorp::fuzz {
namespace {

thorp_text text_for(std::string_view text) { return {text.data(), text.size()}; }

Owned<thorp_world> village_named(std::string_view name) {

    Driver::Settings settings = small_settings();
    settings.people = 6;

    Owned<thorp_world> world = make_world(village_town(), settings);
    expect(thorp_world_name_town(world.get(), text_for(name), nullptr) == THORP_OK, "a name");
    return world;
}

} // namespace

Objection run_passage(std::string_view input) {
    Bytes bytes(input.begin(), input.end());
    uint64_t checksum = hash_text(input);
    BinaryWriter(bytes).field("checksum", checksum);
    const String text = to_base64(bytes);
    if (Objection objection = objection_to([&] { static_cast<void>(read_passage(text)); });
        !objection.empty()) {
        return objection;
    }
    const Owned<thorp_world> world = village_named("south");
    if (thorp_world_admit(world.get(), text_for(text), nullptr) != THORP_OK) {
        return thorp_last_error();
    }
    try_living(*world);
    try_questions(*world);
    try_saving(*world);
    return {};
}

Inputs passage_seeds() {
    constexpr int64_t an_hour_ms = 180000;
    const Owned<thorp_world> world = village_named("north");
    try_step(*world, an_hour_ms);
    expect(thorp_world_send_to(world.get(), {{}, text_for("citizen-1")}, text_for("south"),
                               THORP_SEND_HOUSEHOLD, nullptr) == THORP_OK,
           "someone to be sent");
    try_step(*world, 0);
    thorp_reader* reader = nullptr;
    thorp_text json{};
    expect(thorp_world_begin_read(world.get(), 0, &reader) == THORP_OK &&
               thorp_reader_departures(reader, 1, &json) == THORP_OK,
           "departures");
    std::string_view text(json.data, json.size);
    text = text.substr(0, text.rfind('"'));
    const Bytes bytes = from_base64(text.substr(text.rfind('"') + 1)).value_or(Bytes());
    thorp_reader_end(reader);
    expect(bytes.size() > sizeof(uint64_t), "a passage");
    return {{"household", std::string(bytes.begin(), bytes.end() - sizeof(uint64_t))}};
}

} // namespace thorp::fuzz
