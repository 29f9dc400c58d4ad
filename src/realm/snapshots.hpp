#pragma once

#include "realm/jetstream.hpp"

namespace thorp::realm {

/// A town's bucket in NATS's object store. libnats 3.4 has no calls for that store, which is a
/// stream of chunks and descriptions, so this writes those itself.
class Snapshots {
public:
    Snapshots(JetStream& nats, const std::string& town);

    void add_bucket();
    /// Each try has a new name, so that what is left of a failed one does no harm.
    [[nodiscard]] Extent put(std::string_view object);
    [[nodiscard]] std::string get(const Extent& extent);
    void remove_older_than(const Extent& kept);

private:
    [[nodiscard]] Message message_at(uint64_t sequence);
    [[nodiscard]] std::string chunk_subject(const std::string& id) const;
    [[nodiscard]] std::string info_subject(const std::string& name) const;

    JetStream& nats_;
    std::string bucket_;
    std::string stream_;
};

} // namespace thorp::realm
