#include "realm/snapshots.hpp"

#include "realm/names.hpp"

namespace thorp::realm {

Snapshots::Snapshots(JetStream& nats, const std::string& town)
    : nats_(nats), bucket_(names::snapshot_bucket(town)), stream_(names::snapshot_stream(town)) {}

std::string Snapshots::chunk_subject(const std::string& id) const {
    return "$O." + bucket_ + ".C." + id;
}

std::string Snapshots::info_subject(const std::string& name) const {
    return "$O." + bucket_ + ".M." + url_base64(name);
}

void Snapshots::add_bucket() {
    nats_.add_stream(stream_, {chunk_subject(">"), "$O." + bucket_ + ".M.>"});
}

Extent Snapshots::put(std::string_view object) {
    const std::string id = std::to_string(random_token());
    ObjectInfo info{"snapshot-" + id, bucket_, id, object.size(), 0, digest_of(object)};
    Extent extent;
    const size_t piece_bytes = nats_.piece_bytes();
    for (size_t offset = 0; offset < object.size(); offset += piece_bytes, ++info.chunks) {
        const uint64_t sequence =
            nats_.append(chunk_subject(id), object.substr(offset, piece_bytes));
        extent.first = offset == 0 ? sequence : extent.first;
    }
    extent.last = nats_.append(info_subject(info.name), write_object_info(info));
    return extent;
}

Message Snapshots::message_at(uint64_t sequence) {
    std::optional<Message> message = nats_.get(stream_, sequence);
    if (!message) {
        put_off("NATS lacks a part of the town's snapshot");
    }
    return std::move(*message);
}

std::string Snapshots::get(const Extent& extent) {
    const ObjectInfo info = read_object_info(message_at(extent.last).data);
    std::string object;
    for (uint64_t sequence = extent.first; sequence < extent.last; ++sequence) {
        // A holder that was being fenced off may have written in between.
        if (const Message chunk = message_at(sequence); chunk.subject == chunk_subject(info.id)) {
            require_input(chunk.data.size() <= info.size - object.size(),
                          "the snapshot is damaged: it is longer than it should be");
            object += chunk.data;
        }
    }
    require_input(digest_of(object) == info.digest,
                  "the snapshot is damaged: its digest does not match");
    return object;
}

void Snapshots::remove_older_than(const Extent& kept) { nats_.remove_before(stream_, kept.first); }

} // namespace thorp::realm
