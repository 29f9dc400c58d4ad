#include "fuzz/targets/worlds.hpp"

#include "fuzz/targets/trial.hpp"
#include "sim/content/town_source.hpp"

namespace thorp::fuzz {
namespace {

constexpr size_t small_town_bytes = size_t{8} << 20U;
constexpr size_t small_channel_bytes = size_t{64} << 10U;
constexpr uint32_t few_people = 6;
constexpr float observer_radius_m = 60;

std::atomic<size_t> town_bytes = 0;

void* allocate_for_town(void* limit, uint64_t size, uint64_t alignment) {
    if (town_bytes + size > *static_cast<const size_t*>(limit)) {
        return nullptr;
    }
    town_bytes += size;
    return ::operator new(size, std::align_val_t(alignment));
}

void release_for_town(void* /*limit*/, void* block, uint64_t size, uint64_t alignment) {
    town_bytes -= size;
    ::operator delete(block, std::align_val_t(alignment));
}

} // namespace

Objection objection_to(FunctionRef<void()> work) {
    ThreadContext context("fuzzing", ContextKind::visiting);
    const ThreadContext::Scope scope(context);
    try {
        work();
    } catch (const InputError& error) {
        return error.what();
    }
    return {};
}

Shared<Town> make_small_town(FunctionRef<Town()> make) {
    static size_t limit = 0;
    limit = town_bytes + small_town_bytes;
    try {
        const AllocatorScope allocator({allocate_for_town, release_for_town, &limit});
        ThreadContext context("baking", ContextKind::visiting);
        const ThreadContext::Scope scope(context);
        return share(make());
    } catch (const std::bad_alloc&) {
        refuse("the town is too large for a trial");
    }
}

Shared<Town> compile_small_town(std::span<const SourceFile> files, const LevelSource& level) {
    static const Node rules = parse_document(built_in_file("rules"));
    return make_small_town([&] {
        Vector<Node> documents{rules};
        for (const SourceFile& file : files) {
            documents.push_back(parse_document(file));
        }
        return Town(compile_documents(documents, level, "the level"));
    });
}

Driver::Settings small_settings() {
    Driver::Settings settings;
    settings.events.channel_bytes = small_channel_bytes;
    settings.streaming.loaders.first_wait = 1;
    return settings;
}

Owned<thorp_world> make_world(Shared<Town> town, const Driver::Settings& settings) {
    return make_owned<thorp_world>(std::move(town), Space(default_space), settings);
}

void try_town(const Shared<Town>& town) {
    Driver::Settings settings = small_settings();
    settings.people = std::min(few_people, town->usual_population());
    const Owned<thorp_world> world = make_world(town, settings);
    world->driver.send(ChannelKind::crucial, Observe{"camera", {}, observer_radius_m});
    const uint32_t last_zone = count_of(town->zones) - 1;
    world->driver.send(ChannelKind::crucial,
                       Observe{"second", {{}, 0, last_zone}, observer_radius_m});
    try_living(*world);
    try_saving(*world);
}

} // namespace thorp::fuzz
