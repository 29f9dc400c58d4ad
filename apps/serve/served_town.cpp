#include "serve/served_town.hpp"

#include <unistd.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <thread>

namespace app {
namespace {

constexpr std::chrono::milliseconds retry_interval(50);
/// A process that is asked to stop waits this long for NATS.
constexpr std::chrono::seconds stopping_patience(5);

std::atomic<bool> has_stop_signal = false;

extern "C" void note_stop_signal(int /*signal*/) { has_stop_signal = true; }

std::string holder_name() {
    std::array<char, 128> host{};
    std::string name = gethostname(host.data(), host.size() - 1) == 0 ? host.data() : "";
    std::erase_if(name, [](char c) { return c <= ' ' || c > '~'; });
    return fmt::format("{}:{}", name, getpid());
}

uint32_t whole_milliseconds(double seconds) {
    return static_cast<uint32_t>(std::lround(seconds * 1000));
}

} // namespace

void catch_stop_signals() {
    std::signal(SIGINT, note_stop_signal);
    std::signal(SIGTERM, note_stop_signal);
}

bool is_asked_to_stop() { return has_stop_signal; }

ServedTown::ServedTown(Realm& realm, Metrics& metrics, const ServerOptions& server,
                       const ServedOptions& options)
    : metrics_(metrics), server_(server), options_(options) {
    const std::string holder = holder_name();
    thorp::Initialised<thorp_tenure_def, thorp_tenure_def_init> def;
    def.town = thorp::text(options.name);
    def.holder = thorp::text(holder);
    def.lease_milliseconds = whole_milliseconds(server.lease_s);
    def.snapshot_milliseconds = whole_milliseconds(server.snapshot_s);
    check_realm(thorp_tenure_create(realm.get(), &def, tenure_.put()), "--name");
    publish_counts(false);
}

void ServedTown::tell(const std::string& news) {
    if (std::exchange(told_, news) != news) {
        fmt::print(stderr, "thorp: {}: {}\n", options_.name, news);
    }
}

void ServedTown::publish_counts(bool is_held) {
    thorp::Initialised<thorp_tenure_counts, thorp_tenure_counts_init> counts;
    check_realm(thorp_tenure_copy_counts(tenure_.get(), &counts), options_.name);
    metrics_.set(options_.name, is_held, counts);
}

std::optional<bool> ServedTown::is_free() {
    uint32_t is_so = 0;
    const thorp_status status = thorp_tenure_watch(tenure_.get(), &is_so);
    if (status == THORP_ERROR_BUSY) {
        tell(fmt::format("waiting: {}", thorp_realm_last_error()));
        return std::nullopt;
    }
    check_realm(status, options_.name);
    return is_so != 0;
}

bool ServedTown::claim() {
    const thorp_status status = thorp_tenure_claim(tenure_.get(), &save_, &bookmark_);
    if (status == THORP_ERROR_BUSY) {
        tell(fmt::format("waiting: {}", thorp_realm_last_error()));
        return false;
    }
    check_realm(status, options_.name);
    return true;
}

bool ServedTown::run() {
    run_town(options_.run, this);
    return !hands_over();
}

void ServedTown::prepare(thorp_world_def& def) {
    def.flags |= THORP_WORLD_RECORDS;
    def.hash_milliseconds = 0;
    def.save = save_;
    def.host = thorp_tenure_transport(tenure_.get(), def.host);
}

void ServedTown::begin(thorp::World& world, int64_t& sent_until) {
    sent_until = resumes() ? bookmark_ : sent_until;
    thorp::View view;
    check(world.copy_view(view));
    keep(world, sent_until);
    tell(fmt::format("{} at {} s", resumes() ? "taken over" : "begun",
                     static_cast<double>(view.time_milliseconds) / 1000));
}

void ServedTown::keep(thorp::World& world, int64_t sent_until) {
    persist(thorp_tenure_update, world, sent_until);
}

void ServedTown::release(thorp::World& world, int64_t sent_until) {
    persist(thorp_tenure_release, world, sent_until);
    publish_counts(false);
    tell("released");
}

/// The town holds still in here for as long as NATS is away.
void ServedTown::persist(Call call, thorp::World& world, int64_t sent_until) {
    auto give_up_at = std::chrono::steady_clock::now() + stopping_patience;
    for (bool has_waited = false;; has_waited = true) {
        const thorp_status status = call(tenure_.get(), world.get(), sent_until);
        const auto now = std::chrono::steady_clock::now();
        give_up_at = is_asked_to_stop() ? give_up_at : now + stopping_patience;
        if (status != THORP_ERROR_BUSY || now > give_up_at) {
            check_realm(status, options_.name);
            publish_counts(true);
            if (has_waited) {
                tell("going on");
            }
            return;
        }
        tell(fmt::format("holding still: {}", thorp_realm_last_error()));
        publish_counts(true);
        std::this_thread::sleep_for(retry_interval);
    }
}

void ServedTown::note(const thorp_event& event) {
    const bool has_left = event.kind == THORP_EVENT_DEPARTED;
    if (server_.tells_of_journeys && (has_left || event.kind == THORP_EVENT_ADMITTED)) {
        fmt::print(stderr, "thorp: {}: {} {} {}\n", options_.name, thorp::view_of(event.person_key),
                   has_left ? "leaves for" : "arrives from", thorp::view_of(event.subject));
    }
}

void serve_town(const ServerOptions& server, const ServedOptions& options) {
    // A standby should not find out only when it is needed that its files are wrong.
    static_cast<void>(load_town(options.run.town));
    Realm realm = open_realm(server.nats);
    Metrics metrics(server.metrics);
    ServedTown town(realm, metrics, server, options);
    catch_stop_signals();
    while (!is_asked_to_stop()) {
        if (town.claim()) {
            town.run();
            return;
        }
        std::this_thread::sleep_for(server.watch_interval());
    }
}

} // namespace app
