#include "serve/status.hpp"

#include "common/answers.hpp"

namespace app {

void print_realm_status(const NatsOptions& options, bool as_json) {
    const Realm realm = open_realm(options);
    thorp_text text{};
    check_realm(thorp_realm_status(realm.get(), &text), "--nats");
    if (as_json) {
        fmt::print("{}\n", thorp::view_of(text));
        return;
    }
    const Json status = parse_answer(text);
    fmt::print("{:<20} {:<8} {:>12} {:>9} {:>10} {:>10}  {}\n", "Town", "State", "Time (s)",
               "Lag (s)", "On the way", "Stored kB", "Holder");
    for (const Json& town : status.at("towns")) {
        const auto thousands = [&](const char* name) { return town.at(name).get<double>() / 1000; };
        fmt::print("{:<20} {:<8} {:>12.1f} {:>9.1f} {:>10} {:>10.0f}  {}\n",
                   town.at("name").get<std::string>(), town.at("state").get<std::string>(),
                   thousands("time_ms"), thousands("lag_ms"), town.at("on_the_way").get<uint64_t>(),
                   thousands("stored_bytes"), town.at("holder").get<std::string>());
    }
}

} // namespace app
