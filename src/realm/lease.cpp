#include "realm/lease.hpp"

#include "realm/names.hpp"

#include <utility>

namespace thorp::realm {
namespace {

constexpr uint32_t renewals_per_lease = 4;
/// After this, the thread that should run the town is taken to hang.
constexpr std::chrono::seconds longest_neglect(60);

} // namespace

Lease::Lease(JetStream& nats, const std::string& town, LeaseRecord own)
    : nats_(nats), subject_(names::lease_prefix + town), own_(std::move(own)) {}

Lease::~Lease() {
    try {
        release();
    } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): then it runs out.
    }
}

void Lease::look() {
    // If NATS does not answer, the count begins again: the holder could not renew either.
    const std::optional<Clock::time_point> since = std::exchange(unchanged_since_, std::nullopt);
    if (!since) {
        nats_.add_bucket(names::lease_bucket);
    }
    const Message latest = nats_.get_last(names::lease_stream, subject_).value_or(Message());
    try {
        seen_ = read_lease(latest.data);
    } catch (const Failure&) {
        seen_ = {"an unknown process", 0, own_.lease_ms}; // It runs out like any other.
    }
    unchanged_since_ = since && latest.sequence == revision_ ? *since : Clock::now();
    revision_ = latest.sequence;
}

bool Lease::is_free() {
    if (is_taken_) {
        return false;
    }
    const Clock::time_point asked_at = Clock::now();
    look();
    return seen_.holder.empty() || seen_.token == own_.token ||
           asked_at - unchanged_since_.value_or(asked_at) >= Milliseconds(seen_.lease_ms);
}

/// False if the lease is another's.
bool Lease::write(const LeaseRecord& record) {
    const std::optional<uint64_t> written = nats_.replace(revision_, subject_, write_lease(record));
    if (written) {
        revision_ = *written;
        return true;
    }
    look();
    if (seen_.token == own_.token) {
        put_off("an earlier write of the lease was not acknowledged");
    }
    return false;
}

void Lease::take() {
    if (!is_taken_) {
        if (!is_free() || !write(own_)) {
            put_off("the town is held by " + seen_.holder);
        }
        is_taken_ = true;
        kept_at_ = Clock::now();
        renewer_ = std::thread([this] { renew_until_stopped(); });
    }
    keep();
}

void Lease::keep() {
    const std::scoped_lock lock(mutex_);
    kept_at_ = Clock::now();
    if (lost_to_) {
        give_way("the town's lease has passed to " + *lost_to_);
    }
}

void Lease::renew_until_stopped() {
    const Milliseconds interval(own_.lease_ms / renewals_per_lease);
    std::unique_lock lock(mutex_);
    while (!lost_to_ && !stopping_.wait_for(lock, interval, [this] { return is_stopping_; })) {
        const bool is_wanted = Clock::now() - kept_at_ < longest_neglect;
        lock.unlock();
        bool is_lost = false;
        try {
            is_lost = is_wanted && !write(own_);
        } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the next may work.
        }
        lock.lock();
        if (is_lost) {
            lost_to_ = seen_.holder.empty() ? "another process" : seen_.holder;
        }
    }
    lock.unlock();
    nats_ReleaseThreadMemory();
}

void Lease::stop_renewing() {
    {
        const std::scoped_lock lock(mutex_);
        is_stopping_ = true;
    }
    stopping_.notify_all();
    if (renewer_.joinable()) {
        renewer_.join();
    }
}

void Lease::release() {
    stop_renewing();
    if (is_taken_ && !lost_to_) {
        static_cast<void>(write({})); // If it is another's by now, there is nothing to free.
    }
    is_taken_ = false;
}

} // namespace thorp::realm
