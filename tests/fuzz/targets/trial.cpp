#include "fuzz/targets/trial.hpp"

#include "fuzz/targets/worlds.hpp"
#include "sim/life/life.hpp"

#include <stdexcept>

namespace thorp::fuzz {
namespace {

constexpr Time watched_ms = 400;
constexpr Time skipped_ms = 90000;
constexpr uint32_t people_asked_about = 3;

void expect_no_failure(thorp_status status, const char* what) {
    expect(status != THORP_ERROR_FAILED && status != THORP_ERROR_OUT_OF_MEMORY, what);
}

/// Which ones depends on the time, so that different inputs ask about different people.
void ask_about_people(thorp_reader* reader) {
    const People& people = reader->world->life().people();
    const auto first = static_cast<uint32_t>(reader->world->clock().now() / life_step);
    for (uint32_t index = 0; index < std::min(people_asked_about, people.slot_count()); ++index) {
        const thorp_person_id person{people.id_of((first + index) % people.slot_count()).bits()};
        thorp_text json{};
        expect_no_failure(thorp_reader_explain(reader, person, &json), "an explanation");
        expect_no_failure(thorp_reader_life(reader, person, &json), "a life story");
    }
}

} // namespace

void expect(bool holds, const char* what) {
    if (!holds) {
        throw std::logic_error(std::string("expected ") + what + "; " + thorp_last_error());
    }
}

bool try_step(thorp_world& world, int64_t milliseconds) {
    const thorp_status status = thorp_world_step(&world, milliseconds);
    expect(world.driver.failure() == nullptr, "the world to go on");
    for (const ChannelKind channel : {ChannelKind::crucial, ChannelKind::background}) {
        while (world.driver.take_events(channel, UINT32_MAX, [](const thorp_event&) {}) > 0) {
        }
    }
    return status == THORP_OK || status == THORP_ERROR_BUSY;
}

void try_questions(thorp_world& world) {
    thorp_reader* reader = nullptr;
    expect(thorp_world_begin_read(&world, 0, &reader) == THORP_OK, "a read window");
    thorp_text json{};
    expect_no_failure(thorp_reader_ledger(reader, &json), "a ledger");
    expect_no_failure(thorp_reader_session(reader, &json), "a session's report");
    ask_about_people(reader);
    thorp_reader_end(reader);
}

void try_living(thorp_world& world) {
    try_step(world, watched_ms);
    try_questions(world);
    world.driver.send(ChannelKind::crucial, Skip{skipped_ms});
    try_step(world, skipped_ms + life_step);
}

void try_saving(thorp_world& world) {
    const World* state = world.driver.begin_read({});
    world.driver.end_read();
    const Objection objection = objection_to([&] {
        const Bytes save = pack_save(state->town(), {}, write_state(*state), Packing::none);
        Driver::Settings settings = small_settings();
        settings.save = save;
        static_cast<void>(make_world(state->shared_town(), settings));
    });
    if (!objection.empty()) {
        throw std::logic_error("expected the world to be saved and loaded; " + objection);
    }
}

} // namespace thorp::fuzz
