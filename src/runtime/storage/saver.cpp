#include "runtime/storage/saver.hpp"

#include "sim/answers/totals.hpp"

namespace thorp {

Saver::~Saver() {
    {
        const std::scoped_lock lock(mutex_);
        stopping_ = true;
    }
    changed_.notify_all();
    if (thread_.joinable()) {
        thread_.join();
    }
}

bool Saver::begin() {
    Phase seen = phase_;
    return (seen == Phase::idle || seen >= Phase::ready) &&
           phase_.compare_exchange_strong(seen, Phase::wanted);
}

void Saver::update(Phase seen, const World& world, Jobs& jobs) {
    try {
        if (seen == Phase::wanted) {
            // With a little to spare, for those who come meanwhile.
            constexpr uint32_t spare_people = 256;
            people_ = person_slot_count(world) + spare_people;
            hand_over(Phase::making_room);
        }
        if (seen == Phase::has_room || (!threaded_ && phase_ == Phase::has_room)) {
            const ProfileScope profile("snapshot");
            snapshot_.take(world, jobs);
            hand_over(Phase::packing);
        }
    } catch (const std::exception&) {
        phase_ =
            Phase::failed; // For want of memory or a thread. The town is none the worse for it.
    }
}

void Saver::hand_over(Phase phase) {
    {
        const std::scoped_lock lock(mutex_);
        phase_ = phase;
    }
    if (!threaded_) {
        work();
    } else if (thread_.joinable()) {
        changed_.notify_all();
    } else {
        thread_ = context_.start_thread([this] { serve(); });
    }
}

void Saver::work() noexcept {
    const ProfileScope profile("saving");
    try {
        if (phase_ == Phase::making_room) {
            save_ = Bytes();
            snapshot_.clear();
            snapshot_.make_room(people_);
            phase_ = Phase::has_room;
            return;
        }
        save_ = pack_save(snapshot_.town(), snapshot_.awake(), snapshot_.write());
        snapshot_.clear();
        phase_ = Phase::ready;
    } catch (const std::exception&) {
        snapshot_.clear();
        phase_ = Phase::failed;
    }
}

void Saver::serve() noexcept {
    std::unique_lock lock(mutex_);
    while (true) {
        changed_.wait(lock, [this] {
            return stopping_ || phase_ == Phase::making_room || phase_ == Phase::packing;
        });
        if (stopping_) {
            return;
        }
        lock.unlock();
        work();
        lock.lock();
    }
}

} // namespace thorp
