// One scene, one hash: with any compiler, processor and number of workers. A commit that changes
// the hash says why.
#include "api/boundary.hpp"
#include "thorp/thorp.h"

#include <array>
#include <memory>

namespace thorp {
namespace {

constexpr std::string_view pinned_hash = "b0a0dca2d4066b56";

using OwnedTown = std::unique_ptr<thorp_town, decltype(&thorp_town_destroy)>;
using OwnedWorld = std::unique_ptr<thorp_world, decltype(&thorp_world_destroy)>;
using OwnedReader = std::unique_ptr<thorp_reader, decltype(&thorp_reader_end)>;

thorp_status create_birka(uint32_t worker_count, OwnedWorld& world) {
    thorp_file file{};
    thorp_built_in_file(thorp_c_text("birka"), &file);
    thorp_town_def town_def;
    thorp_town_def_init(&town_def, sizeof town_def);
    town_def.files = &file;
    town_def.file_count = 1;
    thorp_town* made_town = nullptr;
    if (const thorp_status status = thorp_town_create(&town_def, &made_town); status != THORP_OK) {
        return status;
    }
    const OwnedTown town(made_town, thorp_town_destroy);

    thorp_world_def def;
    thorp_world_def_init(&def, sizeof def);
    def.town = town.get();
    def.seed = 815;
    def.worker_count = worker_count;
    thorp_world* made = nullptr;
    const thorp_status status = thorp_world_create(&def, &made);
    world.reset(made);
    return status;
}

/// A morning that is watched at the market, where a cart is left in the way.
thorp_status run_morning(thorp_world* world) {
    thorp_observe_def observer;
    thorp_observe_def_init(&observer, sizeof observer);
    observer.key = thorp_c_text("camera");
    observer.position.at = {60, 0, 0};
    observer.radius = 120;
    const std::array<thorp_vec3, 4> outline{
        {{58.1, -1.3, 0}, {61.7, 0.2, 0}, {59.9, 6.4, 0}, {56.6, 5.1, 0}}};
    thorp_obstacle_def cart;
    thorp_obstacle_def_init(&cart, sizeof cart);
    cart.key = thorp_c_text("cart");
    cart.points = outline.data();
    cart.point_count = outline.size();

    thorp_status status = thorp_world_step(world, 150000);
    status = status != THORP_OK ? status : thorp_world_observe(world, &observer, nullptr);
    status = status != THORP_OK ? status : thorp_world_step(world, 30000);
    status = status != THORP_OK ? status : thorp_world_block(world, &cart, nullptr);
    return status != THORP_OK ? status : thorp_world_step(world, 30000);
}

thorp_status compare_hash(thorp_world* world) {
    thorp_reader* opened = nullptr;
    thorp_status status = thorp_world_begin_read(world, 0, &opened);
    const OwnedReader reader(opened, thorp_reader_end);
    thorp_text json{};
    status = status != THORP_OK ? status : thorp_reader_summary(reader.get(), &json);
    if (status != THORP_OK) {
        return status;
    }
    constexpr std::string_view label = R"("hash":")";
    const std::string_view summary(json.data, static_cast<size_t>(json.size));
    const std::string_view hash =
        summary.substr(summary.find(label) + label.size(), pinned_hash.size());
    require(hash == pinned_hash, "this build gives the hash ", hash, " and not ", pinned_hash,
            ", so it would not agree with other builds. Fused multiply-add and fast-math must be "
            "off wherever thorp is compiled");
    return THORP_OK;
}

} // namespace
} // namespace thorp

thorp_status thorp_self_test(uint32_t worker_count) {
    using namespace thorp;
    return guarded(
        [&] {
            OwnedWorld world(nullptr, thorp_world_destroy);
            thorp_status status = create_birka(worker_count, world);
            status = status != THORP_OK ? status : run_morning(world.get());
            return status != THORP_OK ? status : compare_hash(world.get());
        },
        THORP_ERROR_FAILED);
}
