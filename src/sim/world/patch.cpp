// Going on from a world of other files.

#include "base/binary_archive.hpp"
#include "base/sorted.hpp"
#include "sim/life/life.hpp"
#include "sim/world/world.hpp"

namespace thorp {
namespace {

/// The names that a lock may know people by, and that no table of the files has.
Vector<String> own_names_of(const People& people) {
    Vector<String> names;
    for (uint32_t slot = 0; slot < people.slot_count(); ++slot) {
        const Person& person = people[slot];
        if (person.alive && person.cast == no_index &&
            !person.key.view().starts_with(generated_key_prefix)) {
            names.emplace_back(person.key.view());
        }
        if (const Shared<Labels>& labels = person.labels(); person.alive && labels != nullptr) {
            names.insert(names.end(), labels->tags.begin(), labels->tags.end());
        }
    }
    sort_and_thin(names);
    return names;
}

} // namespace

void DetailLevels::take_over(const DetailLevels& old, const Translation& translation) {
    limit_ = old.limit_;
    for (Observe observer : old.observers_) {
        if (translation.zones.drops(observer.position.zone)) {
            translation.report.note("dropped", "observer", observer.key);
            continue;
        }
        observer.position = translation(observer.position);
        observers_.push_back(std::move(observer));
    }
    look_again();
}

void World::take_over(World& old, PatchReport& report) {
    Translation translation(old.town_->content, town_->content, old.clock_.calendar_now(), report);
    translation.own_names = own_names_of(old.life_->people());

    // Bodies stand on the old mesh, so they go, and come again on the new one.
    Patching before = old.life_->patching(translation);
    const Vector<Patching::Interrupted> users = before.put_things_down();
    while (old.crowd_.bodies().count() > 0) {
        old.detail_.hide(old.crowd_.bodies().person.back().slot);
    }
    before.let_go();

    Bytes time;
    BinaryWriter writer(time);
    old.clock_.describe_state(writer);
    BinaryReader reader(time);
    clock_.describe_state(reader);

    ground_.take_over(old.ground_, translation);
    Vector<Places::Upset> upsets =
        places_.take_over(old.places_, old.ground_, ground_, translation);
    places_.lay_out(old.life_->people().alive_count(), old.life_->circumstances().seed,
                    &translation);
    upsets.resize(places_.count());
    things_.take_over(old.things_, translation);
    life_->take_over(*old.life_, translation);
    questions_.take_over(old.questions_);
    detail_.take_over(old.detail_, translation);
    planning_.reset_caches();
    static_cast<void>(ground_.take_change());
    static_cast<void>(ground_.take_changed_zone());

    life_->patching(translation).settle(upsets, users, life_->circumstances().seed);
    ground_.end_patch();
    detail_.update(false);
}

} // namespace thorp
