// What thorp-realm reads from NATS. The first byte picks the reader.
#ifdef THORP_HAS_REALM
#include "fuzz/targets/targets.hpp"
#include "fuzz/targets/trial.hpp"
#include "realm/records.hpp"

namespace thorp::fuzz {

Objection run_realm(std::string_view input) {
    const std::string_view rest = input.substr(input.empty() ? 0 : 1);
    try {
        if (input.starts_with('e')) {
            expect(realm::write_entry(realm::read_entry(rest)) == rest, "the same entry");
        } else if (input.starts_with('c')) {
            expect(realm::write_commit(realm::read_commit(rest)) == rest, "the same commit");
        } else if (input.starts_with('x')) {
            expect(realm::write_extent(realm::read_extent(rest)) == rest, "the same extent");
        } else if (input.starts_with('l')) {
            static_cast<void>(realm::read_lease(realm::write_lease(realm::read_lease(rest))));
        } else if (input.starts_with('o')) {
            expect(realm::is_plain_name(realm::read_object_info(rest).id), "an id for a subject");
        } else {
            static_cast<void>(realm::read_message_answer(rest));
        }
    } catch (const realm::Failure& failure) {
        return failure.what();
    }
    return {};
}

Inputs realm_seeds() {
    const std::string commit = realm::write_commit({5000, 4950, "guests", "recording"});
    return {{"entry", "e" + realm::write_entry({realm::Entry::Kind::last_part, 7, 5000, commit})},
            {"commit", "c" + commit},
            {"extent", "x" + realm::write_extent({1, 3})},
            {"lease", "l" + realm::write_lease({"host:1", 7, 2000})},
            {"object", "o" + realm::write_object_info({"a", "b", "1", 9, 1, "SHA-256="})},
            {"message", R"(m{"message":{"seq":3,"data":"dGhvcnA="}})"},
            {"no-message", R"(m{"error":{"code":404,"err_code":10037}})"}};
}

} // namespace thorp::fuzz
#endif
