#include "runtime/session/session.hpp"

namespace thorp {

void Session::seal(Time end) {
    open_.end = end;
    sealed_.clear();
    BinaryWriter writer(sealed_);
    describe(writer, open_);
    open_.commands.clear();
    if (listener_ != nullptr) {
        listener_->on_seal(sealed_);
    }
    follow_seal(world_, sealed_);
}

void follow_seal(World& world, std::span<const uint8_t> seal) {
    BinaryReader reader(seal);
    Seal parsed;
    describe(reader, parsed);
    require(reader.rest().empty(), "a seal goes on past its end");
    world.run(parsed);
}

} // namespace thorp
