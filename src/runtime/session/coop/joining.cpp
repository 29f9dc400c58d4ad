#include "runtime/session/coop/joining.hpp"

namespace thorp {

Joining::~Joining() {
    if (thread_.joinable()) {
        thread_.join();
    }
}

Joining::Stage Joining::update() {
    require(link_ != nullptr, "a world has been made of this already");
    link_->receive([](std::span<const uint8_t> /*hint*/) {});
    link_->send();
    if (save_.empty() && link_->next() != nullptr) {
        save_ = decode<SnapshotMessage>(link_->take().message).save;
        require(!save_.empty(), "the host sent an empty snapshot");
        if (link_->transport().is_simulated()) {
            const ThreadContext::Scope scope(context_);
            bake(link_->source());
        } else {
            thread_ = context_.start_thread([this, source = link_->source()] { bake(source); });
        }
    }
    require(!link_->is_over(), link_->cause());
    if (is_baked_ && failure_) {
        std::rethrow_exception(failure_);
    }
    if (!save_.empty()) {
        return is_baked_ ? Stage::ready : Stage::baking;
    }
    return link_->state() == HostLink::State::linked ? Stage::receiving : Stage::connecting;
}

void Joining::bake(const PackSource& source) noexcept {
    try {
        town_ = share(OpenSave(save_).town(source));
    } catch (...) {
        failure_ = std::current_exception();
    }
    is_baked_ = true;
}

} // namespace thorp
