#pragma once

#include "support/scene.hpp"

namespace thorp::testing {

class SealLog final : public SealListener {
public:
    void on_seal(std::span<const uint8_t> seal) override {
        seals.emplace_back(seal.begin(), seal.end());
    }
    std::vector<Bytes> seals;
};

/// A bare world that starts from a snapshot and knows nothing but the log. It has no planner and
/// no workers, and uses the kernels that need no AVX2.
class Follower final : private EventSink {
public:
    Follower(Shared<Town> town, const Bytes& snapshot)
        : replica_(std::move(town), {jobs_, *this, baseline_kernels}) {
        const ThreadContext::Scope scope(context_);
        replica_.load(OpenSave(snapshot));
    }

    void follow(const Bytes& seal, bool drop_caches) {
        const ThreadContext::Scope scope(context_);
        if (drop_caches) {
            replica_.reset_caches();
        }
        replica_.run(parse_seal(seal));
    }

    [[nodiscard]] const World& world() const { return replica_.world(); }

private:
    void emit(Time /*time*/, const Event& /*event*/) override {}

    ThreadContext context_{"follower", ContextKind::simulation};
    SerialJobs jobs_;
    Replica replica_;
};

} // namespace thorp::testing
