#pragma once

#include "base/context.hpp"
#include "runtime/session/coop/host_link.hpp"
#include "runtime/storage/save.hpp"

#include <atomic>

namespace thorp {

/// A guest before it has a world: it gets a snapshot from the host, and bakes the town that is in
/// it.
class Joining {
public:
    /// The numbers are those of the public API.
    enum class Stage : uint8_t { connecting, receiving, baking, ready };

    explicit Joining(std::shared_ptr<HostLink> link) : link_(std::move(link)) {}
    ~Joining();
    Joining(const Joining&) = delete;
    Joining& operator=(const Joining&) = delete;

    /// It never waits. Throws InputError if the guest is refused, or finds no host.
    [[nodiscard]] Stage update();

    /// Null once a world has taken it.
    [[nodiscard]] std::shared_ptr<HostLink>& link() { return link_; }
    // When it is ready.
    [[nodiscard]] const Shared<Town>& town() const { return town_; }
    [[nodiscard]] const Bytes& save() const { return save_; }
    [[nodiscard]] bool is_ready() const {
        return is_baked_ && town_ != nullptr && link_ != nullptr;
    }

private:
    void bake(const PackSource& source) noexcept;

    std::shared_ptr<HostLink> link_;
    ThreadContext context_{"thorp sync", ContextKind::sync};
    Bytes save_;
    // The sync thread's, until it is baked.
    Shared<Town> town_;
    std::exception_ptr failure_;
    std::atomic<bool> is_baked_ = false;
    std::thread thread_;
};

} // namespace thorp
