#include "sim/world/state.hpp"

#include "base/hash.hpp"
#include "base/json_writer.hpp"
#include "sim/content/town_source.hpp"
#include "sim/life/life.hpp"

namespace thorp {
namespace {

class GapWriter final : public BinaryWriter {
public:
    GapWriter(Bytes& output, size_t& gap) : BinaryWriter(output), output_(output), gap_(gap) {}

    bool leaves_gap() override {
        gap_ = output_.size();
        return true;
    }

private:
    const Bytes& output_;
    size_t& gap_;
};

constexpr uint32_t people_per_slice = 1024;

class SliceHasher final : public Hasher {
public:
    SliceHasher(const Life& life, uint32_t slice) : life_(life), slice_(slice) {}

    bool leaves_gap() override {
        if (slice_ == no_index) {
            return false;
        }
        auto& people =
            const_cast<PersonTables&>(life_.people().tables()); // Only a reader ever stores.
        const PersonLimits limits = life_.limits();
        const uint32_t first = slice_ * people_per_slice;
        for (uint32_t slot = first; slot < std::min(people.size(), first + people_per_slice);
             ++slot) {
            describe_person(*this, people, slot, limits);
        }
        return true;
    }

private:
    const Life& life_;
    uint32_t slice_;
};

void describe_all(Archive& archive, const World& world) {
    for (Subsystem* subsystem : world.subsystems()) {
        archive.begin_record(subsystem->name());
        subsystem->describe_state(archive);
        archive.end_record();
    }
}

} // namespace

uint32_t slice_count_of(const World& world) {
    return 1 + world.life().people().slot_count() / people_per_slice;
}

Hashes hash_state(const World& world, uint32_t slice) {
    Hashes hashes;
    for (Subsystem* subsystem : world.subsystems()) {
        SliceHasher hasher(world.life(), slice);
        subsystem->describe_state(hasher);
        hashes.by_subsystem.emplace_back(subsystem->name(), hasher.finish());
        hashes.whole = hash_combine(hashes.whole, hashes.by_subsystem.back().second);
    }
    return hashes;
}

String dump_state(const World& world) {
    JsonWriter json;
    JsonArchive archive(json);
    json.begin_object();
    json.hexadecimal("town", world.town().content.fingerprint);
    describe_all(archive, world);
    json.end_object();
    return json.take();
}

Bytes write_state(const World& world) {
    Bytes state;
    BinaryWriter writer(state);
    describe_all(writer, world);
    return state;
}

void read_state(World& world, BinaryReader& reader) {
    describe_all(reader, world);
    require(reader.rest().empty(), "the save goes on past its end");
    world.reset_caches();
}

Vector<Shared<ZoneDetail>> awake_details(const World& world) {
    Vector<Shared<ZoneDetail>> details;
    for (const uint32_t zone : world.ground().awake_zones()) {
        details.push_back(world.ground().detail_of(zone));
    }
    return details;
}

struct Snapshot::CopiedPeople {
    std::optional<PersonLimits> limits;
    PersonTables tables;
};

Snapshot::Snapshot() = default;
Snapshot::~Snapshot() = default;

void Snapshot::make_room(uint32_t people) {
    if (people_ == nullptr) {
        people_ = make_owned<CopiedPeople>();
    }
    people_->tables.grow_to(people);
}

void Snapshot::clear() noexcept {
    people_ = nullptr;
    town_ = nullptr;
    awake_.clear();
    rest_ = Bytes();
}

void Snapshot::take(const World& world, Jobs& jobs) {

    town_ = world.shared_town();
    awake_ = awake_details(world);
    GapWriter writer(rest_, gap_);
    describe_all(writer, world);
    make_room(0);
    people_->limits.emplace(world.life().limits());
    people_->tables.copy_from(world.life().people().tables(), jobs);
}

Bytes Snapshot::write() {
    const auto gap = rest_.begin() + static_cast<ptrdiff_t>(gap_);
    Bytes state(rest_.begin(), gap);
    THORP_ASSERT(people_ != nullptr);
    if (const std::optional<PersonLimits>& limits = people_->limits) {
        BinaryWriter writer(state);
        describe_people(writer, people_->tables, *limits);
    }
    state.insert(state.end(), gap, rest_.end());
    return state;
}

} // namespace thorp
