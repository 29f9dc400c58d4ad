// One scene, one hash: with any compiler, processor and number of workers. A commit that changes
// the hash says why.
#include "thorp/thorp.hpp"

#include <array>
#include <cstdio>

namespace {

constexpr std::string_view pinned = R"("hash":"50c0afe55212c71b")";

/// A morning in Birka, watched at the market, where a cart is left in the way.
bool run_scene(const thorp::Town& town, uint32_t workers) {
    thorp::WorldDef def;
    def.town = town.get();
    def.seed = 815;
    def.worker_count = workers;
    thorp::ObserveDef observer;
    observer.key = thorp::text("camera");
    observer.position.at = {60, 0, 0};
    observer.radius = 120;
    const std::array<thorp_vec3, 4> outline{
        {{58.1, -1.3, 0}, {61.7, 0.2, 0}, {59.9, 6.4, 0}, {56.6, 5.1, 0}}};
    thorp::ObstacleDef cart;
    cart.key = thorp::text("cart");
    cart.points = outline.data();
    cart.point_count = outline.size();

    thorp::World world;
    thorp::Reader reader;
    thorp_text summary{};
    const bool ran = world.create(def) == THORP_OK && world.step(150000) == THORP_OK &&
                     world.observe(observer) == THORP_OK && world.step(30000) == THORP_OK &&
                     world.block(cart) == THORP_OK && world.step(30000) == THORP_OK &&
                     world.begin_read(0, reader) == THORP_OK && reader.summary(summary) == THORP_OK;
    std::printf("%u workers: %s\n", workers, ran ? summary.data : thorp_last_error());
    return ran && thorp::view_of(summary).find(pinned) != std::string_view::npos;
}

} // namespace

int main() {
    thorp_file file{};
    thorp::TownDef def;
    def.files = &file;
    def.file_count = 1;
    thorp::Town town;
    if (thorp_built_in_file(thorp::text("birka"), &file) != THORP_OK ||
        town.create(def) != THORP_OK) {
        std::puts(thorp_last_error());
        return 1;
    }
    return run_scene(town, 0) && run_scene(town, 3) ? 0 : 1;
}
